"""Vertex lighting and texture stages, as graphics cards had them before programs.

An engine fills in a ``Description`` and gets programs for it. They are compiled from
``stages.hlsl``, whose opening lists the uniforms that the engine must then supply.
"""

from shaderun.fixed_function.alpha_test import ALPHA_REFERENCE, with_alpha_test
from shaderun.fixed_function.description import (
    MAX_STAGES,
    Combiner,
    Coordinates,
    Description,
    Lighting,
    NormalMap,
    Operand,
    Operation,
    Source,
    TextureStage,
)
from shaderun.fixed_function.generator import fragment_program, texture_index, unit, vertex_program

__all__ = [
    "ALPHA_REFERENCE",
    "MAX_STAGES",
    "Combiner",
    "Coordinates",
    "Description",
    "Lighting",
    "NormalMap",
    "Operand",
    "Operation",
    "Source",
    "TextureStage",
    "fragment_program",
    "texture_index",
    "unit",
    "vertex_program",
    "with_alpha_test",
]
