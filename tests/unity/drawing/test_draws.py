"""The order of drawing, and objects drawn as the instances of one draw."""

import numpy as np
import pytest

from shaderun.assets import Mesh, primitive
from shaderun.scene import Camera, Object
from tests.support.unity_scenes import (
    assert_color,
    centre,
    flat,
    material,
    picture,
    program_pass,
    quad,
    scene_of,
)

RED, GREEN = (1, 0, 0, 1), (0, 1, 0, 1)


def overlay(color, queue):
    return flat(color, "ZTest Always ZWrite Off", f'"Queue" = "{queue}"')


def draws(*contents, **settings):
    return scene_of(*contents, **settings).frame().steps[0].draws


def test_queues_come_before_the_scene_order():
    assert_color(centre(overlay(GREEN, "Geometry + 1"), overlay(RED, "Geometry")), GREEN)


@pytest.mark.parametrize(("queue", "last"), [("AlphaTest+50", RED), ("AlphaTest+51", GREEN)])
def test_queues_above_2500_go_back_to_front(queue, last):
    assert_color(centre(quad(overlay(GREEN, queue), -0.5), overlay(RED, queue)), last)


@pytest.mark.parametrize(("ortho_size", "last"), [(None, RED), (1, GREEN)])
def test_sorting_is_by_distance_or_for_an_orthographic_camera_by_depth(ortho_size, last):
    aside = quad(overlay(GREEN, "Transparent"), position=(3, 0, -0.5), scale=(10, 10, 1))
    camera = Camera((0, 0, -2), ortho_size=ortho_size)
    assert_color(centre(aside, overlay(RED, "Transparent"), camera=camera), last)


def test_materials_that_differ_only_in_uniforms_share_a_draw():
    shades = np.linspace(0, 1, 9)
    strips = [
        quad(flat((shade, 0, 0, 1)), position=((index - 4) / 9, 0, 0), scale=(1 / 9, 1, 1))
        for index, shade in enumerate(shades)
    ]
    assert [len(draw.objects) for draw in draws(*strips)] == [9]
    assert_color(picture(*strips)[0, :, 0], shades)
    strips[4].scale = (-1 / 9, 1, 1)
    assert [len(draw.objects) for draw in draws(*strips)] == [4, 1, 4]
    assert_color(picture(*strips)[0, :, 0], shades)


def test_each_object_finishes_its_passes_before_the_next_begins():
    passes = program_pass("0.5", "Blend DstColor Zero") + program_pass("0.4", "Blend One One")
    made = material(passes)
    assert_color(centre(made, made), [0.4 * 0.5 + 0.4])


def test_each_submesh_has_its_material():
    part = primitive("quad").submeshes[0]
    mesh = Mesh("twice", (part, part))
    materials = flat((0.2, 0, 0, 1)), flat((0, 0.4, 0, 1), "Blend One One")
    assert_color(centre(Object(mesh, materials)), (0.2, 0.4, 0))


def test_an_unchanged_scene_reuses_geometry_and_programs():
    made = flat(RED)
    (first,), (second,) = draws(made), draws(made)
    assert first.geometry is second.geometry
    assert first.fragment.program is second.fragment.program
