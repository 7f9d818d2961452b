"""A camera that has all of a scene's objects in view."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.assets import Mesh
from shaderun.scene.description import Camera, Object
from shaderun.scene.settings import Vector
from shaderun.scene.transforms import axis_lengths, object_matrices

_FIELD_OF_VIEW = 30.0
_MARGIN = 1.15
_NEAR, _FAR = 0.6, 2000  # In radii: Unity's usual 0.3 and 1000 for a sphere that is 1 across.
_DIGITS = 4  # After the radius's first one: finer than a pixel, and short in a saved scene.
_SAMPLED_TRIANGLES = 4096


class _Shape(NamedTuple):
    """A sphere around a mesh, and for an open surface the axis that its front faces along."""

    center: Vector
    radius: float
    facing: Vector | None


_shapes: WeakKeyDictionary[Mesh, _Shape] = WeakKeyDictionary()


def frame_objects(objects: Sequence[Object], left_handed: bool, aspect: float) -> Camera:
    """Look along Z as the engine's cameras do, or at the front of a first mesh that is flat."""
    # Meshes are right-handed, and a left-handed engine negates their X.
    mirror = -1.0 if left_handed else 1.0
    center, radius = _bounding_sphere(objects, mirror) if objects else ((0.0, 0.0, 0.0), 0.5)
    x, y, z = (objects and _shape(objects[0].mesh).facing) or (0.0, 0.0, mirror)
    toward = (0.0, 0.8 * y, 0.6 * mirror) if y else (x * mirror, 0.0, z)
    slope = exact.tan_degrees(_FIELD_OF_VIEW / 2) * min(1.0, aspect) / _MARGIN
    distance = radius * math.sqrt(1 + 1 / (slope * slope))
    position = [start + step * distance for start, step in zip(center, toward, strict=True)]
    numbers = (*position, *center, radius * _NEAR, max(radius * _FAR, 2 * distance))
    digits = _DIGITS - int(f"{radius:e}".partition("e")[2])
    x, y, z, at_x, at_y, at_z, near, far = (round(each, digits) for each in numbers)
    return Camera((x, y, z), (at_x, at_y, at_z), fov=_FIELD_OF_VIEW, near=near, far=far)


def _bounding_sphere(objects: Sequence[Object], mirror: float) -> tuple[Vector, float]:
    shapes = [_shape(each.mesh) for each in objects]
    local = np.array([(x * mirror, y, z, 1.0) for (x, y, z), _, _ in shapes])
    matrices = object_matrices(objects)
    centers = exact.dot(matrices[:, :3], local[:, None])
    radii = axis_lengths(matrices).max(axis=1) * [shape.radius for shape in shapes]
    low, high = (centers - radii[:, None]).min(axis=0), (centers + radii[:, None]).max(axis=0)
    middle = (low + high) / 2
    x, y, z = middle.tolist()
    return (x, y, z), float((exact.length(centers - middle) + radii).max()) or 0.5


def _shape(mesh: Mesh) -> _Shape:
    shape = _shapes.get(mesh)
    if shape is None:
        center = (mesh.bounds[0] + mesh.bounds[1]) / 2
        radius = 0.0
        for submesh in mesh.submeshes:
            distances = exact.length(submesh.attributes["POSITION0"][:, :3] - center)
            radius = float(distances.max(initial=radius, where=np.isfinite(distances)))
        x, y, z = center.tolist()
        shape = _shapes[mesh] = _Shape((x, y, z), radius, _facing(mesh))
    return shape


def _facing(mesh: Mesh) -> Vector | None:
    """The faces of a closed mesh cancel out. Those of a quad or a terrain agree."""
    parts: list[NDArray[np.floating]] = [np.zeros((0, 3, 3))]
    for submesh in mesh.submeshes:
        if submesh.topology == "triangles":
            triangles = submesh.indices.reshape(-1, 3)
            sample = triangles[:: (len(triangles) // _SAMPLED_TRIANGLES) | 1]
            parts.append(submesh.attributes["POSITION0"][sample, :3])
    corners = np.concatenate(parts, dtype=np.float64)
    corners = corners[np.isfinite(corners).all(axis=(1, 2))]
    normals = exact.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    total = normals.sum(axis=0)
    axis = int(np.abs(total).argmax())
    if abs(total[axis]) <= 0.5 * exact.length(normals).sum():
        return None
    x, y, z = (math.copysign(1, total[axis]) if each == axis else 0.0 for each in range(3))
    return x, y, z
