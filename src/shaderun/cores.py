"""How many threads or processes can work at once."""

from __future__ import annotations

import os


def available_cores() -> int:
    """The cores that this process may use. A container often has fewer than its machine."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
