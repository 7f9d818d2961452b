"""Caches the back end's form of each geometry and texture while the original lives."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shaderun.assets import Texture
from shaderun.cpu.geometry import PreparedGeometry
from shaderun.cpu.layout import TextureRecord
from shaderun.cpu.sampling.atlas import Atlas, Margins
from shaderun.pipeline import Geometry


class BoundTexture(NamedTuple):
    """A record, and the owners of what it points to."""

    record: TextureRecord
    owners: object


class Resources:
    """Two threads may make the same item at once. With ``setdefault``, both use the first one."""

    def __init__(self) -> None:
        self._geometry: WeakKeyDictionary[Geometry, PreparedGeometry] = WeakKeyDictionary()
        self._atlases: WeakKeyDictionary[Texture, dict[Margins, Atlas]] = WeakKeyDictionary()
        self._bound: WeakKeyDictionary[Texture, dict[Hashable, BoundTexture]] = WeakKeyDictionary()

    def geometry(self, geometry: Geometry) -> PreparedGeometry:
        known = self._geometry
        return known.get(geometry) or known.setdefault(geometry, PreparedGeometry(geometry))

    def bound(self, texture: Texture) -> dict[Hashable, BoundTexture]:
        """The records that have been made for a texture, for the caller to add to."""
        return self._bound.get(texture) or self._bound.setdefault(texture, {})

    def atlas(self, texture: Texture, margins: Margins) -> Atlas:
        known = self._atlases.setdefault(texture, {})
        return known.get(margins) or known.setdefault(margins, Atlas.of_texture(texture, margins))
