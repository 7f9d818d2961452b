"""The Cg and HLSL compiler.

A ``Unit`` goes through ``parser`` to the ``syntax`` tree, through ``checker`` to the checked
``tree``, and through ``lowering`` to the IR.
"""

from shaderun.hlsl.compiler import (
    check_program,
    check_unit,
    compile_program,
    included_sources,
    outline,
)
from shaderun.hlsl.declarations import Declaration, Function, Outline, Parameter, Struct
from shaderun.hlsl.unit import Dialect, Includes, Unit

__all__ = [
    "Declaration",
    "Dialect",
    "Function",
    "Includes",
    "Outline",
    "Parameter",
    "Struct",
    "Unit",
    "check_program",
    "check_unit",
    "compile_program",
    "included_sources",
    "outline",
]
