"""Fields of numbers over a square that tile, and have the same bits on every machine."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
"""Numbers in an array that broadcasts to (size, size)."""


class Cells(NamedTuple):
    """For each texel: how far the two nearest of some scattered points are, in cells, and a
    random number that belongs to the nearest."""

    nearest: Field
    second: Field
    shade: Field


def coordinates(size: int) -> tuple[Field, Field]:
    """Across and down, from 0 to 1."""
    centres = (np.arange(size, dtype=np.float32) + 0.5) / size
    return centres[None, :], centres[:, None]


def random_grid(rows: int, columns: int, seed: int) -> Field:
    """Numbers from 0 to 1, by hashing: NumPy's generators may change between its versions."""
    bits = np.arange(rows * columns, dtype=np.uint32) + np.uint32(seed * 0x9E3779B9 % 2**32)
    for multiplier in (0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F):
        bits = (bits ^ bits >> 15) * np.uint32(multiplier)
    return ((bits >> 8).astype(np.float32) / (1 << 24)).reshape(rows, columns)


def noise(size: int, across: int, down: int, seed: int) -> Field:
    """Smooth hills between 0 and 1, on a lattice of this many cells."""
    field = random_grid(down, across, seed)
    for count in (across, down):
        position = coordinates(size)[1] * count
        cell = position.astype(np.intp)[:, 0]
        field = np.ascontiguousarray(field.T)
        field = mix(field[cell], field[(cell + 1) % count], ramp(0, 1, fraction(position)))
    return field


def clouds(size: int, count: int, seed: int, octaves: int = 4) -> Field:
    """Noise with finer and fainter noise on top, between 0 and 1."""
    total = np.zeros((size, size), np.float32)
    for octave in range(octaves):
        total += noise(size, count << octave, count << octave, seed + octave) / (1 << octave)
    return total / (2 - 2 / (1 << octaves))


def cells(x: Field, y: Field, count: int, seed: int) -> Cells:
    """Scatters a point into each of ``count`` x ``count`` cells."""
    x, y = np.broadcast_arrays(x * count, y * count)
    padded = count + 2
    home = np.floor(y).astype(np.intp) % count * padded + np.floor(x).astype(np.intp) % count
    x, y = fraction(x), fraction(y)
    grids = [np.pad(random_grid(count, count, seed + n), 1, "wrap").ravel() for n in range(3)]
    nearest = second = shade = np.full(x.shape, 8, np.float32)
    for down, across in np.ndindex(3, 3):
        point_x, point_y, own = (grid[down * padded + across :].take(home) for grid in grids)
        dx, dy = across - 0.85 + 0.7 * point_x - x, down - 0.85 + 0.7 * point_y - y
        square = dx * dx + dy * dy
        shade = np.where(square < nearest, own, shade)
        second = np.minimum(second, np.maximum(nearest, square))
        nearest = np.minimum(nearest, square)
    return Cells(np.sqrt(nearest), np.sqrt(second), shade)


def fraction(x: Field) -> Field:
    return x - np.floor(x)


def zigzag(x: Field) -> Field:
    """0 at whole numbers, rising evenly to 1 half-way between them."""
    return np.abs(2 * (x - np.rint(x)))


def ramp(start: float, end: float, x: Field) -> Field:
    """Goes smoothly from 0 at ``start`` to 1 at ``end``."""
    t: Field = np.clip((x - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def mix(a: Field, b: Field, amount: Field) -> Field:
    return a + (b - a) * amount
