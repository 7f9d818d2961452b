"""The device's copies of one frame's buffers. Those that may change are uploaded anew."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from shaderun import ir
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.recycler import Recycler
from shaderun.gpu.resources import Resources
from shaderun.gpu.states import Descriptor
from shaderun.gpu.wgsl.buffers import bindings
from shaderun.pipeline import Buffer, Shading

_OWN_BUFFERS = 2
"""Those of frame.wgsl."""


class Storage:
    def __init__(
        self, device: Device, resources: Resources, recycler: Recycler, encoder: Handle
    ) -> None:
        self._device, self._encoder = device, encoder
        self._resources, self._recycler = resources, recycler
        self._handles: dict[Buffer, Handle] = {}

    def resources(self, shading: Shading) -> list[tuple[int, object]]:
        """What goes at a program's bindings. Call it before the pass that uses them begins."""
        bound = list(zip(shading.program.buffers, shading.buffers, strict=True))
        sizes = [(len(buffer.words) // slot.stride, *buffer.size(slot)) for slot, buffer in bound]
        create = self._device.native.create_buffer_with_data
        table = self._recycler.share(
            ("sizes", *sizes), lambda: create(data=np.array(sizes, np.uint32), usage="UNIFORM")
        )
        handles, written = [table], shading.written
        for slot, buffer in bound:
            is_read_too = buffer in written and slot not in shading.program.written
            handles.append(self._snapshot(buffer) if is_read_too else self._handle(buffer))
        return list(zip(bindings(shading.program), handles, strict=True))

    def take(self, size: int) -> Handle:
        """A buffer for this frame alone. It may hold what an earlier frame left."""
        return self._recycler.take(("storage", size), lambda: self._resources.new_storage(size))

    def download(self, buffer: Buffer) -> None:
        """Put what the device wrote into the buffer's array."""
        if buffer in self._handles and buffer.contents == "changing" and len(buffer.words):
            buffer.words[:] = self._device.queue.read_buffer(self._handles[buffer]).cast("I")

    def _handle(self, buffer: Buffer) -> Handle:
        if buffer.contents == "constant":
            return self._resources.constant(buffer)
        if buffer not in self._handles:
            if buffer.contents == "scratch":
                self._handles[buffer] = self.take(buffer.words.nbytes)
                self._encoder.clear_buffer(self._handles[buffer])
            else:
                self._handles[buffer] = self._resources.upload(buffer)
        return self._handles[buffer]

    def _snapshot(self, buffer: Buffer) -> Handle:
        """WebGPU binds no buffer as both read-only and writable."""
        original = self._handle(buffer)
        copy = self.take(original.size)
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
