"""Evaluates the condition of an ``#if``, once its macros are expanded."""

from __future__ import annotations

import operator
from collections.abc import Callable

from shaderun.diagnostics import Span, error
from shaderun.hlsl import syntax
from shaderun.hlsl.parser.expressions import ExpressionParser
from shaderun.hlsl.parser.tokens import Token

_BITS = 64


def _quotient(dividend: int, divisor: int) -> int:
    magnitude = abs(dividend) // abs(divisor)
    return magnitude if (dividend < 0) == (divisor < 0) else -magnitude


_UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}
_BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - _quotient(left, right) * right,
    "<<": lambda left, right: left << right % _BITS,
    ">>": lambda left, right: left >> right % _BITS,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda left, right: bool(left and right),
    "||": lambda left, right: bool(left or right),
}


def is_true(tokens: list[Token], directive: Span) -> bool:
    """A name that is left after expansion counts as 0."""
    if not tokens:
        raise error("invalid-directive", f"{directive.text} needs a condition", directive)
    if len(tokens) == 1 and tokens[0].text in ("0", "1"):
        return tokens[0].text == "1"
    numbers = [Token("0", token.span) if token.text.isidentifier() else token for token in tokens]
    return bool(_evaluate(ExpressionParser(numbers).whole_expression()))


def _evaluate(expression: syntax.Expression) -> int:
    match expression:
        case syntax.Literal(int(value)):
            return value
        case syntax.Unary(symbol, operand):
            return _UNARY[symbol](_evaluate(operand))
        case syntax.Conditional(condition, if_true, if_false):
            return _evaluate(if_true if _evaluate(condition) else if_false)
        case syntax.Binary(symbol, left, right) if symbol in _BINARY:
            first = _evaluate(left)
            if symbol == ("||" if first else "&&"):
                return bool(first)
            second = _evaluate(right)
            if symbol in ("/", "%") and not second:
                raise error("invalid-directive", "this condition divides by zero", right.span)
            half_range = 1 << _BITS - 1
            return (_BINARY[symbol](first, second) + half_range) % (2 * half_range) - half_range
    message = "the preprocessor computes with whole numbers and macros only"
    raise error("invalid-directive", message, expression.span)
