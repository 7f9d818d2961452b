"""Finds normals and tangents that are transformed with w = 1, and so get translated."""

from __future__ import annotations

import re
from collections.abc import Iterator

from shaderun.diagnostics import Diagnostic, warning
from shaderun.hlsl import tree
from shaderun.hlsl.lints.flow import Flow, Initial
from shaderun.hlsl.tree import Expression, Struct
from shaderun.hlsl.types import Numeric

_DIRECTION = re.compile(r"(NORMAL|TANGENT|BINORMAL)0?")
# A matrix's name is the only hint that it has no translation, or is transposed.
_UNTRANSLATED = re.compile(r"IT|(?i:inv\w*t|t\w*inv|transp|normal|rot|\bit)")
_INVERSE = re.compile(r"(?i)inv|world_?(to|2)")


def translated_directions(flow: Flow) -> Iterator[Diagnostic]:
    for node in flow.function.nodes:
        if type(node) is tree.Intrinsic and node.name == "mul":
            left, right = node.arguments
            matrix, vector = (left, right) if _shape(right) == (4,) else (right, left)
            if _shape(vector) != (4,) or len(_shape(matrix)) != 2:
                continue
            name = matrix.span.text
            if _UNTRANSLATED.search(name) or (vector is left and _INVERSE.search(name)):
                continue
            if found := _direction_with_w(flow, vector):
                kind, direction = found
                w = "1 or -1" if kind == "tangent" and direction is vector else "1"
                message = f"the w of this {kind} is {w}, so the matrix's translation is added to it"
                xyz = direction.span.text + ".xyz" * (_shape(direction) == (4,))
                note = f"a direction needs w = 0: write float4({xyz}, 0)"
                yield warning("translated-normal", message, vector.span, note)


def _direction_with_w(flow: Flow, vector: Expression) -> tuple[str, Expression] | None:
    """The kind and source of a direction whose w is not 0: an input, or ``float4(n, 1)``."""
    match vector:
        case tree.Convert(operand) if _shape(operand) == (4,):
            return _direction_with_w(flow, operand)
        case tree.Construct((tree.Swizzle(direction) | direction, tree.Constant(1))):
            kind = _kind(direction)
        case direction:
            kind = _kind(direction) if flow.read_by(direction)[3:] == (Initial.GIVEN,) else None
    return (kind, direction) if kind else None


def _kind(expression: Expression) -> str | None:
    match expression:
        case tree.Reference(variable):
            semantic = variable.semantic
        case tree.Member(base, name) if isinstance(base.type, Struct):
            semantic = base.type.fields[name].semantic
        case _:
            return None
    match = _DIRECTION.fullmatch(semantic or "")
    return match[1].lower() if match else None


def _shape(expression: Expression) -> tuple[int, ...]:
    return expression.type.shape if isinstance(expression.type, Numeric) else ()
