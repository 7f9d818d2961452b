"""Draws a frame step by step, each pass as one or more jobs."""

from __future__ import annotations

import ctypes
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from shaderun.cores import available_cores
from shaderun.cpu import layout
from shaderun.cpu.bindings import Binder
from shaderun.cpu.bins import Bins
from shaderun.cpu.buffers import Buffers
from shaderun.cpu.dispatch import PreparedDispatch
from shaderun.cpu.jobs import DrawTable, cut_into_jobs
from shaderun.cpu.layout import Job, Status
from shaderun.cpu.machine import Machine
from shaderun.cpu.pipelines import Pipelines
from shaderun.cpu.resources import Resources
from shaderun.cpu.targets import Targets
from shaderun.cpu.tiers import Tiers
from shaderun.cpu.variants import ProgramKey, RoutineKind
from shaderun.cpu.workers import Work, Workers
from shaderun.diagnostics import Error, error
from shaderun.pipeline import (
    MAX_TARGET_SIZE,
    Buffer,
    Clear,
    Copy,
    Dispatch,
    Frame,
    Pass,
    Pixels,
    RenderTarget,
    Step,
    loop_overrun,
)

if TYPE_CHECKING:
    from shaderun.cpu.probe import Probe, ThreadProbe

MAX_THREADS = 256

_PARTS_PER_THREAD = 4
_MOST_PARTS = 64
_SMALLEST_PART = 1024


class Renderer:
    """What lasts from frame to frame. Any number of threads may render at once."""

    def __init__(self, machine: Machine) -> None:
        self._optimized = Pipelines(machine)
        self._quick = Pipelines(replace(machine, optimizes=not machine.is_x86))
        self._tiers = Tiers()
        self.resources = Resources()
        load_helper = partial(self._quick.routine, RoutineKind.HELP)
        self.workers: defaultdict[int, Workers] = defaultdict(partial(Workers, load_helper))
        """By process id, since a forked process does not inherit threads."""
        self._idle_buffers: list[Buffers] = []

    def render(
        self, frame: Frame, threads: int | None, probe: Probe | ThreadProbe | None = None
    ) -> Pixels:
        copies = {each: replace(each, words=each.words.copy()) for each in frame.written}
        return self._draw(frame, threads, copies, probe)

    def run(self, steps: Sequence[Step], threads: int | None) -> None:
        self._draw(Frame.of_steps(steps), threads, {}, None)

    def _draw(
        self,
        frame: Frame,
        threads: int | None,
        copies: Mapping[Buffer, Buffer],
        probe: Probe | ThreadProbe | None,
    ) -> Pixels:
        try:
            buffers = self._idle_buffers.pop()
        except IndexError:
            buffers = Buffers()
        pipelines = self._optimized if self._tiers.optimizes(frame) else self._quick
        # After a failure a worker may still be writing to the buffers, so they are not reused.
        run = _FrameRun(self, pipelines, frame, threads or available_cores(), buffers, copies)
        picture = run.run(probe)
        buffers.end_frame()
        self._idle_buffers.append(buffers)
        return picture


@cache
def shared_renderer(machine: Machine) -> Renderer:
    return Renderer(machine)


class _FrameRun:
    def __init__(
        self,
        renderer: Renderer,
        pipelines: Pipelines,
        frame: Frame,
        threads: int,
        buffers: Buffers,
        copies: Mapping[Buffer, Buffer],
    ) -> None:
        self._pipelines, self._resources = pipelines, renderer.resources
        self._workers = renderer.workers[os.getpid()]
        self._frame, self._threads, self._buffers = frame, threads, buffers
        passes = [step for step in frame.steps if isinstance(step, Pass)]
        for step in passes:
            _check_size(step.target)
        self._stencilled = {step.target for step in passes for x in step.draws if x.state.stencil}
        self._targets, self._copies = Targets(frame, buffers), copies

    def run(self, probe: Probe | ThreadProbe | None) -> Pixels:
        for step in self._frame.steps:
            if isinstance(step, Copy):
                self._targets.copy(step)
            elif isinstance(step, Dispatch):
                self._dispatch(step, probe.at_dispatch(step) if probe else None)
            else:
                self._run_pass(step, probe.at_pass(step) if probe else None)
        return self._targets.picture

    def _binder(self, probe: Probe | ThreadProbe | None) -> Binder:
        """It owns the probe, since a helper may still write to the log after Ctrl-C."""
        return Binder(self._pipelines, self._resources, self._targets, self._copies, [probe])

    def _dispatch(self, step: Dispatch, probe: ThreadProbe | None) -> None:
        if not all(step.groups):
            return
        binder, program = self._binder(probe), step.shading.program
        key = ProgramKey(program.digest, program)
        routine = self._pipelines.routine(RoutineKind.COMPUTE, key, bool(probe))
        prepared = PreparedDispatch(step, binder, min(self._threads, MAX_THREADS))
        job = Job(dispatch=ctypes.addressof(prepared.record), compute_tasks=prepared.tasks)
        if probe:
            probe.attach(job, prepared.record)
        memory = routine.spill_slots * layout.SPILL_SLOT_SIZE
        work = Work(job, routine, memory, [prepared, binder])
        self._workers.run(work, prepared.threads, has_long_tasks=bool(program.loops))
        if job.status == Status.COMPUTE_LOOP:
            raise loop_overrun(program.loops[job.failed_loop & 0xFFFFFFFF])
        prepared.finish()
        if probe:
            probe.collect(job)

    def _run_pass(self, step: Pass, probe: Probe | None) -> None:
        resources, targets = self._resources, self._targets
        clear = step.clear or (None if targets.has_tiles(step.target) else Clear())
        jobs = list(cut_into_jobs(step.draws, resources))
        for ranges in jobs:
            table = DrawTable(self._binder(probe), step.target, ranges, bool(probe))
            job = self._new_job(table, clear)
            targets.attach(job, step, is_last_job=ranges is jobs[-1])
            if probe:
                probe.attach(job, table)
            job = self._run_job(job, table)
            if probe:
                probe.collect(job, table, step)
            clear = None

    def _new_job(self, table: DrawTable, clear: Clear | None) -> Job:
        target = table.target
        across, down = (-(-size // layout.TILE) for size in (target.width, target.height))
        parts = min(_PARTS_PER_THREAD * self._threads_for(table), _MOST_PARTS)
        per_part = max(-(-table.primitives // parts), _SMALLEST_PART)
        begin, finish = (
            self._pipelines.routine(kind, target.format, target.samples)
            for kind in (RoutineKind.BEGIN_TILE, RoutineKind.FINISH_TILE)
        )
        table.binder.owners += begin, finish
        job = Job(
            draws=ctypes.addressof(table.records),
            draw_count=len(table.records),
            vertex_count=table.vertices,
            vertex_tasks=-(-table.vertices // layout.VERTICES_PER_TASK),
            primitive_count=table.primitives,
            primitives_per_part=per_part,
            parts=-(-table.primitives // per_part),
            tiles=across * down,
            tiles_across=across,
            width=target.width,
            height=target.height,
            begin_tile=begin.address,
            finish_tile=finish.address,
            uses_stencil=target in self._stencilled,
        )
        if clear:
            job.clears, job.clear_color = True, clear.color
            job.clear_depth, job.clear_stencil = clear.depth, clear.stencil & 255
        return job

    def _threads_for(self, table: DrawTable) -> int:
        """Fragments that write to buffers are shaded by one thread, which fixes their order."""
        writes = self._frame.written and any(x.draw.fragment.program.written for x in table.ranges)
        return 1 if writes else self._threads

    def _run_job(self, template: Job, table: DrawTable) -> Job:
        scheduler = self._pipelines.routine(RoutineKind.SCHEDULE, table.target.samples)
        stages = (x for each in table.ranges for x in (each.draw.vertex, each.draw.fragment))
        has_loops = any(stage.program.loops for stage in stages)
        threads = min(self._threads_for(table), template.tiles + template.parts, MAX_THREADS)
        bins = Bins(self._buffers, template, table)
        while True:
            job = Job.from_buffer_copy(template)
            owners: list[object] = [table, bins.attach(job)]
            work = Work(job, scheduler, table.spill_slots * layout.SPILL_SLOT_SIZE, owners)
            self._workers.run(work, threads, has_long_tasks=has_loops)
            if job.status == Status.RUNNING:
                return job
            if job.status in (Status.VERTEX_LOOP, Status.FRAGMENT_LOOP):
                raise _loop_failure(job, table)
            bins.grow(job)


def _check_size(target: RenderTarget) -> None:
    if not all(0 < side <= MAX_TARGET_SIZE for side in (target.width, target.height)):
        message = f"a picture is from 1 to {MAX_TARGET_SIZE:,} pixels wide and high"
        raise error("limit-exceeded", f"{message}, not {target.width}x{target.height}")


def _loop_failure(job: Job, table: DrawTable) -> Error:
    instance, loop = divmod(job.failed_loop, 1 << 32)
    draw, _ = table.find(instance)
    shading = draw.vertex if job.status == Status.VERTEX_LOOP else draw.fragment
    return loop_overrun(shading.program.loops[loop])
