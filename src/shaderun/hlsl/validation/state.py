"""The simulation's variables at one point of the program, and lvalues for parts of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shaderun.hlsl import tree
from shaderun.hlsl.tree import Variable
from shaderun.hlsl.validation.values import Components, Unset, Value, merged


@dataclass
class State:
    """``guard`` depends on the conditions under which this point is reached."""

    variables: dict[Variable, Components]
    guard: Value

    def copy(self) -> State:
        return State(self.variables.copy(), self.guard)


class Lvalue(NamedTuple):
    """Components of ``whole``, which is what a variable holds, or a temporary if that is None.

    After a dynamic index they are one of several ``choices``, and ``indices`` decide which.
    ``vector_indices`` are those of them that choose within a vector or matrix.
    """

    variable: Variable | None
    whole: Components
    choices: Sequence[Sequence[int]]
    indices: Components = ()
    vector_indices: Components = ()

    def part(self, *parts: Sequence[int]) -> Lvalue:
        choices = [[each[n] for n in part] for each in self.choices for part in parts]
        return Lvalue(self.variable, self.whole, choices, self.indices, self.vector_indices)

    def any_part(self, parts: Sequence[Sequence[int]], index: Value, in_vector: bool) -> Lvalue:
        vector_indices = (*self.vector_indices, index) if in_vector else self.vector_indices
        indices = (*self.indices, index)
        return self.part(*parts)._replace(indices=indices, vector_indices=vector_indices)

    def load(self) -> Components:
        whole = self.whole
        if not self.indices:
            return [whole[each] for each in self.choices[0]]
        columns = zip(*self.choices, strict=True)
        chosen = (merged([whole[each] for each in column], ()) for column in columns)
        return [x if type(x) is Unset else Value((*self.indices, x), x.range) for x in chosen]

    def stored(self, before: Components, components: Components) -> Components:
        """What the variable holds after a store. It may have changed since ``whole`` was taken."""
        after = list(before)
        for choice in self.choices:
            for at, value in zip(choice, components, strict=True):
                after[at] = Value((after[at], value, *self.indices)) if self.indices else value
        return after


def written_components(nodes: Iterable[tree.Node]) -> dict[Variable, set[int]]:
    """The components of each variable that these nodes may write."""
    found: dict[Variable, set[int]] = {}
    for target in (each for node in nodes for each in tree.targets(node)):
        if variable := tree.root(target):
            components = found.setdefault(variable, set())
            components.update(*_possible_components(target))
    return found


def _possible_components(target: tree.Expression) -> Sequence[Sequence[int]]:
    """Where in its variable a target may lie, whatever its indices are."""
    match target:
        case tree.Swizzle(base, _, components):
            return [[each[n] for n in components] for each in _possible_components(base)]
        case tree.Member(base, name) if isinstance(base.type, tree.Struct):
            return [each[base.type.components_of[name]] for each in _possible_components(base)]
        case tree.Index(base) if size := target.type.size:
            return [
                each[n : n + size]
                for each in _possible_components(base)
                for n in range(0, len(each), size)
            ]
        case tree.Convert(operand):
            return _possible_components(operand)
    return [range(target.type.size)]
