"""Maps the inputs and outputs of a shader to ports.

A varying's semantic is its name, as in ``normal`` or ``weights[2]``. With a location it is that of
the attribute there, so it also links to other languages, and a vertex shader outputs it under both.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from shaderun import ir
from shaderun.glsl.shader import Conventions, Varying, is_built_in
from shaderun.glsl.types import spelling
from shaderun.hlsl import tree
from shaderun.hlsl.lowering.signature import require_signature_size
from shaderun.hlsl.tree import Struct, Variable
from shaderun.hlsl.types import Array, Numeric, Type, numeric
from shaderun.ir import Interpolation
from shaderun.ir.primitives import of_vertex

_INTERPOLATIONS = {"flat": Interpolation.FLAT, "noperspective": Interpolation.LINEAR}


def is_varying(stage: ir.Stage, way: str) -> bool:
    """Whether a stage's inputs or outputs join it to another stage. ``way`` is in or out."""
    return stage is not (ir.Stage.VERTEX if way == "in" else ir.Stage.FRAGMENT)


class Slot(NamedTuple):
    """One scalar or vector of a variable. It has no ``semantics`` if the shader leaves it alone."""

    semantics: tuple[str, ...]
    type: Numeric
    interpolation: Interpolation


class Ports:
    """``nodes`` are all that the shader reaches. Variables that it never names are left out."""

    def __init__(
        self, nodes: Sequence[tree.Node], stage: ir.Stage, conventions: Conventions
    ) -> None:
        self._nodes, self._stage, self._conventions = nodes, stage, conventions
        named = dict.fromkeys(x.variable for x in nodes if isinstance(x, tree.Reference))
        self.used = [each for each in named if each.is_global]
        self.inputs, self.outputs = (self._side(way) for way in ("in", "out"))

    def described(self, side: Iterable[Variable]) -> tuple[Varying, ...]:
        """A geometry shader's inputs are described as one vertex has them."""
        return tuple(
            Varying(
                each.name if is_built_in(each.name) else str(each.semantic),
                spelling(each.type),
                tuple(slot.semantics[0] for slot in self._vertex_slots(each) if slot.semantics),
                each.register,
                each.span,
            )
            for each in map(self._of_one_vertex, side)
        )

    def _side(self, way: str) -> dict[Variable, list[Slot]]:
        variables = [each for each in self.used if way in each.modifiers]
        require_signature_size(variables)
        return {each: list(self._slots(each)) for each in variables}

    def _slots(self, variable: Variable) -> Iterator[Slot]:
        single = self._of_one_vertex(variable)
        slots = list(self._vertex_slots(single))
        if single is variable:
            yield from slots
            return
        for vertex, slot in product(range(variable.type.size // single.type.size), slots):
            semantics = (of_vertex(ir.Port(each), vertex).semantic for each in slot.semantics)
            yield Slot(tuple(semantics), slot.type, Interpolation.PERSPECTIVE)

    def _of_one_vertex(self, variable: Variable) -> Variable:
        is_per_vertex = self._stage is ir.Stage.GEOMETRY and "in" in variable.modifiers
        if is_per_vertex and isinstance(variable.type, Array):
            return replace(variable, type=variable.type.element)
        return variable

    def _vertex_slots(self, variable: Variable) -> Iterator[Slot]:
        if isinstance(variable.type, Struct) and variable.name == "gl_in":
            for member in variable.type.fields.values():
                yield from self._vertex_slots(member)
            return
        vectors = _vectors(str(variable.semantic), variable.type, variable.modifiers)
        for number, (name, of, modifiers) in enumerate(vectors):
            modes = (mode for word, mode in _INTERPOLATIONS.items() if word in modifiers)
            interpolation = next(modes, Interpolation.PERSPECTIVE)
            yield Slot(self._semantics(variable, name, number), of, interpolation)

    def _semantics(self, variable: Variable, name: str, number: int) -> tuple[str, ...]:
        """``name`` is that of the variable's vector of this ``number``."""
        if is_built_in(variable.name):
            if not isinstance(variable.type, Array):
                return (name,)
            is_used = variable not in self.used or self._may_index(variable, number)
            return (f"{variable.semantic}{number}",) if is_used else ()
        way, location = "in" if "in" in variable.modifiers else "out", variable.register
        if not is_varying(self._stage, way):
            if way == "in":
                return (self._attribute(variable, number) or name,)
            return (self._target(variable, number),)
        if location is None:
            return (name,)
        location += number
        semantic = self._conventions.semantic("", location) or f"LOCATION{location}"
        return (semantic,) if way == "in" else (semantic, name)

    def _attribute(self, variable: Variable, number: int) -> str | None:
        first = variable.register
        if first is None:
            first = self._conventions.location(variable.name)
        return self._conventions.semantic(variable.name, None if first is None else first + number)

    def _target(self, variable: Variable, number: int) -> str:
        """Colours without a location are numbered as they are declared."""
        first = variable.register
        if first is None:
            colors = [x for x in self.used if "out" in x.modifiers and not is_built_in(x.name)]
            first = sorted(colors, key=lambda each: each.span.start).index(variable)
        return f"SV_TARGET{first + number}"

    def _may_index(self, array: Variable, number: int) -> bool:
        """Whether the shader may use one element of an array."""
        uses = uses_of_others = 0
        for node in self._nodes:
            match node:
                case tree.Reference(variable):
                    uses += variable is array
                case tree.Index(tree.Reference(variable), tree.Constant(value)):
                    uses_of_others += variable is array and value != number
        return uses > uses_of_others


def _vectors(
    name: str, of: Type, modifiers: frozenset[str]
) -> Iterator[tuple[str, Numeric, frozenset[str]]]:
    match of:
        case Array(element=element, length=length):
            for index in range(length):
                yield from _vectors(f"{name}[{index}]", element, modifiers)
        case Struct(fields=fields):
            for each in fields.values():
                yield from _vectors(f"{name}.{each.name}", each.type, modifiers | each.modifiers)
        case Numeric(base=base, shape=(columns, rows)):
            yield from _vectors(name, Array(numeric(base, rows), columns), modifiers)
        case Numeric():
            yield name, of, modifiers
