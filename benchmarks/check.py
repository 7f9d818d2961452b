"""Times ``shaderun check`` from start to exit with an empty cache, beside ``import numpy``.

Run it with ``python -m benchmarks.check FILE...``.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.stopwatch import seconds

_TURNS = 7


def main() -> None:
    print("| file | lines | check ms | `import numpy` ms | ratio |\n|---|---:|---:|---:|---:|")
    ratios = []
    for path in map(Path, sys.argv[1:]):
        commands = ["-m", "shaderun", "check", str(path)], ["-c", "import numpy"]
        turns = [list(map(_seconds, commands)) for _ in range(_TURNS)]
        ours, numpy = map(statistics.median, zip(*turns, strict=True))
        ratios.append(ours / numpy)
        lines = len(path.read_bytes().splitlines())
        print(
            f"| {path.name} | {lines} | {ours * 1e3:.0f} | {numpy * 1e3:.0f} | {ratios[-1]:.2f} |"
        )
    print(f"\nMedian ratio: {statistics.median(ratios):.2f}.")


def _seconds(arguments: list[str]) -> float:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "SHADERUN_CACHE": cache}
        command = [sys.executable, *arguments]
        return seconds(lambda: subprocess.run(command, env=environment, capture_output=True))


if __name__ == "__main__":
    main()
