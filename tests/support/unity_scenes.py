"""Small Unity shaders and scenes, for tests whose colours are worked out by formula.

The usual scene looks along +Z at a quad that exactly fills a picture of 9x9 pixels.
"""

from functools import cache
from pathlib import Path

import numpy as np

from shaderun import Scene, assets, cpu, unity
from shaderun.diagnostics import Source
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.scene import Camera, Light, Object
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.shader import Shader

SIZE = 9
FACING = Camera((0, 0, -2), ortho_size=0.5, near=1, far=11)

_PROGRAM = """
    CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    {declarations}
    struct v2f
    {{
        float4 pos : SV_POSITION;
        float4 uv : TEXCOORD0;
        float3 world : TEXCOORD1;
        float4 screen : TEXCOORD2;
        float4 color : COLOR;
    }};
    v2f vert(appdata_full v)
    {{
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = float4(v.texcoord.xy, v.texcoord1.xy);
        o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
        o.screen = ComputeScreenPos(o.pos);
        o.color = v.color;
        {vertex}
        return o;
    }}
    float4 frag(v2f i) : SV_Target {{ return {color}; }}
    ENDCG
"""


@cache
def shader(text):
    """Equal texts share their compiled programs."""
    source = Source(str(Path(__file__).with_name("Test.shader")), text)
    return Shader(source, BUILT_IN, Search(Files()))


def material(subshader, properties="", rest="", **values):
    text = f'Shader "Test" {{ Properties {{ {properties} }} SubShader {{ {subshader} }} {rest} }}'
    return with_values(unity.Material(shader(text), None, Search(Files())), **values)


def with_values(made, **values):
    for name, value in values.items():
        made[name] = value
    return made


def program_pass(color, commands="", declarations="", vertex=""):
    """A pass whose fragments have the value of the expression ``color``."""
    program = _PROGRAM.format(color=color, declarations=declarations, vertex=vertex)
    return f"Pass {{ {commands} {program} }}"


def showing(color, declarations="", properties="", commands="", vertex="", **values):
    return material(program_pass(color, commands, declarations, vertex), properties, **values)


def flat(color, commands="", tags="", rest=""):
    """One colour, with the given render state."""
    subshader = f"Tags {{ {tags} }} {program_pass('_Color', commands, 'float4 _Color;')}"
    return material(subshader, '_Color ("", Vector) = (0, 0, 0, 0)', rest, _Color=color)


def surface(body, pragma="Lambert", inputs="float3 worldPos;", code="", properties="", **values):
    output = "SurfaceOutput" + next((each for each in pragma.split()[:1] if "Standard" in each), "")
    program = f"""
        CGPROGRAM
        #pragma surface surf {pragma}
        struct Input {{ {inputs} }};
        {code}
        void surf(Input IN, inout {output} o) {{ {body} }}
        ENDCG"""
    return material(program, properties, **values)


def quad(made, z=0.0, **placement):
    return Object(assets.primitive("quad"), made, **{"position": (0, 0, z), **placement})


def sun(color=(1, 1, 1), facing=1.0, **settings):
    """A light whose N.L on the quad is ``facing``. It comes from above."""
    return Light(direction=(0, -np.sqrt(1 - facing**2), facing), color=color, **settings)


def scene_of(*contents, camera=FACING, size=(SIZE, SIZE), **settings):
    """``contents`` are lights, objects, and materials to put on the usual quad."""
    lights = [each for each in contents if isinstance(each, Light)]
    others = [each for each in contents if not isinstance(each, Light)]
    objects = [each if isinstance(each, Object) else quad(each) for each in others]
    settings = {"alpha": True, **settings}
    return Scene(size=size, camera=camera, objects=objects, lights=lights, **settings)


def picture(*contents, trace=False, **settings):
    """Colours in 0..1, with row 0 at the top."""
    return cpu.render(scene_of(*contents, **settings).frame(trace)) / 255


def centre(*contents, **settings):
    pixels = picture(*contents, **settings)
    return pixels[len(pixels) // 2, pixels.shape[1] // 2]


def assert_color(actual, expected, levels=1.0):
    """Only as many channels are compared as ``expected`` has."""
    expected = np.clip(expected, 0, 1)
    actual = np.asarray(actual)[..., : np.shape(expected)[-1]]
    np.testing.assert_allclose(actual, np.broadcast_to(expected, actual.shape), atol=levels / 255)


def to_linear(color):
    color = np.asarray(color, float)
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def to_srgb(color):
    color = np.asarray(color, float)
    return np.where(color <= 0.0031308, color * 12.92, 1.055 * color ** (1 / 2.4) - 0.055)


def unit(*vector):
    """Of a vector, or of its components."""
    return np.ravel(vector) / np.linalg.norm(vector)
