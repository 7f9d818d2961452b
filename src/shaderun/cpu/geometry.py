"""Converts geometry to the arrays that the vertex stage and the binner read."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.cpu.buffers import address_of
from shaderun.cpu.layout import LANES, WIDE_LANES, Topology
from shaderun.pipeline import Geometry

InputLayout = tuple[tuple[ir.Port, ir.Type], ...]


class PreparedGeometry:
    """One array for each attribute component that is read, and three indices for each primitive.

    The arrays are padded to whole vectors by repeating the last vertex.
    """

    def __init__(self, geometry: Geometry) -> None:
        self._attributes, self._given = geometry.attributes, geometry.vertex_count
        self._columns: dict[tuple[ir.Port, ir.Type], NDArray[Any]] = {}
        self._tables: dict[InputLayout, ctypes.Array[ctypes.c_void_p]] = {}
        self.vertex_count = -(-self._given // WIDE_LANES) * WIDE_LANES
        self.topology = Topology[geometry.topology.upper()]
        size = geometry.vertices_per_primitive
        corners = [min(corner, size - 1) for corner in range(3)]
        self.primitive_count = len(geometry.indices) // size
        primitives = geometry.indices[: self.primitive_count * size].reshape(-1, size)
        if primitives.size and primitives.max() >= self._given:
            raise ValueError("the geometry has an index past its last vertex")
        self._triples = np.zeros((self.primitive_count + LANES, 3), np.uint32)
        self._triples[: self.primitive_count] = primitives if size == 3 else primitives[:, corners]
        self.indices = address_of(self._triples)

    def attributes(self, wanted: InputLayout) -> int:
        """The address of a table that points to the array for each of a program's inputs."""
        if wanted not in self._tables:
            addresses = [address_of(self._column(*each)) for each in wanted]
            self._tables.setdefault(wanted, (ctypes.c_void_p * len(wanted))(*addresses))
        return ctypes.addressof(self._tables[wanted])

    def _column(self, port: ir.Port, kind: ir.Type) -> NDArray[Any]:
        if (port, kind) not in self._columns:
            values = self._values(port)
            column = np.empty(self.vertex_count, np.float32 if kind is ir.Type.FLOAT else np.int32)
            with np.errstate(invalid="ignore"):
                column[: self._given] = values != 0 if kind is ir.Type.BOOL else values
            column[self._given :] = column[self._given - 1]
            self._columns.setdefault((port, kind), column)
        return self._columns[port, kind]

    def _values(self, port: ir.Port) -> NDArray[Any]:
        if port == ir.Port(ir.VERTEX_ID):
            return np.arange(self._given)
        attribute = self._attributes.get(port.semantic)
        if attribute is None or port.component >= attribute.shape[1]:
            return np.array(port.component == 3)
        return attribute[:, port.component]
