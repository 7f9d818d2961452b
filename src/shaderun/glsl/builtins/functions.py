"""The table of built-in functions. Most borrow the arithmetic of an HLSL intrinsic."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from shaderun import ir
from shaderun.glsl.builtins import formulas, textures
from shaderun.glsl.builtins.signatures import Build, BuiltIn, Implementation, expand
from shaderun.glsl.versions import ALWAYS, DESKTOP, SINCE_120, SINCE_130, Feature
from shaderun.hlsl.intrinsics import FUNCTIONS, Arithmetic, Overload
from shaderun.hlsl.intrinsics.componentwise import per_component
from shaderun.hlsl.types import VOID, Type
from shaderun.hlsl.unit import Dialect
from shaderun.ir import Op, Value

UNSUPPORTED_FUNCTIONS = re.compile(
    r"texture(Query\w+|Samples|GatherOffsets?)|interpolateAt\w+|image[A-Z]\w+|atomic[A-Z]\w+"
    r"|bit(field\w+|Count)|find[LM]SB|(un)?pack(Double2x32|[SU]norm4x8)|frexp|ldexp"
    r"|uaddCarry|usubBorrow|[ui]mulExtended|(dFd[xy]|fwidth)(Fine|Coarse)|E\w+Stream\w+"
)


class _Row(NamedTuple):
    signatures: str
    implementation: Implementation
    feature: Feature = ALWAYS
    stage: ir.Stage | None = None


def _as(name: str) -> Implementation:
    """As Cg's function of this name, which for most names is HLSL's."""

    def implementation(parameters: Sequence[Type]) -> Build:
        overload = FUNCTIONS[Dialect.CG][name].resolve(parameters)
        assert overload
        sizes = [each.size for each in overload.parameters]
        return lambda m, *given: overload.build(m, *map(_splat, given, sizes))

    return implementation


def _splat(components: list[Value], size: int) -> list[Value]:
    return components * (size // len(components))


def _whole(build: Build) -> Implementation:
    return lambda _: build


def _each(formula: Callable[..., Value]) -> Implementation:
    return _whole(per_component(formula))


def _operation(op: Op, swapped: bool = False) -> Implementation:
    return _each(lambda m, *operands: m.apply(op, *operands[:: -1 if swapped else 1]))


def _zeros(count: int) -> Implementation:
    return _whole(lambda m, _: [m.number(0)] * count)


_ONE, _TWO = "genType(genType)", "genType(genType, genType)"
_THREE = "genType(genType, genType, genType)"
_OR_SCALAR = f"{_TWO}; genType(genType, float)"
_CLAMP = f"{_THREE}; genType(genType, float, float)"
_ORDERED = "bvec(vec, vec); bvec(ivec, ivec); bvec(uvec, uvec)"
_SHAPES = [(columns, rows) for columns in (2, 3, 4) for rows in (2, 3, 4)]
_DERIVATIVES = Feature(110, 300, ("GL_OES_standard_derivatives",))
_BITS = Feature(330, 300, ("GL_ARB_shader_bit_encoding",))


def _for_integers(signatures: str) -> str:
    signed = signatures.replace("genType", "genIType").replace("float", "int")
    return f"{signed}; {signed.replace('genIType', 'genUType').replace('int', 'uint')}"


def _for_matrices(signature: str, only_square: bool = False) -> str:
    shapes = (each for each in _SHAPES if each[0] == each[1] or not only_square)
    return ";".join(signature.format(c=columns, r=rows) for columns, rows in shapes)


def _componentwise() -> Iterator[tuple[str, _Row]]:
    old = "radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt abs sign floor ceil"
    yield from ((name, _Row(_ONE, _as(name))) for name in (*old.split(), "fract", "normalize"))
    for name in ("sinh", "cosh", "tanh", "trunc"):
        yield name, _Row(_ONE, _as(name), SINCE_130)
    for name in ("round", "roundEven"):
        yield name, _Row(_ONE, _operation(Op.ROUND), SINCE_130)
    for formula in (formulas.asinh, formulas.acosh, formulas.atanh):
        yield formula.__name__, _Row(_ONE, _each(formula), SINCE_130)
    for name in ("abs", "sign"):
        yield name, _Row("genIType(genIType)", _as(name), SINCE_130)
    for name, signatures in (("min", _OR_SCALAR), ("max", _OR_SCALAR), ("clamp", _CLAMP)):
        yield name, _Row(signatures, _as(name))
        yield name, _Row(_for_integers(signatures), _as(name), SINCE_130)
    for name in ("isnan", "isinf"):
        yield name, _Row("genBType(genType)", _as(name), SINCE_130)
    for name, like in (("dFdx", "ddx"), ("dFdy", "ddy"), ("fwidth", "fwidth")):
        yield name, _Row(_ONE, _as(like), _DERIVATIVES, ir.Stage.FRAGMENT)
    yield "atan", _Row(_TWO, _as("atan2"))
    yield "pow", _Row(_TWO, _each(formulas.power))
    yield "inversesqrt", _Row(_ONE, _as("rsqrt"))
    yield "mod", _Row(_OR_SCALAR, _as("mod"))
    yield "modf", _Row("genType(genType, out genType)", _as("modf"), SINCE_130)
    yield "mix", _Row(f"{_THREE}; genType(genType, genType, float)", _as("lerp"))
    choose = _each(lambda m, a, b, is_second: m.select(is_second, b, a))
    yield "mix", _Row("genType(genType, genType, genBType)", choose, SINCE_130)
    yield "step", _Row(f"{_TWO}; genType(float, genType)", _as("step"))
    yield "smoothstep", _Row(f"{_THREE}; genType(float, float, genType)", _as("smoothstep"))
    yield "fma", _Row(_THREE, _as("fma"), Feature(400, 320))


def _on_bits() -> Iterator[tuple[str, _Row]]:
    yield "floatBitsToInt", _Row("genIType(genType)", _as("asint"), _BITS)
    yield "floatBitsToUint", _Row("genUType(genType)", _as("asuint"), _BITS)
    yield "intBitsToFloat", _Row("genType(genIType)", _as("asfloat"), _BITS)
    yield "uintBitsToFloat", _Row("genType(genUType)", _as("asfloat"), _BITS)
    for name, (pack, unpack) in formulas.PACKINGS.items():
        since = Feature(400 if name.startswith("Unorm") else 420, 300)
        yield f"pack{name}", _Row("uint(vec2)", _whole(pack), since)
        yield f"unpack{name}", _Row("vec2(uint)", _whole(unpack), since)


def _on_vectors() -> Iterator[tuple[str, _Row]]:
    yield "length", _Row("float(genType)", _as("length"))
    yield "distance", _Row("float(genType, genType)", _as("distance"))
    yield "dot", _Row("float(genType, genType)", _as("dot"))
    yield "cross", _Row("vec3(vec3, vec3)", _as("cross"))
    yield "faceforward", _Row(_THREE, _as("faceforward"))
    yield "reflect", _Row(_TWO, _as("reflect"))
    yield "refract", _Row("genType(genType, genType, float)", _as("refract"))
    yield "lessThan", _Row(_ORDERED, _operation(Op.LESS))
    yield "lessThanEqual", _Row(_ORDERED, _operation(Op.LESS_EQUAL))
    yield "greaterThan", _Row(_ORDERED, _operation(Op.LESS, swapped=True))
    yield "greaterThanEqual", _Row(_ORDERED, _operation(Op.LESS_EQUAL, swapped=True))
    yield "equal", _Row(f"{_ORDERED}; bvec(bvec, bvec)", _operation(Op.EQUAL))
    yield "notEqual", _Row(f"{_ORDERED}; bvec(bvec, bvec)", _operation(Op.NOT_EQUAL))
    yield "any", _Row("bool(bvec)", _as("any"))
    yield "all", _Row("bool(bvec)", _as("all"))
    yield "not", _Row("bvec(bvec)", _operation(Op.NOT))
    for count, result in enumerate(("float", "vec2", "vec3", "vec4"), 1):  # Drivers give 0.
        yield f"noise{count}", _Row(f"{result}(genType)", _zeros(count), DESKTOP)


def _on_matrices() -> Iterator[tuple[str, _Row]]:
    products = _for_matrices("mat{c}x{r}(mat{c}x{r}, mat{c}x{r})")
    yield "matrixCompMult", _Row(products, _each(Arithmetic.multiply))
    outer = _for_matrices("mat{c}x{r}(vec{r}, vec{c})")
    yield "outerProduct", _Row(outer, _whole(formulas.outer_product), SINCE_120)
    yield "transpose", _Row(_for_matrices("mat{r}x{c}(mat{c}x{r})"), _as("transpose"), SINCE_120)
    inverses, determinants = (_for_matrices(f"{x}(mat{{c}})", True) for x in ("mat{c}", "float"))
    yield "inverse", _Row(inverses, _as("inverse"), Feature(140, 300))
    yield "determinant", _Row(determinants, _as("determinant"), Feature(150, 300))


_ROWS = (*_componentwise(), *_on_bits(), *_on_vectors(), *_on_matrices())
_ON_STRIPS = ("EmitVertex", "EndPrimitive")
FUNCTION_NAMES = frozenset({*(name for name, _ in _ROWS), *textures.NAMES, *_ON_STRIPS})


@cache
def overloads(name: str) -> tuple[BuiltIn, ...]:
    """Those of every version, for one of ``FUNCTION_NAMES``."""
    if name in _ON_STRIPS:  # The lowering builds them, since it has the outputs.
        overload = Overload((), VOID, lambda m: [], makes_strips=True)
        return (BuiltIn(overload, stage=ir.Stage.GEOMETRY),)
    found = {
        overload.parameters: BuiltIn(overload, row.feature, row.stage)
        for each, row in _ROWS
        if each == name
        for overload in expand(row.signatures, row.implementation)
    }
    return tuple(found.values()) or tuple(textures.overloads(name))
