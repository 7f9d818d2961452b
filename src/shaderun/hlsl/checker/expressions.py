"""Checks expressions. The first error in one is raised; the statement around it recovers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

from shaderun.diagnostics import Span, error
from shaderun.hlsl import syntax, tree, types
from shaderun.hlsl.checker import access, calls, conversions, operators, streams
from shaderun.hlsl.checker.builtin_types import builtin_type
from shaderun.hlsl.checker.conversions import convert
from shaderun.hlsl.checker.scope import Scope
from shaderun.hlsl.checker.targets import require_target
from shaderun.hlsl.lowering import evaluate
from shaderun.hlsl.tree import Expression
from shaderun.hlsl.types import Numeric, Resource, Type, numeric


class ExpressionChecker(ABC):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @abstractmethod
    def type(self, node: syntax.Type, dimensions: syntax.Dimensions = ()) -> Type:
        """Resolves a type. Casts contain types, and array lengths contain expressions."""

    def expression(self, node: syntax.Expression) -> Expression:
        match node:
            case syntax.Name():
                return self._name(node)
            case syntax.Member(base, name, span):
                return access.member(self.expression(base), name, span, self.scope.is_cg)
            case syntax.Literal():
                return operators.literal(node, self.scope.is_cg)
            case syntax.Binary(",", first, second, span):
                before, after = self.expression(first), self.expression(second)
                return tree.Comma(before, after, after.type, span)
            case syntax.Binary(":", _, semantic):
                raise error("syntax-error", "only Cg gives an argument a semantic", semantic.span)
            case syntax.Binary(operator, left, right, span):
                return operators.binary(operator, *self._pair(left, right), span)
            case syntax.Call():
                return self._call(node)
            case syntax.Assignment():
                return self._assign(node)
            case syntax.Construct():
                return self._construct(node)
            case syntax.Unary(operator, operand, span):
                return operators.unary(operator, self.expression(operand), span)
            case syntax.Index(syntax.Index(syntax.Member(_, syntax.Name("mips")) as mips, level)):
                return self._mips(mips, level, node.position, node.span)
            case syntax.Index(base, position, span):
                return access.index(*self._pair(base, position), span, self.scope.is_cg)
            case syntax.Cast(target, dimensions, operand, span):
                return conversions.cast(
                    self.expression(operand), self.type(target, dimensions), span
                )
            case syntax.Conditional(test, if_true, if_false, span):
                return operators.conditional(
                    self.expression(test), *self._pair(if_true, if_false), span
                )
            case syntax.MethodCall(base, name, arguments, span):
                owner, given = self.expression(base), self._each(arguments)
                return calls.call_method(self.scope, owner, name, given, span)
        raise error("type-mismatch", "braces can only give a variable its first value", node.span)

    def initializer(self, node: syntax.Expression, target: Type) -> Expression:
        if isinstance(node, syntax.InitializerList):
            return conversions.construct(list(self.items(node)), target, node.span)
        return convert(self.expression(node), target)

    def items(self, node: syntax.Expression) -> Iterator[Expression]:
        """The items of an initializer list, with nested braces flattened."""
        if isinstance(node, syntax.InitializerList):
            for item in node.items:
                yield from self.items(item)
        else:
            yield self.expression(node)

    def integer(self, node: syntax.Expression, purpose: str) -> int:
        """The value of an expression that the language requires to be a constant."""
        value = convert(self.expression(node), numeric(types.INT))
        components = evaluate(value)
        references = (each for each in tree.walk(value) if type(each) is tree.Reference)
        if components is None or any(each.variable.storage == "uniform" for each in references):
            raise error("not-constant", f"{purpose} must be a constant", node.span)
        return int(components[0])

    def _each(self, nodes: tuple[syntax.Expression, ...]) -> list[Expression]:
        return [self.expression(node) for node in nodes]

    def _pair(
        self, first: syntax.Expression, second: syntax.Expression
    ) -> tuple[Expression, Expression]:
        return self.expression(first), self.expression(second)

    def _this(self, span: Span) -> Expression | None:
        this = self.scope.function.this if self.scope.function else None
        return tree.Reference(this, this.type, span) if this else None

    def _name(self, node: syntax.Name) -> Expression:
        symbol = self.scope.variable(node.text)
        if symbol is None or (symbol.position and self.scope.owner):
            owner, name = self.scope.qualifier(node.text)
            if owner and name in owner.statics:
                return tree.Reference(owner.statics[name], owner.statics[name].type, node.span)
            is_field = owner and name in owner.fields and name == node.text
            if is_field and (this := self._this(node.span)):
                return access.member(this, node, node.span)
            symbol = self.scope.variable(name)
        if symbol is None and (value := self.scope.globals.constants.get(node.text)) is not None:
            return self.expression(syntax.Literal(value, "", node.span))
        if symbol is None:
            known = self.scope.variable_names()
            raise self.scope.undefined("variable", node.text, node.span, known)
        variable = symbol.meaning
        return tree.Reference(variable, variable.type, node.span)

    def _mips(
        self, mips: syntax.Member, level: syntax.Expression, position: syntax.Expression, span: Span
    ) -> Expression:
        """``texture.mips[level][position]`` is another way to write ``Load``."""
        base, (first, second) = self.expression(mips.base), self._pair(level, position)
        if not isinstance(base.type, Resource):
            is_cg = self.scope.is_cg
            inner = access.index(access.member(base, mips.name, mips.span), first, span, is_cg)
            return access.index(inner, second, span, is_cg)
        location = numeric(types.INT, min(second.type.size + 1, 4))
        arguments = [conversions.construct([second, first], location, span)]
        return calls.call_method(
            self.scope, base, syntax.Name("Load", mips.name.span), arguments, span
        )

    def _call(self, node: syntax.Call) -> Expression:
        owner, member = self.scope.qualifier(node.name.text)
        known = self.scope.globals
        if (
            self.scope.is_cg
            and not known.functions.named(member)
            and builtin_type(member, known.dialect)
        ):
            named = syntax.TypeName(member, (), node.name.span)  # The parser only knows HLSL's.
            return self._construct(syntax.Construct(named, node.arguments, node.span))
        if self.scope.is_cg and member in ("emitVertex", "flatAttrib"):
            return streams.emit(node.name, list(map(self._emitted, node.arguments)), node.span)
        if self.scope.is_cg and member == "restartStrip":
            return streams.restart_strip(node.name, self._each(node.arguments), node.span)
        # The format of `printf` is the only use of a string, and nothing is printed.
        given = node.arguments[member in ("printf", "errorf") :]
        name, arguments = syntax.Name(member, node.name.span), self._each(given)
        if owner and (member in owner.methods or member in owner.broken):
            if member != node.name.text and owner.inherits_method(member):
                raise access.no_member(owner, name, "name the struct that declares it")
            is_within = self.scope.owner and self.scope.owner.is_a(owner)
            this = self._this(node.span) if is_within else None
            return calls.call_member(self.scope, owner, this, name, arguments, node.span)
        if not self.scope.is_cg and (hiding := self.scope.variable(node.name.text)):
            message = f"'{member}' is a variable here, so it cannot be called"
            note = f"rename the variable, which is declared at {hiding.name.span.location}"
            raise error("type-mismatch", message, name.span, note)
        return calls.call(self.scope, name, arguments, node.span)

    def _emitted(self, node: syntax.Expression) -> tuple[Expression, str | None]:
        match node:
            case syntax.Binary(":", value, syntax.Name(semantic)):
                return self.expression(value), semantic.upper()
        return self.expression(node), None

    def _assign(self, node: syntax.Assignment) -> Expression:
        target, value = self._pair(node.target, node.value)
        require_target(target)
        if operator := node.operator:
            if _is_bool(target.type) and operator in "+-*/%" and not self.scope.is_cg:
                raise error("type-mismatch", "a bool cannot be counted with", node.span)
            previous = tree.Previous(target.type, target.span)
            value = operators.binary(operator, previous, value, node.span)
        value = convert(value, target.type)
        return tree.Assign(target, value, bool(operator), node.is_postfix, target.type, node.span)

    def _construct(self, node: syntax.Construct) -> Expression:
        target, items = self.type(node.type), self._each(node.arguments)
        if not (self.scope.is_cg or isinstance(target, Numeric)):
            note = "use braces in a declaration, or a cast"
            raise error("type-mismatch", f"'{target}' has no constructor", node.span, note)
        if len(items) == 1 and (self.scope.is_cg or items[0].type.size == target.size == 1):
            return conversions.cast(items[0], target, node.span)
        return conversions.construct(items, target, node.span)


def _is_bool(of: Type) -> bool:
    return isinstance(of, Numeric) and of.base is types.BOOL
