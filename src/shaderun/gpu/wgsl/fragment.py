"""Writes a whole fragment shader. Its entry point is ``main``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from shaderun import ir
from shaderun.gpu.wgsl.body import BodyWriter
from shaderun.gpu.wgsl.operations import convert, from_word, literal, unsupplied
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.gpu.wgsl.stage import BoundProgram, Varyings
from shaderun.ir import Interpolation, Port, Type, nodes
from shaderun.ir.nesting import room_for_nesting


class Rasterization(NamedTuple):
    """What a fragment shader must know of the fixed stages around it."""

    has_color: bool = True
    has_depth: bool = False
    has_faces: bool = True
    alpha_to_coverage: bool = False
    bias: tuple[float, float] = (0, 0)
    """The state's constant and slope bias, for a depth that the varyings carry."""


def fragment_shader(bound: BoundProgram, varyings: Varyings, rasterization: Rasterization) -> str:
    return bound.shader(fragment_function(bound, varyings, rasterization))


@room_for_nesting
def fragment_function(
    bound: BoundProgram, varyings: Varyings, rasterization: Rasterization
) -> list[str]:
    """With its declarations. If the varyings are stored, it is the ``shade`` of deferred.wgsl."""
    program = bound.program
    has_color, has_depth, has_faces, alpha_to_coverage, bias = rasterization
    members = dict(varyings.members())
    writer = BodyWriter(bound, lambda value: _varying(value, members, has_faces))
    has_own_depth = Port(ir.DEPTH) in program.outputs
    writes_depth = has_depth and (has_own_depth or varyings.carries_depth)
    results = {}
    if has_color:
        results["@location(0) color: vec4f,"] = writer.outputs(ir.COLOR)
    if writes_depth:
        depth = writer.output(Port(ir.DEPTH)) if has_own_depth else "rasterized_depth"
        results["@builtin(frag_depth) depth: f32,"] = depth
    if alpha_to_coverage:
        alpha = writer.output(Port(ir.COLOR, 3))
        results["@builtin(sample_mask) coverage: u32,"] = f"coverage_from_alpha({alpha})"
    is_helper = "is_helper" if varyings.stored else "false"
    declarations, lines = writer.write("Results()" if results else "", is_helper)
    lines.insert(0, "quad_corner = vec2<bool>(vec2u(varyings.position.xy) & vec2u(1));")
    rasterized = "varyings.position.z"
    if varyings.carries_depth:
        declarations.append(snippet("depth_clamp"))
        constant, slope = (literal(each, Type.FLOAT) for each in bias)
        rasterized = f"clamped_depth(varyings.zw, {constant}, {slope})"
    lines.insert(0, f"let rasterized_depth = {rasterized};")
    if varyings.carries_instance:
        lines.insert(0, "let instance = varyings.instance;")
    if program.discards:
        lines.append("if discarded { discard; }")
    if results:
        declarations += ["struct Results {", *results, "}"]
        lines.append(f"return Results({', '.join(results.values())});")
    # Reporting an overrun is a side effect, which turns early depth tests off unless we force them.
    steers_tests = program.discards or writes_depth or alpha_to_coverage or program.written
    entry = "@fragment fn main(varyings: Varyings, @builtin(front_facing) front: bool)"
    if varyings.stored:
        entry = "fn shade(varyings: Varyings, front: bool, is_helper: bool)"
    elif program.loops and bound.features.tests_depth_early and not steers_tests:
        declarations.append("@early_depth_test(force)")
    entry += " -> Results {" if results else " {"
    return [*varyings.declaration(), *declarations, entry, *lines, "}"]


def _varying(value: nodes.Input, members: Mapping[nodes.Input, str], has_faces: bool) -> str:
    if value in members:
        flat = value.interpolation is Interpolation.FLAT
        return from_word(members[value], value.type) if flat else members[value]
    match value.port:
        case (ir.POSITION, 2):
            return convert("rasterized_depth", Type.FLOAT, value.type)
        case (ir.POSITION, 3):
            return convert("(1 / varyings.position.w)", Type.FLOAT, value.type)
        case (ir.POSITION, component):
            return convert(f"varyings.position[{component}]", Type.FLOAT, value.type)
        case (ir.FRONT_FACING, _):
            return convert("front" if has_faces else "true", Type.BOOL, value.type)
    return unsupplied(value)
