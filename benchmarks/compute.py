"""Times three compute shaders beside the same kernels, written in WGSL, on Mesa's lavapipe.

    python -m benchmarks.compute [NAME...] [--scale FACTOR] [--threads N]

Ours is timed through the public API, from NumPy arrays to NumPy arrays. Lavapipe keeps its data on
the device, and is timed from the first command until the last is done. Both must match NumPy.
"""

from __future__ import annotations

import argparse
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import shaderun
from benchmarks.stopwatch import seconds

KERNELS = Path(__file__).with_name("kernels")
_BLOCK = 256
_REPEATS = 15

Array = NDArray[Any]


class Call(NamedTuple):
    """``bound`` gives the array for each of the shader's names, in the order of their bindings."""

    kernel: str
    groups: tuple[int, int, int]
    bound: Mapping[str, str]


class Case(NamedTuple):
    """After the calls, the array ``result`` must be ``expected``."""

    file: str
    arrays: Mapping[str, Array]
    calls: list[Call]
    result: str
    expected: Array


def prefix_sum(scale: float) -> Case:
    data = np.random.default_rng(1).integers(0, 100, int(scale * 2**22), np.uint32)
    arrays = {"0": data}
    scans: list[Call] = []
    additions: list[Call] = []
    while len(blocks := arrays[str(len(scans))]) > 1:
        level, groups = len(scans), -(-len(blocks) // _BLOCK)
        arrays[str(level + 1)] = np.zeros(groups, np.uint32)
        bound = {"Data": str(level), "Totals": str(level + 1)}
        scans.append(Call("Scan", (groups, 1, 1), bound))
        additions.insert(0, Call("AddTotals", (groups, 1, 1), bound))
    return Case("Scan", arrays, scans + additions[1:], "0", np.cumsum(data, dtype=np.uint32))


def blur(scale: float) -> Case:
    side = int(scale**0.5 * 128) * 8
    image = np.random.default_rng(2).random((side, side, 4), np.float32)
    padded = np.pad(image, ((2, 2), (2, 2), (0, 0)), "edge")
    expected = np.mean([padded[y : y + side, x : x + side] for y, x in np.ndindex(5, 5)], axis=0)
    call = Call("Blur", (side // 8, side // 8, 1), {"Source": "image", "Result": "blurred"})
    arrays = {"image": image, "blurred": np.zeros_like(image)}
    return Case("Blur", arrays, [call], "blurred", expected)


def n_body(scale: float) -> Case:
    groups = int(scale**0.5 * 32)
    bodies = np.random.default_rng(3).random((128 * groups, 4), np.float32)
    expected = np.zeros(bodies.shape)
    for row, body in zip(expected, bodies, strict=True):
        offsets = (bodies[:, :3] - body[:3]).astype(float)
        row[:3] = 0.001 * (bodies[:, 3] * ((offsets**2).sum(axis=1) + 0.01) ** -1.5) @ offsets
    call = Call("Step", (groups, 1, 1), {"Bodies": "bodies", "Velocities": "velocities"})
    arrays = {"bodies": bodies, "velocities": np.zeros_like(bodies)}
    return Case("NBody", arrays, [call], "velocities", expected)


CASES = {"prefix-sum": prefix_sum, "blur": blur, "n-body": n_body}


class Ours:
    def __init__(self, case: Case, device: Any = "cpu", threads: int | None = None) -> None:
        self._case, self._device, self._threads = case, device, threads
        self._arrays = {name: each.copy() for name, each in case.arrays.items()}
        self._shader = shaderun.load(KERNELS / f"{case.file}.compute")

    def run(self) -> None:
        assert isinstance(self._shader, shaderun.ComputeShader)
        for kernel, groups, bound in self._case.calls:
            for name, array in bound.items():
                self._shader[name] = self._arrays[array]
            self._shader.dispatch(kernel, groups, device=self._device, threads=self._threads)

    def result(self) -> Array:
        return self._arrays[self._case.result]


class Lavapipe:
    """An array with three axes is a texture."""

    def __init__(self, case: Case) -> None:
        import wgpu

        adapters = wgpu.gpu.enumerate_adapters_sync()
        is_lavapipe = lambda x: "llvmpipe" in x.summary and "Vulkan" in x.summary  # noqa: E731
        self._device = device = next(filter(is_lavapipe, adapters)).request_device_sync(
            required_features=["float32-filterable"]
        )
        self._case, self._held = case, {x: self._upload(y) for x, y in case.arrays.items()}
        self._fence = self._upload(np.zeros(1, np.uint32))
        module = device.create_shader_module(
            code=(KERNELS / f"{case.file}.wgsl").read_text("utf-8")
        )
        self._commands = []
        for kernel, groups, bound in case.calls:
            stage = {"module": module, "entry_point": kernel}
            pipeline = device.create_compute_pipeline(layout="auto", compute=stage)
            entries = [self._entry(*each) for each in enumerate(bound.values())]
            layout = pipeline.get_bind_group_layout(0)
            self._commands.append(
                (pipeline, device.create_bind_group(layout=layout, entries=entries), groups)
            )

    def run(self) -> None:
        encoder = self._device.create_command_encoder()
        computing = encoder.begin_compute_pass()
        for pipeline, bindings, groups in self._commands:
            computing.set_pipeline(pipeline)
            computing.set_bind_group(0, bindings)
            computing.dispatch_workgroups(*groups)
        computing.end()
        self._device.queue.submit([encoder.finish()])
        self._device.queue.read_buffer(self._fence)

    def result(self) -> Array:
        like, held = self._case.arrays[self._case.result], self._held[self._case.result]
        queue = self._device.queue
        if like.ndim < 3:
            data = queue.read_buffer(held)
        else:
            data = queue.read_texture(
                {"texture": held}, {"bytes_per_row": like[0].nbytes}, held.size
            )
        return np.frombuffer(data, like.dtype).reshape(like.shape)

    def _upload(self, array: Array) -> Any:
        if array.ndim < 3:
            return self._device.create_buffer_with_data(data=array, usage="STORAGE|COPY_SRC")
        usage, size = "TEXTURE_BINDING|STORAGE_BINDING|COPY_SRC|COPY_DST", (*array.shape[1::-1], 1)
        texture = self._device.create_texture(size=size, format="rgba32float", usage=usage)
        layout = {"bytes_per_row": array[0].nbytes}
        self._device.queue.write_texture({"texture": texture}, array, layout, size)
        return texture

    def _entry(self, binding: int, name: str) -> dict[str, Any]:
        held, is_texture = self._held[name], self._case.arrays[name].ndim == 3
        return {
            "binding": binding,
            "resource": held.create_view() if is_texture else {"buffer": held},
        }


def require_right(runner: Ours | Lavapipe, case: Case) -> None:
    runner.run()
    is_float = case.expected.dtype.kind == "f"
    margin = 1e-5 * np.abs(case.expected).max() * is_float
    np.testing.assert_allclose(runner.result(), case.expected, rtol=0, atol=margin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(CASES))
    parser.add_argument("--scale", type=float, default=1, help="how much work to do")
    parser.add_argument("--threads", type=int, help="for each; with 1, processor time counts")
    options = parser.parse_args()
    if options.threads:
        os.environ["LP_NUM_THREADS"] = str(options.threads)
    clock = time.process_time if options.threads == 1 else time.perf_counter
    print("| kernel | shaderun, ms | lavapipe, ms | ratio |\n|---|---|---|---|")
    for name in options.names or CASES:
        case = CASES[name](options.scale)
        runners = Ours(case, threads=options.threads), Lavapipe(case)
        for each in runners:
            require_right(each, case)
        times = [[1000 * seconds(each.run, clock) for each in runners] for _ in range(_REPEATS)]
        ours, theirs = np.median(times, axis=0)
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
