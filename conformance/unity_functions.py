"""Calls each function of Unity's own includes, and ours of that name, with the same random values.

    python conformance/unity_functions.py CGINCLUDES

CGINCLUDES is the folder of that name among Unity's built-in shaders. Each header that we have is
tried under several sets of keywords. Uniforms and textures are random too.
"""

from __future__ import annotations

import itertools
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import shaderun.unity
from shaderun import cpu, hlsl, ir, pipeline
from shaderun.assets import Texture
from shaderun.diagnostics import Error, Source
from shaderun.files import Files
from shaderun.hlsl.declarations import Declaration, Function, Outline
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.shader.include_path import IncludePath

_OURS = Path(shaderun.unity.__file__).parent / "include"
_TRIALS = 64
_PLATFORM = (
    "SHADER_API_D3D11 UNITY_NO_SCREENSPACE_SHADOWS UNITY_PBS_USE_BRDF1 LIGHTPROBE_SH"
    " UNITY_ENABLE_REFLECTION_BUFFERS UNITY_SETUP_BRDF_INPUT=MetallicSetup"
)
_VARIANTS = (
    "SHADER_TARGET=25 UNITY_COLORSPACE_GAMMA DIRECTIONAL FOG_LINEAR VERTEXLIGHT_ON",
    "SHADER_TARGET=30 SPOT SHADOWS_DEPTH SHADOWS_SOFT FOG_EXP _ALPHAPREMULTIPLY_ON _NORMALMAP"
    " _DETAIL_MULX2 UNITY_ENABLE_DETAIL_NORMALMAP _EMISSION _METALLICGLOSSMAP _SPECGLOSSMAP",
    "SHADER_TARGET=30 UNITY_COLORSPACE_GAMMA POINT SHADOWS_CUBE SHADOWS_SOFT FOG_EXP2 _PARALLAXMAP"
    " _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _GLOSSYREFLECTIONS_OFF UNITY_BRDF_GGX=0",
)
_NEEDED_FIRST = {"TerrainSplatmapCommon.cginc": "Lighting.cginc"}
_NOT_COMPARABLE = re.compile(
    "CustomRenderTexture"  # Ours fill the screen, and read no update zones.
    "|ParticleShadowCaster"  # Ours have the same parameters in every variant.
    "|(vert|frag)Deferred"  # Ours keep vertex lights, and do not give up below shader model 3.
)
_FIXED_VALUES = {
    "_LightShadowData": (0.2, 0, 0, 0),
    "_ShadowMapTexture_TexelSize": (1 / 4, 1 / 4, 4, 4),
    "_Control_TexelSize": (1 / 4, 1 / 4, 4, 4),
}
_KINDS = {ir.Dimension.TEX_CUBE: ("cube", 6), ir.Dimension.TEX_3D: ("3d", 4)}

# Values lie in 0..1, except in odd columns, where they lie in -1..1.
_RANDOM = """
static float trial;
float4 Random(float index)
{
    float4 share = frac(437.585 * sin((trial + 1) * 12.9898 + index * float4(7.8, 3.7, 5.1, 9.3)));
    return trial % 2 ? 2 * share - 1 : share;
}
"""


def unit_of(header: str, variant: str, folders: tuple[Path, ...], code: str = "") -> hlsl.Unit:
    names = ("UnityCG.cginc", _NEEDED_FIRST.get(header, header), header)
    text = "".join(f'#include "{name}"\n' for name in names) + code
    if "Meta" in header:
        variant += " UNITY_PASS_META"
    words = (word.partition("=") for word in f"{_PLATFORM} {variant}".split())
    defines = tuple((name, value or "1") for name, _, value in words)
    includes = IncludePath(
        Path("trial.shader"), BUILT_IN.includes, Search(Files(), include_dirs=folders)
    )
    return hlsl.Unit((Source("trial.shader", text).whole,), defines=defines, includes=includes)


def leaves(path: str, declared: Declaration, outline: Outline) -> Iterator[tuple[str, int]]:
    """Each scalar or vector inside a value, with its length. A matrix counts as its rows."""
    numbers = [int(each) for each in re.findall(r"\d", declared.type)]
    is_struct = declared.type in outline.structs
    width = 1 if is_struct or not numbers else numbers[-1]
    counts = declared.shape[: len(declared.shape) - (bool(numbers) and not is_struct)]
    for indices in itertools.product(*map(range, counts)):
        element = path + "".join(f"[{index}]" for index in indices)
        if is_struct:
            for member in outline.structs[declared.type].members:
                yield from leaves(f"{element}.{member.name}", member, outline)
        else:
            yield element, width


def trial_of(function: Function, outline: Outline) -> str:
    """Statements that call a function, and add everything that it gives to ``total``."""
    lines, results, seeds = [], [], itertools.count(1)
    arguments = [f"argument{index}" for index in range(len(function.parameters))]
    for name, parameter in zip(arguments, function.parameters, strict=True):
        is_array = len(parameter.shape) > len(re.findall(r"\d", parameter.type))
        lengths = "".join(f"[{length}]" for length in parameter.shape[:is_array])
        lines.append(f"{parameter.type} {name}{lengths};")
        for path, _ in leaves(name, parameter, outline):
            lines.append(f"{path} = Random({next(seeds)});")
        if parameter.direction != "in":
            results += leaves(name, parameter, outline)
    call = f"{function.name}({', '.join(arguments)});"
    if function.returns == "void":
        lines.append(call)
    else:
        lines.append(f"{function.returns} result = {call}")
        shape = () if function.returns in outline.structs else re.findall(r"\d", function.returns)
        returned = Declaration("", function.returns, tuple(map(int, shape)), None, function.span)
        results += leaves("result", returned, outline)
    for index, (path, width) in enumerate(results):
        lines.append(f"total.{'xyzw'[:width]} += {1 + index / 8} * {path};")
    return "\n".join(lines)


def random_values(name: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    return np.random.default_rng(zlib.crc32(name.encode())).random(shape, np.float32)


def shading(program: ir.Program, variant: str) -> pipeline.Shading:
    def value_of(uniform: ir.Uniform) -> pipeline.UniformValue:
        values = random_values(uniform.name, uniform.shape)
        if uniform.shape == (4, 4):
            values[3] = 0, 0, 0, 1
        if uniform.name == "_WorldSpaceLightPos0":
            values[:] = (0.6, 0.8, 0, 0) if "DIRECTIONAL" in variant else (*values[:3], 1)
        return _FIXED_VALUES.get(uniform.name, values)

    def binding(slot: ir.TextureSlot) -> pipeline.Binding:
        kind, layers = _KINDS.get(slot.dimension, ("2d", 1))
        return pipeline.Binding(Texture((random_values(slot.name, (layers, 4, 4, 4)),), kind))

    uniforms = pipeline.pack_uniforms(program, value_of)
    return pipeline.Shading(program, uniforms, tuple(map(binding, program.textures)))


def run(header: str, variant: str, folders: tuple[Path, ...], trials: Sequence[str]) -> NDArray:
    """A row of results for each trial."""
    cases = "".join(f"if (row == {row}) {{\n{code}\n}}\n" for row, code in enumerate(trials))
    code = f"""{_RANDOM}
        float4 Corner(float4 corner : POSITION) : SV_POSITION {{ return corner; }}
        float4 Trials(float4 pixel : SV_POSITION) : SV_Target
        {{
            trial = floor(pixel.x);
            int row = pixel.y;
            float4 total = 0;
            {cases}
            return total;
        }}"""
    unit = unit_of(header, variant, folders, code)
    corners = np.array([(-1, -1, 0.5, 1), (-1, 3, 0.5, 1), (3, -1, 0.5, 1)], np.float32)
    draw = pipeline.Draw(
        pipeline.Geometry({"POSITION0": corners}, np.arange(3, dtype=np.uint32)),
        shading(hlsl.compile_program(unit, "Corner", ir.Stage.VERTEX), variant),
        shading(hlsl.compile_program(unit, "Trials", ir.Stage.FRAGMENT), variant),
    )
    target = pipeline.RenderTarget(_TRIALS, len(trials), pipeline.Format.RGBA32F)
    steps = (pipeline.Pass(target, (draw,), pipeline.Clear()),)
    return cpu.render(pipeline.Frame(steps, target, opaque=False))


def verdicts(header: str, variant: str, theirs: Path, trials: Sequence[str]) -> list[str]:
    """What is wrong with each trial, or an empty string. A batch that fails is halved."""
    try:
        ours, expected = (run(header, variant, folders, trials) for folders in ((), (theirs,)))
    except Error as failure:
        if len(trials) == 1:
            return [failure.diagnostics[0].message]
        halves = trials[: len(trials) // 2], trials[len(trials) // 2 :]
        return [each for half in halves for each in verdicts(header, variant, theirs, half)]
    near = np.isclose(ours, expected, rtol=1e-3, atol=1e-4) | ~np.isfinite(expected)
    # Rounding sends a few trials across a step, or past a pole.
    wrong = (~near.all(axis=2)).sum(axis=1)
    return [f"{count} of {_TRIALS} results differ" * (count > 3) for count in wrong.tolist()]


def is_testable(function: Function) -> bool:
    is_opaque = re.compile("sampler|Sampler|Texture").match
    is_left_out = function.name.startswith("_") or _NOT_COMPARABLE.search(function.name)
    return not is_left_out and not any(is_opaque(each.type) for each in function.parameters)


def main(theirs: Path) -> int:
    faults: dict[str, str] = {}
    tried = set()
    for path, variant in itertools.product(sorted(_OURS.glob("*.cginc")), _VARIANTS):
        if not (theirs / path.name).exists():
            continue
        outline = hlsl.outline(unit_of(path.name, variant, (theirs,)))
        functions = [each for each in outline.functions if is_testable(each)]
        functions = [each for each in functions if Path(each.span.source.name).name == path.name]
        trials = [trial_of(each, outline) for each in functions]
        found = verdicts(path.name, variant, theirs, trials) if trials else []
        for function, verdict in zip(functions, found, strict=True):
            types = ", ".join(each.type for each in function.parameters)
            signature = f"{path.name}: {function.name}({types})"
            tried.add(signature)
            if verdict:
                faults.setdefault(signature, f"{verdict} (variant {_VARIANTS.index(variant)})")
    for signature, verdict in faults.items():
        print(f"{signature}: {verdict}")
    print(f"{len(tried) - len(faults)} of {len(tried)} functions agree")
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).absolute()))
