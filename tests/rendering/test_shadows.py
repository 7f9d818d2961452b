"""The views of shadow maps, judged by where they put points."""

import numpy as np
import pytest

import shaderun
from shaderun.assets import primitive
from shaderun.rendering import Batch
from shaderun.rendering.shadows import cube_cameras, fit_directional_light
from shaderun.scene import Camera, Object

DOWN = (0, -1, 0)


def fitted(scale, half_height):
    """World to clip space for a light from above, with a box at the origin seen along Z."""
    placed = Object(primitive("cube"), shaderun.load("builtin:Standard"), scale=scale)
    (batches,) = Batch.gather([placed], lambda material: material, keep_order=True)
    camera = Camera((0, 0, 50), ortho_size=half_height)
    view, projection = fit_directional_light(DOWN, batches, batches, camera, aspect=1)
    return projection @ view


def test_the_map_holds_the_casters_with_a_tenth_to_spare_on_each_side():
    corner = fitted((2, 4, 6), half_height=100) @ (1, 2, 3, 1)
    np.testing.assert_allclose(np.abs(corner[:2]), 1 / 1.2)


def test_the_map_is_no_wider_than_the_camera_sees():
    edge = fitted((100, 1, 1), half_height=5) @ (5, 0, 0, 1)
    assert abs(edge[0]) == pytest.approx(1)


def test_depth_is_reversed_and_has_room_before_and_behind():
    matrix = fitted((1, 10, 1), half_height=100)
    top, bottom = ((matrix @ (0, y, 0, 1))[2] for y in (6, -6))
    assert (top, bottom) == pytest.approx((2 / 3, 1 / 3))


def test_a_cube_has_a_right_angled_camera_for_each_face_in_direct3ds_order():
    cameras = cube_cameras((1, 2, 3), near=0.5, far=8)
    directions = [np.subtract(each.look_at, each.position) for each in cameras]
    np.testing.assert_array_equal(
        directions, [sign * axis for axis in np.eye(3) for sign in (1, -1)]
    )
    assert {(each.position, each.fov, each.near, each.far) for each in cameras} == {
        ((1, 2, 3), 90, 0.5, 8)
    }
