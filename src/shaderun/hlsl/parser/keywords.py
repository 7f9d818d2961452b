"""The words that the grammar gives a meaning to."""

from shaderun.hlsl.types import BASES

_SCALARS = ("dword", *(base.name for base in BASES))
_SIZES = "1234"
_SHAPES = ("", *_SIZES, *(f"{rows}x{columns}" for rows in _SIZES for columns in _SIZES))

NUMERIC_TYPES = frozenset({"vector", "matrix", *(s + shape for s in _SCALARS for shape in _SHAPES)})
"""The built-in types that can be constructed and cast to."""

CONTEXTUAL_MODIFIERS = frozenset({
    "centroid", "linear", "noperspective", "sample", "precise", "shared", "snorm", "unorm",
    "point", "line", "triangle", "lineadj", "triangleadj", "globallycoherent", "export",
    "packed", "varying",
})  # fmt: skip
"""Modifiers that real shaders also use as names."""

MODIFIERS = CONTEXTUAL_MODIFIERS | {
    "const", "static", "uniform", "extern", "volatile", "inline", "in", "out", "inout",
    "row_major", "column_major", "nointerpolation", "groupshared",
}  # fmt: skip

RESERVED = (MODIFIERS - CONTEXTUAL_MODIFIERS) | {
    "break", "case", "continue", "default", "discard", "do", "else", "for", "if", "return",
    "switch", "while", "struct", "typedef", "cbuffer", "tbuffer", "true", "false", "register",
    "packoffset", "unsigned",
}  # fmt: skip

TECHNIQUES = frozenset({"technique", "technique10", "technique11", "fxgroup"})

PRIMITIVES = frozenset({
    "POINT", "LINE", "LINE_ADJ", "TRIANGLE", "TRIANGLE_ADJ",
    "POINT_OUT", "LINE_OUT", "TRIANGLE_OUT",
})  # fmt: skip
"""What stands before one of Cg's geometry functions, which may share a file with other programs."""
