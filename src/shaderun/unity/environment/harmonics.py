"""Diffuse light as spherical harmonics, in the seven vectors that ``ShadeSH9`` reads.

The vectors are the coefficients of a polynomial in the normal, which gives linear light:
the three A go with (x, y, z, 1), the three B with (xy, yz, zz, zx), and C with xx - yy.

Up to the second band, a light's clamped cosine max(t, 0) is 1/4 + t/2 + 5/32 (3tt - 1), where t is
the dot product of the normal and the way to the light. Multiplying that out gives the coefficients.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from shaderun import exact
from shaderun.assets import cube_directions
from shaderun.exact import Array

HARMONIC_NAMES = tuple(f"unity_SH{suffix}" for suffix in ("Ar", "Ag", "Ab", "Br", "Bg", "Bb", "C"))

_QUADRATIC = 15 / 32
_PEAK = 17 / 16  # What the three bands add up to at t = 1.


def flat_harmonics(color: Array) -> Array:
    vectors = np.zeros((7, 4))
    vectors[:3, 3] = color
    return vectors


def light_harmonics(direction_to_light: ArrayLike, color: ArrayLike) -> Array:
    """One distant light, scaled so that a surface that faces it gets its whole colour."""
    direction = exact.normalize(np.asarray(direction_to_light, np.float64))
    return _project(direction[None], np.asarray(color, np.float64)[None] / _PEAK)


def cube_harmonics(radiance: Array) -> Array:
    """The light from a cube of linear colours, in the shape (6, size, size, 3)."""
    directions = cube_directions(radiance.shape[1]).reshape(-1, 3)
    facing = np.abs(directions).max(axis=1, keepdims=True)
    solid_angle = facing * facing * facing
    # The sphere has 4 pi steradians, and a white surface sends back 1 / pi of what it receives.
    return _project(directions, radiance.reshape(-1, 3) * (4 * solid_angle / solid_angle.sum()))


def evaluate(vectors: Array, normal: ArrayLike) -> Array:
    x, y, z = np.asarray(normal, np.float64)
    low = exact.dot(vectors[:3], np.array([x, y, z, 1]))
    high = exact.dot(vectors[3:6], np.array([x * y, y * z, z * z, z * x]))
    light: Array = low + high + vectors[6, :3] * (x * x - y * y)
    return light


def average(vectors: Array) -> Array:
    """The mean over all normals. That of zz is a third, and the other varying terms cancel."""
    return vectors[:3, 3] + vectors[3:6, 2] / 3


def _project(directions: Array, colors: Array) -> Array:
    x, y, z = directions.T
    low = [x / 2, y / 2, z / 2, 3 / 32 + _QUADRATIC * (1 - z * z) / 2]
    high = [2 * x * y, 2 * y * z, (3 * z * z - 1) / 2, 2 * z * x, (x * x - y * y) / 2]
    terms = np.stack([*low, *(_QUADRATIC * term for term in high)], axis=1)
    by_channel = (colors[:, :, None] * terms[:, None, :]).sum(axis=0)
    return np.vstack([by_channel[:, :4], by_channel[:, 4:8], [*by_channel[:, 8], 1]])
