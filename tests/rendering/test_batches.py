"""Which objects share a batch, in what order, and the boxes around them."""

import math
from typing import NamedTuple

import numpy as np
import pytest

import shaderun
from shaderun.assets import Mesh, primitive
from shaderun.rendering.batches import Batch, back_to_front, grouped
from shaderun.scene import Object

QUAD, CUBE = primitive("quad"), primitive("cube")


class Prepared(NamedTuple):
    """Materials whose names have the same first letter can share a batch."""

    name: str

    @property
    def batch_key(self):
        return self.name[0]


def materials(*names):
    return [shaderun.load("builtin:Unlit/Color").clone(name) for name in names]


def gather(objects, keep_order=True):
    groups = Batch.gather(objects, lambda material: Prepared(material.name), keep_order)
    return [batch for group in groups for batch in group]


def in_a_row(*used):
    """Objects named 0, 1, ... that stand at those values of X."""
    return [Object(QUAD, each, str(x), position=(x, 0, 0)) for x, each in enumerate(used)]


@pytest.mark.parametrize(
    ("keep_order", "expected"), [(True, ["012", "3", "4"]), (False, ["0241", "3"])]
)
def test_objects_are_joined_by_material_and_then_by_batch_key(keep_order, expected):
    first, second, other = materials("a1", "a2", "b")
    objects = in_a_row(first, second, first, other, first)
    batches = gather(objects, keep_order)
    assert ["".join(batch.names) for batch in batches] == expected
    for batch in batches:
        assert batch.matrices[:, 0, 3].tolist() == [int(name) for name in batch.names]
        assert [each.name for each in batch.materials] == [
            each.material.name for each in batch.objects
        ]


def test_a_material_is_prepared_once_however_objects_alternate():
    first, second = materials("a1", "a2")
    calls = []

    def prepare(material):
        calls.append(material)
        return Prepared(material.name)

    list(Batch.gather(in_a_row(*[first, second] * 50), prepare, keep_order=True))
    assert calls == [first, second]


def test_an_odd_number_of_negative_scales_mirrors():
    (material,) = materials("a")
    scales = [(1, 1, 1), (-1, -1, 1), (-1, 1, 1), (-1, -1, -1)]
    batches = gather([Object(QUAD, material, scale=each) for each in scales])
    assert [(len(each.objects), each.is_mirrored) for each in batches] == [(2, False), (2, True)]


@pytest.mark.parametrize(
    ("submeshes", "names", "expected"),
    [
        (3, "ab", [(0, "a"), (1, "b"), (2, "b")]),
        (2, "abc", [(0, "a"), (1, "b"), (1, "c")]),
        (0, "a", []),
    ],
)
def test_the_last_material_or_submesh_is_used_again(submeshes, names, expected):
    placed = Object(Mesh("parts", QUAD.submeshes * submeshes), tuple(materials(*names)))
    assert [(each.submesh, each.material.name) for each in gather([placed])] == expected


def test_a_part_keeps_each_objects_matrix_and_material():
    (batch,) = gather(in_a_row(*materials("a0", "a1", "a2")))
    part = batch.part([2, 0])
    assert [each.name for each in part.materials] == ["a2", "a0"]
    assert part.matrices[:, 0, 3].tolist() == [2, 0]


def test_a_box_holds_the_rotated_mesh():
    placed = Object(CUBE, *materials("a"), position=(1, 2, 3), rotation=(0, 30, 0), scale=(2, 4, 6))
    centres, extents = gather([placed])[0].boxes
    sine, cosine = 0.5, math.sqrt(0.75)
    np.testing.assert_allclose(centres, [(1, 2, 3)])
    np.testing.assert_allclose(extents, [(cosine + 3 * sine, 2, sine + 3 * cosine)])


def test_grouping_with_and_without_order():
    assert grouped("aaba", keep_order=True) == [("a", [0, 1]), ("b", [2]), ("a", [3])]
    assert grouped("aaba", keep_order=False) == [("a", [0, 1, 3]), ("b", [2])]


def test_the_farthest_comes_first_and_ties_keep_their_order():
    distances = [np.array([1.0, 8.0, 9.0]), np.array([8.0, 5.0])]
    assert list(back_to_front(distances)) == [(0, [2, 1]), (1, [0, 1]), (0, [0])]
