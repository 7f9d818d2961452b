"""Puts a scene's objects in the order of drawing, with like ones gathered into batches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple, cast

import numpy as np

from shaderun import exact
from shaderun.assets import Mesh
from shaderun.exact import Array
from shaderun.pipeline import Geometry, PerInstance
from shaderun.unity.binding import Mode, Snapshot
from shaderun.unity.forward.geometry import geometry_of
from shaderun.unity.forward.scope import Scope, Uniforms
from shaderun.unity.forward.view import View
from shaderun.unity.material import Material
from shaderun.world import Object, object_matrices

_MIRROR_X = np.array([-1.0, 1.0, 1.0])
_MESH_AND_MATERIAL = attrgetter("mesh", "material")
_SCALE = attrgetter("scale")
_NAME = attrgetter("name")


class Batch(Scope):
    """One submesh of objects that share a mesh, and whose materials differ in uniforms at most.

    ``materials`` has one entry for all the objects, or one for each.
    """

    def __init__(
        self, objects: Sequence[Object], submesh: int, materials: list[Snapshot], matrices: Array
    ) -> None:
        super().__init__(_UNIFORMS)
        self.objects, self.submesh = objects, submesh
        self.materials, self.matrices = materials, matrices
        self.material = materials[0]
        self.names = tuple(map(_NAME, objects))
        self.is_mirrored = _is_mirrored(objects[0])

    def geometry(self, attributes: frozenset[str]) -> Geometry:
        return geometry_of(self.objects[0].mesh, self.submesh, attributes)

    def part(self, indices: list[int]) -> Batch:
        if indices == list(range(len(self.objects))):
            return self
        objects = [self.objects[index] for index in indices]
        materials = self.materials
        if len(materials) > 1:
            materials = [materials[index] for index in indices]
        return Batch(objects, self.submesh, materials, self.matrices[indices])

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        """The centres and half sizes of the world's boxes round the objects."""
        low, high = self.objects[0].mesh.bounds
        turned = self.matrices[:, :3, :3]
        centres = exact.dot(turned, (low + high) / 2 * _MIRROR_X) + self.matrices[:, :3, 3]
        return centres, exact.dot(np.abs(turned), (high - low) / 2)


class _Run(NamedTuple):
    """Objects in a row that have the same mesh and the same materials."""

    mesh: Mesh
    materials: list[Snapshot]
    length: int


def batches_of(objects: Sequence[Object], mode: Mode, view: View) -> list[Batch]:
    """By queue. Within one, opaque objects keep the scene's order and others go back to front."""
    batches = [each for batch in _gather(objects, mode) for each in _by_handedness(batch)]
    batches.sort(key=attrgetter("material.queue"))
    opaque = [batch for batch in batches if batch.material.is_opaque]
    ordered = opaque + _back_to_front(batches[len(opaque) :], view)
    return [each for batch in ordered for each in _singly_if_needed(batch)]


def _gather(objects: Sequence[Object], mode: Mode) -> Iterator[Batch]:
    runs = [
        _Run(mesh, _snapshots(material, mode), len(list(members)))
        for (mesh, material), members in groupby(objects, _MESH_AND_MATERIAL)
    ]
    matrices, start = object_matrices(objects), 0
    for group in _alike(runs):
        mesh, materials, _ = group[0]
        end = start + sum(run.length for run in group)
        # Unity draws the last submesh again for each material too many.
        counts = len(mesh.submeshes), len(materials)
        for index in range(max(counts) if all(counts) else 0):
            which = min(index, len(materials) - 1)
            chosen = [materials[which]]
            if len(group) > 1:
                chosen = [each for run in group for each in [run.materials[which]] * run.length]
            submesh = min(index, len(mesh.submeshes) - 1)
            yield Batch(objects[start:end], submesh, chosen, matrices[start:end])
        start = end


def _alike(runs: list[_Run]) -> list[list[_Run]]:
    if len(runs) == 1:
        return [runs]
    groups = groupby(runs, lambda run: (run.mesh, [each.likeness for each in run.materials]))
    return [list(group) for _, group in groups]


def _snapshots(material: object, mode: Mode) -> list[Snapshot]:
    materials = material if isinstance(material, tuple) else (material,)
    return [cast(Material, each).snapshot(mode) for each in materials]


def _is_mirrored(placed: Object) -> bool:
    x, y, z = placed.scale
    return x * y * z < 0


def _by_handedness(batch: Batch) -> list[Batch]:
    objects = batch.objects
    if len(objects) == 1 or min(chain.from_iterable(map(_SCALE, objects))) >= 0:
        return [batch]
    runs = groupby(range(len(objects)), lambda index: _is_mirrored(objects[index]))
    return [batch.part(list(indices)) for _, indices in runs]


def _back_to_front(batches: list[Batch], view: View) -> list[Batch]:
    """By distance from a perspective camera, and by depth for an orthographic one."""
    entries = []
    for batch in batches:
        offsets = batch.boxes[0] - view.eye.position
        ahead = offsets if view.eye.ortho_size is None else -view.view[2, :3]
        distances = exact.dot(offsets, ahead).tolist()
        queue = batch.material.queue
        entries += [(queue, -far, batch, index) for index, far in enumerate(distances)]
    entries.sort(key=itemgetter(0, 1))
    runs = groupby(entries, itemgetter(2))
    return [batch.part([entry[3] for entry in run]) for batch, run in runs]


def _singly_if_needed(batch: Batch) -> list[Batch]:
    if len(batch.objects) == 1 or batch.material.repeats:
        return [batch]
    return [batch.part([index]) for index in range(len(batch.objects))]


def _world_to_object(batch: Batch) -> PerInstance:
    """The axes are at right angles, so each is its own inverse but for its length."""
    matrices = batch.matrices
    axes = matrices[:, :3, :3].swapaxes(1, 2)
    squares = exact.dot(axes, axes)[..., None]
    inverse = matrices.copy()
    inverse[:, :3, :3] = rows = axes / (squares + (squares == 0))
    inverse[:, :3, 3] = -exact.dot(rows, matrices[:, None, :3, 3])
    return PerInstance(inverse)


_UNIFORMS: Uniforms = {
    "unity_ObjectToWorld": lambda batch: PerInstance(batch.matrices),
    "unity_WorldToObject": _world_to_object,
    "unity_WorldTransformParams": lambda batch: (0, 0, 0, -1 if batch.is_mirrored else 1),
}
