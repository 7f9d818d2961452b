"""The uniforms of the programs that stand in for fixed function."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from shaderun.fixed_function import Coordinates
from shaderun.ogre.drawing.auto_params import AutoParamSource
from shaderun.ogre.drawing.texture_matrix import Matrix
from shaderun.ogre.material.fixed_passes import COORDINATES
from shaderun.pipeline import PerInstance, UniformValue

_ENDLESS_RANGE = np.array((1e30, 0.0, 0.0, 0.0))


def _texture_matrices(source: AutoParamSource) -> list[Matrix]:
    """Ogre's images have v = 0 at the top, and its cube maps are left-handed."""
    matrices = []
    for index, unit in enumerate(source.units):
        matrix = source.texture_matrix(index)
        match COORDINATES[unit.settings.env_map]:
            case Coordinates.SPHERE_MAP:
                matrix = [(x, -y, z, w + y) for x, y, z, w in matrix]
            case Coordinates.WORLD_REFLECTION:
                matrix = [(x, y, -z, w) for x, y, z, w in matrix]
        matrices.append(matrix)
    return matrices or [source.texture_matrix(0)]


def _stage_constants(source: AutoParamSource) -> list[list[tuple[float, ...]]]:
    pairs = ((each.settings.colour_op, each.settings.alpha_op) for each in source.units)
    return [
        [(*rgb, a) for rgb, (a, *_) in zip(color.constants, alpha.constants, strict=True)]
        for color, alpha in pairs
    ]


def _lights(quantity: str) -> Callable[[AutoParamSource], PerInstance]:
    return lambda source: source.lights(quantity, len(source.light_columns))


def _is_per_pixel(source: AutoParamSource) -> bool:
    return source.settings.per_pixel or any(unit.settings.normal_map for unit in source.units)


def _attenuation(source: AutoParamSource) -> PerInstance:
    """In OpenGL's own lighting, the range decides which objects a light reaches, and no more."""
    terms = _lights("attenuation")(source)
    return terms if _is_per_pixel(source) else PerInstance(terms.values + _ENDLESS_RANGE)


def _cones(source: AutoParamSource) -> PerInstance:
    """OpenGL's cone has a hard edge. That of the shader generator fades out from the inner one."""
    inner, outer, _, is_spot = _lights("spotlight_params")(source).values.transpose(2, 0, 1)
    slope, offset = is_spot, 1 - is_spot
    if _is_per_pixel(source):
        slope = is_spot / np.maximum(inner - outer, 1e-9)
        offset = offset - outer * slope
    cones = np.array([outer + 2 * (is_spot - 1), slope, offset, is_spot])
    return PerInstance(cones.transpose(1, 2, 0))


UNIFORMS: Mapping[str, Callable[[AutoParamSource], UniformValue]] = {
    "objectToWorld": lambda source: source.renderables.matrix("world"),
    "objectToClip": lambda source: source.renderables.matrix("worldviewproj"),
    "worldToView": lambda source: source.renderables.matrix("view"),
    "eyePosition": lambda source: source.view.camera.position,
    "baseColor": lambda source: (1.0, 1.0, 1.0, 1.0),
    "materialAmbient": lambda source: source.settings.ambient,
    "materialDiffuse": lambda source: source.settings.diffuse,
    "materialSpecular": lambda source: source.settings.specular,
    "materialEmissive": lambda source: source.settings.emissive,
    "materialShininess": lambda source: source.settings.shininess,
    "ambientLight": lambda source: source.view.scene.ambient,
    "lightPosition": _lights("position"),
    "lightDirection": _lights("direction"),
    "lightDiffuse": _lights("diffuse"),
    "lightSpecular": _lights("specular"),
    "lightAttenuation": _attenuation,
    "lightCone": _cones,
    "fogColor": lambda source: source.fog.color,
    "fogTerms": lambda source: source.fog_terms,
    "textureMatrix": _texture_matrices,
    "stageConstant": _stage_constants,
}
