"""What the units of one shader have in common, and the search for what ``main`` reaches."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Error, Span, error, limit_exceeded
from shaderun.glsl.checker.primitives import Primitives
from shaderun.glsl.types import spelling
from shaderun.hlsl import tree
from shaderun.hlsl.checker import ERROR_LIMIT
from shaderun.hlsl.tree import Function, Struct, Variable
from shaderun.hlsl.types import Type


class Module:
    """Units that declare the same global, struct or function get the same object for it.

    An input or output is a ``static`` with ``in`` or ``out`` among its modifiers. Its ``semantic``
    is the name that it links by, and its ``register`` is its location.
    """

    def __init__(self, stage: ir.Stage) -> None:
        self.stage = stage
        self.variables: dict[str, Variable] = {}
        self.structs: dict[str, Struct] = {}
        self.functions: dict[tuple[str, tuple[Type, ...]], Function] = {}
        self.initializers: dict[Variable, tree.Expression] = {}
        self.primitives = Primitives()
        self.errors: list[Diagnostic] = []

    @property
    def main(self) -> Function | None:
        found = self.functions.get(("main", ()))
        return found if found and found.body else None

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Records an error and goes on, until there are too many."""
        try:
            yield
        except Error as failure:
            if any(each.code == "limit-exceeded" for each in failure.diagnostics):
                raise Error(*self.errors[:ERROR_LIMIT], *failure.diagnostics) from None
            self.errors += failure.diagnostics
            if len(self.errors) > ERROR_LIMIT:
                stop = limit_exceeded("the number of errors", ERROR_LIMIT, self.errors[-1].place)
                raise Error(*self.errors[:ERROR_LIMIT], *stop.diagnostics) from None

    def share(self, variable: Variable) -> Variable:
        """The one variable of all units for a global."""
        first = self.variables.setdefault(variable.name, variable)
        if (first.type, first.storage) != (variable.type, variable.storage):
            message = f"'{first.name}' is a '{spelling(first.type)}' in {first.span.source.name}"
            raise error("redefinition", message, variable.span)
        return first

    def reached(self, main: Function) -> list[tree.Node]:
        """Every node that running the shader may reach. Raises ``Error`` if it cannot be linked."""
        nodes = [x for each in self.initializers.values() for x in tree.walk(each)]
        done: dict[Function, None] = {}

        def visit(function: Function, callers: set[Function], called_at: Span) -> None:
            if function in callers:
                raise error("recursion", f"'{function.name}' calls itself", called_at)
            if function.body is None:
                message = f"'{function.name}' is declared, but has no body"
                raise error("undefined-name", message, called_at)
            if function not in done:
                callers.add(function)
                for call in _calls(function.nodes):
                    visit(call.function, callers, call.span)
                callers.remove(function)
                done[function] = None

        for call in _calls(tuple(nodes)):
            visit(call.function, set(), call.span)
        visit(main, set(), main.span)
        return nodes + [node for function in done for node in function.nodes]


def _calls(nodes: tuple[tree.Node, ...]) -> Iterator[tree.Call]:
    return (each for each in nodes if isinstance(each, tree.Call))
