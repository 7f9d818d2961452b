import gzip
import json
import tarfile
from pathlib import Path

import pytest

from shaderun.files.unitypackage import MAX_PACKAGE_BYTES
from tests.support.archives import packed
from tests.support.projects import guid_of, write, write_mat, write_project
from tests.support.workspace import FILES, GREEN, RED, center, unity_shader


def write_tar(path, members):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(packed({name: text.encode() for name, text in members.items()}))
    return str(path)


def write_package(path, assets, with_metas=True):
    members = {"./folder/pathname": "Assets"}
    for name, text in assets.items():
        guid = guid_of(Path(name).name)
        members |= {f"./{guid}/asset": text, f"./{guid}/pathname": f"{name}\n00"}
        members |= {f"./{guid}/asset.meta": f"guid: {guid}\n"} if with_metas else {}
    return write_tar(path, members)


@pytest.mark.parametrize(("saved_in", "with_metas"), [(".", True), ("Game/Assets", False)])
def test_a_gallery_draws_a_package_and_unpacks_nothing(command, workspace, saved_in, with_metas):
    green = {"_Color": "{r: 0, g: 1, b: 0, a: 1}"}
    mat = write_mat(workspace.parent / "Green.mat", "Flat.shader", m_Colors=green).read_text()
    assets = {"Assets/Shaders/Flat.shader": FILES["Flat.shader"], "Assets/초록.mat": mat}
    write_project(workspace / "Game")
    package = write_package(Path(saved_in, "Pack.unitypackage"), assets, with_metas)
    before = set(workspace.rglob("*"))
    assert command(["gallery", package, "-o", "../out", "--size", "16"]).status == 0
    rows = json.loads(Path("../out/report.json").read_text())["materials"]
    assert [(Path(row["file"]), center(Path("../out", row["image"]))) for row in rows] == [
        (Path(package, "Assets/초록.mat"), GREEN),
        (Path(package, "Assets/Shaders/Flat.shader"), RED),
    ]
    assert command(["render", rows[0]["file"], "-o", "../one.png", "--size", "16"]).status == 0
    assert center(Path("../one.png")) == GREEN
    assert set(workspace.rglob("*")) == before


def test_check_gives_a_mistakes_place_in_the_package(command):
    assets = {
        "Assets/A.shader": unity_shader("1", declarations='#include "B.cginc"'),
        "Assets/B.cginc": "\nfloat f() { return missing; }",
    }
    result = command(["check", write_package(Path("Pack.unitypackage"), assets)])
    assert result.status == 1
    assert f"{Path('Pack.unitypackage/Assets/B.cginc')}:2:" in result.out


def test_a_package_cannot_read_the_project_that_it_was_saved_in(command, workspace):
    write(write_project(workspace) / "notes.txt", "private")
    shader = unity_shader("1", declarations='#include "../../notes.txt"')
    result = command(
        ["check", write_package(Path("Assets/P.unitypackage"), {"Assets/A.shader": shader})]
    )
    assert "outside-file" in result.out and "private" not in result.out


@pytest.mark.parametrize(
    "name", ["../A.shader", "Assets\\..\\..\\A.shader", "/A.shader", "C:A", "."]
)
def test_a_path_that_leads_out_is_refused(command, name):
    result = command(["check", write_package(Path("P.unitypackage"), {name: FILES["Flat.shader"]})])
    assert result.status == 1 and "not inside a project" in result.err


def header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return gzip.compress(info.tobuf(tarfile.GNU_FORMAT) + bytes(1024))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK not a tar", "Not a gzipped file"),
        (header("a/asset", size=9000), "unexpected end"),
        (header("a/asset", size=MAX_PACKAGE_BYTES + 1), "the unpacked size"),
        (header("a/asset", size=1 << 30), "the unpacked size"),
        (header("a/asset", type=tarfile.SYMTYPE, linkname="Flat.shader"), "not a plain file"),
        (header("a", type=tarfile.XHDTYPE, size=1 << 30), "a header is too long"),
        (header("a/asset"), "has no path"),
        (header("readme"), "holds no assets"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_damaged_or_huge_package_is_refused_with_the_cause(command, data, cause):
    Path("P.unitypackage").write_bytes(data)
    result = command("check P.unitypackage")
    assert result.status == 1 and cause in result.err
