from copy import copy

import numpy as np
import pytest

from shaderun.scene import Camera, Object, object_matrices, projection_matrix, view_matrix
from shaderun.scene.transforms import inverse_matrices, rotation_quaternions, rotations
from tests.support.ogre_scenes import QUAD
from tests.support.unity_scenes import flat


def turn(degrees, a, b):
    matrix, (sine, cosine) = np.eye(3), (np.sin(np.radians(degrees)), np.cos(np.radians(degrees)))
    matrix[[a, a, b, b], [a, b, a, b]] = cosine, -sine, sine, cosine
    return matrix


def test_objects_scale_then_turn_about_z_x_y_then_move():
    placements = np.random.default_rng(0).uniform(-400, 400, (20, 3, 3))
    objects = [
        Object(QUAD, flat((1, 1, 1, 1)), "", *map(tuple, each.tolist())) for each in placements
    ]
    matrices = object_matrices(objects)
    for matrix, (position, (x, y, z), scale) in zip(matrices, placements, strict=True):
        expected = turn(y, 2, 0) @ turn(x, 1, 2) @ turn(z, 0, 1) @ np.diag(scale)
        np.testing.assert_allclose(matrix[:3], np.c_[expected, position], atol=1e-9)
    assert np.array_equal(object_matrices(objects[:2]), matrices[:2])


@pytest.mark.parametrize(("left_handed", "z"), [(True, -3), (False, 3)])
def test_x_is_to_the_right_in_either_hand(left_handed, z):
    view = view_matrix(Camera((0, 0, z)), left_handed)
    assert (view @ (1, 2, 0, 1)).tolist() == [1, 2, -3, 1]


@pytest.mark.parametrize("left_handed", [True, False])
def test_looking_straight_down_keeps_x_to_the_right(left_handed):
    assert (view_matrix(Camera((0, 5, 0)), left_handed) @ (1, 0, 0, 1)).tolist() == [1, 0, -5, 1]


@pytest.mark.parametrize("ortho_size", [None, 2])
@pytest.mark.parametrize("reverse", [False, True])
def test_the_frustum_fills_clip_space(ortho_size, reverse):
    camera = Camera((0, 0, 1), fov=90, ortho_size=ortho_size, near=2, far=10)
    matrix = projection_matrix(camera, 1.5, reverse)
    near, far = matrix @ (3, 2, -2, 1), matrix @ (0, 0, -10, 1)
    np.testing.assert_allclose(near[:3] / near[3], (1, 1, reverse), atol=1e-12)
    assert far[2] / far[3] == pytest.approx(1 - reverse)


def test_a_moved_object_gets_a_new_matrix():
    placed = Object(QUAD, flat((1, 1, 1, 1)))
    assert np.array_equal(object_matrices([placed])[0], np.eye(4))
    placed.position = (1, 2, 3)
    assert object_matrices([placed])[0, :3, 3].tolist() == [1, 2, 3]


SHEAR = np.array([(1, 0.5, 0, 1), (0, 1, 0.25, 2), (0.5, 0, -1, 3), (0, 0, 0, 1)])


def test_a_matrix_follows_the_rest_as_a_parents_does():
    child = Object(QUAD, flat((1, 1, 1, 1)), "", (1, 2, 3), (10, 20, 30), (1, 2, 3))
    whole = copy(child)
    whole.matrix = SHEAR
    local, world = matrices = object_matrices([child, whole])
    np.testing.assert_allclose(world, SHEAR @ local)
    inverses = inverse_matrices([child, whole], matrices)
    np.testing.assert_allclose(inverses, np.linalg.inv(matrices), atol=1e-12)
    assert (child.is_mirrored, whole.is_mirrored) == (False, True)


def test_a_quaternion_turns_as_its_rotation_does():
    angles = [(0, 0, 0), (180, 0, 0), (0, 180, 0), (0, 0, 180), (20, 130, -70)]
    material = flat((1, 1, 1, 1))
    turned = object_matrices([Object(QUAD, material, rotation=each) for each in angles])
    stretched = turned @ np.array([(2, 1, 0, 0), (0, 3, 1, 0), (0, 0, 4, 0), (0, 0, 0, 1)])
    point = np.array([1.0, 2.0, 3.0])
    for matrix, (w, *axis) in zip(turned, rotation_quaternions(rotations(stretched)), strict=True):
        moved = point + 2 * np.cross(axis, np.cross(axis, point) + w * point)
        np.testing.assert_allclose(moved, matrix[:3, :3] @ point, atol=1e-12)
