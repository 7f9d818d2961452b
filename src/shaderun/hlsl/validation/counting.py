"""The part of a function's summary that concerns loops, and the integers that they count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from shaderun import ir
from shaderun.hlsl import tree
from shaderun.hlsl.lowering import counters, evaluate
from shaderun.hlsl.tree import Expression, Variable
from shaderun.hlsl.types import Numeric

MOST_UNROLLED = 1024
"""The number of steps at which FXC gives up."""
_MOST_UNROLLED_UNASKED = 200
_CHEAP_INTRINSICS = ("abs", "clamp", "cross", "dot", "lerp", "mad", "max", "min", "mul", "saturate")
_CHEAP_NODES = (
    *(tree.Block, tree.Evaluate, tree.Declare, tree.Assign, tree.Previous, tree.Constant),
    *(tree.Member, tree.Swizzle, tree.Convert, tree.Construct),
)


def counted_loops(nodes: Iterable[tree.Node]) -> Iterator[tuple[int, tuple[Variable, range]]]:
    """Each loop like ``for (int i = 0; i < 4; i++)``: its ``id``, its counter and the values."""
    for loop in nodes:
        match loop:
            case tree.Loop(
                tree.Binary("<" | "<=" as test, tree.Reference(counter), limit),
                _,
                tree.Assign(_, tree.Binary("+", tree.Previous(), step)),
            ) if counters(loop) == {counter} and counter.initializer and _number(step) == 1:
                first, last = _number(counter.initializer), _number(limit)
                if first is not None and last is not None and last - first < MOST_UNROLLED:
                    yield id(loop), (counter, range(first, last + (test == "<=")))


def is_cheap_to_unroll(loop: tree.Loop) -> bool:
    """Whether FXC unrolls it unasked, as it does a counted loop of simple arithmetic.

    A branch, a division, a sine or a texture makes FXC keep the loop. A call, a local array or
    the negation of an integer may.
    """
    ranges = {} if loop.hint else dict(each for _, each in counted_loops([loop]))
    is_short = any(len(each) <= _MOST_UNROLLED_UNASKED for each in ranges.values())
    return is_short and all(_is_cheap(each, ranges) for each in tree.walk(loop.body))


def _is_cheap(node: tree.Node, ranges: dict[Variable, range]) -> bool:
    match node:
        case tree.Binary(operator):
            return operator in ("+", "*") or (operator == "-" and _is_float(node))
        case tree.Unary():
            return _is_float(node)
        case tree.Intrinsic(name):
            return name in _CHEAP_INTRINSICS and _is_float(node)
        case tree.Index(tree.Reference(array), position) if array.storage == "uniform":
            return bool(_values(position, ranges)) and not tree.is_element(node)
        case tree.Reference(variable):
            return not variable.is_shared
    return isinstance(node, _CHEAP_NODES)


def _is_float(node: Expression) -> bool:
    return isinstance(node.type, Numeric) and node.type.kind is ir.Type.FLOAT


def _number(expression: Expression) -> int | None:
    components = evaluate(expression)
    return int(components[0]) if components and abs(components[0]) < 2**31 else None


def may_not_end(loop: tree.Loop) -> bool:
    """Whether it is unrolled, changes nothing that its condition reads, or tests ``uint >= n``."""
    if loop.hint == "unroll" and not loop.max_iterations:
        return True
    tested = list(tree.walk(loop.condition))
    read = {each.variable for each in tested if type(each) is tree.Reference}
    is_unsigned = any(isinstance(x.type, Numeric) and x.type.kind is ir.Type.UINT for x in read)
    is_at_least = type(loop.condition) is tree.Binary and loop.condition.operator == ">="
    return read.isdisjoint(tree.written(tree.walk(loop))) or (is_unsigned and is_at_least)


def may_be_out_of_bounds(node: tree.Node, ranges: dict[Variable, range]) -> bool:
    """Whether it may index past the end, write to a vector by index, or divide by zero."""
    match node:
        case tree.Index(base, position, element) if element.size and not tree.is_element(node):
            indices, length = _values(position, ranges), base.type.size // element.size
            return bool(indices) and (indices[0] < 0 or indices[-1] >= length)
        case tree.Assign(tree.Index(base, position) | tree.Swizzle(tree.Index(base, position))):
            return isinstance(base.type, Numeric) and not _values(position, ranges)
        case tree.Binary("/" | "%", _, divisor, of) if of.kind is not ir.Type.FLOAT:
            return 0 in _values(divisor, ranges)
    return False


def _values(number: Expression, ranges: dict[Variable, range]) -> range:
    """What an integer may be, or nothing if that is not plain to see."""
    match number:
        case tree.Convert(operand):
            return _values(operand, ranges)
        case tree.Reference(variable) if variable in ranges:
            return ranges[variable]
        case tree.Binary("+" | "-" as sign, left, tree.Constant(int(offset))):
            values, offset = _values(left, ranges), offset if sign == "+" else -offset
            return range(values.start + offset, values.stop + offset)
        case tree.Reference(Variable(storage="static", initializer=None)):
            return range(1)
        case tree.Reference(Variable(storage="local" | "static", initializer=first)):
            return _constant(first)
    return _constant(number)


def _constant(expression: Expression | None) -> range:
    value = _number(expression) if expression else None
    return range(0) if value is None else range(value, value + 1)
