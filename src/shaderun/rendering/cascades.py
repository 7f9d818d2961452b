"""Cascaded shadow maps: when a scene needs them, and how they are fitted to a camera.

Most scenes are small enough for one map. A wide floor spreads it so thin that the shadow of a near
object would be a few texels, or be lost in the bias.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.rendering.batches import Batch
from shaderun.rendering.shadows import bounds_in_view
from shaderun.scene import Camera, Vector, projection_matrix, view_matrix

_NEARER_CASCADES = 3
_GROWTH = 4  # Each cascade reaches this many times as far as the one before.
_COARSEST_TEXEL = 6  # In pixels, at the end of the first cascade.
_BORDER_TEXELS = 5  # Around each sphere, for filters and for the step to a whole texel.


class Cascade(NamedTuple):
    """The sphere is in the world, and the projection has reversed depth."""

    centre: Array
    radius: float
    view: Array
    projection: Array


def cascade_distances(
    batches: Sequence[Batch[Any]], eye: Camera, rows: int, texel: float
) -> list[float]:
    """Where finer maps should end, if any are needed in a picture that has this many rows.

    ``texel`` is that of one map around the whole scene.
    """
    centres, extents = (np.concatenate([each.boxes[part] for each in batches]) for part in (0, 1))
    gaps = exact.length(np.maximum(np.abs(centres - eye.position) - extents, 0))
    first = _GROWTH * max(float(np.fmax(gaps, 0).min()), eye.near)
    pixel = 2 * first * exact.tan_degrees(eye.fov / 2) / rows
    if eye.ortho_size or not texel > _COARSEST_TEXEL * pixel:
        return []
    return [min(first * _GROWTH**index, eye.far) for index in range(_NEARER_CASCADES)]


def fit_cascades(
    direction: Vector,
    casters: Sequence[Batch[Any]],
    camera: Camera,
    aspect: float,
    ends: Sequence[float],
    size: int,
) -> list[Cascade]:
    """Each holds the sphere around one slice of the frustum.

    ``ends`` are distances from the camera, and ``size`` is a map's width in texels.
    A map moves by whole texels, so that the edges of shadows keep still as the camera moves.
    """
    facing = view_matrix(Camera((0, 0, 0), direction), casters[0].left_handed)
    highest_caster = bounds_in_view(casters, facing)[1][2]
    ahead = exact.normalize(np.subtract(camera.look_at, camera.position, dtype=np.float64))
    cascades = []
    for near, far in pairwise([camera.near, *ends]):
        depth, radius = _enclosing_sphere(camera, aspect, min(near, far), far)
        centre = camera.position + depth * ahead
        half = radius * size / (size - 2 * _BORDER_TEXELS)
        texel = 2 * half / size
        x, y, z = exact.dot(facing[:3, :3], centre).tolist()
        top = max(z + half, highest_caster)
        view = facing.copy()
        view[:3, 3] = -np.rint(x / texel) * texel, -np.rint(y / texel) * texel, -top
        box = Camera((0, 0, 0), ortho_size=half, near=0, far=top - z + half)
        projection = projection_matrix(box, 1, reversed_depth=True)
        cascades.append(Cascade(centre, radius, view, projection))
    return cascades


def _enclosing_sphere(
    camera: Camera, aspect: float, near: float, far: float
) -> tuple[float, float]:
    """The depth and radius of the smallest sphere around the frustum between two depths."""
    slope = exact.tan_degrees(camera.fov / 2)
    front, back = (camera.ortho_size or depth * slope for depth in (near, far))
    # The squared distances from the axis to the corners of the two ends.
    front, back = (half * half * (1 + aspect * aspect) for half in (front, back))
    depth = min((near + far) / 2 + (back - front) / max(2 * (far - near), 1e-9), far)
    return depth, math.sqrt((far - depth) * (far - depth) + back)
