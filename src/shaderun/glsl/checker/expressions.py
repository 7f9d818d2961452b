"""Checks expressions, and the types and sizes that are written in them."""

from __future__ import annotations

from shaderun.diagnostics import Span, error, suggest, unsupported
from shaderun.glsl.checker import operators
from shaderun.glsl.checker.calls import call
from shaderun.glsl.checker.conversions import construct, convert, parts
from shaderun.glsl.checker.scope import Scope
from shaderun.glsl.types import BOOL_TYPE, BUILT_IN_TYPES, FLOAT_TYPE, INT_TYPE, spelling
from shaderun.glsl.versions import RELAXED, SINCE_120, SINCE_130, Feature
from shaderun.hlsl import syntax, tree
from shaderun.hlsl.checker.declarations import require_size
from shaderun.hlsl.lowering import evaluate
from shaderun.hlsl.tree import Expression, Struct
from shaderun.hlsl.types import UINT, VOID, Array, Numeric, Type, numeric, vector

_LETTERS = ("xyzw", "rgba", "stpq")
_INTEGERS = (INT_TYPE, numeric(UINT))
_ARRAYS_OF_ARRAYS = Feature(430, 310)


class ExpressionChecker:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.module = scope.module
        self.version = scope.version

    def expression(self, node: syntax.Expression) -> Expression:
        check = self.expression
        match node:
            case syntax.Name():
                variable = self.scope.variable(node)
                return tree.Reference(variable, variable.type, node.span)
            case syntax.Literal():
                return self._literal(node)
            case syntax.Binary(",", first, second, span):
                left, right = check(first), check(second)
                return tree.Comma(left, right, right.type, span)
            case syntax.Binary(symbol, first, second, span):
                return operators.binary(symbol, check(first), check(second), self.version, span)
            case syntax.Member(base, name, span):
                return self._member(check(base), name, span)
            case syntax.Call():
                return self._call(node)
            case syntax.Assignment():
                return self._assignment(node)
            case syntax.Index(base, position, span):
                return self._index(check(base), check(position), span)
            case syntax.Unary(symbol, operand, span):
                return operators.unary(symbol, check(operand), self.version, span)
            case syntax.Conditional():
                return self._conditional(node)
            case syntax.MethodCall():
                return self._length(node)
            case syntax.Cast(syntax.TypeName() as of, sizes, syntax.InitializerList(items), span):
                self.version.require(SINCE_120, "constructors of arrays", span)
                array = self.array(self.named_type(of), sizes, span, len(items))
                return construct(array, [*map(check, items)], self.version, span)
        raise error("syntax-error", "a list in braces can only initialize a variable", node.span)

    def condition(self, node: syntax.Expression) -> Expression:
        return convert(self.expression(node), BOOL_TYPE, self.version, " for a condition")

    def is_constant(self, value: Expression) -> bool:
        for each in tree.walk(value):
            if isinstance(each, tree.Call) or tree.targets(each):
                return False
            variable = each.variable if isinstance(each, tree.Reference) else None
            if variable and variable.constant is None and variable not in self.scope.constants:
                return False
        return True

    def integer(self, node: syntax.Expression, role: str) -> int:
        value = self.expression(node)
        if value.type not in _INTEGERS:
            raise error("type-mismatch", f"{role} must be an integer", node.span)
        if not self.is_constant(value):
            raise error("not-constant", f"{role} must be a constant", node.span)
        if (components := evaluate(value)) is None:
            raise unsupported(f"a transcendental function in {role}", node.span)
        return int(components[0])

    def named_type(self, node: syntax.TypeName) -> Type:
        return self.scope.type(syntax.Name(node.name, node.span))

    def array(
        self, of: Type, sizes: syntax.Dimensions, span: Span, implied: int | None = None
    ) -> Type:
        """``implied`` is the length that stands for a first ``[]``."""
        if len(sizes) > 1:
            self.version.require(_ARRAYS_OF_ARRAYS, "arrays of arrays", span)
        for depth, size in reversed([*enumerate(sizes)]):
            if size is None and (depth or implied is None):
                raise error("invalid-declaration", "this array needs a size", span)
            length = self.integer(size, "the size of an array") if size else implied or 0
            if length < 1 or of is VOID:
                raise error("invalid-declaration", "an array needs at least one element", span)
            require_size(of := Array(of, length), span)
        return of

    def _literal(self, node: syntax.Literal) -> Expression:
        value, suffix, span = node.value, node.suffix, node.span
        match value, suffix:
            case bool(), _:
                return tree.Constant(bool(value), BOOL_TYPE, span)
            case int(), "" | "u":
                if suffix:
                    self.version.require(SINCE_130, "unsigned integers", span)
                if int(value) >> 32 and self.version.has(SINCE_130):
                    raise error("syntax-error", "this integer does not fit in 32 bits", span)
                return tree.Constant(int(value), _INTEGERS[bool(suffix)], span)
            case float(), "" | "f":
                if suffix and self.version.is_es:  # Desktop drivers take it in any version.
                    self.version.require(SINCE_120, "the suffix 'f'", span)
                return tree.Constant(float(value), FLOAT_TYPE, span)
            case float(), "lf":
                raise unsupported("the type 'double'", span)
        what = "strings" if isinstance(value, str) else f"suffix '{suffix}'"
        raise error("syntax-error", f"GLSL has no {what}", span)

    def _call(self, node: syntax.Call) -> Expression:
        name, meaning = node.name, self.scope.meaning(node.name)
        arguments = [self.expression(each) for each in node.arguments]
        if isinstance(meaning, tree.Variable):
            raise error("type-mismatch", f"'{name.text}' is a variable, not a function", name.span)
        if isinstance(meaning, Struct) or (not meaning and name.text in BUILT_IN_TYPES):
            return construct(self.scope.type(name), arguments, self.version, node.span)
        if name.text == "ftransform" and not meaning and not arguments:
            names = (
                syntax.Name(x, node.span) for x in ("gl_ModelViewProjectionMatrix", "gl_Vertex")
            )
            matrix, vertex = map(self.expression, names)
            return operators.binary("*", matrix, vertex, self.version, node.span)
        return call(self.scope, name, meaning or (), arguments, node.span)

    def _assignment(self, node: syntax.Assignment) -> Expression:
        target, value, span = self.expression(node.target), self.expression(node.value), node.span
        operators.require_target(target)
        of = target.type
        if isinstance(of, Array):
            self.version.require(SINCE_120, "assignments of whole arrays", span)
        if node.operator:
            if node.is_increment and isinstance(of, Numeric):  # The 1 of ++ suits any type.
                value = tree.Constant(1, numeric(of.base), span)
            value = operators.binary(
                node.operator, tree.Previous(of, span), value, self.version, span
            )
        value = convert(value, of, self.version)
        return tree.Assign(target, value, bool(node.operator), node.is_postfix, of, span)

    def _conditional(self, node: syntax.Conditional) -> Expression:
        condition, branches = self.condition(node.condition), (node.if_true, node.if_false)
        first, second = map(self.expression, branches)
        first, second = operators.balanced(first, second, self.version)
        second = convert(second, first.type, self.version, " to match the other side of ':'")
        if isinstance(first.type, Array):
            self.version.require(SINCE_120, "choices between arrays", node.span)
        return tree.Conditional(condition, first, second, first.type, node.span)

    def _member(self, base: Expression, name: syntax.Name, span: Span) -> Expression:
        of = base.type
        if isinstance(of, Struct):
            if name.text in of.fields:
                return tree.Member(base, name.text, of.fields[name.text].type, span)
        elif isinstance(of, Numeric) and not of.is_matrix:
            for letters in _LETTERS:
                components = tuple(map(letters[: of.size].find, name.text))
                if len(components) <= 4 and -1 not in components:
                    if not of.shape:
                        self.version.require(RELAXED, "swizzles of scalars", span)
                    result = vector(of.base, len(components))
                    return tree.Swizzle(base, name.text, components, result, span)
        message = f"'{spelling(of)}' has no member '{name.text}'"
        notes = suggest(name.text, of.fields) if isinstance(of, Struct) else ()
        raise error("unknown-member", message, name.span, *notes)

    def _index(self, base: Expression, position: Expression, span: Span) -> Expression:
        if not isinstance(base.type, Array | Numeric) or not (elements := parts(base.type)):
            raise error("type-mismatch", f"a '{spelling(base.type)}' cannot be indexed", base.span)
        if position.type not in _INTEGERS:
            message = f"an index must be an integer, but this is a '{spelling(position.type)}'"
            raise error("type-mismatch", message, position.span)
        if known := evaluate(position):
            if not 0 <= known[0] < len(elements):
                message = f"'{spelling(base.type)}' has no element {known[0]}"
                raise error("index-out-of-range", message, position.span)
            position = tree.Constant(known[0], INT_TYPE, position.span)
        return tree.Index(base, position, elements[0], span)

    def _length(self, node: syntax.MethodCall) -> Expression:
        of, name = self.expression(node.base).type, node.name
        if name.text != "length" or node.arguments or isinstance(of, Struct) or not parts(of):
            message = f"'{spelling(of)}' has no method '{name.text}'"
            raise error("unknown-member", message, name.span)
        since = SINCE_120 if isinstance(of, Array) else RELAXED
        self.version.require(since, f"the length() of a '{spelling(of)}'", name.span)
        return tree.Constant(len(parts(of)), INT_TYPE, node.span)
