"""Folders, zips and ``.cfg`` files."""

import io
import os
import zipfile
from pathlib import Path

import pytest

import shaderun
from shaderun import ogre
from shaderun.files import Files, archives
from shaderun.ogre.locations import SearchPath, search_path
from tests.support.ogre_scenes import assert_color, codes, draw, png, write
from tests.support.workspace import textured_material


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(location, name):
    files = Files()
    return files.read_asset(SearchPath([location], files).find(name))


def test_a_cfg_is_not_an_ini_file(tmp_path):
    text = "FileSystem=a\r\n#FileSystem=no\r\n@ no\r\n[Main]\r\nFileSystem:B\\c \r\nZip\td.zip\r\n"
    files = {"a/1": "", "a/below/2": "", "b/c/3": "", "no/4": "", "d.zip": zipped({"in/5": ""})}
    search = SearchPath([write(tmp_path, {"r.cfg": "\ufeff" + text, **files}) / "r.cfg"], Files())
    assert [name for name in "12345" if search.find(name)] == ["1", "3", "5"]
    assert search.warnings == []


def test_a_location_that_a_cfg_lists_may_be_missing(tmp_path):
    write(
        tmp_path,
        {
            "r.cfg": "[A]\nFileSystem=.\nFileSystem=gone",
            "a.material": textured_material("x", "Test"),
        },
    )
    material = ogre.Resources(tmp_path / "r.cfg").material("Test")
    assert codes(material.warnings) == ["missing-location", "missing-texture"]
    assert material.warnings[0].span.line == 3


@pytest.mark.parametrize("name", ["RED.PNG", '"한 글\\red.png"', "red.png"])
def test_names_ignore_case_and_the_kind_of_slash(tmp_path, name):
    write(
        tmp_path,
        {"a.material": textured_material(name, "Test"), "deep/한 글/Red.png": png((255, 0, 0))},
    )
    assert_color(draw(ogre.Resources(tmp_path).material("Test")), (1, 0, 0))


def test_a_whole_material_can_come_from_a_zip(tmp_path):
    files = {
        "s/a.material": textured_material("Red.png", "Test"),
        "t/red.png": png((255, 0, 0)),
    }
    write(tmp_path, {"pack.zip": zipped(files)})
    for location in (tmp_path, tmp_path / "pack.zip"):
        material = ogre.Resources(location).material("Test")
        assert_color(draw(material), (1, 0, 0))
        assert set(map(Path, material.search.files.inputs)) == {tmp_path / "pack.zip"}


def test_a_script_prefers_the_files_beside_it(tmp_path):
    files = {
        "a/x.png": png((255, 0, 0)),
        "b/x.png": png((0, 255, 0)),
        "b/b.material": textured_material("x.png", "Test"),
    }
    assert_color(draw(ogre.Resources(write(tmp_path, files)).material("Test")), (0, 1, 0))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (zipped({"x": "text" * 9})[:-9], "bad-archive"),
        (zipped({"x": "text"}, zipfile.ZIP_STORED).replace(b"text", b"test"), "bad-archive"),
        (zipped({"x": "text"}, zipfile.ZIP_BZIP2), "bad-archive"),
        (zipped({"x": bytes(2000)}), "limit-exceeded"),
        (zipped(dict.fromkeys("abcx", "")), "limit-exceeded"),
    ],
    ids=["cut", "changed", "bzip2", "large", "many"],
)
def test_a_bad_zip_is_named(tmp_path, monkeypatch, data, code):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_ZIP_MEMBERS", 3)
    with pytest.raises(shaderun.Error, match=r"pack\.zip") as raised:
        read(write(tmp_path, {"pack.zip": data}) / "pack.zip", "x")
    assert codes(raised.value.diagnostics) == [code]


def test_a_damaged_zip_that_nobody_named_is_passed_over(tmp_path):
    write(tmp_path, {"a.zip": "damaged", "b.zip": zipped({"x": "text"})})
    assert read(tmp_path, "x") == b"text"


def test_a_new_search_sees_a_file_that_was_added_to_an_old_folder(tmp_path):
    os.utime(tmp_path, (0, 0))
    assert not SearchPath([tmp_path], Files()).find("x")
    assert SearchPath([write(tmp_path, {"x": ""})], Files()).find("x")


def test_a_location_must_exist(tmp_path):
    with pytest.raises(shaderun.Error, match="no file or folder"):
        ogre.Resources(tmp_path / "gone")


@pytest.mark.parametrize(("limit", "stops"), [(2, True), (3, False)])
@pytest.mark.parametrize(
    "body",
    [
        "texture_unit { texture gone.png }",
        "texture_unit { sampler_ref Gone }",
        "fragment_program_ref Shady { }",
        "fragment_program_ref Shade { }",
    ],
)
def test_what_is_not_found_says_if_the_search_stopped(tmp_path, monkeypatch, body, limit, stops):
    monkeypatch.setattr(search_path, "MAX_FOLDERS", limit)
    script = f"""fragment_program Shade cg {{ source shade.cg }}
                 material Test {{ technique {{ pass {{ {body} }} }} }}"""
    write(tmp_path, {"a.material": script, "shade.cg": '#include "gone.cg"', "b/c/d.txt": ""})
    try:
        found = ogre.Resources(tmp_path).material("Test").warnings
    except shaderun.Error as problem:
        found = problem.diagnostics
    assert (f"below {tmp_path} stopped after {limit} folders" in str(found[0])) == stops
