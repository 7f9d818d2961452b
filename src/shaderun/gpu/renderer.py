"""Submits frames to the process's one device, and keeps several of them in flight."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, groupby, islice

from shaderun.gpu.device import Device
from shaderun.gpu.errors import unavailable
from shaderun.gpu.readback import Readback, form, staged_size
from shaderun.gpu.recorder import Recorder
from shaderun.pipeline import Frame, Pixels, Step

# Submitting and mapping cost more than recording a light frame, so frames are batched.
_BATCH_FRAMES = 8
_BATCH_BYTES = 30 << 20
_COPIERS = 4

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
        (readback,) = self._draw_batches([frame])
        picture: Pixels = readback.copy(slice(1))[0]
        readback.release()
        return picture

    def run(self, steps: Sequence[Step]) -> None:
        (readback,) = self._draw_batches([Frame.of_steps(steps)])
        with self._recording, self.device.reporting_refusals():
            readback.download_buffers(0)
        readback.release()

    def render_all(self, frames: Iterable[Frame]) -> Iterator[Pixels]:
        """While the device draws a batch, the next is recorded and other threads copy the last."""
        copying: deque[tuple[Readback, Iterator[Pixels]]] = deque()
        with ThreadPoolExecutor(_COPIERS, "shaderun-readback") as copiers:
            for readback in self._draw_batches(frames):
                copying.append((readback, copiers.map(readback.copy, readback.shares())))
                if len(copying) > 1:
                    yield from _hand_over(*copying.popleft())
            while copying:
                yield from _hand_over(*copying.popleft())

    def _draw_batches(self, frames: Iterable[Frame]) -> Iterator[Readback]:
        """Gives each batch when it has been drawn, and the next has been submitted."""
        drawing = None
        for batch in _batches(frames):
            with self._recording, self.device.reporting_refusals():
                commands, readback = self._recorder.record(batch)
                # wgpu can only wait for all submitted work, and accepts none while it waits. So
                # wait between recording and submitting, when neither side will be idle for long.
                if drawing:
                    drawing.wait()
                self.device.queue.submit([commands])
            if drawing:
                yield drawing
            drawing = readback
        if drawing:
            drawing.wait()
            yield drawing


@cache
def _open() -> Renderer:
    return Renderer()


def _hand_over(readback: Readback, shares: Iterator[Pixels]) -> Iterator[Pixels]:
    yield from chain.from_iterable(shares)
    readback.release()


def _batches(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    for _, alike in groupby(frames, form):
        for first in alike:
            others = min(_BATCH_FRAMES - 1, _BATCH_BYTES // staged_size(first.output))
            yield [first, *islice(alike, others)]  # noqa: B031 (Each batch takes the next few.)
