"""The values of auto-constants, against NumPy's own algebra."""

import math
from dataclasses import replace

import numpy as np
import pytest

from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS
from shaderun.scene import Camera, Fog, Light, Object
from tests.support.ogre_scenes import QUAD, png, scene_of, with_program

CAMERA = Camera((0, 0, 10), fov=90, near=1, far=101)
SPOT = Light(
    "spot", (0, 0, -2), (1, 2, 9), (1, 0.5, 0), 2, range=50, angle=80, attenuation=(1, 2, 3)
)
SUN = Light(direction=(0, -3, 0), specular=(0, 0, 1))

# The object is scaled by (2, 3, 4), turned a quarter about Y, and moved to (1, 2, 3).
WORLD = np.array([(0, 0, 4, 1), (0, 3, 0, 2), (-2, 0, 0, 3), (0, 0, 0, 1)])
VIEW = np.array([(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, -10), (0, 0, 0, 1)])
PROJECTION = np.array([(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1.01, -1.01), (0, 0, -1, 0)])
HALF = math.sqrt(0.5)


def values(folder, auto, declaration="float4 value", **placement):
    """The numbers that a program is given for its one uniform, a row for each instance."""
    index = "[0]" * (declaration.count("[") + ("x" in declaration))
    source = f"uniform {declaration}; float4 main() : COLOR {{ return value{index}.x; }}"
    body = (
        "diffuse 0.5 0.5 0.5 0.25; emissive 0 0 0.125; texture_unit { texture a.png; scroll 3 0 }"
    )
    files = {"a.png": png(np.zeros((2, 4, 3)))}
    material = with_program(folder, source, f"param_named_auto value {auto}", body, files)
    first = Object(QUAD, material, position=(1, 2, 3), rotation=(0, 90, 0), scale=(2, 3, 4))
    objects = [first, replace(first, **placement)] if placement else [first]
    settings = {"ambient": (0.5, 0.25, 0), "time": 7.5, "fog": Fog(start=2, end=6, density=0.5)}
    frame = scene_of(objects, camera=CAMERA, lights=[SPOT, SUN], **settings).frame()
    return frame.steps[0].draws[-1].fragment.uniforms.view(np.float32)


@pytest.mark.parametrize(
    ("name", "matrix"),
    {
        "world": WORLD,
        "view": VIEW,
        "projection": PROJECTION,
        "worldview": VIEW @ WORLD,
        "viewproj": PROJECTION @ VIEW,
        "worldviewproj": PROJECTION @ VIEW @ WORLD,
    }.items(),
)
def test_matrices(tmp_path, name, matrix):
    inverse = np.linalg.inv(matrix)
    forms = {
        "": matrix,
        "transpose_": matrix.T,
        "inverse_": inverse,
        "inverse_transpose_": inverse.T,
    }
    for form, expected in forms.items():
        found = values(tmp_path, f"{form}{name}_matrix", "float4x4 value")
        np.testing.assert_allclose(found[0], expected.ravel(), atol=1e-5)


@pytest.mark.parametrize(
    ("auto", "expected"),
    [
        ("light_position 0", (0, 1, 0, 0)),
        ("light_position 1", (1, 2, 9, 1)),
        ("light_position_object_space 1", (-3, 0, 0, 1)),
        ("light_position_view_space 1", (1, 2, -1, 1)),
        ("light_direction 1", (0, 0, -1, 1)),
        ("light_direction_object_space 1", (1, 0, 0, 0)),
        ("light_distance_object_space 1", (3, 0, 0, 0)),
        ("light_diffuse_colour 1", (2, 1, 0, 1)),
        ("light_diffuse_colour 2", (0, 0, 0, 1)),
        ("light_specular_colour 0", (0, 0, 1, 1)),
        ("light_attenuation 1", (50, 1, 2, 3)),
        ("light_count", (2, 0, 0, 0)),
        ("spotlight_params 0", (1, 0, 0, 0)),
        ("spotlight_params 1", (math.cos(math.radians(30)), math.cos(math.radians(40)), 2, 1)),
        ("derived_light_diffuse_colour 1", (1, 0.5, 0, 0.25)),
        ("derived_scene_colour", (0.5, 0.25, 0.125, 0.25)),
        ("camera_position_object_space", (-3.5, -2 / 3, -0.25, 1)),
        ("view_direction", (0, 0, -1, 0)),
        ("fov", (math.pi / 2, 0, 0, 0)),
        ("viewport_size", (8, 8, 1 / 8, 1 / 8)),
        ("fog_params", (0.5, 2, 6, 0.25)),
        ("TIME 2", (15, 0, 0, 0)),
        ("time_0_x_packed 2", (1.5, math.sin(1.5), math.cos(1.5), math.tan(1.5))),
        ("time_0_1 2", (0.75, 0, 0, 0)),
        ("sintime_0_2pi 2", (-1, 0, 0, 0)),
        ("texture_size 0", (4, 2, 1, 2)),
        ("packed_texture_size 0", (4, 2, 0.25, 0.5)),
        ("texture_matrix 0", (1, 0, 0, 3)),
    ],
)
def test_vectors(tmp_path, auto, expected):
    np.testing.assert_allclose(values(tmp_path, auto)[0], expected, atol=1e-5)


@pytest.mark.parametrize(
    ("auto", "declaration", "expected"),
    [
        ("light_position_array 3", "float3 value[3]", [(0, 1, 0), (1, 2, 9), (0, 0, 0)]),
        ("world_matrix", "float3x3 value", WORLD[:3, :3]),
        ("world_matrix_array_3x4", "float3x4 value[2]", [WORLD[:3]] * 2),
        (
            "world_dualquaternion_array_2x4",
            "float2x4 value[2]",
            [np.array([(1, 0, 1, 0), (-1, -1, 1, 2)]) * HALF] * 2,
        ),
    ],
)
def test_arrays(tmp_path, auto, declaration, expected):
    np.testing.assert_allclose(
        values(tmp_path, auto, declaration)[0], np.ravel(expected), atol=1e-5
    )


def test_a_spot_light_projects_its_axis_to_the_middle_and_its_cone_to_the_edge(tmp_path):
    matrix = values(tmp_path, "spotlight_viewproj_matrix 1", "float4x4 value").reshape(4, 4)
    x, y, _, w = matrix @ (1, 2 + 5 * math.tan(math.radians(40)), 4, 1)
    np.testing.assert_allclose((x / w, y / w), (0.5, 0), atol=1e-5)


def test_like_objects_are_instances_of_one_draw(tmp_path):
    found = values(tmp_path, "light_position_object_space 1", position=(1, 2, 5))
    np.testing.assert_allclose(found, [(-3, 0, 0, 1), (-2, 0, 0, 1)], atol=1e-5)


def test_every_entry_gives_finite_numbers_for_several_objects(tmp_path):
    for name in AUTO_CONSTANTS:
        found = values(tmp_path, f"{name} 3", "float4x4 value[2]", position=(0, 0, 0))
        assert np.isfinite(found).all(), name


@pytest.mark.parametrize("scale", [(-2, 3, 4), (2, -3, 4), (-2, -3, 4)])
def test_a_negative_scale_is_in_a_bones_scale_and_not_in_its_rotation(tmp_path, scale):
    bones = values(tmp_path, "world_dualquaternion_array_2x4", "float2x4 value", scale=scale)
    np.testing.assert_allclose(bones[-1, :4], (HALF, 0, HALF, 0), atol=1e-6)
    bones = values(tmp_path, "world_scale_shear_matrix_array_3x4", "float3x4 value", scale=scale)
    np.testing.assert_allclose(bones[-1].reshape(3, 4)[:, :3], np.diag(scale), atol=1e-6)


def test_a_custom_parameter_keeps_what_the_constant_held(tmp_path):
    given = values(tmp_path, "custom 1", "float4 value = float4(5, 6, 7, 8)")
    assert given.tolist() == [[5, 6, 7, 8]]
