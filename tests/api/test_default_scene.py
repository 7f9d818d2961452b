"""What a bare material is given, so that it shows what it does."""

from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import shaderun
from tests.support.workspace import (
    GREEN,
    RED,
    center,
    render,
    save_plain,
    unity_shader,
)

pytestmark = pytest.mark.usefixtures("workspace")


def color_count(image):
    return len(np.unique(image.pixels.reshape(-1, 4), axis=0))


def test_a_bare_shader_gets_a_lit_sphere():
    scene = shaderun.make_scene("Flat.shader")
    assert [each.mesh.name for each in scene.objects] == ["sphere"]
    assert scene.notes == ["a sphere", "a sun and ambient light"]
    pitch, yaw = np.radians([50, -30])
    sun = [np.sin(yaw) * np.cos(pitch), -np.sin(pitch), np.cos(yaw) * np.cos(pitch)]
    assert scene.lights[0].direction == pytest.approx(sun, abs=1e-4)
    assert center(scene.render()) == RED


def test_each_empty_texture_gets_its_own_pattern():
    slots = ["_A", "_B", "_Ramp", "_Given"]
    Path("Many.shader").write_text(
        unity_shader(
            " * ".join(f"tex2D({slot}, i.uv)" for slot in slots),
            "\n".join(f'{slot} ("", 2D) = "white" {{}}' for slot in slots),
            f"sampler2D {', '.join(slots)};",
        )
    )
    material = shaderun.load("Many.shader")
    material["_Given"] = "white"
    filled = shaderun.make_scene(material).objects[0].material.assigned
    assert (filled["_Given"], filled["_Ramp"], len(set(filled.values()))) == ("white", "ramp", 4)
    assert list(material.assigned) == ["_Given"]


@pytest.mark.parametrize(
    ("slot", "declaration", "color"),
    [
        ("3D", "sampler3D _Slot;", "tex3D(_Slot, float3(i.uv, 0.3))"),
        ("2DArray", "UNITY_DECLARE_TEX2DARRAY(_Slot);", "UNITY_SAMPLE_TEX2DARRAY(_Slot, i.uv.xyy)"),
    ],
)
def test_an_empty_volume_or_array_shows_the_pattern_of_a_flat_texture(slot, declaration, color):
    Path("Deep.shader").write_text(
        unity_shader(color, f'_Slot ("", {slot}) = "" {{}}', declaration)
    )
    deep, flat = (render(each, mesh="quad") for each in ("Deep.shader", "Textured.shader"))
    assert np.array_equal(deep.pixels, flat.pixels)


@pytest.mark.parametrize(
    ("name", "default", "is_filled"),
    [("_DetailTex", "white", True), ("_DetailTex", "gray", False), ("_DetailMask", "white", False)],
)
def test_a_detail_layer_is_filled_only_if_it_would_show_as_white(name, default, is_filled):
    slot = f'{name} ("", 2D) = "{default}" {{}}'
    Path("Layer.shader").write_text(
        unity_shader(f"tex2D({name}, i.uv)", slot, f"sampler2D {name};")
    )
    assert (color_count(render("Layer.shader")) > 2) == is_filled


@pytest.mark.parametrize(
    "texture",
    ["green.png", np.full((2, 2, 4), GREEN, np.uint8), PIL.Image.new("RGB", (2, 2), "lime")],
)
def test_a_texture_is_a_path_an_array_or_an_image(texture):
    save_plain("green.png", GREEN)
    assert center(render("Textured.shader", values={"_MainTex": texture})) == GREEN


def test_a_shader_that_reads_vertex_colours_gets_a_painted_mesh():
    assert color_count(render("Painted.shader")) > 20
    assert color_count(render("Painted.shader", mesh="sphere")) == 2


def test_a_picture_paints_any_mesh():
    save_plain("mask.png", GREEN)
    assert center(render("Painted.shader", mesh="cube", vertex_colors="mask.png")) == GREEN


def test_an_effect_keeps_its_inputs_size_and_way_up():
    photo = np.random.default_rng(1).integers(0, 256, (5, 7, 3), np.uint8)
    assert np.array_equal(
        shaderun.render("Invert.shader", input=photo).pixels[..., :3], 255 - photo
    )


def test_a_bare_effect_works_on_a_built_in_scene():
    scene = shaderun.make_scene("Invert.shader", size=(32, 32))
    inverted = scene.render()
    scene.effects = []
    assert np.array_equal(inverted.pixels[..., :3], 255 - scene.render().pixels[..., :3])
    assert color_count(inverted) > 50


def test_a_shader_that_reads_what_is_behind_it_gets_a_wall():
    color = "tex2D(_GrabTexture, i.uv + UnpackNormal(tex2D(_Bump, i.uv)).xy)"
    slot, samplers = '_Bump ("", 2D) = "bump" {}', "sampler2D _GrabTexture, _Bump;"
    text = unity_shader(color, slot, samplers, tags='"Queue" = "Transparent"')
    Path("Glass.shader").write_text(text.replace("Pass {", "GrabPass {} Pass {"))
    scene = shaderun.make_scene("Glass.shader", size=(32, 32))
    assert scene.objects[0].material.assigned == {"_Bump": "bumps"}
    scene.background = (0, 1, 0)
    assert not (scene.render().pixels == GREEN).all(axis=2).any()


def test_a_bare_skybox_fills_the_picture():
    tags = '"Queue" = "Background" "PreviewType" = "Skybox"'
    Path("Sky.shader").write_text(unity_shader("float4(0, 1, 0, 1)", state="Cull Off", tags=tags))
    assert (render("Sky.shader").pixels == GREEN).all()
