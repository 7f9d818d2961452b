"""Space, time and the other uniforms agree with one another as they do on Direct3D 11."""

import numpy as np
import pytest

from shaderun.assets import Mesh, Submesh, primitive
from shaderun.scene import Camera, Fog, Object
from tests.support.unity_scenes import assert_color, centre, flat, picture, quad, showing

PERSPECTIVE = Camera((0, 0, -2), fov=90, near=1, far=5)


@pytest.mark.parametrize(
    "place", ["i.uv.xy", "i.world.xy + 0.5", "i.screen.xy / i.screen.w", "i.pos.xy / _ScreenParams"]
)
def test_every_coordinate_starts_at_the_bottom_left(place):
    steps = (np.arange(9) + 0.5) / 9
    expected = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1)
    assert_color(picture(showing(f"float4({place}, 0, 1)")), expected)


@pytest.mark.parametrize(
    ("color", "expected"),
    [
        ("float4(-normalize(cross(ddy(i.world), ddx(i.world))), 1)", (0, 0, 1)),
        ("_Time / 10", (0.01, 0.2, 0.4, 0.6)),
        ("_SinTime", np.sin([2 / 8, 2 / 4, 2 / 2, 2])),
        ("_CosTime", np.cos([2 / 8, 2 / 4, 2 / 2, 2])),
        ("_ScreenParams / float4(10, 10, 2, 2)", (0.9, 0.9, 5 / 9, 5 / 9)),
        ("_ZBufferParams / float4(5, 2, 1, 1)", (0.8, 0.5, 0.8, 0.2)),
        ("_ProjectionParams / float4(-2, 5, 10, 1)", (0.5, 0.2, 0.5, 0.2)),
        (
            "float4(i.pos.z, LinearEyeDepth(i.pos.z) / 5, Linear01Depth(i.pos.z), 1)",
            (0.375, 0.4, 0.4),
        ),
        ("mul(UNITY_MATRIX_V, float4(1, 2, 3, 1)) / float4(5, 5, -10, 1)", (0.2, 0.4, 0.5, 1)),
        ("mul(unity_CameraToWorld, float4(1, 2, 5, 1)) / 5", (0.2, 0.4, 0.6, 0.2)),
        # OpenGL's clip space: the point (1, 1) of the near plane, at z = -1, has w = 1.
        ("mul(unity_CameraInvProjection, float4(1, 1, -1, 1)) / float4(2, 2, -2, 2)", [0.5] * 4),
    ],
)
def test_uniforms(color, expected):
    assert_color(centre(showing(color), camera=PERSPECTIVE, time=2), expected)


def test_rotation_is_about_z_then_x_then_y():
    made = showing("mul(unity_ObjectToWorld, float4(1, 0, 0, 0)) / 4 + 0.5")
    ball = Object(primitive("sphere"), made, rotation=(90, 90, 90))
    # +X turns to +Y about Z, that to +Z about X, and that to +X about Y.
    assert_color(centre(ball), (0.75, 0.5, 0.5))


def test_world_to_object_undoes_any_placement():
    made = showing("mul(unity_WorldToObject, mul(unity_ObjectToWorld, float4(0.2, 0.4, 0.6, 1)))")
    placed = quad(made, position=(0.1, 0, 3), rotation=(10, 20, 30), scale=(2, -3, 4))
    assert_color(centre(placed), (0.2, 0.4, 0.6, 1))


def test_a_model_has_x_negated_and_reads_white_and_its_first_coordinates():
    corners = np.array([(0, -1, 0), (0, 1, 0), (1, 0, 0)], np.float32)  # It faces -Z.
    attributes = {"POSITION0": corners, "TEXCOORD0": np.full((3, 2), 0.4, np.float32)}
    mesh = Mesh("wedge", (Submesh(attributes, np.arange(3, dtype=np.uint32)),), uv_origin="top")
    row = picture(Object(mesh, showing("float4(i.uv.zw, i.color.ba)")))[4]
    assert_color(row[[1, 7]], [(0.4, 0.6, 1, 1), (0, 0, 0, 0)])


@pytest.mark.parametrize(
    ("fog", "left"),
    [
        (Fog("linear", (1, 1, 1), 0.5, 2.75), 2 / 3),
        (Fog("exp", (1, 1, 1), density=0.4), np.exp(-0.4 * 1.25)),
        (Fog("exp2", (1, 1, 1), density=0.4), np.exp(-((0.4 * 1.25) ** 2))),
    ],
)
def test_fog(fog, left):
    """Unity measures it along clip space z, which runs from 0 at the near plane to far."""
    declarations = """#pragma multi_compile_fog
        #pragma target 3.0
        float4 fogged(float z) { float4 c = 0; UNITY_APPLY_FOG(float2(z, 0), c); return c; }"""
    made = showing("fogged(i.color.r)", declarations, vertex="o.color = o.pos.z;")
    assert_color(centre(made, camera=PERSPECTIVE, fog=fog), [1 - left] * 3)


def test_multisampling_covers_half_of_an_edge_pixel():
    half = quad(flat((1, 1, 1, 1)), position=(0.5, 0, 0))
    assert_color(picture(half, samples=4)[4, 3:6, 0], (0, 0.5, 1))
