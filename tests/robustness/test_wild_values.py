"""Wild values and odd meshes and sizes draw with defined results, through both engines."""

import numpy as np
import pytest

import shaderun
from shaderun import assets
from tests.support.workspace import BLUE, GREEN

_CODE = """
uniform float4x4 toClip;
uniform float zero;
float4 place(float4 at : POSITION) : POSITION {{ return {position}; }}
float4 paint() : COLOR {{
    int none = (int)zero, lowest = none - 2147483647 - 1;
    float nan = zero / zero, infinity = 1 / zero, row[3] = {{ 1, 1, 1 }};
    {statements}
    return float4(0, {green}, 0, 1);
}}
"""
_SHADER = """Shader "A" {{ SubShader {{ Pass {{ Cull Off CGPROGRAM
#pragma vertex place
#pragma fragment paint
{code}
ENDCG }} }} }}"""
_SCRIPT = """
vertex_program V cg { source a.cg ; entry_point place ; profiles vs_3_0 }
fragment_program F cg { source a.cg ; entry_point paint ; profiles ps_3_0 }
material A { technique { pass { cull_hardware none ; vertex_program_ref V { } ;
    fragment_program_ref F { } } } }
"""
TRIANGLE = [(-9, -9, 0), (9, -9, 0), (0, 9, 0)]


@pytest.fixture(params=["unity", "ogre"])
def draw(request, tmp_path):
    """Positions are in clip space, and the backdrop is blue."""

    def draw(green="1", statements="", corners=TRIANGLE, size=(4, 4), **settings):
        code = _CODE.format(position="float4(at.xy, 0.5, 1)", statements=statements, green=green)
        (tmp_path / "a.cg").write_text(code)
        (tmp_path / "a.shader").write_text(_SHADER.format(code=code))
        (tmp_path / "a.material").write_text(_SCRIPT.replace(";", "\n"))
        name = "a.shader" if request.param == "unity" else "a.material"
        scene = shaderun.Scene(size=size, background=(0, 0, 1), **settings)
        scene.add(mesh_of(corners), shaderun.load(tmp_path / name))
        return np.unique(scene.render().pixels.reshape(-1, 4), axis=0).tolist()

    return draw


def mesh_of(corners):
    positions = np.array(corners, np.float32).reshape(-1, 3)
    indices = np.arange(len(positions), dtype=np.uint32)
    return assets.Mesh("odd", (assets.Submesh({"POSITION0": positions}, indices),))


def test_wild_indices_stay_inside_their_array(draw):
    statements = "row[none + 1000000] = 1; row[lowest] = 1; row[(int)nan] = 1;"
    wild = "row[none - 5] + row[(int)infinity]"  # Each is an element, or zero.
    assert draw(f"row[0] * row[1] * row[2] * ({wild} <= 2)", statements) == [GREEN]


def test_integer_division_cannot_trap(draw):
    statements = "int sum = 7 / none + 7 % none + lowest / (none - 1) + lowest % (none - 1);"
    assert draw("sum == sum + none", statements) == [GREEN]


@pytest.mark.parametrize(("value", "level"), [("nan", 0), ("infinity", 255), ("-infinity", 0)])
def test_a_colour_that_is_not_finite_is_clamped(draw, value, level):
    assert draw(value) == [[0, level, 0, 255]]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "corners",
    [
        [],
        [(0, 0, 0)] * 3,
        [(-1, -1, 0), (0, 0, 0), (1, 1, 0)],
        [(np.nan, 0, 0), *TRIANGLE[1:]],
        [(np.inf, -np.inf, 0), *TRIANGLE[1:]],
        [(np.nan,) * 3] * 3,
    ],
    ids=["empty", "point", "line", "nan", "infinite", "all nan"],
)
def test_a_mesh_without_area_draws_nothing(draw, corners):
    assert draw(corners=corners) == [BLUE]
    assert draw(corners=corners + TRIANGLE) == [GREEN]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "corners",
    [[], [(0, 0, 0)] * 3, [(np.nan, 3e38, -np.inf)] * 3, [(3e38, -3e38, 0), *TRIANGLE[1:]]],
)
@pytest.mark.parametrize("material", ["builtin:Standard", "Lit.material"])
def test_the_default_scene_lights_and_frames_any_mesh(material, corners, workspace):
    (workspace / "Lit.material").write_text("material Lit { technique { pass { } } }")
    pixels = shaderun.render(material, mesh=mesh_of(corners), size=(4, 4)).pixels
    assert pixels.shape == (4, 4, 4)


@pytest.mark.parametrize("size", [(1, 1), (4097, 3), (3, 4097)])
@pytest.mark.parametrize("settings", [{}, {"samples": 4, "hdr": True}])
def test_an_odd_size_is_filled(draw, size, settings):
    assert draw(size=size, **settings) == [GREEN]
