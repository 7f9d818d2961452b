"""The compute stage: runs a program over a grid of threads, one batch at a time.

If the threads of a group cooperate, a batch is one group, and a barrier is a cut between the
program's steps. Otherwise groups mean nothing, and batches follow the rows of the whole grid, so
that neighbouring lanes have neighbouring x. A batch never leaves its *layer* of groups along z.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from shaderun import ir
from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import minimum
from shaderun.cpu.jit.builder import Function, Module, Value
from shaderun.cpu.jit.kinds import I32, I64, POINTER
from shaderun.cpu.jit.lanes import lane_numbers
from shaderun.cpu.jit.records import Record
from shaderun.cpu.layout import LANES, Progress, batch_lanes
from shaderun.cpu.shader import operations
from shaderun.cpu.shader.translate import Output, Receive, Translator
from shaderun.cpu.stages.job import job_at, stage_environment
from shaderun.cpu.stages.log import Log
from shaderun.cpu.stages.scheduler import Tasks

dispatch_at = partial(Record, layout.DispatchRecord)


def write_compute_routine(module: Module, program: ir.Program, probing: bool) -> int:
    """A scheduler, ``main(job, worker, thread, quota)``. Gives its number of spill slots."""
    kernel = module.function("kernel", POINTER, POINTER, POINTER, I32, I32, I32, I32)
    spill_slots = _write_kernel(kernel, program, probing)
    function = module.function("main", POINTER, POINTER, I32, I32, result=I32)
    address, worker, thread, quota = function.parameters
    job = job_at(address)
    with Tasks(job, thread, quota).phase("compute_tasks", job.compute_tasks) as task:
        dispatch = dispatch_at(job.dispatch)
        position = function.local(task * dispatch.batches_per_task)
        stop = minimum(position.get() + dispatch.batches_per_task, dispatch.batches)
        with function.loop() as leave_unless:
            current, each = position.get(), dispatch.batches_per_layer
            leave_unless(current < stop)
            first = current % each
            count = minimum(stop - current, each - first)
            work = current // each, task, first, count
            function.call(kernel, address, worker, dispatch.address, *work)
            position.set(current + count)
    function.leave(Progress.DONE)
    return spill_slots


def _write_kernel(function: Function, program: ir.Program, probing: bool) -> int:
    """``kernel(job, worker, dispatch, layer, task, first batch, batches)``."""
    _, _, address, layer, task, first_batch, batches = function.parameters
    dispatch, batch = dispatch_at(address), batch_lanes(program)
    bindings = Record(layout.StageBindings, dispatch.address_of("bindings"))
    environment = stage_environment(function, bindings, layer, layout.Status.COMPUTE_LOOP)
    own_buffers = environment.buffers + task.to(I64) * dispatch.buffer_stride
    environment = environment._replace(buffers=own_buffers)
    if probing:
        log = Log(function, partial(_watched_thread, program), layer.equals(dispatch.watched_layer))
        environment = environment._replace(log=log.write)
    count = minimum(batches * batch, dispatch.lanes_per_layer - first_batch * batch)
    stage = _ComputeStage(program, function.parameters)
    return Translator(program, stage, environment).emit(count)


def _watched_thread(program: ir.Program, parameters: Sequence[Value], first: Value) -> Value:
    """0 in the lane of the thread that is followed, and negative in the others."""
    lanes = _ComputeStage(program, parameters).lane(first) + lane_numbers(first.function, LANES)
    return -lanes.differs(dispatch_at(parameters[2]).watched_lane).to(I32)


class _ComputeStage:
    def __init__(self, program: ir.Program, parameters: Sequence[Value]) -> None:
        _, _, address, self._layer, _, first_batch, _ = parameters
        self._program, self._dispatch = program, dispatch_at(address)
        self._function, self._batch = address.function, batch_lanes(program)
        self._start = first_batch * self._batch

    def lane(self, first: Value) -> Value:
        """The number, within the layer, of a vector's first lane."""
        return self._start + first

    def inputs(self, first: Value, receive: Receive) -> None:
        locate = self._in_group if self._program.cooperates else self._in_grid
        group, within = locate(self.lane(first))
        sizes = self._program.group_size
        values = {
            ir.GROUP_ID: group,
            ir.GROUP_THREAD_ID: within,
            ir.DISPATCH_THREAD_ID: [
                g * n + t for g, n, t in zip(group, sizes, within, strict=True)
            ],
            ir.GROUP_INDEX: [(within[2] * sizes[1] + within[1]) * sizes[0] + within[0]],
        }
        for wanted in self._program.inputs:
            receive(wanted, values[wanted.port.semantic][wanted.port.component])

    def _in_group(self, lane: Value) -> tuple[list[Value], list[Value]]:
        width, height, _ = self._program.group_size
        group, across = lane // self._batch, self._dispatch.groups_across
        index = self._numbered(lane % self._batch)
        row, x = _divide(index, width)
        z, y = _divide(row, height)
        return [group % across, group // across, self._layer], [x, y, z]

    def _in_grid(self, lane: Value) -> tuple[list[Value], list[Value]]:
        function, dispatch, sizes = self._function, self._dispatch, self._program.group_size
        width, height = dispatch.groups_across * sizes[0], dispatch.groups_down * sizes[1]
        first_row, first_x = _divide(lane, width)
        first_z, first_y = _divide(first_row, height)
        firsts = self._numbered(first_x), first_y.splat(LANES), first_z.splat(LANES)
        x, y, z = map(function.local, firsts)
        with function.when(first_x + LANES > width):  # The vector spans several rows.
            rows, columns = _divide(self._numbered(lane), width)
            for local, value in zip((x, z, y), (columns, *_divide(rows, height)), strict=True):
                local.set(value)
        (group_x, x_within), (group_y, y_within) = map(_divide, (x.get(), y.get()), sizes)
        return [group_x, group_y, self._layer.splat(LANES)], [x_within, y_within, z.get()]

    def _numbered(self, first: Value) -> Value:
        return first + lane_numbers(self._function, LANES)

    def real_lanes(self, first: Value) -> Value:
        if self._program.cooperates:
            threads = math.prod(self._program.group_size)
            return self._numbered(self.lane(first) % self._batch) < threads
        return self._numbered(self.lane(first)) < self._dispatch.lanes_per_layer

    def outputs(self, first: Value, output: Output, kept: Value | None) -> None:
        """A compute program has none."""


def _divide(number: Value, divisor: Value | int) -> tuple[Value, Value]:
    """The quotient and remainder of numbers that are not negative."""
    if isinstance(divisor, int) and divisor.bit_count() == 1:
        return number >> divisor.bit_length() - 1, number & divisor - 1
    if isinstance(divisor, Value) and number.kind.lanes:
        quotient = operations.apply(ir.Op.DIVIDE, (number, divisor), ir.Type.INT, ir.Type.INT)
    else:
        quotient = number // divisor
    return quotient, number - quotient * divisor
