"""Rewrites the program of each stage as a compute program, with one thread for each invocation.

A thread finds what it works on in its element of the ``work`` buffer, reads its inputs from the
earlier stage's table, and stores its outputs in its own. The last group's spare threads repeat
the last invocation, so that no code needs a mask.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from shaderun import ir
from shaderun.amplification.tables import WRITTEN, Table
from shaderun.ir import Op, Port, Type, Value, nodes
from shaderun.ir.primitives import (
    DOMAIN_LOCATION,
    GEOMETRY_INSTANCE,
    GeometryLayout,
    of_vertex,
    split_vertex,
)
from shaderun.ir.rewrite import Rewriter

GROUP_SIZE = 64
WORK = "work to do"
STRIPS = ir.BufferSlot("place in strip", writable=True)
"""For each vertex that a geometry program may emit, its place in its strip from 1 on, or 0."""
READ_STRIPS = replace(STRIPS, writable=False)
CORNERS = {"points": 1, "lines": 2, "triangles": 3}


class Kernel(Rewriter):
    """``work_words`` is the size of an element of the work buffer."""

    def __init__(
        self, program: ir.Program, source: Table, output: Table, work_words: int = 1
    ) -> None:
        super().__init__(program)
        self.builder = ir.Builder(ir.Stage.COMPUTE, (GROUP_SIZE, 1, 1))
        self.source, self.output = source, output
        self.thread = self.builder.input(Port(ir.DISPATCH_THREAD_ID), Type.UINT)
        self._work = ir.BufferSlot(WORK, (Type.UINT,) * work_words)
        self._words: dict[Port, Value] = {}

    def build(self) -> ir.Program:
        # Inputs are visible everywhere, so they are all loaded before the body.
        self._words = self.load_inputs({each.port for each in self.program.inputs})
        for each in self.program.inputs:
            self.value(each)
        return ir.optimize(replace(self.run(), layout=None))

    def load_inputs(self, wanted: Collection[Port]) -> dict[Port, Value]:
        """A vertex program's are the attributes of the vertex that its work names."""
        (vertex,) = self.work(self.thread)
        return {**self.source.load(self.builder, vertex, wanted), Port(ir.VERTEX_ID): vertex}

    def work(self, index: Value) -> list[Value]:
        builder, slot = self.builder, self._work
        last = builder.apply(Op.SUBTRACT, builder.buffer_size(slot), self.number(1))
        index = builder.apply(Op.MIN, index, last)
        return [builder.buffer_load(slot, Type.UINT, index, word) for word in range(slot.stride)]

    def number(self, value: int) -> Value:
        return self.builder.constant(value, Type.UINT)

    def input(self, old: nodes.Input) -> Value:
        if old.port in self._words:
            return self.builder.bitcast(self._words[old.port], old.type)
        return self.builder.constant(old.port.component == 3, old.type)

    def outputs(self) -> Mapping[Port, Value]:
        self.output.store(self.builder, self.thread, super().outputs())
        return {}


class PrimitiveKernel(Kernel):
    """A hull program. Its work is the vertices of a primitive, and then the primitive's ID."""

    def load_inputs(self, wanted: Collection[Port]) -> dict[Port, Value]:
        return self.load_primitive(self.thread, wanted)

    def load_primitive(self, index: Value, wanted: Collection[Port]) -> dict[Port, Value]:
        *vertices, primitive = self.work(index)
        words, split = {Port(ir.PRIMITIVE_ID): primitive}, list(map(split_vertex, wanted))
        for number, vertex in enumerate(vertices):
            own = {port for port, owner in split if owner == number}
            loaded = self.source.load(self.builder, vertex, own)
            words |= {of_vertex(port, number): value for port, value in loaded.items()}
        return words


class DomainKernel(Kernel):
    """Its work is a patch, that patch's ID, and the point's u and v."""

    def load_inputs(self, wanted: Collection[Port]) -> dict[Port, Value]:
        builder = self.builder
        patch, primitive, *location = self.work(self.thread)
        u, v = (builder.bitcast(each, Type.FLOAT) for each in location)
        rest = builder.apply(Op.SUBTRACT, builder.constant(1, Type.FLOAT), u)
        weights = u, v, builder.apply(Op.SUBTRACT, rest, v)
        words = {Port(DOMAIN_LOCATION, axis): each for axis, each in enumerate(weights)}
        words[Port(ir.PRIMITIVE_ID)] = primitive
        return self.source.load(builder, patch, wanted) | words


class GeometryKernel(PrimitiveKernel):
    """Vertex n of a thread is the item ``n * threads + thread``."""

    def __init__(self, program: ir.Program, source: Table, output: Table, work_words: int) -> None:
        super().__init__(program, source, output, work_words)
        assert isinstance(program.layout, GeometryLayout)
        self._layout = program.layout
        self._emitted = ir.Variable("vertices emitted", Type.UINT)
        self._in_strip = ir.Variable("vertices in strip", Type.UINT)

    def load_inputs(self, wanted: Collection[Port]) -> dict[Port, Value]:
        builder, instances = self.builder, self.number(self._layout.instances)
        for counter in self._emitted, self._in_strip:
            builder.store(counter, self.number(0))
        words = self.load_primitive(builder.apply(Op.DIVIDE, self.thread, instances), wanted)
        words[Port(GEOMETRY_INSTANCE)] = builder.apply(Op.REMAINDER, self.thread, instances)
        return words

    def statement(self, old: nodes.Statement) -> None:
        builder = self.builder
        match old:
            case nodes.Emit(ports=ports, operands=operands):
                vertex = dict(zip(ports, map(self.value, operands), strict=True))
                most = self.number(self._layout.most_vertices)
                has_room = builder.apply(Op.LESS, builder.load(self._emitted), most)
                builder.branch(has_room, partial(self._emit, vertex))
            case nodes.RestartStrip():
                builder.store(self._in_strip, self.number(0))
            case _:
                super().statement(old)

    def _emit(self, vertex: Mapping[Port, Value]) -> None:
        builder, most = self.builder, self.number(self._layout.most_vertices)
        threads = builder.apply(Op.DIVIDE, self.output.length(builder, WRITTEN), most)
        start = builder.apply(Op.MULTIPLY, builder.load(self._emitted), threads)
        item = builder.apply(Op.ADD, start, self.thread)
        self.output.store(builder, item, vertex)
        for counter in self._emitted, self._in_strip:
            builder.store(counter, builder.apply(Op.ADD, builder.load(counter), self.number(1)))
        builder.buffer_store(STRIPS, builder.load(self._in_strip), item)

    def outputs(self) -> Mapping[Port, Value]:
        return {}


def fetching_program(
    table: Table, types: Mapping[Port, Type], strips: GeometryLayout | None = None
) -> ir.Program:
    """The vertex program that hands the last stage's vertices to the rasterizer.

    With ``strips``, its vertices are the corners of ``results.possible_primitives``.
    """
    builder = ir.Builder(ir.Stage.VERTEX)
    item, is_made = builder.input(Port(ir.VERTEX_ID), Type.UINT), None
    if strips:
        item, is_made = _corner_in_strips(builder, item, strips)
    words = table.load(builder, item, table.ports)
    outputs: dict[Port, Value] = {Port(ir.PRIMITIVE_ID): builder.constant(0, Type.INT)}
    outputs |= {Port(ir.POSITION, n): builder.constant(n == 3, Type.FLOAT) for n in range(4)}
    outputs |= {port: builder.bitcast(word, types[port]) for port, word in words.items()}
    if is_made:
        w, behind_the_eye = Port(ir.POSITION, 3), builder.constant(-1, Type.FLOAT)
        outputs[w] = builder.apply(Op.SELECT, is_made, outputs[w], behind_the_eye)
    return ir.optimize(builder.finish(outputs))


def _corner_in_strips(
    builder: ir.Builder, vertex: Value, layout: GeometryLayout
) -> tuple[Value, Value]:
    """A vertex's item, and whether its primitive was made. See ``results.joined_strips``."""

    def apply(op: Op, *operands: Value | int) -> Value:
        values = (builder.constant(x, Type.UINT) if isinstance(x, int) else x for x in operands)
        return builder.apply(op, *values)

    def divided(number: Value, divisor: int) -> tuple[Value, Value]:
        return apply(Op.DIVIDE, number, divisor), apply(Op.REMAINDER, number, divisor)

    def item(corner: Value | int) -> Value:
        return apply(Op.ADD, apply(Op.MULTIPLY, apply(Op.ADD, first, corner), threads), thread)

    size = CORNERS[layout.topology]
    primitive, corner = divided(vertex, size)
    thread, first = divided(primitive, max(layout.most_vertices - size + 1, 1))
    threads = apply(Op.DIVIDE, builder.buffer_size(READ_STRIPS), layout.most_vertices)
    place = builder.buffer_load(READ_STRIPS, Type.UINT, item(size - 1))
    if size == 3:
        turned = apply(Op.REMAINDER, apply(Op.SUBTRACT, 3, corner), 3)
        corner = apply(Op.SELECT, apply(Op.EQUAL, apply(Op.AND, place, 1), 0), turned, corner)
    return item(corner), apply(Op.LESS_EQUAL, size, place)
