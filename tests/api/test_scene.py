import io
import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

import shaderun
from tests.support.workspace import BLUE, GREEN, RED, center, covered, pixels_of

pytestmark = pytest.mark.usefixtures("workspace")


def test_each_change_shows_in_the_next_picture():
    red = shaderun.load("Flat.shader")
    green = red.clone("Green")
    green["_Color"] = (0, 1, 0, 1)
    scene = shaderun.Scene(size=(8, 8), background=(0, 0, 1))
    quad = scene.add("quad", red)
    pictures = [scene.render()]
    quad.material = green
    pictures.append(scene.render())
    scene.objects[0].rotation = (0, 180, 0)
    pictures.append(scene.render())
    quad.mesh = "cube"
    pictures.append(scene.render())
    assert [center(each) for each in pictures] == [RED, GREEN, BLUE, GREEN]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda scene: setattr(scene, "sise", (4, 4)), "'size'"),
        (lambda scene: setattr(scene, "size", 512), "width and a height"),
        (lambda scene: setattr(scene, "camera", shaderun.Camera((0, 0, 1), near=0)), "above 0"),
        (lambda scene: setattr(scene.objects[0], "rotation", 90), "three numbers"),
        (lambda scene: setattr(scene.objects[0], "material", None), "a material"),
        (lambda scene: setattr(scene.objects[0], "vertex_colors", "red"), "paint"),
        (lambda scene: scene.add("quad", "flat.scene.toml"), "is not a .shader"),
        (lambda scene: shaderun.load("flat.scene.toml"), "is not a .shader"),
        (lambda scene: shaderun.render("Flat.shader", material=5), "name of a material"),
        (lambda scene: scene.add(None, "Flat.shader"), "a mesh"),
        (lambda scene: scene.lights.append(shaderun.Light(type="sun")), "'point'"),
        (lambda scene: scene.render(device="cuda"), "'gpu'"),
        (lambda scene: scene.render(threads=0), "from 1"),
        (lambda scene: shaderun.render(scene, msh="cube"), "'mesh'"),
        (lambda scene: shaderun.render(None), "path of a file"),
    ],
)
def test_bad_input_raises_our_error(change, words):
    scene = shaderun.Scene.load("flat.scene.toml")
    with pytest.raises(shaderun.Error, match=words):
        change(scene)


def test_a_copy_has_lists_of_its_own():
    scene = shaderun.Scene()
    copied = scene.copy()
    for name in ("objects", "lights", "effects", "resources", "include_dirs", "notes"):
        assert getattr(copied, name) is not getattr(scene, name)


def test_numpy_values_are_numbers():
    scene = shaderun.Scene(size=np.array([4, 2]), time=np.float32(1))
    placed = scene.add("quad", "Flat.shader", position=np.arange(3))
    assert (scene.size, scene.time, placed.position) == ((4, 2), 1, (0, 1, 2))


def test_frames_keep_the_values_that_they_were_yielded_with():
    scene = shaderun.Scene.load("flat.scene.toml")

    def steps():
        for level in range(0, 256, 51):
            scene.objects[0].material["_Color"] = (level / 255, 0, 0, 1)
            yield scene

    assert [center(each)[0] for each in shaderun.render_frames(steps())] == [*range(0, 256, 51)]


def test_a_turntable_shows_the_back_half_way_round():
    scene = shaderun.Scene.load("flat.scene.toml")
    front, back = shaderun.render_frames(shaderun.animate(scene, 2, turntable=True))
    assert (center(front), center(back), center(scene.render())) == (RED, BLUE, RED)


def test_an_image_is_an_array_a_file_and_a_notebook_output():
    image = shaderun.Scene.load("flat.scene.toml").render()
    image.save("out/new.png")
    assert np.asarray(image).dtype == np.uint8
    assert not np.shares_memory(np.array(image), image.pixels)
    shown = PIL.Image.open(io.BytesIO(image._repr_png_()))
    for other in (pixels_of("out/new.png"), shown, image.to_pillow()):
        assert np.array_equal(other, image)


def test_every_public_name_can_be_imported():
    assert {"Error", "Scene", "load", "ogre", "render", "render_many"} <= set(dir(shaderun))
    assert all(getattr(shaderun, name) for name in shaderun.__all__)
    assert not hasattr(shaderun, "nothing")


@pytest.mark.parametrize(("material", "side"), [("Flat.shader", -1), ("Two.material#Set/Green", 1)])
def test_a_matrix_may_shear_and_mirror(material, side):
    camera = shaderun.Camera((0, 0, 2 * side), ortho_size=1)
    scene = shaderun.Scene(size=(64, 64), camera=camera)
    scene.add("quad", material, matrix=[(-1, 1, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0)])
    y, x = (np.mgrid[:64, :64] + 0.5) / 32 - 1
    across = np.abs(x + y)  # The top row is at y = 1.
    clear = np.abs(across - 0.5) > 0.01
    assert np.array_equal(covered(scene)[clear], ((across < 0.5) & (np.abs(y) < 0.5))[clear])


def test_drawing_leaves_the_recursion_limit_as_it_was():
    script = (
        "import sys, shaderun; sys.setrecursionlimit(900);"
        "shaderun.render('Clock.shader', size=(4, 4)); assert sys.getrecursionlimit() == 900"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_name_that_is_appended_to_the_effects_is_loaded():
    scene = shaderun.Scene(size=(8, 8), input="white")
    scene.effects.append("Flat.shader")
    assert center(scene.copy().render()) == center(scene.render()) == RED


@pytest.mark.parametrize("name", ["objects", "lights", "effects"])
def test_what_is_appended_to_a_list_is_checked(name):
    scene = shaderun.Scene(size=(8, 8))
    getattr(scene, name).append(5)
    with pytest.raises(shaderun.Error, match=f"'{name}' must be"):
        scene.render()


@pytest.mark.parametrize("key", ["set", "vertex_colors", "positon"])
def test_add_names_a_key_that_it_does_not_take(key):
    with pytest.raises(shaderun.Error, match=f"unknown key '{key}'"):
        shaderun.Scene().add("cube", "Flat.shader", **{key: "lava"})
