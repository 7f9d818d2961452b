"""The pool of threads that run a job together with the calling thread.

Generated code runs without the GIL, and Python cannot notice Ctrl-C until it returns. So the
calling thread returns to Python every few tasks. If one task may take long, it leaves all of them
to the workers and only waits.
"""

from __future__ import annotations

import ctypes
import threading
import time
from dataclasses import dataclass, field
from queue import SimpleQueue

from shaderun.cpu.buffers import Buffer
from shaderun.cpu.layout import WORKER_SIZE, Counters, Job, Progress, Status

_Schedule = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32
)
_TASKS_BETWEEN_SIGNALS = 32
_NO_QUOTA = (1 << 31) - 1
_PAUSE = 50e-6


@dataclass(frozen=True)
class Work:
    """A job, the scheduler's address, and whatever owns the memory and code that they use."""

    job: Job
    scheduler: int
    program_memory: int
    owners: list[object]
    outcomes: SimpleQueue[MemoryError | None] = field(default_factory=SimpleQueue)


class Workers:
    def __init__(self) -> None:
        self._queues: list[SimpleQueue[tuple[Work, int]]] = []
        self._own = threading.local()
        self._starting = threading.Lock()

    def run(self, work: Work, threads: int, has_long_tasks: bool) -> None:
        counters = (Counters * (threads + 1))()
        work.job.threads, work.job.counters = threads, ctypes.addressof(counters)
        work.owners.append(counters)
        helped = range(0 if has_long_tasks else 1, threads)
        with self._starting:
            while len(self._queues) < len(helped):
                self._queues.append(queue := SimpleQueue[tuple[Work, int]]())
                threading.Thread(target=self._help, args=(queue,), daemon=True).start()
        try:
            for queue, number in zip(self._queues, helped, strict=False):
                queue.put((work, number))
            if not has_long_tasks:
                self._take_part(work, 0, _TASKS_BETWEEN_SIGNALS)
            elif failure := work.outcomes.get():
                raise failure
        except BaseException:
            work.job.status = Status.CANCELLED
            raise

    def _help(self, queue: SimpleQueue[tuple[Work, int]]) -> None:
        while True:
            self._serve(*queue.get())

    def _serve(self, work: Work, number: int) -> None:
        """Separate from ``_help``, so that an idle thread does not keep its last job's memory."""
        try:
            self._take_part(work, number, _NO_QUOTA)
            work.outcomes.put(None)
        except MemoryError as failure:
            work.outcomes.put(failure)

    def _take_part(self, work: Work, number: int, quota: int) -> None:
        """Returns when the whole job is finished."""
        size = WORKER_SIZE + work.program_memory
        memory: Buffer | None = getattr(self._own, "memory", None)
        if memory is None or len(memory.data) < size:
            memory = self._own.memory = Buffer.of_size(size)
        schedule, job = _Schedule(work.scheduler), ctypes.addressof(work.job)
        while (progress := schedule(job, memory.address, number, quota)) != Progress.DONE:
            if progress == Progress.WAITING:
                time.sleep(_PAUSE)
