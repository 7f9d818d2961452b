"""``FILE#NAME`` names a material in every command, option and function."""

import json
from pathlib import Path

import pytest

import shaderun
from shaderun import engines
from shaderun.api.options import Options
from shaderun.preview.session import Session
from tests.support.workspace import BLUE, RED, center, write_files

pytestmark = pytest.mark.usefixtures("workspace")

NAMED = "Two.material#Set/Blue"


@pytest.mark.parametrize(
    ("written", "path", "name"),
    [
        ("a/Wall.MATERIAL", Path("a/Wall.MATERIAL"), None),
        ("C#/a.material#Set//b#c", Path("C#/a.material"), "Set//b#c"),
        ("a.material#skin.material", Path("a.material"), "skin.material"),
        (Path("a.material#Set/Blue"), Path("a.material"), "Set/Blue"),
        ("Set/Blue#2", None, "Set/Blue#2"),
        ("builtin:Standard", None, "builtin:Standard"),
    ],
)
def test_a_name_is_a_file_a_material_or_both(written, path, name):
    assert engines.material_name(written) == (path, name)


@pytest.mark.parametrize("name", ["Flat.shader", NAMED])
def test_a_folder_may_look_like_a_named_material(command, name):
    folder = Path("Flat.shader#1")
    folder.mkdir()
    write_files(folder)
    expected = BLUE if name == NAMED else RED
    assert command(f"render {folder}/{name} -o a.png --save-scene a.scene.toml").status == 0
    assert center("a.png") == center(shaderun.render("a.scene.toml")) == expected
    assert "Checked 7 files" in command(f"check {folder} --threads 1").out


def added():
    scene = shaderun.Scene()
    scene.add("quad", NAMED)
    return scene


def assigned():
    scene = shaderun.make_scene("Two.material#Set/Green")
    scene.objects[0].material = [NAMED]
    return scene


@pytest.mark.parametrize(
    "make",
    [
        lambda: NAMED,
        lambda: shaderun.load(NAMED),
        lambda: shaderun.load("Two.material", NAMED),
        lambda: shaderun.ogre.Resources(".").material(NAMED),
        lambda: shaderun.make_scene("flat.scene.toml", material=NAMED, rotation=(0, 180, 0)),
        lambda: Session(NAMED, Options(), Path("own")).drawable(),
        added,
        assigned,
    ],
)
def test_python_takes_it(make):
    scene = shaderun.make_scene(make(), size=(8, 8))
    scene.background = (0, 0, 0)
    assert center(scene.render()) == BLUE


def test_render_and_explain_take_it(command):
    assert command(f"render {NAMED} --size 8x8").out.split() == ["Two.png"]
    assert center("Two.png") == BLUE
    assert json.loads(command(f"explain {NAMED} --format json").out)["color"] == BLUE


@pytest.mark.parametrize("words", [NAMED, f". --material {NAMED}"])
def test_a_gallery_takes_it(command, words):
    command(f"gallery {words} -o g --size 8x8")
    (material,) = json.loads(Path("g/report.json").read_text())["materials"]
    assert center(Path("g", material["image"])) == BLUE


def test_inspect_takes_it(command):
    (material,) = json.loads(command(f"inspect {NAMED} --format json").out)["materials"]
    assert material["name"] == "Set/Blue"
    assert command(f"inspect {NAMED} --source").out.count("// ====") == 1


def test_check_looks_at_that_material_alone(command):
    Path("Two.material").write_text(Path("Two.material").read_text() + "material Bad { tekst 1 }")
    assert command(f"check {NAMED} --strict").status == 0
    assert command("check Two.material#Bad --strict").status == 1
    assert "unknown-material" in command("check Two.material#Gone").out


def test_a_shader_answers_to_its_own_name_alone():
    assert center(shaderun.render("Flat.shader#Tests/Small", size=(8, 8))) == RED
    with pytest.raises(shaderun.Error, match="it has: Tests/Small"):
        shaderun.load("Flat.shader#Other")


def test_inspect_has_one_shape(command):
    outputs = (command(f"inspect {each} --format json").out for each in ("Flat.shader", NAMED))
    shapes = [
        (list(whole), list(material), list(material["passes"][0]), list(material["properties"][0]))
        for whole in map(json.loads, outputs)
        for material in whole["materials"]
    ]
    assert shapes[0] == shapes[1]
