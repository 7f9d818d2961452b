"""Decides whether an expression is an lvalue that may be assigned to."""

from __future__ import annotations

from shaderun.diagnostics import error
from shaderun.hlsl import tree
from shaderun.hlsl.tree import Expression
from shaderun.hlsl.types import Buffer, Numeric


def require_target(target: Expression, purpose: str = "") -> None:
    """``purpose`` starts the error's message, for an ``out`` argument."""
    if reason := why_not_assignable(target):
        raise error("not-assignable", purpose + reason, target.span)


def why_not_assignable(target: Expression) -> str | None:
    """Why the expression cannot be assigned to, if it cannot."""
    match target:
        case tree.Reference(variable):
            is_constant = "const" in variable.modifiers
            return f"'{variable.name}' is const and cannot be changed" if is_constant else None
        case tree.Swizzle(_, name, components) if len(set(components)) < len(components):
            return f"'.{name}' names a component twice and cannot be changed"
        case tree.Index(base) if isinstance(base.type, Buffer):
            return None if base.type.is_writable else f"a '{base.type.name}' can only be read"
        case tree.Member(base) | tree.Swizzle(base) | tree.Index(base):
            return why_not_assignable(base)
        case tree.Convert(operand, True, Numeric() as part) if isinstance(operand.type, Numeric):
            if part.kind is operand.type.kind and part.size <= operand.type.size:
                return why_not_assignable(operand)
        case tree.Convert(operand) if tree.is_upcast(target):
            return why_not_assignable(operand)
    return "this is not a variable and cannot be changed"
