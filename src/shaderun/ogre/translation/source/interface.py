"""What Cg's semantics become: Ogre's attributes, varyings, and built-in variables.

A varying is a ``vec4`` named for its semantic. So any two translated programs link, by name or by
location, even those that only the application pairs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shaderun import ir
from shaderun.diagnostics import Span
from shaderun.hlsl import tree
from shaderun.hlsl.lowering import Interface, Signature
from shaderun.hlsl.types import FLOAT, Numeric, numeric
from shaderun.ogre.declarations.glsl_code import ATTRIBUTES
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.code import type_name
from shaderun.ogre.translation.source.initialization import Field, fields_of
from shaderun.ogre.translation.source.variants import Variant

VEC4 = numeric(FLOAT, 4)
COLORS = ("COLOR0", "COLOR1")
FIRST_TARGET = "SV_TARGET0"
UNWRITTEN = "vec4(0.0, 0.0, 0.0, 1.0)"
"""What Cg reads of a varying that nothing writes."""

_ATTRIBUTES = {each.semantic: each.name for each in reversed(ATTRIBUTES)}  # The first name wins.
_VARYINGS = {
    "COLOR0": "vColour0",
    "COLOR1": "vColour1",
    "FOG0": "vFog",
    "NORMAL0": "vNormal",
    "TANGENT0": "vTangent",
    "BINORMAL0": "vBinormal",
    **{f"TEXCOORD{number}": f"vTexCoord{number}" for number in range(8)},
}


class Port(NamedTuple):
    """A variable of ``main``. ``declaration`` is empty if Ogre's header has it."""

    semantic: str
    name: str
    declaration: str = ""
    type: Numeric = VEC4


_BUILT_IN = {
    (ir.Stage.VERTEX, "out"): (
        Port(ir.POSITION, "gl_Position"),
        Port("PSIZE0", "gl_PointSize", "OUT_POINT_SIZE", numeric(FLOAT)),
    ),
    (ir.Stage.FRAGMENT, "in"): (Port(ir.POSITION, "gl_FragCoord"),),
    (ir.Stage.FRAGMENT, "out"): (
        Port(FIRST_TARGET, "gl_FragColor"),
        Port(ir.DEPTH, "gl_FragDepth", "OUT_DEPTH", numeric(FLOAT)),
        *(
            Port(f"SV_TARGET{n}", f"oColour{n}", f"OUT_COLOUR(vec4 oColour{n}, {n})")
            for n in range(1, 8)
        ),
    ),
}


class Connection(NamedTuple):
    """A field of a parameter or of the result, with a semantic for each of its rows."""

    variable: tree.Variable
    field: Field
    semantics: Sequence[str]

    @property
    def declarations(self) -> list[tree.Variable]:
        return [self.variable, *self.field.members]

    @property
    def key(self) -> tuple[Span | int, ...]:
        """The same in all variants."""
        path = (self.variable, *self.field.path)
        return tuple(each if isinstance(each, int) else each.span for each in path)

    @property
    def row(self) -> Numeric:
        return numeric(self.field.type.base, *self.field.type.shape[-1:])

    def ports(self, stage: ir.Stage, direction: str) -> list[Port]:
        place = self.declarations[-1].span
        return [port(each, stage, direction, place, self.row) for each in self.semantics]


def port(semantic: str, stage: ir.Stage, direction: str, place: Span, of: Numeric = VEC4) -> Port:
    """``of`` is what the program reads of an attribute."""
    for each in _BUILT_IN.get((stage, direction), ()):
        if each.semantic == semantic:
            return each
    is_attribute = (stage, direction) == (ir.Stage.VERTEX, "in")
    name = (_ATTRIBUTES if is_attribute else _VARYINGS).get(semantic)
    if name is None:
        raise untranslatable(f"the semantic {semantic}, which Ogre's header lacks", place)
    declared = of.of(FLOAT) if is_attribute else VEC4
    macro = semantic if semantic.startswith(("COLOR", "TEXCOORD")) else semantic[:-1]
    return Port(
        semantic, name, f"{direction.upper()}({type_name(declared)} {name}, {macro})", declared
    )


def is_varying(semantic: str) -> bool:
    return semantic in _VARYINGS


def connections(variant: Variant, stage: ir.Stage) -> tuple[list[Connection], list[Connection]]:
    """The inputs and the outputs. The result counts as a variable with the function's name."""
    unit = variant.declared.unit
    rules = unit.dialect, unit.is_legacy, unit.is_backward_compatible
    interface = Interface(tree.Program(variant.entry, stage, (), (), *rules))
    return list(_connections(interface.inputs)), list(_connections(interface.outputs))


def _connections(signature: Signature) -> Iterator[Connection]:
    for variable, bindings in zip(signature.variables, signature.bindings, strict=True):
        fields = list(fields_of(variable.type))
        if len(fields) != len(bindings):
            raise untranslatable("a struct of both varyings and uniforms", variable.span)
        for field, binding in zip(fields, bindings, strict=True):
            if binding.interpolation is not ir.Interpolation.PERSPECTIVE:
                raise untranslatable("a varying that is not interpolated as usual", binding.span)
            semantics = dict.fromkeys(each.semantic for each in signature.ports(binding))
            yield Connection(variable, field, list(semantics))
