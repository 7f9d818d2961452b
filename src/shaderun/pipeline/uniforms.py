"""Lays named values out as the block of words that a program reads."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shaderun import ir


class PerInstance(NamedTuple):
    """Values with a leading axis that has one entry for each instance of a draw."""

    values: NDArray[Any]


UniformValue = ArrayLike | PerInstance


def pack_uniforms(
    program: ir.Program, value_of: Callable[[ir.Uniform], UniformValue | None]
) -> NDArray[np.uint32]:
    """Ask for each uniform that the program reads; None means zero.

    A value is cut, or padded with zeros, along each axis: a 4x4 matrix serves a ``float3x3``,
    and a number sets x alone. A flat list fills a matrix or array in row-major order.
    """
    values = [value_of(uniform) for uniform in program.uniforms]
    rows = max((len(value.values) for value in values if isinstance(value, PerInstance)), default=1)
    block = np.zeros((rows, program.uniform_words), np.float32)
    for (uniform, offset), value in zip(program.uniforms.items(), values, strict=True):
        if value is None:
            continue
        array = value.values if isinstance(value, PerInstance) else np.asarray(value)[None]
        if array.shape[1:] != uniform.shape:
            array = _fit(array, uniform.shape)
        words = array.reshape(len(array), -1)
        destination = block[:, offset : offset + words.shape[1]]
        if uniform.type is ir.Type.FLOAT:
            destination[:] = words
        else:
            whole = words != 0 if uniform.type is ir.Type.BOOL else words
            destination.view(np.uint32)[:] = whole.astype(np.int64)
    return block.view(np.uint32)


def _fit(array: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Cut or pad the axes after the first to ``shape``. A flat array is only cut."""
    if array.ndim <= 2 or len(shape) <= 1:
        return array.reshape(len(array), -1)[:, : math.prod(shape)]
    while array.ndim - 1 < len(shape):
        array = array[:, None]
    while array.ndim - 1 > len(shape):
        array = array[:, 0]
    common = (slice(None), *map(slice, map(min, array.shape[1:], shape)))
    fitted = np.zeros((len(array), *shape), array.dtype)
    fitted[common] = array[common]
    return fitted
