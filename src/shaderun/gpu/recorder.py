"""Turns frames into commands for the device."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shaderun.gpu.device import Device, Handle
from shaderun.gpu.frame_data import FrameData, Uniforms
from shaderun.gpu.memory import Memory
from shaderun.gpu.pipelines import Pipeline, Pipelines
from shaderun.gpu.readback import Readback
from shaderun.gpu.recycler import Recycler
from shaderun.gpu.resources import GeometryBuffers, Resources
from shaderun.gpu.targets import Targets
from shaderun.pipeline import MAX_POINT_SIZE, Copy, Draw, Frame, Pass, RenderTarget, TargetTexture


class _Placed(NamedTuple):
    """A draw, with the offsets of its two stages' uniforms."""

    draw: Draw
    offsets: tuple[int, int]


class _Ready(NamedTuple):
    """A draw, with all that it needs on the device."""

    placed: _Placed
    pipeline: Pipeline
    geometry: GeometryBuffers
    group: Handle | None


class Recorder:
    """Holds all that is kept on the device. Submit each batch before recording the next."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._frame_data = FrameData(device)
        self._pipelines = Pipelines(device, self._frame_data.layout)
        self._resources = Resources(device)
        self._recycler = Recycler()
        self._memory = Memory(device)

    def record(self, frames: Sequence[Frame]) -> tuple[Handle, Readback]:
        """The commands that draw a batch, and the way to its pictures."""
        uniforms = Uniforms(self._device)
        placed = [[_place(step, uniforms) for step in frame.steps] for frame in frames]
        self._frame_data.upload(uniforms)
        readback = Readback(self._memory, frames, uniforms.loops)
        encoder = self._device.native.create_command_encoder()
        for index, frame in enumerate(frames):
            readback.record(encoder, index, self._draw(encoder, frame, placed[index]))
        readback.close(encoder, self._frame_data.overrun)
        return encoder.finish(), readback

    def _draw(self, encoder: Handle, frame: Frame, placed: Sequence[Sequence[_Placed]]) -> Handle:
        """Gives the texture that the picture will be in."""
        self._recycler.next_frame()
        targets = Targets(self._device, self._recycler, encoder, frame)
        for step, draws in zip(frame.steps, placed, strict=True):
            if isinstance(step, Copy):
                targets.copy(step)
            else:
                ready = [self._prepare(each, step.target, targets) for each in draws]
                self._record_pass(targets.begin_pass(step.target, step.clear), ready)
        return targets.to_read(frame.output).color.texture

    def _prepare(self, placed: _Placed, target: RenderTarget, targets: Targets) -> _Ready:
        """Done before the pass begins, since reading a target may take commands of its own."""
        draw = placed.draw
        geometry = self._resources.buffers(draw.geometry)
        pipeline = self._pipelines.find(draw, geometry.layout, targets.surface(target).attachments)
        views = [
            targets.view(each.texture, target)
            if isinstance(each.texture, TargetTexture)
            else self._resources.view(each.texture)
            for each in (*draw.vertex.textures, *draw.fragment.textures)
        ]
        if not (views or geometry.widened):
            return _Ready(placed, pipeline, geometry, None)
        group = self._recycler.share(
            (pipeline, geometry.widened and geometry, *views),
            lambda: self._device.bind_group(pipeline.layout, pipeline.resources(geometry, views)),
        )
        return _Ready(placed, pipeline, geometry, group)

    def _record_pass(self, commands: Handle, draws: Sequence[_Ready]) -> None:
        """Sets only what differs from the draw before: each call costs microseconds of Python."""
        last_pipeline = last_geometry = last_group = None
        for (draw, offsets), pipeline, geometry, group in draws:
            if pipeline is not last_pipeline:
                commands.set_pipeline(pipeline.native)
            if group is not last_group and group is not None:
                commands.set_bind_group(1, group)
            if draw.state.stencil:
                commands.set_stencil_reference(draw.state.stencil.reference)
            commands.set_bind_group(0, self._frame_data.group, offsets)
            if geometry.widened:
                commands.draw(geometry.count, len(draw.objects))
            else:
                if geometry is not last_geometry:
                    commands.set_vertex_buffer(0, geometry.vertices)
                    commands.set_index_buffer(geometry.indices, "uint32")
                commands.draw_indexed(geometry.count, len(draw.objects))
            last_pipeline, last_geometry, last_group = pipeline, geometry, group
        commands.end()


def _place(step: Pass | Copy, uniforms: Uniforms) -> list[_Placed]:
    if isinstance(step, Copy):
        return []
    placed = []
    for draw in step.draws:
        if len(draw.geometry.indices):
            vertex = uniforms.add(draw.vertex, _half_width(draw, step.target))
            placed.append(_Placed(draw, (vertex, uniforms.add(draw.fragment))))
    return placed


def _half_width(draw: Draw, target: RenderTarget) -> tuple[float, float]:
    """Of a point or a line, in clip space."""
    pixels = 1.0
    if draw.geometry.topology == "points":
        pixels = min(max(draw.state.point_size, 0), MAX_POINT_SIZE)
    return pixels / target.width, pixels / target.height
