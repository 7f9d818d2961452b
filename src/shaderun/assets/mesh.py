"""Meshes, whatever file or formula they came from."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from shaderun import exact

Topology = Literal["triangles", "lines", "points"]

_SAMPLED_TRIANGLES = 4096


@dataclass(frozen=True, eq=False)
class Submesh:
    """Vertices with one material.

    ``attributes`` has an array of shape (vertices, 1 to 4) for each semantic: ``POSITION0``
    always, and ``NORMAL0``, ``TANGENT0``, ``COLOR0``, ``TEXCOORD0``, ... where there are any.
    ``indices`` is flat, and every index is in range. ``texture_aliases`` are Ogre's: pairs of a
    texture unit's alias and the texture that this submesh shows there.
    """

    attributes: Mapping[str, NDArray[np.float32]]
    indices: NDArray[np.uint32]
    topology: Topology = "triangles"
    material: str | None = None
    texture_aliases: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Mesh:
    """A model that never changes. It is right-handed, Y up, with counter-clockwise fronts.

    ``uv_origin`` says which edge of an image v = 0 stands for.
    """

    name: str
    submeshes: tuple[Submesh, ...]
    uv_origin: Literal["bottom", "top"] = "bottom"

    @cached_property
    def bounds(self) -> NDArray[np.float64]:
        """The lowest and highest corner of the box around the finite positions, shape (2, 3)."""
        arrays = (submesh.attributes["POSITION0"] for submesh in self.submeshes)
        parts = {id(array): array.T[:3] for array in arrays}.values()  # Some may be shared.
        axes = np.ascontiguousarray(np.hstack([np.empty((3, 0), np.float32), *parts]))
        axes = axes.compress(np.isfinite(axes).all(axis=0), axis=1)
        if not axes.size:
            return np.zeros((2, 3))
        return np.array([axes.min(axis=1), axes.max(axis=1)], np.float64)

    @cached_property
    def bounding_sphere(self) -> tuple[Sequence[float], float]:
        """The center of ``bounds``, and its distance to the farthest finite position."""
        center, radius = (self.bounds[0] + self.bounds[1]) / 2, 0.0
        for submesh in self.submeshes:
            distances = exact.length(submesh.attributes["POSITION0"][:, :3] - center)
            radius = float(distances.max(initial=radius, where=np.isfinite(distances)))
        return center.tolist(), radius

    @cached_property
    def facing(self) -> Sequence[float] | None:
        """The axis that most face normals point along. In a closed mesh they cancel out."""
        parts: list[NDArray[np.floating]] = [np.zeros((0, 3, 3))]
        for submesh in self.submeshes:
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
        return [math.copysign(1, total[axis]) if each == axis else 0.0 for each in range(3)]
