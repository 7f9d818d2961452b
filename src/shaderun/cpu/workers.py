"""The pool of threads that run a job together with the calling thread.

Helpers wait for jobs in generated code (``stages.scheduler.write_helper``). If they waited in
Python, each would have to take the GIL in turn, which on 16 cores takes half a millisecond.

Python cannot notice Ctrl-C until generated code returns, so the calling thread returns to Python
every few tasks. If one task may take long, a deputy takes the main thread's place.
"""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_int32, c_void_p
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from shaderun.cpu.buffers import Buffer
from shaderun.cpu.layout import WORKER_SIZE, Counters, Job, Mailbox, Progress, Status
from shaderun.cpu.pipelines import Routine

_Schedule = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_int32, c_int32)
_Help = CFUNCTYPE(None, c_void_p)
# The interpreter's own locks work on every system, and need no GIL.
_allocate_lock = PYFUNCTYPE(c_void_p)(("PyThread_allocate_lock", ctypes.pythonapi))
_acquire_lock = PYFUNCTYPE(c_int32, c_void_p, c_int32)(("PyThread_acquire_lock", ctypes.pythonapi))
_release_lock = PYFUNCTYPE(None, c_void_p)(("PyThread_release_lock", ctypes.pythonapi))

_TASKS_BETWEEN_SIGNALS = 32
_TASKS_BETWEEN_OFFERS = 4
_PAUSE = 50e-6
_LONGEST_WAIT = 0.1


@dataclass
class Work:
    """A job with its scheduler. ``owners`` keeps alive the memory and code that its tasks use."""

    job: Job
    scheduler: Routine
    program_memory: int
    owners: list[object]
    counters: object = None
    outcome: SimpleQueue[Exception | None] = field(default_factory=SimpleQueue)

    def fitting(self, memory: Buffer | None) -> Buffer:
        """A thread's memory, or a larger one if the job needs that."""
        size = WORKER_SIZE + self.program_memory
        return memory if memory and len(memory.data) >= size else Buffer.of_size(size)

    def wait_for_outcome(self) -> Exception | None:
        """Ctrl-C does not end a wait on Windows or in IDLE, so each wait is short."""
        while True:
            with suppress(Empty):
                return self.outcome.get(timeout=_LONGEST_WAIT)


class Workers:
    """``load_helper`` gives the routine that helpers run. Several threads may call ``run``."""

    def __init__(self, load_helper: Callable[[], Routine]) -> None:
        self._load_helper = load_helper
        self._helpers: list[_Helper] = []
        self._deputy: SimpleQueue[Work] | None = None
        self._own = threading.local()
        self._offering = threading.Lock()

    def run(self, work: Work, threads: int, has_long_tasks: bool) -> None:
        work.counters = counters = (Counters * (threads + 1))()
        work.job.threads, work.job.counters = threads, ctypes.addressof(counters)
        try:
            if has_long_tasks and threading.current_thread() is threading.main_thread():
                self._delegate(work)
            else:
                self._lead(work)
        except BaseException:
            work.job.status = Status.CANCELLED
            raise
        work.owners.clear()  # A helper keeps its last job, but no task of it is left.

    def _lead(self, work: Work) -> None:
        """Returns when the whole job is finished."""
        memory = self._own.memory = work.fitting(getattr(self._own, "memory", None))
        schedule, job = _Schedule(work.scheduler.address), ctypes.addressof(work.job)
        missing, progress = list(range(1, work.job.threads)), Progress.WORKING
        while progress != Progress.DONE:
            if missing:
                missing = self._offer(work, missing)
            if progress == Progress.WAITING:
                time.sleep(_PAUSE)
            quota = _TASKS_BETWEEN_OFFERS if missing else _TASKS_BETWEEN_SIGNALS
            progress = schedule(job, memory.address, 0, quota)

    def _offer(self, work: Work, numbers: list[int]) -> list[int]:
        """Hand the job to the helpers of these numbers. Gives those that are busy with another."""
        with self._offering:
            while len(self._helpers) < numbers[-1]:
                self._helpers.append(_Helper(self._load_helper(), len(self._helpers) + 1))
            return [number for number in numbers if not self._helpers[number - 1].takes(work)]

    def _delegate(self, work: Work) -> None:
        if self._deputy is None:
            queue = SimpleQueue[Work]()
            threading.Thread(target=self._deputize, args=(queue,), daemon=True).start()
            self._deputy = queue
        self._deputy.put(work)
        if failure := work.wait_for_outcome():
            raise failure

    def _deputize(self, queue: SimpleQueue[Work]) -> None:
        while work := queue.get():
            try:
                self._lead(work)
                work.outcome.put(None)
            except Exception as failure:
                work.outcome.put(failure)


class _Helper:
    def __init__(self, routine: Routine, number: int) -> None:
        acquire = ctypes.cast(_acquire_lock, c_void_p)
        self._mailbox = Mailbox(number=number, lock=_allocate_lock(), acquire_lock=acquire)
        self._routine = routine
        self._work: Work | None = None
        self._memory: Buffer | None = None
        _acquire_lock(self._mailbox.lock, True)
        threading.Thread(target=self._help, daemon=True).start()

    def takes(self, work: Work) -> bool:
        mailbox = self._mailbox
        if mailbox.is_busy:
            return False
        self._work, self._memory = work, work.fitting(self._memory)
        mailbox.job, mailbox.scheduler = ctypes.addressof(work.job), work.scheduler.address
        mailbox.memory, mailbox.is_busy = self._memory.address, True
        _release_lock(mailbox.lock)
        return True

    def _help(self) -> None:
        """The routine returns only when it has long waited for other threads' tasks."""
        while True:
            _Help(self._routine.address)(ctypes.addressof(self._mailbox))
            time.sleep(_PAUSE)
