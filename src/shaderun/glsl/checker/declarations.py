"""Checks structs and variables, as far as locals and globals have the same rules."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from shaderun import ir
from shaderun.diagnostics import Error, Span, error, unsupported
from shaderun.glsl.checker.conversions import construct, convert, parts
from shaderun.glsl.checker.expressions import ExpressionChecker
from shaderun.glsl.checker.scope import Scope
from shaderun.glsl.keywords import PRECISIONS
from shaderun.glsl.versions import RELAXED, SINCE_120
from shaderun.hlsl import syntax
from shaderun.hlsl.checker.declarations import require_size
from shaderun.hlsl.lowering import evaluate
from shaderun.hlsl.tree import Expression, Storage, Struct, Variable
from shaderun.hlsl.types import FLOAT, VOID, Array, Numeric, Type


class DeclarationChecker(ExpressionChecker):
    """``texts`` are the unit's tokens, which give the length of an array declared without one."""

    def __init__(self, scope: Scope, texts: Sequence[str]) -> None:
        super().__init__(scope)
        self._texts = texts
        self._unsized: set[Span] = set()
        self.lacks_precision = self.version.is_es and self.module.stage is ir.Stage.FRAGMENT
        """Only an ES fragment shader has no default precision for floats."""

    def specifier(self, node: syntax.Type, modifiers: Collection[str]) -> Type:
        of = self.named_type(node) if isinstance(node, syntax.TypeName) else self._struct(node)
        is_float = isinstance(of, Numeric) and of.base is FLOAT
        if is_float and self.lacks_precision and not any(x in modifiers for x in PRECISIONS):
            self.lacks_precision = False  # Once is enough.
            message, note = "floats have no precision here", "add 'precision mediump float;'"
            self.module.errors += error("invalid-declaration", message, node.span, note).diagnostics
        return of

    def fields(
        self, members: Sequence[syntax.Variables], allowed: Collection[str]
    ) -> dict[str, Variable]:
        found: dict[str, Variable] = {}
        for member in members:
            require_qualifiers(member.modifiers, allowed, "a member", member.span)
            base = self.specifier(member.type, member.modifiers)
            for each in member.declarators:
                name, words = each.name, frozenset(member.modifiers)
                if name.text in found:
                    raise error("redefinition", f"there is already a '{name.text}'", name.span)
                if each.initializer:
                    raise error("invalid-declaration", "a member cannot be initialized", name.span)
                of = self.array(require_value(base, name), each.dimensions, each.span)
                found[name.text] = Variable(name.text, of, "field", name.span, words)
        return found

    def variable(
        self, modifiers: Collection[str], base: Type, node: syntax.Declarator, storage: Storage
    ) -> Variable:
        name, (of, value) = node.name, self._initialized(require_value(base, node.name), node)
        if of.has_resources and storage != "uniform":
            message = "a sampler can only be a uniform or a parameter"
            raise error("invalid-declaration", message, name.span)
        if "const" in modifiers and value is None:
            raise error("invalid-declaration", f"the const '{name.text}' needs a value", name.span)
        is_known = "const" in modifiers and value is not None and self.is_constant(value)
        if value and self._needs_constant(modifiers, storage) and not self.is_constant(value):
            message = f"the value of '{name.text}' must be a constant"
            raise error("not-constant", message, value.span)
        constant = evaluate(value) if value and is_known else None
        variable = Variable(
            name.text, of, storage, name.span, frozenset(modifiers), None, None, value, constant
        )
        if is_known:
            self.scope.constants.add(variable)
        return variable

    def sizes_earlier_array(self, variable: Variable, node: syntax.Declarator) -> bool:
        """Whether this only gives a size to an array that was declared without one."""
        earlier = self.scope.names.maps[0].get(variable.name)
        if node.dimensions == (None,) and not node.initializer:
            self._unsized.add(variable.span)
        if not isinstance(earlier, Variable) or earlier.span not in self._unsized:
            return False
        if node.initializer:
            raise unsupported("an initializer where an array is declared again", node.span)
        self._unsized.remove(earlier.span)
        return parts(earlier.type)[:1] == parts(variable.type)[:1]

    @contextmanager
    def declaring(self, *names: syntax.Name) -> Iterator[None]:
        """Recovers from an error. Later uses of these names then report no further errors."""
        with self.module.recovering():
            try:
                yield
            except Error:
                for name in names:
                    self.scope.names.maps[0].setdefault(name.text, None)
                raise

    def _needs_constant(self, modifiers: Collection[str], storage: Storage) -> bool:
        if storage == "local":
            return "const" in modifiers and not self.version.has(RELAXED)
        return storage == "uniform" or "const" in modifiers or self.version.is_es

    def _struct(self, node: syntax.Struct) -> Struct:
        name = node.name.text if node.name else "struct"
        struct = Struct(name, self.fields(node.fields, ()), {})
        require_size(struct, node.span)
        if node.name:
            if len(self.scope.names.maps) == 1:
                first = self.module.structs.setdefault(name, struct)
                struct = first if first.leaves == struct.leaves else struct
            self.scope.declare(node.name, struct)
        return struct

    def _initialized(self, base: Type, node: syntax.Declarator) -> tuple[Type, Expression | None]:
        given, sizes, span = node.initializer, node.dimensions, node.span
        if given is None:
            is_unsized = sizes == (None,) and not self.version.is_es
            implied = self._implied_length(node.name) if is_unsized else None
            return self.array(base, sizes, span, implied), None
        if sizes:
            self.version.require(SINCE_120, "initializers of arrays", span)
        if isinstance(given, syntax.InitializerList):
            self.version.require(RELAXED, "initializers in braces", given.span)
            of = self.array(base, sizes, span, len(given.items))
            return of, self._listed(of, given)
        value = self.expression(given)
        length = value.type.length if isinstance(value.type, Array) else 1
        of = self.array(base, sizes, span, length)
        return of, convert(value, of, self.version)

    def _listed(self, of: Type, node: syntax.Expression) -> Expression:
        if not isinstance(node, syntax.InitializerList):
            return convert(self.expression(node), of, self.version)
        if len(node.items) != len(wanted := parts(of)):
            message = f"this list needs {len(wanted)} items, not {len(node.items)}"
            raise error("wrong-arguments", message, node.span)
        return construct(of, [*map(self._listed, wanted, node.items)], self.version, node.span)

    def _implied_length(self, name: syntax.Name) -> int:
        """One more than the highest number that the name is indexed with."""
        texts = self._texts
        numbers = (
            int(number)
            for word, opener, number in zip(texts, texts[1:], texts[2:], strict=False)
            if word == name.text and opener == "[" and number.isdecimal() and len(number) < 10
        )
        return max(numbers, default=0) + 1


def require_qualifiers(
    given: Sequence[str], allowed: Collection[str], what: str, span: Span
) -> None:
    """A precision is allowed everywhere."""
    for word in given:
        if word not in allowed and word not in (*PRECISIONS, "precise"):
            raise error("invalid-declaration", f"{what} cannot be '{word}'", span)
    if len(set(given)) < len(given):
        raise error("invalid-declaration", "a qualifier is repeated", span)


def require_value(of: Type, name: syntax.Name) -> Type:
    if of is VOID:
        raise error("invalid-declaration", f"'{name.text}' cannot be void", name.span)
    return of
