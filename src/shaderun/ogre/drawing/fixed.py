"""A pass as the fixed-function generator describes it, and the uniforms of what that generates."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, cast

import numpy as np

from shaderun import fixed_function, ir
from shaderun.diagnostics import limit_exceeded
from shaderun.fixed_function import Combiner, Coordinates, Operand, Operation, Source
from shaderun.ogre.declarations.texture_units import Combination, UnitSettings
from shaderun.ogre.drawing.situation import Situation
from shaderun.ogre.drawing.texture_matrix import Matrix
from shaderun.ogre.passes import Pass
from shaderun.pipeline import PerInstance, UniformValue

_HARDWARE_LIGHTS = 8  # Fixed function ignores any further ones.

_ENDLESS_RANGE = np.array((1e30, 0.0, 0.0, 0.0))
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
_COORDINATES = {
    "off": Coordinates.UV,
    "spherical": Coordinates.SPHERE_MAP,
    "planar": Coordinates.SPHERE_MAP,
    "cubic_reflection": Coordinates.WORLD_REFLECTION,
    "cubic_normal": Coordinates.VIEW_NORMAL,
}


def describe_pass(
    drawn: Pass, light_types: Sequence[str], fog: str, has_colors: bool
) -> fixed_function.Description:
    settings, units = drawn.settings, drawn.texture_units
    textured = drawn.fragment_parameters.use is None
    if textured and len(units) > fixed_function.MAX_STAGES:
        quantity = "the number of texture units without a fragment program"
        raise limit_exceeded(quantity, fixed_function.MAX_STAGES, drawn.span)
    units = units[: fixed_function.MAX_STAGES]
    stages = tuple(_stage(unit.settings, unit.kind if textured else "2d") for unit in units)
    return fixed_function.Description(
        stages=stages or (() if textured else (fixed_function.Stage(),)),
        lighting=_lighting(drawn, light_types[:_HARDWARE_LIGHTS], textured)
        if settings.lighting
        else None,
        vertex_color=has_colors and not settings.lighting,
        fog=None if fog == "none" else cast(Literal["linear", "exp", "exp2"], fog),
        flat=settings.shading == "flat",
    )


def _lighting(drawn: Pass, light_types: Sequence[str], textured: bool) -> fixed_function.Lighting:
    settings = drawn.settings
    maps = [
        fixed_function.NormalMap(index, "object" if space == "object" else "tangent")
        for index, unit in enumerate(drawn.texture_units)
        if textured and (space := unit.settings.normal_map)
    ]
    directional = light_types.count("directional")
    shiny = light_types and (any(settings.specular[:3]) or settings.specular_from_vertex)
    return fixed_function.Lighting(
        directional_lights=directional,
        local_lights=len(light_types) - directional,
        vertex_colors=settings.vertex_colors,
        specular="after_texturing" if shiny else "none",
        per_pixel=textured and settings.per_pixel,
        normal_map=maps[0] if maps else None,
    )


def _stage(unit: UnitSettings, kind: str) -> fixed_function.Stage:
    return fixed_function.Stage(
        color=_combiner(unit.colour_op),
        alpha=_combiner(unit.alpha_op),
        coordinates=_COORDINATES[unit.env_map],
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


def _texture_matrices(now: Situation) -> list[Matrix]:
    """Ogre's pictures have v = 0 at the top, and its cube maps are left-handed."""
    matrices = []
    for index, unit in enumerate(now.units):
        matrix = now.texture_matrix(index)
        match _COORDINATES[unit.settings.env_map]:
            case Coordinates.SPHERE_MAP:
                matrix = [(x, -y, z, w + y) for x, y, z, w in matrix]
            case Coordinates.WORLD_REFLECTION:
                matrix = [(x, y, -z, w) for x, y, z, w in matrix]
        matrices.append(matrix)
    return matrices or [now.texture_matrix(0)]


def _stage_constants(now: Situation) -> list[list[tuple[float, ...]]]:
    pairs = ((each.settings.colour_op, each.settings.alpha_op) for each in now.units)
    return [
        [(*rgb, a) for rgb, (a, *_) in zip(color.constants, alpha.constants, strict=True)]
        for color, alpha in pairs
    ]


def _lights(quantity: str) -> Callable[[Situation], PerInstance]:
    return lambda now: now.lights(quantity, len(now.light_columns))


def _is_per_pixel(now: Situation) -> bool:
    return now.settings.per_pixel or any(unit.settings.normal_map for unit in now.units)


def _attenuation(now: Situation) -> PerInstance:
    """In OpenGL's own lighting, the range decides which objects a light reaches, and no more."""
    terms = _lights("attenuation")(now)
    return terms if _is_per_pixel(now) else PerInstance(terms.values + _ENDLESS_RANGE)


def _cones(now: Situation) -> PerInstance:
    """OpenGL's cone has a hard edge. That of the shader generator fades out from the inner one."""
    inner, outer, _, is_spot = _lights("spotlight_params")(now).values.transpose(2, 0, 1)
    slope, offset = is_spot, 1 - is_spot
    if _is_per_pixel(now):
        slope = is_spot / np.maximum(inner - outer, 1e-9)
        offset = offset - outer * slope
    cones = np.array([outer + 2 * (is_spot - 1), slope, offset, is_spot])
    return PerInstance(cones.transpose(1, 2, 0))


UNIFORMS: Mapping[str, Callable[[Situation], UniformValue]] = {
    "objectToWorld": lambda now: now.batch.matrix("world"),
    "objectToClip": lambda now: now.batch.matrix("worldviewproj"),
    "worldToView": lambda now: now.batch.matrix("view"),
    "eyePosition": lambda now: now.view.camera.position,
    "baseColor": lambda now: (1.0, 1.0, 1.0, 1.0),
    "materialAmbient": lambda now: now.settings.ambient,
    "materialDiffuse": lambda now: now.settings.diffuse,
    "materialSpecular": lambda now: now.settings.specular,
    "materialEmissive": lambda now: now.settings.emissive,
    "materialShininess": lambda now: now.settings.shininess,
    "ambientLight": lambda now: now.view.world.ambient,
    "lightPosition": _lights("position"),
    "lightDirection": _lights("direction"),
    "lightDiffuse": _lights("diffuse"),
    "lightSpecular": _lights("specular"),
    "lightAttenuation": _attenuation,
    "lightCone": _cones,
    "fogColor": lambda now: now.fog.color,
    "fogTerms": lambda now: now.fog_terms,
    "textureMatrix": _texture_matrices,
    "stageConstant": _stage_constants,
}
