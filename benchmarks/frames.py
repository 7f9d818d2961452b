"""Compares two renderers' pictures of one scene, and measures their time and our memory."""

from __future__ import annotations

import multiprocessing
import re
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import shaderun
from benchmarks import stopwatch
from benchmarks.cases import CASES, pose
from benchmarks.opengl import Array, Size
from benchmarks.peers import Peer
from shaderun.configuration import Device

Renderer = Callable[[int], Array]
"""Draws the frame with this number."""

_TURNS = 5
_FAR_OFF = 24


class Difference(NamedTuple):
    """In levels out of 255: the mean, and the share of pixels with a channel that is far off.

    Rasterisers may differ at edges and in their choice of mipmap, so neither is quite 0.
    """

    mean: float
    far_off: float

    @property
    def is_small(self) -> bool:
        return self.mean < 1.5 and self.far_off < 0.01


def parse_size(text: str) -> Size:
    width, height = map(int, text.split("x"))
    return width, height


def difference(first: Array, second: Array) -> Difference:
    gaps = np.abs(first[..., :3].astype(np.int16) - second[..., :3])
    return Difference(float(gaps.mean()), float((gaps.max(axis=-1) > _FAR_OFF).mean()))


def our_renderer(scene: shaderun.Scene, threads: int | None, device: Device = "cpu") -> Renderer:
    rest = scene.view()

    def render(frame: int) -> Array:
        scene.camera, scene.time = pose(rest, frame)
        return np.asarray(scene.render(threads=threads, device=device))

    return render


def peer_renderer(peer: Peer) -> Renderer:
    rest = peer.scene.view()
    return lambda frame: peer.frame(*pose(rest, frame))


def median_seconds(
    renderers: Sequence[Renderer], budget: float, clock: stopwatch.Clock = time.perf_counter
) -> list[float]:
    """Each one's time for a frame. They take turns at drawing the same short runs of frames."""

    def seconds(render: Renderer, frame: int) -> float:
        return stopwatch.seconds(partial(render, frame), clock)

    for render in renderers:
        render(1)  # shaderun optimises its code for a second frame.
    length = max(2, round(budget / _TURNS / sum(seconds(each, 1) for each in renderers)))
    times: list[list[float]] = [[] for _ in renderers]
    for start in range(2, 2 + _TURNS * length, length):
        for render, taken in zip(renderers, times, strict=True):
            taken += [seconds(render, frame) for frame in range(start, start + length)]
    return [statistics.median(taken) for taken in times]


def peak_megabytes(name: str, size: Size, threads: int | None) -> float:
    """The peak resident memory of a new process that builds the scene and draws it ten times."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_draw_and_measure, name, size, threads).result()


def _draw_and_measure(name: str, size: Size, threads: int | None) -> float:
    render = our_renderer(CASES[name].scene(size), threads)
    for frame in range(10):
        render(frame)
    # getrusage would count the parent's peak too.
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024 / 1e6
