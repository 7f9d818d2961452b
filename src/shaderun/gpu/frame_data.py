"""Builds bind group 0: one buffer of all uniforms, and one in which loops report an overrun.

The layout is that of frame.wgsl. The queue runs in order, so a frame may overwrite the buffers
while earlier frames are still being drawn.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import wgpu

from shaderun.gpu.deferral import Run, triangle_count
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.wgsl.stage import HEADER, UNIFORM_WINDOW
from shaderun.ir import nodes
from shaderun.pipeline import MAX_POINT_SIZE, Clear, Dispatch, Draw, Pass, RenderTarget, Shading

OVERRUN_SIZE = 8
_BLANK = (0,) * 11

Windows = list[tuple[Draw, tuple[int, int]]]
"""A run's draws, each with the offsets of its vertex and fragment windows."""


class Uniforms:
    """The buffer's contents for a batch of frames. A loop is known by its index in ``loops``."""

    def __init__(
        self, device: Device, runs: Mapping[Pass, list[Run]], dispatches: Sequence[Dispatch]
    ) -> None:
        self.data = bytearray()
        self.loops: list[nodes.Loop] = []
        self._alignment = device.limits["min-uniform-buffer-offset-alignment"]
        self.runs = {x: [(run, self._add_run(run, x.target)) for run in runs[x]] for x in runs}
        self.windows = {each: self._add(each.shading) for each in dispatches}
        """The offset of each dispatch's window."""

    def _add_run(self, run: Run, target: RenderTarget) -> Windows:
        headers = _deferred_headers(run) if run.deferred else _plain_headers(run, target)
        return [
            (draw, (self._add(draw.vertex, header), self._add(draw.fragment, header)))
            for draw, header in zip(run.draws, headers, strict=True)
        ]

    def _add(self, shading: Shading, header: Sequence[float] = _BLANK) -> int:
        """Gives the offset of the stage's window. ``header`` starts at ``half_width``."""
        data = self.data
        data += bytes(-len(data) % self._alignment)
        offset = len(data)
        data += HEADER.pack((offset + HEADER.size) // 4, len(self.loops), *header)
        data += shading.uniforms.tobytes()
        self.loops += shading.program.loops
        return offset


class FrameData:
    def __init__(self, device: Device) -> None:
        self._device = device
        usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
        self.overrun: Handle = device.native.create_buffer(size=OVERRUN_SIZE, usage=usage)
        self.layout: Handle = self._layout()
        self._allocate(4 * UNIFORM_WINDOW)

    def upload(self, uniforms: Uniforms) -> None:
        """Call before recording draws, as it may replace ``group``."""
        needed = len(uniforms.data) + UNIFORM_WINDOW
        if needed > self._buffer.size:
            limit = "max-storage-buffer-binding-size"
            self._device.check(limit, needed, "the size of a frame's uniforms in bytes")
            self._allocate(min(2 * needed, self._device.limits[limit] // 4 * 4))
        if uniforms.data:
            self._device.queue.write_buffer(self._buffer, 0, uniforms.data)

    def _layout(self) -> Handle:
        vertex, fragment = wgpu.ShaderStage.VERTEX, wgpu.ShaderStage.FRAGMENT
        compute = wgpu.ShaderStage.COMPUTE
        vertices_report = "vertex-writable-storage" in self._device.features
        window = {"type": "uniform", "has_dynamic_offset": True}
        buffers = [
            (vertex | compute, window),
            (fragment | compute, window),
            (vertex | fragment | compute, {"type": "read-only-storage"}),
            (fragment | compute | (vertex if vertices_report else 0), {"type": "storage"}),
        ]
        entries = [
            {"binding": binding, "visibility": stages, "buffer": buffer}
            for binding, (stages, buffer) in enumerate(buffers)
        ]
        return self._device.native.create_bind_group_layout(entries=entries)

    def _allocate(self, size: int) -> None:
        usage = wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_DST
        self._buffer: Handle = self._device.native.create_buffer(size=size, usage=usage)
        window = {"buffer": self._buffer, "size": UNIFORM_WINDOW}
        resources = [window, window, {"buffer": self._buffer}, {"buffer": self.overrun}]
        self.group: Handle = self._device.bind_group(self.layout, enumerate(resources))


def _plain_headers(run: Run, target: RenderTarget) -> Iterator[Sequence[float]]:
    for draw in run.draws:
        pixels = 1.0
        if draw.geometry.topology == "points":
            pixels = min(max(draw.state.point_size, 0), MAX_POINT_SIZE)
        yield pixels / target.width, pixels / target.height, *_BLANK[2:]


def _deferred_headers(run: Run) -> Iterator[Sequence[float]]:
    first_triangle, color = 1, (run.clear or Clear()).color
    for index, draw in enumerate(run.draws):
        counts = len(draw.geometry.indices) // 3, draw.geometry.vertex_count, len(draw.objects)
        yield 0, 0, first_triangle, *counts, *color, run.clear is not None and index == 0
        first_triangle += triangle_count(draw)
