"""Checks the types and uses of buffers and read-write textures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shaderun import ir
from shaderun.diagnostics import Span, error, suggest, unsupported
from shaderun.hlsl import syntax, tree, types
from shaderun.hlsl.checker.conversions import convert
from shaderun.hlsl.checker.overloads import call_intrinsic
from shaderun.hlsl.checker.qualifiers import invalid
from shaderun.hlsl.intrinsics import buffers
from shaderun.hlsl.tree import Expression, Struct
from shaderun.hlsl.types import Array, Buffer, Numeric, Type, vector
from shaderun.ir import BufferKind

_MOST_WORDS = 512
"""Direct3D's size of a structured buffer's element."""
_BY_ROWS = re.compile(r"^[ \t]*#\s*pragma\s+pack_matrix\s*\(\s*row_major", re.MULTILINE)
_STATUS = re.compile(r"Load\d?")


def specialized(generic: Buffer, content: Type, span: Span, by_rows: bool = False) -> Buffer:
    """A buffer's type with its argument."""
    is_structured = generic.kind is BufferKind.STRUCTURED
    leaves = [leaf.type for leaf in content.leaves if isinstance(leaf.type, Numeric)]
    if generic.kind is BufferKind.BYTE_ADDRESS or content.has_resources or not content.size:
        raise invalid(f"'{generic.name}' cannot hold a '{content}'", span)
    words = sum(2 if each is types.DOUBLE else 1 for each in content.component_types)
    if isinstance(content, Array) and not is_structured:
        raise invalid(f"the element of a '{generic.name}' cannot be an array", span)
    if words > (_MOST_WORDS if is_structured else 4):
        most = 4 * _MOST_WORDS if is_structured else 16
        raise invalid(f"an element of a '{generic.name}' has at most {most:,} bytes", span)
    if not is_structured and len({each.kind for each in leaves}) > 1:
        raise invalid(f"the components of a '{generic.name}' must have one type", span)
    if any(each.base is types.DOUBLE for each in leaves):
        raise unsupported("buffers of doubles", span)
    if any(each.is_matrix for each in leaves) and _BY_ROWS.search(span.source.text, 0, span.start):
        note = "remove the pragma, and mark the struct's members 'row_major'"
        raise unsupported("a buffer of matrices under '#pragma pack_matrix'", span, note)
    offsets = _offsets(content, 0, by_rows or not is_structured)
    return replace(generic, content=content, offsets=tuple(offsets))


def _offsets(of: Type, start: int, by_rows: bool) -> Iterator[int]:
    """Members are packed tightly, and a matrix is stored by columns unless it is marked."""
    match of:
        case Numeric(shape=(rows, columns)) if not by_rows:
            yield from (start + x * rows + y for y in range(rows) for x in range(columns))
        case Array(element=element, length=length):
            for number in range(length):
                yield from _offsets(element, start + number * element.size, by_rows)
        case Struct(fields=fields):
            for name, field in fields.items():
                first = start + of.components_of[name].start
                yield from _offsets(field.type, first, "row_major" in field.modifiers)
        case _:
            yield from range(start, start + of.size)


def index(base: Expression, of: Buffer, position: Expression, span: Span) -> Expression:
    if not of.is_indexed:
        methods = ", ".join(buffers.methods(of))
        raise error("type-mismatch", f"a '{of}' cannot be indexed", span, f"it has {methods}")
    given = position.type
    if not isinstance(given, Numeric) or given.is_matrix or given.size != of.kind.axes:
        message = (
            f"the index of a '{of}' is a '{vector(types.UINT, of.kind.axes)}', not a '{given}'"
        )
        raise error("type-mismatch", message, position.span)
    whole = types.INT if given.kind is ir.Type.INT else types.UINT
    return tree.Index(base, convert(position, vector(whole, of.kind.axes)), of.content, span)


def call_method(
    base: Expression, of: Buffer, name: syntax.Name, arguments: Sequence[Expression], span: Span
) -> Expression:
    methods = buffers.methods(of)
    if name.text not in methods:
        notes = suggest(name.text, methods) or (f"its methods are: {', '.join(methods)}",)
        raise error("unknown-member", f"'{of}' has no member '{name.text}'", name.span, *notes)
    if _STATUS.fullmatch(name.text) and len(arguments) == 2:
        raise unsupported(f"'{name.text}' with a status", name.span)
    return call_intrinsic(name, methods[name.text](of), [base, *arguments], span)
