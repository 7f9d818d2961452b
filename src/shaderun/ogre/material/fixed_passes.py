"""A pass as the fixed-function generator describes it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, cast

from shaderun import fixed_function, ir
from shaderun.fixed_function import Combiner, Coordinates, Operand, Operation, Source
from shaderun.ogre.declarations.passes import PassSettings
from shaderun.ogre.declarations.texture_units import Combination, UnitSettings
from shaderun.ogre.material.textures import TextureUnit

_HARDWARE_LIGHTS = 8  # Fixed function ignores any further ones.
_SOURCES = {
    "src_current": Source.PREVIOUS,
    "src_texture": Source.TEXEL,
    "src_diffuse": Source.PRIMARY,
    "src_specular": Source.SPECULAR,
}
_BLENDING_FACTORS = {
    "blend_diffuse_colour": Operand(Source.PRIMARY),
    "blend_diffuse_alpha": Operand(Source.PRIMARY, alpha=True),
    "blend_texture_alpha": Operand(Source.TEXEL, alpha=True),
    "blend_current_alpha": Operand(Source.PREVIOUS, alpha=True),
    "blend_manual": Operand(Source.THIRD_CONSTANT),
}
COORDINATES = {
    "off": Coordinates.UV,
    "spherical": Coordinates.SPHERE_MAP,
    "planar": Coordinates.SPHERE_MAP,
    "cubic_reflection": Coordinates.WORLD_REFLECTION,
    "cubic_normal": Coordinates.VIEW_NORMAL,
}


def describe_pass(
    settings: PassSettings,
    units: Sequence[TextureUnit],
    textured: bool,
    light_types: Sequence[str],
    fog: str,
    has_colors: bool,
) -> fixed_function.Description:
    """``textured`` is false for a pass with a fragment program, which reads the units itself."""
    used = units[: fixed_function.MAX_STAGES]
    stages = tuple(_stage(unit.settings, unit.kind if textured else "2d") for unit in used)
    lights = light_types[:_HARDWARE_LIGHTS]
    return fixed_function.Description(
        stages=stages or (() if textured else (fixed_function.TextureStage(),)),
        lighting=_lighting(settings, units, textured, lights) if settings.lighting else None,
        vertex_color=has_colors and not settings.lighting,
        fog=None if fog == "none" else cast(Literal["linear", "exp", "exp2"], fog),
        flat=settings.shading == "flat",
    )


def _lighting(
    settings: PassSettings, units: Sequence[TextureUnit], textured: bool, light_types: Sequence[str]
) -> fixed_function.Lighting:
    maps = [
        fixed_function.NormalMap(index, "object" if space == "object" else "tangent")
        for index, unit in enumerate(units)
        if textured and (space := unit.settings.normal_map)
    ]
    directional = light_types.count("directional")
    shiny = light_types and (any(settings.specular[:3]) or settings.specular_from_vertex)
    return fixed_function.Lighting(
        directional_lights=directional,
        local_lights=len(light_types) - directional,
        vertex_colors=settings.vertex_colors,
        specular=bool(shiny),
        per_pixel=textured and settings.per_pixel,
        normal_map=maps[0] if maps else None,
    )


def _stage(unit: UnitSettings, kind: str) -> fixed_function.TextureStage:
    return fixed_function.TextureStage(
        color=_combiner(unit.colour_op),
        alpha=_combiner(unit.alpha_op),
        coordinates=COORDINATES[unit.env_map],
        uv_set=unit.tex_coord_set,
        dimension=ir.Dimension(kind),
    )


def _combiner(combination: Combination) -> Combiner:
    manual = Source.CONSTANT, Source.SECOND_CONSTANT
    first, second = (
        Operand(_SOURCES.get(name, constant))
        for name, constant in zip(combination.sources, manual, strict=True)
    )
    match combination.operation:
        case "source1":
            return Combiner(Operation.REPLACE, (first,))
        case "source2":
            return Combiner(Operation.REPLACE, (second,))
        case "modulate_x2" | "modulate_x4" as name:
            return Combiner(Operation.MODULATE, (first, second), scale=int(name[-1]))
        case "dotproduct":
            return Combiner(Operation.DOT3, (first, second))
        case name if name in _BLENDING_FACTORS:
            return Combiner(Operation.INTERPOLATE, (first, second, _BLENDING_FACTORS[name]))
    return Combiner(Operation(combination.operation), (first, second))
