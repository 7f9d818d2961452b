"""Which assignment each read in a function may see, for each cell of its variables.

One pass forward builds a graph like that of static single assignment. A branch records only what
it changed, so the time is linear in the function's length. Loops are coarse: whatever one pass
through the body may leave is taken to be possible at its start and after it.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from shaderun.diagnostics import Span
from shaderun.hlsl import tree
from shaderun.hlsl.tree import Expression, Function, Statement, Struct, Variable

_LARGEST_TRACKED = 128


class Initial(Enum):
    UNSET = "a local or an output that nothing was assigned to"
    GIVEN = "what the caller passed, or anything else from outside the function"


@dataclass(eq=False)
class Store:
    """``value`` is ``None`` where a callee wrote. ``replacement`` is a later store over it."""

    variable: Variable
    target: Span
    value: Expression | None
    is_declaration: bool = False
    replacement: Store | None = None


@dataclass(eq=False)
class Merge:
    inputs: list[Definition]
    replacement: Store | None = None


Definition = Initial | Store | Merge
Cell = tuple[Variable, int]
Changes = dict[Cell, Definition]


class Read(NamedTuple):
    """``definitions`` has one for each cell. ``is_lent`` marks an argument for ``inout``."""

    expression: Expression
    variable: Variable
    definitions: tuple[Definition, ...]
    is_lent: bool = False


class _Place(NamedTuple):
    """``is_certain`` is false where an index chooses among the cells at run time."""

    variable: Variable
    cells: Sequence[int]
    is_certain: bool = True


class _Loop(NamedTuple):
    merges: dict[Cell, Merge]
    depth: int


class Flow:
    """``reads`` are by the ``id`` of their expression, and ``definitions`` in the source's order.

    ``results`` holds what is left in each cell of the outputs, wherever the function ends.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.reads: dict[int, Read] = {}
        self.definitions: list[Store | Merge] = []
        self.results: dict[Cell, list[Definition]] = {}
        self._state: ChainMap[Cell, Definition] = ChainMap()
        self._loops: list[_Loop] = []
        self._targets: list[_Place | None] = []
        if function.body and self._run(function.body):
            self._leave()
        for merge in (each for each in reversed(self.definitions) if isinstance(each, Merge)):
            for merged in merge.inputs:
                if not isinstance(merged, Initial):
                    merged.replacement = merged.replacement or merge.replacement

    def read_by(self, expression: Expression) -> tuple[Definition, ...]:
        """The definitions that an expression reads, if it is a variable or a part of one."""
        read = self.reads.get(id(expression))
        return read.definitions if read else ()

    def _run(self, statement: Statement) -> bool:
        """Whether control can pass on to the next statement."""
        match statement:
            case tree.Evaluate(expression):
                self._evaluate(expression)
            case tree.Declare(variable, value):
                self._declare(variable, value)
            case tree.Block(statements):
                return all(map(self._run, statements))
            case tree.If(condition, then, otherwise):
                self._evaluate(condition)
                return self._join([self._branch(then), self._branch(otherwise)])
            case tree.Loop(condition, body, step):
                clauses = [tree.Evaluate(each, each.span) for each in (condition, step) if each]
                self._repeat(statement, [body, *clauses])
            case tree.Switch(selector, cases):
                self._evaluate(selector)
                self._repeat(statement, [case.body for case in cases])
            case tree.Return(value):
                if value:
                    self._evaluate(value)
                self._leave()
                return False
            case tree.Jump("break" | "continue"):
                self._go_round()
                return False
        return True

    def _declare(self, variable: Variable, value: Expression | None) -> None:
        place = _whole(variable)
        if value:
            self._evaluate(value)
        if place and value:
            self._write(place, Store(variable, variable.span, value, is_declaration=True))
        elif place:
            self._state.update({(variable, cell): Initial.UNSET for cell in place.cells})

    def _branch(self, block: tree.Block) -> Changes | None:
        """What a block changes, or ``None`` if it does not come to its end."""
        changes: Changes = {}
        self._state.maps.insert(0, changes)
        ends = self._run(block)
        del self._state.maps[0]
        return changes if ends else None

    def _join(self, branches: list[Changes | None]) -> bool:
        taken = [changes for changes in branches if changes is not None]
        merges: dict[tuple[Definition, ...], Merge] = {}
        for cell in {cell: None for changes in taken for cell in changes}:
            inputs = tuple(changes.get(cell) or self._current(cell) for changes in taken)
            if inputs not in merges:
                merges[inputs] = self._merge(inputs)
            self._state[cell] = merges[inputs]
        return bool(taken)

    def _repeat(self, whole: Statement, parts: Sequence[Statement]) -> None:
        """The parts may run any number of times, in any order."""
        places = filter(None, map(_whole, tree.written(tree.walk(whole))))
        cells = [(place.variable, cell) for place in places for cell in place.cells]
        loop = _Loop(
            {cell: self._merge([self._current(cell)]) for cell in cells}, len(self._state.maps)
        )
        self._state.update(loop.merges)
        self._loops.append(loop)
        for body in parts:
            self._state.maps.insert(0, {})
            if self._run(body):
                self._go_round()
            del self._state.maps[0]
        self._loops.pop()

    def _go_round(self) -> None:
        """Feed the present state to the start of the innermost loop, and of those around it."""
        for loop in self._loops:
            for cell, definition in ChainMap(*self._state.maps[: -loop.depth]).items():
                if cell in loop.merges:
                    loop.merges[cell].inputs.append(definition)

    def _leave(self) -> None:
        for parameter in self.function.parameters:
            if parameter.direction != "in" and (place := _whole(parameter)):
                for cell in ((parameter, number) for number in place.cells):
                    self.results.setdefault(cell, []).append(self._current(cell))

    def _evaluate(self, node: Expression) -> None:
        match node:
            case tree.Constant():
                pass
            case tree.Reference() | tree.Member() | tree.Swizzle() | tree.Index():
                self._read(node, self._locate(node))
            case tree.Previous():
                self._read(node, self._targets[-1])
            case tree.Assign(target, value):
                self._targets.append(self._locate(target))
                self._evaluate(value)
                if place := self._targets.pop():
                    self._write(place, Store(place.variable, target.span, value))
            case tree.Call() | tree.Intrinsic():
                self._call(node)
            case _:
                for operand in operands(node):
                    self._evaluate(operand)

    def _call(self, call: tree.Call | tree.Intrinsic) -> None:
        outputs = {id(target) for target in tree.targets(call)}
        written = []
        for index, argument in enumerate(call.arguments):
            if id(argument) not in outputs:
                self._evaluate(argument)
            elif place := self._locate(argument):
                written.append((place, Store(place.variable, argument.span, None)))
                if type(call) is tree.Call and call.function.parameters[index].direction == "inout":
                    self._read(argument, place, is_lent=True)
        for place, store in written:
            self._write(place, store)

    def _locate(self, node: Expression) -> _Place | None:
        """The cells that an expression names, if they are tracked. Evaluates all else in it."""
        if type(node) is tree.Reference:
            return _whole(node.variable)
        if not isinstance(node, tree.Member | tree.Swizzle | tree.Index | tree.Convert):
            self._evaluate(node)
            return None
        outer = self._locate(operands(node)[0])
        if type(node) is tree.Index:
            self._evaluate(node.position)
        if not outer or not outer.is_certain:
            return outer
        chosen = _chosen_cells(node)
        if chosen is None or max(chosen, default=0) >= len(outer.cells):
            return _Place(outer.variable, outer.cells, is_certain=False)
        return _Place(outer.variable, [outer.cells[index] for index in chosen])

    def _read(self, node: Expression, place: _Place | None, is_lent: bool = False) -> None:
        if place:
            found = tuple(self._current((place.variable, cell)) for cell in place.cells)
            self.reads[id(node)] = Read(node, place.variable, found, is_lent)

    def _write(self, place: _Place, store: Store) -> None:
        self.definitions.append(store)
        for cell in ((place.variable, number) for number in place.cells):
            before = self._current(cell)
            if place.is_certain and not isinstance(before, Initial):
                before.replacement = store
            self._state[cell] = store if place.is_certain else self._merge([before, store])

    def _merge(self, inputs: Iterable[Definition]) -> Merge:
        merge = Merge(list(inputs))
        self.definitions.append(merge)
        return merge

    def _current(self, cell: Cell) -> Definition:
        for changes in self._state.maps:
            if cell in changes:
                return changes[cell]
        return Initial.UNSET if cell[0].direction == "out" else Initial.GIVEN


def reaching(definitions: Iterable[Definition]) -> set[Initial | Store]:
    """What these definitions stand for, with every merge taken apart."""
    seen = set(definitions)
    pending = list(seen)
    while pending:
        if isinstance(merge := pending.pop(), Merge):
            pending += set(merge.inputs) - seen
            seen.update(merge.inputs)
    return {each for each in seen if not isinstance(each, Merge)}


def operands(node: Expression) -> tuple[Expression, ...]:
    match node:
        case tree.Construct(items):
            return items
        case tree.Call(arguments=arguments) | tree.Intrinsic(arguments=arguments):
            return arguments
        case tree.Member(base) | tree.Swizzle(base) | tree.Convert(base) | tree.Unary(_, base):
            return (base,)
        case tree.Binary(_, first, second) | tree.Comma(first, second) | tree.Index(first, second):
            return first, second
        case tree.Conditional(condition, if_true, if_false):
            return condition, if_true, if_false
    return ()


def field_cells(struct: Struct, name: str) -> range:
    start = 0
    for member in struct.fields.values():
        if member.name == name:
            break
        start += member.type.size
    return range(start, start + struct.fields[name].type.size)


def _whole(variable: Variable) -> _Place | None:
    is_private = not variable.is_global and "static" not in variable.modifiers
    if is_private and variable.type.size <= _LARGEST_TRACKED:
        return _Place(variable, range(variable.type.size))
    return None


def _chosen_cells(node: Expression) -> Sequence[int] | None:
    match node:
        case tree.Swizzle(components=components):
            return components
        case tree.Member(base, name) if isinstance(base.type, Struct):
            return field_cells(base.type, name)
        case tree.Index(_, tree.Constant(int(position)), element) if position >= 0:
            return range(position * element.size, (position + 1) * element.size)
    return None
