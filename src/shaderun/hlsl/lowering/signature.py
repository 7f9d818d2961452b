"""Maps the parameters and result of an entry point to the ports of its stage."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from shaderun import ir
from shaderun.diagnostics import Span, error, limit_exceeded, suggest, unsupported
from shaderun.hlsl.tree import PRIMITIVE_POINTS, Program, Struct, Variable
from shaderun.hlsl.types import Array, Numeric, Patch, Stream, Type
from shaderun.hlsl.unit import Dialect
from shaderun.ir import Interpolation, Port, Stage

SIGNATURE_LIMIT = 512

FACING = "VFACE"
"""Like ``ir.FRONT_FACING``, but 1 or -1."""

_NUMBERED = re.compile(r"(.*?)(\d{0,4})")
_CG_ALIASES = {"HPOS": "POSITION", "COL": "COLOR", "TEX": "TEXCOORD", "FOGC": "FOG"}
_SYSTEM_VALUES = {
    (Stage.VERTEX, "in"): {
        "SV_VERTEXID": ir.VERTEX_ID,
        "VERTEXID": ir.VERTEX_ID,
        "SV_INSTANCEID": ir.INSTANCE_ID,
        "INSTANCEID": ir.INSTANCE_ID,
    },
    (Stage.FRAGMENT, "in"): {
        **dict.fromkeys(("SV_POSITION", "POSITION", "VPOS", "WPOS"), ir.POSITION),
        "SV_ISFRONTFACE": ir.FRONT_FACING,
        "VFACE": FACING,
        "FACE": FACING,
    },
    (Stage.FRAGMENT, "out"): {
        **dict.fromkeys(("SV_DEPTH", "DEPTH", "DEPR"), ir.DEPTH),
        **dict.fromkeys(("SV_DEPTHGREATEREQUAL", "SV_DEPTHLESSEQUAL"), ir.DEPTH),
    },
}
_BETWEEN_STAGES = {"SV_POSITION": ir.POSITION, "POSITION": ir.POSITION}
# SV_RenderTargetArrayIndex is a plain varying, as it is in Direct3D for a target with one slice.
_UNSUPPORTED = {
    name.upper(): name
    for name in (
        *("SV_Coverage", "SV_InnerCoverage", "SV_StencilRef"),
        *("SV_SampleIndex", "SV_ViewportArrayIndex"),
    )
}
_INTERPOLATIONS = {"nointerpolation": Interpolation.FLAT, "noperspective": Interpolation.LINEAR}


@dataclass(frozen=True)
class SemanticBinding:
    """A scalar, vector or matrix input or output, and its semantic, from ``index`` on."""

    name: str
    type: Numeric
    semantic: str | None
    index: int
    modifiers: frozenset[str]
    span: Span

    @property
    def interpolation(self) -> Interpolation:
        chosen = (mode for word, mode in _INTERPOLATIONS.items() if word in self.modifiers)
        return next(chosen, Interpolation.PERSPECTIVE)

    @property
    def slots(self) -> list[tuple[int, int]]:
        """For each scalar, its register counted from ``index``, and its component there."""
        if not self.type.is_matrix:
            return [(0, component) for component in range(self.type.size)]
        by_rows = [divmod(each, self.type.shape[1]) for each in range(self.type.size)]
        return by_rows if "row_major" in self.modifiers else [slot[::-1] for slot in by_rows]

    @property
    def is_float(self) -> bool:
        return self.type.kind is ir.Type.FLOAT

    @property
    def registers(self) -> int:
        return self.slots[-1][0] + 1

    @property
    def is_supported(self) -> bool:
        return self.semantic not in _UNSUPPORTED

    def require_supported(self) -> None:
        if self.semantic in _UNSUPPORTED:
            raise unsupported(f"the semantic {_UNSUPPORTED[self.semantic]}", self.span)


class Signature:
    """The inputs or the outputs of an entry point. ``bindings`` has a list for each variable."""

    def __init__(self, program: Program, variables: Sequence[Variable], direction: str) -> None:
        self.variables = variables
        self.role = self._stage, self._direction = program.stage, direction
        self._is_cg = program.dialect is Dialect.CG
        require_signature_size(variables)
        common = frozenset({"row_major"} if self._is_cg else ())
        found = [list(self._bindings(each.name, each.type, each, common)) for each in variables]
        self._taken = {
            (binding.semantic, binding.index + register)
            for bindings in found
            for binding in bindings
            for register in range(binding.registers)
        }
        self.bindings = [[self._named(binding) for binding in bindings] for bindings in found]

    def __iter__(self) -> Iterator[SemanticBinding]:
        return (binding for bindings in self.bindings for binding in bindings)

    @cached_property
    def all_ports(self) -> list[Port]:
        return [port for binding in self for port in self.ports(binding)]

    def ports(self, binding: SemanticBinding) -> list[Port]:
        return [
            Port(self._port_name(binding, binding.index + register), component)
            for register, component in binding.slots
        ]

    def _bindings(
        self, name: str, of: Type, owner: Variable, modifiers: frozenset[str]
    ) -> Iterator[SemanticBinding]:
        """The members of an array or struct with a semantic get consecutive indices of it."""
        modifiers |= owner.modifiers
        inner = self._parts(name, of, owner, modifiers)
        if owner.semantic is None:
            yield from inner
            return
        match = _NUMBERED.fullmatch(owner.semantic)
        assert match
        semantic, index = match[1], int(match[2] or 0)
        semantic = _CG_ALIASES.get(semantic, semantic) if self._is_cg else semantic
        for binding in inner:
            yield replace(binding, semantic=semantic, index=index)
            index += binding.registers

    def _parts(
        self, name: str, of: Type, owner: Variable, modifiers: frozenset[str]
    ) -> Iterator[SemanticBinding]:
        match of:
            case Numeric():
                yield SemanticBinding(name, of, None, 0, modifiers, owner.span)
            case Array(element=element, length=length):
                for _ in range(length):
                    yield from self._parts(name, element, owner, modifiers)
            case Struct(fields=fields):
                for field in fields.values():
                    if self._direction == "out" or "uniform" not in field.modifiers:
                        yield from self._bindings(field.name, field.type, field, modifiers)
            case _ if self._direction == "out" and of.has_resources:
                raise error("invalid-semantic", f"a '{of}' cannot be an output", owner.span)

    def _named(self, binding: SemanticBinding) -> SemanticBinding:
        """Cg gives a variable without a semantic the first free one. FXC reports an error."""
        if binding.semantic is not None:
            return binding
        is_color = self.role == (Stage.FRAGMENT, "out")
        if not self._is_cg:
            example = "SV_Target" if is_color else "TEXCOORD0"
            message = f"'{binding.name}' needs a semantic, such as ': {example}'"
            raise error("missing-semantic", message, binding.span)
        semantic, registers = "COLOR" if is_color else "TEXCOORD", range(binding.registers)
        index = next(
            start
            for start in count()
            if self._taken.isdisjoint((semantic, start + each) for each in registers)
        )
        self._taken.update((semantic, index + each) for each in registers)
        return replace(binding, semantic=semantic, index=index)

    def _port_name(self, binding: SemanticBinding, index: int) -> str:
        semantic, system = binding.semantic or "", _SYSTEM_VALUES.get(self.role, _BETWEEN_STAGES)
        if index == 0 and semantic in system:
            return system[semantic]
        if self.role == (Stage.FRAGMENT, "out"):
            binding.require_supported()
            if semantic not in ("SV_TARGET", "COLOR"):
                message = f"a fragment program cannot output '{semantic}'"
                notes = suggest(semantic, ("SV_Target", "SV_Depth", "COLOR"))
                raise error("invalid-semantic", message, binding.span, *notes)
            semantic = "SV_TARGET"
        elif self._stage is Stage.VERTEX and self._direction == "in" and semantic == "SV_POSITION":
            semantic = "POSITION"
        return f"{semantic}{index}"


class Interface:
    """The signatures of an entry point. The first of the outputs is its result.

    ``vertices`` is that of one vertex in the arrays that it takes, which are not among ``inputs``.
    ``emitted`` is that of the vertices that it appends to its first stream.
    """

    def __init__(self, program: Program) -> None:
        entry, parameters = program.entry, program.entry.parameters
        vertices, emitted = [], []
        if program.stage.takes_primitives:
            vertices = [_one_vertex(each) for each in parameters if is_per_vertex(each)]
            emitted = [replace(x, type=of.vertex) for x in parameters if (of := stream_of(x))]
            parameters = tuple(x for x in parameters if not (is_per_vertex(x) or stream_of(x)))
        self.vertices = Signature(program, vertices, "in")
        self.emitted = Signature(program, emitted[:1], "out")
        inputs = [each for each in parameters if each.direction != "out" and not is_uniform(each)]
        result = Variable(
            entry.name, entry.returns, "parameter", entry.span, entry.modifiers, entry.semantic
        )
        outputs = [result, *(each for each in parameters if each.direction != "in")]
        self.inputs = Signature(program, inputs, "in")
        self.outputs = Signature(program, outputs, "out")
        for binding in (*self.outputs, *self.emitted):
            binding.require_supported()
        ports = [*self.outputs.all_ports, *self.emitted.all_ports]
        is_last = program.stage is program.last_stage
        self.lacks_position = is_last and bool(ports) and Port(ir.POSITION) not in ports


def require_signature_size(variables: Sequence[Variable]) -> None:
    if sum(each.type.size for each in variables) > SIGNATURE_LIMIT:
        what = "the number of scalars that enter or leave a program"
        raise limit_exceeded(what, SIGNATURE_LIMIT, variables[-1].span)


def is_per_vertex(parameter: Variable) -> bool:
    """Whether a parameter is an array with an element for each vertex of a primitive or patch."""
    is_primitive = not parameter.modifiers.isdisjoint(PRIMITIVE_POINTS)
    return is_primitive or isinstance(parameter.type, Patch)


def stream_of(parameter: Variable) -> Stream | None:
    """The stream that a parameter is, or holds."""
    return next((x.type for x in parameter.type.leaves if isinstance(x.type, Stream)), None)


def _one_vertex(parameter: Variable) -> Variable:
    of = parameter.type
    return replace(parameter, type=of.element) if isinstance(of, Array) else parameter


def is_uniform(parameter: Variable) -> bool:
    """Whether an entry point's parameter comes from the material and not from a vertex."""
    only_resources = parameter.type.has_resources and len(parameter.type.leaves) == 1
    return "uniform" in parameter.modifiers or (only_resources and parameter.direction == "in")
