"""Fits the views of shadow maps to a scene."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from shaderun import assets, exact
from shaderun.exact import Array
from shaderun.rendering.batches import Batch
from shaderun.scene import Camera, Vector, projection_matrix, rigid_inverse, view_matrix

_MARGIN = 0.1  # Of a box's size: room for vertex programs that move vertices outward.


def cube_cameras(position: Vector, near: float, far: float) -> list[Camera]:
    """One for each face of a cube map around a point."""
    x, y, z = position
    return [
        Camera(position, (x + dx, y + dy, z + dz), (-ux, -uy, -uz), 90, near=near, far=far)
        for (dx, dy, dz), _, (ux, uy, uz) in assets.CUBE_FACES.tolist()
    ]


def fit_directional_light(
    direction: Vector,
    casters: Sequence[Batch[Any]],
    receivers: Sequence[Batch[Any]],
    camera: Camera,
    aspect: float,
) -> tuple[Array, Array]:
    """A light's view and projection matrices, with reversed depth.

    The box is as wide as the shadows that the camera can see, and deep enough for every object.
    """
    left_handed = receivers[0].left_handed
    view = view_matrix(Camera((0, 0, 0), direction), left_handed)
    deepest, highest = bounds_in_view(receivers, view)
    low, high = (deepest, highest) if casters == receivers else bounds_in_view(casters, view)
    camera_view = view_matrix(camera, left_handed)
    to_light = exact.matmul(view, rigid_inverse(camera_view))
    corners = _visible_corners(receivers, camera, aspect, camera_view)
    visible = exact.dot(to_light[:3], corners[:, None])
    low = np.minimum(np.maximum(low, visible.min(axis=0)), high)
    high = np.maximum(np.minimum(high, visible.max(axis=0)), low)
    depth = max(*(highest - deepest), 1e-3)
    view[:3, 3] = -(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -(highest[2] + depth)
    width, height, _ = np.maximum(high - low, 1e-3).tolist()
    box = Camera((0, 0, 0), ortho_size=height / 2, near=0, far=3 * depth)
    return view, projection_matrix(box, width / height, reversed_depth=True)


def map_width(projection: Array) -> float:
    """The longer side of an orthographic view."""
    return float(2 / np.abs(projection.diagonal()[:2]).min())


def bounds_in_view(batches: Sequence[Batch[Any]], view: Array) -> tuple[Array, Array]:
    """The lowest and highest corner of a box around the objects, in a view's space."""
    centres, extents = (np.concatenate([each.boxes[part] for each in batches]) for part in (0, 1))
    middles = exact.dot(view[:3, :3], centres[:, None]) + view[:3, 3]
    halves = exact.dot(np.abs(view[:3, :3]), extents[:, None]) * (1 + 2 * _MARGIN)
    corners = np.array([middles - halves, middles + halves])
    low, high = corners if np.isfinite(corners).all() else np.nan_to_num(corners)
    return low.min(axis=0), high.max(axis=0)


def _visible_corners(
    batches: Sequence[Batch[Any]], camera: Camera, aspect: float, view: Array
) -> Array:
    """The corners of the slice of the frustum that has objects in it, in the camera's space."""
    farthest, nearest = (-corner[2] for corner in bounds_in_view(batches, view))
    corners = []
    for depth in (max(nearest, camera.near), min(farthest, camera.far)):
        up = camera.ortho_size or depth * exact.tan_degrees(camera.fov / 2)
        corners += [(x * up * aspect, y * up, -depth, 1) for x in (-1, 1) for y in (-1, 1)]
    return np.array(corners)
