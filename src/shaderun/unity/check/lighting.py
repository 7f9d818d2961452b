"""Finds lighting functions that give a negative colour where a surface faces away from the light.

It is an abstract interpretation: each value that depends on N.L is evaluated at N.L = -1. A value
is no longer tracked once something might clamp it, such as a call or a comparison.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shaderun.diagnostics import Diagnostic, Span, warning
from shaderun.hlsl import tree
from shaderun.hlsl.lints.flow import Definition, Flow, Merge, Store
from shaderun.hlsl.tree import Expression

_KEEP_SIGN = ("ceil", "floor", "round", "trunc", "min")
_TESTS = ("<", ">", "<=", ">=")


class _Backlit(NamedTuple):
    """A value at N.L = -1. Without ``is_exact``, only its sign is known."""

    dot: Span
    value: float
    is_exact: bool = True


def negative_light(function: tree.Function) -> Iterator[Diagnostic]:
    evaluator = _Evaluator(Flow(function))
    returned = [node.value for node in function.nodes if type(node) is tree.Return and node.value]
    tests = [
        operand
        for node in function.nodes
        if type(node) is tree.Binary and node.operator in _TESTS
        for operand in (node.left, node.right)
    ]
    tests += [
        argument
        for node in function.nodes
        if type(node) is tree.Intrinsic and node.name in ("step", "clip")
        for argument in node.arguments
    ]
    tested = {each.dot for each in map(evaluator.evaluate, tests) if each}
    for each in filter(None, map(evaluator.evaluate, returned)):
        if each.value < 0 and each.dot not in tested:
            message = (
                f"'{function.name}' can return a negative light, since this N.L is not clamped"
            )
            notes = (
                "on the side away from the light it darkens the ambient and other lights",
                f"write saturate({each.dot.text})",
            )
            yield warning("negative-light", message, each.dot, *notes)


class _Evaluator:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._values: dict[Definition, _Backlit | None] = {}
        for definition in flow.definitions:
            match definition:
                case Merge(inputs):
                    self._values[definition] = _lowest(map(self._values.get, inputs))
                case Store(value=value) if value:
                    self._values[definition] = self.evaluate(value)

    def evaluate(self, node: Expression) -> _Backlit | None:
        """The lowest of the first three components, since the fourth is alpha."""
        if definitions := self._flow.read_by(node):
            return _lowest(map(self._values.get, definitions[:3]))
        match node:
            case tree.Intrinsic("dot", _, arguments) if self._is_n_dot_l(arguments):
                return _Backlit(node.span, -1)
            case tree.Intrinsic(name, _, (first, *_)) if name in _KEEP_SIGN:
                return self.evaluate(first)
            case tree.Convert(operand) | tree.Swizzle(operand):
                return self.evaluate(operand)
            case tree.Construct(items):
                has_alpha = node.type.size == 4 and items[-1].type.size == 1
                return _lowest(map(self.evaluate, items[:-1] if has_alpha else items))
            case tree.Binary("+" | "-" | "*" | "/" as symbol, left, right):
                return self._combine(symbol, left, right)
        return None

    def _combine(self, symbol: str, left: Expression, right: Expression) -> _Backlit | None:
        first, second = self.evaluate(left), self.evaluate(right)
        if first and second:
            return first._replace(value=first.value + second.value) if symbol == "+" else None
        if second and symbol in "+*":
            first, right = second, left
        if not first:
            return None
        while type(right) is tree.Convert:
            right = right.operand
        if type(right) is tree.Constant and (first.is_exact or symbol in "*/"):
            number = float(right.value)
            results = {
                "+": first.value + number,
                "-": first.value - number,
                "*": first.value * number,
            }
            return first._replace(value=results.get(symbol, first.value / (number or 1)))
        # A number that is added may be a wrap or a bias; a colour is another light.
        if symbol == "+" and right.type.size == 1 and self._is_uniform(right):
            return None
        return first._replace(is_exact=False)

    def _is_uniform(self, node: Expression) -> bool:
        """Whether it is made of constants and uniforms alone, here or where it was assigned."""
        stored = [each.value for each in self._flow.read_by(node) if isinstance(each, Store)]
        parts = [part for value in stored or [node] for part in tree.walk(value)]
        return all(part.variable.is_global for part in parts if type(part) is tree.Reference)

    def _is_n_dot_l(self, arguments: Iterable[Expression]) -> bool:
        """Whether one vector is the light's direction, and the other is not a parameter."""
        parameters = self._flow.function.parameters
        lights, others = 0, 0
        for vector in map(self._origin, arguments):
            is_given = type(vector) is tree.Reference and vector.variable in parameters
            is_light = type(vector) is tree.Reference and vector.variable is parameters[1]
            lights += is_light or (type(vector) is tree.Member and vector.name == "dir")
            others += is_given and not is_light
        return lights == 1 and not others

    def _origin(self, node: Expression) -> Expression:
        """The vector that this one is a copy of, normalized or not."""
        while True:
            match (*self._flow.read_by(node)[:1], node):
                case (Store(value=value), _) if value:
                    node = value
                case (*_, tree.Convert(inner) | tree.Swizzle(inner)):
                    node = inner
                case (*_, tree.Intrinsic("normalize", _, (inner,))):
                    node = inner
                case _:
                    return node


def _lowest(values: Iterable[_Backlit | None]) -> _Backlit | None:
    return min(filter(None, values), key=lambda each: each.value, default=None)
