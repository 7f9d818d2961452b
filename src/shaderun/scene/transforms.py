"""Matrices for column vectors, shared by the engines. Clip space is Direct3D's: z in 0..w."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

import numpy as np

from shaderun import exact
from shaderun.exact import Array, Real
from shaderun.scene.description import Camera, Object
from shaderun.scene.settings import Vector

CLIP_TO_TEXTURE = np.array([(0.5, 0, 0, 0.5), (0, -0.5, 0, 0.5), (0, 0, 1, 0), (0, 0, 0, 1)])

_MIN_OBJECTS_FOR_NUMPY = 8  # For fewer, Python's own floats are quicker.
_MATRIX = attrgetter("matrix")


def object_matrices(objects: Sequence[Object]) -> Array:
    """Object to world, in the shape (objects, 4, 4). The result must not be changed."""
    matrices = _matrices(b"".join([each.placement for each in objects]))
    if not any(map(_MATRIX, objects)):
        return matrices
    return exact.matmul(np.array([each.matrix or np.eye(4) for each in objects]), matrices)


def inverse_matrices(objects: Sequence[Object], matrices: Array) -> Array:
    """World to object, from the objects' ``object_matrices``."""
    if any(map(_MATRIX, objects)):
        return exact.inverse(matrices)
    # The axes are orthogonal, so the inverse is the transpose divided by their squared lengths.
    axes = matrices[:, :3, :3].swapaxes(1, 2)
    squares = exact.dot(axes, axes)[..., None]
    inverse = matrices.copy()
    inverse[:, :3, :3] = rows = axes / (squares + (squares == 0))
    inverse[:, :3, 3] = -exact.dot(rows, matrices[:, None, :3, 3])
    return inverse


def axis_lengths(matrices: Array) -> Array:
    """How much each matrix stretches X, Y and Z."""
    return exact.length(matrices[:, :3, :3].swapaxes(1, 2))


def rotations(matrices: Array) -> Array:
    """The 3x3 rotation of each matrix, which keeps its X axis and its XY plane."""
    x = exact.normalize(matrices[:, :3, 0])
    z = exact.normalize(exact.cross(x, matrices[:, :3, 1]))
    return np.stack([x, exact.cross(z, x), z], axis=2)


def rotation_quaternions(matrices: Array) -> Array:
    """The w, x, y and z of each 3x3 rotation."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = matrices.transpose(1, 2, 0)
    # Each row is the quaternion times one of its components. The longest row is the most precise.
    rows = np.array(
        [
            (1 + xx + yy + zz, zy - yz, xz - zx, yx - xy),
            (zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx),
            (xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy),
            (yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz),
        ]
    ).transpose(2, 0, 1)
    return exact.normalize(rows[np.arange(len(rows)), exact.dot(rows, rows).argmax(axis=1)])


def rigid_inverse(matrix: Array) -> Array:
    """The inverse of a rotation and a translation."""
    rows = matrix.tolist()
    columns = list(zip(*rows[:3], strict=True))
    x, y, z = columns[3]
    inverse = [(a, b, c, -(a * x + b * y + c * z)) for a, b, c in columns[:3]]
    return np.array([*inverse, rows[3]])


@lru_cache(maxsize=8)
def _matrices(placements: bytes) -> Array:
    """Cached, since often only the camera has moved since the last frame."""
    table = np.frombuffer(placements).reshape(-1, 3, 3)
    if len(table) < _MIN_OBJECTS_FOR_NUMPY:
        turned = ((at, map(exact.sin_cos_degrees, by), size) for at, by, size in table.tolist())
        rows = np.array([_placement_matrix(*each) for each in turned])
    else:
        position, rotation, scale = table.transpose(1, 2, 0).copy()
        sines_and_cosines = zip(*exact.sin_cos_degrees(rotation), strict=True)
        rows = np.array(_placement_matrix(position, sines_and_cosines, scale)).T
    matrices = rows.reshape(-1, 4, 4)
    matrices.flags.writeable = False
    return matrices


def view_matrix(camera: Camera, left_handed: bool) -> Array:
    """World to a view space that looks down -Z, with X to the right and Y up."""
    back = _unit(_difference(camera.position, camera.look_at)) or (0.0, 0.0, 1.0)
    # A camera that looks straight along `up` takes the engine's forward axis as its up vector.
    ahead = (0.0, 0.0, back[1] if left_handed else -back[1])
    right = _unit(_cross(camera.up, back)) or _unit(_cross(ahead, back)) or (1.0, 0.0, 0.0)
    up = _cross(back, right)
    if left_handed:
        right = (-right[0], -right[1], -right[2])
    rows = [(*axis, -_dot(axis, camera.position)) for axis in (right, up, back)]
    return np.array([*rows, (0, 0, 0, 1)], float)


def projection_matrix(camera: Camera, aspect: float, reversed_depth: bool = False) -> Array:
    """View to clip space. Depth is 0 at the near plane, or with ``reversed_depth`` at the far."""
    zero, one = (camera.far, camera.near) if reversed_depth else (camera.near, camera.far)
    if camera.ortho_size is None:
        zoom = 1 / exact.tan_degrees(camera.fov / 2)
        depth = [(0, 0, one / (zero - one), zero * one / (zero - one)), (0.0, 0.0, -1.0, 0.0)]
    else:
        zoom = 1 / camera.ortho_size
        depth = [(0, 0, 1 / (zero - one), zero / (zero - one)), (0.0, 0.0, 0.0, 1.0)]
    return np.array([(zoom / aspect, 0, 0, 0), (0, zoom, 0, 0), *depth], float)


def _placement_matrix(
    position: Iterable[Real], sines_and_cosines: Iterable[tuple[Real, Real]], scale: Iterable[Real]
) -> list[Real]:
    (sin_x, cos_x), (sin_y, cos_y), (sin_z, cos_z) = sines_and_cosines
    width, height, depth = scale
    rotation = [
        (
            cos_y * cos_z + sin_y * sin_x * sin_z,
            sin_y * sin_x * cos_z - cos_y * sin_z,
            sin_y * cos_x,
        ),
        (cos_x * sin_z, cos_x * cos_z, -sin_x),
        (
            cos_y * sin_x * sin_z - sin_y * cos_z,
            sin_y * sin_z + cos_y * sin_x * cos_z,
            cos_y * cos_x,
        ),
    ]
    elements: list[Real] = []
    for (a, b, c), shift in zip(rotation, position, strict=True):
        elements += [a * width, b * height, c * depth, shift]
    zero = width * 0
    elements += [zero, zero, zero, zero + 1]
    return elements


def _difference(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(a: Vector) -> Vector | None:
    length = math.sqrt(_dot(a, a))
    return (a[0] / length, a[1] / length, a[2] / length) if length > 1e-12 else None
