"""Lets a frame reuse the surfaces and bind groups of the frame before, and frees the rest."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Item = TypeVar("Item")


class Recycler:
    def __init__(self) -> None:
        self._spare: dict[Hashable, list[Any]] = {}
        self._taken: dict[Hashable, list[Any]] = {}

    def next_frame(self) -> None:
        self._spare, self._taken = self._taken, {}

    def take(self, key: Hashable, make: Callable[[], Item]) -> Item:
        """An item for the caller alone. Similar frames get the same items in the same order."""
        spare = self._spare.get(key)
        item: Item = spare.pop(0) if spare else make()
        self._taken.setdefault(key, []).append(item)
        return item

    def share(self, key: Hashable, make: Callable[[], Item]) -> Item:
        """The item that all callers in this frame share for this key."""
        taken: list[Item] | None = self._taken.get(key)
        return taken[0] if taken else self.take(key, make)
