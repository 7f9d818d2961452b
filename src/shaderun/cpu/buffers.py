"""Working memory that is kept from frame to frame, since fresh pages cost more than drawing."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_CACHE_LINE = 64


def address_of(array: NDArray[Any]) -> int:
    address: int = array.__array_interface__["data"][0]
    return address


class Buffer(NamedTuple):
    """Bytes aligned to a cache line, which avoids false sharing between neighbouring tiles."""

    data: NDArray[np.uint8]
    address: int

    @classmethod
    def of_size(cls, size: int, zeroed: bool = True) -> Buffer:
        data = (np.zeros if zeroed else np.empty)(size + _CACHE_LINE, np.uint8)
        start = -address_of(data) % _CACHE_LINE
        return cls(data[start : start + size], address_of(data) + start)


class Buffers:
    """A pool of buffers for one frame at a time. They are not cleared between uses."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Buffer] = {}
        self._earlier: dict[Hashable, Buffer] = {}

    def get(self, key: Hashable, size: int) -> Buffer:
        buffer = self._current.get(key) or self._earlier.pop(key, None)
        if buffer is None or len(buffer.data) < size:
            buffer = Buffer.of_size(size)
        self._current[key] = buffer
        return buffer

    def end_frame(self) -> None:
        """Free the buffers that this frame did not use."""
        self._earlier, self._current = self._current, {}
