"""Simulates loops, and unrolls those that FXC must unroll.

Otherwise the body is run once, with every variable that it writes standing for any iteration.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from functools import partial
from typing import TypeGuard

from shaderun.diagnostics import Diagnostic
from shaderun.hlsl import tree
from shaderun.hlsl.lowering import counters
from shaderun.hlsl.tree import Variable
from shaderun.hlsl.types import Base
from shaderun.hlsl.validation.counting import MOST_UNROLLED, is_cheap_to_unroll
from shaderun.hlsl.validation.state import State, written_components
from shaderun.hlsl.validation.statements import StatementSimulation
from shaderun.hlsl.validation.values import (
    ANY,
    Components,
    Origin,
    Unset,
    Value,
    computed,
    has_origin,
    sources,
)

_SIMULATED_STEPS = 24
"""Of a loop that is known to end. Later steps seldom show anything new."""

_ASKED = "[unroll] asks for it", "remove it, or give the most steps, as in [unroll(8)]"
_GRADIENT = (
    "it takes gradients and its number of steps differs from pixel to pixel",
    "name the mipmap level, as tex2Dlod does, or end the loop after a constant number of steps",
)
_VECTOR_STORE = "it writes to a vector or matrix by index", "use an array"
Reason = tuple[str, str]
"""Why a loop must be unrolled, and how to avoid that."""
Written = Mapping[Variable, Container[int]]
"""The components of each variable that a loop may write."""


class Simulation(StatementSimulation):
    def __init__(self, program: tree.Program, shader_model: int | None) -> None:
        super().__init__(program.stage, shader_model)
        written = tree.written(node for each in program.functions for node in each.nodes)
        self._written_globals = {each for each in written if each.is_global}
        self._is_within_kept_loop = False
        self._unrolled_under: Value | None = None
        self._has_overrun = False

    def loop(self, node: tree.Loop) -> None:
        inside = list(tree.walk(node))
        self.charge(len(inside) // 4)
        written: Written = written_components(inside)
        if tree.Call in map(type, inside):
            written = {**written, **{x: range(x.type.size) for x in self._written_globals}}
        written = {
            variable: components
            for variable, components in written.items()
            if (variable in self.state.variables or variable.is_global) and not variable.is_shared
        }
        if node.hint == "unroll" or self._unrolls_with_unset(node, written):
            self._unroll(node, written, _ASKED)
        elif _is_tried_out(node, inside) and self._count(node, written, is_exact=True):
            self._try_out(node, written, inside)
        else:
            self._keep_or_unroll(node, written)

    def _unrolls_with_unset(self, node: tree.Loop, written: Written) -> bool:
        """FXC unrolls a cheap loop unasked. That only matters if what it writes starts unset."""
        values = (each for variable in written for each in self.contents(variable, self.state))
        return (
            Unset in map(type, values)
            and is_cheap_to_unroll(node)
            and self._count(node, written, is_exact=True)
        )

    def _try_out(self, node: tree.Loop, written: Written, inside: list[tree.Node]) -> None:
        """FXC runs the steps of such a loop, but then keeps it. What none of them set stays unset.

        With ``[loop]``, or a jump in the body, a variable index may mean any element.
        """
        if node.hint == "loop" or {tree.Jump, tree.Return} & {*map(type, inside)}:
            indexed = (tree.root(each) for each in inside if _has_variable_index(each))
            local = (each for each in indexed if each in self.state.variables)
            self._assume_set({**{x: range(x.type.size) for x in local if x}, **written})
        assumed = self._assume_set(written)
        self._unroll(node, written, _ASKED)
        for variable in written if assumed else ():
            components = self.contents(variable, self.state)
            self.state.variables[variable] = [assumed.get(each, each) for each in components]

    def _keep_or_unroll(self, node: tree.Loop, written: Written) -> None:
        before, stores = self.state.copy(), len(self.vector_stores)
        waiting = {keyword: len(states) for keyword, states in self.jumps.items()}
        was_kept = self._is_within_kept_loop
        self._is_within_kept_loop |= node.hint == "loop"
        tested = {x.variable for x in tree.walk(node.condition) if type(x) is tree.Reference}
        self._assume_set({x: written[x] for x in written if x in tested})
        with self.region("break"):
            self._enter(node)
            reason = self._any_step(node, written, before.guard)
        self._is_within_kept_loop = was_kept
        if reason and node.hint != "loop":
            self.state, self.is_reachable = before, True
            del self.vector_stores[stores:]
            for keyword, count in waiting.items():
                del self.jumps[keyword][count:]
            self._unroll(node, written, reason)

    def _assume_set(self, written: Written) -> dict[Value, Value]:
        """In a loop that it keeps, FXC takes a component as set if any step sets it.

        Returns a map from each stand-in to the unset value that it replaces.
        """
        assumed: dict[Value, Value] = {}
        for variable, components in written.items():
            values = self.state.variables[variable] = list(self.contents(variable, self.state))
            for number, value in enumerate(values):
                if type(value) is Unset and number in components:
                    values[number] = Value()
                    assumed[values[number]] = value
        return assumed

    def out_of_range(self, problem: Diagnostic) -> None:
        if self._unrolled_under in (None, self.state.guard):
            self.problems.append(problem)
        self._has_overrun = True

    def _enter(self, node: tree.Loop) -> None:
        if node.tests_first:
            self._test(node)

    def _test(self, node: tree.Loop) -> None:
        if node.condition and self.is_reachable:
            self.branch(self.used(node.condition)[0], lambda: None, partial(self.jump, "break"))

    def _step(self, node: tree.Loop) -> list[Value]:
        """Runs one iteration, up to the test for the next. Gives the guards of ``continue``."""
        self.charge(1)
        with self.region("continue") as continued:
            self.run(node.body)
        if node.step and self.is_reachable:
            self.evaluate(node.step)
        self._test(node)
        return [each.guard for each in continued]

    def _any_step(self, node: tree.Loop, written: Written, guard: Value) -> Reason | None:
        """Runs all the remaining steps at once, and says if FXC cannot keep them as a loop."""
        if not self.is_reachable:
            return None
        earlier, stores = self._waiting(), len(self.vector_stores)
        start = self.state.copy()
        carried = {each: self._widen(each, written[each]) for each in written}
        guards = [guard, *self._step(node)]
        if not self.is_reachable:
            return None
        if self._waiting() == earlier and not node.max_iterations:
            message = "nothing ever ends this loop"
            self.problems.append(self.error("endless-loop", message, node.span))
        guards.append(self.state.guard)
        for variable, components in carried.items():
            self._close(variable, components, start)
        # To FXC, a loop that only a `return` ends can also reach the code after it.
        self.is_reachable = not self.jumps["break"]
        if len(self.vector_stores) > stores:
            return _VECTOR_STORE
        if self._is_within_kept_loop or not has_origin(guards, Origin.INPUT):
            return None
        before = sources([start.guard, *(x for each in start.variables.values() for x in each)])
        self.charge(len(before) // 8)
        within = sources([*guards, *(x for each in carried.values() for x in each)]) - before
        return _GRADIENT if any(each.mark is Origin.GRADIENT for each in within) else None

    def _widen(self, variable: Variable, components: Container[int]) -> Components:
        """Makes a variable stand for what it holds at the start of any step."""
        pairs = zip(self.contents(variable, self.state), variable.type.component_types, strict=True)
        widened = [
            computed((value,), ANY, of.kind)
            if isinstance(of, Base) and (number in components or type(value) is not Unset)
            else value
            for number, (value, of) in enumerate(pairs)
        ]
        self.state.variables[variable] = widened
        return widened

    def _close(self, variable: Variable, carried: Components, start: State) -> None:
        """Feeds the end of a step back to its start. What no step changes keeps its old value."""
        unchanged = {}
        first, last = self.contents(variable, start), self.contents(variable, self.state)
        for value, old, new in zip(carried, first, last, strict=True):
            if new is value:
                unchanged[value] = old
            elif value is not old:
                value.inputs = old, new, self.state.guard
        for state in self.jumps["break"]:
            components = self.contents(variable, state)
            state.variables[variable] = [unchanged.get(each, each) for each in components]

    def _unroll(self, node: tree.Loop, written: Written, reason: Reason) -> None:
        ends = bool(node.max_iterations) or self._count(node, written, is_exact=False)
        steps = min(node.max_iterations or _SIMULATED_STEPS, _SIMULATED_STEPS)
        outer, guard = (self._unrolled_under, self._has_overrun), self.state.guard
        self._unrolled_under, self._has_overrun = guard, False
        with self.region("break"):
            self._enter(node)
            for _ in range(steps if ends else MOST_UNROLLED):
                if not self.is_reachable or self._has_overrun:
                    break
                self._step(node)
            if self.is_reachable and not self._has_overrun:
                if ends:
                    stores = len(self.vector_stores)
                    self._any_step(node, written, guard)
                    del self.vector_stores[stores:]
                elif not has_origin([self.state.guard], Origin.BOUNDED):
                    message = f"this loop must be unrolled, as {reason[0]}, but it may never end"
                    self.problems.append(self.error("cannot-unroll", message, node.span, reason[1]))
        self._unrolled_under, self._has_overrun = outer

    def _count(self, node: tree.Loop, written: Written, is_exact: bool) -> bool:
        """Whether the loop's header ends it in time. With ``is_exact``, at a known step."""
        stepped = counters(node)
        if stepped is None or node.condition is None or node.step is None:
            return False
        before, self.state = self.state, self.state.copy()
        for variable in written.keys() - stepped:
            self._widen(variable, written[variable])
        holds, problems = None, len(self.problems)
        for _ in range(MOST_UNROLLED):
            holds = self.evaluate(node.condition)[0].constant
            if holds == 0 or (holds is None and is_exact):
                break
            self.evaluate(node.step)
        self.state = before
        del self.problems[problems:]  # The body may end the loop before an index overruns.
        return holds == 0


def _is_tried_out(loop: tree.Loop, inside: list[tree.Node]) -> bool:
    """Whether an innermost loop has an index or a ``return``, whose errors take real steps.

    ``[fastopt]`` tells FXC not to run the steps.
    """
    if loop.hint == "fastopt" or any(type(each) is tree.Loop for each in inside[1:]):
        return False
    return any(type(each) is tree.Return or _has_variable_index(each) for each in inside)


def _has_variable_index(node: tree.Node) -> TypeGuard[tree.Index]:
    return type(node) is tree.Index and type(node.position) is not tree.Constant
