"""Submits frames to the process's one device, and keeps several of them in flight."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from itertools import chain, groupby, islice

from shaderun.gpu.device import Device
from shaderun.gpu.errors import unavailable
from shaderun.gpu.readback import Readback, form, staged_size
from shaderun.gpu.recorder import Recorder
from shaderun.pipeline import Frame, Pixels, Step

# Submitting and mapping cost more than recording a light frame, so frames are batched.
_FIRST_BATCH_FRAMES = 2
_BATCH_FRAMES = 16
_BATCH_BYTES = 30 << 20
_BATCHES_COPYING = 2
_COPIERS = 8

_OPENING = threading.Lock()


class Renderer:
    """Any number of threads may render at once."""

    def __init__(self) -> None:
        self.device = Device()
        self._process = os.getpid()
        self._recording = threading.Lock()
        self._recorder = Recorder(self.device)

    @staticmethod
    def shared() -> Renderer:
        with _OPENING:
            if _open().device.lost:
                _open.cache_clear()
            renderer = _open()
        if renderer._process != os.getpid():
            reason = "this process was forked after the GPU was opened"
            raise unavailable(reason, "start processes with multiprocessing's 'spawn' method")
        return renderer

    def render(self, frame: Frame) -> Pixels:
        readback = self._submit([frame]).wait()
        picture: Pixels = readback.copy(slice(1))[0]
        readback.release()
        return picture

    def run(self, steps: Sequence[Step]) -> None:
        readback = self._submit([Frame.of_steps(steps)]).wait()
        with self._recording, self.device.reporting_refusals():
            readback.download_buffers(0)
        readback.release()

    def render_all(self, frames: Iterable[Frame]) -> Iterator[Pixels]:
        """While the device draws a batch, the next is recorded and other threads copy the last."""
        copying: deque[tuple[Readback, Iterator[Pixels]]] = deque()
        with ThreadPoolExecutor(_COPIERS, "shaderun-readback") as copiers:
            for readback in self._draw_batches(frames, copiers):
                copying.append((readback, copiers.map(readback.copy, readback.shares())))
                if len(copying) > _BATCHES_COPYING:
                    yield from _hand_over(*copying.popleft())
            while copying:
                yield from _hand_over(*copying.popleft())

    def _draw_batches(self, frames: Iterable[Frame], waiters: Executor) -> Iterator[Readback]:
        """Gives each batch when it has been drawn, and the next has been submitted.

        Another thread waits, since wgpu must finish with a batch even if the caller gives up.
        """
        drawing: list[Future[Readback]] = []
        for batch in _batches(frames):
            drawing.append(waiters.submit(self._submit(batch).wait))
            if len(drawing) > 1:
                yield drawing.pop(0).result()
        yield from (each.result() for each in drawing)

    def _submit(self, batch: Sequence[Frame]) -> Readback:
        """While wgpu waits for the batch before, it holds this one back, and then sends it."""
        with self._recording, self.device.reporting_refusals():
            commands, readback = self._recorder.record(batch)
            self.device.queue.submit([commands])
            readback.start()
        return readback


@cache
def _open() -> Renderer:
    return Renderer()


def _hand_over(readback: Readback, shares: Iterator[Pixels]) -> Iterator[Pixels]:
    yield from chain.from_iterable(shares)
    readback.release()


def _batches(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """The first ones are small, so that the device starts soon."""
    most = _FIRST_BATCH_FRAMES
    for _, alike in groupby(frames, form):
        for first in alike:
            others = min(most - 1, _BATCH_BYTES // staged_size(first.output))
            most = min(2 * most, _BATCH_FRAMES)
            yield [first, *islice(alike, others)]  # noqa: B031 (Each batch takes the next few.)
