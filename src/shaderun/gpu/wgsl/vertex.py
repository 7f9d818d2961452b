"""Writes a whole vertex shader. Its entry point is named after the topology."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shaderun import ir
from shaderun.assets import Topology
from shaderun.gpu.wgsl.body import BodyWriter
from shaderun.gpu.wgsl.operations import convert, to_word, unsupplied, vector
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.gpu.wgsl.stage import BoundProgram, Varyings
from shaderun.ir import Interpolation, Type, nodes
from shaderun.ir.nesting import room_for_nesting


class Attribute(NamedTuple):
    """``start`` and ``width`` count floats within a vertex."""

    semantic: str
    start: int
    width: int


class VertexLayout(NamedTuple):
    """Interleaved attributes. ``stride`` counts floats."""

    attributes: tuple[Attribute, ...]
    stride: int

    def read_by(self, program: ir.Program) -> list[Attribute]:
        """The attributes in the order of their locations."""
        read = {each.port.semantic for each in program.inputs}
        return [each for each in self.attributes if each.semantic in read]


@room_for_nesting
def vertex_shader(
    bound: BoundProgram, varyings: Varyings, layout: VertexLayout, topology: Topology, samples: int
) -> str:
    attributes = layout.read_by(bound.program)
    semantics = [each.semantic for each in attributes]
    writer = BodyWriter(bound, lambda value: _input(value, semantics))
    declarations, lines = writer.write("Varyings()")
    if varyings.stored:
        declarations.append(
            "@group(1) @binding(0) var<storage, read_write> shaded: array<Varyings>;"
        )
    if topology == "triangles":
        head = _entry_point(attributes)
    else:
        declarations += [f"const SAMPLES = {samples};", snippet("widen")]
        head = _pulling_function(attributes, layout.stride)
    return bound.shader(
        [*varyings.declaration(), *declarations, *head, *lines, *_results(writer, varyings), "}"]
    )


def _entry_point(attributes: Sequence[Attribute]) -> Iterator[str]:
    yield "@vertex fn triangles("
    yield "@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,"
    yield from (f"@location({index}) attribute{index}: vec4f," for index in range(len(attributes)))
    yield ") -> Varyings {"


def _pulling_function(attributes: Sequence[Attribute], stride: int) -> Iterator[str]:
    """The start of the function that widen.wgsl calls, which reads its attributes itself."""
    yield "fn shade_vertex(vertex: u32, instance: u32) -> Varyings {"
    for index, (_, start, width) in enumerate(attributes):
        floats = [f"vertices[vertex * {stride}u + {start + each}u]" for each in range(width)]
        yield f"let attribute{index} = {vector([*floats, *'0001'[width:]])};"


def _results(writer: BodyWriter, varyings: Varyings) -> Iterator[str]:
    yield "var varyings: Varyings;"
    yield f"varyings.position = {writer.outputs(ir.POSITION)};"
    for member, lvalue in varyings.members():
        value = writer.output(member.port, member.type)
        flat = member.interpolation is Interpolation.FLAT
        yield f"{lvalue} = {to_word(value, member.type) if flat else value};"
    if varyings.carries_instance:
        yield "varyings.instance = instance;"
    if varyings.carries_depth:
        yield "varyings.zw = varyings.position.zw;"
        yield "varyings.position.z = varyings.position.w / 2;"
    if varyings.stored:
        yield "shaded[instance * block.header.vertices + vertex] = varyings;"
    yield "return varyings;"


def _input(value: nodes.Input, semantics: Sequence[str]) -> str:
    semantic, component = value.port
    if semantic == ir.VERTEX_ID:
        return convert("vertex", Type.UINT, value.type)
    if semantic in semantics:
        element = f"attribute{semantics.index(semantic)}[{component}]"
        return convert(element, Type.FLOAT, value.type)
    return unsupplied(value)
