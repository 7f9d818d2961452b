"""Each operation and constant of the IR as a WGSL expression."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from shaderun.ir import Op, Scalar, Type
from shaderun.ir.folding import to_bits
from shaderun.ir.nodes import Input

TYPE_NAMES = {Type.BOOL: "bool", Type.INT: "i32", Type.UINT: "u32", Type.FLOAT: "f32"}

# An entry that is a mapping is chosen by the operands' type. None is its default.
# The functions that WGSL lacks are in arithmetic.wgsl.
_OPERATIONS: Mapping[Op, str | Mapping[Type | None, str]] = {
    Op.ADD: "{0} + {1}",
    Op.SUBTRACT: "{0} - {1}",
    Op.MULTIPLY: "{0} * {1}",
    Op.DIVIDE: {Type.FLOAT: "{0} / {1}", None: "divide_{type}({0}, {1})"},
    Op.REMAINDER: "remainder_{type}({0}, {1})",
    Op.NEGATE: {Type.UINT: "0u - {0}", None: "-{0}"},
    Op.ABS: "abs({0})",
    Op.MIN: "min({0}, {1})",
    Op.MAX: "max({0}, {1})",
    Op.FMA: "fma({0}, {1}, {2})",
    Op.SATURATE: "saturate({0})",
    Op.FLOOR: "floor({0})",
    Op.CEIL: "ceil({0})",
    Op.TRUNCATE: "trunc({0})",
    Op.ROUND: "round({0})",
    Op.SQRT: "sqrt({0})",
    Op.EXP2: "exp2({0})",
    Op.LOG2: "log2({0})",
    Op.SIN: "sin({0})",
    Op.COS: "cos({0})",
    Op.DDX: "ddx({0})",
    Op.DDY: "ddy({0})",
    Op.DDX_FINE: "dpdxFine({0})",
    Op.DDY_FINE: "dpdyFine({0})",
    Op.AND: "{0} & {1}",
    Op.OR: "{0} | {1}",
    Op.XOR: {Type.BOOL: "{0} != {1}", None: "{0} ^ {1}"},
    Op.NOT: {Type.BOOL: "!{0}", None: "~{0}"},
    Op.SHIFT_LEFT: "{0} << (bitcast<u32>({1}) & 31u)",
    Op.SHIFT_RIGHT: "{0} >> (bitcast<u32>({1}) & 31u)",
    Op.LESS: "{0} < {1}",
    Op.LESS_EQUAL: "{0} <= {1}",
    Op.EQUAL: "{0} == {1}",
    Op.NOT_EQUAL: "!({0} == {1})",  # WGSL's != may be false for NaN.
    Op.SELECT: "select({2}, {1}, {0})",
    Op.BITCAST: "bitcast<{result}>({0})",
}


def operation(op: Op, operands: Sequence[str], operand_type: Type, result: Type) -> str:
    if op is Op.CONVERT:
        return convert(operands[0], operand_type, result)
    entry = _OPERATIONS[op]
    form = entry if isinstance(entry, str) else entry.get(operand_type, entry[None])
    return form.format(*operands, type=operand_type, result=TYPE_NAMES[result])


def convert(value: str, source: Type, result: Type) -> str:
    if source is result:
        return value
    if result is Type.BOOL:
        return f"!({value} == {literal(0, source)})"
    if source is Type.FLOAT:
        return f"float_to_{result}({value})"
    return f"{TYPE_NAMES[result]}({value})"


def from_word(word: str, kind: Type) -> str:
    """Reinterpret the bits of a ``u32`` as a value of this type."""
    return f"({word} != 0u)" if kind is Type.BOOL else f"bitcast<{TYPE_NAMES[kind]}>({word})"


def to_word(value: str, kind: Type) -> str:
    return f"u32({value})" if kind is Type.BOOL else f"bitcast<u32>({value})"


def literal(value: Scalar, kind: Type) -> str:
    match kind:
        case Type.BOOL:
            return "true" if value else "false"
        case Type.FLOAT if not math.isfinite(value):
            return run_time_float(value)
        case Type.FLOAT:
            return f"f32({float(value)!r})"
    return f"{TYPE_NAMES[kind]}({value})"


def run_time_float(value: float) -> str:
    """A float that is hidden from WGSL's constant folding, which rejects results like log2(0)."""
    return f"float_from_bits({to_bits(value, Type.FLOAT):#x}u)"


def unsupplied(value: Input) -> str:
    return convert(run_time_float(value.port.component == 3), Type.FLOAT, value.type)


def vector(elements: Sequence[str], kind: Type = Type.FLOAT) -> str:
    return f"vec{len(elements)}<{TYPE_NAMES[kind]}>({', '.join(elements)})"
