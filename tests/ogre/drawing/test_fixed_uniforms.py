"""Passes without programs, against OpenGL's formulas."""

import math

import numpy as np
import pytest

from shaderun.scene import Camera, Fog, Light, Object
from tests.support.ogre_scenes import (
    HEAD_ON,
    QUAD,
    assert_color,
    draw,
    png,
    quad,
    with_pass,
)

TEXEL = np.array((0.8, 0.4, 0.2, 0.6))
PRIMARY = np.array((0.2, 0.4, 0.6, 0.8))
FILES = {"a.png": png(TEXEL * 255)}
GLOWING = "emissive 0.2 0.4 0.6; diffuse 0 0 0 0.8"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", TEXEL * PRIMARY),
        ("colour_op replace", (*TEXEL[:3], 0.48)),
        ("colour_op add", (TEXEL + PRIMARY)[:3]),
        ("colour_op alpha_blend", (0.6 * TEXEL + 0.4 * PRIMARY)[:3]),
        ("colour_op_ex source2 src_texture src_manual 1 0 0.5", (1, 0, 0.5)),
        ("colour_op_ex modulate_x4 src_texture src_diffuse", (4 * TEXEL * PRIMARY)[:3]),
        ("colour_op_ex add_signed src_texture src_current", (TEXEL + PRIMARY - 0.5)[:3]),
        ("colour_op_ex add_smooth src_texture src_current", (1 - (1 - TEXEL) * (1 - PRIMARY))[:3]),
        ("colour_op_ex subtract src_manual src_manual 1 1 0 0.5 0.25 1", (0.5, 0.75, 0)),
        ("colour_op_ex blend_manual src_texture src_current 0.25", (TEXEL + 3 * PRIMARY)[:3] / 4),
        ("colour_op_ex dotproduct src_texture src_texture", [0.36 + 0.04 + 0.36] * 3),
        ("alpha_op_ex source1 src_manual src_current 0.25", (*(TEXEL * PRIMARY)[:3], 0.25)),
    ],
)
def test_texture_operations(tmp_path, line, expected):
    material = with_pass(tmp_path, f"{GLOWING}; texture_unit {{ texture a.png; {line} }}", FILES)
    assert_color(draw(material, alpha=True), expected)


def test_lighting_with_the_specular_colour_added_after_texturing(tmp_path):
    body = """ambient 0.5 0.5 0.5; diffuse 0.5 0.25 0; specular 0 0 0.5 4
              texture_unit { texture a.png }"""
    far = Camera((0, 0, 1e4), ortho_size=1, near=1, far=2e4)
    sun = Light(direction=(0, -math.sqrt(3), -1), specular=(1, 1, 1))
    pixels = draw(
        with_pass(tmp_path, body, FILES), camera=far, lights=[sun], ambient=(0.2, 0.2, 0.2)
    )
    lit = 0.5 * 0.2 + np.array((0.5, 0.25, 0)) * 0.5
    assert_color(pixels, lit * TEXEL[:3] + (0, 0, 0.5 * math.cos(math.radians(30)) ** 4))


# From (0, 0, 1), each corner of the quad is sqrt(3) away, and 54.7 degrees off the axis.
COSINE = 1 / math.sqrt(3)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"type": "point"}, COSINE),
        ({"type": "point", "attenuation": (0.5, 0.25, 0.5)}, COSINE / (2 + 0.25 / COSINE)),
        ({"type": "point", "range": 0.1}, COSINE),
        ({"type": "point", "position": (0, 0, 2), "range": 0.1}, 0),
        ({"type": "spot", "angle": 120, "intensity": 2}, 2 * COSINE**3),
        ({"type": "spot", "angle": 100}, 0),
    ],
)
def test_point_and_spot_lights_are_computed_at_the_vertices(tmp_path, settings, expected):
    light = Light(**{"position": (0, 0, 1), "direction": (0, 0, -1), **settings})
    assert_color(draw(with_pass(tmp_path, ""), lights=[light]), [expected] * 3)


def test_per_pixel_lighting(tmp_path):
    material = with_pass(tmp_path, "rtshader_system { lighting_stage per_pixel }")
    pixels = draw(material, lights=[Light("point", position=(0.125, -0.125, 1))])
    assert_color(pixels, (1, 1, 1))
    assert_color(pixels, [1 / math.sqrt(2)] * 3, at=(0, 4))


@pytest.mark.parametrize(
    "body",
    [
        "rtshader_system { lighting_stage normal_map n.png }",
        "texture_unit { texture n.png; rtshader_system { normal_map tangent_space } }",
    ],
)
def test_a_normal_map_has_green_up(tmp_path, body):
    material = with_pass(tmp_path, body, {"n.png": png((128, 230, 204))})
    assert_color(draw(material, lights=[Light(direction=(0, -1, 0))]), [0.8] * 3)


@pytest.mark.parametrize("scale", [(3, 3, 0.25), (-1, 1, 1)])
def test_scaled_and_mirrored_objects_are_lit_and_culled_alike(tmp_path, scale):
    material = with_pass(tmp_path, "diffuse 0.5 0.5 0.5")
    assert_color(draw([Object(QUAD, material, scale=scale)], lights=[HEAD_ON]), [0.5] * 3)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("diffuse 0.5 0.5 0.5", (0.5, 0.5, 0.5)),
        ("diffuse vertexcolour", (0.2, 0.4, 0.6)),
        ("diffuse 0.25 0 0; emissive vertexcolour", (0.45, 0.4, 0.6)),
        ("lighting off; diffuse 1 0 0", (0.2, 0.4, 0.6)),
    ],
)
def test_vertex_colors(tmp_path, body, expected):
    assert_color(
        draw(with_pass(tmp_path, body), quad(COLOR0=[PRIMARY] * 4), lights=[HEAD_ON]), expected
    )


def test_flat_shading_takes_each_triangles_last_vertex(tmp_path):
    mesh = quad(COLOR0=[(0, 0, 0, 1), (0, 0, 1, 1), (1, 0, 0, 1), (0, 1, 0, 1)])
    pixels = draw(with_pass(tmp_path, "lighting off; shading flat"), mesh)
    assert_color(pixels, (1, 0, 0), at=(1, 6))
    assert_color(pixels, (0, 1, 0), at=(6, 1))


@pytest.mark.parametrize(
    ("mode", "line", "visibility"),
    [
        ("linear", "", 0.75),
        ("exp", "", math.exp(-0.5)),
        ("exp2", "", math.exp(-0.25)),
        ("exp", "fog_override true", 1),
        ("exp", "fog_override true linear 0 0 1 0 0 10", 0.5),
    ],
)
def test_fog(tmp_path, mode, line, visibility):
    fog = Fog(mode, (0, 0, 1), start=4, end=8, density=0.1)
    pixels = draw(with_pass(tmp_path, f"emissive 1 0 0; {line}"), fog=fog)
    assert_color(pixels, (visibility, 0, 1 - visibility))


def test_a_sphere_map_shows_the_top_of_its_picture_on_what_faces_up(tmp_path):
    body = "lighting off; texture_unit { texture a.png; env_map spherical; filtering none }"
    material = with_pass(tmp_path, body, {"a.png": png([[(255, 0, 0)], [(0, 255, 0)]])})
    assert_color(draw(material, quad(NORMAL0=[(0, 0.6, 0.8)] * 4)), (1, 0, 0))


@pytest.mark.parametrize(
    ("normal", "face"),
    [((0, 0, 1), "bk"), ((1, 0, 1), "rt"), ((0, -1, 1), "dn"), ((1, 0, 0), "fr")],
)
def test_a_cube_maps_front_lies_along_minus_z(tmp_path, normal, face):
    faces = ("fr", "bk", "lf", "rt", "up", "dn")
    files = {f"c_{name}.png": png((50 * index, 0, 0)) for index, name in enumerate(faces)}
    for named in ("c.png", " ".join(files)):
        lines = f"cubic_texture {named} combinedUVW; env_map cubic_reflection; filtering none"
        unit = f"texture_unit {{ {lines} }}"
        pixels = draw(
            with_pass(tmp_path, f"lighting off; {unit}", files), quad(NORMAL0=[normal] * 4)
        )
        assert pixels[4, 4, 0] == 50 * faces.index(face)
