"""Rewrites expressions: spells out Cg's implicit conversions, and what GLSL writes otherwise.

A node that needs no change keeps its text, and only its children are edited in place.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from shaderun import ir
from shaderun.diagnostics import Expansion, Span
from shaderun.hlsl import tree
from shaderun.hlsl.types import FLOAT, Array, Numeric, Type, numeric
from shaderun.ogre.translation.refusal import macro_refusal, untranslatable
from shaderun.ogre.translation.source.code import (
    LANES,
    Code,
    Form,
    by_rows,
    call,
    converted,
    is_oblong,
    is_square,
    splat,
)
from shaderun.ogre.translation.source.constants import is_one_operand, scalar_constant
from shaderun.ogre.translation.source.document import Document, contains
from shaderun.ogre.translation.source.intrinsics import (
    SCALAR_ARGUMENTS,
    Invocation,
    is_signed_power,
    translate_call,
)
from shaderun.ogre.translation.source.rewriter import Rewriter
from shaderun.ogre.translation.source.sources import Sources
from shaderun.ogre.translation.source.uniforms import stored_type
from shaderun.ogre.translation.source.words import has_open_exponent

_ARITHMETIC = ("+", "-", "*", "/")
_COMPARISONS = {
    "<": "lessThan",
    "<=": "lessThanEqual",
    ">": "greaterThan",
    ">=": "greaterThanEqual",
    "==": "equal",
    "!=": "notEqual",
}
_LOGICAL = {"&&": "min", "||": "max"}


@dataclass
class Expressions:
    """``renamed`` is by the span of a variable's declaration, which all variants share.

    ``uniforms`` has those of them that stand for a uniform, and not for a copy of one.
    """

    sources: Sources
    document: Document
    rewriter: Rewriter
    is_vertex: bool
    renamed: Mapping[Span, str] = field(default_factory=dict)
    uniforms: frozenset[Span] = frozenset()

    def rewrite(self, node: tree.Expression, code: Code | None = None) -> None:
        """Puts ``code``, or else the node's own, where the node stands."""
        self.rewriter.replace(self.extent(node), *(code or self.code(node)).parts)

    def extent(self, node: tree.Expression) -> Span:
        """With its parentheses."""
        return self.document.grouped(node.span) or node.span

    def code(self, node: tree.Expression, as_scalar: bool = False) -> Code:
        """What stands for its extent. ``as_scalar`` leaves a scalar that is splatted a scalar."""
        if isinstance(node, tree.Convert) and not node.is_explicit:
            return self._conversion(node, as_scalar)
        inner = self._ungrouped(node, as_scalar)
        if (extent := self.extent(node)) == node.span:
            return inner
        self.rewriter.replace(node.span, *inner.parts)
        return Code.of(extent, form=Form.PARENTHESIZED)

    def _ungrouped(self, node: tree.Expression, as_scalar: bool) -> Code:
        if _has_other_meaning(node) and not self.document.is_balanced(node.span):
            raise macro_refusal("this operation", node.span)
        _require_no_skipped_store(node)
        match node:
            case tree.Constant():
                scalar = scalar_constant(node, self.document)
                stays_scalar = as_scalar and self._is_bare_number(node)
                return scalar if stays_scalar else splat(scalar, node.type)
            case _ if self._is_from_macro(node):
                return self._in_macro(node)
            case tree.Reference():
                return self._reference(node)
            case tree.Convert():
                return self._cast(node)
            case tree.Swizzle():
                return self._swizzle(node)
            case tree.Index():
                return self._index(node)
            case tree.Construct():
                return self._construct(node)
            case tree.Unary("!", operand) if node.type.size > 1:
                return call("not", self.code(operand))
            case tree.Binary():
                return self._binary(node)
            case tree.Conditional(condition) if condition.type.size > 1:
                return call("choose", *map(self.code, _children(node)))
            case tree.Assign():
                return self._assign(node)
            case tree.Call():
                return self._call(node)
            case tree.Intrinsic():
                return self._intrinsic(node)
        return self._kept(node, *map(self.code, _children(node)))

    def _kept(self, node: tree.Expression, *children: Code) -> Code:
        """The node's own text, with this code for its children."""
        for child, code in zip(_children(node), children, strict=False):
            self.rewrite(child, code)
        loose = tree.Unary | tree.Binary | tree.Conditional | tree.Comma | tree.Assign
        return Code.of(node.span, form=Form.LOOSE if isinstance(node, loose) else Form.POSTFIX)

    def _is_bare_number(self, node: tree.Constant) -> bool:
        """Whether it is written without a cast or a constructor. It may have a sign."""
        return len(self.document.within(node.span)) <= 2

    def _is_from_macro(self, node: tree.Expression) -> bool:
        """Whether a macro wrote its operator or its name, so that we cannot edit that."""
        if isinstance(node.span, Expansion):
            return True
        if isinstance(node, tree.Call | tree.Assign):  # Defaults and the 1 of a++ lie elsewhere.
            return False
        spans = [each.span for each in _children(node)]
        return any(each == node.span or not contains(node.span, each) for each in spans)

    def _in_macro(self, node: tree.Expression) -> Code:
        """Only what stands outside the macro's definition is edited."""
        if _has_other_meaning(node):
            raise macro_refusal("this operation", node.span)
        _require_no_skipped_store(node)
        if is_signed_power(node) and any(
            has_open_exponent(each.tokens) for each in self.sources.macros_in(node.span)
        ):
            raise macro_refusal("an odd power whose exponent is no plain number", node.span)
        if isinstance(node, tree.Reference) and self._is_renamed(node.variable):
            raise macro_refusal(f"the name '{node.variable.name}'", node.span)
        for child in _children(node):
            if contains(node.span, child.span) and child.span != node.span:
                self.rewrite(child)
            elif not isinstance(child, tree.Constant):
                self._in_macro(child)
        is_operand = isinstance(node.span, Expansion) and is_one_operand(node.span)
        is_tight = is_operand and not isinstance(node, tree.Unary)
        return Code.of(node.span, form=Form.POSTFIX if is_tight else Form.LOOSE)

    def _is_renamed(self, variable: tree.Variable) -> bool:
        """Whether it has another name here than a macro's definition has for it."""
        return self.renamed.get(variable.span) not in (None, self.sources.name(variable))

    def _conversion(self, node: tree.Convert, as_scalar: bool) -> Code:
        source, target = node.operand.type, node.type
        if as_scalar and source.size == 1 and isinstance(target, Numeric):
            target = numeric(target.base)
        return converted(self.code(node.operand), source, target, node.span)

    def _cast(self, node: tree.Convert) -> Code:
        operand = self.code(node.operand)
        code = converted(operand, node.operand.type, node.type, node.span)
        if code is not operand:
            return code
        return operand.tight if node.span.text.startswith("(") else self._kept(node, operand)

    def _reference(self, node: tree.Reference) -> Code:
        variable = node.variable
        code = Code.of(self.renamed.get(variable.span, node.span))
        if (stored := self._stored_type(node)) != node.type and isinstance(stored, Array):
            what = f"a use of the whole array '{variable.name}', whose elements Ogre pads"
            raise untranslatable(what, node.span)
        return converted(code, stored, node.type, node.span)

    def _stored_type(self, node: tree.Expression) -> Type:
        if not isinstance(node, tree.Reference):
            return node.type
        is_uniform = node.variable.storage == "uniform" or node.variable.span in self.uniforms
        return stored_type(node.type) if is_uniform else node.type

    def _swizzle(self, node: tree.Swizzle) -> Code:
        base = node.base
        assert isinstance(base.type, Numeric)
        if base.type.is_matrix:
            matrix, width = self.code(base), base.type.shape[1]
            places = (map(str, divmod(each, width)) for each in node.components)
            return _gathered(node, [_element(matrix, base.type, *each) for each in places])
        if len(node.components) == 1 and (row := _row_of_square(base)):
            matrix, position = self.code(row.base), self.code(row.position)
            return _element(matrix, row.base.type, position, str(node.components[0]))
        if base.type.size == 1:
            return splat(self.code(base), node.type)
        if node.name[0] in "stpq":
            return self.code(base).swizzled("".join(LANES[each] for each in node.components))
        return self._kept(node, self.code(base))

    def _index(self, node: tree.Index) -> Code:
        base, position = node.base, self.code(node.position)
        if row := _row_of_square(base):
            matrix, number = self.code(row.base), self.code(row.position)
            return _element(matrix, row.base.type, number, position)
        stored = self._stored_type(base)
        if isinstance(base, tree.Reference) and isinstance(stored, Array):
            array = Code.of(self.renamed.get(base.variable.span, base.span))
            return converted(
                self._kept(node, array, position), stored.element, node.type, node.span
            )
        if is_square(base.type):
            return Code.of(by_rows(self.code(base), base.type), "[", position, "]")
        return self._kept(node, self.code(base), position)

    def _construct(self, node: tree.Construct) -> Code:
        if not isinstance(node.type, Numeric):
            raise untranslatable(f"a constructor of '{node.type}'", node.span)
        code = self._kept(node, *(by_rows(self.code(each), each.type) for each in node.items))
        if name := constructor_from_rows(node.type, node.items):
            self.rewriter.replace(self.document.within(node.span)[0].span, name)
            return code
        return by_rows(code, node.type)

    def _binary(self, node: tree.Binary) -> Code:
        operands = node.left, node.right
        if function := _function_for(node):
            return call(function, *map(self.code, operands))
        if node.operator in _LOGICAL and node.type.size > 1:
            ones = node.type.of(FLOAT)
            pair = (converted(self.code(each), each.type, ones, node.span) for each in operands)
            return converted(call(_LOGICAL[node.operator], *pair), ones, node.type, node.span)
        mixes = node.operator in _ARITHMETIC and not all(map(_is_splatted, operands))
        return self._kept(node, *(self.code(each, as_scalar=mixes) for each in operands))

    def _assign(self, node: tree.Assign) -> Code:
        _require_writable(node.target)
        if node.gives_previous or node.span.text.startswith(("++", "--")):
            return self._kept(node, self.code(node.target))
        row = _row_of_square(node.target)
        operation = node.value.operand if isinstance(node.value, tree.Convert) else node.value
        if not node.is_compound:
            value = self.code(node.value)
        elif (right := _plain_right_side(node.value)) and not row:
            self.rewrite(right, self.code(right, as_scalar=True))
            return self._kept(node, self.code(node.target))
        else:
            assert isinstance(operation, tree.Binary)
            value = converted(
                self._spelled_out(node, operation), operation.type, node.type, node.span
            )
        if row:
            return call("setRow", self.code(row.base), self.code(row.position), value)
        if node.is_compound:
            return Code.of(self.code(node.target), " = ", value, form=Form.LOOSE)
        return self._kept(node, self.code(node.target), value)

    def _spelled_out(self, node: tree.Assign, operation: tree.Binary) -> Code:
        """The ``a + b`` of ``a += b``."""
        left = converted(self.code(node.target), node.type, operation.left.type, node.span)
        right = self.code(operation.right)
        if function := _function_for(operation):
            return call(function, left, right)
        return Code.of(left, f" {operation.operator} ", right.tight, form=Form.LOOSE)

    def _call(self, node: tree.Call) -> Code:
        given = [each for each in node.arguments if contains(node.span, each.span)]
        for parameter, argument in zip(node.function.parameters, given, strict=False):
            if parameter.direction == "in":
                self.rewrite(argument)
                continue
            _require_writable(argument)
            if _row_of_square(argument):
                raise untranslatable("a matrix's row as an out argument", argument.span)
            self.rewrite(argument)
        if defaults := node.arguments[len(given) :]:  # GLSL has none.
            declared = replace(self, document=self.sources.document(node.function.span.source))
            texts = [piece for each in defaults for piece in (", ", declared.code(each))]
            closer = self.document.within(node.span)[-1].span
            self.rewriter.replace(closer, *Code.of(*texts[not given :], ")").parts)
        return Code.of(node.span)

    def _intrinsic(self, node: tree.Intrinsic) -> Code:
        name = self.document.within(node.span)[0]
        if name.text != node.name:
            raise untranslatable(f"the method '{node.name}'", node.span)
        scalars = _scalar_arguments(node)
        arguments = [self.code(x, at in scalars) for at, x in enumerate(node.arguments)]
        written = translate_call(node, arguments, self.is_vertex)
        if not isinstance(written, Invocation):
            return written
        self.rewriter.replace(name.span, written.name)
        return self._kept(node, *written.arguments)


def constructor_from_rows(of: Type, items: Sequence[tree.Expression]) -> str | None:
    """Ogre's function for a square matrix, if it has one for these items."""
    has_rows = all(each.type.size == len(items) for each in items)
    return "mtxFromRows" if is_square(of) and has_rows and len(items) > 2 else None


def _children(node: tree.Expression) -> list[tree.Expression]:
    return [each for each in tree.children(node) if isinstance(each, tree.Expression)]


def _is_splatted(node: tree.Expression) -> bool:
    if isinstance(node, tree.Convert) and not node.is_explicit:
        return node.operand.type.size == 1 < node.type.size
    return isinstance(node, tree.Constant) and node.type.size > 1 and "(" not in node.span.text


def _scalar_arguments(node: tree.Intrinsic) -> Sequence[int]:
    """The positions of the arguments that need no splat."""
    scalars = SCALAR_ARGUMENTS.get(node.name, ())
    splatted = [_is_splatted(each) for each in node.arguments]
    has_overload = all(splatted[at] for at in scalars) and not all(splatted)
    return scalars if has_overload or node.name == "mul" else ()


def _has_other_meaning(node: tree.Expression) -> bool:
    """Whether its text means something else in GLSL, so that it cannot stay in a macro."""
    match node:
        case tree.Index(base) | tree.Swizzle(base) if is_square(base.type):
            return True
        case tree.Binary():
            return _function_for(node) is not None
        case tree.Intrinsic("mul", _, arguments):
            is_dot = node.type.size == 1 < arguments[0].type.size
            return is_dot or any(is_oblong(each.type) for each in arguments)
    return False


def _function_for(node: tree.Binary) -> str | None:
    """What stands for an operator that GLSL lacks for these operands, or reads otherwise."""
    if node.operator == "%" and node.type.kind is ir.Type.FLOAT:
        return "fmod"
    if node.operator == "*" and node.type.is_matrix:
        return None if any(map(_is_splatted, (node.left, node.right))) else "matrixCompMult"
    return _COMPARISONS.get(node.operator) if node.type.size > 1 else None


def _plain_right_side(value: tree.Expression) -> tree.Expression | None:
    """The ``b`` of ``a += b``, if GLSL takes the assignment in that form."""
    operation = value.operand if isinstance(value, tree.Convert) else value
    if not isinstance(operation, tree.Binary) or _function_for(operation):
        return None
    target = operation.left.operand if isinstance(operation.left, tree.Convert) else operation.left
    assert isinstance(target.type, Numeric)
    is_alike = (target.type.kind, target.type.shape) == (operation.type.kind, operation.type.shape)
    return operation.right if is_alike else None


def _row_of_square(node: tree.Expression) -> tree.Index | None:
    return node if isinstance(node, tree.Index) and is_square(node.base.type) else None


def _element(matrix: Code, of: Type, row: Code | str, column: Code | str) -> Code:
    if is_square(of):
        return call("element", matrix.tight, row, column)
    return Code.of(matrix.tight, "[", row, "][", column, "]")


def _gathered(node: tree.Swizzle, elements: Sequence[Code]) -> Code:
    return elements[0] if len(elements) == 1 else call(f"vec{node.type.size}", *elements)


def _require_no_skipped_store(node: tree.Expression) -> None:
    """Cg runs every side of ``?:``, ``&&`` and ``||``, and GLSL only those that it needs."""
    match node:
        case tree.Conditional(first) | tree.Binary("&&" | "||", first) if first.type.size == 1:
            if tree.written(x for side in _children(node)[1:] for x in tree.walk(side)):
                note = "Cg always runs it and GLSL may not; make it a statement of its own"
                raise untranslatable("an assignment in a side of ?:, && or ||", node.span, note)


def _require_writable(target: tree.Expression) -> None:
    variable = tree.root(target)
    if variable and variable.storage == "uniform":
        raise untranslatable(f"a write to the global uniform '{variable.name}'", target.span)
    if not isinstance(target, tree.Swizzle) or target.type.size == 1:
        return
    if len(target.base.type.leaves[0].shape) == 2 or _row_of_square(target.base):
        raise untranslatable("a write to several elements of a matrix", target.span)
