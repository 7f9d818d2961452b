"""Gathers objects into batches, each of which can be drawn as the instances of one draw."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, groupby, islice
from operator import attrgetter, itemgetter
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, TypeVarTuple

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.scene import Object, object_matrices

_NAME = attrgetter("name")
_BATCH_KEY = attrgetter("batch_key")


class Batchable(Protocol):
    """A material in the form that an engine draws."""

    @property
    def batch_key(self) -> Hashable:
        """Equal for materials that differ in the values of their uniforms alone."""


Drawn = TypeVar("Drawn", bound=Batchable)
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_Run = tuple[list[int], list[Any]]
"""The indices of objects with the same mesh, materials and handedness, and those materials."""


class Batch(Generic[Drawn]):
    """One submesh of objects that have the same mesh, handedness, flags and ``batch_key``.

    ``materials`` has one entry for all the objects, or one for each.
    """

    left_handed: ClassVar[bool] = False

    def __init__(
        self, objects: Sequence[Object], submesh: int, materials: list[Drawn], matrices: Array
    ) -> None:
        self.objects, self.submesh = objects, submesh
        self.materials, self.matrices = materials, matrices
        self.mesh = objects[0].mesh.for_materials(len(objects[0].materials))
        self.is_mirrored = objects[0].is_mirrored
        self.casts_shadows, self.sorting_order = objects[0].casts_shadows, objects[0].sorting_order
        self.layer, self.instances = objects[0].layer, objects[0].instances
        self.material = materials[0]
        self.names = tuple(map(_NAME, objects))
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    @classmethod
    def gather(
        cls, objects: Sequence[Object], prepare: Callable[[Any], Drawn], keep_order: bool
    ) -> Iterator[list[Self]]:
        """For each set of objects that can be drawn together, a batch for each submesh.

        ``prepare`` gives a material's drawn form. With ``keep_order``, only neighbours are joined.
        If a mesh has more submeshes than materials, or fewer, the last one is used again.
        """
        matrices = object_matrices(objects)
        for runs in _batchable_runs(objects, prepare, keep_order):
            rows, materials = runs[0]
            if len(runs) > 1:
                rows = [row for own, _ in runs for row in own]
            chosen, placed = objects, matrices
            if len(runs) > 1 or len(rows) < len(objects):
                chosen, placed = [objects[row] for row in rows], matrices[rows]
            slots = len(materials)
            submeshes = len(chosen[0].mesh.for_materials(slots).submeshes)
            if submeshes:
                yield [
                    cls(chosen, min(n, submeshes - 1), _materials(runs, min(n, slots - 1)), placed)
                    for n in range(max(submeshes, slots))
                ]

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        """The centres and half sizes of the objects' bounding boxes, along the world's axes."""
        low, high = self.objects[0].box
        middle = (low + high) / 2 * np.array([-1.0 if self.left_handed else 1.0, 1.0, 1.0])
        linear = self.matrices[:, :3, :3]
        centres = exact.dot(linear, middle) + self.matrices[:, :3, 3]
        return centres, exact.dot(np.abs(linear), (high - low) / 2)

    def latest(self, make: Callable[[Self, *Arguments], Result], *arguments: *Arguments) -> Result:
        """``make(self, *arguments)``, which is kept until it is wanted with other arguments.

        The result must not refer to the batch, or only the garbage collector could free its mesh.
        """
        known = self._latest.get(make)
        if known is None or known[0] != arguments:
            known = self._latest[make] = arguments, make(self, *arguments)
        result: Result = known[1]
        return result

    def part(self, rows: list[int]) -> Self:
        if rows == list(range(len(self.objects))):
            return self
        objects = [self.objects[row] for row in rows]
        materials = self.materials
        if len(materials) > 1:
            materials = [materials[row] for row in rows]
        return type(self)(objects, self.submesh, materials, self.matrices[rows])


def grouped(keys: Iterable[Key], keep_order: bool) -> list[tuple[Key, list[int]]]:
    """Each key with the indices where it occurs. With ``keep_order``, each run of a key apart."""
    if keep_order:
        indices = count()
        return [(key, list(islice(indices, len(list(run))))) for key, run in groupby(keys)]
    groups: dict[Key, list[int]] = {}
    for index, key in enumerate(keys):
        groups.setdefault(key, []).append(index)
    return list(groups.items())


def back_to_front(distances: Iterable[Array]) -> Iterator[tuple[int, list[int]]]:
    """Sorts the objects of several batches, given the distances of each batch's objects.

    Yields the index of a batch with some of its rows. Objects equally far keep their order.
    """
    entries = [
        (-distance, index, row)
        for index, of_batch in enumerate(distances)
        for row, distance in enumerate(of_batch.tolist())
    ]
    for index, run in groupby(sorted(entries, key=itemgetter(0)), itemgetter(1)):
        yield index, [row for _, _, row in run]


def _batchable_runs(
    objects: Sequence[Object], prepare: Callable[[Any], Batchable], keep_order: bool
) -> list[list[_Run]]:
    prepared: dict[object, list[Batchable]] = {}
    same = grouped(map(_BATCH_KEY, objects), keep_order)
    runs: list[_Run] = []
    for (material, *_), rows in same:
        if material not in prepared:
            prepared[material] = list(map(prepare, objects[rows[0]].materials))
        runs.append((rows, prepared[material]))
    if len(runs) == 1:  # A batch key takes time to work out.
        return [runs]
    keys = ((*rest, *map(_BATCH_KEY, prepared[material])) for (material, *rest), _ in same)
    return [[runs[index] for index in indices] for _, indices in grouped(keys, keep_order)]


def _materials(runs: list[_Run], slot: int) -> list[Any]:
    _, first = runs[0]
    if all(materials[slot] is first[slot] for _, materials in runs):
        return [first[slot]]
    return [materials[slot] for rows, materials in runs for _ in rows]
