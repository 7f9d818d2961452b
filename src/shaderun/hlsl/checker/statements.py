"""Checks the body of a function. A statement with an error is reported and left out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from shaderun import ir
from shaderun.diagnostics import Error, Span, error
from shaderun.hlsl import syntax, tree, types
from shaderun.hlsl.checker import operators
from shaderun.hlsl.checker.conversions import convert
from shaderun.hlsl.checker.declarations import DeclarationChecker
from shaderun.hlsl.checker.qualifiers import check_attributes
from shaderun.hlsl.checker.scope import Scope, Symbol
from shaderun.hlsl.tree import Block, Expression, Function, Statement, Variable
from shaderun.hlsl.types import Numeric, numeric


class BodyChecker(DeclarationChecker):
    def __init__(self, scope: Scope, function: Function) -> None:
        super().__init__(scope)
        self._function = scope.function = function
        self._jumps = {"discard"}

    def body(self, node: syntax.Block) -> Block:
        with self.scope.nested():
            for parameter in self._function.parameters:
                if parameter.name:
                    self._declare(parameter)
            return Block(self._statements(node.statements), node.span)

    def _statements(self, nodes: Sequence[syntax.Statement]) -> tuple[Statement, ...]:
        checked: list[Statement] = []
        for node in nodes:
            if self.scope.globals.has_given_up:
                break
            try:
                checked += self._statement(node)
            except Error as failure:
                self.scope.report(failure)
        return tuple(checked)

    def _block(self, node: syntax.Statement, *jumps: str) -> Block:
        """``jumps`` are the keywords that it allows, besides those allowed around it."""
        outer, self._jumps = self._jumps, self._jumps.union(jumps)
        with self.scope.nested():
            nodes = node.statements if isinstance(node, syntax.Block) else [node]
            statements = self._statements(nodes)
        self._jumps = outer
        return Block(statements, node.span)

    def _statement(self, node: syntax.Statement) -> Sequence[Statement]:
        match node:
            case syntax.Evaluate(expression, span):
                return [tree.Evaluate(self.expression(expression), span)]
            case syntax.Variables():
                return self._variables(node)
            case syntax.Return():
                return [self._return(node)]
            case syntax.If(test, then, otherwise, attributes, span):
                self._attributes(attributes)
                condition, first = self._condition(test), self._block(then)
                second = self._block(otherwise) if otherwise else Block((), span)
                return [tree.If(condition, first, second, span)]
            case syntax.Block():
                return [self._block(node)]
            case syntax.For() if self.scope.is_cg:
                with self.scope.nested():
                    return self._for(node)
            case syntax.For():
                return self._for(node)
            case syntax.DoWhile(body, test, attributes, span):
                most, inner = self._attributes(attributes), self._block(body, "break", "continue")
                condition, hint = self._condition(test), _hint(attributes)
                return [tree.Loop(condition, inner, None, False, most, hint, span)]
            case syntax.Switch():
                return [self._switch(node)]
            case syntax.Jump(keyword, span):
                if keyword not in self._jumps:
                    raise error("misplaced-statement", f"'{keyword}' is outside any loop", span)
                return [tree.Jump(keyword, span)]
            case syntax.Typedef():
                base = self.type(node.type)
                for each in node.declarators:
                    symbol = Symbol(each.name, 0, partial(self.alias, node, base, each))
                    self.scope.blocks[-1].types[each.name.text] = symbol
                    _ = symbol.meaning
                return []

    def _declare(self, variable: Variable) -> None:
        self.scope.declare(Symbol(syntax.Name(variable.name, variable.span), 0, lambda: variable))

    def _variables(self, node: syntax.Variables) -> list[Statement]:
        base = Symbol(syntax.Name("", node.span), 0, partial(self.type, node.type))
        declared: list[Statement] = []
        for declarator in node.declarators:
            symbol = Symbol(declarator.name, 0, partial(self._local, node, base, declarator))
            with self.scope.recovering():
                variable = symbol.meaning
                declared.append(tree.Declare(variable, variable.initializer, declarator.span))
            self.scope.declare(symbol)
        _ = base.meaning
        return declared

    def _local(
        self, node: syntax.Variables, base: Symbol[types.Type], declarator: syntax.Declarator
    ) -> Variable:
        name = declarator.name
        with self.scope.nested():
            is_sized = declarator.initializer and None not in declarator.dimensions
            if is_sized and not (self.scope.is_cg and self.scope.variable(name.text)):
                # A variable hides others already in its own initializer, where it is unset.
                declared = self.array(base.meaning, declarator.dimensions, declarator.span)
                self._declare(Variable(name.text, declared, "local", name.span))
            return self.variable(node.modifiers, base.meaning, declarator, "local")

    def _return(self, node: syntax.Return) -> Statement:
        name, returns = self._function.name, self._function.returns
        if node.value is None:
            if returns is not types.VOID:
                raise error("type-mismatch", f"'{name}' must return a '{returns}'", node.span)
            return tree.Return(None, node.span)
        value = self.expression(node.value)
        if returns is types.VOID:
            raise error("type-mismatch", f"'{name}' is void and returns nothing", value.span)
        return tree.Return(convert(value, returns, f" for the result of '{name}'"), node.span)

    def _condition(self, node: syntax.Expression) -> Expression:
        """Gives a placeholder after an error, so that the bodies are still checked."""
        with self.scope.recovering():
            return operators.condition(self.expression(node))
        return tree.Constant(False, numeric(types.BOOL), node.span)

    def _attributes(self, attributes: syntax.Attributes) -> int | None:
        """Checks attributes, and gives the n of ``[unroll(n)]``. The others change no result."""
        check_attributes(attributes)
        for attribute in attributes:
            if attribute.name.text.lower() == "unroll" and attribute.arguments:
                return self.integer(attribute.arguments[0], "the count of 'unroll'") or None
        return None

    def _for(self, node: syntax.For) -> list[Statement]:
        most = self._attributes(node.attributes)
        declarators = node.start.declarators if isinstance(node.start, syntax.Variables) else ()
        names = {each.name.text for each in declarators}
        self.scope.blocks[-1].loop_variables |= names
        start = self._statements([node.start] if node.start else [])
        condition = self._condition(node.condition) if node.condition else None
        step = None
        with self.scope.recovering():
            step = self.expression(node.step) if node.step else None
        body = self._block(node.body, "break", "continue")
        return [
            *start,
            tree.Loop(condition, body, step, True, most, _hint(node.attributes), node.span),
        ]

    def _switch(self, node: syntax.Switch) -> Statement:
        self._attributes(node.attributes)
        selector = self.expression(node.selector)
        is_unsigned = isinstance(selector.type, Numeric) and selector.type.kind is ir.Type.UINT
        selector = convert(selector, numeric(types.UINT if is_unsigned else types.INT))
        if not node.cases:
            raise error("misplaced-statement", "this switch has no cases", node.span)
        cases: list[tree.Case] = []
        labels: list[int | None] = []
        seen: set[int | None] = set()
        for case in node.cases:
            value, statements, span = case.value, case.statements, case.span
            labels.append(None if value is None else self.integer(value, "a case's value"))
            if labels[-1] in seen:
                raise error("redefinition", "the switch already has this case", span)
            seen.add(labels[-1])
            if statements or case is node.cases[-1]:
                cases.append(tree.Case(tuple(labels), self._case(statements, span), span))
                labels = []
        return tree.Switch(selector, tuple(cases), node.span)

    def _case(self, statements: tuple[syntax.Statement, ...], span: Span) -> Block:
        before = len(self.scope.problems)
        body = self._block(syntax.Block(statements, span), "break")
        if not self.scope.is_cg and (jump := next(_continues(body), None)):
            message = "'continue' cannot stand in a switch"
            self.scope.report(error("misplaced-statement", message, jump.span, "use 'if'"))
        if len(self.scope.problems) == before and _falls_through(body):
            message = "this case must end in 'break' or 'return'"
            self.scope.report(error("misplaced-statement", message, span))
        return body


def _hint(attributes: syntax.Attributes) -> str | None:
    names = {attribute.name.text.lower() for attribute in attributes}
    return next((each for each in ("unroll", "loop", "fastopt") if each in names), None)


def _continues(statement: Statement) -> Iterator[tree.Jump]:
    """Those that are in no loop or switch within the statement."""
    match statement:
        case tree.Jump("continue"):
            yield statement
        case Block(statements):
            yield from chain.from_iterable(map(_continues, statements))
        case tree.If(_, then, otherwise):
            yield from chain(_continues(then), _continues(otherwise))


def _falls_through(statement: Statement) -> bool:
    match statement:
        case tree.Jump(keyword):
            return keyword == "discard"
        case Block(statements):
            return all(map(_falls_through, statements))
        case tree.If(tree.Constant(value) | tree.Convert(tree.Constant(value)), then, otherwise):
            return _falls_through(then if value else otherwise)
        case tree.If(_, then, otherwise):
            return _falls_through(then) or _falls_through(otherwise)
    return not any(isinstance(node, tree.Return) for node in tree.walk(statement))
