"""Lvalues for the elements of buffers, and for group-shared variables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.hlsl import tree
from shaderun.hlsl.intrinsics.buffers import Address, require_compute
from shaderun.hlsl.lowering.lvalues import Lvalue, Memory, Part, Position, by_leaf
from shaderun.hlsl.tree import Variable
from shaderun.hlsl.types import Buffer, Numeric
from shaderun.ir import Builder, Op, Value, nodes


@dataclass(frozen=True)
class _Member(Memory):
    """One leaf of a buffer's element. ``words`` has the place of each of its scalars."""

    element: Address
    words: Sequence[int]

    def address(self, builder: Builder, position: Position) -> Address:
        words = self.words
        if isinstance(position, int):
            return self.element._replace(word=words[position if position < len(words) else -1])
        if any(second - first != 1 for first, second in pairwise(words)):
            return self.element._replace(word=builder.lookup(words, ir.Type.INT, position))
        first = builder.constant(words[0], ir.Type.INT)
        return self.element._replace(word=builder.apply(Op.ADD, position, first))


@dataclass(frozen=True)
class _Shared(Memory):
    """One leaf of a group-shared variable. Each vector or matrix is an element of the slot."""

    slot: ir.BufferSlot

    def address(self, builder: Builder, position: Position) -> Address:
        require_compute(builder, "use groupshared variables")
        if isinstance(position, int):
            return Address(self.slot, *divmod(position, self.slot.stride))
        if split := _split(builder, position, self.slot.stride):
            return Address(self.slot, *split)
        stride = builder.constant(self.slot.stride, ir.Type.INT)
        element, word = (builder.apply(op, position, stride) for op in (Op.DIVIDE, Op.REMAINDER))
        return Address(self.slot, element, word)


def _split(builder: Builder, position: Value, stride: int) -> tuple[Value, int] | None:
    """A position as an element and a word of it, if its formula shows which word that is."""
    match position:
        case _ if stride == 1:
            return position, 0
        case nodes.Constant(value=int(number)):
            return builder.constant(number // stride, position.type), number % stride
        case nodes.Operation(op=Op.MULTIPLY, operands=(index, nodes.Constant(value=int(factor)))):
            if factor % stride == 0:
                elements = builder.constant(factor // stride, position.type)
                return builder.apply(Op.MULTIPLY, index, elements), 0
        case nodes.Operation(op=Op.ADD, operands=terms):
            first, second = (_split(builder, each, stride) for each in terms)
            if first and second and first[1] + second[1] < stride:
                return builder.apply(Op.ADD, first[0], second[0]), first[1] + second[1]
    return None


def require_atomic_target(call: tree.Intrinsic) -> None:
    """This and ``require_whole_texel`` are rules that FXC applies only to reachable code."""
    target = call.arguments[0]
    of = _buffer_around(target)
    if not tree.is_in_memory(target) or (of and not of.is_writable):
        message = f"'{call.name}' works only in a read-write buffer, or on a groupshared variable"
        raise error("not-assignable", message, target.span)
    require_whole_texel(target)


def require_whole_texel(target: tree.Expression) -> None:
    of = _buffer_around(target)
    if of and of.kind is not ir.BufferKind.STRUCTURED and target.type.size < of.content.size:
        message = f"an element of a '{of}' can only be written whole"
        note = "change a copy in a variable, and assign that"
        raise error("not-assignable", message, target.span, note)


def _buffer_around(target: tree.Expression) -> Buffer | None:
    element = tree.whole(target)
    of = element.base.type if type(element) is tree.Index else None
    return of if isinstance(of, Buffer) else None


def element_lvalue(of: Buffer, element: Address) -> Lvalue:
    pairs = zip(of.content.leaves, by_leaf(of.content, of.offsets), strict=True)
    members = (
        _Member(x.type.kind, element, words) for x, words in pairs if isinstance(x.type, Numeric)
    )
    return Lvalue(of.content, tuple(map(Part, members)))


def shared_lvalue(variable: Variable) -> Lvalue:
    parts = []
    for leaf in variable.type.leaves:
        assert isinstance(leaf.type, Numeric)
        words, length = (leaf.type.kind,) * leaf.type.size, leaf.size // leaf.type.size
        name = variable.name + leaf.path
        slot = ir.BufferSlot(name, words, True, shared_length=length, span=variable.span)
        parts.append(Part(_Shared(leaf.type.kind, slot)))
    return Lvalue(variable.type, tuple(parts))
