"""The form in which languages hand programs to back ends.

Scalars only, calls inlined, and structured control flow. ``nodes`` has the rules, ``operations``
the arithmetic, and ``Builder`` is how a program is made.
"""

from shaderun.ir.builder import Builder
from shaderun.ir.interface import (
    CLIP_DISTANCE,
    COLOR,
    DEPTH,
    FRONT_FACING,
    INSTANCE_ID,
    POSITION,
    PRIMITIVE_ID,
    VERTEX_ID,
    Dimension,
    Interpolation,
    Port,
    Scalar,
    Stage,
    TextureSlot,
    Uniform,
)
from shaderun.ir.nesting import room_for_nesting
from shaderun.ir.nodes import LOOP_BUDGET, Access, Constant, Label, Value, Variable
from shaderun.ir.operations import Op, Type
from shaderun.ir.passes import keep_outputs, optimize, saturate_outputs
from shaderun.ir.program import Program
from shaderun.ir.validator import validate

__all__ = [
    "CLIP_DISTANCE",
    "COLOR",
    "DEPTH",
    "FRONT_FACING",
    "INSTANCE_ID",
    "LOOP_BUDGET",
    "POSITION",
    "PRIMITIVE_ID",
    "VERTEX_ID",
    "Access",
    "Builder",
    "Constant",
    "Dimension",
    "Interpolation",
    "Label",
    "Op",
    "Port",
    "Program",
    "Scalar",
    "Stage",
    "TextureSlot",
    "Type",
    "Uniform",
    "Value",
    "Variable",
    "keep_outputs",
    "optimize",
    "room_for_nesting",
    "saturate_outputs",
    "validate",
]
