"""The arithmetic of the functions that HLSL lacks or defines otherwise."""

from __future__ import annotations

from collections.abc import Callable

from shaderun import ir
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic, Vector
from shaderun.hlsl.intrinsics.componentwise import from_half, to_half
from shaderun.ir import Op, Value

_MULTIPLIED_EXPONENTS = (1, 2, 3, 4)
_HALF_BITS = 16


def power(m: Arithmetic, x: Value, y: Value) -> Value:
    """A negative base gives NaN, except with the few exponents that drivers multiply out."""
    if isinstance(y, ir.Constant) and y.value in _MULTIPLIED_EXPONENTS:
        return m.power(x, y)
    return m.apply(Op.EXP2, m.multiply(y, m.log2(x)))


def asinh(m: Arithmetic, x: Value) -> Value:
    return m.with_sign_of(x, m.log(m.add(m.abs(x), m.sqrt(m.multiply_add(x, x, 1)))))


def acosh(m: Arithmetic, x: Value) -> Value:
    return m.log(m.add(x, m.sqrt(m.multiply_add(x, x, -1))))


def atanh(m: Arithmetic, x: Value) -> Value:
    return m.multiply(m.log(m.divide(m.add(1, x), m.subtract(1, x))), 0.5)


def outer_product(m: Arithmetic, column: Vector, row: Vector) -> Vector:
    return [m.multiply(each, factor) for factor in row for each in column]


def _packing(encode: Callable[[Arithmetic, Value], Value]) -> Callable[..., Vector]:
    def build(m: Arithmetic, pair: Vector) -> Vector:
        low, high = (m.builder.convert(encode(m, each), ir.Type.UINT) for each in pair)
        shifted = m.apply(Op.SHIFT_LEFT, high, _HALF_BITS)
        return [m.apply(Op.OR, m.apply(Op.AND, low, 0xFFFF), shifted)]

    return build


def _unpacking(decode: Callable[[Arithmetic, Value], Value]) -> Callable[..., Vector]:
    def build(m: Arithmetic, word: Vector) -> Vector:
        halves = m.apply(Op.AND, word[0], 0xFFFF), m.apply(Op.SHIFT_RIGHT, word[0], _HALF_BITS)
        return [decode(m, each) for each in halves]

    return build


def _to_snorm(m: Arithmetic, x: Value) -> Value:
    return m.builder.convert(m.apply(Op.ROUND, m.multiply(m.clamp(x, -1, 1), 32767)), ir.Type.INT)


def _from_snorm(m: Arithmetic, bits: Value) -> Value:
    high = m.builder.convert(m.apply(Op.SHIFT_LEFT, bits, _HALF_BITS), ir.Type.INT)
    signed = m.builder.convert(m.apply(Op.SHIFT_RIGHT, high, _HALF_BITS), ir.Type.FLOAT)
    return m.apply(Op.MAX, m.divide(signed, 32767), -1)


def _to_unorm(m: Arithmetic, x: Value) -> Value:
    return m.apply(Op.ROUND, m.multiply(m.apply(Op.SATURATE, x), 65535))


def _from_unorm(m: Arithmetic, bits: Value) -> Value:
    return m.divide(m.builder.convert(bits, ir.Type.FLOAT), 65535)


PACKINGS = {
    "Snorm2x16": (_packing(_to_snorm), _unpacking(_from_snorm)),
    "Unorm2x16": (_packing(_to_unorm), _unpacking(_from_unorm)),
    "Half2x16": (_packing(to_half), _unpacking(from_half)),
}
