import numpy as np
import pytest

from shaderun import ir
from shaderun.pipeline import PerInstance, pack_uniforms

MATRIX = np.arange(16).reshape(4, 4)


def packed(value, shape, kind=ir.Type.FLOAT):
    builder = ir.Builder(ir.Stage.FRAGMENT)
    builder.uniform(ir.Uniform("u", kind, shape))
    words = pack_uniforms(builder.finish({}), lambda _: value)
    return words.view(np.float32 if kind is ir.Type.FLOAT else np.int32).tolist()


@pytest.mark.parametrize(
    ("value", "shape", "expected"),
    [
        (None, (2,), [0, 0]),
        (5, (3,), [5, 0, 0]),
        ((1, 2, 3, 4), (), [1]),
        (MATRIX, (2, 3), [0, 1, 2, 4, 5, 6]),
        ([1, 2, 3], (2, 2), [1, 2, 3, 0]),
        ([[1, 2, 3]], (2, 2), [1, 2, 0, 0]),
        (MATRIX, (2, 1, 2), [0, 1, 0, 0]),
    ],
)
def test_values_are_cut_or_padded_along_each_axis(value, shape, expected):
    assert packed(value, shape) == [expected]


def test_integers_truncate_and_bools_are_zero_or_one():
    assert packed((-2.7, 3.9), (2,), ir.Type.INT) == [[-2, 3]]
    assert packed((0.25, 0), (2,), ir.Type.BOOL) == [[1, 0]]


def test_per_object_values_make_a_row_each():
    assert packed(PerInstance(MATRIX[:3]), (2,)) == [[0, 1], [4, 5], [8, 9]]
