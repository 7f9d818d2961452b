"""Inputs on both sides of each limit, endless loops, and the costliest inputs within the limits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from conformance.limits import asset_inputs, inputs
from conformance.limits.inputs import Files, loop, scene, shader
from shaderun.assets.limits import MAX_TEXTURE_SIDE, MAX_VERTICES
from shaderun.files.archives import MAX_UNPACKED_BYTES
from shaderun.files.text import SOURCE_SIZE_LIMIT
from shaderun.files.unitypackage import MAX_PACKAGE_FILES
from shaderun.hlsl.checker.declarations import ARRAY_LENGTH_LIMIT
from shaderun.hlsl.parser.cursor import NESTING_LIMIT
from shaderun.hlsl.parser.preprocessor import INCLUDE_DEPTH_LIMIT
from shaderun.ir import LOOP_BUDGET
from shaderun.ogre.drawing.chain import MAX_CHAIN_PASSES
from shaderun.pipeline import MAX_TARGET_SIZE
from shaderun.unity.graph.generator import MAX_SUB_GRAPH_DEPTH
from shaderun.unity.prefab.hierarchy import MAX_PREFAB_DEPTH, MAX_PREFAB_OBJECTS
from shaderun.unity.project.documents import MAX_ASSET_BYTES
from shaderun.unity.shaderlab.parser import MAX_PROGRAMS

DRAW = "render a.shader --mesh quad"
DRAW_SCENE = "render a.scene.toml"
SUM = "c.xy = frac(c.xy * 1.5 + 0.1);"
READ = "c.xy = tex2Dlod(_MainTex, float4(c.xy, 0, 0)).xy;"

_IN_SHADER, _IN_SCENE = r"a\.shader:\d+", r"a\.scene\.toml"
_LARGEST = f"size = [{MAX_TARGET_SIZE}, {MAX_TARGET_SIZE}]"
_4K = "--size 3840x2160"
_COSTLY = "hdr = true\nsamples = 4"
_EFFECT = '[[effect]]\nmaterial = "a.shader"\n'


class Case(NamedTuple):
    """``place`` is a pattern for where the refusal points. Without one, there must be none."""

    name: str
    files: Callable[[], Files]
    command: str = DRAW
    place: str | None = None


def _pair(
    name: str,
    build: Callable[[int], Files],
    sizes: tuple[int, int],
    place: str,
    command: str = DRAW,
) -> tuple[Case, Case]:
    under, past = (partial(build, size) for size in sizes)
    return Case(f"{name}, under", under, command), Case(f"{name}, past", past, command, place)


def _endless(name: str, vertex: str = "", pixel: str = "") -> Case:
    command = f"render a.shader --mesh sphere {_4K}"
    return Case(f"endless {name}", partial(shader, vertex=vertex, pixel=pixel), command, _IN_SHADER)


def _at(limit: int) -> tuple[int, int]:
    return limit, limit + 1


_SHADER_CASES = (
    *_pair("source size", inputs.padded, _at(SOURCE_SIZE_LIMIT), r"a\.shader"),
    *_pair("nesting", inputs.brackets, (NESTING_LIMIT - 4, NESTING_LIMIT), _IN_SHADER),
    *_pair("macro growth", inputs.doubling_macros, (14, 60), _IN_SHADER),
    *_pair("inlining growth", inputs.doubling_calls, (12, 60), _IN_SHADER),
    *_pair("include depth", inputs.includes, (INCLUDE_DEPTH_LIMIT - 2, 65), r"\d+\.cginc:1"),
    Case("include growth, past", partial(inputs.includes, 40, 2), DRAW, r"\d+\.cginc:\d"),
    *_pair("array size", inputs.array, _at(ARRAY_LENGTH_LIMIT), _IN_SHADER),
    *_pair("variants", lambda n: inputs.variants(n, n), (32, 33), _IN_SHADER, "check a.shader"),
    *_pair(
        "loop steps",
        lambda steps: shader(pixel=loop(steps, SUM)),
        _at(LOOP_BUDGET),
        _IN_SHADER,
        f"{DRAW} --size 32x32",
    ),
    *_pair(
        "frame size",
        lambda side: scene(f"size = [{side}, {side}]"),
        _at(MAX_TARGET_SIZE),
        _IN_SCENE,
        DRAW_SCENE,
    ),
    *_pair(
        "texture size",
        partial(inputs.picture, MAX_TEXTURE_SIDE),
        _at(4096),
        r"a\.png",
        f"{DRAW} --set _MainTex=a.png",
    ),
    *_pair("mesh size", inputs.mesh, _at(MAX_VERTICES), r"a\.mesh", "render a.mesh"),
    *_pair(
        "unpacked size",
        inputs.zipped_picture,
        _at(MAX_UNPACKED_BYTES),
        r"a\.zip/a\.png",
        "render a.material --resources a.zip",
    ),
    Case("animation size, past", shader, f"{DRAW} --frames 5000 -o a.gif", r"a\.shader"),
    _endless("vertex loop", vertex=loop(None, SUM)),
    _endless("vertex loop with a read", vertex=loop(None, READ)),
    _endless("pixel loop", pixel=loop(None, SUM)),
    _endless("pixel loop with a read", pixel=loop(None, READ)),
    Case(
        "endless loop with 64 reads", partial(shader, pixel=loop(None, 64 * READ)), DRAW, _IN_SHADER
    ),
    Case(
        "endless loop with 256 sines",
        partial(inputs.doubling_calls, 8, "sin(c)", loop(None, "CALL")),
        DRAW,
        _IN_SHADER,
    ),
    Case("largest frame, 4 samples", partial(scene, f"{_LARGEST}\nsamples = 4"), DRAW_SCENE),
    Case("largest frame, HDR", partial(scene, f"{_LARGEST}\nhdr = true"), DRAW_SCENE, _IN_SCENE),
    Case(
        "largest frame, 4 samples and HDR",
        partial(scene, f"{_LARGEST}\n{_COSTLY}"),
        DRAW_SCENE,
        _IN_SCENE,
    ),
    Case(
        "4K frame, 4 samples, HDR and an effect",
        partial(scene, f"size = [3840, 2160]\n{_COSTLY}\n{_EFFECT}"),
        DRAW_SCENE,
    ),
    Case(
        "1,500 effects",
        partial(scene, f"size = [1920, 1080]\n{1500 * _EFFECT}"),
        DRAW_SCENE,
        _IN_SCENE,
    ),
    Case("most programs", partial(shader, passes=MAX_PROGRAMS)),
    Case("80,000 objects", partial(scene, "size = [64, 64]", 80_000), DRAW_SCENE),
    Case(
        "50,000 objects over each other",
        partial(scene, "size = [8192, 8192]", 50_000),
        DRAW_SCENE,
        _IN_SCENE,
    ),
    Case("16,384 inlined calls", partial(inputs.doubling_calls, 14)),
    Case("1,024 inlined sines", partial(inputs.doubling_calls, 10, "sin(c)")),
    Case("2,048 inlined reads", partial(inputs.doubling_calls, 11, "tex2D(_MainTex, c.xy)")),
    Case("4,096 inlined branches", partial(inputs.doubling_calls, 12, "c.x > 0 ? c.yzwx : -c")),
    Case("largest local array", partial(inputs.array, ARRAY_LENGTH_LIMIT // 4, "float4")),
    Case(
        "2,000 lights with shadows",
        partial(
            scene, "[[light]]\nshadows = true\ntype='point'\n" * 2000, material="builtin:Standard"
        ),
        DRAW_SCENE,
    ),
    Case(
        "largest mesh in Unity",
        partial(inputs.mesh, MAX_VERTICES),
        "render builtin:Standard --mesh a.mesh",
    ),
)

_GLSL_CASES = (
    *_pair(
        "GLSL macro growth",
        partial(inputs.doubling_macros, build=inputs.glsl),
        (14, 60),
        _IN_SHADER,
    ),
    *_pair(
        "GLSL inlining growth",
        partial(inputs.doubling_calls, build=inputs.glsl),
        (12, 60),
        _IN_SHADER,
    ),
    Case(
        "GLSL endless loop",
        partial(inputs.glsl, pixel=loop(None, SUM)),
        f"{DRAW} {_4K}",
        _IN_SHADER,
    ),
)

_IN_KERNEL, _DISPATCH = r"a\.compute", "render a.compute"
_BARRIER = "common = c; GroupMemoryBarrierWithGroupSync(); c.x += common.y;"
_COMPUTE_CASES = (
    Case("kernel at 8192x8192", inputs.kernel, f"{_DISPATCH} --size 8192x8192"),
    Case(
        "kernel's endless loop",
        partial(inputs.kernel, loop(None, SUM)),
        f"{_DISPATCH} {_4K}",
        _IN_KERNEL,
    ),
    Case(
        "kernel's endless loop with a barrier",
        partial(inputs.kernel, f"for (int n = 0; n != -7; n += 2) {{ {_BARRIER} }}", 32),
        f"{_DISPATCH} {_4K}",
        _IN_KERNEL,
    ),
    Case(
        "kernel's threads, past",
        inputs.kernel,
        "explain a.compute --thread 0 --groups 65535,65535,1",
        _IN_KERNEL,
    ),
)

_IN_GRAPH, _DRAW_GRAPH = r"\.shader(sub)?graph", "render a.shadergraph"
_IN_PREFAB, _DRAW_PREFAB, _DRAW_LEVEL = r"\d+\.prefab", "render 0.prefab", "render a.unity"
_IN_PACKAGE, _CHECK_PACKAGE = r"a\.unitypackage", "check a.unitypackage"
_IN_CHAIN, _DRAW_CHAIN = r"a\.compositor", "render a.compositor"
_ASSET_CASES = (
    *_pair("graph size", asset_inputs.graph_chain, (13_000, 13_500), _IN_GRAPH, _DRAW_GRAPH),
    *_pair(
        "sub-graph depth", asset_inputs.sub_graphs, _at(MAX_SUB_GRAPH_DEPTH), _IN_GRAPH, _DRAW_GRAPH
    ),
    *_pair(
        "sub-graph growth",
        partial(asset_inputs.sub_graphs, uses=2),
        (13, 30),
        _IN_GRAPH,
        _DRAW_GRAPH,
    ),
    *_pair(
        "prefab depth", asset_inputs.nested_prefabs, _at(MAX_PREFAB_DEPTH), _IN_PREFAB, _DRAW_PREFAB
    ),
    *_pair(
        "prefab growth",
        partial(asset_inputs.nested_prefabs, instances=2),
        (16, 40),
        _IN_PREFAB,
        _DRAW_PREFAB,
    ),
    *_pair(
        "scene objects",
        asset_inputs.unity_scene,
        (100_000, MAX_PREFAB_OBJECTS // 4 + 1),
        r"a\.unity",
        _DRAW_LEVEL,
    ),
    *_pair("scene size", asset_inputs.padded_scene, _at(MAX_ASSET_BYTES), r"a\.unity", _DRAW_LEVEL),
    Case(
        "scene 50,000 children deep", partial(asset_inputs.unity_scene, 50_000, True), _DRAW_LEVEL
    ),
    *_pair(
        "package files", asset_inputs.package, _at(MAX_PACKAGE_FILES), _IN_PACKAGE, _CHECK_PACKAGE
    ),
    *_pair(
        "package ratio",
        partial(asset_inputs.package, 4),
        (255 << 20, 256 << 20),
        _IN_PACKAGE,
        _CHECK_PACKAGE,
    ),
    *_pair(
        "compositor passes", asset_inputs.compositor, _at(MAX_CHAIN_PASSES), _IN_CHAIN, _DRAW_CHAIN
    ),
    Case(
        "compositor with the largest textures",
        partial(asset_inputs.compositor, 5, f"{MAX_TARGET_SIZE} {MAX_TARGET_SIZE} PF_FLOAT32_RGBA"),
        _DRAW_CHAIN,
        _IN_CHAIN,
    ),
)

CASES = (*_SHADER_CASES, *_GLSL_CASES, *_COMPUTE_CASES, *_ASSET_CASES)
