"""Builds a program, simplifying as it goes.

The builder folds constants, eliminates common subexpressions, forwards stores to loads, and drops
unreachable code. A front end can therefore keep every source variable in a ``Variable`` and still
see, by testing for ``Constant``, what is known at compile time.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from shaderun.diagnostics import Span
from shaderun.ir import nodes
from shaderun.ir.folding import fold, represent, to_bits
from shaderun.ir.interface import (
    BufferSlot,
    Interpolation,
    Port,
    Scalar,
    Size,
    Stage,
    TextureSlot,
    Uniform,
)
from shaderun.ir.nodes import Access, AtomicOp, Constant, Label, Statement, Value, Variable
from shaderun.ir.operations import DERIVATIVES, Op, Type
from shaderun.ir.program import Program


@dataclass
class _Scope:
    """A body under construction."""

    statements: list[Statement] = field(default_factory=list)
    computed: list[Hashable] = field(default_factory=list)
    """The keys of the values that stop being visible when the body ends."""
    contents: dict[Variable, dict[int, Value]] = field(default_factory=dict)
    """What variables are known to hold, where that differs from the enclosing body."""
    written: set[Variable] = field(default_factory=set)
    loop_writes: Collection[Variable] | None = ()
    """The variables that an earlier iteration of this loop may have changed; None for all."""
    reachable: bool = True


class Builder:
    """Set ``span`` to the source being lowered; each new statement takes it."""

    def __init__(self, stage: Stage, group_size: Size = (1, 1, 1)) -> None:
        self.stage = stage
        self.group_size = group_size
        self.span: Span | None = None
        self.size = 0
        """How many statements have been made, for a front end that bounds its growth."""
        self.folds_floats = True
        """Turned off, it keeps every float operation, and so every bit of NaNs and zeros too."""
        self._scopes = [_Scope()]
        self._values: dict[Hashable, Value] = {}
        self._constants: dict[tuple[Type, int], Constant] = {}
        self._exits: dict[Label, int] = {}

    @property
    def reachable(self) -> bool:
        """False after an exit, until the end of its body."""
        return self._scopes[-1].reachable

    def finish(self, outputs: Mapping[Port, Value]) -> Program:
        """The program as built. ``optimize`` removes what it does not need."""
        return Program(
            self.stage, tuple(self._scopes[0].statements), dict(outputs), self.group_size
        )

    # Values

    def constant(self, value: Scalar, kind: Type) -> Constant:
        value = represent(value, kind)
        key = kind, to_bits(value, kind)
        if key not in self._constants:
            self._constants[key] = Constant((), None, kind, value)
        return self._constants[key]

    def input(
        self,
        port: Port,
        kind: Type = Type.FLOAT,
        interpolation: Interpolation = Interpolation.PERSPECTIVE,
    ) -> Value:
        if kind is not Type.FLOAT:
            interpolation = Interpolation.FLAT
        value = nodes.Input((), self.span, kind, port, interpolation)
        return self._values.setdefault((port, kind, interpolation), value)

    def apply(self, op: Op, *operands: Value) -> Value:
        """Any operation but ``CONVERT`` and ``BITCAST``, which need a result type."""
        kind = Type.BOOL if op.result == "bool" else operands[-1].type
        return self.operation(op, operands, kind)

    def convert(self, value: Value, kind: Type) -> Value:
        return value if value.type is kind else self.operation(Op.CONVERT, (value,), kind)

    def bitcast(self, value: Value, kind: Type) -> Value:
        return value if value.type is kind else self.operation(Op.BITCAST, (value,), kind)

    def operation(self, op: Op, operands: tuple[Value, ...], kind: Type) -> Value:
        key = op, operands, kind
        return (
            self._values.get(key)
            or self._simplified(op, operands, kind)
            or self._compute(key, nodes.Operation(operands, self.span, kind, op))
        )

    def uniform(self, uniform: Uniform, index: Value | int = 0) -> Value:
        operands = (self._index(index, uniform.size),)
        key = uniform, operands
        return self._values.get(key) or self._compute(
            key, nodes.UniformRead(operands, self.span, uniform.type, uniform)
        )

    def lookup(self, table: Sequence[Scalar], kind: Type, index: Value) -> Value:
        index = self._index(index, len(table))
        if isinstance(index, Constant):
            return self.constant(table[int(index.value)], kind)
        value = nodes.Lookup((index,), self.span, kind, tuple(table))
        self._append(value)
        return value

    def sample(
        self,
        slot: TextureSlot,
        access: Access,
        coordinates: Sequence[Value],
        detail: Sequence[Value] = (),
        reference: Value | None = None,
        offset: tuple[int, int, int] = (0, 0, 0),
    ) -> tuple[Value, ...]:
        """The four channels of a texture read."""
        if self.stage is not Stage.FRAGMENT and access in (Access.IMPLICIT, Access.BIAS):
            access, detail = Access.LEVEL, [self.constant(0, Type.FLOAT)]
        operands = (*coordinates, *detail, *([reference] if reference else []))
        key = slot, access, operands, offset
        sample = self._values.get(key) or self._compute(
            key,
            nodes.Sample(operands, self.span, Type.FLOAT, slot, access, bool(reference), offset),
        )
        return tuple(
            self._values.get((sample, index))
            or self._compute(
                (sample, index), nodes.Channel((sample,), self.span, Type.FLOAT, index)
            )
            for index in range(4)
        )

    # Variables

    def load(self, variable: Variable, index: Value | int = 0) -> Value:
        known = self._contents(variable)
        if isinstance(index, int) and index in known:
            return known[index]
        index = self._index(index, variable.length)
        if isinstance(index, Constant):
            if int(index.value) in known:
                return known[int(index.value)]
        elif len(known) == variable.length and (found := self._forward_indexed(known, index)):
            return found
        value = nodes.Load((index,), self.span, variable.type, variable)
        self._append(value)
        if isinstance(index, Constant):
            self._own_contents(variable)[int(index.value)] = value
        return value

    def store(self, variable: Variable, value: Value, index: Value | int = 0) -> None:
        index = self._index(index, variable.length)
        self._append(nodes.Store((index, value), self.span, variable))
        self._scopes[-1].written.add(variable)
        if isinstance(index, Constant):
            self._own_contents(variable)[int(index.value)] = value
        else:
            self._scopes[-1].contents[variable] = {}

    # Buffers. ``word`` counts within the element at ``index``.

    def buffer_load(
        self, slot: BufferSlot, kind: Type, index: Value | int, word: Value | int = 0
    ) -> Value:
        operands = self._address(index, word)
        value, key = nodes.BufferLoad(operands, self.span, kind, slot), (slot, operands, kind)
        if not slot.writable:
            return self._values.get(key) or self._compute(key, value)
        self._append(value)
        return value

    def buffer_store(
        self, slot: BufferSlot, value: Value, index: Value | int, word: Value | int = 0
    ) -> None:
        self._append(nodes.BufferStore((*self._address(index, word), value), self.span, slot))

    def atomic(
        self,
        op: AtomicOp,
        slot: BufferSlot,
        values: Sequence[Value],
        index: Value | int,
        word: Value | int = 0,
    ) -> Value:
        """``values`` are the operand, and for ``COMPARE_EXCHANGE`` then the expected word."""
        operands = (*self._address(index, word), *values)
        value = nodes.Atomic(operands, self.span, values[0].type, slot, op)
        self._append(value)
        return value

    def buffer_size(self, slot: BufferSlot, axis: int = 0) -> Value:
        key = slot, axis
        return self._values.get(key) or self._compute(
            key, nodes.BufferSize((), self.span, Type.UINT, slot, axis)
        )

    def barrier(self) -> None:
        self._append(nodes.Barrier((), self.span))

    # Control flow. Each body is given as a function that builds it.

    def branch(
        self,
        condition: Value,
        then: Callable[[], object],
        otherwise: Callable[[], object] = lambda: None,
    ) -> None:
        """With a constant condition, only the body that runs is built."""
        if isinstance(condition, Constant):
            (then if condition.value else otherwise)()
            return
        span = self.span
        first, second = self._nest(then, _Scope()), self._nest(otherwise, _Scope())
        self._append(nodes.If((condition,), span, (*first.statements,), (*second.statements,)))
        self._forget(first.written | second.written)
        self._scopes[-1].reachable &= first.reachable or second.reachable

    def block(self, build: Callable[[Label], object]) -> None:
        """If nothing exits the block early, its statements are merged into the enclosing body."""
        span, label = self.span, Label()
        scope = self._nest(lambda: build(label), _Scope(), keep_values=True)
        last = scope.statements[-1] if scope.statements else None
        if isinstance(last, nodes.Exit) and last.label is label:
            scope.statements.pop()
            scope.reachable = True
            self._exits[label] -= 1
        if self._exits.pop(label, 0):
            self._drop_values(scope)
            self._append(nodes.Block((), span, label, tuple(scope.statements)))
            self._forget(scope.written)
            return
        parent = self._scopes[-1]
        parent.statements += scope.statements
        parent.computed += scope.computed
        parent.contents.update(scope.contents)
        parent.written |= scope.written
        parent.reachable &= scope.reachable

    def loop(
        self, build: Callable[[Label], object], writes: Collection[Variable] | None = None
    ) -> None:
        """``writes``, if known, are the variables that the body stores to."""
        span, label = self.span, Label()
        scope = self._nest(lambda: build(label), _Scope(loop_writes=writes))
        self._append(nodes.Loop((), span, label, tuple(scope.statements)))
        self._forget(scope.written)

    def exit(self, label: Label) -> None:
        if self.reachable:
            self._append(nodes.Exit((), self.span, label))
            self._exits[label] = self._exits.get(label, 0) + 1
            self._scopes[-1].reachable = False

    def discard(self) -> None:
        self._append(nodes.Discard((), self.span))

    def emit(self, vertex: Mapping[Port, Value]) -> None:
        self._append(nodes.Emit(tuple(vertex.values()), self.span, tuple(vertex)))

    def restart_strip(self) -> None:
        self._append(nodes.RestartStrip((), self.span))

    def trace(self, name: str, values: Sequence[Value], shape: tuple[int, ...]) -> None:
        self._append(nodes.Trace(tuple(values), self.span, name, shape))

    # Simplification

    def _simplified(self, op: Op, operands: tuple[Value, ...], kind: Type) -> Value | None:
        """An existing value that equals the operation, if there is one."""
        if op in DERIVATIVES and self.stage is not Stage.FRAGMENT:
            return self.constant(0, kind)
        known = [each.value if isinstance(each, Constant) else None for each in operands]
        constants = [value for value in known if value is not None]
        if op is Op.SELECT:
            if known[0] is None:
                return operands[1] if operands[1] is operands[2] else None
            return operands[1 if known[0] else 2]
        if kind is Type.FLOAT and not self.folds_floats:
            return None
        if len(constants) == len(operands):
            result = fold(op, constants, operands[0].type, kind)
            return None if result is None else self.constant(result, kind)
        return self._identity(op, operands, known) if constants else None

    def _identity(
        self, op: Op, operands: tuple[Value, ...], known: list[Scalar | None]
    ) -> Value | None:
        """Like Direct3D's compiler, takes ``x * 0`` as 0 and ``x + 0`` as ``x`` for any ``x``."""
        if op is Op.FMA:
            if 0 in known[:2] or 1 in known[:2] or known[2] == 0:
                return self.apply(Op.ADD, self.apply(Op.MULTIPLY, *operands[:2]), operands[2])
            return None
        side = 1 if known[1] is not None else 0
        value, constant, other = known[side], operands[side], operands[1 - side]
        match op, value:
            case (Op.ADD | Op.OR | Op.XOR, 0) | (Op.MULTIPLY, 1):
                return other
            case (Op.SUBTRACT, 0) | (Op.DIVIDE, 1) if side == 1:
                return other
            case Op.MULTIPLY | Op.AND, 0:
                return constant
            case Op.AND | Op.OR, True:
                return other if op is Op.AND else constant
        return None

    def _forward_indexed(self, contents: dict[int, Value], index: Value) -> Value | None:
        """Turns a dynamic load into a table lookup or a uniform read, if the contents allow it."""
        elements = [contents[position] for position in range(len(contents))]
        first = elements[0]
        table = [element.value for element in elements if isinstance(element, Constant)]
        if len(table) == len(elements):
            return self.lookup(table, first.type, index)
        if isinstance(first, nodes.UniformRead) and first.uniform.size == len(elements):
            copy = (self.uniform(first.uniform, position) for position in range(len(elements)))
            if all(map(operator.is_, elements, copy)):
                return self.uniform(first.uniform, index)
        return None

    # Bookkeeping

    def _index(self, index: Value | int, length: int) -> Value:
        if isinstance(index, Constant):
            index = int(index.value)
        if isinstance(index, int):
            return self.constant(index if 0 <= index < length else length - 1, Type.INT)
        return index if length > 1 else self.constant(0, Type.INT)

    def _address(self, *numbers: Value | int) -> tuple[Value, ...]:
        return tuple(self.constant(x, Type.UINT) if isinstance(x, int) else x for x in numbers)

    def _append(self, statement: Statement) -> None:
        self.size += 1
        scope = self._scopes[-1]
        if scope.reachable:
            scope.statements.append(statement)

    def _compute(self, key: Hashable, value: Value) -> Value:
        self._append(value)
        if self.reachable:
            self._values[key] = value
            self._scopes[-1].computed.append(key)
        return value

    def _nest(
        self, build: Callable[[], object], scope: _Scope, keep_values: bool = False
    ) -> _Scope:
        if self.reachable:
            self._scopes.append(scope)
            build()
            self._scopes.pop()
        if not keep_values:
            self._drop_values(scope)
        return scope

    def _drop_values(self, scope: _Scope) -> None:
        for key in scope.computed:
            del self._values[key]

    def _contents(self, variable: Variable) -> dict[int, Value]:
        for scope in reversed(self._scopes):
            if variable in scope.contents:
                return scope.contents[variable]
            if scope.loop_writes is None or variable in scope.loop_writes:
                break
        return {}

    def _own_contents(self, variable: Variable) -> dict[int, Value]:
        """What the variable holds, as a mapping that the current body may change."""
        scope = self._scopes[-1]
        if not scope.reachable:
            return {}
        if variable not in scope.contents:
            scope.contents[variable] = dict(self._contents(variable))
        return scope.contents[variable]

    def _forget(self, variables: set[Variable]) -> None:
        scope = self._scopes[-1]
        scope.written |= variables
        scope.contents.update({variable: {} for variable in variables})
