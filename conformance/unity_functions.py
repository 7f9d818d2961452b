"""Compares our Unity includes and procedural sky with Unity's own, on the same random values.

    python -m conformance.unity_functions BUILTIN/CGIncludes [--store]

BUILTIN holds Unity 2019.4's built-in shaders. Each function of the includes that we have, and the
macros in include_trials/macros.py, are tried under several sets of keywords. If everything agrees,
--store writes Unity's results to the file that the tests hold our includes to.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from conformance.include_trials import stored
from conformance.include_trials.calls import trial_of
from conformance.include_trials.running import SAMPLES, TOLERANCE, Library, Trial, differs, run
from conformance.include_trials.suites import OURS, SUITES, is_left_out
from shaderun import Error, hlsl

# Rounding sends a few samples across a step or near a pole. Those are not stored.
_MOST_UNSTABLE = 3


def variants(unity: Path) -> Iterator[tuple[str, str, list[Trial]]]:
    """Each suite's name and keywords, with the trials of that variant."""
    headers = {path.name for path in (OURS / "include").glob("*.cginc")}
    for name, suite in SUITES.items():
        untried = set(headers)
        for keywords in suite.variants:
            outline = hlsl.outline(suite.library(keywords, unity).unit())
            trials = list(suite.written)
            for function in outline.functions:
                header = Path(function.span.source.name).name
                if header in untried and not is_left_out(function.name):
                    headers.discard(header)
                    trials.append(trial_of(function, outline))
            yield name, keywords, trials


def outcomes(library: Library, trials: Sequence[Trial]) -> list[NDArray | str]:
    """Each trial's results, or why it does not compile. A batch that fails is halved."""
    try:
        return list(run(library, trials))
    except Error as failure:
        if len(trials) == 1:
            return [failure.diagnostics[0].message]
        middle = len(trials) // 2
        return outcomes(library, trials[:middle]) + outcomes(library, trials[middle:])


def fault_of(ours: NDArray | str, theirs: NDArray | str) -> str | None:
    if isinstance(theirs, str):
        return f"fails with Unity's: {theirs}"
    if isinstance(ours, str):
        return f"fails with ours: {ours}"
    if np.isnan(theirs).all():
        return "Unity's gives only NaN"
    count = differs(ours, theirs).sum()
    return f"{count} of {SAMPLES} results differ" if count > _MOST_UNSTABLE else None


def main(unity: Path, store: bool) -> int:
    tried, faulty, seen, results = set(), set(), set(), []
    for name, keywords, trials in variants(unity):
        sides = (outcomes(SUITES[name].library(keywords, each), trials) for each in (None, unity))
        for trial, ours, theirs in zip(trials, *sides, strict=True):
            tried.add((name, trial.name))
            if fault := fault_of(ours, theirs):
                faulty.add((name, trial.name))
                print(f"{name}: {trial.name}: {fault} ({keywords})", flush=True)
                continue
            # A variant that changes the results of neither side would only slow the tests down.
            if (key := (name, trial.name, ours.tobytes(), theirs.tobytes())) not in seen:
                seen.add(key)
                stable = np.where(differs(ours, theirs, 0.8 * TOLERANCE), np.nan, theirs)
                results.append(stored.Result(name, keywords, trial, stable))
    print(f"{len(tried) - len(faulty)} of {len(tried)} functions and macros agree")
    if store and not faulty:
        stored.save(results)
        print(f"{len(results)} results are stored in {stored.PATH}")
    return 1 if faulty else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("includes", type=Path, metavar="BUILTIN/CGIncludes")
    parser.add_argument("--store", action="store_true")
    arguments = parser.parse_args()
    sys.exit(main(arguments.includes.absolute(), arguments.store))
