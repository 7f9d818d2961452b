"""Shows on standard error how far a long run has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LOG_LINES = 5
_BAR_WIDTH = 24


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Yields ``items``. A terminal gets a bar, erased while the caller prints; a log gets lines."""
    terminal = sys.stderr.isatty()
    due = time.monotonic() + _QUIET_SECONDS
    bar = ""
    try:
        for done, item in enumerate(items, 1):
            bar = _replace(bar, "")
            yield item
            if total == 1 or time.monotonic() < due:
                continue
            if terminal:
                filled = "#" * (_BAR_WIDTH * done // total)
                bar = _replace(bar, f"{label} [{filled:-<{_BAR_WIDTH}}] {done}/{total}")
            else:
                print(f"{label} {done}/{total}", file=sys.stderr)
                due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
    finally:
        _replace(bar, "")


def _replace(shown: str, text: str) -> str:
    if shown or text:
        print(f"\r{' ' * len(shown)}\r{text}", end="", file=sys.stderr, flush=True)
    return text
