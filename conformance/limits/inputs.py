"""Builds files of a chosen size or depth."""

from __future__ import annotations

import io
import struct
import zipfile
from collections.abc import Callable

import numpy as np

from shaderun import assets

Files = dict[str, str | bytes]


def shader(code: str = "", *, vertex: str = "", pixel: str = "", passes: int = 1) -> Files:
    """``a.shader``, which covers the picture. Each stage's statements may change its ``c``."""
    each = f"""Pass {{ Cull Off Blend One One ZTest Always
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        sampler2D _MainTex; float _One;
        {code}
        float4 vert(float4 at : POSITION, inout float4 c : TEXCOORD0) : SV_POSITION {{
            {vertex}
            return float4(4 * at.xy, 0.5, 1);
        }}
        float4 frag(float4 c : TEXCOORD0) : SV_Target {{
            {pixel}
            return c + tex2D(_MainTex, c.xy);
        }}
        ENDCG }}\n"""
    properties = '_MainTex ("", 2D) = "white" {} _One ("", Float) = 1'
    blocks = f"Properties {{ {properties} }} SubShader {{ {passes * each} }}"
    return {"a.shader": f'Shader "A" {{ {blocks} }}'}


def glsl(code: str = "", pixel: str = "") -> Files:
    """``a.shader`` in GLSL. The statements of ``pixel`` may change its ``c``."""
    program = f"""GLSLPROGRAM
        #define float4 vec4
        #define frac fract
        uniform float _One;
        {code}
        #ifdef VERTEX
        void main() {{ gl_Position = vec4(4.0 * gl_Vertex.xy, 0.5, 1.0); }}
        #else
        void main() {{ vec4 c = gl_FragCoord; {pixel} gl_FragColor = c; }}
        #endif
        ENDGLSL"""
    blocks = f'Properties {{ _One ("", Float) = 1 }} SubShader {{ Pass {{ Cull Off {program} }} }}'
    return {"a.shader": f'Shader "A" {{ {blocks} }}'}


def kernel(statements: str = "", threads: int = 8) -> Files:
    """``a.compute``, whose groups are that many threads wide and high."""
    return {
        "a.compute": f"""#pragma kernel Main
        RWTexture2D<float4> Result;
        groupshared float4 common;
        [numthreads({threads}, {threads}, 1)]
        void Main(uint2 id : SV_DispatchThreadID) {{
            float4 c = id.xyxy;
            {statements}
            Result[id] = c;
        }}"""
    }


def padded(size: int) -> Files:
    text = str(shader()["a.shader"])
    return {"a.shader": text + "\n" * (size - len(text))}


def brackets(depth: int) -> Files:
    return shader(pixel=f"c = {'(' * depth}c{')' * depth};")


def doubling_macros(times: int, build: Callable[..., Files] = shader) -> Files:
    lines = (f"#define M{n + 1} M{n} M{n}\n" for n in range(times))
    return build("#define M0 ;\n" + "".join(lines), pixel=f"M{times}")


def doubling_calls(
    times: int,
    body: str = "c * c.yzwx + _One",
    around: str = "CALL",
    build: Callable[..., Files] = shader,
) -> Files:
    lines = (f"float4 f{n + 1}(float4 c) {{ return f{n}(f{n}(c)); }}\n" for n in range(times))
    code = f"float4 f0(float4 c) {{ return {body}; }}\n" + "".join(lines)
    return build(code, pixel=around.replace("CALL", f"c = f{times}(c);"))


def includes(depth: int, times: int = 1) -> Files:
    chain: Files = {f"{n}.cginc": f'#include "{n + 1}.cginc"\n' * times for n in range(1, depth)}
    return {**shader('#include "1.cginc"'), **chain, f"{depth}.cginc": ""}


def array(length: int, kind: str = "float") -> Files:
    return shader(pixel=f"{kind} a[{length}]; a[c.x * 99] = c.y; c += a[c.y * 99];")


def variants(*choices: int) -> Files:
    """A set of keywords for each number. Every keyword changes the program."""
    sets = [[f"K{row}_{n}" for n in range(count)] for row, count in enumerate(choices)]
    names = enumerate(name for each in sets for name in each)
    return shader(
        "".join(f"#pragma multi_compile {' '.join(each)}\n" for each in sets),
        pixel="".join(f"\n#if {name}\nc *= {number};\n#endif\n" for number, name in names),
    )


def loop(steps: int | None, body: str) -> str:
    """Without ``steps`` it never ends."""
    test = "c.w != -7" if steps is None else f"n < {steps} * _One"
    return f"for (int n = 0; {test}; n++) {{ {body} }}"


def scene(settings: str, objects: int = 1, mesh: str = "quad", material: str = "a.shader") -> Files:
    placed = f'[[object]]\nmesh = "{mesh}"\nmaterial = "{material}"\n' * objects
    return {**shader(), "a.scene.toml": f"{settings}\n{placed}"}


def picture(width: int, height: int) -> Files:
    return {**shader(), "a.png": assets.encode_png(np.zeros((height, width, 3), np.uint8))}


def mesh(vertices: int) -> Files:
    """``a.mesh``, with separate triangles along a narrow band."""

    def chunk(kind: int, *parts: bytes) -> bytes:
        return struct.pack("<HI", kind, 6 + sum(map(len, parts))) + b"".join(parts)

    positions = np.zeros((vertices, 3), "<f4")
    positions[:, 0] = np.linspace(-0.2, 0.2, vertices)
    positions[::3, 1] = 0.01
    geometry = chunk(
        0x5000,
        struct.pack("<I", vertices),
        chunk(0x5100, chunk(0x5110, struct.pack("<5H", 0, 2, 1, 0, 0))),
        chunk(0x5200, struct.pack("<HH", 0, 12), chunk(0x5210, positions.tobytes())),
    )
    body = chunk(0x3000, b"\0", chunk(0x4000, b"BaseWhite\n", bytes(6), geometry))
    return {**shader(), "a.mesh": b"\x00\x10[MeshSerializer_v1.8]\n" + body}


def zipped(members: Files) -> Files:
    """``a.zip``, and a material that wants ``a.png``."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    script = "material A { technique { pass { texture_unit { texture a.png } } } }"
    return {"a.zip": packed.getvalue(), "a.material": script}


def zipped_picture(size: int) -> Files:
    return zipped({"a.png": assets.encode_png(np.zeros((1, 1, 3), np.uint8)).ljust(size, b"\0")})
