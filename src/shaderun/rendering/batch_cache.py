"""Keeps a scene's batches from frame to frame, since often only the camera or the clock moves."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from shaderun.rendering.batches import Batch, Batchable
from shaderun.scene import Material, Object, SceneDescription
from shaderun.scene.description import materials_of

Gathered = TypeVar("Gathered", bound=Batch[Any])

_REVISION = attrgetter("revision")


class _Entry(NamedTuple):
    placed: tuple[list[Object], list[object]]
    """The objects and their revisions."""
    prepared: dict[Material, Batchable]
    batch_keys: list[object]
    batches: list[list[Any]]


class BatchCache:
    """A scene's entry goes when the scene does, and with it all that its batches have kept."""

    def __init__(self) -> None:
        self._entries: WeakKeyDictionary[SceneDescription, _Entry] = WeakKeyDictionary()

    def gather(
        self,
        kind: type[Gathered],
        scene: SceneDescription,
        prepare: Callable[[Any], Batchable],
        keep_order: bool,
    ) -> list[list[Gathered]]:
        """``kind.gather`` for the scene's objects. The result must not be changed."""
        objects, entry = list(scene.objects), self._entries.get(scene)
        placed = objects, list(map(_REVISION, objects))
        if entry and entry.placed != placed:
            entry = None
        materials = entry.prepared if entry else materials_of(objects)
        prepared = {each: prepare(each) for each in materials}
        batch_keys: list[object] = [x.batch_key for x in prepared.values() if len(prepared) > 1]
        if not entry or (entry.prepared, entry.batch_keys) != (prepared, batch_keys):
            batches = list(kind.gather(objects, prepared.__getitem__, keep_order))
            entry = self._entries[scene] = _Entry(placed, prepared, batch_keys, batches)
        return entry.batches
