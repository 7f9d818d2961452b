"""Instanced and procedural draws, from a scene's objects to their pixels."""

import numpy as np
import pytest

import shaderun
from shaderun.diagnostics import Error
from shaderun.pipeline import instancing
from shaderun.scene import Light
from tests.support.unity_scenes import (
    SIZE,
    assert_color,
    material,
    picture,
    quad,
    scene_of,
    surface,
)

# Each instance is one column of the picture, and its vertices go round that column.
COLUMNS = """
    Pass {{ {commands} CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    {pragmas}
    #include "UnityCG.cginc"
    struct v2f {{ float4 position : SV_POSITION; nointerpolation uint column : COLUMN; }};
    v2f vert(uint vertex : SV_VertexID, uint instance : SV_InstanceID)
    {{
        float2 corners[] = {{ {corners} }};
        float2 at = float2((corners[vertex].x + instance) / 9, corners[vertex].y) - 0.5;
        v2f o = {{ UnityObjectToClipPos(float3(at, 0)), instance }};
        return o;
    }}
    float4 frag(v2f i, uint primitive : SV_PrimitiveID) : SV_Target
    {{
        return float4(i.column * 10 / 255.0, primitive, 1, 1);
    }}
    ENDCG }}"""
CLOCKWISE = {
    "triangles:6": "0,0, 0,1, 1,1, 0,0, 1,1, 1,0",
    "triangle_strip:4": "0,0, 0,1, 1,0, 1,1",
    "quads:4": "0,0, 0,1, 1,1, 1,0",
}
PLACED = """
    #pragma instancing_options procedural:place
    void place()
    {
    #ifdef UNITY_PROCEDURAL_INSTANCING_ENABLED
        unity_ObjectToWorld._11_14 = float2(1, unity_InstanceID - 4.0) / 9;
    #endif
    }
    float number()
    {
    #ifdef UNITY_PROCEDURAL_INSTANCING_ENABLED
        return unity_InstanceID * 10 / 255.0;
    #else
        return 1;
    #endif
    }"""


def columns(mesh, instances):
    scene = scene_of()
    text = COLUMNS.format(commands="", pragmas="", corners=CLOCKWISE[mesh])
    scene.add(mesh, material(text), instances=instances)
    return scene.render().pixels


@pytest.mark.parametrize("mesh", CLOCKWISE)
def test_a_procedural_mesh_is_placed_by_its_vertex_and_instance_ids(mesh):
    pixels = columns(mesh, 7)
    assert (pixels[:, :7, 0] == 10 * np.arange(7)).all()
    assert (pixels[..., 2] == 255 * (np.arange(SIZE) < 7)).all()
    assert {*pixels[:, 6, 1].tolist()} == {0, 255}, "each instance numbers its primitives from 0"


def test_instances_that_take_several_draws_count_on(monkeypatch):
    whole = columns("quads:4", 8)
    monkeypatch.setattr(instancing, "_VERTICES_TOGETHER", 12)
    assert (columns("quads:4", 8) == whole).all()


@pytest.mark.parametrize(
    ("name", "indices"),
    [
        ("points:2", [0, 1]),
        ("lines:5", [0, 1, 2, 3]),
        ("line_strip:3", [0, 1, 1, 2]),
        ("triangles:5", [0, 1, 2]),
        ("triangle_strip:5", [0, 1, 2, 1, 3, 2, 2, 3, 4]),
        ("quads:7", [0, 1, 2, 0, 2, 3]),
    ],
)
def test_a_procedural_mesh_has_only_whole_primitives(name, indices):
    assert shaderun.assets.primitive(name, False).submeshes[0].indices.tolist() == indices


def test_a_surface_shader_runs_its_procedural_function_for_each_instance():
    made = surface("o.Emission = number();", code=PLACED)
    assert_color(picture(quad(made, instances=SIZE))[4, :, 0], 10 * np.arange(SIZE) / 255)
    assert_color(picture(made)[4, :, 0], np.ones(SIZE))


def test_the_instancing_macros_carry_the_id_to_the_fragments():
    made = material(
        """Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma multi_compile_instancing
        #include "UnityCG.cginc"
        UNITY_INSTANCING_BUFFER_START(Props)
        UNITY_DEFINE_INSTANCED_PROP(float, _Step)
        UNITY_INSTANCING_BUFFER_END(Props)
        struct v2f { float4 position : SV_POSITION; UNITY_VERTEX_INPUT_INSTANCE_ID };
        v2f vert(appdata_base v)
        {
            v2f o;
            UNITY_SETUP_INSTANCE_ID(v);
            UNITY_TRANSFER_INSTANCE_ID(v, o);
            o.position = UnityObjectToClipPos(v.vertex);
            return o;
        }
        float4 frag(v2f i) : SV_Target
        {
            UNITY_SETUP_INSTANCE_ID(i);
        #ifdef UNITY_INSTANCING_ENABLED
            return unity_InstanceID * UNITY_ACCESS_INSTANCED_PROP(Props, _Step);
        #endif
            return 0;
        }
        ENDCG }""",
        '_Step ("", Float) = 0.25',
    )
    assert_color(picture(quad(made, instances=4)), [0.75])


def test_lights_reach_instances_within_their_bounds():
    moved = PLACED.replace("_11_14 = float2(1, unity_InstanceID - 4.0) / 9", "_14 = 0")
    made, lamp = surface("o.Albedo = 1;", code=moved), Light("point", position=(0, 0, -1), range=3)
    far = {"position": (20, 0, 0), "instances": 1}
    assert picture(quad(made, **far), lamp)[4, 4, 0] > 0.2
    assert picture(quad(made, **far, bounds=1), lamp)[4, 4, 0] == 0


def test_too_many_instances_are_refused():
    with pytest.raises(Error, match="vertices in all instances"):
        columns("quads:4", 1 << 40)


@pytest.mark.parametrize(
    ("header", "vertex"),
    [
        ("UnityStandardCoreForward", "vertBase"),
        ("UnityStandardCoreForward", "vertAdd"),
        ("UnityStandardShadow", "vertShadowCaster"),
        ("UnitySprites", "SpriteVert"),
        ("UnityCG", "vert_img"),
    ],
)
def test_the_vertex_programs_of_the_includes_run_the_procedural_function(header, vertex):
    """Each instance is one pixel wide, and there are too few to reach the right edge."""
    made = material(
        f"""Pass {{ CGPROGRAM
        #pragma vertex {vertex}
        #pragma fragment White
        #pragma target 3.5
        #pragma multi_compile_instancing
        #include "{header}.cginc"
        {PLACED}
        float4 White() : SV_Target {{ return 1; }}
        ENDCG }}""",
        '_Flip ("", Vector) = (1, 1, 1, 1) _Color ("", Color) = (1, 1, 1, 1)',
    )
    covered = picture(quad(made, instances=5), background=(0, 0, 0))[4, :, 0]
    assert_color(covered, np.arange(SIZE) < 5)
