"""Small shaders whose colours are known by formula, and a way to run commands on them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import PIL.Image

import shaderun
from shaderun import cli


def unity_shader(color, properties="", declarations="", state="", tags=""):
    return f"""Shader "Tests/Small" {{
    Properties {{ {properties} }}
    SubShader {{ Tags {{ {tags} }} Pass {{ {state}
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        {declarations}
        struct Varyings {{ float4 at : SV_POSITION; float2 uv : TEXCOORD0; float4 paint : COLOR; }};
        Varyings vert(float4 at : POSITION, float2 uv : TEXCOORD0, float4 paint : COLOR) {{
            Varyings o; o.at = UnityObjectToClipPos(at); o.uv = uv; o.paint = paint; return o;
        }}
        float4 frag(Varyings i) : SV_Target {{ return {color}; }}
        ENDCG
    }} }}
}}
"""


def ogre_material(name, color):
    return f"""material {name}
{{
    technique
    {{
        pass
        {{
            ambient 0 0 0
            diffuse 0 0 0
            emissive {color}
        }}
    }}
}}
"""


def textured_material(image, name="M"):
    """An Ogre script whose material shows that image, unlit."""
    unit = f"texture_unit {{\ntexture {image}\n}}"
    return f"material {name} {{ technique {{ pass {{\nlighting off\n{unit} }} }} }}"


FILES = {
    "Flat.shader": unity_shader(
        "_Color", '_Color ("Color", Color) = (1, 0, 0, 1)', "float4 _Color;"
    ),
    "Textured.shader": unity_shader(
        "tex2D(_MainTex, i.uv)", '_MainTex ("Main", 2D) = "white" {}', "sampler2D _MainTex;"
    ),
    "Painted.shader": unity_shader("i.paint"),
    "Clock.shader": unity_shader("float4(_Time.y, 0, 0, 1)"),
    "Invert.shader": unity_shader(
        "1 - tex2D(_MainTex, i.uv)",
        '_MainTex ("Main", 2D) = "white" {}',
        "sampler2D _MainTex;",
        "Cull Off ZWrite Off ZTest Always",
    ),
    "Broken.shader": unity_shader("_Nothing"),
    "Two.material": ogre_material("Set/Green", "0 1 0") + ogre_material("Set/Blue", "0 0 1"),
    "flat.scene.toml": """size = [16, 16]
background = [0, 0, 1]

[camera]
position = [0, 0, -2]
ortho_size = 1

[[object]]
mesh = "quad"
material = "Flat.shader"
""",
}
OGRE_TRIANGLE = """<mesh><submeshes><submesh material="Set/Green" usesharedvertices="false">
<faces><face v1="0" v2="1" v3="2"/></faces>
<geometry vertexcount="3"><vertexbuffer positions="true">
<vertex><position x="-1" y="-1" z="0"/></vertex>
<vertex><position x="1" y="-1" z="0"/></vertex>
<vertex><position x="0" y="1" z="0"/></vertex>
</vertexbuffer></geometry></submesh></submeshes></mesh>"""
RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)


def run_command(capsys, line):
    try:
        status = cli.run(line.split() if isinstance(line, str) else [str(word) for word in line])
    except SystemExit as stop:
        status = stop.code
    return Outcome(status, *capsys.readouterr())


def pixels_of(picture):
    if isinstance(picture, str | Path):
        with PIL.Image.open(picture) as file:
            return np.asarray(file.convert("RGBA"))
    return np.asarray(picture)


def render(target, **options):
    return shaderun.render(target, **{"size": (32, 32), **options})


def center(picture):
    pixels = pixels_of(picture)
    return pixels[len(pixels) // 2, pixels.shape[1] // 2].tolist()


def save_plain(path, color, size=(4, 4)):
    PIL.Image.new("RGBA", size, tuple(color)).save(path)


def covered(scene):
    return scene.render().pixels[..., :3].any(axis=2)
