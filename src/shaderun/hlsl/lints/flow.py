"""Reaching definitions: finds the stores that each read may see, component by component.

One forward pass builds a graph like SSA form, with ``Merge`` for its phi nodes. A branch records
only what it changed, so the time is linear in the function's length. Loops are approximated:
whatever one iteration may store is assumed to reach both the loop's start and the code after it.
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
    """``value`` is ``None`` for an ``out`` argument. ``replacement`` overwrites this store.

    ``is_certain`` is false where an index chooses among the variable's components at run time.
    """

    variable: Variable
    target: Span
    value: Expression | None
    is_declaration: bool = False
    is_certain: bool = True
    replacement: Store | None = None


@dataclass(eq=False)
class Merge:
    inputs: list[Definition]
    replacement: Store | None = None


Definition = Initial | Store | Merge
Component = tuple[Variable, int]
Changes = dict[Component, Definition]


class Read(NamedTuple):
    """``definitions`` has one for each component. ``is_inout`` marks an argument for ``inout``."""

    expression: Expression
    variable: Variable
    definitions: tuple[Definition, ...]
    is_inout: bool = False


class _Lvalue(NamedTuple):
    """``is_certain`` is false where an index chooses among the components at run time."""

    variable: Variable
    indices: Sequence[int]
    is_certain: bool = True

    @property
    def components(self) -> list[Component]:
        return [(self.variable, index) for index in self.indices]


class _Loop(NamedTuple):
    merges: dict[Component, Merge]
    depth: int


class Flow:
    """``reads`` is keyed by the ``id`` of the expression. ``definitions`` is in source order.

    ``results`` lists, for each component of the outputs, its definition at each return.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.reads: dict[int, Read] = {}
        self.definitions: list[Store | Merge] = []
        self.results: dict[Component, list[Definition]] = {}
        self._state: ChainMap[Component, Definition] = ChainMap()
        self._loops: list[_Loop] = []
        self._targets: list[_Lvalue | None] = []
        if function.body and self._run(function.body):
            self._leave()
        for merge in (each for each in reversed(self.definitions) if isinstance(each, Merge)):
            for merged in merge.inputs:
                if not isinstance(merged, Initial):
                    merged.replacement = merged.replacement or merge.replacement

    def read_by(self, node: tree.Node) -> tuple[Definition, ...]:
        """The definitions that a node reads, if it is a variable or a part of one."""
        read = self.reads.get(id(node))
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
                self._loop(statement, [body, *clauses])
            case tree.Switch(selector, cases):
                self._evaluate(selector)
                self._loop(statement, [case.body for case in cases])
            case tree.Return(value):
                self._evaluate(value)
                self._leave()
                return False
            case tree.Jump("break" | "continue"):
                self._add_back_edge()
                return False
        return True

    def _declare(self, variable: Variable, value: Expression | None) -> None:
        lvalue = _whole(variable)
        self._evaluate(value)
        if lvalue and value:
            self._write(lvalue, Store(variable, variable.span, value, is_declaration=True))
        elif lvalue:
            self._state.update(dict.fromkeys(lvalue.components, Initial.UNSET))

    def _branch(self, block: tree.Block) -> Changes | None:
        """What a block changes, or ``None`` if control never reaches its end."""
        changes: Changes = {}
        self._state.maps.insert(0, changes)
        ends = self._run(block)
        del self._state.maps[0]
        return changes if ends else None

    def _join(self, branches: list[Changes | None]) -> bool:
        taken = [changes for changes in branches if changes is not None]
        merges: dict[tuple[Definition, ...], Merge] = {}
        for component in {component: None for changes in taken for component in changes}:
            inputs = tuple(changes.get(component) or self._current(component) for changes in taken)
            if inputs not in merges:
                merges[inputs] = self._merge(inputs)
            self._state[component] = merges[inputs]
        return bool(taken)

    def _loop(self, whole: Statement, parts: Sequence[Statement]) -> None:
        """The parts may run any number of times, in any order."""
        lvalues = filter(None, map(_whole, tree.written(tree.walk(whole))))
        components = [each for lvalue in lvalues for each in lvalue.components]
        merges = {each: self._merge([self._current(each)]) for each in components}
        loop = _Loop(merges, len(self._state.maps))
        self._state.update(loop.merges)
        self._loops.append(loop)
        for body in parts:
            self._state.maps.insert(0, {})
            if self._run(body):
                self._add_back_edge()
            del self._state.maps[0]
        self._loops.pop()

    def _add_back_edge(self) -> None:
        """Adds the current definitions to the merges at the start of each enclosing loop."""
        for loop in self._loops:
            for component, definition in ChainMap(*self._state.maps[: -loop.depth]).items():
                if component in loop.merges:
                    loop.merges[component].inputs.append(definition)

    def _leave(self) -> None:
        for parameter in self.function.parameters:
            if parameter.direction != "in" and (lvalue := _whole(parameter)):
                for component in lvalue.components:
                    self.results.setdefault(component, []).append(self._current(component))

    def _evaluate(self, node: Expression | None) -> None:
        match node:
            case tree.Reference() | tree.Member() | tree.Swizzle() | tree.Index():
                self._read(node, self._locate(node))
            case tree.Previous():
                self._read(node, self._targets[-1])
            case tree.Assign(target, value):
                self._targets.append(self._locate(target))
                self._evaluate(value)
                if lvalue := self._targets.pop():
                    self._write(lvalue, Store(lvalue.variable, target.span, value))
            case tree.Call() | tree.Intrinsic():
                self._call(node)
            case tree.Convert(operand) | tree.Unary(_, operand):
                self._evaluate(operand)
            case tree.Binary(_, first, second) | tree.Comma(first, second):
                self._evaluate_all(first, second)
            case tree.Conditional(condition, if_true, if_false):
                self._evaluate_all(condition, if_true, if_false)
            case tree.Construct(items):
                self._evaluate_all(*items)

    def _evaluate_all(self, *nodes: Expression) -> None:
        for node in nodes:
            self._evaluate(node)

    def _call(self, call: tree.Call | tree.Intrinsic) -> None:
        outputs = {id(target) for target in tree.targets(call)}
        written = []
        for index, argument in enumerate(call.arguments):
            if id(argument) not in outputs:
                self._evaluate(argument)
            elif lvalue := self._locate(argument):
                written.append((lvalue, Store(lvalue.variable, argument.span, None)))
                if type(call) is tree.Call and call.function.parameters[index].direction == "inout":
                    self._read(argument, lvalue, is_inout=True)
        for lvalue, store in written:
            self._write(lvalue, store)

    def _locate(self, node: Expression) -> _Lvalue | None:
        """The lvalue that an expression names, if it is tracked. Evaluates its subexpressions."""
        if type(node) is tree.Reference:
            return _whole(node.variable)
        if type(node) is tree.Index and tree.is_element(node):
            self._evaluate_all(node.base, node.position)
            return None
        if not isinstance(node, tree.Member | tree.Swizzle | tree.Index | tree.Convert):
            self._evaluate(node)
            return None
        outer = self._locate(node.operand if isinstance(node, tree.Convert) else node.base)
        if type(node) is tree.Index:
            self._evaluate(node.position)
        if not outer or not outer.is_certain:
            return outer
        chosen = _selected(node)
        if chosen is None or max(chosen, default=0) >= len(outer.indices):
            return _Lvalue(outer.variable, outer.indices, is_certain=False)
        return _Lvalue(outer.variable, [outer.indices[index] for index in chosen])

    def _read(self, node: Expression, lvalue: _Lvalue | None, is_inout: bool = False) -> None:
        if lvalue:
            found = tuple(map(self._current, lvalue.components))
            self.reads[id(node)] = Read(node, lvalue.variable, found, is_inout)

    def _write(self, lvalue: _Lvalue, store: Store) -> None:
        store.is_certain = lvalue.is_certain
        self.definitions.append(store)
        for component in lvalue.components:
            before = self._current(component)
            if lvalue.is_certain and not isinstance(before, Initial):
                before.replacement = store
            self._state[component] = store if lvalue.is_certain else self._merge([before, store])

    def _merge(self, inputs: Iterable[Definition]) -> Merge:
        merge = Merge(list(inputs))
        self.definitions.append(merge)
        return merge

    def _current(self, component: Component) -> Definition:
        for changes in self._state.maps:
            if component in changes:
                return changes[component]
        return Initial.UNSET if component[0].direction == "out" else Initial.GIVEN


def reaching(definitions: Iterable[Definition]) -> set[Initial | Store]:
    """The stores and initial values that reach these definitions through any merges."""
    seen = set(definitions)
    pending = list(seen)
    while pending:
        if isinstance(merge := pending.pop(), Merge):
            pending += set(merge.inputs) - seen
            seen.update(merge.inputs)
    return {each for each in seen if not isinstance(each, Merge)}


def _whole(variable: Variable) -> _Lvalue | None:
    is_private = not variable.is_global and "static" not in variable.modifiers
    if is_private and variable.type.size <= _LARGEST_TRACKED:
        return _Lvalue(variable, range(variable.type.size))
    return None


def _selected(node: Expression) -> Sequence[int] | None:
    """Which components of its base a swizzle, member or index names, if that is known."""
    match node:
        case tree.Swizzle(components=components):
            return components
        case tree.Member(base, name) if isinstance(base.type, Struct):
            return range(base.type.size)[base.type.components_of[name]]
        case tree.Index(_, tree.Constant(int(position)), element) if position >= 0:
            return range(position * element.size, (position + 1) * element.size)
        case tree.Convert() if tree.is_upcast(node):
            return range(node.type.size)
    return None
