"""Simulates expressions: gives a ``Value`` for each component, and keeps the variables."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from itertools import chain, cycle, islice

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Span
from shaderun.hlsl import tree
from shaderun.hlsl.tree import Expression, Struct, Variable
from shaderun.hlsl.types import DOUBLE, Numeric, Type, selection
from shaderun.hlsl.validation import intrinsics, ranges
from shaderun.hlsl.validation.state import Lvalue, State
from shaderun.hlsl.validation.values import (
    ANY,
    Components,
    Origin,
    Unset,
    Value,
    component_name,
    computed,
    convert,
    has_origin,
    merged,
    retyped,
    uniform,
    unset,
)

_PATHS = frozenset({tree.Reference, tree.Member, tree.Swizzle, tree.Index})
SIMULATION_BUDGET = 400_000
"""In nodes of the tree, which take a second or two to simulate."""


class TooLongError(Exception):
    """The program is too long or too deep to simulate. The errors found so far stand."""


class ExpressionSimulation(ABC):
    """``problems`` are certain errors. ``effects`` are what the program's results depend on."""

    def __init__(self, stage: ir.Stage, shader_model: int | None) -> None:
        self.stage, self._shader_model = stage, shader_model
        self.state = State({}, Value())
        self.problems: list[Diagnostic] = []
        self.effects: list[Value] = []
        self.vector_stores: list[Span] = []
        """Stores to a component that a dynamic index chooses. Only unrolling makes them legal."""
        self.site: Span | None = None
        """The user's call that led into the library code that is running."""
        self._initial: dict[Variable, Components] = {}
        self._previous: list[Components] = []
        self._work = 0

    @abstractmethod
    def call(self, node: tree.Call) -> Components: ...

    @abstractmethod
    def out_of_range(self, problem: Diagnostic) -> None:
        """An index past the end is an error, except where it ends a loop that is unrolled."""

    def error(self, code: str, message: str, span: Span, *notes: str) -> Diagnostic:
        place = span if span.source.origin == "user" else self.site or span
        return Diagnostic(code, message, place, notes=notes)

    def needs_model_5(self, feature: str, span: Span) -> Diagnostic:
        note = "in Unity, ask for it with '#pragma target 4.5'"
        return self.error("needs-shader-model", f"shader model 4 lacks {feature}", span, note)

    def charge(self, work: int) -> None:
        self._work += work
        if self._work > SIMULATION_BUDGET:
            raise TooLongError

    def contents(self, variable: Variable, state: State) -> Components:
        if variable in state.variables:
            return state.variables[variable]
        if variable not in self._initial:
            self.charge(variable.type.size // 2)
            self._initial[variable] = uniform(variable) if variable.is_global else unset(variable)
        return self._initial[variable]

    def used(self, node: Expression) -> Components:
        """Evaluates an operand, which unlike a copy must have a value."""
        components = self.evaluate(node)
        if Unset not in map(type, components):
            return components
        return [self._use(each, node.span) if type(each) is Unset else each for each in components]

    def _use(self, value: Unset, span: Span) -> Value:
        name = component_name(value.variable, value.component)
        message = f"'{name}' is used before it has a value"
        note = f"give '{value.variable.name}' a value where it is declared"
        return Value(mark=self.error("unset-variable", message, span, note))

    def evaluate(self, node: Expression) -> Components:
        self.charge(1 + node.type.size // 8)
        if self._shader_model == 4 and is_double(node.type):
            self.problems.append(self.needs_model_5("doubles", node.span))
            self._shader_model = None  # Once is enough.
        if type(node) is tree.Reference and not node.variable.is_shared:
            return self.contents(node.variable, self.state)
        if type(node) in _PATHS:
            return self.lvalue(node).load()
        match node:
            case tree.Binary():
                return self._binary(node)
            case tree.Constant(value, of):
                return [computed((), (value, value), of.kind)] * of.size
            case tree.Convert(operand, _, target):
                return convert(self.evaluate(operand), operand.type, target)
            case tree.Intrinsic():
                return self._intrinsic(node)
            case tree.Assign():
                return self._assign(node)
            case tree.Construct(items, target):
                return retyped([each for item in items for each in self.evaluate(item)], target)
            case tree.Call():
                return self.call(node)
            case tree.Previous():
                return self._previous[-1]
            case tree.Unary(operator, operand, of):
                rule = ranges.UNARY[operator]
                return [computed((x,), rule(x.range), of.kind) for x in self.used(operand)]
            case tree.Conditional(condition, if_true, if_false):
                tests = self.used(condition)
                return list(map(_choose, cycle(tests), self.used(if_true), self.used(if_false)))
        assert isinstance(node, tree.Comma)
        self.evaluate(node.first)
        return self.evaluate(node.second)

    def lvalue(self, node: Expression) -> Lvalue:
        if tree.is_in_memory(node):
            return self._in_memory(node)
        match node:
            case tree.Reference(variable):
                return Lvalue(
                    variable, self.contents(variable, self.state), [range(node.type.size)]
                )
            case tree.Swizzle(base, _, components):
                return self.lvalue(base).part(components)
            case tree.Member(base, name) if isinstance(base.type, Struct):
                part = range(base.type.size)[base.type.components_of[name]]
                return self.lvalue(base).part(part)
            case tree.Index():
                return self._element(node)
            case tree.Convert(operand, True, Numeric() as part) if _is_view(operand.type, part):
                return self.lvalue(operand).part(selection(operand.type, part))
            case tree.Convert(operand, _, base) if tree.is_upcast(node):
                return self.lvalue(operand).part(range(base.size))
        return Lvalue(None, self.evaluate(node), [range(node.type.size)])

    def _in_memory(self, node: Expression) -> Lvalue:
        """Another thread may write it at any time, so all that is known is its address."""
        address: list[Value] = []
        part = node
        while isinstance(part, tree.Member | tree.Swizzle | tree.Index | tree.Convert):
            if type(part) is tree.Index and tree.is_element(part):
                address += (*self.used(part.position), *self.evaluate(part.base))
                break
            if type(part) is tree.Index:
                address.append(self._index(part))
            part = part.operand if isinstance(part, tree.Convert) else part.base
        return Lvalue(None, [Value(address)] * node.type.size, [range(node.type.size)])

    def _index(self, node: tree.Index) -> Value:
        [index], size = self.used(node.position), node.type.size
        length, (low, high) = node.base.type.size // max(size, 1), index.range
        if size and (low >= length or high < 0):
            message = f"'{node.base.type}' has no element {low:g}; they are 0 to {length - 1}"
            self.out_of_range(self.error("index-out-of-range", message, node.position.span))
        return index

    def _element(self, node: tree.Index) -> Lvalue:
        index, size = self._index(node), node.type.size
        length, (low, high) = node.base.type.size // max(size, 1), index.range
        if length <= 1 or (low == high and 0 <= low < length):
            start = int(low) * size if length > 1 else 0
            return self.lvalue(node.base).part(range(start, start + size))
        self.charge(length * size // 8)
        parts = [range(start, start + size) for start in range(0, length * size, size)]
        in_vector = isinstance(node.base.type, Numeric) and low != high
        return self.lvalue(node.base).any_part(parts, index, in_vector)

    def store(self, target: Lvalue, components: Components, span: Span) -> None:
        if target.variable is None:  # It is in memory, so this is one of the program's results.
            given = (self._use(each, span) if type(each) is Unset else each for each in components)
            self.effects += (self.state.guard, *target.whole, *given)
            return
        before = self.contents(target.variable, self.state)
        self.charge(len(before) // 32)
        self.state.variables[target.variable] = target.stored(before, components)
        if target.vector_indices and not has_origin(target.vector_indices, Origin.BOUNDED):
            self.vector_stores.append(span)

    def _assign(self, node: tree.Assign) -> Components:
        target = self.lvalue(node.target)
        previous = target.load() if node.is_compound else ()
        self._previous.append(previous)
        components = self.evaluate(node.value)
        self._previous.pop()
        self.store(target, components, (node.target if target.variable else node.value).span)
        return previous if node.gives_previous else components

    def _binary(self, node: tree.Binary) -> Components:
        left, right = self.used(node.left), self.used(node.right)
        rule, kind = ranges.BINARY[node.operator], node.type.kind
        is_integer_division = node.operator in "/%" and kind is not ir.Type.FLOAT
        if is_integer_division and any(each.constant == 0 for each in right):
            problem = self.error("division-by-zero", "this integer is divided by zero", node.span)
            return [Value(mark=problem)] * len(left)
        return [
            computed((a, b), rule(a.range, b.range), kind) for a, b in zip(left, right, strict=True)
        ]

    def _intrinsic(self, node: tree.Intrinsic) -> Components:
        if node.overload.makes_strips:
            self.effects += [self.state.guard, *chain(*map(self.used, node.arguments))]
            return ()
        count = len(node.overload.parameters)
        rows = intrinsics.operands(node, [self.used(each) for each in node.arguments[:count]])
        if node.overload.has_effect:
            self.effects += (self.state.guard, *chain(*rows))
        if node.name == "clip":
            if tests := [each for (each,) in rows if each.range[0] < 0]:
                self.discard(node.span, *tests)
            return ()
        results = cycle([self._result(node, row) for row in rows])
        result = list(islice(results, node.type.size))
        for target in node.arguments[count:]:
            self.store(self.lvalue(target), list(islice(results, target.type.size)), target.span)
        return result

    def _result(self, node: tree.Intrinsic, operands: Components) -> Value:
        kind = node.type.kind if isinstance(node.type, Numeric) else ir.Type.FLOAT
        rule = ranges.INTRINSICS.get(node.name)
        result = computed(operands, rule(*[each.range for each in operands]) if rule else ANY, kind)
        if not result.inputs:
            return result
        if self._shader_model == 4 and intrinsics.needs_model_5(node.name):
            result.mark = self.needs_model_5(f"'{node.name}'", node.span)
        elif intrinsics.takes_gradient(node):
            return self._gradient(node, operands)
        elif not rule and all(math.isfinite(sum(each.range)) for each in operands):
            result.mark = Origin.BOUNDED
        return result

    def _gradient(self, node: tree.Intrinsic, operands: Components) -> Value:
        is_derivative = intrinsics.is_derivative(node.name)
        if self.stage is ir.Stage.FRAGMENT:
            return Value(operands, mark=Origin.GRADIENT)
        if is_derivative and not has_origin(operands, Origin.INPUT):
            return Value((), (0, 0))
        message = f"'{node.name}' compares neighbouring pixels, "
        message += f"so a {self.stage} program cannot call it"
        notes = [] if is_derivative else [intrinsics.explicit_level(node.name)]
        return Value(mark=self.error("misplaced-gradient", message, node.span, *notes))

    def discard(self, span: Span, *tests: Value) -> None:
        self.effects += (self.state.guard, *tests)
        if self.stage is not ir.Stage.FRAGMENT:
            message = "only a fragment program can discard"
            self.problems.append(self.error("misplaced-statement", message, span))


def is_double(of: Type | None) -> bool:
    return type(of) is Numeric and of.base is DOUBLE


def _is_view(whole: Type, part: Numeric) -> bool:
    """Whether a cast only selects components, so that it can be assigned to."""
    return isinstance(whole, Numeric) and whole.kind is part.kind


def _choose(test: Value, if_true: Value, if_false: Value) -> Value:
    if test.constant is None:
        return merged((if_true, if_false), (test,))
    return if_true if test.constant else if_false
