"""Runs one case on the CPU back end, and holds its pixels against the probes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conformance.shader_tests.packing import Layout
from conformance.shader_tests.script import Case
from shaderun import cpu, hlsl, ir, pipeline
from shaderun.assets import Texture
from shaderun.diagnostics import Source

_VERTEX = "float4 main(float4 position : POSITION) : SV_Position { return position; }"
_TRIANGLE = pipeline.Geometry(
    {"POSITION0": np.array([[-2, -2], [-2, 4], [4, -2]], np.float32)}, np.arange(3, dtype=np.uint32)
)
_PROBE = re.compile(r"probe\s*(?:rtv 0\s*)?\(([^)]*)\)\s*(\w+)\s*\(([^)]*)\)\s*(\d*)")
_INTEGER_MAIN = re.compile(r"\b(?:u?int|bool)(\d?)\s+main\s*\(\s*(?:void)?\s*\)")


def make_unit(name: str, case: Case) -> hlsl.Unit:
    """Blank lines in front make each diagnostic's line that of the file."""
    return hlsl.Unit((Source(name, "\n" * case.line + case.source).whole,))


def wrong_probes(name: str, case: Case) -> Iterator[str]:
    """Raises ``Error`` if the shader does not compile."""
    unit, entry = make_unit(name, case), "main"
    if match := _INTEGER_MAIN.search(case.source):  # The target takes floats: pass the bits on.
        entry = "main_as_bits"
        wrapper = f"float{match[1]} {entry}() : SV_Target {{ return asfloat(main() + 0); }}"
        unit = replace(unit, parts=(*unit.parts, Source("wrapper", wrapper).whole))
    program = hlsl.compile_program(unit, entry, ir.Stage.FRAGMENT)
    ir.validate(program)
    layout = Layout(unit, program, case.options == ("row-major",))
    words = np.zeros(4096, np.uint32)
    clear, pixels = pipeline.Clear(), None
    draws: list[pipeline.Draw] = []
    for command in (*case.earlier_uniforms, *case.commands):
        match command.split():
            case ["uniform", offset, kind, *numbers] if not kind.startswith(
                ("double", "uint64", "int64")
            ):
                values = _words(numbers, kind.startswith("float"))
                words[int(offset) : int(offset) + len(values)] = values
            case ["clear", _, _, red, green, blue, alpha]:
                clear = pipeline.Clear((float(red), float(green), float(blue), float(alpha)))
                draws.clear()
            case ["draw", "quad"]:
                draws.append(_draw(case, program, layout, words))
                pixels = _render(case, draws[0 if program.discards else -1 :], clear)
            case [word, *_] if word.startswith("probe") and pixels is not None:
                yield from _probe(command, pixels)


def _words(numbers: list[str], is_float: bool) -> NDArray[np.uint32]:
    if is_float:
        floats = [
            float.fromhex(n) if "x" in n else float(re.sub(r"(?<!n)f$", "", n)) for n in numbers
        ]
        with np.errstate(over="ignore"):
            return np.array(floats, np.float32).view(np.uint32)
    return np.array([int(n, 16 if "x" in n else 10) for n in numbers]).astype(np.uint32)


def _size(lines: list[str], default: tuple[int, int]) -> tuple[int, int]:
    match = re.search(r"size \(2d, *(\d+), *(\d+)", "\n".join(lines))
    return (int(match[1]), int(match[2])) if match else default


def _draw(
    case: Case, program: ir.Program, layout: Layout, words: NDArray[np.uint32]
) -> pipeline.Draw:
    block = np.zeros((1, program.uniform_words), np.uint32)
    for uniform, start in program.uniforms.items():
        if uniform.name in layout.words:
            values = words[layout.words[uniform.name]]
            block[0, start : start + uniform.size] = (
                values != 0 if uniform.type is ir.Type.BOOL else values
            )
    textures = layout.texture_registers(program.textures)
    samplers = layout.sampler_registers(program.textures)
    bindings = tuple(
        pipeline.Binding(
            _texture(case.textures.get(textures[slot.name], []), slot.dimension),
            _sampler(case.samplers.get(samplers.get(slot.sampler or slot.name, 0), [])),
        )
        for slot in program.textures
    )
    unit = hlsl.Unit((Source("vertex", _VERTEX).whole,))
    vertex = hlsl.compile_program(unit, "main", ir.Stage.VERTEX)
    return pipeline.Draw(
        _TRIANGLE,
        pipeline.Shading(vertex, np.zeros((1, 0), np.uint32)),
        pipeline.Shading(program, block, bindings),
        pipeline.RenderState(cull=pipeline.Cull.NONE, depth_compare=pipeline.Compare.ALWAYS),
    )


def _render(case: Case, draws: list[pipeline.Draw], clear: pipeline.Clear) -> NDArray[Any]:
    target = pipeline.RenderTarget(*_size(case.target, (640, 480)), pipeline.Format.RGBA32F)
    return cpu.render(
        pipeline.Frame((pipeline.Pass(target, tuple(draws), clear),), target, False), 1
    )


def _texture(lines: list[str], dimension: ir.Dimension) -> Texture:
    """The texels are listed layer by layer, each layer with all of its levels."""
    settings = {line.split()[0]: line for line in lines if line[0].isalpha()}
    numbers = [n for line in lines if not line[0].isalpha() for n in line.split()]
    extent = [int(n) for n in re.findall(r", *(\d+)", settings.get("size", ""))]
    if dimension is ir.Dimension.TEX_CUBE:
        extent = [*(extent or [1])[:1] * 2, 6]
    width, height, layers = [*extent, 1, 1, 1][:3]
    levels = range(int(settings.get("levels", "levels 1").split()[1]))
    channels = settings.get("format", "32" * 4).count("32")
    is_volume = dimension is ir.Dimension.TEX_3D
    shapes = [
        (max(layers >> n, 1) if is_volume else 1, max(height >> n, 1), max(width >> n, 1))
        for n in levels
    ]
    sizes = [int(np.prod(shape)) for shape in shapes]
    texels = np.tile(np.float32([0, 0, 0, 1]), (1 if is_volume else layers, sum(sizes), 1))  # type: ignore[arg-type]
    if numbers:
        given = _words(numbers, is_float=True).view(np.float32)
        texels[..., :channels] = np.resize(given, (*texels.shape[:2], channels))
    parts = np.split(texels, np.cumsum(sizes)[:-1], axis=1)
    arrays = (
        part.reshape(-1, *shape[1:], 4).copy() for part, shape in zip(parts, shapes, strict=True)
    )
    return Texture(tuple(arrays), dimension.value)


def _sampler(lines: list[str]) -> pipeline.Sampler:
    settings = {line.split()[0]: line.split()[1:] for line in lines}
    smaller, larger, between = map(pipeline.Filter, settings.get("filter", ["point"] * 3))
    u, v, w = map(pipeline.Address, settings.get("address", ["clamp"] * 3))
    compare = pipeline.Compare("_".join(settings.get("comparison", ["never"])))
    return pipeline.Sampler(smaller, larger, between, (u, v, w), compare=compare)


def _probe(command: str, pixels: NDArray[Any]) -> Iterator[str]:
    match = _PROBE.match(command)
    assert match, command
    left, top, right, bottom = [*map(int, match[1].split(",")), None, None][:4]
    assert left is not None and top is not None
    is_float = match[2] not in ("u32", "i32")
    expected = _words(match[3].replace(",", " ").split(), is_float)
    found = pixels[top : bottom or top + 1, left : right or left + 1, : len(expected)]
    distance = np.abs(_ordered(found.view(np.uint32), is_float) - _ordered(expected, is_float))
    if distance.max() > int(match[4] or 0):
        shown = found[0, 0] if is_float else found[0, 0].view(np.uint32)
        yield f"{command} gave {shown.tolist()}, {distance.max()} units off"


def _ordered(bits: NDArray[np.uint32], is_float: bool) -> NDArray[np.int64]:
    """Integers whose differences are units in the last place."""
    wide = bits.astype(np.int64)
    return np.where(wide >= 1 << 31, (1 << 31) - wide, wide) if is_float else wide
