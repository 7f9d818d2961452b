"""Finds the functions and globals that an entry point uses, checks them, and finds recursion."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from shaderun.diagnostics import Diagnostic, Severity, Span
from shaderun.hlsl import tree
from shaderun.hlsl.checker.scope import Globals
from shaderun.hlsl.checker.statements import missing_return
from shaderun.hlsl.tree import Function, Variable
from shaderun.hlsl.unit import Dialect


class CallGraph:
    """``functions`` and ``globals`` are ordered sets, with each entry after its dependencies."""

    def __init__(self, declared: Globals, check: Callable[[Function], list[Diagnostic]]) -> None:
        self.problems: list[Diagnostic] = []
        self.functions: dict[Function, None] = {}
        self.globals: dict[Variable, None] = {}
        self._declared = declared
        self._check = check
        self._visiting: set[Function | Variable] = set()

    def add(self, function: Function, called_at: Span) -> None:
        if function in self._visiting:
            message = f"'{function.name}' calls itself, which a shader cannot do"
            self.problems.append(Diagnostic("recursion", message, called_at))
        elif function not in self.functions:
            self.problems += self._check(function) or self._unusable(function, called_at)
            self._follow(function, function.nodes)
            self.functions[function] = None

    def _unusable(self, function: Function, called_at: Span) -> list[Diagnostic]:
        """A missing body or return, which is only a problem in a function that is called."""
        if function.body is None:
            message = f"'{function.name}' is declared but has no body"
            return [Diagnostic("undefined-name", message, called_at)]
        if missing_return(function) and not self._declared.has_given_up:
            message = f"'{function.name}' can end without returning a '{function.returns}'"
            severity: Severity = "warning" if self._declared.dialect is Dialect.CG else "error"
            return [Diagnostic("missing-return", message, function.span, severity)]
        return []

    def _follow(self, owner: Function | Variable, nodes: Iterable[tree.Node]) -> None:
        self._visiting.add(owner)
        for node in nodes:
            if type(node) is tree.Call:
                self.add(node.function, node.span)
            elif type(node) is tree.Reference and node.variable.is_global:
                variable = node.variable
                if variable not in self.globals and variable not in self._visiting:
                    self._follow(variable, tree.walk(variable.initializer))
                    self.globals[variable] = None
        self._visiting.remove(owner)
