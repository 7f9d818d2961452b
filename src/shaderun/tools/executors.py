"""Spreads calls over this machine's cores, or over an executor.

The standard library's pools lose every pending job when a process dies, and cannot stop a job
that is running. So an executor only chooses a thread for each call, on this machine or another,
and that thread hands the call to a ``Worker``.
"""

from __future__ import annotations

import atexit
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from typing import Any

from shaderun.cores import available_cores
from shaderun.diagnostics import error
from shaderun.files import Sightings, are_seen_here, sightings_of
from shaderun.tools.failures import as_error
from shaderun.tools.worker import Call, Worker

_WORKER_SECONDS = 20  # A process is then replaced, which frees all that it compiled and loaded.
_IDLE_SECONDS = 2 * _WORKER_SECONDS  # So one that ends by itself is too old to be given a call.
_LONGEST_WAIT = 0.25  # Seconds. On Windows, Ctrl-C does not end a wait.
# A task costs Dask about 10 ms, so many calls go to an executor a few at a time.
_FEWEST_CHUNKS, _LARGEST_CHUNK = 125, 4


class _Pool:
    """Lends a worker to each thread that has a call."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_closed = False

    def run(self, call: Call) -> bytes:
        self._busy.add(worker := self._take())
        if self._is_closed:
            worker.kill()
        result = worker.run(call)
        self._idle.append(worker)
        self._busy.remove(worker)
        if self._is_closed:
            self.close()
        return result

    def run_all(self, calls: Sequence[Call]) -> list[bytes]:
        return list(map(self.run, calls))

    def close(self) -> None:
        """Ends the calls that are running too."""
        self._is_closed = True
        for worker in self._busy.copy():
            worker.kill()
        with suppress(IndexError):
            while True:
                self._idle.pop().stop()

    def _take(self) -> Worker:
        with suppress(IndexError):
            while not _is_usable(worker := self._idle.pop()):
                worker.stop()
            return worker
        return Worker(_IDLE_SECONDS)


# An executor's process knows nothing of runs, so its workers serve whichever calls come.
_shared_pool = _Pool()
atexit.register(_shared_pool.close)


def on_cores(calls: Sequence[Call], count: int | None) -> Iterator[Any]:
    """The result or the ``Error`` of each call, in order. No worker outlives the iterator."""
    with ThreadPoolExecutor(count or available_cores()) as threads, closing(_Pool()) as pool:
        yield from _results([[x] for x in calls], lambda x: threads.submit(pool.run_all, x))


def on_executor(calls: Sequence[Call], executor: Executor) -> Iterator[Any]:
    """As ``on_cores``. A call fails on a machine that does not have this one's files."""

    def submit(chunk: Sequence[Call]) -> Future[list[bytes]]:
        sightings = [sightings_of([x.folder, *filter(None, [x.path])]) for x in chunk]
        return executor.submit(_run_if_shared, chunk, sightings)

    size = min(len(calls) // _FEWEST_CHUNKS, _LARGEST_CHUNK) or 1
    return _results([calls[start : start + size] for start in range(0, len(calls), size)], submit)


def run_in_worker(call: Call) -> bytes:
    """For a job that is running on an executor."""
    return _shared_pool.run(call)


def _run_if_shared(chunk: Sequence[Call], sightings: Sequence[Sightings]) -> list[bytes]:
    pairs = zip(chunk, map(are_seen_here, sightings), strict=True)
    return [run_in_worker(call) if is_shared else _not_shared(call) for call, is_shared in pairs]


def _not_shared(call: Call) -> bytes:
    message = "the executor's worker does not have this file, or has another copy of it"
    note = f"all workers need '{call.folder}' and the files from one shared file system"
    return pickle.dumps(error("unreadable-file", message, call.path, note))


def _results(
    chunks: Sequence[Sequence[Call]], submit: Callable[[Sequence[Call]], Future[list[bytes]]]
) -> Iterator[Any]:
    futures: deque[Future[list[bytes]]] = deque()
    try:
        futures.extend(map(submit, chunks))
        for chunk in chunks:
            while not wait([futures[0]], _LONGEST_WAIT).done:
                pass
            future = futures.popleft()
            if failure := future.exception():
                yield from (as_error(failure, call.path) for call in chunk)
            else:
                yield from map(pickle.loads, future.result())
    finally:
        for future in futures:
            future.cancel()


def _is_usable(worker: Worker) -> bool:
    return worker.is_running and time.monotonic() < worker.started_at + _WORKER_SECONDS
