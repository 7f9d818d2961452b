"""Times whole processes, from their start to a saved 1080p PNG of the terrain example."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from benchmarks.cases import EXAMPLES
from benchmarks.frames import Difference, difference
from shaderun import assets

_SCENE = EXAMPLES / "terrain/terrain.scene.toml"
_COMMANDS = [
    ["benchmarks.startup_peer", str(_SCENE)],
    ["shaderun", "render", str(_SCENE), "--size", "1920x1080", "--samples", "1", "-o"],
]
_TURNS = 5


class Startup(NamedTuple):
    """Median seconds for the peer and for shaderun, with empty caches and with filled ones."""

    cold: list[float]
    warm: list[float]
    difference: Difference


def measure_startup() -> Startup:
    cold: list[list[float]] = [[], []]
    warm: list[list[float]] = [[], []]
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, "peer.png"), Path(folder, "ours.png")]
        for _ in range(_TURNS):
            for side, (command, output) in enumerate(zip(_COMMANDS, outputs, strict=True)):
                cache = mkdtemp(dir=folder)
                cold[side].append(_seconds([*command, str(output)], cache))
                warm[side].append(_seconds([*command, str(output)], cache))
        gap = difference(*(assets.load_image(output).levels[0][0] for output in outputs))
    return Startup([*map(statistics.median, cold)], [*map(statistics.median, warm)], gap)


def _seconds(command: list[str], cache: str) -> float:
    environment = {**os.environ, "SHADERUN_CACHE": cache, "MESA_SHADER_CACHE_DIR": cache}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *command],
        check=True,
        cwd=EXAMPLES.parent,
        env=environment,
        stdout=subprocess.DEVNULL,
    )
    return time.perf_counter() - start
