"""Finds expressions that are valid, but almost never mean what their author thought."""

from __future__ import annotations

from collections.abc import Iterator

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Expansion, replacing, warning
from shaderun.hlsl import tree
from shaderun.hlsl.tree import Expression
from shaderun.hlsl.types import VOID, Numeric


def suspicious_code(function: tree.Function) -> Iterator[Diagnostic]:
    inner_commas = {id(node.first) for node in function.nodes if type(node) is tree.Comma}
    for node in function.nodes:
        if isinstance(node.span, Expansion):
            continue
        match node:
            case tree.Evaluate(value):
                yield from _unused_result(value)
            case tree.If(tree.Convert(test) | test):
                yield from _assignment_in_condition(test)
            case tree.Convert(value, False, Numeric(kind=ir.Type.FLOAT)):
                yield from _integer_division(value)
            case tree.Comma() if id(node) not in inner_commas:
                yield from _dropped_values(node)


def _unused_result(value: Expression) -> Iterator[Diagnostic]:
    match value:
        case tree.Intrinsic(name):
            notes = [f"'{name}' changes none of its arguments: assign what it returns"]
        case tree.Binary("==" | "+" | "-" | "*" | "/" as symbol):
            notes = [f"did you mean '{symbol.replace('==', '')}='?"]
        case _:
            return
    if _is_pure(value):
        yield warning(
            "unused-result", "this value is computed and then dropped", value.span, *notes
        )


def _assignment_in_condition(test: Expression) -> Iterator[Diagnostic]:
    if type(test) is tree.Assign and not test.is_compound:
        message = f"this condition assigns to '{test.target.span.text}'"
        yield warning("assignment-in-condition", message, test.span, "did you mean '=='?")


def _integer_division(value: Expression) -> Iterator[Diagnostic]:
    match value:
        case tree.Binary("/", tree.Constant(int(a)), tree.Constant(int(b))) if b and a % b:
            message = f"{a} / {b} is {int(a / b)}, because both are integers"
            fix = replacing(value.span.text, better := f"{a}.0 / {b}", f"write {better}")
            yield warning("integer-division", message, value.span, fix)


def _dropped_values(comma: tree.Comma) -> Iterator[Diagnostic]:
    """Finds a vector without its type name. ``(0, 0, 0)`` passes, since it gives 0 anyway."""
    values = {node.span.text for node in tree.walk(comma) if type(node) is not tree.Comma}
    if len(values) > 1 and _is_pure(comma.first):
        message = f"the commas drop all but the last value, '{comma.second.span.text}'"
        note = "a vector needs its type before the parentheses: float3(x, y, z)"
        yield warning("dropped-values", message, comma.span, note)


def _is_pure(expression: Expression) -> bool:
    return not any(
        tree.has_effect(node) or getattr(node, "type", None) is VOID
        for node in tree.walk(expression)
    )
