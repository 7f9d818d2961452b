"""Render state, iteration over lights, and the order of draws."""

import numpy as np
import pytest

import shaderun
from shaderun import ogre
from shaderun.assets import Mesh
from shaderun.scene import Light, Object
from tests.support.ogre_scenes import (
    HEAD_ON,
    QUAD,
    assert_color,
    codes,
    draw,
    load,
    scene_of,
    with_pass,
    with_program,
)

SOURCE = np.array((0.2, 0.4, 0.8))
BEHIND = np.array((0.5, 0.25, 0.5))
FLAT = "float4 main(uniform float4 color) : COLOR { return color; }"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("scene_blend add", SOURCE + BEHIND),
        ("scene_blend modulate", SOURCE * BEHIND),
        ("scene_blend colour_blend", SOURCE * SOURCE + (1 - SOURCE) * BEHIND),
        ("scene_blend alpha_blend", SOURCE / 4 + BEHIND * 3 / 4),
        ("scene_blend one_minus_dest_colour src_alpha", SOURCE * (1 - BEHIND) + BEHIND / 4),
        ("scene_blend add; scene_blend_op reverse_subtract", BEHIND - SOURCE),
        ("colour_write on off on on", (0.2, 0.25, 0.8)),
        ("cull_hardware anticlockwise", BEHIND),
        ("depth_func greater", BEHIND),
        ("depth_func greater; depth_check off", SOURCE),
        ("alpha_rejection greater 64", BEHIND),
        ("alpha_rejection equal 64", SOURCE),
    ],
)
def test_state_applies_after_a_fragment_program(tmp_path, line, expected):
    material = with_program(tmp_path, FLAT, "param_named color float4 0.2 0.4 0.8 0.25", line)
    assert_color(draw(material, background=tuple(BEHIND)), expected)


def test_depth_bias_is_toward_the_camera(tmp_path):
    material = with_pass(tmp_path, "} pass { emissive 1 0 0; depth_func less; depth_bias 1")
    assert_color(draw(material), (1, 0, 0))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", (0.25, 0, 0)),
        ("iteration 3", (0.75, 0, 0)),
        ("iteration once_per_light", (0.25, 0.25, 0.25)),
        ("iteration once_per_light point", (0, 0.25, 0.25)),
        ("iteration 2 per_light directional", (0.5, 0, 0)),
        ("iteration once_per_light spot", (0, 0, 0)),
        ("iteration 1 per_n_lights 2", (0.25, 0, 0.25)),
        ("iteration once_per_light; max_lights 2", (0.25, 0.25, 0)),
        ("start_light 1", (0, 0.25, 0)),
        ("light_mask 0", (0, 0, 0)),
    ],
)
def test_lights_come_directional_first_and_then_nearest_first(tmp_path, lines, expected):
    lights = [
        Light("point", position=(0, 0, 9), color=(0, 0, 0.25)),
        Light("point", position=(0, 0, 9), color=(1, 1, 1), range=1),
        Light("point", position=(0, 0, 3), color=(0, 0.25, 0)),
        Light(color=(0.25, 0, 0)),
    ]
    auto = "param_named_auto color light_diffuse_colour 0"
    material = with_program(tmp_path, FLAT, auto, f"scene_blend add; {lines}")
    assert_color(draw(material, lights=lights), expected)


def test_each_object_has_its_own_lights(tmp_path):
    material = with_program(tmp_path, FLAT, "param_named_auto color light_diffuse_colour 0")
    places = [(-0.75, 0, 0), (0.25, 0, 0), (0.75, 0.75, 0)]
    objects = [Object(QUAD, material, position=each, scale=(0.25,) * 3) for each in places]
    lights = [
        Light("point", position=(-0.75, 0, 0), color=(1, 0, 0), range=0.7),
        Light("point", position=(0.25, -0.4, 0), color=(0, 1, 0), range=0.8),
    ]
    pixels = draw(objects, lights=lights, background=(0, 0, 1))
    for at, color in {(0, 4): (1, 0, 0), (4, 4): (0, 1, 0), (7, 0): (0, 0, 0)}.items():
        assert_color(pixels, color, at)


def test_transparent_objects_are_drawn_last_and_from_far_to_near(tmp_path):
    glass = with_program(tmp_path, FLAT, body="scene_blend alpha_blend; depth_write off")
    red, green = glass.clone(), glass.clone()
    red["color"], green["color"] = (1, 0, 0, 0.5), (0, 1, 0, 0.5)
    wall = with_pass(tmp_path, "emissive 0 0 1")
    objects = [Object(QUAD, each, position=(0, 0, -z)) for z, each in enumerate((red, green, wall))]
    assert_color(draw(objects), (0.5, 0.25, 0.25))


def test_solid_objects_are_drawn_pass_by_pass(tmp_path):
    script = "material {} {{ technique {{ pass {{ }} pass Second {{ }} }} }};"
    first = load(tmp_path, script.format("Test") + script.format("B"))
    objects = [Object(QUAD, each) for each in (first, ogre.Resources(tmp_path).material("B"))]
    labels = [each.label for each in scene_of(objects).frame().steps[0].draws]
    assert labels == ["Test, pass 0", "B, pass 0", "Test, pass Second", "B, pass Second"]


def test_clones_share_a_draw_unless_more_than_numbers_differ(tmp_path):
    source = "float4 main(uniform float a, uniform float b) : COLOR { return float4(a, b, 0, 1); }"
    original = with_program(tmp_path, source, "param_named_auto b time")
    clones = [original.clone() for _ in range(3)]
    clones[1]["a"], clones[2]["b"] = 1, 0.25
    objects = [
        Object(QUAD, clone, position=(x, 0, 0), scale=(0.25, 1, 1))
        for x, clone in zip((-0.75, -0.25, 0.25), clones, strict=True)
    ]
    assert [len(each.objects) for each in scene_of(objects).frame().steps[0].draws] == [2, 1]
    pixels = draw(objects, time=0.5)
    for x, color in {0: (0, 0.5, 0), 2: (1, 0.5, 0), 4: (0, 0.25, 0)}.items():
        assert_color(pixels, color, at=(x, 4))


@pytest.mark.parametrize(("mode", "corners"), [("wireframe", 12), ("points", 6)])
@pytest.mark.parametrize("turn", [0, 180])
def test_outlines_are_culled_as_their_triangles_are(tmp_path, mode, corners, turn):
    objects = [Object(QUAD, with_pass(tmp_path, f"polygon_mode {mode}"), rotation=(0, turn, 0))]
    (only,) = scene_of(objects).frame().steps[0].draws
    assert len(only.geometry.indices) == (0 if turn else corners)


def test_a_floating_point_target_keeps_light_above_one(tmp_path):
    body = "} pass { scene_blend modulate; emissive 0.25 0.25 0.25"
    material = with_program(tmp_path, FLAT, "param_named color float4 2 1 0 1", body)
    assert_color(draw(material), (0.25, 0.25, 0))
    assert_color(draw(material, hdr=True), (0.5, 0.25, 0))


def test_the_linear_colour_space_encodes_the_result(tmp_path):
    pixels = draw(with_pass(tmp_path, "emissive 0.5 0 1"), color_space="linear")
    assert_color(pixels, (1.055 * 0.5 ** (1 / 2.4) - 0.055, 0, 1))


@pytest.mark.parametrize("position", [(-1e30, 0, 0), (1e30, 1e30, 1e30)])
def test_a_wild_position_draws_nothing(tmp_path, position):
    material = with_pass(tmp_path, "emissive 1 1 1; transparent_sorting force")
    lights = [HEAD_ON, Light("spot", direction=(1e-300, 0, 0))]
    assert not draw([Object(QUAD, material, position=position)], lights=lights)[..., :3].any()


def test_what_only_unity_scenes_have_is_refused_by_name(tmp_path):
    with pytest.raises(shaderun.Error, match="environments") as raised:
        draw(with_pass(tmp_path, ""), environment="sky")
    assert codes(raised.value.diagnostics) == ["unsupported"]


def test_objects_with_one_material_are_drawn_before_those_with_its_clone(tmp_path):
    first = with_program(tmp_path, FLAT, "param_named color float4 1 0 0 1")
    second = first.configured({"color": (0, 1, 0, 1)})
    assert_color(draw([Object(QUAD, each) for each in (first, second, first)]), (0, 1, 0))


@pytest.mark.parametrize("sorting", ["off", "on"])
def test_objects_are_grouped_by_their_lights_before_their_submeshes(tmp_path, sorting):
    body = f"scene_blend alpha_blend; depth_write off; transparent_sorting {sorting}"
    material, mesh = with_pass(tmp_path, body), Mesh("twice", QUAD.submeshes * 2)
    places = {"a": (5, 0, 0), "b": (-5, 0, 0), "c": (0, 5, 0)}  # All equally far from the camera.
    objects = [Object(mesh, material, name, position=each) for name, each in places.items()]
    lights = [Light("point", position=places["b"], range=1)]
    draws = scene_of(objects, lights=lights).frame().steps[0].draws
    assert ["".join(each.objects) for each in draws] == ["ac", "ac", "b", "b"]
