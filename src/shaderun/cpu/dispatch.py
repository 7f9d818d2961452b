"""Cuts a dispatch into tasks, and fills in its record."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.cpu.bindings import Binder
from shaderun.cpu.layout import BufferRecord, DispatchRecord, batch_lanes
from shaderun.cpu.pipelines import bound_reads
from shaderun.cpu.sharing import Append, Sharing, plan_sharing
from shaderun.ir import AtomicOp
from shaderun.pipeline import Buffer, Dispatch

_TASKS_PER_THREAD = 8
_SMALLEST_TASK = 8192
"""In lanes, for a program without loops. Waking a thread for less would lose time."""
_LONGEST_TASK = 1 << 18
"""In lanes. Python notices Ctrl-C between tasks."""
_PRIVATE_WORDS = 1 << 26
"""The most memory that all tasks together get for their own copies and lists."""
_REDUCERS: Mapping[AtomicOp, np.ufunc] = {
    AtomicOp.ADD: np.add,
    AtomicOp.XOR: np.bitwise_xor,
    AtomicOp.MIN: np.minimum,
    AtomicOp.MAX: np.maximum,
    AtomicOp.AND: np.bitwise_and,
    AtomicOp.OR: np.bitwise_or,
}

Bound = dict[ir.BufferSlot, Buffer]


class PreparedDispatch:
    """``record`` is for at most ``threads`` threads. Call ``finish`` when its tasks are done."""

    def __init__(self, step: Dispatch, binder: Binder, threads: int) -> None:
        self.program = program = step.shading.program
        self._sharing = sharing = plan_sharing(program)
        self._bound = binder.buffers(step.shading)
        self.record = record = _grid(program, step.groups)
        is_parallel = sharing.allows_tasks(step.groups) and not _has_aliases(self._bound)
        threads = threads if is_parallel else 1
        self.tasks = self._cut(threads)
        self.threads = min(threads, self.tasks)
        has_private = self.threads > 1 and (sharing.reductions or sharing.appends)
        self._private = [self._own_buffers() for _ in range(self.tasks if has_private else 0)]
        unbuffered = replace(step.shading, buffers=())
        record.bindings = binder.bind(unbuffered, bound_reads(program), range(step.groups[2]))
        sources = _sources(self._bound, sharing)
        record.bindings.buffers = binder.table(
            binder.buffer(slot, own.get(slot, buffer), own.get(slot, sources[slot]))
            for own in self._private or [{}]
            for slot, buffer in self._bound.items()
        )
        if has_private:
            record.buffer_stride = len(program.buffers) * ctypes.sizeof(BufferRecord)

    def finish(self) -> None:
        """Merge what the tasks kept to themselves."""
        if not self._private:
            return
        for slot, atomic in self._sharing.reductions.items():
            kind = np.int32 if atomic.type is ir.Type.INT else np.uint32
            total = self._bound[slot].words.view(kind)
            for own in self._private:
                _REDUCERS[atomic.op](total, own[slot].words.view(kind), out=total)
        for append in self._sharing.appends:
            _join_lists(append, self._bound, self._private)

    def _cut(self, threads: int) -> int:
        """Set the size of a task in the record, and give the number of tasks."""
        record, sharing, batch = self.record, self._sharing, batch_lanes(self.program)
        tasks = threads * _TASKS_PER_THREAD
        fixed = sum(len(self._bound[slot].words) for slot in sharing.reductions)
        fixed += sum(len(self._bound[x.elements].words) for x in sharing.appends if not x.most)
        if sharing.reductions or sharing.appends:
            # A copy must cost less to merge than its task takes to run.
            merged = sum(len(self._bound[slot].words) for slot in sharing.reductions)
            lanes = record.batches * batch
            tasks = min(tasks, _PRIVATE_WORDS // (fixed + 1), lanes // (merged + 1))
        each = -(-record.batches // max(tasks, 1))
        if not self.program.loops:
            each = max(each, _SMALLEST_TASK // batch)
        if tasks <= 1:
            threads = 1
        if threads == 1 or not (sharing.reductions or sharing.appends):
            each = min(each, _LONGEST_TASK // batch)
        record.batches_per_task = each
        return int(-(-record.batches // each))

    def _own_buffers(self) -> Bound:
        """One task's copies and lists."""
        own: Bound = {}
        for slot, atomic in self._sharing.reductions.items():
            buffer = self._bound[slot]
            is_idempotent = atomic.op not in (AtomicOp.ADD, AtomicOp.XOR)
            words = buffer.words.copy() if is_idempotent else np.zeros_like(buffer.words)
            own[slot] = Buffer(words, buffer.texture_size)
        lanes = self.record.batches_per_task * batch_lanes(self.program)
        for counter, elements, most in self._sharing.appends:
            room = len(self._bound[elements].words)
            room = min(room, most * lanes * elements.stride) if most else room
            own[counter] = Buffer(np.zeros(1, np.uint32))
            own[elements] = Buffer(np.empty(room, np.uint32))
        return own


def lane_of(program: ir.Program, groups: ir.Size, thread: ir.Size) -> tuple[int, int]:
    """The layer of a thread, and its lane there. The thread is given by its ID in the dispatch."""
    (width, height, depth), (x, y, z) = program.group_size, thread
    layer, z = divmod(z, depth)
    if not program.cooperates:
        return layer, (z * groups[1] * height + y) * groups[0] * width + x
    group = y // height * groups[0] + x // width
    return layer, group * batch_lanes(program) + (z * height + y % height) * width + x % width


def _grid(program: ir.Program, groups: ir.Size) -> DispatchRecord:
    across, down, layers = groups
    batch = batch_lanes(program)
    lanes = across * down * (batch if program.cooperates else math.prod(program.group_size))
    batches = -(-lanes // batch)
    return DispatchRecord(
        groups_across=across,
        groups_down=down,
        lanes_per_layer=lanes,
        batches_per_layer=batches,
        batches=batches * layers,
    )


def _sources(bound: Bound, sharing: Sharing) -> Bound:
    """What each slot's loads read. A read-only slot never sees the dispatch's own writes."""
    written = {buffer for slot, buffer in bound.items() if slot in sharing.program.written}
    return {
        slot: replace(buffer, words=buffer.words.copy())
        if slot in sharing.copied or (buffer in written and not slot.writable)
        else buffer
        for slot, buffer in bound.items()
    }


def _has_aliases(bound: Bound) -> bool:
    writable = [buffer for slot, buffer in bound.items() if slot.writable]
    return len(set(writable)) < len(writable)


def _join_lists(append: Append, bound: Bound, tasks: Sequence[Bound]) -> None:
    """Elements that do not fit are dropped, and counted all the same."""
    counter, stride = bound[append.counter].words, append.elements.stride

    def rows(buffer: Buffer) -> NDArray[np.uint32]:
        return buffer.words[: len(buffer.words) // stride * stride].reshape(-1, stride)

    elements, end = rows(bound[append.elements]), int(counter[0])
    for own in tasks:
        count = int(own[append.counter].words[0])
        room = elements[end : end + count]
        room[:] = rows(own[append.elements])[: len(room)]
        end += count
    counter[0] = end & 0xFFFFFFFF
