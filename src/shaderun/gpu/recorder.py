"""Turns frames into commands for the device."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shaderun.gpu.deferral import Planner, Run, vertex_count
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.frame_data import FrameData, Uniforms, Windows
from shaderun.gpu.memory import Memory
from shaderun.gpu.pipelines import Pipeline, Pipelines
from shaderun.gpu.readback import Readback
from shaderun.gpu.recycler import Recycler
from shaderun.gpu.resources import GeometryBuffers, Resources
from shaderun.gpu.storage import Storage
from shaderun.gpu.targets import Targets
from shaderun.gpu.wgsl.deferred import TILE
from shaderun.pipeline import (
    Copy,
    Dispatch,
    Draw,
    Frame,
    Pass,
    RenderTarget,
    Shading,
    TargetTexture,
)


class _Bound(NamedTuple):
    """A pipeline with its bind groups: the offsets of its windows on group 0, and group 1."""

    pipeline: Pipeline
    offsets: tuple[int, int]
    group: Handle | None


class _Prepared(NamedTuple):
    """A draw with all that its commands name. A deferred one has ``shading``."""

    draw: Draw
    geometry: GeometryBuffers
    drawing: _Bound
    shading: _Bound | None = None


class Recorder:
    """Owns everything that is kept on the device. Submit each batch before recording the next."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.frame_data = FrameData(device)
        self.pipelines = Pipelines(device, self.frame_data.layout)
        self.resources = Resources(device)
        self.recycler = Recycler()
        self._planner = Planner()
        self._memory = Memory(device)

    def record(self, frames: Sequence[Frame]) -> tuple[Handle, Readback]:
        """The commands that draw a batch, and the readback of its pictures."""
        steps = [step for frame in frames for step in frame.steps]
        deferral = self.device.deferral
        runs = {x: self._planner.runs(x, deferral) for x in steps if isinstance(x, Pass)}
        uniforms = Uniforms(self.device, runs, [x for x in steps if isinstance(x, Dispatch)])
        self.frame_data.upload(uniforms)
        readback = Readback(self._memory, frames, uniforms.loops)
        encoder = self.device.native.create_command_encoder()
        with_deferred = {step.target for step in runs if any(x.deferred for x in runs[step])}
        for index, frame in enumerate(frames):
            self.recycler.next_frame()
            targets = Targets(self.device, self.recycler, encoder, frame, with_deferred)
            storage = Storage(self.device, self.resources, self.recycler, encoder)
            recording = _FrameRecording(self, encoder, targets, storage)
            for step in frame.steps:
                if isinstance(step, Copy):
                    targets.copy(step)
                elif isinstance(step, Pass):
                    recording.draw(step.target, uniforms.runs[step])
                elif all(step.groups):
                    recording.dispatch(step, uniforms.windows[step])
            readback.record(encoder, index, targets.surface(frame.output).color.texture, storage)
        readback.close(encoder, self.frame_data.overrun)
        return encoder.finish(), readback


class _FrameRecording:
    """Preparing a draw may take commands of its own, so all are prepared before a pass begins."""

    def __init__(
        self, recorder: Recorder, encoder: Handle, targets: Targets, storage: Storage
    ) -> None:
        self._device, self._recycler = recorder.device, recorder.recycler
        self._pipelines, self._resources = recorder.pipelines, recorder.resources
        self._frame_group = recorder.frame_data.group
        self._encoder, self._targets, self._storage = encoder, targets, storage

    def dispatch(self, step: Dispatch, window: int) -> None:
        limit = "max-compute-workgroups-per-dimension"
        self._device.check(limit, max(step.groups), "the number of groups along an axis")
        pipeline = self._pipelines.find_compute(step.shading)
        group = self._group(pipeline, (), [step.shading], None)
        self._compute([_Bound(pipeline, (window, window), group)], step.groups)

    def draw(self, target: RenderTarget, runs: Sequence[tuple[Run, Windows]]) -> None:
        prepared = [
            [self._prepare(x, at, target, run.deferred) for x, at in windows]
            for run, windows in runs
        ]
        for (run, _), draws in zip(runs, prepared, strict=True):
            commands = self._targets.begin_pass(target, run.clear, run.deferred)
            self._rasterize(commands, draws, target)
            if run.deferred:
                tiles = -(-target.width // TILE), -(-target.height // TILE), 1
                self._compute([each.shading for each in draws if each.shading], tiles)

    def _prepare(
        self, draw: Draw, offsets: tuple[int, int], target: RenderTarget, deferred: bool
    ) -> _Prepared:
        geometry, surface = self._resources.buffers(draw.geometry), self._targets.allocate(target)
        pipeline = self._pipelines.find(draw, geometry.layout, surface.attachments, deferred)
        if pipeline.shading is None:
            pulled = (geometry.vertices, geometry.indices) if geometry.widened else ()
            group = self._group(pipeline, pulled, (draw.vertex, draw.fragment), target)
            return _Prepared(draw, geometry, _Bound(pipeline, offsets, group))
        vertices = self._storage.take(pipeline.vertex_size * vertex_count(draw))
        own = vertices, geometry.indices, surface.visibility, surface.stored_color
        drawing = _Bound(pipeline, offsets, self._group(pipeline, own[:1], [draw.vertex], target))
        group = self._group(pipeline.shading, own, [draw.fragment], target)
        return _Prepared(draw, geometry, drawing, _Bound(pipeline.shading, offsets, group))

    def _group(
        self,
        pipeline: Pipeline,
        own: Sequence[Handle],
        stages: Sequence[Shading],
        drawn: RenderTarget | None,
    ) -> Handle | None:
        views = [
            self._targets.view(texture, drawn)
            if isinstance(texture, TargetTexture)
            else self._resources.view(texture)
            for stage in stages
            for texture, _ in stage.textures
        ]
        buffers = [x for stage in stages if stage.buffers for x in self._storage.resources(stage)]
        if not (own or views or buffers):
            return None
        return self._recycler.share(
            (pipeline, *own, *views, *buffers),
            lambda: self._device.bind_group(
                pipeline.layout, [*pipeline.resources(own, views), *buffers]
            ),
        )

    def _rasterize(
        self, commands: Handle, draws: Sequence[_Prepared], target: RenderTarget
    ) -> None:
        """Sets only what differs from the draw before: each call costs microseconds of Python."""
        last_bound = last_geometry = last_scissor = None
        for draw, geometry, bound, _ in draws:
            self._bind(commands, bound, last_bound)
            if draw.scissor != last_scissor:
                commands.set_scissor_rect(*(draw.scissor or (0, 0, target.width, target.height)))
            if draw.state.stencil:
                commands.set_stencil_reference(draw.state.stencil.reference)
            if geometry.widened:
                commands.draw(geometry.count, len(draw.objects))
            else:
                if geometry is not last_geometry:
                    commands.set_vertex_buffer(0, geometry.vertices)
                    commands.set_index_buffer(geometry.indices, "uint32")
                commands.draw_indexed(geometry.count, len(draw.objects))
            last_bound, last_geometry, last_scissor = bound, geometry, draw.scissor
        commands.end()

    def _compute(self, dispatches: Sequence[_Bound], groups: Sequence[int]) -> None:
        commands, last = self._encoder.begin_compute_pass(), None
        for bound in dispatches:
            self._bind(commands, bound, last)
            commands.dispatch_workgroups(*groups)
            last = bound
        commands.end()

    def _bind(self, commands: Handle, bound: _Bound, last: _Bound | None) -> None:
        if last is None or bound.pipeline is not last.pipeline:
            commands.set_pipeline(bound.pipeline.native)
        commands.set_bind_group(0, self._frame_group, bound.offsets)
        if bound.group and (last is None or bound.group is not last.group):
            commands.set_bind_group(1, bound.group)
