"""The device's copies of one frame's buffers. They are uploaded anew, since arrays may change."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import wgpu

from shaderun import ir
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.states import Descriptor
from shaderun.gpu.wgsl.buffers import bindings
from shaderun.pipeline import Buffer, Shading

_USAGE = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
_OWN_BUFFERS = 2
"""Those of frame.wgsl."""


class Storage:
    def __init__(self, device: Device, encoder: Handle) -> None:
        self._device, self._encoder = device, encoder
        self._uploaded: dict[Buffer, Handle] = {}

    def resources(self, shading: Shading) -> list[tuple[int, object]]:
        """What goes at a program's bindings. Call it before the pass that uses them begins."""
        bound = list(zip(shading.program.buffers, shading.buffers, strict=True))
        sizes = [(len(buffer.words) // slot.stride, *buffer.size(slot)) for slot, buffer in bound]
        create = self._device.native.create_buffer_with_data
        handles = [create(data=np.array(sizes, np.uint32), usage="UNIFORM")]
        for slot, buffer in bound:
            is_read_too = buffer in shading.written and slot not in shading.program.written
            handles.append(self._snapshot(buffer) if is_read_too else self._handle(buffer))
        return list(zip(bindings(shading.program), handles, strict=True))

    def download(self, buffer: Buffer) -> None:
        """Put what the device wrote into the buffer's array."""
        if buffer in self._uploaded and len(buffer.words):
            buffer.words[:] = self._device.queue.read_buffer(self._uploaded[buffer]).cast("I")

    def _handle(self, buffer: Buffer) -> Handle:
        if buffer not in self._uploaded:
            words = buffer.words if len(buffer.words) else np.zeros(1, np.uint32)
            limit = "max-storage-buffer-binding-size"
            self._device.check(limit, words.nbytes, "the size of a buffer in bytes")
            create = self._device.native.create_buffer_with_data
            self._uploaded[buffer] = create(data=words, usage=_USAGE)
        return self._uploaded[buffer]

    def _snapshot(self, buffer: Buffer) -> Handle:
        """WebGPU binds no buffer as both read-only and writable."""
        original = self._handle(buffer)
        copy = self._device.native.create_buffer(size=original.size, usage=_USAGE)
        self._encoder.copy_buffer_to_buffer(original, 0, copy, 0, original.size)
        return copy


def buffer_entries(device: Device, program: ir.Program, visibility: str) -> Iterator[Descriptor]:
    """A program's part of the layout of group 1."""
    if not program.buffers:
        return
    what = f"the number of a {program.stage} program's buffers, with {_OWN_BUFFERS} of shaderun's,"
    device.check("max-storage-buffers-per-shader-stage", len(program.buffers) + _OWN_BUFFERS, what)
    kinds = ("storage" if x in program.written else "read-only-storage" for x in program.buffers)
    for binding, kind in zip(bindings(program), ("uniform", *kinds), strict=True):
        yield {"binding": binding, "visibility": visibility, "buffer": {"type": kind}}
