"""Scalar arithmetic on top of the IR's operations, for operators and intrinsics to share."""

from __future__ import annotations

import math
from collections.abc import Sequence

from shaderun import ir
from shaderun.ir import Op, Value

Vector = list[Value]
Operand = Value | float
"""A Python number takes the type of the other operands."""

_LARGEST_MULTIPLIED_EXPONENT = 32
_LN_2 = 0.6931471805599453
_LARGEST_FLOAT = 3.4028234663852886e38
_ARCTANGENT = [(-1) ** n / (2 * n + 1) for n in range(9)]
_TAN_EIGHTH_TURN = math.sqrt(2) - 1


class Arithmetic:
    """With ``is_legacy``, roots and logarithms drop the sign, and zero times infinity is zero
    within ``pow`` and ``normalize``, as in Direct3D 9."""

    def __init__(self, builder: ir.Builder) -> None:
        self.builder = builder
        self.is_legacy = False
        self.sampler_layouts: dict[str, str] = {}
        """How each untyped sampler has been read so far."""

    def number(self, value: float, kind: ir.Type = ir.Type.FLOAT) -> Value:
        return self.builder.constant(value, kind)

    def apply(self, op: Op, *operands: Operand) -> Value:
        return self.builder.apply(op, *self._values(*operands))

    def add(self, a: Operand, b: Operand) -> Value:
        return self.apply(Op.ADD, a, b)

    def subtract(self, a: Operand, b: Operand) -> Value:
        return self.apply(Op.SUBTRACT, a, b)

    def multiply(self, a: Operand, b: Operand) -> Value:
        return self.apply(Op.MULTIPLY, a, b)

    def divide(self, a: Operand, b: Operand) -> Value:
        return self.apply(Op.DIVIDE, a, b)

    def negate(self, x: Value) -> Value:
        return self.builder.apply(Op.NEGATE, x)

    def abs(self, x: Value) -> Value:
        return x if x.type is ir.Type.UINT else self.builder.apply(Op.ABS, x)

    def sqrt(self, x: Value) -> Value:
        return self.builder.apply(Op.SQRT, x)

    def radicand(self, x: Value) -> Value:
        """The argument for a shader's root or logarithm. Direct3D 9 drops its sign."""
        return self.abs(x) if self.is_legacy else x

    def log2(self, x: Value) -> Value:
        return self.builder.apply(Op.LOG2, self.radicand(x))

    def log(self, x: Value) -> Value:
        return self.multiply(self.log2(x), _LN_2)

    def inverse_length(self, x: Sequence[Value]) -> Value:
        scale = self.divide(1, self.sqrt(self.dot(x, x)))
        return self.apply(Op.MIN, scale, _LARGEST_FLOAT) if self.is_legacy else scale

    def clamp(self, x: Value, low: Operand, high: Operand) -> Value:
        return self.apply(Op.MIN, self.apply(Op.MAX, x, low), high)

    def less(self, a: Operand, b: Operand) -> Value:
        return self.apply(Op.LESS, a, b)

    def select(self, condition: Value, if_true: Operand, if_false: Operand) -> Value:
        return self.builder.apply(Op.SELECT, condition, *self._values(if_true, if_false))

    def multiply_add(self, a: Value, b: Operand, c: Operand) -> Value:
        if a.type is ir.Type.FLOAT:
            return self.apply(Op.FMA, a, b, c)
        return self.add(self.multiply(a, b), c)

    def dot(self, a: Sequence[Value], b: Sequence[Value]) -> Value:
        total = self.builder.apply(Op.MULTIPLY, a[0], b[0])
        for left, right in zip(a[1:], b[1:], strict=True):
            total = self.multiply_add(left, right, total)
        return total

    def with_sign_of(self, sign: Value, magnitude: Value) -> Value:
        return self.select(self.less(sign, 0), self.negate(magnitude), magnitude)

    def remainder(self, a: Value, b: Value) -> Value:
        """Has the sign of ``a``."""
        if a.type is not ir.Type.FLOAT:
            return self.apply(Op.REMAINDER, a, b)
        dividend, divisor = self.abs(a), self.abs(b)
        quotient = self.divide(dividend, divisor)
        whole = self.apply(Op.FLOOR, quotient)
        rest = self.multiply_add(self.negate(whole), divisor, dividend)
        # As in Direct3D, a quotient that rounds to a whole number leaves nothing.
        return self.with_sign_of(a, self.select(self.apply(Op.EQUAL, quotient, whole), 0, rest))

    def exp(self, x: Value) -> Value:
        return self.apply(Op.EXP2, self.multiply(x, 1.4426950408889634))

    def power(self, x: Value, y: Value) -> Value:
        """Like Direct3D's compiler, multiplies small whole powers out, so ``x`` may be negative."""
        if isinstance(y, ir.Constant):
            if y.value == 0.5:
                return self.sqrt(self.radicand(x))
            if abs(y.value) <= _LARGEST_MULTIPLIED_EXPONENT and y.value == int(y.value):
                product = self._whole_power(x, abs(int(y.value)))
                return self.divide(1, product) if y.value < 0 else product
        logarithm = (
            self.apply(Op.MAX, self.log2(x), -_LARGEST_FLOAT) if self.is_legacy else self.log2(x)
        )
        return self.apply(Op.EXP2, self.multiply(y, logarithm))

    def arctangent(self, y: Value, x: Value) -> Value:
        """The angle of the point (x, y), and 0 at the origin."""
        rise, run = self.abs(y), self.abs(x)
        low, high = self.apply(Op.MIN, rise, run), self.apply(Op.MAX, rise, run)
        # Past half of the octant, measure from its diagonal: the series then converges quickly.
        turned = self.less(self.multiply(high, _TAN_EIGHTH_TURN), low)
        slope = self.divide(
            self.select(turned, self.subtract(low, high), low),
            self.select(turned, self.add(low, high), high),
        )
        series = self._polynomial(self.multiply(slope, slope), _ARCTANGENT)
        angle = self.multiply_add(slope, series, self.select(turned, math.pi / 4, 0))
        angle = self.select(self.apply(Op.EQUAL, high, 0), 0, angle)
        angle = self.select(self.less(run, rise), self.subtract(math.pi / 2, angle), angle)
        angle = self.select(self.less(x, 0), self.subtract(math.pi, angle), angle)
        # MIN and MAX drop a NaN, which asin and acos must pass on.
        return self.select(self.apply(Op.NOT_EQUAL, x, x), x, self.with_sign_of(y, angle))

    def _whole_power(self, x: Value, exponent: int) -> Value:
        if exponent == 0:
            return self.number(1)
        half = self._whole_power(x, exponent // 2)
        square = self.multiply(half, half)
        return self.multiply(square, x) if exponent % 2 else square

    def _polynomial(self, x: Value, coefficients: Sequence[float]) -> Value:
        total = self.number(coefficients[-1])
        for coefficient in coefficients[-2::-1]:
            total = self.multiply_add(x, total, coefficient)
        return total

    def _values(self, *operands: Operand) -> list[Value]:
        kinds = [each.type for each in operands if isinstance(each, Value)]
        kind = kinds[0] if kinds else ir.Type.FLOAT
        return [each if isinstance(each, Value) else self.number(each, kind) for each in operands]
