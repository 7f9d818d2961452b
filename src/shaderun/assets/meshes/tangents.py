"""Works out the normals and tangents that a mesh lacks.

Both are weighted means over the triangles at a vertex. A vertex whose triangles disagree, across
a sharp edge or a mirrored seam of the UVs, is split.

Vectors here have the shape (3, count), which NumPy works through fastest.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shaderun.assets.mesh import Mesh, Submesh
from shaderun.assets.meshes.assembly import compacted

Vectors = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

_SMOOTH_COSINE = 0.49  # Triangles that meet at up to 60 degrees are smoothed, as Unity's are.
_MAX_GROUPS = 8


def with_normals(mesh: Mesh) -> Mesh:
    """Gives ``NORMAL0`` to triangles that have none."""
    return _completed(mesh, "NORMAL0", add_normals)


def with_tangents(mesh: Mesh) -> Mesh:
    """Gives ``NORMAL0`` and ``TANGENT0`` to triangles that have none.

    A tangent points the way u grows, and ``cross(normal, tangent) * w`` points up the image.
    """
    upward = 1 if mesh.uv_origin == "bottom" else -1
    return _completed(with_normals(mesh), "TANGENT0", lambda part: _add_tangents(part, upward))


def add_normals(submesh: Submesh) -> Submesh:
    positions = _columns(submesh, "POSITION0", 3)
    corners = submesh.indices.astype(np.intp)
    with np.errstate(all="ignore"):
        areas = np.nan_to_num(_cross(*_edges(positions, corners)), posinf=0, neginf=0)
        welded = _weld(positions)[corners]
        groups = _smoothing_groups(welded, _unit(areas).repeat(3, axis=1))
        smooth, _ = _split(welded, groups)
        vertices, originals = _split(corners, groups)
        normals = np.zeros((3, len(originals)), np.float32)
        means = _unit(_sums(areas, smooth, smooth.max(initial=0) + 1))
        normals[:, vertices] = means.take(smooth, axis=1)
    return _rebuilt(submesh, vertices, originals, "NORMAL0", normals)


def _add_tangents(submesh: Submesh, upward: int) -> Submesh:
    corners = submesh.indices.astype(np.intp)
    with np.errstate(all="ignore"):
        first, second = _edges(_columns(submesh, "POSITION0", 3), corners)
        (u1, v1), (u2, v2) = _edges(_columns(submesh, "TEXCOORD0", 2), corners)
        winding = np.sign(u1 * v2 - u2 * v1)
        facing = _cross(first, second)
        along_u = _unit((first * v2 - second * v1) * winding) * np.sqrt(_dot(facing, facing))
        vertices, originals = _split(corners, (winding < 0).repeat(3).astype(np.intp))
        normals = _unit(_columns(submesh, "NORMAL0", 3).take(originals, axis=1))
        sums = _sums(np.nan_to_num(along_u, posinf=0, neginf=0), vertices, len(originals))
        tangents = _unit(sums - normals * _dot(normals, sums))
        lost = ~tangents.any(axis=0)
        tangents[:, lost] = _perpendicular(normals[:, lost])
        # Judged by the normals, which holds whichever way the triangles are wound.
        handedness = _dot(normals, _sums(facing * winding * upward, vertices, len(originals)))
    signs = np.where(handedness < 0, -1, 1)
    return _rebuilt(submesh, vertices, originals, "TANGENT0", np.vstack([tangents, signs]))


def _completed(mesh: Mesh, semantic: str, add: Callable[[Submesh], Submesh]) -> Mesh:
    def lacks(part: Submesh) -> bool:
        return part.topology == "triangles" and semantic not in part.attributes

    if not any(map(lacks, mesh.submeshes)):
        return mesh
    parts = (add(compacted(part)) if lacks(part) else part for part in mesh.submeshes)
    return replace(mesh, submeshes=tuple(parts))


def _weld(positions: Vectors) -> Indices:
    """An index for each vertex, which all vertices at one position share."""
    order = np.lexsort(positions)
    ordered = positions.take(order, axis=1)
    welded = np.zeros(len(order), np.intp)
    welded[order[1:]] = np.cumsum((ordered[:, 1:] != ordered[:, :-1]).any(axis=0))
    return welded


def _smoothing_groups(welded: Indices, normals: Vectors) -> Indices:
    """For each corner, its group among the corners at the same position.

    Each round picks one corner at each position, and groups those with a similar normal with it.
    """
    groups = np.zeros(len(welded), np.intp)
    waiting = np.flatnonzero(normals.any(axis=0))
    for group in range(1, _MAX_GROUPS):
        leaders = np.full(welded.max(initial=0) + 1, len(welded))
        waiting_at = welded[waiting]
        np.minimum.at(leaders, waiting_at, waiting)
        cosines = _dot(normals.take(waiting, axis=1), normals.take(leaders[waiting_at], axis=1))
        waiting = waiting[cosines < _SMOOTH_COSINE]
        groups[waiting] = group
    return groups


def _split(corners: Indices, groups: Indices) -> tuple[Indices, Indices]:
    """One vertex for each old vertex and group: the corners' new indices, and each one's old."""
    count = int(groups.max(initial=0)) + 1
    keys = corners * count + groups
    used = np.zeros(keys.max(initial=0) + 1, bool)
    used[keys] = True
    return (np.cumsum(used) - 1)[keys], np.flatnonzero(used) // count


def _rebuilt(
    submesh: Submesh, vertices: Indices, originals: Indices, semantic: str, values: Vectors
) -> Submesh:
    attributes = {name: old.take(originals, axis=0) for name, old in submesh.attributes.items()}
    attributes[semantic] = np.ascontiguousarray(values.T, np.float32)
    return replace(submesh, attributes=attributes, indices=vertices.astype(np.uint32))


def _columns(submesh: Submesh, semantic: str, count: int) -> Vectors:
    columns = np.zeros((count, len(submesh.attributes["POSITION0"])))
    if semantic in submesh.attributes:
        present = submesh.attributes[semantic].T[:count]
        columns[: len(present)] = present
    return columns


def _edges(values: Vectors, corners: Indices) -> tuple[Vectors, Vectors]:
    a, b, c = (values.take(corners[start::3], axis=1) for start in range(3))
    return b - a, c - a


def _sums(per_triangle: Vectors, corners: Indices, count: int) -> Vectors:
    return np.array([np.bincount(corners, row.repeat(3), count) for row in per_triangle], float)


def _perpendicular(normals: Vectors) -> Vectors:
    x, _, z = normals
    zero = np.zeros_like(x)
    return _unit(np.where((x == 0) & (z == 0), [zero + 1, zero, zero], [z, zero, -x]))


def _dot(a: Vectors, b: Vectors) -> Vectors:
    total: Vectors = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    return total


def _cross(a: Vectors, b: Vectors) -> Vectors:
    return np.array([a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))])


def _unit(vectors: Vectors) -> Vectors:
    length = np.sqrt(_dot(vectors, vectors))
    return vectors / np.where(length > 0, length, np.inf)
