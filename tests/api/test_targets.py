"""Options on top of a target."""

from pathlib import Path

import pytest

import shaderun
from tests.support.workspace import (
    BLUE,
    GREEN,
    OGRE_TRIANGLE,
    RED,
    center,
    render,
)

pytestmark = pytest.mark.usefixtures("workspace")


def test_one_of_several_materials_must_be_chosen():
    assert center(render("Two.material", material="Set/Blue")) == BLUE
    with pytest.raises(shaderun.Error, match=r"(?s)Set/Green.*Set/Blue|Set/Blue.*Set/Green"):
        render("Two.material")


def test_options_override_a_scene_file():
    image = render("flat.scene.toml", values={"_Color": "#00ff00"}, size=(8, 4))
    assert (image.size, center(image)) == ((8, 4), GREEN)
    assert center(render("flat.scene.toml", material="Clock.shader", time=0.2)) == [51, 0, 0, 255]
    assert center(render("flat.scene.toml", rotation=(0, 180, 0))) == BLUE
    assert shaderun.make_scene("flat.scene.toml", mesh="cube").objects[0].mesh.name == "cube"


def test_an_options_path_is_relative_to_the_current_folder(monkeypatch):
    Path("deeper").mkdir()
    monkeypatch.chdir("deeper")
    assert center(render("../flat.scene.toml", material="../Clock.shader", time=1)) == RED


def test_a_value_goes_to_the_materials_that_have_it_and_the_scene_is_left_alone():
    scene = shaderun.Scene.load("flat.scene.toml")
    scene.effects.append(shaderun.load("Invert.shader"))
    assert center(render(scene, values={"_Color": (1, 1, 0, 1)})) == BLUE
    assert center(scene.render()) == [0, 255, 255, 255]
    with pytest.raises(shaderun.Error, match="did you mean '_Color'"):
        render(scene, values={"_Colour": 1})


def test_an_ogre_mesh_has_its_own_materials():
    Path("leaf.mesh.xml").write_text(OGRE_TRIANGLE)
    Path("leaf.scene.toml").write_text("[[object]]\nmesh = 'leaf.mesh.xml'")
    assert center(render("leaf.mesh.xml")) == center(render("leaf.scene.toml")) == GREEN
    assert center(render("leaf.mesh.xml", material="Set/Blue")) == BLUE
