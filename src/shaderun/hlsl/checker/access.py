"""Checks member accesses, swizzles and indexing."""

from __future__ import annotations

import re

from shaderun import ir
from shaderun.diagnostics import Error, Span, error, suggest, unsupported
from shaderun.hlsl import intrinsics, syntax, tree, types
from shaderun.hlsl.checker import memory
from shaderun.hlsl.checker.conversions import convert
from shaderun.hlsl.checker.overloads import call_intrinsic
from shaderun.hlsl.intrinsics import buffers
from shaderun.hlsl.tree import Expression, Struct
from shaderun.hlsl.types import Array, Buffer, Numeric, Resource, Type, numeric, vector

_LETTERS = ("xyzw", "rgba")
_MATRIX_SWIZZLE = re.compile(r"(_m[0-3]{2}){1,4}|(_[1-4]{2}){1,4}")


def member(base: Expression, name: syntax.Name, span: Span, is_cg: bool = False) -> Expression:
    match base.type:
        case Numeric() as given:
            components = _components(given, name, is_cg)
            result = vector(given.base, len(components))
            return tree.Swizzle(base, name.text, components, result, span)
        case Struct(fields=fields, broken=broken, statics=statics):
            if name.text in statics:
                return tree.Reference(statics[name.text], statics[name.text].type, span)
            if name.text in fields:
                return tree.Member(base, name.text, fields[name.text].type, span)
            if name.text in broken:
                raise Error(*broken[name.text])
            notes = suggest(name.text, fields) or (f"its members are: {', '.join(fields)}",)
            raise no_member(base.type, name, *notes)
        case Array(length=length) if name.text == "Length" or (is_cg and name.text == "length"):
            return tree.Constant(length, numeric(types.INT), span)
        case Buffer(is_indexed=True) as buffer if name.text == "Length":
            return call_intrinsic(name, buffers.length(buffer), [base], span)
        case Resource(family="texture") as texture if name.text == "Length":
            if texture.layout != "CUBE":
                return call_intrinsic(name, intrinsics.method(texture, name.text), [base], span)
    require_supported(base.type, span)
    raise no_member(base.type, name)


def no_member(owner: Type, name: syntax.Name, *notes: str) -> Error:
    return error("unknown-member", f"'{owner}' has no member '{name.text}'", name.span, *notes)


def require_supported(owner: Type, span: Span) -> None:
    if isinstance(owner, Resource) and owner.family == "opaque":
        raise unsupported(f"code that uses a {owner}", span)


def _components(given: Numeric, name: syntax.Name, is_cg: bool) -> tuple[int, ...]:
    text = name.text
    if given.is_matrix:
        rows, columns = given.shape
        first = 0 if "m" in text else 1
        if _MATRIX_SWIZZLE.fullmatch(text):
            pairs = [(int(each[-2]) - first, int(each[-1]) - first) for each in text.split("_")[1:]]
            if all(row < rows and column < columns for row, column in pairs):
                return tuple(row * columns + column for row, column in pairs)
        raise no_member(given, name, f"its elements are _m00 to _m{rows - 1}{columns - 1}")
    for letters in (*_LETTERS, "stpq") if is_cg else _LETTERS:
        components = tuple(map(letters[: given.size].find, text))
        if len(components) <= 4 and -1 not in components:
            return components
    choices = " or of ".join(f"'{letters[: given.size]}'" for letters in _LETTERS)
    raise no_member(given, name, f"a swizzle is up to four letters of {choices}")


def index(base: Expression, position: Expression, span: Span, is_cg: bool) -> Expression:
    """FXC refuses an index past the end only where it is reached, which is for ``validation``."""
    element: Type
    match base.type:
        case Array(element=element, length=length):
            pass
        case Numeric(base=scalar, shape=(length, *rest)):
            element = numeric(scalar, *rest)
        case Buffer() as buffer:
            return memory.index(base, buffer, position, span)
        case Resource(family="texture") as texture:
            name = syntax.Name("[]", span)
            read = call_intrinsic(name, intrinsics.method(texture, "[]"), [base, position], span)
            if position.type.size > read.arguments[1].type.size:
                raise error("type-mismatch", f"'{texture}' has fewer coordinates", position.span)
            return read
        case _:
            require_supported(base.type, span)
            raise error("type-mismatch", f"a '{base.type}' cannot be indexed", base.span)
    given = position.type
    if not isinstance(given, Numeric) or given.size > 1 or (given.shape and not is_cg):
        message = f"an index must be one number, but this is a '{given}'"
        raise error("type-mismatch", message, position.span)
    if given.kind is not ir.Type.UINT:
        position = convert(position, numeric(types.INT))
    if is_cg and type(position) is tree.Constant and not 0 <= position.value < length:
        message = f"'{base.type}' has no element {position.value}; they are 0 to {length - 1}"
        raise error("index-out-of-range", message, position.span)
    return tree.Index(base, position, element, span)
