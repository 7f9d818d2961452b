"""Links the programs of a draw's stages: each keeps only the outputs that the next one reads."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from shaderun import ir
from shaderun.amplification import kernels
from shaderun.amplification.tables import Table
from shaderun.ir import Port, Stage
from shaderun.ir.linking import live_stages
from shaderun.ir.primitives import GeometryLayout, HullLayout

_DOMAIN_WORK_WORDS = 4


class Link(NamedTuple):
    """A stage's program, the kernel that runs it, and the tables that it reads and writes."""

    program: ir.Program
    kernel: ir.Program
    source: Table
    output: Table


class Chain(NamedTuple):
    """``fetching`` is the vertex program of the draw that follows the kernels."""

    links: tuple[Link, ...]
    fetching: ir.Program


@lru_cache(maxsize=64)
def link_stages(
    programs: tuple[ir.Program, ...], fragment: ir.Program, points: int, in_frame: bool
) -> Chain:
    """``points`` is the number of vertices in a primitive of the mesh."""
    if programs[-1].stage is Stage.DOMAIN:
        programs = (*programs[:-1], _with_patch_id(programs[-1]))
    live = live_stages(programs, fragment)
    attributes = {each.port for each in live[0].inputs} - {Port(ir.VERTEX_ID)}
    source, links = Table(tuple(sorted(attributes))), []
    for program in live:
        output = Table(tuple(sorted(program.output_types)))
        links.append(Link(program, _kernel(program, source, output, points), source, output))
        source = output
    last = live[-1]
    strips = last.layout if in_frame and isinstance(last.layout, GeometryLayout) else None
    return Chain(tuple(links), kernels.fetching_program(source, last.output_types, strips))


def _kernel(program: ir.Program, source: Table, output: Table, points: int) -> ir.Program:
    parts = program, source, output
    match program.layout:
        case GeometryLayout(input_points=own):
            return kernels.GeometryKernel(*parts, own + 1).build()
        case HullLayout(input_points=own):
            return kernels.PrimitiveKernel(*parts, (own or points) + 1).build()
    if program.stage is Stage.DOMAIN:
        return kernels.DomainKernel(*parts, _DOMAIN_WORK_WORDS).build()
    return kernels.Kernel(*parts).build()


def _with_patch_id(domain: ir.Program) -> ir.Program:
    """With no geometry program, a fragment's ``SV_PrimitiveID`` is that of its patch."""
    port = Port(ir.PRIMITIVE_ID)
    number = ir.Builder(Stage.DOMAIN).input(port, ir.Type.INT)
    return replace(domain, outputs={port: number, **domain.outputs})
