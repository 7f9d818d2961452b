"""How the lines of a script fill a program's constants."""

import numpy as np
import pytest

from tests.support.ogre_scenes import assert_color, codes, draw, with_program, write

SOURCE = """
    struct Light { float3 color; };
    uniform float4 unread;
    uniform float3 vector = float3(7, 8, 9);
    uniform float2 pairs[2];
    uniform float3x3 turn;
    uniform float4 pinned : register(c1);
    uniform Light lights[2];
    float4 main() : COLOR
    { return float4(vector + turn[2] + lights[1].color, pairs[1].x) + pinned; }
"""


@pytest.mark.parametrize(
    ("lines", "name", "value"),
    [
        ("", "vector", (7, 8, 9)),
        ("param_named vector float 1", "vector", (1, 8, 9)),
        ("param_named vector float4 1 2 3 4", "vector", (1, 2, 3)),
        ("param_named vector float3 1", "vector", (1, 0, 0)),
        ("param_named pairs float8 1 2 0 0 3 4 0 0", "pairs", [(1, 2), (3, 4)]),
        ("param_named pairs[1] int2 3 4", "pairs", [(0, 0), (3, 4)]),
        ("param_named lights[1].color float3 1 2 3", "lights[1].color", (1, 2, 3)),
        (
            "param_named turn matrix4x4 1 2 3 0 4 5 6 0 7 8 9 0 0 0 0 1",
            "turn",
            np.arange(1, 10).reshape(3, 3),
        ),
        ("param_named_auto vector time; param_named vector float3 1 2 3", "vector", (1, 2, 3)),
        ("param_indexed 0 float8 1 2 3 4 5 6 7 8", "vector", (1, 2, 3)),
        ("param_indexed 0 float8 1 2 3 4 5 6 7 8", "pinned", (5, 6, 7, 8)),
        ("param_indexed 3 float4 1 2 3 4", "pairs", [(0, 0), (1, 2)]),
        ("param_indexed_auto 4 world_matrix", "turn", "world_matrix"),
        ("shared_params_ref Shared", "pairs", [(1, 2), (3, 4)]),
    ],
)
def test_assignments(tmp_path, lines, name, value):
    shared = "shared_param_named pairs float2 [2] 1 2 3 4; shared_param_named other float 1"
    write(tmp_path, {"s.program": f"shared_params Shared {{ {shared} }}"})
    material = with_program(tmp_path, SOURCE, lines)
    np.testing.assert_array_equal(material[name], value)
    assert set(codes(material.warnings)) <= {"unset-uniform"}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("param_named vectr float 1", "unknown-constant"),
        ("param_indexed 99 float 1", "unknown-constant"),
        ("param_named_auto vector camera_place", "unknown-auto-constant"),
        ("param_named_auto vector light_position", "bad-argument"),
        ("param_named vector 1 2 3", "bad-argument"),
        ("shared_params_ref Gone", "bad-argument"),
    ],
)
def test_a_bad_assignment_is_only_logged(tmp_path, line, code):
    material = with_program(tmp_path, SOURCE, line)
    assert material.warnings[0].code == code
    assert material["vector"] == (7, 8, 9)


def test_elements_of_an_array_have_auto_constants_of_their_own(tmp_path):
    source = (
        "uniform float2 a[3]; float4 main() : COLOR { return float4(a[0].x, a[1].y, a[2].x, 1); }"
    )
    lines = (
        "param_named_auto a[2] time 2; param_named a[1] float2 0 0.25; param_named_auto a[0] time"
    )
    assert_color(draw(with_program(tmp_path, source, lines), time=0.5), (0.5, 0.25, 1))
