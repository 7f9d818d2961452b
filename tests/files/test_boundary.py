"""Input shows no file from outside its repository, by any way of naming one."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import shaderun
from shaderun import assets, engines
from shaderun.files import Files
from shaderun.files.boundary import MEDIA_SUFFIXES, SOURCE_SUFFIXES
from tests.support.projects import write
from tests.support.workspace import (
    FILES,
    GREEN,
    center,
    ogre_material,
    save_plain,
    textured_material,
    unity_shader,
)

SECRET = "TOKEN=hunter2 @"
PROGRAM = "fragment_program P cg {{\nsource {}\nprofiles ps_2_0\n}}\n"
USER = "material M { technique { pass {\nfragment_program_ref P { }\n} } }"
MAT = """%YAML 1.1
--- !u!21 &2100000
Material:
  m_Shader: {{fileID: 4800000, guid: {}, type: 3}}
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}
"""
SCENE = FILES["flat.scene.toml"]
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")


def including(name):
    return unity_shader("1", declarations=f'#include "{name}"')


@pytest.fixture
def outside(workspace):
    """The workspace becomes a repository, and this folder lies beside it."""
    write(workspace / ".git/config", SECRET)
    folder = workspace.parent / "outside"
    write(folder / "keys.env", SECRET)
    write(folder / "green.cginc", "#define GREEN float4(0, 1, 0, 1)")
    save_plain(folder / "photo.png", GREEN)
    (folder / "model.ply").write_bytes(assets.encode_ply(assets.primitive("quad")))
    return folder


def everything_shown(command, name):
    """What every command prints and writes about a file."""
    lines = [f"{verb} {name}" for verb in ("check", "inspect", "render", "explain")]
    lines += [f"check {name} --format sarif", f"inspect {name} --source"]
    lines += [f"gallery {name} -o out --time-limit 0", f"test {name} --report out --force"]
    shown = "".join("".join(command(line)[1:]) for line in lines)
    return shown + "".join(x.read_text("utf-8") for x in Path("out").glob("*.*"))


def require_refusal(outcome):
    text = outcome.out + outcome.err
    assert (outcome.status, "[outside-file]" in text, "--allow" in text) == (1, True, True), text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.shader", including("../outside/keys.env")),
        ("a.shader", including("OUTSIDE/keys.env")),
        ("a.shader", including(".git/config")),
        ("a.material", PROGRAM.format("../outside/keys.env") + USER),
        ("a.material", 'import * from "../outside/keys.env"\n' + ogre_material("M", "0 1 0")),
        ("a.scene.toml", 'resources = ["../outside/keys.env"]\n[[object]]\nmesh = "a.mesh"'),
        ("a.scene.toml", 'include_dirs = ["../outside"]\n' + SCENE.replace("Flat", "b")),
    ],
    ids=["include", "absolute", "hidden", "source", "import", "resources", "include_dirs"],
)
def test_no_command_shows_an_outside_file(command, outside, name, text):
    write(name, text.replace("OUTSIDE", outside.as_posix()))
    write("b.shader", including("keys.env"))
    assert "hunter2" not in everything_shown(command, name)
    require_refusal(command(f"render {name}"))


def test_a_resources_file_does_not_open_up_what_it_lists(command, outside):
    write("resources.cfg", "FileSystem=.\nFileSystem=../outside")
    write("a.material", PROGRAM.format("keys.env") + USER)
    require_refusal(command("check a.material"))
    require_refusal(command("check a.material --resources resources.cfg"))


def test_a_scenes_resources_do_not_choose_the_boundary_of_what_is_added_later(outside):
    (outside / ".git").mkdir()
    write("a.material", PROGRAM.format("keys.env") + USER)
    write("a.scene.toml", 'resources = ["../outside", "."]')
    scene = shaderun.Scene.load("a.scene.toml")
    scene.add("sphere", "M")
    with pytest.raises(shaderun.Error, match="outside-file"):
        scene.render()


def test_the_configuration_opens_up_nothing(command, outside):
    write("shaderun.toml", 'include_dirs = ["../outside"]')
    write("a.shader", including("keys.env"))
    require_refusal(command("check a.shader"))
    write("shaderun.toml", '[supplied]\n_MainTex = "../outside/photo.png"')
    require_refusal(command("render Textured.shader"))
    write("shaderun.toml", 'allow = ["../outside"]')
    assert "unknown-key" in command("render Flat.shader").err


@needs_links
@pytest.mark.parametrize("name", ["a.cginc", "a.shader", "a.scene.toml", "shaderun.toml"])
def test_a_link_counts_as_what_it_leads_to(command, outside, name):
    Path(name).symlink_to(outside / "keys.env")
    write("b.shader", including("a.cginc"))
    target = name if name.startswith("a.s") else "b.shader"
    assert "hunter2" not in everything_shown(command, target)
    require_refusal(command(f"render {target}"))


@needs_links
def test_a_link_into_another_repository_does_not_open_it_up(command, outside):
    (outside / ".git").mkdir()
    write(outside / "a.shader", including("keys.env"))
    Path("linked").symlink_to(outside)
    require_refusal(command("check linked/a.shader"))


@needs_links
def test_a_stored_picture_that_is_a_link_is_not_copied_into_the_report(command, outside):
    Path("flat.png").symlink_to(outside / "photo.png")
    require_refusal(command("test flat.scene.toml --report out"))
    assert not list(Path("out").rglob("*expected*"))


OUTSIDE_MEDIA = {
    "input": ("a.scene.toml", 'input = "../outside/photo.png"'),
    "environment": ("a.scene.toml", 'environment = "../outside/photo.png"\n' + SCENE),
    "mesh": ("a.scene.toml", SCENE.replace('"quad"', '"../outside/model.ply"')),
    "paint": ("a.scene.toml", SCENE + 'vertex_colors = "../outside/photo.png"'),
    "set": (
        "a.scene.toml",
        SCENE.replace("Flat", "Textured") + 'set = { _MainTex = "../outside/photo.png" }',
    ),
    "texture": ("a.material", textured_material("../outside/photo.png")),
}


@pytest.mark.parametrize(("name", "text"), OUTSIDE_MEDIA.values(), ids=OUTSIDE_MEDIA)
def test_outside_images_and_meshes_are_for_loose_input_or_need_allow(command, outside, name, text):
    write(name, text)
    allowed = shaderun.make_scene(name, allow=outside)  # What it has loaded is not handed on.
    allowed.render()
    require_refusal(command(f"render {name}"))
    assert command(f"render {name} --allow ../outside --size 8").status == 0
    shutil.rmtree(".git")
    assert command(f"render {name} --size 8").status == 0
    Path("ProjectSettings").mkdir()
    require_refusal(command(f"render {name}"))


def test_loose_input_reads_only_shaders_images_and_meshes(command):
    write("keys.env", SECRET)
    write("a.shader", including("keys.env"))
    require_refusal(command("check a.shader"))


@pytest.mark.parametrize("name", ["keys.asset", "keys.obj", "setup.cfg", "package.json"])
def test_the_name_of_an_image_or_a_mesh_does_not_get_a_file_quoted(command, name):
    write(name, SECRET)
    write("a.shader", including(name))
    require_refusal(command("check a.shader"))
    write(f".hidden/{name}", SECRET)
    write(".git/config", "")
    write("a.shader", including(f".hidden/{name}"))
    require_refusal(command("check a.shader"))


def test_a_member_of_a_zip_counts_as_a_file_of_its_name(command):
    with zipfile.ZipFile("backup.zip", "w") as archive:
        archive.writestr("keys.env", SECRET)
    write("resources.cfg", "FileSystem=.\nZip=backup.zip")
    write("a.material", PROGRAM.format("keys.env") + USER)
    require_refusal(command("check a.material"))
    assert "hunter2" in command("check a.material --allow backup.zip").out


@needs_links
@pytest.mark.parametrize("name", ["photo", "#00ff00"])
def test_a_supplied_word_does_not_lead_out_by_a_link(command, outside, name):
    Path(name).symlink_to(outside / "photo.png")
    write("shaderun.toml", f'[supplied]\n_MainTex = "{name}"')
    require_refusal(command("render Textured.shader"))


@needs_links
def test_a_mat_file_does_not_reach_outside_images_through_a_linked_folder(command, outside):
    shader, photo = "a" * 32, "b" * 32
    write("Assets/A.shader", FILES["Textured.shader"])
    write("Assets/A.shader.meta", f"guid: {shader}\n")
    write(outside / "photo.png.meta", f"guid: {photo}\n")
    write("Assets/A.mat", MAT.format(shader, photo))
    Path("Assets/Linked").symlink_to(outside)
    assert command("render Assets/A.mat --size 8 --allow ../outside -o out.png").status == 0
    assert center("out.png") == GREEN
    require_refusal(command("render Assets/A.mat"))


@needs_links
def test_a_meta_file_that_is_a_link_counts_as_what_it_leads_to(command, outside):
    Path("Flat.shader.meta").symlink_to(outside / "keys.env")
    require_refusal(command("render Flat.shader"))


def test_another_programs_cfg_is_not_quoted(command):
    write("setup.cfg", SECRET)
    write("a.scene.toml", 'resources = ["setup.cfg"]\n[[object]]\nmesh = "a.mesh"')
    assert "TOKEN" not in everything_shown(command, "a.scene.toml")


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("../outside/green.cginc", ""),
        ("own/green.txt", ""),
        ("green.txt", "--include-dir ../outside"),
        ("../outside/green.txt", "--allow ../outside"),
    ],
)
def test_what_may_be_included(command, outside, name, option):
    for path in ("own/green.txt", outside / "green.txt"):
        write(path, "#define GREEN float4(0, 1, 0, 1)")
    write("a.shader", unity_shader("GREEN", declarations=f'#include "{name}"'))
    assert command(f"render a.shader --size 8 {option}").status == 0
    assert center("a.png") == GREEN


def test_a_submodule_belongs_to_the_repository_around_it(outside):
    write("module/.git", "gitdir: ../.git/modules/module")
    write("module/a.material", textured_material("../green.png"))
    save_plain("green.png", GREEN)
    assert center(shaderun.render("module/a.material", size=(8, 8))) == GREEN


def test_a_folder_named_project_settings_in_assets_is_no_project(outside):
    write("Game/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2020.3.1f1")
    write("Game/Assets/ProjectSettings/Own.asset", "")
    assert str(Path("Game").resolve()) in Files().for_input(Path("Game/Assets/A.shader")).homes


def test_the_user_may_name_any_file(command, outside):
    photo, model = outside / "photo.png", outside / "model.ply"
    write("a.material", textured_material("missing.png"))
    write(outside / "b.material", textured_material("photo.png"))
    for line in (
        ["Textured.shader", "--set", f"_MainTex={photo}", "--mesh", model],
        ["a.material", "--set", f"texture0={photo}"],
        ["Painted.shader", "--vertex-colors", photo, "--environment", photo],
        ["flat.scene.toml", "--material", outside / "b.material", "--rotation", "0,180,0"],
    ):
        assert command(["render", *line, "--size", "8", "-o", "out.png"]).status == 0
    scene = shaderun.Scene(size=(8, 8), resources=[outside])
    scene.add("sphere", "M")
    assert center(scene.render()) == GREEN


def test_every_kind_of_input_can_be_read_loose():
    infos = [each.INFO for each in engines.ENGINES.values()]
    sources = {x for info in infos for x in (*info.searched_suffixes, *info.other_suffixes)}
    assert sources | set(engines.MATERIAL_SUFFIXES) <= set(SOURCE_SUFFIXES)
    assert {*assets.IMAGE_SUFFIXES, *assets.MESH_SUFFIXES} <= set(MEDIA_SUFFIXES)
