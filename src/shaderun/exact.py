"""Mathematics that gives the same bits on every processor.

NumPy's and the C library's ``sin``, ``power``, ``@`` and ``inv`` pick their code by the processor's
features, and their last bits differ with it. Whatever reaches a picture is computed here instead,
from operations that IEEE 754 rounds exactly (+, -, *, / and square root), in a fixed order.
Each function takes a float or an array of float64.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Real = TypeVar("Real", float, Array)

LN2 = 0.6931471805599453
_ROUNDER = float(3 << 51)
_DEGREE = math.pi / 180
_SINE = [(-1) ** n / math.factorial(2 * n + 1) for n in range(8)]
_COSINE = [(-1) ** n / math.factorial(2 * n) for n in range(9)]
_EXPONENTIAL = [1 / math.factorial(n) for n in range(14)]
_ODD_RECIPROCALS = [1 / (2 * n + 1) for n in range(12)]


def sin_cos_degrees(angle: Real) -> tuple[Real, Real]:
    """Sine and cosine, exact at multiples of 90 degrees."""
    quarters = _nearest(angle * (1 / 90))
    rest = (angle - 90 * quarters) * _DEGREE
    square = rest * rest
    sine, cosine = rest * _polynomial(square, _SINE), _polynomial(square, _COSINE)
    halves = _nearest(quarters * 0.5 - 0.25)
    odd, sign = quarters - 2 * halves, 1 - 2 * (halves - 2 * _nearest(halves * 0.5 - 0.25))
    even = 1 - odd
    return sign * (even * sine + odd * cosine), sign * (even * cosine - odd * sine)


def sin_cos(radians: Real) -> tuple[Real, Real]:
    return sin_cos_degrees(radians / _DEGREE)


def tan_degrees(angle: Real) -> Real:
    sine, cosine = sin_cos_degrees(angle)
    return sine / cosine


def arctan2(y: ArrayLike, x: ArrayLike) -> Array:
    rise, run = np.abs(np.asarray(y, np.float64)), np.abs(np.asarray(x, np.float64))
    slope = np.minimum(rise, run) / np.maximum(np.maximum(rise, run), np.finfo(np.float64).tiny)
    for _ in range(2):  # Each round halves the angle, so that the series converges quickly.
        slope = slope / (1 + np.sqrt(1 + slope * slope))
    angle = 4 * slope * _polynomial(-slope * slope, _ODD_RECIPROCALS)
    angle = np.where(rise > run, math.pi / 2 - angle, angle)
    angle = np.where(np.less(x, 0), math.pi - angle, angle)
    return np.where(np.less(y, 0), -angle, angle)


def exp2(x: ArrayLike) -> Array:
    bounded = np.clip(np.asarray(x, np.float64), -1100, 1023)
    whole = np.rint(bounded)
    result: Array = np.ldexp(_polynomial((bounded - whole) * LN2, _EXPONENTIAL), whole.astype(int))
    return result


def log2(x: ArrayLike) -> Array:
    """The logarithm of positive numbers."""
    mantissa, exponent = np.frexp(np.asarray(x, np.float64))
    low = mantissa < math.sqrt(0.5)
    mantissa = np.where(low, 2 * mantissa, mantissa)
    ratio = (mantissa - 1) / (mantissa + 1)
    result: Array = exponent - low + 2 / LN2 * ratio * _polynomial(ratio * ratio, _ODD_RECIPROCALS)
    return result


def power(base: ArrayLike, exponent: ArrayLike) -> Array:
    """``base ** exponent``, and 0 where ``base`` is not positive."""
    positive = np.greater(base, 0)
    return np.where(positive, exp2(np.multiply(log2(np.where(positive, base, 1)), exponent)), 0)


def srgb_to_linear(color: ArrayLike) -> Array:
    value = np.asarray(color, np.float64)
    return np.where(value <= 0.04045, value / 12.92, power((value + 0.055) / 1.055, 2.4))


def linear_to_srgb(color: ArrayLike) -> Array:
    value = np.asarray(color, np.float64)
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * power(value, 1 / 2.4) - 0.055)


def dot(a: Array, b: Array) -> Array:
    """The dot product along the last axis."""
    products = a * b
    total = products[..., 0]
    for index in range(1, products.shape[-1]):
        total = total + products[..., index]
    return total


def length(vectors: Array) -> Array:
    """The length along the last axis."""
    return np.sqrt(dot(vectors, vectors))


def normalize(vectors: Array) -> Array:
    """Unit vectors along the last axis. Zero stays zero."""
    lengths = length(vectors)[..., None]
    return vectors / np.where(lengths == 0, 1, lengths)


def matmul(a: Array, b: Array) -> Array:
    """``a @ b`` for small matrices, or stacks of them."""
    total = a[..., :, :1] * b[..., :1, :]
    for index in range(1, a.shape[-1]):
        total += a[..., :, index : index + 1] * b[..., index : index + 1, :]
    return total


def inverse(matrices: Array) -> Array:
    """The inverse of a 4x4 matrix, or of each in a stack; zero where there is none."""
    others = np.array([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]])
    minors = matrices[..., others[:, None, :, None], others[None, :, None, :]]
    signs = np.array([1.0, -1.0, 1.0, -1.0])
    cofactors = determinant(minors) * signs * signs[:, None]
    scale = dot(matrices[..., 0, :], cofactors[..., 0, :])[..., None, None]
    result: Array = np.swapaxes(cofactors, -1, -2) / np.where(scale == 0, np.inf, scale)
    return result


def determinant(matrices: Array) -> Array:
    """The determinant of the upper left 3x3 of a matrix, or of each in a stack."""
    return dot(matrices[..., 0, :3], cross(matrices[..., 1, :3], matrices[..., 2, :3]))


def cross(a: Array, b: Array) -> Array:
    after, before = [1, 2, 0], [2, 0, 1]
    return a[..., after] * b[..., before] - a[..., before] * b[..., after]


def _nearest(x: Real) -> Real:
    """Round to a whole number, by adding one so large that no bits are left for a fraction."""
    return x + _ROUNDER - _ROUNDER


def _polynomial(x: Real, coefficients: Sequence[float]) -> Real:
    total = x * coefficients[-1] + coefficients[-2]
    for coefficient in coefficients[-3::-1]:
        total = total * x + coefficient
    return total


SRGB_LEVELS = srgb_to_linear(np.arange(256) / 255)
"""The linear light that each 8-bit sRGB level stands for."""
