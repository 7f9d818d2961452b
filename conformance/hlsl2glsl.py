"""Compiles the inputs of hlsl2glslfork's tests, and lists those that do not go as they should.

    python -m conformance.hlsl2glsl CHECKOUT

That translator read the Cg of old Unity versions, so its inputs are compiled as Cg.
"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path

from shaderun import hlsl, ir
from shaderun.diagnostics import Error, Source
from shaderun.files import Files


class _Beside:
    def find(self, name: str, including: str) -> Source | None:
        path = Path(including).parent / name
        return Files().read_source(path) if path.is_file() else None


def _problem(path: Path) -> str | None:
    unit = hlsl.Unit((Files().read_source(path).whole,), hlsl.Dialect.CG, includes=_Beside())
    kind = path.parent.name.partition("-")[0]
    both = {"vs_main": "vertex", "ps_main": "fragment"}
    try:
        for entry, stage in (both if kind == "combined" else {"main": kind}).items():
            ir.validate(hlsl.compile_program(unit, entry, ir.Stage(stage)))
    except Error as failure:
        return str(failure.diagnostics[0])
    return None


def main(checkout: str) -> None:
    counts: Counter[tuple[bool, bool]] = Counter()
    for path in sorted(Path(checkout).glob("tests/*/*-in.txt")):
        must_fail, problem = path.parent.name.endswith("failures"), _problem(path)
        counts[must_fail, bool(problem)] += 1
        if must_fail != bool(problem):
            print(problem or f"{path}: compiled")
    for must_fail, verb in ((False, "compile"), (True, "are refused")):
        right, wrong = counts[must_fail, must_fail], counts[must_fail, not must_fail]
        print(f"{right} of {right + wrong} {verb}, as they should")


if __name__ == "__main__":
    main(*sys.argv[1:])
