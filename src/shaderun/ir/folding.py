"""Folds operations on constants, giving the results that a back end gives at run time.

Transcendental functions are not folded, so a back end gives the same bits for a constant as for
a variable.
"""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable, Sequence
from ctypes import c_float
from typing import Any

from shaderun.ir.interface import Scalar
from shaderun.ir.operations import DERIVATIVES, Op, Type

_FORMATS = {Type.BOOL: "<I", Type.INT: "<i", Type.UINT: "<I", Type.FLOAT: "<f"}
_RANGES = {Type.INT: (-(1 << 31), (1 << 31) - 1), Type.UINT: (0, (1 << 32) - 1)}


def represent(value: Scalar, kind: Type) -> Scalar:
    """The value that 32 bits of this type hold for ``value``."""
    if kind is Type.FLOAT:
        return c_float(value).value
    if kind is Type.BOOL:
        return bool(value)
    low, high = _RANGES[kind]
    if isinstance(value, float):
        return 0 if math.isnan(value) else int(min(max(value, low), high))
    return (value - low) % (1 << 32) + low


def to_bits(value: Scalar, kind: Type) -> int:
    return int.from_bytes(struct.pack(_FORMATS[kind], value), "little")


def from_bits(bits: int, kind: Type) -> Scalar:
    return represent(struct.unpack(_FORMATS[kind], bits.to_bytes(4, "little"))[0], kind)


def fold(op: Op, operands: Sequence[Scalar], operand_type: Type, result: Type) -> Scalar | None:
    """The result of an operation, or None if it is only computed at run time."""
    if op is Op.BITCAST:
        bits = to_bits(operands[0], operand_type)
        value = from_bits(bits, result)
        return value if to_bits(value, result) == bits else None  # Python quiets signalling NaNs.
    function = _FUNCTIONS.get(op)
    return None if function is None else represent(function(*operands), result)


def _divide(a: Any, b: Any) -> Any:
    if isinstance(a, float):
        return a / b if b else a * math.copysign(math.inf, b)
    return int(a / b) if b else -1


def _rounding(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


_FUNCTIONS: dict[Op, Callable[..., Scalar]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: _divide,
    Op.REMAINDER: lambda a, b: a - b * _divide(a, b) if b else -1,
    Op.NEGATE: operator.neg,
    Op.ABS: abs,
    Op.MIN: lambda a, b: a if a < b or b != b else b,
    Op.MAX: lambda a, b: a if a > b or b != b else b,
    Op.FMA: lambda a, b, c: a * b + c,
    Op.SATURATE: lambda x: min(x, 1.0) if x > 0 else 0.0,
    Op.FLOOR: _rounding(math.floor),
    Op.CEIL: _rounding(math.ceil),
    Op.TRUNCATE: _rounding(math.trunc),
    Op.ROUND: _rounding(round),
    Op.SQRT: lambda x: math.sqrt(x) if x >= 0 else math.nan,
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.NOT: lambda x: not x if isinstance(x, bool) else ~x,
    Op.SHIFT_LEFT: lambda a, b: a << (b & 31),
    Op.SHIFT_RIGHT: lambda a, b: a >> (b & 31),
    Op.LESS: operator.lt,
    Op.LESS_EQUAL: operator.le,
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.CONVERT: lambda x: x,
    **dict.fromkeys(DERIVATIVES, lambda _: 0.0),
}
