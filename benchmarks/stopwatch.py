"""Times one piece of work."""

from __future__ import annotations

import time
from collections.abc import Callable

Clock = Callable[[], float]


def seconds(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def processor_seconds(work: Callable[[], object]) -> float:
    """Of all this process's threads, so other programs on the machine count for little."""
    return seconds(work, time.process_time)
