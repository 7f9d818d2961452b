"""Vertex lighting and texture stages, as graphics cards had them before shaders.

An engine fills in a ``Description`` and gets programs for it. They are compiled from
``stages.hlsl``, whose first lines list the uniforms that the engine must then supply.
"""

from shaderun.fixed_function.alpha_test import (
    ALPHA_REFERENCE as ALPHA_REFERENCE,
    with_alpha_test as with_alpha_test,
)
from shaderun.fixed_function.description import (
    MAX_STAGES as MAX_STAGES,
    Combiner as Combiner,
    Coordinates as Coordinates,
    Description as Description,
    Lighting as Lighting,
    NormalMap as NormalMap,
    Operand as Operand,
    Operation as Operation,
    Source as Source,
    TextureStage as TextureStage,
)
from shaderun.fixed_function.generator import (
    fragment_program as fragment_program,
    texture_index as texture_index,
    unit as unit,
    vertex_program as vertex_program,
)
