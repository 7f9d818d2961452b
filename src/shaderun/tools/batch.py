"""Draws many pictures on any executor: threads, processes or a cluster.

A job that names a file is left whole to a worker, which tells what it found of the files. If that
is not what the caller has, the caller opens the job itself, as it does one that is in its memory,
and sends the frame, which is plain data. So workers need shaderun, and none of the caller's files.
"""

from __future__ import annotations

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from shaderun import ir
from shaderun.api import devices
from shaderun.api.image import Image
from shaderun.api.options import Options
from shaderun.api.targets import Target, open_scene, read_options
from shaderun.api.warnings import issue_warnings
from shaderun.configuration import Device
from shaderun.diagnostics import Error
from shaderun.files import Files, Name, Sightings, are_seen_here, sightings_by
from shaderun.tools.executors import run_in_worker
from shaderun.tools.failures import attempt
from shaderun.tools.worker import calls_of

Outcome = Image | Error


def render_many(
    jobs: Iterable[Target], executor: Executor | None = None, *, ahead: int = 256, **options: Any
) -> list[Outcome]:
    """A picture for each job, in order. A job that fails gives its ``Error``, which is not raised.

    Jobs and options are as for ``render``. At most ``ahead`` jobs wait on the executor at a time.
    """
    chosen, results = read_options(options), []
    if executor is None:
        outcomes: Iterator[Outcome] = (attempt(partial(_draw, chosen), job) for job in jobs)
    else:
        outcomes = _Batch(executor, chosen).run(jobs, ahead)
    for outcome in outcomes:
        if isinstance(outcome, Image):
            issue_warnings(outcome.warnings)
        results.append(outcome)
    return results


class _Drawn(NamedTuple):
    """What a worker made of a file."""

    outcome: Outcome
    sightings: Sightings


class _SentFile(NamedTuple):
    job: Name
    future: Future[_Drawn]


_SentFrame = Callable[[], Outcome]


class _Batch:
    def __init__(self, executor: Executor, options: Options) -> None:
        self._executor, self._options = executor, options
        self._pending: deque[_SentFile | _SentFrame] = deque()
        self._shares_files = True

    def run(self, jobs: Iterable[Target], ahead: int) -> Iterator[Outcome]:
        for job in jobs:
            self._pending.append(self._send(job))
            if len(self._pending) >= ahead:
                yield self._next()
        while self._pending:
            yield self._next()

    def _send(self, job: Target) -> _SentFile | _SentFrame:
        if self._shares_files and isinstance(job, str | os.PathLike):
            future = attempt(self._send_file, job)
            return (lambda: future) if isinstance(future, Error) else _SentFile(job, future)
        sent = attempt(self._send_frame, job)
        return (lambda: sent) if isinstance(sent, Error) else sent

    def _send_file(self, job: Name) -> Future[_Drawn]:
        return self._executor.submit(_draw_from, Files().absolute(""), self._options, job)

    def _send_frame(self, job: Target) -> _SentFrame:
        """Dask would hash a frame by walking it, which takes far longer than drawing it."""
        options = self._options
        scene = open_scene(job, options)
        with ir.room_for_nesting:
            frame = pickle.dumps(scene.frame())
        future = self._executor.submit(_draw_frame, frame, options.device, options.threads)
        warnings = scene.warnings
        return partial(attempt, lambda sent: Image(sent.result().pixels, warnings), future)

    def _next(self) -> Outcome:
        first = self._pending[0]
        if not isinstance(first, _SentFile):
            self._pending.popleft()
            return first()
        if not first.future.exception() and are_seen_here(first.future.result().sightings):
            self._pending.popleft()
            return first.future.result().outcome
        self._shares_files = False
        self._pending = deque(map(self._resend, self._pending))
        return self._next()

    def _resend(self, sent: _SentFile | _SentFrame) -> _SentFile | _SentFrame:
        if not isinstance(sent, _SentFile):
            return sent
        sent.future.cancel()
        return self._send(sent.job)


def _draw_frame(pickled: bytes, device: Device, threads: int | None) -> Image:
    return devices.draw(pickle.loads(pickled), device, threads)


def _draw_from(folder: Path, options: Options, job: Name) -> _Drawn:
    """Paths start from ``folder``. Going there would disturb this process's other threads."""
    draw = partial(_draw_file, options)
    if Files().absolute("") == folder:
        return draw(job)
    if not Files().is_folder(folder):
        return _Drawn(Error(), {str(folder): None})
    (call,) = calls_of(draw, [job])
    drawn: _Drawn | Error = pickle.loads(run_in_worker(call._replace(folder=folder)))
    return _Drawn(drawn, {}) if isinstance(drawn, Error) else drawn


def _draw_file(options: Options, job: Name) -> _Drawn:
    files = Files()
    outcome = attempt(partial(_draw, options, files=files), job)
    return _Drawn(outcome, sightings_by(files))


def _draw(options: Options, job: Target, files: Files | None = None) -> Image:
    scene = open_scene(job, options, files)
    image = devices.draw(scene.frame(), options.device, options.threads)
    return Image(image.pixels, scene.warnings)
