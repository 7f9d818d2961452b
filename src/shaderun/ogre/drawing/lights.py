"""The scene's lights as one table of numbers, and the choice of lights for each object."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.exact import Array
from shaderun.ogre.declarations.passes import PassSettings
from shaderun.scene import Light

DEFAULT_RANGE = 100_000.0
_INNER_ANGLE = 0.75  # A scene gives the outer angle alone; Ogre's defaults are 30 and 40 degrees.
_SPOT_FALLOFF = 2.0

# A row of the table has four numbers for each of these.
FIELDS = (
    *("position", "direction", "diffuse", "specular", "attenuation", "spotlight_params"),
    *("casts_shadows", "power"),
)

# What a program reads for a light that does not exist.
_NO_LIGHT = Light("point", direction=(0.0, 0.0, -1.0), color=(0.0, 0.0, 0.0))


def light_table(lights: Sequence[Light]) -> Array:
    """Shape (lights + 1, fields, 4). The last row is for a light that does not exist."""
    table = np.array([_row(light) for light in (*lights, _NO_LIGHT)], float)
    table[-1, FIELDS.index("attenuation"), 0] = 0  # It has no range.
    return table


def nearest_first(lights: Sequence[Light], positions: Array, radii: Array) -> NDArray[np.intp]:
    """For each sphere, the indices of the lights that reach it, padded with ``len(lights)``."""
    offsets = positions[:, None] - np.array([light.position for light in lights], float)
    distances = exact.length(offsets)
    reaching = distances <= radii[:, None] + np.array([_range(light) for light in lights])
    directional = np.array([light.type == "directional" for light in lights])
    keys = np.where(directional, -1.0, np.where(reaching, distances, np.inf))
    order = np.argsort(keys, axis=1, kind="stable")
    return np.where(np.take_along_axis(keys, order, axis=1) < np.inf, order, len(lights))


def light_groups(settings: PassSettings, types: Sequence[str]) -> list[tuple[int, ...]]:
    """For each time that a pass is drawn, the indices into an object's list of lights."""
    start, (_, group_size, light_type) = settings.start_light, settings.iteration
    end = min(len(types), start + settings.max_lights) if settings.light_mask else 0
    columns = range(start, end)
    if group_size is None:
        needs_light = start or settings.light_scissor or settings.light_clip_planes
        return [] if needs_light and not columns else [tuple(columns)]
    wanted = tuple(column for column in columns if light_type in (None, types[column]))
    return [wanted[first : first + group_size] for first in range(0, len(wanted), group_size)]


def _range(light: Light) -> float:
    return DEFAULT_RANGE if light.range is None else light.range


def _row(light: Light) -> list[tuple[float, ...]]:
    x, y, z = light.direction
    size = math.sqrt(x * x + y * y + z * z) or 1.0
    x, y, z = x / size, y / size, z / size
    cone = (1.0, 0.0, 0.0, 0.0)
    if light.type == "spot":
        inner, outer = (exact.sin_cos_degrees(light.angle * k / 2)[1] for k in (_INNER_ANGLE, 1))
        cone = (inner, outer, _SPOT_FALLOFF, 1.0)
    return [
        (-x, -y, -z, 0.0) if light.type == "directional" else (*light.position, 1.0),
        (x, y, z, 0.0),
        (*(channel * light.intensity for channel in light.color[:3]), 1.0),
        (*(channel * light.intensity for channel in light.specular[:3]), 1.0),
        (_range(light), *light.attenuation),
        cone,
        (float(light.shadows), 0.0, 0.0, 0.0),
        (1.0, 0.0, 0.0, 0.0),
    ]
