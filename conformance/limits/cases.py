"""Inputs on both sides of each limit, endless loops, and the costliest inputs within the limits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from conformance.limits import inputs
from conformance.limits.inputs import Files, loop, scene, shader
from shaderun.assets.limits import MAX_TEXTURE_SIDE, MAX_VERTICES
from shaderun.files.archives import MAX_UNPACKED_BYTES
from shaderun.files.text import SOURCE_SIZE_LIMIT
from shaderun.hlsl.checker.declarations import ARRAY_LENGTH_LIMIT
from shaderun.hlsl.parser.cursor import NESTING_LIMIT
from shaderun.hlsl.parser.preprocessor import INCLUDE_DEPTH_LIMIT
from shaderun.ir import LOOP_BUDGET
from shaderun.pipeline import MAX_TARGET_SIZE
from shaderun.unity.shaderlab.parser import MAX_PROGRAMS

DRAW = "render a.shader --mesh quad"
DRAW_SCENE = "render a.scene.toml"
SUM = "c.xy = frac(c.xy * 1.5 + 0.1);"
READ = "c.xy = tex2Dlod(_MainTex, float4(c.xy, 0, 0)).xy;"

_IN_SHADER, _IN_SCENE = r"a\.shader:\d+", r"a\.scene\.toml"
_LARGEST = f"size = [{MAX_TARGET_SIZE}, {MAX_TARGET_SIZE}]"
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
    command = "render a.shader --mesh sphere --size 3840x2160"
    return Case(f"endless {name}", partial(shader, vertex=vertex, pixel=pixel), command, _IN_SHADER)


def _at(limit: int) -> tuple[int, int]:
    return limit, limit + 1


CASES = (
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
