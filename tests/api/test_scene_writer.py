"""A saved scene is read back whole."""

from pathlib import Path

import numpy as np
import pytest

import shaderun
from shaderun.api.scene_writer import SceneWriter
from shaderun.scene.settings import settings_of
from tests.support.workspace import (
    BLUE,
    GREEN,
    OGRE_TRIANGLE,
    RED,
    center,
    save_plain,
    unity_shader,
)

pytestmark = pytest.mark.usefixtures("workspace")

HALVES = """v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv 1 -1 0
usemtl a\nf 1 3 2\nusemtl b\nf 2 3 4\n"""


def reloaded(scene):
    Path("saved").mkdir(exist_ok=True)
    Path("saved/a.scene.toml").write_text(SceneWriter(scene, Path("saved")).text(), "utf-8")
    return shaderun.Scene.load("saved/a.scene.toml")


def colors(scene):
    return np.unique(scene.render().pixels.reshape(-1, 4), axis=0).tolist()


def test_each_submesh_keeps_its_values_and_keywords():
    declarations = "#pragma multi_compile _ SWAP\n#if SWAP\n#define rgba grba\n#endif\nfloat4 _C;"
    Path("Swap.shader").write_text(unity_shader("_C.rgba", "", declarations))
    Path("halves.obj").write_text(HALVES)
    red = shaderun.load("Swap.shader").configured({"_C": (1, 0, 0, 1)})
    scene = shaderun.Scene(size=(16, 16), background=(1, 1, 1))
    placed = scene.add("halves.obj", [red, red.configured({"_C": (0, 0, 1, 1)})])
    assert colors(reloaded(scene)) == [BLUE, RED, [255] * 4]
    placed.material = [red.configured({}, ["SWAP"]), red]
    assert colors(reloaded(scene)) == [GREEN, RED, [255] * 4]
    assert np.array_equal(reloaded(scene).render(), scene.render())


def test_a_submesh_keeps_the_texture_of_its_alias():
    unit = "lighting off\n texture_unit { texture_alias Skin\n texture red.png }"
    Path("Leaf.material").write_text(f"material Leaf {{ technique {{ pass {{ {unit} }} }} }}")
    save_plain("red.png", RED)
    save_plain("blue.png", BLUE)
    alias = '<textures><texture alias="Skin" name="blue.png"/></textures></submesh>'
    mesh = OGRE_TRIANGLE.replace("Set/Green", "Leaf").replace("</submesh>", alias)
    Path("leaf.mesh.xml").write_text(mesh)
    assert center(reloaded(shaderun.make_scene("leaf.mesh.xml", size=(8, 8))).render()) == BLUE


def test_every_setting_of_plain_values_is_kept():
    scene = shaderun.Scene(
        size=(3, 5),
        background=(0.1, 0.2, 0.3, 0.4),
        alpha=True,
        ambient=(0.5, 0.25, 0),
        color_space="linear",
        time=1.5,
        environment="sky",
        samples=4,
        hdr=True,
        camera=shaderun.Camera((1, 2, 3), (0, 1, 0), (1, 0, 0), 30, 2, 0.5, 50),
        fog=shaderun.Fog("exp2", (1, 0, 0), 1, 2, 3),
        tolerance=shaderun.Tolerance(2, 0.5),
        lights=[shaderun.Light("spot", (1, 0, 0), (1, 2, 3), (0, 1, 0), 2, 5, 60, True, (1, 1, 0))],
    )
    shear = [(1, 0.5, 0, 1), (0, 1, 0, 2), (0, 0, 1, 3)]
    scene.add("cube", "Flat.shader", name="é", rotation=(1, 2, 3), scale=2, matrix=shear)
    again = reloaded(scene)
    for first, second in ((scene, again), (scene.objects[0], again.objects[0])):
        names = set(settings_of(type(first))) - {"objects", "material"}
        assert {x: getattr(first, x) for x in names} == {x: getattr(second, x) for x in names}


def test_a_mistake_in_a_submeshs_table_is_reported_at_its_line():
    Path("a.scene.toml").write_text(
        '[[object]]\nmesh = "quad"\nmaterial = [\n"Flat.shader",\n'
        '{ material = "Flat.shader", st = {} }]'
    )
    with pytest.raises(shaderun.Error, match=r"(?s)a.scene.toml:5:.*'set'"):
        shaderun.Scene.load("a.scene.toml")
