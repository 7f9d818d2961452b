"""How each of Cg's built-in functions is written for GLSL and HLSL alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from shaderun.hlsl import tree
from shaderun.hlsl.lowering.constants import evaluate
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.code import Code, Form, by_rows, call, is_oblong
from shaderun.ogre.translation.source.vocabulary import RENAMED_FUNCTIONS, compatibility_names

_UNCHANGED = re.compile(
    r"a?(sin|cos|tan)|(sin|cos|tan)h|abs|all|any|ceil|clamp|cross|degrees|determinant|distance|dot"
    r"|exp2?|faceforward|floor|fract|fwidth|isinf|isnan|length|log2?|max|min|mix|modf?|mul|pow"
    r"|normalize|radians|reflect|refract|saturate|sign|smoothstep|sqrt|step|transpose|trunc"
)
_OLD_PREFIX = re.compile(r"^[fhx][1-4](?=tex)")
_LARGEST_MULTIPLIED_EXPONENT = 32
_NEVER_NEGATIVE = ("abs", "saturate", "length", "distance", "exp", "exp2", "frac", "sqrt", "step")

DROP_THE_SIGN = ("sqrt", "rsqrt", "log", "log2", "log10", "pow")
"""In Cg these take the absolute value of their first argument."""

SCALAR_ARGUMENTS = {
    **dict.fromkeys(("min", "max"), (1,)),
    **dict.fromkeys(("lerp", "mix"), (2,)),
    "clamp": (1, 2),
    "step": (0,),
    "smoothstep": (0, 1),
    "mul": (0, 1),
}
"""The arguments that GLSL takes as scalars beside a vector, if all of them are."""


class Invocation(NamedTuple):
    """A call that stays a call, so that the text between its arguments is kept."""

    name: str
    arguments: Sequence[Code]


def translate_call(
    node: tree.Intrinsic, arguments: Sequence[Code], is_vertex: bool
) -> Invocation | Code:
    name = _OLD_PREFIX.sub("", node.name)
    if name.startswith("tex"):
        return _texture_read(node, name, arguments, is_vertex)
    if is_signed_power(node):
        return Invocation("oddPow", arguments)
    if name in DROP_THE_SIGN and not _is_never_negative(node.arguments[0]):
        arguments = [call("abs", arguments[0]), *arguments[1:]]
    if name == "mul":
        return _product(node, *arguments)
    return _formula(node, arguments) or Invocation(_new_name(node, name), arguments)


def _new_name(node: tree.Intrinsic, name: str) -> str:
    if not (
        name in RENAMED_FUNCTIONS or name in compatibility_names() or _UNCHANGED.fullmatch(name)
    ):
        raise untranslatable(f"this use of '{node.name}'", node.span)
    return RENAMED_FUNCTIONS.get(name, name)


def _formula(node: tree.Intrinsic, arguments: Sequence[Code]) -> Code | None:
    """For a function that neither GLSL nor the headers have in this form."""
    match node.name, [each.tight for each in arguments]:
        case "round", [x]:  # Cg rounds a half up.
            return call("floor", Code.of(x, " + 0.5"))
        case "rcp", [x]:
            return Code.of("1.0 / ", x, form=Form.LOOSE).tight
        case "exp10", [x]:
            return call("exp2", Code.of(x, " * 3.321928"))
        case "ldexp", [x, _]:
            return Code.of(x, " * ", call("exp2", arguments[1]), form=Form.LOOSE).tight
        case "mad" | "fma", [a, b, c]:
            return Code.of(a, " * ", b, " + ", c, form=Form.LOOSE).tight
        case "lit", [x]:
            return call("lit", *map(x.swizzled, "xyz"))
        case "any" | "all", [x] if node.arguments[0].type.size == 1:
            return x
    return None


def _product(node: tree.Intrinsic, left: Code, right: Code) -> Invocation | Code:
    first, second = (each.type for each in node.arguments)
    if is_oblong(first) or is_oblong(second):
        product = call("mulRows", by_rows(left, first), by_rows(right, second))
        return by_rows(product, node.type)
    is_dot = node.type.size == 1 < first.size
    return Invocation("dot" if is_dot else "mul", [left, right])


def _texture_read(
    node: tree.Intrinsic, name: str, arguments: Sequence[Code], is_vertex: bool
) -> Invocation | Code:
    if node.overload.has_offset:
        raise untranslatable("a texture read with an offset", node.span)
    match name, arguments:
        case "tex2D", [_, _, _, _]:
            name = "tex2Dgrad"
        case "tex2D" | "texCUBE", [_, _] if is_vertex:  # HLSL wants a level there.
            return call(f"{RENAMED_FUNCTIONS[name]}Lod", *arguments, "0.0")
        case "tex2Dproj", [sampler, at] if node.arguments[1].type.size == 3:
            arguments = [sampler, at.swizzled("xyzz")]
        case _, [_, _, _, *_] if name != "tex2Dgrad":
            raise untranslatable(f"'{name}' with gradients", node.span)
    return Invocation(_new_name(node, name), arguments)


def keeps_sign(exponent: float) -> bool:
    """Cg turns ``pow`` with a small whole exponent into products, so an odd one keeps the sign."""
    return exponent % 2 == 1 and abs(exponent) <= _LARGEST_MULTIPLIED_EXPONENT


def is_signed_power(node: tree.Expression) -> bool:
    """Whether it is a ``pow`` whose result may be negative."""
    return isinstance(node, tree.Intrinsic) and node.name == "pow" and not _is_never_negative(node)


def _is_odd(exponent: tree.Expression) -> bool:
    components = evaluate(exponent)
    return components is not None and all(map(keeps_sign, components))


def _is_never_negative(node: tree.Expression) -> bool:
    match node:
        case tree.Constant(value):
            return value >= 0
        case tree.Convert(inner) | tree.Swizzle(inner):
            return _is_never_negative(inner)
        case tree.Intrinsic("max", _, arguments):
            return any(map(_is_never_negative, arguments))
        case tree.Intrinsic("clamp", _, (_, low, _)):
            return _is_never_negative(low)
        case tree.Intrinsic("pow", _, (base, exponent)):
            return not _is_odd(exponent) or _is_never_negative(base)
        case tree.Intrinsic(name):
            return name in _NEVER_NEGATIVE
        case tree.Binary("+" | "*" | "/", left, right):
            return _is_never_negative(left) and _is_never_negative(right)
    return False
