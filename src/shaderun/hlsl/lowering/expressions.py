"""Lowers expressions: to a list of scalar components, or to an lvalue for part of a variable."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import islice

from shaderun import ir
from shaderun.diagnostics import Span, limit_exceeded
from shaderun.hlsl import tree
from shaderun.hlsl.intrinsics import ATOMICS, Arithmetic
from shaderun.hlsl.intrinsics.buffers import element_address
from shaderun.hlsl.lowering import lvalues, memory
from shaderun.hlsl.lowering.lvalues import Components, Lvalue
from shaderun.hlsl.tree import Expression, Variable
from shaderun.hlsl.types import Base, Buffer, Numeric, Type, selection
from shaderun.ir import Op, Value

PROGRAM_SIZE_LIMIT = 400_000
"""Roughly the scalar operations of a program, with every call inlined."""
_LARGEST_TRACE = 256

_UNARY = {"-": Op.NEGATE, "!": Op.NOT, "~": Op.NOT}
_BINARY = {
    "+": Op.ADD,
    "-": Op.SUBTRACT,
    "*": Op.MULTIPLY,
    "/": Op.DIVIDE,
    "<": Op.LESS,
    "<=": Op.LESS_EQUAL,
    ">": Op.LESS,
    ">=": Op.LESS_EQUAL,
    "==": Op.EQUAL,
    "!=": Op.NOT_EQUAL,
    "&&": Op.AND,
    "||": Op.OR,
    "&": Op.AND,
    "|": Op.OR,
    "^": Op.XOR,
    "<<": Op.SHIFT_LEFT,
    ">>": Op.SHIFT_RIGHT,
}
_PATHS = (tree.Reference, tree.Swizzle, tree.Member, tree.Index)


class ExpressionLowering(ABC):
    """``depth`` counts the enclosing branches and loops whose conditions are not constant."""

    def __init__(self, stage: ir.Stage, tracing: bool) -> None:
        self.builder = ir.Builder(stage)
        self.arithmetic = Arithmetic(self.builder)
        self.lvalues: dict[Variable, Lvalue] = {}
        self.tracing = tracing
        self.depth = 0
        self._work = 0
        self._previous: list[Components] = []

    @abstractmethod
    def call(self, node: tree.Call) -> Components:
        """A call is lowered by lowering the statements of its function."""

    def rvalue(self, node: Expression) -> Components:
        builder = self.builder
        if not isinstance(node.type, Numeric):
            self.charge(node.type.size)
        if type(node) in _PATHS:
            return self.lvalue(node).load(builder)
        match node:
            case tree.Binary():
                return self._binary(node)
            case tree.Constant(value, of):
                return [builder.constant(value, of.kind)] * of.size
            case tree.Convert(operand, _, target):
                return self.convert(self.rvalue(operand), operand.type, target)
            case tree.Intrinsic():
                return self._intrinsic(node)
            case tree.Assign():
                return self._assign(node)
            case tree.Construct(items, target):
                return self._retyped([each for item in items for each in self.rvalue(item)], target)
            case tree.Call():
                return self.call(node)
            case tree.Previous():
                return self._previous[-1]
            case tree.Unary(operator, operand):
                return [builder.apply(_UNARY[operator], each) for each in self.rvalue(operand)]
            case tree.Conditional():
                return self._conditional(node)
        assert isinstance(node, tree.Comma)
        self.rvalue(node.first)
        return self.rvalue(node.second)

    def lvalue(self, node: Expression, is_target: bool = False) -> Lvalue:
        match node:
            case tree.Reference(variable):
                if variable not in self.lvalues:  # It is used within its own initializer.
                    self.lvalues[variable] = lvalues.allocate(variable.name, node.type, self.depth)
                return self.lvalues[variable]
            case tree.Swizzle(base, _, components, result):
                return self.lvalue(base, is_target).swizzle(components, result)
            case tree.Member(base, name, result):
                return self.lvalue(base, is_target).field(name, result)
            case tree.Index(base, position) if isinstance(base.type, Buffer):
                where, handles = self.rvalue(position), self.rvalue(base)
                self.locate(node.span)
                element = element_address(self.arithmetic, handles, where)
                return memory.element_lvalue(base.type, element)
            case tree.Index(base, position, result):
                index = self.rvalue(position)[0]  # FXC evaluates it before what it indexes.
                whole = self.lvalue(base, is_target)
                if not (isinstance(index, ir.Constant) or whole.is_cheap_to_index):
                    copy = lvalues.allocate("array", whole.type, self.depth)
                    copy.store(self.builder, self.load(whole), self.depth)
                    whole = copy
                return whole.element(self.builder, index, result)
            case tree.Convert(operand, _, result) if tree.is_upcast(node):
                return Lvalue(result, self.lvalue(operand, is_target).parts[: len(result.leaves)])
            case tree.Convert(operand, _, result) if is_target:
                return self.lvalue(operand, True).swizzle(selection(operand.type, result), result)
        return self.fixed(node.type, self.rvalue(node))

    def snapshot(self, node: Expression) -> Lvalue:
        """Captures a value against later assignments. Immutable storage is not copied."""
        lvalue = self.lvalue(node)
        return lvalue if lvalue.is_fixed else self.fixed(node.type, self.load(lvalue))

    def fixed(self, of: Type, components: Components) -> Lvalue:
        return lvalues.fixed(of, components, self.depth)

    def load(self, lvalue: Lvalue) -> Components:
        self.charge(lvalue.type.size)
        return lvalue.load(self.builder)

    def zeros(self, of: Type) -> Components:
        self.charge(of.size)
        return [
            self.builder.constant(0, each.kind) if isinstance(each, Base) else None
            for each in of.component_types
        ]

    def convert(self, components: Components, source: Type, target: Type) -> Components:
        if source.size != target.size:
            components = [components[position] for position in selection(source, target)]
        return self._retyped(components, target)

    def write(self, target: Expression, lvalue: Lvalue, components: Components, span: Span) -> None:
        self.locate(span)
        if lvalue.is_in_memory:
            memory.require_whole_texel(target)
        lvalue.store(self.builder, components, self.depth)
        if self.tracing:
            self.trace(_spelling(target), target.type, components, span)

    def trace(self, name: str, of: Type, components: Components, span: Span) -> None:
        """Each member of a struct is reported by itself."""
        if not self.tracing or span.source.origin == "library" or of.size > _LARGEST_TRACE:
            return
        self.builder.span = span
        for leaf, (store, _, _) in zip(of.leaves, self.fixed(of, components).parts, strict=True):
            if isinstance(store, lvalues.Fixed):
                self.builder.trace(name + leaf.path, store.components, leaf.shape)

    def locate(self, span: Span) -> None:
        """Sets the current span. Library code is attributed to the user's line that called it."""
        present = self.builder.span
        if span.source.origin != "library" or not present or present.source.origin == "library":
            self.builder.span = span

    def charge(self, work: int) -> None:
        """Enforces the size limit. ``work`` counts effort that emits no IR, to bound that too."""
        self._work += work
        if self.builder.size + self._work // 4 > PROGRAM_SIZE_LIMIT:
            what = "the number of operations in a program"
            raise limit_exceeded(what, PROGRAM_SIZE_LIMIT, self.builder.span)

    def _retyped(self, components: Components, target: Type) -> Components:
        convert = self.builder.convert
        if isinstance(target, Numeric):
            kind = target.kind
            return [each if each.type is kind else convert(each, kind) for each in components]
        pairs = zip(components, target.component_types, strict=True)
        return [convert(each, to.kind) if isinstance(to, Base) else each for each, to in pairs]

    def _binary(self, node: tree.Binary) -> Components:
        operator = node.operator
        if operator in ("+", "-") and node.type.kind is ir.Type.FLOAT:
            if product := _product(node.left):
                a, b, c = map(self.rvalue, (product.left, product.right, node.right))
                return self._fused(node, a, b, self._negated(c) if operator == "-" else c)
            if product := _product(node.right):
                c, a, b = map(self.rvalue, (node.left, product.left, product.right))
                return self._fused(node, self._negated(a) if operator == "-" else a, b, c)
        left, right = self.rvalue(node.left), self.rvalue(node.right)
        self.locate(node.span)
        if operator == "%":
            return list(map(self.arithmetic.remainder, left, right))
        if operator in (">", ">="):
            left, right = right, left
        op, apply = _BINARY[operator], self.builder.apply
        return [apply(op, a, b) for a, b in zip(left, right, strict=True)]

    def _negated(self, components: Components) -> Components:
        return list(map(self.arithmetic.negate, components))

    def _fused(self, node: tree.Binary, *operands: Components) -> Components:
        self.locate(node.span)
        return [self.builder.apply(Op.FMA, *row) for row in zip(*operands, strict=True)]

    def _conditional(self, node: tree.Conditional) -> Components:
        tests, first, second = map(self.rvalue, (node.condition, node.if_true, node.if_false))
        self.locate(node.span)
        return list(map(self._choose, tests * len(first), first, second))

    def _choose(self, test: Value, if_true: object, if_false: object) -> object:
        if isinstance(if_true, Value) and isinstance(if_false, Value):
            return self.builder.apply(Op.SELECT, test, if_true, if_false)
        if isinstance(test, ir.Constant):
            return if_true if test.value else if_false
        raise lvalues.unresolved_texture(self.builder)

    def _assign(self, node: tree.Assign) -> Components:
        lvalue = self.lvalue(node.target, is_target=True)
        previous = lvalue.load(self.builder) if node.is_compound else []
        self._previous.append(previous)
        components = self.rvalue(node.value)
        self._previous.pop()
        self.write(node.target, lvalue, components, node.span)
        return previous if node.gives_previous else components

    def _intrinsic(self, node: tree.Intrinsic) -> Components:
        overload, count = node.overload, len(node.overload.parameters)
        first = self._destination(node)
        inputs = [*first, *map(self.rvalue, node.arguments[len(first) : count])]
        self.locate(node.span)
        built = iter(overload.build(self.arithmetic, *inputs))
        result = list(islice(built, node.type.size))
        for target, output in zip(node.arguments[count:], overload.outputs, strict=True):
            value = self.convert(list(islice(built, output.size)), output, target.type)
            self.write(target, self.lvalue(target, is_target=True), value, node.span)
        return result

    def _destination(self, node: tree.Intrinsic) -> list[Components]:
        """An atomic function gets the address of its first argument, in place of its value."""
        if node.name not in ATOMICS or node.arguments[0].type.has_resources:
            return []
        memory.require_atomic_target(node)
        return [self.lvalue(node.arguments[0], is_target=True).addresses(self.builder)]


def _product(node: Expression) -> tree.Binary | None:
    """The float multiplication that an operand is, looking through changes of precision."""
    size = node.type.size
    while type(node) is tree.Convert and not node.is_explicit:
        node = node.operand
    if type(node) is tree.Binary and node.operator == "*":
        return node if node.type.kind is ir.Type.FLOAT and node.type.size == size else None
    return None


def _spelling(target: Expression) -> str:
    match target:
        case tree.Member(base, name) | tree.Swizzle(base, name):
            return f"{_spelling(base)}.{name}"
        case tree.Index(base, position):
            return f"{_spelling(base)}[{position.span.text}]"
        case tree.Convert(operand):
            return _spelling(operand)
        case tree.Reference(variable):
            return variable.name
    return target.span.text
