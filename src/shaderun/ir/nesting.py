"""Lets code recurse over a program, which inlining may nest past Python's default limit.

Every recursive walk of a syntax tree or of the IR, pickling included, runs in ``room_for_nesting``.
"""

from __future__ import annotations

import sys
import threading
from contextlib import ContextDecorator

_DEPTH = 5000


class _RecursionRoom(ContextDecorator):
    """Raises the recursion limit while any thread is inside, and then restores the old one.

    The limit belongs to the whole interpreter, so all threads share one instance.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._host_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._host_limit = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._host_limit, _DEPTH))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._host_limit)


room_for_nesting = _RecursionRoom()
