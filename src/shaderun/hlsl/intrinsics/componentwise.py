"""The intrinsics that treat each component alone."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.hlsl import types
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic
from shaderun.hlsl.intrinsics.overload import Intrinsic, Overload, common_type
from shaderun.hlsl.types import Base, Numeric, Type
from shaderun.ir import Op, Value

Formula = Callable[..., Value]
"""Takes an ``Arithmetic`` and one scalar of each argument."""

_LOG10_2 = 0.3010299956639812


def per_component(formula: Formula) -> Callable[..., list[Value]]:
    return lambda m, *arguments: [formula(m, *row) for row in zip(*arguments, strict=True)]


def _function(
    usage: str, formula: Formula | Op, *, floating: bool = True, gives: Base | None = None
) -> Intrinsic:
    """All arguments take one type, which is floating-point unless ``floating`` is false."""
    build = per_component(_operation(formula) if isinstance(formula, Op) else formula)
    count = usage.count(",") + 1

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        common = common_type(arguments, floating)
        return (
            Overload((common,) * count, common.of(gives or common.base), build) if common else None
        )

    return Intrinsic(usage, resolve)


def _operation(op: Op) -> Formula:
    return lambda m, *operands: m.builder.apply(op, *operands)


def _on_bits(formula: Formula, takes: Base | None, gives: Base) -> Intrinsic:
    """A function of one argument, which is converted to ``takes`` unless that is None."""

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        match arguments:
            case [Numeric() as x] if takes or x.base not in (types.BOOL, types.DOUBLE):
                return Overload((x.of(takes or x.base),), x.of(gives), per_component(formula))
        return None

    return Intrinsic("x", resolve)


def _with_outputs(usage: str, *formulas: Formula, returns: bool = True) -> Intrinsic:
    """A function of one float, with a formula for the result and for each ``out`` parameter."""

    def build(m: Arithmetic, x: list[Value]) -> list[Value]:
        return [formula(m, each) for formula in formulas for each in x]

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        x = common_type(arguments[:1], floating=True)
        count = len(formulas) - returns
        return Overload((x,), x if returns else types.VOID, build, (x,) * count) if x else None

    return Intrinsic(usage, resolve)


def _clip(arguments: Sequence[Type]) -> Overload | None:
    def build(m: Arithmetic, x: list[Value]) -> list[Value]:
        negative = m.number(False, ir.Type.BOOL)
        for each in x:
            negative = m.apply(Op.OR, negative, m.less(each, 0))
        m.builder.branch(negative, lambda: discard(m.builder))
        return []

    x = common_type(arguments, floating=True)
    return Overload((x,), types.VOID, build) if x else None


def discard(builder: ir.Builder) -> None:
    if builder.stage is not ir.Stage.FRAGMENT:
        raise error("misplaced-statement", "only a fragment program can discard", builder.span)
    builder.discard()


def _arcsine(m: Arithmetic, x: Value) -> Value:
    return m.arctangent(x, m.sqrt(m.multiply_add(m.negate(x), x, 1)))


def _arccosine(m: Arithmetic, x: Value) -> Value:
    angle = m.arctangent(m.sqrt(m.multiply_add(m.negate(x), x, 1)), x)
    return m.select(m.apply(Op.LESS_EQUAL, m.abs(x), 1), angle, math.nan)


def _hyperbolic(sign: int) -> Formula:
    return lambda m, x: m.multiply(m.multiply_add(m.exp(m.negate(x)), sign, m.exp(x)), 0.5)


def _tanh(m: Arithmetic, x: Value) -> Value:
    decay = m.exp(m.multiply(m.abs(x), -2))
    return m.with_sign_of(x, m.divide(m.subtract(1, decay), m.add(1, decay)))


def _sign(m: Arithmetic, x: Value) -> Value:
    above, below = (m.builder.convert(test, ir.Type.INT) for test in (m.less(0, x), m.less(x, 0)))
    return m.subtract(above, below)


def _smoothstep(m: Arithmetic, low: Value, high: Value, x: Value) -> Value:
    t = m.apply(Op.SATURATE, m.divide(m.subtract(x, low), m.subtract(high, low)))
    return m.multiply(m.multiply(t, t), m.multiply_add(t, -2, 3))


def _fraction(m: Arithmetic, x: Value) -> Value:
    return m.subtract(x, m.apply(Op.FLOOR, x))


def _modulo(m: Arithmetic, x: Value, y: Value) -> Value:
    return m.subtract(x, m.multiply(y, m.apply(Op.FLOOR, m.divide(x, y))))


def _fwidth(m: Arithmetic, x: Value) -> Value:
    return m.add(m.abs(m.apply(Op.DDX, x)), m.abs(m.apply(Op.DDY, x)))


def _reinterpret(kind: ir.Type) -> Formula:
    return lambda m, x: m.builder.bitcast(x, kind)


def _mantissa(m: Arithmetic, x: Value) -> Value:
    bits = m.apply(Op.AND, m.builder.bitcast(x, ir.Type.UINT), 0x807FFFFF)
    mantissa = m.builder.bitcast(m.apply(Op.OR, bits, 0x3F000000), ir.Type.FLOAT)
    return m.select(m.apply(Op.EQUAL, x, 0), 0, mantissa)


def _exponent(m: Arithmetic, x: Value) -> Value:
    biased = m.apply(Op.SHIFT_RIGHT, m.builder.bitcast(m.abs(x), ir.Type.INT), 23)
    exponent = m.builder.convert(m.subtract(biased, 126), ir.Type.FLOAT)
    return m.select(m.apply(Op.EQUAL, x, 0), 0, exponent)


def _count_bits(m: Arithmetic, x: Value) -> Value:
    for width, mask in _BIT_GROUPS:
        upper = m.apply(Op.AND, m.apply(Op.SHIFT_RIGHT, x, width), mask)
        x = m.add(m.apply(Op.AND, x, mask), upper)
    return x


def _reverse_bits(m: Arithmetic, x: Value) -> Value:
    for width, mask in _BIT_GROUPS:
        upper = m.apply(Op.AND, m.apply(Op.SHIFT_RIGHT, x, width), mask)
        x = m.apply(Op.OR, m.apply(Op.SHIFT_LEFT, m.apply(Op.AND, x, mask), width), upper)
    return x


_BIT_GROUPS = ((1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F), (8, 0x00FF00FF), (16, 0xFFFF))


def _highest_bit(m: Arithmetic, x: Value) -> Value:
    """For a negative integer, the highest bit that is clear."""
    if x.type is ir.Type.INT:
        x = m.select(m.less(x, 0), m.apply(Op.NOT, x), x)
    x = m.builder.convert(x, ir.Type.UINT)
    for width, _ in _BIT_GROUPS:
        x = m.apply(Op.OR, x, m.apply(Op.SHIFT_RIGHT, x, width))
    return m.subtract(_count_bits(m, x), 1)


def _lowest_bit(m: Arithmetic, x: Value) -> Value:
    return _highest_bit(m, m.apply(Op.AND, x, m.subtract(0, x)))


def from_half(m: Arithmetic, bits: Value) -> Value:
    magnitude = m.apply(Op.AND, bits, 0x7FFF)
    shifted = m.apply(Op.SHIFT_LEFT, magnitude, 13)
    rebias = m.select(m.less(magnitude, 0x7C00), m.number(112 << 23, bits.type), 224 << 23)
    normal = m.builder.bitcast(m.add(shifted, rebias), ir.Type.FLOAT)
    tiny = m.multiply(m.builder.convert(magnitude, ir.Type.FLOAT), 1 / (1 << 24))
    value = m.select(m.less(magnitude, 0x400), tiny, normal)
    return m.select(m.apply(Op.EQUAL, m.apply(Op.AND, bits, 0x8000), 0), value, m.negate(value))


def to_half(m: Arithmetic, x: Value) -> Value:
    """Rounds toward zero, as Direct3D does."""
    bits = m.builder.bitcast(x, ir.Type.UINT)
    magnitude = m.apply(Op.AND, bits, 0x7FFFFFFF)
    normal = m.subtract(m.apply(Op.SHIFT_RIGHT, magnitude, 13), 112 << 10)
    tiny = m.builder.convert(m.multiply(m.abs(x), 1 << 24), ir.Type.UINT)
    half = m.select(m.less(magnitude, 113 << 23), tiny, m.apply(Op.MIN, normal, 0x7BFF))
    half = m.select(m.apply(Op.EQUAL, magnitude, 0x7F800000), 0x7C00, half)
    half = m.select(m.less(0x7F800000, magnitude), 0x7FFF, half)
    return m.apply(Op.OR, half, m.apply(Op.AND, m.apply(Op.SHIFT_RIGHT, bits, 16), 0x8000))


_SINE, _COSINE, _TRUNCATE = map(_operation, (Op.SIN, Op.COS, Op.TRUNCATE))

COMPONENTWISE = {
    "abs": _function("x", Arithmetic.abs, floating=False),
    "acos": _function("x", _arccosine),
    "asfloat": _on_bits(_reinterpret(ir.Type.FLOAT), None, types.FLOAT),
    "asin": _function("x", _arcsine),
    "asint": _on_bits(_reinterpret(ir.Type.INT), None, types.INT),
    "asuint": _on_bits(_reinterpret(ir.Type.UINT), None, types.UINT),
    "atan": _function("x", lambda m, x: m.arctangent(x, m.number(1))),
    "atan2": _function("y, x", Arithmetic.arctangent),
    "ceil": _function("x", Op.CEIL),
    "clamp": _function("x, low, high", Arithmetic.clamp, floating=False),
    "clip": Intrinsic("x", _clip),
    "cos": _function("x", Op.COS),
    "cosh": _function("x", _hyperbolic(1)),
    "countbits": _on_bits(_count_bits, types.UINT, types.UINT),
    "ddx": _function("x", Op.DDX),
    "ddx_coarse": _function("x", Op.DDX),
    "ddx_fine": _function("x", Op.DDX_FINE),
    "ddy": _function("x", Op.DDY),
    "ddy_coarse": _function("x", Op.DDY),
    "ddy_fine": _function("x", Op.DDY_FINE),
    "degrees": _function("x", lambda m, x: m.multiply(x, 180 / math.pi)),
    "exp": _function("x", Arithmetic.exp),
    "exp2": _function("x", Op.EXP2),
    "f16tof32": _on_bits(from_half, types.UINT, types.FLOAT),
    "f32tof16": _on_bits(to_half, types.FLOAT, types.UINT),
    "firstbithigh": _on_bits(_highest_bit, None, types.UINT),
    "firstbitlow": _on_bits(_lowest_bit, types.UINT, types.UINT),
    "floor": _function("x", Op.FLOOR),
    "fma": _function("a, b, c", Op.FMA),
    "fmod": _function("x, y", Arithmetic.remainder),
    "frac": _function("x", _fraction),
    "frexp": _with_outputs("x, out exponent", _mantissa, _exponent),
    "fwidth": _function("x", _fwidth),
    "isfinite": _function("x", lambda m, x: m.less(m.abs(x), math.inf), gives=types.BOOL),
    "isinf": _function("x", lambda m, x: m.apply(Op.EQUAL, m.abs(x), math.inf), gives=types.BOOL),
    "isnan": _function("x", lambda m, x: m.apply(Op.NOT_EQUAL, x, x), gives=types.BOOL),
    "ldexp": _function("x, exponent", lambda m, x, n: m.multiply(x, m.apply(Op.EXP2, n))),
    "lerp": _function("a, b, t", lambda m, a, b, t: m.multiply_add(t, m.subtract(b, a), a)),
    "log": _function("x", Arithmetic.log),
    "log10": _function("x", lambda m, x: m.multiply(m.log2(x), _LOG10_2)),
    "log2": _function("x", Arithmetic.log2),
    "mad": _function("a, b, c", Arithmetic.multiply_add, floating=False),
    "max": _function("a, b", Op.MAX, floating=False),
    "min": _function("a, b", Op.MIN, floating=False),
    "modf": _with_outputs("x, out whole", lambda m, x: m.subtract(x, _TRUNCATE(m, x)), _TRUNCATE),
    "pow": _function("x, y", Arithmetic.power),
    "radians": _function("x", lambda m, x: m.multiply(x, math.pi / 180)),
    "rcp": _function("x", lambda m, x: m.divide(1, x)),
    "reversebits": _on_bits(_reverse_bits, types.UINT, types.UINT),
    "round": _function("x", Op.ROUND),
    "rsqrt": _function("x", lambda m, x: m.divide(1, m.sqrt(m.radicand(x)))),
    "saturate": _function("x", Op.SATURATE),
    "sign": _function("x", _sign, floating=False, gives=types.INT),
    "sin": _function("x", Op.SIN),
    "sincos": _with_outputs("x, out sine, out cosine", _SINE, _COSINE, returns=False),
    "sinh": _function("x", _hyperbolic(-1)),
    "smoothstep": _function("low, high, x", _smoothstep),
    "sqrt": _function("x", lambda m, x: m.sqrt(m.radicand(x))),
    "step": _function(
        "edge, x", lambda m, edge, x: m.select(m.apply(Op.LESS_EQUAL, edge, x), 1, 0)
    ),
    "tan": _function("x", lambda m, x: m.divide(_SINE(m, x), _COSINE(m, x))),
    "tanh": _function("x", _tanh),
    "trunc": _function("x", Op.TRUNCATE),
}

CG_COMPONENTWISE = {
    "exp10": _function("x", lambda m, x: m.apply(Op.EXP2, m.multiply(x, 1 / _LOG10_2))),
    "floatToIntBits": COMPONENTWISE["asint"],
    "floatToRawIntBits": COMPONENTWISE["asint"],
    "fract": COMPONENTWISE["frac"],
    "intBitsToFloat": COMPONENTWISE["asfloat"],
    "mix": COMPONENTWISE["lerp"],
    "mod": _function("x, y", _modulo),
    "round": _function("x", lambda m, x: m.apply(Op.FLOOR, m.add(x, 0.5))),
    "sign": _function("x", lambda m, x: m.builder.convert(_sign(m, x), x.type), floating=False),
}
"""What Cg adds or defines otherwise. Published Cg shaders use some of GLSL's names too."""
