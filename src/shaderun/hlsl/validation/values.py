"""What the simulation knows of a scalar: its range, and the values that it was made from."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from shaderun import ir
from shaderun.diagnostics import Diagnostic
from shaderun.hlsl.tree import Variable
from shaderun.hlsl.types import Base, Numeric, Type, selection
from shaderun.ir.folding import represent

Range = tuple[float, float]
ANY: Range = (-math.inf, math.inf)


class Origin(Enum):
    INPUT = "it differs from pixel to pixel"
    GRADIENT = "it needs the neighbouring pixels"
    BOUNDED = "FXC may know its value or its range, and the simulation does not"


class Slot(NamedTuple):
    """One sampler or texture of a uniform."""

    variable: Variable
    component: int


Mark = Origin | Slot | Diagnostic
"""A diagnostic is an error if the program's results depend on the value."""


class Value:
    """A node of the graph of dependencies. In a loop, the graph has cycles."""

    __slots__ = ("inputs", "mark", "range")

    def __init__(
        self, inputs: Sequence[Value] = (), within: Range = ANY, mark: Mark | None = None
    ) -> None:
        self.inputs = inputs
        self.range = within
        self.mark = mark

    @property
    def constant(self) -> float | None:
        low, high = self.range
        return low if low == high else None


class Unset(Value):
    """A component that was never given a value. It may be copied, but not computed with."""

    __slots__ = ("component", "variable")

    def __init__(self, variable: Variable, component: int) -> None:
        super().__init__()
        self.variable, self.component = variable, component


Components = Sequence[Value]


def component_name(variable: Variable, component: int) -> str:
    """Such as ``o.uv.y``."""
    number, position = variable.type.components[component]
    leaf = variable.type.leaves[number]
    is_vector = isinstance(leaf.type, Numeric) and len(leaf.shape) == len(leaf.type.shape) == 1
    return variable.name + leaf.path + (f".{'xyzw'[position]}" if is_vector else "")


def computed(inputs: Components, within: Range, kind: ir.Type) -> Value:
    """A result that its range pins down depends on nothing, as FXC folds it."""
    low, high = within = _represented(*within, kind)
    return Value(() if low == high else inputs, within)


def _represented(low: float, high: float, kind: ir.Type) -> Range:
    if not low <= high:  # One of them is NaN.
        low, high = ANY
    if kind is ir.Type.FLOAT:
        return float(low), float(high)
    if kind is ir.Type.BOOL:
        return int(low > 0 or high < 0), int(low != 0 or high != 0)
    if low == high and math.isfinite(low):
        return (represent(int(low), kind),) * 2
    least = 0 if kind is ir.Type.UINT else -math.inf
    if low < least:  # It may wrap round.
        return least, math.inf
    return int(low) if abs(low) < 2**32 else least, int(high) if abs(high) < 2**32 else math.inf


def unset(variable: Variable) -> Components:
    return [Unset(variable, each) for each in range(variable.type.size)]


def uniform(variable: Variable, origin: Origin | None = None) -> Components:
    """Values that come from outside the program."""
    return [
        Value((), computed((), ANY, each.kind).range, origin)
        if isinstance(each, Base)
        else Value(mark=Slot(variable, number))
        for number, each in enumerate(variable.type.component_types)
    ]


def convert(components: Components, source: Type, target: Type) -> Components:
    if source.size != target.size:
        components = [components[each] for each in selection(source, target)]
    return retyped(components, target)


def retyped(components: Components, target: Type) -> Components:
    if isinstance(target, Numeric) and target.kind is ir.Type.FLOAT:
        return components
    return [
        computed((each,), each.range, to.kind)
        if isinstance(to, Base) and to.kind is not ir.Type.FLOAT and type(each) is not Unset
        else each
        for each, to in zip(components, target.component_types, strict=True)
    ]


def merged(choices: Components, conditions: Components) -> Value:
    """One of the choices, as the conditions decide. FXC lets a value stand in for an unset one."""
    given = [each for each in choices if type(each) is not Unset] or choices[:1]
    if all(each is given[0] for each in given):
        return given[0]
    lows, highs = zip(*[each.range for each in given], strict=True)
    low, high = min(lows), max(highs)
    return Value(() if low == high else (*given, *conditions), (low, high))


def sources(values: Iterable[Value]) -> set[Value]:
    """The values, and all that they depend on."""
    seen = set(values)
    pending = list(seen)
    while pending:
        for each in pending.pop().inputs:
            if each not in seen:
                seen.add(each)
                pending.append(each)
    return seen


def has_origin(values: Iterable[Value], origin: Origin) -> bool:
    return any(each.mark is origin for each in sources(values))
