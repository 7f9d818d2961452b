"""Emulates ``SV_ClipDistance`` and ``SV_PrimitiveID`` with varyings, so that no back end has to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from shaderun import ir
from shaderun.ir import nodes
from shaderun.ir.rewrite import Rewriter
from shaderun.pipeline.frame import Draw, Frame, Geometry, Pass

_NUMBERS = "NUMBERS0"
"""An attribute with the number of a vertex's primitive, and its own number in the mesh."""


def emulate_system_values(frame: Frame) -> Frame:
    draws = (draw for step in frame.steps if isinstance(step, Pass) for draw in step.draws)
    is_needed = any(_linked(each.vertex.program, each.fragment.program) for each in draws)
    return frame.map_draws(_emulated) if is_needed else frame


def _emulated(draw: Draw) -> Draw:
    linked = _linked(draw.vertex.program, draw.fragment.program)
    if linked is None:
        return draw
    vertex, fragment = draw.vertex.with_program(linked[0]), draw.fragment.with_program(linked[1])
    geometry = _numbered(draw.geometry) if _counts_primitives(linked[1]) else draw.geometry
    return replace(draw, geometry=geometry, vertex=vertex, fragment=fragment)


@lru_cache(maxsize=128)
def _linked(vertex: ir.Program, fragment: ir.Program) -> tuple[ir.Program, ir.Program] | None:
    """The rewritten programs, or None if they use neither system value."""
    distances = [port for port in vertex.outputs if port.semantic.startswith(ir.CLIP_DISTANCE)]
    if _counts_primitives(fragment):
        vertex = _PassNumbersOn(vertex).run()
    elif not distances:
        return None
    clipped = Rewriter(fragment)
    builder = clipped.builder
    for port in distances:
        outside = builder.apply(ir.Op.LESS, builder.input(port), builder.constant(0, ir.Type.FLOAT))
        builder.branch(outside, builder.discard)
    return vertex, clipped.run()


def _counts_primitives(fragment: ir.Program) -> bool:
    return any(each.port.semantic == ir.PRIMITIVE_ID for each in fragment.inputs)


class _PassNumbersOn(Rewriter):
    def input(self, old: nodes.Input) -> ir.Value:
        if old.port != ir.Port(ir.VERTEX_ID):
            return super().input(old)
        return self.builder.convert(self.builder.input(ir.Port(_NUMBERS, 1)), old.type)

    def outputs(self) -> Mapping[ir.Port, ir.Value]:
        number = self.builder.input(ir.Port(_NUMBERS, 0))
        return {**super().outputs(), ir.Port(ir.PRIMITIVE_ID): number}


@lru_cache(maxsize=4)
def _numbered(geometry: Geometry) -> Geometry:
    """The geometry with the ``_NUMBERS`` attribute. Each primitive gets vertices of its own."""
    corners = np.arange(len(geometry.indices), dtype=np.uint32)
    numbers = np.column_stack([corners // geometry.vertices_per_primitive, geometry.indices])
    attributes = {name: values[geometry.indices] for name, values in geometry.attributes.items()}
    attributes[_NUMBERS] = numbers.astype(np.float32)
    return Geometry(attributes, corners, geometry.topology)
