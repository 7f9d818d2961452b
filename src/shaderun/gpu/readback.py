"""Reads finished pictures, and the report of a loop's overrun, back from the device."""

from __future__ import annotations

import struct
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Self

import numpy as np
import wgpu
from numpy.typing import NDArray

from shaderun.diagnostics import Error
from shaderun.gpu.device import Handle
from shaderun.gpu.errors import limit_error, unavailable
from shaderun.gpu.frame_data import OVERRUN_SIZE
from shaderun.gpu.memory import Memory
from shaderun.gpu.storage import Storage
from shaderun.ir import nodes
from shaderun.pipeline import Format, Frame, RenderTarget, loop_overrun

_ROW_ALIGNMENT = 256
_SHARE_BYTES = 8 << 20
_CHANNEL_TYPES: dict[Format | None, np.dtype[Any]] = {
    Format.RGBA8: np.dtype(np.uint8),
    Format.SRGB8: np.dtype(np.uint8),
    Format.RGBA16F: np.dtype(np.float16),
    Format.RGBA32F: np.dtype(np.float32),
}
_FULL_ALPHA = np.array([0, 0, 0, 255], np.uint8).view(np.uint32)


class Readback:
    """The readback of one batch. Call the methods in the order in which they are defined.

    The pictures have one ``form``. They share a buffer, which ends with the report of an overrun.
    """

    def __init__(
        self, memory: Memory, frames: Sequence[Frame], loops: Sequence[nodes.Loop]
    ) -> None:
        self._memory = memory
        self._loops = loops
        self._storages: list[Storage] = []
        self._frames, self._pitch = frames, _pitch(frames[0].output)
        self._size = staged_size(frames[0].output)
        self._end = len(frames) * self._size
        self._buffer = memory.take_buffer(self._end + OVERRUN_SIZE)

    def record(self, encoder: Handle, index: int, picture: Handle, storage: Storage) -> None:
        self._storages.append(storage)
        place = {"buffer": self._buffer, "offset": index * self._size, "bytes_per_row": self._pitch}
        encoder.copy_texture_to_buffer({"texture": picture}, place, picture.size)

    def close(self, encoder: Handle, overrun: Handle) -> None:
        if self._loops:
            encoder.copy_buffer_to_buffer(overrun, 0, self._buffer, self._end, OVERRUN_SIZE)
            encoder.clear_buffer(overrun)

    def start(self) -> None:
        self._mapping = self._buffer.map_async(wgpu.MapMode.READ, 0, self._end + OVERRUN_SIZE)

    def wait(self) -> Self:
        try:
            self._mapping.sync_wait()
        except (RuntimeError, wgpu.GPUError) as failure:
            self._memory.device.lost = True
            raise unavailable(f"{self._memory.device.name} was lost", str(failure)) from None
        self._mapped: memoryview = self._buffer.read_mapped(copy=False)
        failed_loop, steps_left = struct.unpack_from("<II", self._mapped, self._end)
        if self._loops and failed_loop:
            raise self._overrun(self._loops[failed_loop - 1], steps_left)
        return self

    def shares(self) -> Iterator[slice]:
        """The pictures that are copied together. Passing a thread its work is slow."""
        count = max(_SHARE_BYTES // self._size, 1)
        return (slice(first, first + count) for first in range(0, len(self._frames), count))

    def copy(self, share: slice) -> NDArray[Any]:
        """Copy out pictures, flipped and made opaque if the frames ask. Any thread may call it."""
        frame = self._frames[0]
        target, channel = frame.output, _CHANNEL_TYPES[frame.output.format]
        shape = len(self._frames), target.height, target.width, 4
        strides = self._size, self._pitch, 4 * channel.itemsize, channel.itemsize
        stored = np.ndarray(shape, channel, self._mapped, 0, strides)[share]
        if frame.upside_down:
            stored = stored[:, ::-1]
        if channel != np.uint8:
            floats = stored.astype(np.float32)
            if frame.opaque:
                floats[..., 3] = 1
            return floats
        pictures = self._memory.take_pictures(stored.size).reshape(stored.shape)
        alpha = _FULL_ALPHA * frame.opaque
        np.bitwise_or(stored.view(np.uint32), alpha, out=pictures.view(np.uint32))
        return pictures

    def download_buffers(self, index: int) -> None:
        """Put what a frame wrote into the arrays of its buffers."""
        for buffer in self._frames[index].written:
            self._storages[index].download(buffer)

    def release(self) -> None:
        self._buffer.unmap()
        self._memory.return_buffer(self._buffer)

    def _overrun(self, loop: nodes.Loop, steps_left: int) -> Error:
        if steps_left:
            message = f"the driver of {self._memory.device.name} cut this loop short"
            return limit_error(message, loop.span, "it may never end")
        return loop_overrun(loop)


def form(frame: Frame) -> Hashable:
    """All that reading a frame's picture depends on."""
    target = frame.output
    return target.width, target.height, target.format, frame.opaque, frame.upside_down


def staged_size(target: RenderTarget) -> int:
    return _pitch(target) * target.height


def _pitch(target: RenderTarget) -> int:
    row = 4 * _CHANNEL_TYPES[target.format].itemsize * target.width
    return row + -row % _ROW_ALIGNMENT
