"""Arithmetic on arrays of texels that readers, cubes and painting share."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shaderun.assets.texture import Texels


def to_rgba(values: NDArray[Any]) -> Texels:
    """New texels from a last axis of grey, grey and alpha, RGB or RGBA."""
    channels = values.shape[-1]
    return pad_channels(values[..., [0, 0, 0, 1][: channels + 2]] if channels < 3 else values)


def pad_channels(values: NDArray[Any]) -> Texels:
    """New texels in which missing colour is 0 and missing alpha is 1.

    Floats stay floats. Whole numbers run from 0 to 255, or to 65535 if they are ``uint16``.
    """
    floating = values.dtype.kind == "f"
    texels: NDArray[Any] = np.zeros((*values.shape[:-1], 4), np.float32 if floating else np.uint8)
    texels[..., 3] = 1 if floating else 255
    texels[..., : values.shape[-1]] = values if floating else _eight_bits(values)
    return texels


def to_floats(texels: NDArray[Any]) -> NDArray[np.float32]:
    return np.divide(texels, 255, dtype=np.float32) if texels.dtype == np.uint8 else texels


def to_bytes(values: NDArray[Any]) -> NDArray[np.uint8]:
    """The nearest 8-bit values to numbers between 0 and 1. NaN is 0."""
    if values.dtype == np.uint8:
        return values
    rounded: NDArray[np.uint8] = (np.fmin(np.fmax(values, 0), 1) * 255 + 0.5).astype(np.uint8)
    return rounded


def sample(layer: Texels, u: NDArray[Any], v: NDArray[Any]) -> NDArray[np.float32]:
    """Bilinear samples of one layer, clamped at its edges, where (0, 0) is the top left."""
    height, width = layer.shape[:2]
    left, right, across = _neighbours(u, width)
    top, bottom, down = _neighbours(v, height)
    flat = layer.reshape(-1, 4)

    def row(index: NDArray[np.intp]) -> NDArray[np.float32]:
        first, second = (to_floats(flat.take(index * width + x, axis=0)) for x in (left, right))
        return first + (second - first) * across

    upper = row(top)
    return upper + (row(bottom) - upper) * down


def _neighbours(
    coordinate: NDArray[Any], size: int
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float32]]:
    position = np.clip(coordinate * size - 0.5, 0, size - 1)
    low = position.astype(np.intp)
    return low, np.minimum(low + 1, size - 1), (position - low).astype(np.float32)[..., None]


def _eight_bits(values: NDArray[Any]) -> NDArray[Any]:
    match values.dtype.kind, values.dtype.itemsize:
        case "u", 1:
            return values
        case "u", 2:
            return (values.astype(np.uint32) + 128) // 257
        case "b", _:
            return np.where(values, 255, 0)
    return np.clip(values.astype(np.int64), 0, 255)
