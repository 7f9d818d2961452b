"""Generates a routine's LLVM text. A run whose routines are all cached never imports this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from shaderun import ir
from shaderun.cpu.jit.builder import SIZE_LIMIT, Module, TooLargeError
from shaderun.cpu.machine import Machine
from shaderun.cpu.sampling.routine import write_sampler, write_solid_sampler
from shaderun.cpu.stages.compute import write_compute_routine
from shaderun.cpu.stages.fragment import write_fragment_routine
from shaderun.cpu.stages.raster import write_rasterizer
from shaderun.cpu.stages.scheduler import write_helper, write_scheduler
from shaderun.cpu.stages.target import write_tile_beginner, write_tile_finisher
from shaderun.cpu.stages.vertex import write_vertex_routine
from shaderun.cpu.variants import ProgramKey, RoutineKind
from shaderun.diagnostics import Span, limit_exceeded
from shaderun.ir.nodes import walk

VARIABLE_LIMIT = 1 << 17

WRITERS: Mapping[RoutineKind, Callable[..., int | None]] = {
    RoutineKind.HELP: write_helper,
    RoutineKind.SCHEDULE: write_scheduler,
    RoutineKind.BEGIN_TILE: write_tile_beginner,
    RoutineKind.FINISH_TILE: write_tile_finisher,
    RoutineKind.RASTERIZE: write_rasterizer,
    RoutineKind.SHADE_VERTICES: write_vertex_routine,
    RoutineKind.SHADE_QUADS: write_fragment_routine,
    RoutineKind.SAMPLE: write_sampler,
    RoutineKind.SAMPLE_SOLID: write_solid_sampler,
    RoutineKind.COMPUTE: write_compute_routine,
}


@ir.room_for_nesting
def generate(machine: Machine, kind: RoutineKind, variant: Sequence[object]) -> tuple[str, int]:
    """A routine as LLVM's text, and the number of spill slots that it needs."""
    module = Module(machine)
    arguments = [each.program if isinstance(each, ProgramKey) else each for each in variant]
    program = next((each for each in arguments if isinstance(each, ir.Program)), None)
    try:
        spill_slots = WRITERS[kind](module, *arguments) or 0
    except TooLargeError:
        quantity = "the number of instructions in a program"
        note = "every call is inlined, so a loop makes less code than repeated calls"
        raise limit_exceeded(quantity, SIZE_LIMIT, _last_line_of_user(program), note) from None
    if spill_slots > VARIABLE_LIMIT:
        quantity = "the number of scalars in a program's local arrays and variables"
        raise limit_exceeded(quantity, VARIABLE_LIMIT, _last_line_of_user(program))
    return str(module), spill_slots


def _last_line_of_user(program: ir.Program | None) -> Span | None:
    spans = [each.span for each in walk(program.body if program else ()) if each.span]
    return next((span for span in reversed(spans) if span.source.origin == "user"), None)
