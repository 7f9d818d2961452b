"""Makes cube maps out of flat images. Directions are Direct3D's: left-handed, with Y up."""

from __future__ import annotations

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.assets.images.mipmaps import mipmaps_of
from shaderun.assets.images.noise import fraction
from shaderun.assets.images.texels import quantized, sample
from shaderun.assets.texture import CUBE_FACES, Texels, Texture
from shaderun.exact import Array

CubeMapping = Literal["frames", "auto", "panorama", "ball"]
"""``frames`` takes a strip, a cross, a square for every face, or else a panorama.

``auto`` does the same, but takes a square for a mirrored ball.
"""

_LARGEST_RESAMPLED_FACE = 1024
_BAND_TEXELS = 8192  # Texels are made in bands that fit the processor's cache.

_LAYOUTS = {  # By columns and rows of squares: the column and row of +X, -X, +Y, -Y, +Z and -Z.
    (1, 1): [(0, 0)] * 6,
    (6, 1): [(column, 0) for column in range(6)],
    (1, 6): [(0, row) for row in range(6)],
    (4, 3): [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)],
    (3, 4): [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)],
}


def cube_directions(size: int) -> Array:
    """The unit vector through each texel's centre, in the shape (6, size, size, 3)."""
    right, down = (each[..., None] for each in _face_coordinates(size))
    faces = [out + right * along + down * below for out, along, below in CUBE_FACES]
    return exact.normalize(np.stack(faces))


def cube_from_image(image: Texture, mapping: CubeMapping = "frames") -> Texture:
    if mapping == "ball" or (mapping == "auto" and image.width == image.height):
        return _cube_from_ball(image)
    if mapping == "panorama":
        return cube_from_panorama(image)
    layer = image.levels[0][0]
    for (columns, rows), cells in _LAYOUTS.items():
        if image.width * rows == image.height * columns:
            squares = [np.hsplit(row, columns) for row in np.vsplit(layer, rows)]
            faces = np.stack([squares[row][column] for column, row in cells])
            if (columns, rows) == (3, 4):  # In a vertical cross, the -Z face is upside down.
                faces[5] = faces[5, ::-1, ::-1]
            return Texture((faces,), "cube")
    return cube_from_panorama(image)


def cube_from_panorama(image: Texture, size: int | None = None) -> Texture:
    """A cube from a map of longitude and latitude, with +Z in the middle and +X right of it."""
    size = size or max(1, min(image.width // 4, _LARGEST_RESAMPLED_FACE))
    layer = _level_of_width(image, 4 * size)
    width = layer.shape[1]
    wrapped: NDArray[Any] = np.concatenate([layer[:, -1:], layer, layer[:, :1]], axis=1)

    def face(turn: Array, elevation: Array) -> Texels:
        colors = sample(
            wrapped, (fraction(turn + 0.5) * width + 1) / (width + 2), 0.5 - 2 * elevation
        )
        return quantized(colors, layer.dtype)

    def band(right: Array, down: Array) -> NDArray[Any]:
        # The costly angles are found for +Z and +Y alone; the other faces are rotated copies.
        side_turn, side_elevation = _turns(right, -down, np.ones_like(right))
        top_turn, top_elevation = _turns(right, np.ones_like(right), down)
        faces = [
            face(side_turn + 0.25, side_elevation),
            face(side_turn - 0.25, side_elevation),
            face(top_turn, top_elevation),
            face(0.5 - top_turn, -top_elevation),
            face(side_turn, side_elevation),
            face(side_turn + 0.5, side_elevation),
        ]
        return np.stack(faces)

    count = -(-size * size // _BAND_TEXELS)
    bands = map(band, *(np.array_split(each, count) for each in _face_coordinates(size)))
    return Texture((np.concatenate(list(bands), axis=1),), "cube")


def _cube_from_ball(image: Texture) -> Texture:
    """A cube from a photograph of a mirrored ball, whose middle shows +Z."""
    size = min(image.width, _LARGEST_RESAMPLED_FACE)
    layer = _level_of_width(image, 2 * size)

    def face(directions: Array) -> Texels:
        normal = exact.normalize(directions + np.array([0, 0, 1]))
        return quantized(
            sample(layer, 0.5 + normal[..., 0] / 2, 0.5 - normal[..., 1] / 2), layer.dtype
        )

    bands = np.array_split(cube_directions(size), -(-6 * size * size // _BAND_TEXELS), axis=1)
    return Texture((np.concatenate(list(map(face, bands)), axis=1),), "cube")


def _level_of_width(image: Texture, width: int) -> Texels:
    """The smallest level that is at least this wide, so that sampling it skips no texel."""
    top = image.levels[0][:1]
    halvings = max(1, image.width // width).bit_length() - 1
    layer: Texels = (mipmaps_of(top)[halvings] if halvings else top)[0]
    return layer


def _face_coordinates(size: int) -> tuple[Array, Array]:
    centres = (2 * np.arange(size) + 1 - size) / size
    right, down = np.meshgrid(centres, centres)
    return right, down


def _turns(x: Array, y: Array, z: Array) -> tuple[Array, Array]:
    """The longitude and latitude of directions, in whole turns."""
    return exact.arctan2(x, z) / math.tau, exact.arctan2(y, np.sqrt(x * x + z * z)) / math.tau
