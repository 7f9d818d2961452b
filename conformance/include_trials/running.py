"""Runs trials on the CPU back end.

All the trials of a variant share one fragment program. Each trial has two rows of pixels, so that
derivatives stay inside it, and each pixel is one sample with its own random inputs. The columns
are drawn in strips, each with its own uniforms and textures. The random numbers depend only on
names, and come from ``RandomState``, whose sequences NumPy keeps from release to release.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shaderun import cpu, hlsl, ir, pipeline
from shaderun.assets import Texture
from shaderun.diagnostics import Source
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.shader import RenderPipeline
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.platforms import PLATFORMS

INPUTS = 24
_STRIPS, _COLUMNS = 8, 32
SAMPLES = 2 * _COLUMNS
TOLERANCE = 1e-4
_DISCARDED = -1.0  # The result of a sample that clip() drops.

# `Keep` maps a number into -1..1 before adding it, so that a large result cannot hide a small one.
# The weights differ so that swapped results are noticed.
_HARNESS = f"""
Texture2D trialInputs, trialTexture2D;
TextureCube trialTextureCube;
Texture2DArray trialTexture2DArray;
Texture3D trialTexture3D;
SamplerState samplertrialTextureCube;
SamplerComparisonState samplertrialTexture2D;
sampler2D trialSampler2D;
static float trialTotal = 0, trialWeight = 0;

void Keep(float x)
{{
    trialWeight = frac(trialWeight + 0.618);
    trialTotal += (1 + trialWeight) * x / (1 + abs(x));
}}
void Keep(float2 x) {{ Keep(x.x); Keep(x.y); }}
void Keep(float3 x) {{ Keep(x.xy); Keep(x.z); }}
void Keep(float4 x) {{ Keep(x.xy); Keep(x.zw); }}

float4 TrialCorner(float4 corner : POSITION) : SV_POSITION {{ return corner; }}
float4 Trials(float4 trialPixel : SV_POSITION) : SV_Target
{{
    int trialRow = trialPixel.y, trialSample = trialPixel.x + {_COLUMNS} * (trialRow % 2);
    float4 R[{INPUTS}];
    [unroll] for (int trialInput = 0; trialInput < {INPUTS}; trialInput++)
        R[trialInput] = trialInputs.Load(int3(trialSample, trialInput, 0));
    CASES
    return trialTotal;
}}
"""
# A variant asks for these. Our Standard shader holds it constant that a scene has one probe and no
# box, where Unity's reads that from uniforms.
PROBE_DEFINES = ("UNITY_SPECCUBE_BLENDING", "UNITY_SPECCUBE_BOX_PROJECTION")
_TEXTURE_KINDS = {
    ir.Dimension.TEX_CUBE: ("cube", 6),
    ir.Dimension.TEX_3D: ("3d", 4),
    ir.Dimension.TEX_2D_ARRAY: ("2d_array", 4),
}
_SWITCHES = frozenset(
    ("_UVSec", "unity_UseLinearSpace", "unity_MetaVertexControl", "unity_MetaFragmentControl")
)
_MASKS = frozenset(("_DitherMaskLOD", "_TerrainHolesTexture"))  # These read as 0 or 1.
_POINT = pipeline.Sampler(pipeline.Filter.POINT, pipeline.Filter.POINT, None)


class Trial(NamedTuple):
    """``code`` reads its inputs from ``float4 R[INPUTS]``, and passes its results to ``Keep``."""

    name: str
    code: str


class Library(NamedTuple):
    """The code under trial. With ``folder``, the includes there stand in for ours.

    A keyword such as ``SHADER_API_GLCORE`` brings the other defines of that platform.
    ``uniforms`` gives, for a strip, those that would mean nothing if they were random.
    """

    source: str
    keywords: str
    folder: Path | None = None
    render_pipeline: RenderPipeline = BUILT_IN
    uniforms: Callable[[int], dict[str, pipeline.UniformValue]] = lambda _: {}

    def unit(self, code: str = "") -> hlsl.Unit:
        keywords = self.keywords.split()
        given = self.render_pipeline.defines
        if platform := next((each for each in PLATFORMS if each.api in keywords), None):
            given = platform.for_drawing(given)
        defines = {name: x for name, x in given.items() if name not in PROBE_DEFINES}
        words = (word.partition("=") for word in keywords)
        defines |= {name: value or "1" for name, _, value in words}
        search = Search(Files(), include_dirs=(self.folder,) if self.folder else ())
        includes = IncludePath(Path("trial.shader"), self.render_pipeline.includes, search)
        text = Source("trial.shader", self.source + code).whole
        return hlsl.Unit((text,), defines=tuple(defines.items()), includes=includes)


def run(library: Library, trials: Sequence[Trial]) -> NDArray[np.float32]:
    """A row of ``SAMPLES`` results for each trial."""
    cases = (f"if (trialRow / 2 == {row}) {{\n{each.code}\n}}\n" for row, each in enumerate(trials))
    unit = library.unit(_HARNESS.replace("CASES", "".join(cases)))
    vertex = hlsl.compile_program(unit, "TrialCorner", ir.Stage.VERTEX)
    fragment = hlsl.compile_program(unit, "Trials", ir.Stage.FRAGMENT)
    draws = tuple(
        pipeline.Draw(_strip(strip), *(_shading(x, strip, library) for x in (vertex, fragment)))
        for strip in range(_STRIPS)
    )
    target = pipeline.RenderTarget(_COLUMNS, 2 * len(trials), pipeline.Format.RGBA32F)
    steps = (pipeline.Pass(target, draws, pipeline.Clear((_DISCARDED,) * 4)),)
    return cpu.render(pipeline.Frame(steps, target, opaque=False))[..., 0].reshape(-1, SAMPLES)


def differs(actual: NDArray, expected: NDArray, tolerance: float = TOLERANCE) -> NDArray[np.bool_]:
    """Which samples disagree. A sample whose expected result is NaN is not compared."""
    return ~np.isnan(expected) & ~(np.abs(actual - expected) <= tolerance)


def _strip(index: int) -> pipeline.Geometry:
    left, right = (2 * edge / _STRIPS - 1 for edge in (index, index + 1))
    corners = np.array([(x, y, 0.5, 1) for y in (1, -1) for x in (left, right)], np.float32)
    return pipeline.Geometry({"POSITION0": corners}, np.array([0, 1, 2, 2, 1, 3], np.uint32))


def _shading(program: ir.Program, strip: int, library: Library) -> pipeline.Shading:
    is_directional = "DIRECTIONAL" in library.keywords
    related = _camera(strip) | _light(strip, is_directional) | library.uniforms(strip)

    def value_of(uniform: ir.Uniform) -> pipeline.UniformValue:
        return related.get(uniform.name, _uniform(uniform.name, uniform.shape, strip))

    def binding(slot: ir.TextureSlot) -> pipeline.Binding:
        kind, layers = _TEXTURE_KINDS.get(slot.dimension, ("2d", 1))
        if slot.name == "trialInputs":
            return pipeline.Binding(Texture((_inputs()[np.newaxis],)))
        sizes = (4, 2, 1) if "Cube" in slot.name else (4,)  # Only reflections choose a mipmap.
        levels = (_random(slot.name, (layers, size, size, 4), strip) for size in sizes)
        if slot.name in _MASKS:
            return pipeline.Binding(Texture(tuple(each.round() for each in levels), kind), _POINT)
        return pipeline.Binding(Texture(tuple(levels), kind))

    uniforms = pipeline.pack_uniforms(program, value_of)
    return pipeline.Shading(program, uniforms, tuple(map(binding, program.textures)))


def _random(name: str, shape: tuple[int, ...], strip: int = 0) -> NDArray[np.float32]:
    seed = zlib.crc32(f"{name} {strip}".encode())
    return np.array(np.random.RandomState(seed).random_sample(shape), np.float32)


def _inputs() -> NDArray[np.float32]:
    """The samples take turns among these ranges, which reach both sides of most thresholds."""
    ranges = [(0, 1), (-1, 1), (0, 1), (0, 0.1), (0, 1), (-1, 1), (-2.5, 2.5), (0, 1), (0, 0.01)]
    ranges += [(0.95, 1.05), (0.47, 0.53)]
    low, high = np.resize(ranges, (SAMPLES, 2)).T[..., np.newaxis]
    return (low + (high - low) * _random("inputs", (INPUTS, SAMPLES, 4))).astype(np.float32)


def _uniform(name: str, shape: tuple[int, ...], strip: int) -> NDArray[np.float32]:
    if name.endswith("_TexelSize"):
        return np.array((1 / 4, 1 / 4, 4, 4), np.float32)
    values = _random(name, shape, strip)
    if name in _SWITCHES:
        return values.round()
    if name == "_AtmosphereThickness":  # Only thick air dims the sun's disk.
        return 3 * values
    if shape[-2:] == (4, 4) and name != "unity_WorldToLight":
        values[..., 3, :] = 0, 0, 0, 1
    if name in ("unity_WorldToLight", "unity_LODFade", "unity_CameraWorldClipPlanes"):
        return 2 * values - 1
    return values


def _camera(strip: int) -> dict[str, pipeline.UniformValue]:
    """The matrices of one camera, which is orthographic in every other strip."""
    view = np.eye(4)
    view[:3] += _random("view", (3, 4), strip) / 2 - 0.25
    projection = np.array([[1.2, 0, 0.1, 0], [0, -1.5, 0.2, 0], [0, 0, 0.1, 0.6], [0, 0, -1, 0]])
    if strip % 2:
        projection[:2, 2:], projection[3] = [(0, 0.1), (0, 0.2)], (0, 0, 0, 1)
    return {
        "unity_MatrixV": view,
        "unity_MatrixInvV": np.linalg.inv(view),
        "unity_MatrixVP": projection @ view,
        "glstate_matrix_projection": projection,
    }


def _light(strip: int, is_directional: bool) -> dict[str, pipeline.UniformValue]:
    """From strip to strip the sun rises, starting under the horizon. In one strip it is dim."""
    elevation, azimuth = 0.2 * strip - 0.1, 0.9 * strip
    across = np.cos(elevation)
    direction = across * np.cos(azimuth), np.sin(elevation), across * np.sin(azimuth)
    return {
        "_WorldSpaceLightPos0": (*direction, 0 if is_directional else 1),
        "_LightColor0": _random("light", (4,), strip) * (0.1 if strip == 3 else 1),
        "_LightShadowData": (0.2, 0, 0.3, -0.1),  # Shadows fade over the inputs' distances.
        "unity_LightShadowBias": (-0.1, strip / _STRIPS, 0.1 * (strip % 4), 0),
    }
