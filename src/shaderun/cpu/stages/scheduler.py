"""The routine that every thread runs. It takes tasks from each phase, then waits at a barrier.

Each thread has a contiguous share of a phase's tasks. It finishes that share before it steals work
from the next, so across phases and frames it mostly touches memory that is already in its own
cache. Which thread runs a task makes no difference to what it writes.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import minimum
from shaderun.cpu.jit.builder import Module, Value
from shaderun.cpu.jit.kinds import I32, POINTER, VOID
from shaderun.cpu.jit.records import Record, record_at
from shaderun.cpu.layout import Progress
from shaderun.cpu.stages.binning import write_binner
from shaderun.cpu.stages.job import job_at, pieces
from shaderun.cpu.stages.tiles import write_tile_drawer

_SPINS = 4000
"""How long to wait for other threads, at about 30 ns a time, before giving up the processor."""
_NO_QUOTA = (1 << 31) - 1


def write_scheduler(module: Module, samples: int) -> None:
    """``main(job, worker, thread, quota)`` runs up to ``quota`` tasks, and gives a ``Progress``."""
    function = module.function("main", POINTER, POINTER, I32, I32, result=I32)
    address, worker, thread, quota = function.parameters
    job = job_at(address)
    tasks = Tasks(job, thread, quota)
    with tasks.phase("vertex_tasks", job.vertex_tasks) as task:
        start = task * layout.VERTICES_PER_TASK
        stop = minimum(start + layout.VERTICES_PER_TASK, job.vertex_count)
        with pieces(job, "first_vertex", "vertices_each", start, stop) as (draw, *vertices):
            function.call(draw.shade_vertices, address, worker, draw.address, *vertices)
    with tasks.phase("parts", job.parts) as part:
        function.call(write_binner(module, samples), address, part)
    with tasks.phase("tiles", job.tiles) as tile:
        function.call(write_tile_drawer(module, samples), address, worker, tile)
    function.leave(Progress.DONE)


def write_helper(module: Module) -> None:
    """``main(mailbox)`` runs one job after another. Called again, it goes on where it returned."""
    function = module.function("main", POINTER)
    mailbox = Record(layout.Mailbox, function.parameters[0])
    with function.loop() as leave_unless:
        with function.when(mailbox.get("has_begun").equals(0)):
            function.call(mailbox.acquire_lock, mailbox.lock, 1)
            mailbox.set("has_begun", 1)
        scheduler, job, memory = map(mailbox.get, ("scheduler", "job", "memory"))
        progress = function.call(scheduler, job, memory, mailbox.number, _NO_QUOTA, result=I32)
        leave_unless(progress.equals(Progress.DONE))
        mailbox.set("has_begun", 0)
        mailbox.atomically("xchg", "is_busy", 0)


class Tasks:
    def __init__(self, job: Record, thread: Value, quota: Value) -> None:
        self._job, self._thread, self._function = job, thread, thread.function
        self._quota = self._function.local(quota)

    @contextmanager
    def phase(self, name: str, total: Value) -> Iterator[Value]:
        """A loop over the tasks that this thread takes. ``name`` is a field of ``Counters``."""
        job, function = self._job, self._function
        finished, done = record_at(layout.Counters, job.counters, job.threads), function.local(0)
        with function.count(0, job.threads) as turn, function.loop() as leave_unless:
            share = (self._thread + turn) % job.threads
            start, stop = total * share // job.threads, total * (share + 1) // job.threads
            taken = record_at(layout.Counters, job.counters, share)
            leave_unless(start + taken.acquire(name) < stop)
            task = start + taken.atomically("add", name, 1)
            leave_unless(task < stop)
            with function.when(job.acquire("status").equals(layout.Status.RUNNING)):
                yield task
            done.set(done.get() + 1)
            self._quota.set(self._quota.get() - 1)
            with function.when(self._quota.get().equals(0)):
                finished.atomically("add", name, done.get())
                function.leave(Progress.WORKING)
        with function.when(done.get() > 0):
            finished.atomically("add", name, done.get())
        self._wait(finished, name, total)

    def _wait(self, finished: Record, name: str, total: Value) -> None:
        function = self._function
        ready = function.label()
        with function.count(0, _SPINS):
            function.jump_if(finished.acquire(name) >= total, ready)
            if function.module.machine.is_x86:
                function.intrinsic("x86.sse2.pause", VOID)
        function.leave(Progress.WAITING)
        function.place(ready)
