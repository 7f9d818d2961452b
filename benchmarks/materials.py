"""Times any materials beside llvmpipe: python -m benchmarks.materials FILE... [--set NAME=VALUE]

Each is put on five balls and a floor, under one sun without shadows. llvmpipe is given the frames
ready made, with the programs that shaderun draws: those of large shaders lack their dead branches.
"""

from __future__ import annotations

import argparse
import statistics
import warnings
from pathlib import Path

import moderngl

import shaderun
from benchmarks import frames
from benchmarks.cases import balls_and_floor, pose
from benchmarks.opengl import Size, llvmpipe_context
from benchmarks.replay import Replay
from shaderun.pipeline.specialization import specialized

_POSES = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--size", type=frames.parse_size, default=(1920, 1080))
    parser.add_argument("--seconds", type=float, default=2, help="how long to time each row")
    options = parser.parse_args()
    values = {name: _value(text) for name, text in (x.split("=", 1) for x in options.set)}
    warnings.simplefilter("ignore", shaderun.ShaderWarning)
    context, ratios = llvmpipe_context(), []
    print("| material | llvmpipe ms | shaderun ms | ratio |\n|---|--:|--:|--:|")
    for file in options.files:
        try:
            material = shaderun.load(file).configured(values)
            peer, ours = _seconds(context, material, options.size, options.seconds)
        except (shaderun.Error, moderngl.Error, NotImplementedError) as failure:
            print(f"| {file.name} | not timed: {str(failure).splitlines()[0]} | | |")
            continue
        ratios.append(peer / ours)
        figures = (f"{x:.2f}" for x in (peer * 1e3, ours * 1e3, peer / ours))
        print(f"| {file.name} | {' | '.join(figures)} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\n{len(ratios)} timed. Geometric mean: {mean:.2f}x. Lowest: {min(ratios):.2f}x.")


def _value(text: str) -> object:
    """Numbers, or else the name of a texture."""
    return text if text[0].isalpha() else [float(each) for each in text.split(",")]


def _seconds(
    context: moderngl.Context, material: shaderun.Material, size: Size, budget: float
) -> list[float]:
    """For llvmpipe and for shaderun."""
    scene = balls_and_floor(size, material, material)
    draw, rest, posed = frames.our_renderer(scene, None), scene.view(), []
    for number in range(_POSES):
        scene.camera, scene.time = pose(rest, number)
        posed.append(specialized(scene.frame()))
    replay = Replay(context, posed[0])
    renderers = [lambda n: replay.draw(posed[n % _POSES]), lambda n: draw(n % _POSES)]
    if not frames.difference(*(each(0) for each in renderers)).is_small:
        raise NotImplementedError("the pictures differ")
    return frames.median_seconds(renderers, budget)


if __name__ == "__main__":
    main()
