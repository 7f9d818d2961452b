"""Pools the staging buffers and the pictures' arrays, since new pages cost more than drawing.

Any thread may use the pools.
"""

from __future__ import annotations

import weakref
from collections import deque
from contextlib import suppress

import numpy as np
import wgpu
from numpy.typing import NDArray

from shaderun.gpu.device import Device, Handle

_SPARE_BUFFERS = 5
_SPARE_PICTURES = 16
_LARGEST_KEPT = 64 << 20


class Memory:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._buffers: deque[Handle] = deque(maxlen=_SPARE_BUFFERS)
        self._pictures: deque[NDArray[np.uint8]] = deque(maxlen=_SPARE_PICTURES)

    def take_buffer(self, size: int) -> Handle:
        """A buffer of at least this size, which the device can write and the host read."""
        with suppress(IndexError):
            while (buffer := self._buffers.pop()).size < size:
                pass
            return buffer
        self.device.check("max-buffer-size", size, "the size of the picture in bytes")
        usage = wgpu.BufferUsage.MAP_READ | wgpu.BufferUsage.COPY_DST
        return self.device.native.create_buffer(size=size, usage=usage)

    def return_buffer(self, buffer: Handle) -> None:
        if buffer.size <= _LARGEST_KEPT:
            self._buffers.append(buffer)

    def take_pictures(self, size: int) -> NDArray[np.uint8]:
        """An array whose memory returns to the pool when it and all views of it are gone."""
        try:
            while (owner := self._pictures.pop()).size != size:
                pass
        except IndexError:
            owner = np.empty(size, np.uint8)
        # NumPy points a view of a view at the owner. A memoryview makes views keep ``lent`` alive.
        lent = np.frombuffer(owner.data, np.uint8)
        if size <= _LARGEST_KEPT:
            weakref.finalize(lent, self._pictures.append, owner)
        return lent
