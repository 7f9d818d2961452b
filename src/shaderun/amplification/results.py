"""Turns what a hull or geometry program wrote into primitives.

A scene's factors and strips seldom change between passes or frames. So the last few results are
kept, and back ends meet the same ``Geometry`` again.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from shaderun.amplification.assembly import Indices, first_vertices
from shaderun.amplification.kernels import CORNERS
from shaderun.amplification.tessellator import Tessellation, tessellate
from shaderun.ir.primitives import GeometryLayout, HullLayout, Topology
from shaderun.pipeline import Geometry

_KEPT = 8


@dataclass(frozen=True, eq=False)
class Patches:
    """Tessellated patches. ``numbers`` has the ID of each patch that went in."""

    tessellation: Tessellation
    numbers: Indices
    topology: Topology
    _primitives: dict[int, Indices] = field(default_factory=dict)

    @cached_property
    def points(self) -> Indices:
        """The domain program's work."""
        patches, locations, _ = self.tessellation
        return np.column_stack([patches, self.numbers[patches], *locations.view(np.uint32)])

    @cached_property
    def geometry(self) -> Geometry:
        patches, _, primitives = self.tessellation
        return _geometry(len(patches), primitives, self.topology)

    def primitives(self, points: int) -> Indices:
        """A geometry program's work. Each primitive has the ID of its patch."""
        if points not in self._primitives:
            patches, _, primitives = self.tessellation
            numbers = self.numbers[patches[primitives[:, 0]]]
            self._primitives[points] = np.column_stack(
                [first_vertices(primitives, points), numbers]
            )
        return self._primitives[points]


def tessellated(
    factors: NDArray[np.uint32], numbers: Indices, layout: HullLayout
) -> Patches | None:
    """``factors`` has the words of each patch's factors. Gives None if all are culled."""
    return _tessellated(factors.tobytes(), numbers.tobytes(), layout)


@lru_cache(maxsize=_KEPT)
def _tessellated(factors: bytes, numbers: bytes, layout: HullLayout) -> Patches | None:
    patches = np.frombuffer(numbers, np.uint32)
    result = tessellate(np.frombuffer(factors, np.float32).reshape(len(patches), -1), layout)
    return result and Patches(result, patches, layout.topology)


def joined_strips(places: NDArray[np.uint32], threads: int, topology: Topology) -> Geometry | None:
    """``places`` is the strips buffer, with a row for each vertex that a thread may emit.

    Only its first ``threads`` columns count. Gives None if no primitive is complete.
    """
    return _joined_strips(places.astype(np.uint16).tobytes(), places.shape[1], threads, topology)


@lru_cache(maxsize=_KEPT)
def _joined_strips(data: bytes, stride: int, threads: int, topology: Topology) -> Geometry | None:
    size = CORNERS[topology]
    places = np.frombuffer(data, np.uint16).reshape(-1, stride)
    owners, numbers = np.nonzero(size <= places[:, :threads].T)
    if not len(owners):
        return None
    last = (numbers * stride + owners).astype(np.uint32)
    corners = [last - (size - 1 - corner) * stride for corner in range(size)]
    if size == 3:  # Every second triangle of a strip is turned round, and keeps its first vertex.
        is_turned = places.ravel()[last] % 2 == 0
        corners[1:] = np.where(is_turned, corners[:0:-1], corners[1:])
    return _geometry(int(last.max()) + 1, np.column_stack(corners), topology)


@lru_cache(maxsize=_KEPT)
def possible_primitives(threads: int, layout: GeometryLayout) -> Geometry | None:
    """Those of one longest strip from each thread. Each has vertices of its own."""
    size = CORNERS[layout.topology]
    vertices = threads * (layout.most_vertices - size + 1) * size
    if vertices <= 0:
        return None
    return _geometry(vertices, np.arange(vertices, dtype=np.uint32), layout.topology)


def _geometry(vertices: int, primitives: Indices, topology: Topology) -> Geometry:
    """Its vertices have no attributes, since they are fetched from a table."""
    unused = np.broadcast_to(np.float32(0), (vertices, 1))
    return Geometry({"POSITION0": unused}, primitives.ravel(), topology)
