"""The buffers in which one stage leaves its results for the next.

An item, such as a vertex, is cut into rows of four words. The buffer holds the first row of every
item, then the second, and so on. Neighbouring threads thus write neighbouring memory, and a
thread that reads any item needs one load for four values.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.amplification.limits import require_little_memory
from shaderun.ir import Op
from shaderun.pipeline import Buffer

_ROW = 4
_ELEMENT = (ir.Type.UINT,) * _ROW
READ = ir.BufferSlot("earlier stage", _ELEMENT)
WRITTEN = ir.BufferSlot("next stage", _ELEMENT, writable=True)


def zeros(words: int, is_scratch: bool) -> Buffer:
    if is_scratch:
        return Buffer(np.broadcast_to(np.uint32(0), words), contents="scratch")
    return Buffer(np.zeros(words, np.uint32))


@dataclass(frozen=True)
class Table:
    """The ports that each item has, in order."""

    ports: tuple[ir.Port, ...]

    @cached_property
    def places(self) -> dict[ir.Port, int]:
        return {port: place for place, port in enumerate(self.ports)}

    @property
    def rows(self) -> int:
        return max(-(-len(self.ports) // _ROW), 1)

    def allocate(self, items: int, is_scratch: bool = False) -> Buffer:
        words = self.rows * items * _ROW
        require_little_memory(4 * words)
        return zeros(words, is_scratch)

    def column(self, buffer: Buffer, port: ir.Port) -> NDArray[np.uint32]:
        """A view of one port's words in all items."""
        row, word = divmod(self.places[port], _ROW)
        return buffer.words.reshape(self.rows, -1, _ROW)[row, :, word]

    def length(self, builder: ir.Builder, slot: ir.BufferSlot) -> ir.Value:
        """The number of items."""
        rows = builder.constant(self.rows, ir.Type.UINT)
        return builder.apply(Op.DIVIDE, builder.buffer_size(slot), rows)

    def load(
        self, builder: ir.Builder, item: ir.Value, wanted: Collection[ir.Port]
    ) -> dict[ir.Port, ir.Value]:
        """The words of those wanted ports that the table has."""
        return {
            port: builder.buffer_load(READ, ir.Type.UINT, index, word)
            for index, ports in self._each_row(builder, READ, item)
            for word, port in enumerate(ports)
            if port in wanted
        }

    def store(
        self, builder: ir.Builder, item: ir.Value, values: Mapping[ir.Port, ir.Value]
    ) -> None:
        """Rows are always stored whole, which is faster."""
        zero = builder.constant(0, ir.Type.UINT)
        for index, ports in self._each_row(builder, WRITTEN, item):
            words = [values.get(port, zero) for port in ports] + [zero] * (_ROW - len(ports))
            for word, value in enumerate(words):
                builder.buffer_store(WRITTEN, value, index, word)

    def _each_row(
        self, builder: ir.Builder, slot: ir.BufferSlot, item: ir.Value
    ) -> Iterator[tuple[ir.Value, tuple[ir.Port, ...]]]:
        length = self.length(builder, slot)
        for row in range(self.rows):
            start = builder.apply(Op.MULTIPLY, length, builder.constant(row, ir.Type.UINT))
            yield builder.apply(Op.ADD, start, item), self.ports[row * _ROW : (row + 1) * _ROW]
