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
    shade = _shade_function(bound, varyings, [each.semantic for each in attributes])
    if topology == "triangles":
        return bound.shader(varyings, [*shade, *_triangles(len(attributes))])
    pulled = ["vertex", "instance", *(_pulled(each, layout.stride) for each in attributes)]
    definitions = [
        f"const SAMPLES = {samples};",
        "fn shade_vertex(vertex: u32, instance: u32) -> Varyings {",
        f"return shade({', '.join(pulled)});",
        "}",
    ]
    return bound.shader(varyings, [*shade, *definitions, snippet("widen")])


def _shade_function(
    bound: BoundProgram, varyings: Varyings, semantics: Sequence[str]
) -> Iterator[str]:
    inputs = {each: _input(each, semantics) for each in bound.program.inputs}
    writer = BodyWriter(bound.program, inputs, bound.units, bound.word)
    declarations, lines = writer.write("Varyings()")
    yield from declarations
    attributes = "".join(f", attribute{index}: vec4f" for index in range(len(semantics)))
    yield f"fn shade(vertex: u32, instance: u32{attributes}) -> Varyings {{"
    yield from lines
    yield "var varyings: Varyings;"
    yield f"varyings.position = {writer.outputs(ir.POSITION)};"
    for member, lvalue in varyings.members():
        value = writer.output(member.port, member.type)
        flat = member.interpolation is Interpolation.FLAT
        yield f"{lvalue} = {to_word(value, member.type) if flat else value};"
    if varyings.carries_instance:
        yield "varyings.instance = instance;"
    yield "return varyings;"
    yield "}"


def _triangles(attribute_count: int) -> Iterator[str]:
    names = [f"attribute{index}" for index in range(attribute_count)]
    yield "@vertex fn triangles("
    yield "@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,"
    yield from (f"@location({index}) {name}: vec4f," for index, name in enumerate(names))
    yield ") -> Varyings {"
    yield f"return shade({', '.join(['vertex', 'instance', *names])});"
    yield "}"


def _pulled(attribute: Attribute, stride: int) -> str:
    offsets = range(attribute.start, attribute.start + attribute.width)
    floats = [f"vertices[vertex * {stride}u + {offset}u]" for offset in offsets]
    return vector([*floats, *"0001"[attribute.width :]])


def _input(value: nodes.Input, semantics: Sequence[str]) -> str:
    semantic, component = value.port
    if semantic == ir.VERTEX_ID:
        return convert("vertex", Type.UINT, value.type)
    if semantic in semantics:
        element = f"attribute{semantics.index(semantic)}[{component}]"
        return convert(element, Type.FLOAT, value.type)
    return unsupplied(value)
