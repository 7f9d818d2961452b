"""Direct3D 11's rules for the inputs and outputs of a stage."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from shaderun.diagnostics import Diagnostic, suggest, warning
from shaderun.hlsl import tree
from shaderun.hlsl.lowering import Interface, SemanticBinding, Signature
from shaderun.hlsl.lowering.signature import is_per_vertex, stream_of
from shaderun.hlsl.types import DOUBLE
from shaderun.hlsl.unit import Dialect
from shaderun.ir import Stage

_VERTEX_IN, _VERTEX_OUT = (Stage.VERTEX, "in"), (Stage.VERTEX, "out")
_FRAGMENT_IN, _FRAGMENT_OUT = (Stage.FRAGMENT, "in"), (Stage.FRAGMENT, "out")
_VARYING = (_VERTEX_OUT, _FRAGMENT_IN)


class _SystemValue(NamedTuple):
    """``roles`` are the stages and directions that have it. A vertex input may ignore ``types``."""

    name: str
    roles: tuple[tuple[Stage, str], ...]
    types: tuple[str, ...] = ()
    registers: int = 1


_FLOATS = ("float", "float2", "float3", "float4")
_UINT = ("uint", "bool")
_SYSTEM_VALUES = {
    each.name.upper(): each
    for each in (
        _SystemValue("SV_Position", (_VERTEX_IN, *_VARYING), ("float4",)),
        _SystemValue("SV_Target", (_FRAGMENT_OUT,), registers=8),
        _SystemValue("SV_Depth", (_FRAGMENT_OUT,), ("float",)),
        _SystemValue("SV_DepthGreaterEqual", (_FRAGMENT_OUT,), ("float",)),
        _SystemValue("SV_DepthLessEqual", (_FRAGMENT_OUT,), ("float",)),
        _SystemValue("SV_VertexID", (_VERTEX_IN,), _UINT),
        _SystemValue("SV_InstanceID", (_VERTEX_IN, *_VARYING), ("uint", "int")),
        _SystemValue("SV_PrimitiveID", (_FRAGMENT_IN,), _UINT),
        _SystemValue("SV_IsFrontFace", (_FRAGMENT_IN,), _UINT),
        _SystemValue("VFACE", (_FRAGMENT_IN,), ("float", "int", *_UINT)),
        _SystemValue("SV_ClipDistance", _VARYING, _FLOATS, registers=2),
        _SystemValue("SV_CullDistance", _VARYING, _FLOATS, registers=2),
        _SystemValue("SV_RenderTargetArrayIndex", (_VERTEX_IN, *_VARYING), ("uint",)),
        _SystemValue("SV_ViewportArrayIndex", (_VERTEX_IN, *_VARYING), ("uint",)),
        _SystemValue("SV_SampleIndex", (_FRAGMENT_IN,), _UINT),
        _SystemValue("SV_Coverage", (_FRAGMENT_IN, _FRAGMENT_OUT)),
        _SystemValue("SV_InnerCoverage", (_FRAGMENT_IN,)),
        _SystemValue("SV_StencilRef", (_FRAGMENT_OUT,)),
    )
}
_OLD_NAMES = {
    (_VERTEX_OUT, "POSITION"): "SV_POSITION",
    ((Stage.DOMAIN, "out"), "POSITION"): "SV_POSITION",
    ((Stage.GEOMETRY, "out"), "POSITION"): "SV_POSITION",
    (_FRAGMENT_IN, "POSITION"): "SV_POSITION",
    (_FRAGMENT_IN, "VPOS"): "SV_POSITION",
    (_FRAGMENT_OUT, "COLOR"): "SV_TARGET",
    (_FRAGMENT_OUT, "DEPTH"): "SV_DEPTH",
}
"""Direct3D 9's, which backwards compatibility translates."""
_GENERATED = frozenset({"SV_ISFRONTFACE", "VFACE", "SV_SAMPLEINDEX"})
"""The rasterizer adds these after all the inputs that come from the vertex program."""
_NO_REGISTER = frozenset({"SV_COVERAGE", "SV_INNERCOVERAGE"})


def semantic_problems(program: tree.Program, interface: Interface) -> Iterator[Diagnostic]:
    entry, is_cg = program.entry, program.dialect is Dialect.CG
    if interface.lacks_position:
        semantic = "POSITION" if is_cg else "SV_POSITION"
        message = f"the {program.stage} program '{entry.name}' has no output marked ': {semantic}'"
        # FXC accepts this, since a geometry program could follow.
        yield Diagnostic("missing-semantic", message, entry.span, "error" if is_cg else "warning")
    if is_cg:
        return
    if "static" in entry.modifiers:
        message = f"'{entry.name}' is static, so a program cannot start from it"
        yield Diagnostic("missing-entry-point", message, entry.span)
    if program.stage is Stage.COMPUTE:  # ``require_valid_kernel`` has its rules.
        return
    if program.stage.takes_primitives:  # ``primitives`` has their other rules.
        for signature in interface.vertices, interface.outputs, interface.emitted:
            yield from _doubled(signature)
        return
    for signature in interface.inputs, interface.outputs:
        yield from _doubled(signature)
        if not program.is_legacy:
            yield from _system_values(signature, program.is_backward_compatible)
    if not program.is_legacy:
        yield from _misplaced_objects(program)


def _misplaced_objects(program: tree.Program) -> Iterator[Diagnostic]:
    for each in program.entry.parameters:
        if program.stage is Stage.FRAGMENT and (is_per_vertex(each) or stream_of(each)):
            message = f"a fragment program cannot take '{each.name}', which is for primitives"
            yield Diagnostic("invalid-semantic", message, each.span)
        elif isinstance(each.type, tree.Struct) and each.type.has_resources:
            message = f"'{each.type}' holds a texture or sampler, so it cannot be an input"
            yield Diagnostic("invalid-semantic", message, each.span, notes=("make that a global",))


def must_be_written(binding: SemanticBinding, stage: Stage) -> bool:
    """An unwritten ``DEPTH`` passes in FXC, and Unity defines ``SV_Depth`` as that old name."""
    name = _modern(binding, (stage, "out")) if stage is Stage.VERTEX else binding.semantic or ""
    if stage is Stage.HULL:  # A control point's position is only data for the domain program.
        return name.startswith(("SV_TESSFACTOR", "SV_INSIDETESSFACTOR"))
    return name.startswith(("SV_POSITION", "SV_DEPTH", "SV_CLIPDISTANCE", "SV_CULLDISTANCE"))


def _modern(binding: SemanticBinding, role: tuple[Stage, str]) -> str:
    written = binding.semantic or ""
    if written == "POSITION" and binding.index:
        return written
    return _OLD_NAMES.get((role, written), written)


def _doubled(signature: Signature) -> Iterator[Diagnostic]:
    """Two inputs may have the very same semantic, if their types agree."""
    owners: dict[tuple[str, int], SemanticBinding] = {}
    for binding in signature:
        name = _modern(binding, signature.role).replace("VFACE", "SV_ISFRONTFACE")
        for register in range(binding.index, binding.index + binding.registers):
            first = owners.setdefault((name, register), binding)
            is_output = signature.role[1] == "out"
            if first is binding or (not is_output and _layout(first) == _layout(binding)):
                continue
            message = f"'{first.name}' and '{binding.name}' both have the semantic {name}{register}"
            if first.semantic != binding.semantic:
                note = f"{first.semantic} and {binding.semantic} are names for one value"
                yield _invalid(message, binding, note)
            elif is_output and _are_packed_together(signature, first, binding):
                yield warning("invalid-semantic", message, binding.span)
            else:
                yield _invalid(message, binding)
            break


def _are_packed_together(signature: Signature, *pair: SemanticBinding) -> bool:
    """FXC lets two outputs share a semantic if they fall into one register, the first with room."""
    registers: list[list[SemanticBinding]] = []
    for binding in signature:
        if _modern(binding, signature.role) in _SYSTEM_VALUES:
            continue
        with_room = (
            each
            for each in registers
            if each[0].is_float == binding.is_float
            and sum(other.type.size for other in each) + binding.type.size <= 4
        )
        if register := next(with_room, None):
            register.append(binding)
        else:
            registers.append([binding])
    return any(all(binding in each for binding in pair) for each in registers)


def _layout(binding: SemanticBinding) -> tuple[object, ...]:
    return binding.semantic, binding.is_float, binding.slots, "row_major" in binding.modifiers


def _system_values(signature: Signature, is_backward_compatible: bool) -> Iterator[Diagnostic]:
    role, generated = signature.role, None
    for binding in signature:
        name = _modern(binding, role) if is_backward_compatible else binding.semantic or ""
        if problem := _problem(binding, name, role):
            yield _invalid(problem[0], binding, *problem[1:])
        elif name in _GENERATED:
            generated = generated or binding
        elif generated and name not in _NO_REGISTER:
            message = f"'{binding.name}' must come before the {generated.semantic} input"
            yield _invalid(message, binding, f"move '{generated.name}' to the end")
            generated = None


def _problem(binding: SemanticBinding, name: str, role: tuple[Stage, str]) -> tuple[str, ...]:
    """A message with its notes, or nothing."""
    if binding.type.base is DOUBLE:
        return (f"'{binding.name}' is a double, which cannot pass between stages",)
    if role == _FRAGMENT_IN and "nointerpolation" in binding.modifiers and name == "SV_POSITION":
        return ("the position cannot be 'nointerpolation'",)
    system = _SYSTEM_VALUES.get(name)
    if system is None and not name.startswith("SV_"):
        return ()
    if system is None:
        names = [each.name for each in _SYSTEM_VALUES.values()]
        return (f"there is no system value {name}", *suggest(name, names))
    if role not in system.roles:
        stage, direction = role
        return (f"{system.name} cannot be an {direction}put of a {stage} program",)
    if binding.index + binding.registers > system.registers:
        limit = (
            f"only {system.registers} registers"
            if system.registers > 1
            else "one register, number 0"
        )
        return (f"{system.name} has {limit}",)
    is_attribute = role == _VERTEX_IN and not name.endswith("ID")
    allowed = _UINT if role == _VERTEX_IN else system.types
    if allowed and not is_attribute and _plain_type(binding) not in allowed:
        return (
            f"{system.name} must be a '{allowed[0]}', but '{binding.name}' is a '{binding.type}'",
        )
    return ()


def _plain_type(binding: SemanticBinding) -> str:
    """Its type's name without the precision."""
    size = binding.type.size
    return binding.type.kind.value + (str(size) if size > 1 else "")


def _invalid(message: str, binding: SemanticBinding, *notes: str) -> Diagnostic:
    return Diagnostic("invalid-semantic", message, binding.span, notes=notes)
