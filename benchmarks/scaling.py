"""How time grows with threads, pixels, triangles, objects and frames, and memory with frames.

Run it with ``python -m benchmarks.scaling``.
"""

from __future__ import annotations

import multiprocessing
import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import shaderun
from benchmarks import frames
from benchmarks.cases import CASES
from shaderun.cores import available_cores

_FULL_HD = 1920, 1080
_SECONDS = 1


def main() -> None:
    _print_threads()
    _print_ceiling()
    print("\n| ten times the | ms | then ms | factor |\n|---|---:|---:|---:|")
    _print_growth("pixels", *(CASES["terrain"].scene(size) for size in ((607, 342), _FULL_HD)))
    _print_growth("triangles", *_pair("triangles", _tenth_of_triangles))
    _print_growth("objects", *_pair("objects", _tenth_of_objects))
    _print_frames()


def _print_threads() -> None:
    cores = available_cores()
    print(f"| scene at 1920x1080 | 1 thread ms | {cores} threads ms | gain |\n|---|--:|--:|--:|")
    gains = []
    for name, case in CASES.items():
        scene = case.scene(_FULL_HD)
        one, every = _times([frames.our_renderer(scene.copy(), each) for each in (1, cores)])
        gains.append(one / every)
        print(f"| {name} | {one * 1e3:.2f} | {every * 1e3:.2f} | {one / every:.2f} |")
    print(f"\nGeometric mean: {statistics.geometric_mean(gains):.2f}x.")


def _print_ceiling() -> None:
    """The most that the cores give, since a virtual machine's may be shared."""
    rates, cores, context = [], available_cores(), multiprocessing.get_context("spawn")
    for count in (1, cores):
        with ProcessPoolExecutor(count, context) as pool, context.Manager() as manager:
            rates.append(sum(pool.map(_frames_a_second, [manager.Barrier(count)] * count)))
    print(f"{cores} separate processes draw {rates[1] / rates[0]:.2f}x as many frames as one.")


def _frames_a_second(start: Barrier) -> float:
    render = frames.our_renderer(CASES["terrain"].scene(_FULL_HD), 1)
    _times([render])
    start.wait()
    return 1 / _times([render])[0]


def _times(renderers: list[frames.Renderer]) -> list[float]:
    for render in renderers:
        render(0)
    return frames.median_seconds(renderers, _SECONDS)


def _pair(name: str, reduce: Callable[[shaderun.Scene], None]) -> list[shaderun.Scene]:
    small, large = (CASES[name].scene(_FULL_HD) for _ in range(2))
    reduce(small)
    return [small, large]


def _tenth_of_triangles(scene: shaderun.Scene) -> None:
    (placed,) = scene.objects
    (part,) = placed.mesh.submeshes
    indices = part.indices[: len(part.indices) // 30 * 3]
    attributes = {name: values[: indices.max() + 1] for name, values in part.attributes.items()}
    part = replace(part, attributes=attributes, indices=indices)
    placed.mesh = replace(placed.mesh, submeshes=(part,))


def _tenth_of_objects(scene: shaderun.Scene) -> None:
    scene.objects = scene.objects[::10]


def _print_growth(what: str, *scenes: shaderun.Scene) -> None:
    _print_factor(what, *_times([frames.our_renderer(scene, None) for scene in scenes]))


def _print_factor(what: str, small: float, large: float) -> None:
    print(f"| {what} | {small * 1e3:.2f} | {large * 1e3:.2f} | {large / small:.1f} |")


def _print_frames() -> None:
    render = frames.our_renderer(CASES["lambert"].scene(_FULL_HD), None)
    ends, memory = {}, {}
    for frame in range(1001):
        render(frame)
        if frame in (0, 10, 100, 1000):
            ends[frame] = time.perf_counter()
            (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())
            memory[frame] = int(kilobytes) * 1024 / 1e6
    _print_factor("frames", ends[100] - ends[0], ends[1000] - ends[0])
    print(f"\nMemory from frame 10 to frame 1,000: {memory[1000] - memory[10]:+.1f} MB.")


if __name__ == "__main__":
    main()
