"""GameObjects and their components, with the overrides of the instances that they came from."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from shaderun.assets.limits import MAX_SUBMESHES
from shaderun.diagnostics import Place
from shaderun.unity.project.documents import NO_ASSET, Asset, Fields


class ClassId(IntEnum):
    """Unity's IDs of the classes that are read."""

    GAME_OBJECT = 1
    TRANSFORM = 4
    CAMERA = 20
    MATERIAL = 21
    MESH_RENDERER = 23
    MESH_FILTER = 33
    MESH = 43
    SKYBOX = 45
    TRAIL_RENDERER = 96
    RENDER_SETTINGS = 104
    LIGHT = 108
    MONO_BEHAVIOUR = 114
    LINE_RENDERER = 120
    SKINNED_MESH_RENDERER = 137
    LIGHTMAP_SETTINGS = 157
    PARTICLE_RENDERER = 199
    LOD_GROUP = 205
    SPRITE_RENDERER = 212
    RECT_TRANSFORM = 224
    PREFAB_INSTANCE = 1001


TRANSFORMS = (ClassId.TRANSFORM, ClassId.RECT_TRANSFORM)
RENDERERS = (ClassId.MESH_RENDERER, ClassId.SKINNED_MESH_RENDERER, ClassId.SPRITE_RENDERER)
EFFECT_RENDERERS = (ClassId.PARTICLE_RENDERER, ClassId.LINE_RENDERER, ClassId.TRAIL_RENDERER)
"""They are not drawn, but their materials are checked."""
NOT_DRAWN: Mapping[int, str] = {
    198: "particle system",
    26: "particle system",
    2083052967: "visual effect",
    218: "terrain",
    222: "UI element",
    102: "text mesh",
    ClassId.LINE_RENDERER: "line",
    ClassId.TRAIL_RENDERER: "trail",
    227: "billboard",
    483693784: "tilemap",
    1971053207: "sprite shape",
    119: "projector",
    123: "lens flare",
    215: "reflection probe",
    ClassId.MONO_BEHAVIOUR: "script",
}
"""What the classes are called whose effect a picture lacks."""


class Reference(NamedTuple):
    """``holder`` is the file that the reference is written in."""

    asset: Asset
    holder: Path
    place: Place


class Override(NamedTuple):
    """An entry among an instance's modifications."""

    entry: Fields
    holder: Path


class Object(Fields):
    """An object of the file ``holder``, or a copy of one for an instance.

    A component has an ``owner``, and a transform may have a ``father``. ``linked`` is the root
    bone of a skinned mesh, or the renderers that an LOD group hides close up.
    """

    __slots__ = (
        *("class_id", "file_id", "holder", "is_removed", "overrides"),
        *("father", "linked", "owner"),
    )

    def __init__(self, class_id: int, file_id: int, fields: Fields, holder: Path) -> None:
        self.class_id, self.file_id, self.values, self.holder = class_id, file_id, fields, holder
        self._lenient = self.is_removed = False
        self.overrides: Mapping[str, Override] = {}
        self.owner: Object | None = None
        self.father: Object | None = None
        self.linked: tuple[Object, ...] = ()

    def copy(self) -> Object:
        """Without links."""
        copied = Object(self.class_id, self.file_id, self.values, self.holder)
        copied.overrides, copied.is_removed = self.overrides, self.is_removed
        return copied

    @property
    def name(self) -> str:
        return (self.owner or self).text("m_Name")

    def place(self, path: str) -> Place:
        override = self.overrides.get(path)
        place: Place = (override.entry if override else self.values).place(path)
        return place

    def value(self, path: str) -> Any:
        override = self.overrides.get(path)
        return override.entry.value("value") if override else self.values.value(path)

    def vector(self, path: str, parts: str, defaults: tuple[float, ...]) -> tuple[float, ...]:
        own: tuple[float, ...] = self.values.vector(path, parts, defaults)
        if not self.overrides:
            return own
        paths = zip((f"{path}.{part}" for part in parts), own, strict=True)
        return tuple(self.number(each) if each in self.overrides else x for each, x in paths)

    def reference(self, path: str) -> Reference:
        return self._reference(path, self.values.asset(path))

    def references(self, path: str) -> list[Reference]:
        own = self.values.assets(path)
        size = f"{path}.Array.size"
        count = min(self.integer(size), MAX_SUBMESHES) if size in self.overrides else len(own)
        # A list that grows repeats its last item.
        assets = (own + (own[-1:] or [NO_ASSET]) * (count - len(own)))[: max(count, 0)]
        return [self._reference(f"{path}.Array.data[{n}]", each) for n, each in enumerate(assets)]

    def _reference(self, path: str, own: Asset) -> Reference:
        if override := self.overrides.get(path):
            return Reference(
                override.entry.asset("objectReference"), override.holder, self.place(path)
            )
        return Reference(own, self.holder, self.place(path))


class Hierarchy(NamedTuple):
    """All that a file holds. ``by_id`` has the IDs by which other files name its objects."""

    objects: list[Object]
    by_id: dict[int, Object]
