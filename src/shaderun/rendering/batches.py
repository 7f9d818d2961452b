"""Gathers objects into batches, each of which can be drawn as the instances of one draw."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.scene import Object, object_matrices

_SAME = attrgetter("mesh", "material", "is_mirrored")
_NAME = attrgetter("name")


class Batchable(Protocol):
    """A material in the form that an engine draws."""

    @property
    def batch_key(self) -> Hashable:
        """Equal for materials that differ in the values of their uniforms alone."""


Drawn = TypeVar("Drawn", bound=Batchable)
Key = TypeVar("Key", bound=Hashable)


class Batch(Generic[Drawn]):
    """One submesh of objects that have the same mesh, handedness and ``batch_key``.

    ``materials`` has one entry for all the objects, or one for each.
    """

    def __init__(
        self,
        objects: Sequence[Object],
        submesh: int,
        materials: list[Drawn],
        matrices: Array,
        left_handed: bool,
    ) -> None:
        self.objects, self.submesh = objects, submesh
        self.materials, self.matrices = materials, matrices
        self.mesh, self.is_mirrored = objects[0].mesh, objects[0].is_mirrored
        self.material = materials[0]
        self.names = tuple(map(_NAME, objects))
        self._left_handed = left_handed

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        """The centres and half sizes of the objects' bounding boxes, along the world's axes."""
        low, high = self.mesh.bounds
        middle = (low + high) / 2 * np.array([-1.0 if self._left_handed else 1.0, 1.0, 1.0])
        turned = self.matrices[:, :3, :3]
        centres = exact.dot(turned, middle) + self.matrices[:, :3, 3]
        return centres, exact.dot(np.abs(turned), (high - low) / 2)

    def part(self, rows: list[int]) -> Batch[Drawn]:
        if rows == list(range(len(self.objects))):
            return self
        objects = [self.objects[row] for row in rows]
        materials = self.materials
        if len(materials) > 1:
            materials = [materials[row] for row in rows]
        return Batch(objects, self.submesh, materials, self.matrices[rows], self._left_handed)

    def singly(self) -> list[Batch[Drawn]]:
        return [self.part([row]) for row in range(len(self.objects))]


def make_batches(
    objects: Sequence[Object], prepare: Callable[[Any], Drawn], left_handed: bool, keep_order: bool
) -> Iterator[Batch[Drawn]]:
    """``prepare`` gives a material's drawn form. With ``keep_order``, only neighbours are joined.

    A mesh with fewer materials than submeshes repeats its last material, and the other way round.
    """
    runs: list[range] = []
    for _, members in groupby(objects, _SAME):
        start = runs[-1].stop if runs else 0
        runs.append(range(start, start + len(list(members))))
    forms = cache(lambda materials: [prepare(each) for each in materials])
    firsts = [objects[run.start] for run in runs]
    drawn = [forms(each.materials) for each in firsts]
    keys = (
        (first.mesh, first.is_mirrored, *[each.batch_key for each in materials])
        for first, materials in zip(firsts, drawn, strict=True)
    )
    matrices = object_matrices(objects)
    for _, group in grouped(keys, keep_order) if len(runs) != 1 else [((), [0])]:
        if len(group) == 1:
            span = slice(runs[group[0]].start, runs[group[0]].stop)
            chosen, placed = objects[span], matrices[span]
        else:
            rows = [row for number in group for row in runs[number]]
            chosen, placed = [objects[row] for row in rows], matrices[rows]
        submeshes, slots = len(chosen[0].mesh.submeshes), len(drawn[group[0]])
        for index in range(max(submeshes, slots) if submeshes else 0):
            materials = [drawn[number][min(index, slots - 1)] for number in group]
            if len(set(materials)) == 1:
                del materials[1:]
            else:
                pairs = zip(materials, group, strict=True)
                materials = [each for each, number in pairs for _ in runs[number]]
            yield Batch(chosen, min(index, submeshes - 1), materials, placed, left_handed)


def grouped(keys: Iterable[Key], keep_order: bool) -> list[tuple[Key, list[int]]]:
    """Each key with the places where it occurs. With ``keep_order``, each run of a key apart."""
    if keep_order:
        runs = groupby(enumerate(keys), itemgetter(1))
        return [(key, [place for place, _ in run]) for key, run in runs]
    places: dict[Key, list[int]] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, []).append(place)
    return list(places.items())


def back_to_front(
    batches: Iterable[Batch[Drawn]], distances: Callable[[Batch[Drawn]], Array]
) -> list[Batch[Drawn]]:
    """The batches cut up and sorted, so that the farthest object comes first."""
    entries = [
        (-distance, batch, row)
        for batch in batches
        for row, distance in enumerate(distances(batch).tolist())
    ]
    runs = groupby(sorted(entries, key=itemgetter(0)), itemgetter(1))
    return [batch.part([row for _, _, row in run]) for batch, run in runs]
