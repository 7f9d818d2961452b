"""Prints a line for each case, and fails if one ends otherwise than it should.

python -m conformance.limits [PART_OF_A_NAME...]
"""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence

from conformance.limits.cases import CASES, Case
from conformance.limits.interrupts import BUSY_CASES, interrupt
from conformance.limits.running import Outcome, started
from shaderun.cli.interrupts import INTERRUPTED

_BUSY_AFTER, _PROMPT = 4.0, 2.0


def run_case(case: Case) -> bool:
    with started(case.files(), case.command) as child:
        outcome = child.wait()
    refusal = re.search(rf"{case.place}\S* error\[limit-exceeded\]", outcome.output)
    is_right = outcome.status == 1 and bool(refusal) if case.place else outcome.status == 0
    return _report(case, outcome, is_right, f"{outcome.seconds:.1f} s, {outcome.megabytes:.0f} MB")


def run_interrupted(case: Case) -> bool:
    with started(case.files(), case.command) as child:
        outcome, delay = interrupt(child, _BUSY_AFTER)
        litter = [*child.folder.rglob("*.part"), *child.temporary.iterdir()]
    wanted = 0 if case.command.startswith("preview") else INTERRUPTED  # It has no other end.
    is_clean = outcome.status == wanted and not litter and "Traceback" not in outcome.output
    return _report(case, outcome, is_clean and delay < _PROMPT, f"{delay:.2f} s later")


def _report(case: Case, outcome: Outcome, is_right: bool, figures: str) -> bool:
    print(f"{'ok' if is_right else 'FAILED':7}{case.name:40} status {outcome.status}, {figures}")
    if not is_right:
        print(outcome.output[-400:])
    sys.stdout.flush()
    return is_right


def main(words: Sequence[str]) -> int:
    results = [
        run(case)
        for run, cases in ((run_case, CASES), (run_interrupted, BUSY_CASES))
        for case in cases
        if not words or any(word in case.name for word in words)
    ]
    print(f"{sum(results)} of {len(results)} ended as they should")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
