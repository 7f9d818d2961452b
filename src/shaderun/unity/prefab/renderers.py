"""What each renderer draws: its mesh, its materials and its place."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shaderun import exact
from shaderun.assets import Mesh
from shaderun.diagnostics import Error
from shaderun.exact import Array
from shaderun.unity.prefab.asset_database import AssetDatabase
from shaderun.unity.prefab.models import MODEL_SUFFIXES
from shaderun.unity.prefab.objects import RENDERERS, ClassId, Object, Reference
from shaderun.unity.prefab.sprites import SpriteStyle
from shaderun.unity.prefab.world import World

_ORDERS_PER_LAYER = 1 << 16
_SHADOWS_ONLY = 3


class Shape(NamedTuple):
    """A sprite has an ``image``, which takes the place of its material's main texture."""

    mesh: Mesh
    matrix: Array
    image: Path | None = None


class Renderers:
    """A mesh that is made for one renderer is named ``FILE#@N``, by its number among them."""

    def __init__(self, path: Path, world: World, database: AssetDatabase) -> None:
        self._path, self._world, self._database = path, world, database
        self._filters = {each.owner: each for each in world.all(ClassId.MESH_FILTER)}

    def visible(self) -> Iterator[Object]:
        """Of the levels of detail, only the finest is."""
        coarse = {each for group in self._world.active(ClassId.LOD_GROUP) for each in group.linked}
        shown = (each for each in self._world.active(*RENDERERS) if each not in coarse)
        return (each for each in shown if each.integer("m_CastShadows") != _SHADOWS_ONLY)

    @cached_property
    def numbers(self) -> dict[Object, int]:
        placed = filter(self._world.is_placed, self._world.all(*RENDERERS))
        return {each: number for number, each in enumerate(placed)}

    def shape(self, renderer: Object) -> Shape | None:
        """None if it has no mesh, or if that cannot be had, which is then reported."""
        reference = self._drawn(renderer)
        if not reference or not reference.asset.file_id:
            return None
        database, matrix = self._database, self._world.matrix(renderer)
        try:
            if renderer.class_id == ClassId.SPRITE_RENDERER:
                sprite = database.sprite(reference)
                mesh = database.sprite_mesh(sprite, SpriteStyle.of(renderer), self._name(renderer))
                return Shape(mesh, matrix, sprite.image)
            mesh = self._within_slots(database.mesh(reference), renderer)
            return Shape(mesh, self._by_root_bone(renderer, reference, matrix))
        except Error as failure:
            database.report(failure, reference, f"'{renderer.name}' is left out")
            return None

    def _drawn(self, renderer: Object) -> Reference | None:
        if renderer.class_id == ClassId.SPRITE_RENDERER:
            return renderer.reference("m_Sprite")
        is_skinned = renderer.class_id == ClassId.SKINNED_MESH_RENDERER
        holder = renderer if is_skinned else self._filters.get(renderer.owner)
        return holder.reference("m_Mesh") if holder else None

    def _name(self, renderer: Object) -> str:
        return f"{self._path}#@{self.numbers[renderer]}"

    def _within_slots(self, mesh: Mesh, renderer: Object) -> Mesh:
        """Unity does not draw the submeshes that have no slot for a material."""
        count = len(renderer.references("m_Materials"))
        if not 0 < count < len(mesh.submeshes):
            return mesh
        name, kept = self._name(renderer), mesh.submeshes[:count]
        return self._database.once((mesh, count), lambda: replace(mesh, name=name, submeshes=kept))

    def _by_root_bone(self, renderer: Object, reference: Reference, own: Array) -> Array:
        """A skinned mesh goes where its bones are. Here it follows the root bone, at rest."""
        bone = next(filter(self._world.is_placed, renderer.linked), None)
        if not bone or reference.asset.is_builtin:
            return own
        path = self._database.locate(reference, "mesh", ".fbx")
        if path.suffix.lower() not in MODEL_SUFFIXES:
            return own
        model = self._database.model(path)
        node = model.meshes.get(reference.asset.file_id)
        to_bone = None if node is None else model.from_bone(bone.name, node)
        with np.errstate(all="ignore"):  # A damaged file may put a bone at infinity.
            return own if to_bone is None else exact.matmul(self._world.matrix(bone), to_bone)


def sorting_order(renderer: Object) -> int:
    layer = renderer.integer("m_SortingLayer")
    return layer * _ORDERS_PER_LAYER + renderer.integer("m_SortingOrder")
