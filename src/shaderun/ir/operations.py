"""The scalar types, and the table of operations that the validator and both back ends follow.

Arithmetic is Direct3D 11's. Floats are IEEE 754 single precision, rounded to nearest; integers
wrap at 32 bits. Every operation is defined for every operand, so none can trap.
"""

from __future__ import annotations

from enum import Enum, StrEnum
from typing import Literal


class Type(StrEnum):
    BOOL = "bool"
    INT = "int"
    UINT = "uint"
    FLOAT = "float"


_FLOAT = (Type.FLOAT,)
_INTEGER = (Type.INT, Type.UINT)
_NUMBER = (*_INTEGER, Type.FLOAT)
_BITS = (Type.BOOL, *_INTEGER)
_ANY = (Type.BOOL, *_NUMBER)

Result = Literal["same", "bool", "chosen"]


class Op(Enum):
    """An operation: its name, operand count, operand types and result type.

    All operands have one type, except the condition of ``SELECT``.
    """

    __hash__ = object.__hash__  # Enum's own is written in Python, and operations are often keys.

    ADD = "add", 2, _NUMBER
    SUBTRACT = "subtract", 2, _NUMBER
    MULTIPLY = "multiply", 2, _NUMBER
    DIVIDE = "divide", 2, _NUMBER
    """Integers round toward zero. Integer division by zero sets every bit."""
    REMAINDER = "remainder", 2, _INTEGER
    """Has the sign of the dividend. Division by zero sets every bit."""
    NEGATE = "negate", 1, _NUMBER
    ABS = "abs", 1, _NUMBER
    MIN = "min", 2, _NUMBER
    """If one operand is NaN, the other. ``MAX`` likewise."""
    MAX = "max", 2, _NUMBER

    FMA = "fma", 3, _FLOAT
    """``a * b + c``, rounded once. Back ends fuse nothing else."""
    SATURATE = "saturate", 1, _FLOAT
    """Clamps to 0..1; NaN gives 0."""
    FLOOR = "floor", 1, _FLOAT
    CEIL = "ceil", 1, _FLOAT
    TRUNCATE = "truncate", 1, _FLOAT
    ROUND = "round", 1, _FLOAT
    """Halves go to the even neighbour."""
    SQRT = "sqrt", 1, _FLOAT
    EXP2 = "exp2", 1, _FLOAT
    LOG2 = "log2", 1, _FLOAT
    SIN = "sin", 1, _FLOAT
    COS = "cos", 1, _FLOAT

    DDX = "ddx", 1, _FLOAT
    """Right minus left along the top of a 2x2 quad. Derivatives are zero in a vertex program."""
    DDY = "ddy", 1, _FLOAT
    """Bottom minus top along the left of a 2x2 quad."""
    DDX_FINE = "ddx_fine", 1, _FLOAT
    DDY_FINE = "ddy_fine", 1, _FLOAT

    AND = "and", 2, _BITS
    OR = "or", 2, _BITS
    XOR = "xor", 2, _BITS
    NOT = "not", 1, _BITS
    SHIFT_LEFT = "shift_left", 2, _INTEGER
    """Shifts use the low five bits of the count."""
    SHIFT_RIGHT = "shift_right", 2, _INTEGER

    LESS = "less", 2, _NUMBER, "bool"
    LESS_EQUAL = "less_equal", 2, _NUMBER, "bool"
    EQUAL = "equal", 2, _ANY, "bool"
    NOT_EQUAL = "not_equal", 2, _ANY, "bool"
    """The only comparison that is true for NaN."""

    SELECT = "select", 3, _ANY
    """Condition, value if true, value if false."""
    CONVERT = "convert", 1, _ANY, "chosen"
    """To bool: not zero. Float to integer: toward zero, saturating, and NaN gives 0."""
    BITCAST = "bitcast", 1, _NUMBER, "chosen"

    def __init__(
        self, label: str, arity: int, accepts: tuple[Type, ...], result: Result = "same"
    ) -> None:
        self.label = label
        self.arity = arity
        self.accepts = accepts
        self.result = result


DERIVATIVES = frozenset({Op.DDX, Op.DDY, Op.DDX_FINE, Op.DDY_FINE})
