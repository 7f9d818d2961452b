"""A scene that has been drawn and changed gives the picture of one that was built that way."""

import gc
import weakref
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import shaderun
from shaderun import assets

GRAYSCALE = next((Path(__file__).parents[2] / "examples/grayscale").glob("*.material"))
MATERIALS = {
    "builtin:Standard": "_Color",
    "builtin:Universal Render Pipeline/Lit": "_BaseColor",
}


def two_balls(name, mesh="sphere"):
    lamp = shaderun.Light("point", position=(-1, 0, -1), intensity=2, range=1.5)
    scene = shaderun.Scene(size=(32, 32), camera=shaderun.Camera((0, 0, -4)))
    scene.lights = [shaderun.Light(direction=(0, -1, 1), shadows=True), lamp]
    for x in (-0.7, 0.7):
        scene.add(mesh, shaderun.load(name), position=(x, 0, 0))
    return scene


CHANGES = {
    "position": lambda scene, _: setattr(scene.objects[0], "position", (0, 1, 0)),
    "mesh": lambda scene, _: setattr(scene.objects[0], "mesh", assets.primitive("cube")),
    "matrix": lambda scene, _: setattr(scene.objects[1], "matrix", np.diag([1, 2, 1, 1])),
    "removal": lambda scene, _: scene.objects.pop(),
    "value": lambda scene, color: scene.objects[1].material.__setitem__(color, (1, 0, 0, 1)),
    "light": lambda scene, _: setattr(scene.lights[1], "position", (1.4, 0, -1)),
}


@pytest.mark.parametrize("name", MATERIALS)
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_in_the_next_picture(name, change):
    drawn, fresh = two_balls(name), two_balls(name)
    before = drawn.render().pixels
    for scene in (drawn, fresh):
        CHANGES[change](scene, MATERIALS[name])
    assert np.array_equal(drawn.render().pixels, fresh.render().pixels)
    assert not np.array_equal(drawn.render().pixels, before)


def test_ogre_materials_that_come_to_differ_are_no_longer_one_draw():
    scene = two_balls(GRAYSCALE)
    scene.lights.pop()
    scene.objects[1].material = clone = scene.objects[0].material.clone()
    assert len(scene.frame().steps[0].draws) == 1
    (drawn,) = clone.technique.passes
    drawn.settings = drawn.settings._replace(cull_hardware="none")
    assert len(scene.frame().steps[0].draws) == 2


@pytest.mark.parametrize("name", [*MATERIALS, GRAYSCALE])
def test_a_mesh_is_freed_with_its_scene(name):
    mesh = replace(assets.primitive("cube"))
    scene, watched = two_balls(name, mesh), weakref.ref(mesh)
    scene.render()
    gc.disable()
    try:
        del scene, mesh
        assert watched() is None
    finally:
        gc.enable()
