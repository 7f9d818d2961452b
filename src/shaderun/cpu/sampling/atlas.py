"""Lays a texture out so that a bilinear read is two short loads, with no bounds tests.

Every level has a margin of one texel, which holds whatever the address mode, or a cube's next
face, would give there. The levels of a layer lie one under another with one row pitch, at rows that
follow from a formula. A volume has margin layers too.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shaderun.assets import Texture, TextureKind
from shaderun.assets.images.texels import decode_srgb
from shaderun.assets.texture import CUBE_FACES
from shaderun.cpu.variants import TexelFormat
from shaderun.ir import Dimension
from shaderun.pipeline import Address, Color, Sampler

Texels = NDArray[Any]

ELEMENTS = {
    TexelFormat.RGBA8: (np.uint8, 4),
    TexelFormat.RGBA16: (np.uint16, 4),
    TexelFormat.RGBA32F: (np.float32, 4),
    TexelFormat.DEPTH: (np.float32, 1),
}
"""The type of a channel, and how many a texel has."""
_FORMATS = {1: TexelFormat.RGBA8, 2: TexelFormat.RGBA16, 4: TexelFormat.RGBA32F}  # By channel size.
_LARGEST_SOLID = 16
WINDOW = 8
"""The side of a square of texels that a read may load around the ones that it needs."""


class Margins(NamedTuple):
    address: tuple[Address, ...]
    border_color: Color

    @classmethod
    def of(cls, sampler: Sampler, dimension: Dimension) -> Margins:
        """Leaves out settings that have no effect, so that more samplers share an atlas."""
        axes = {Dimension.TEX_CUBE: 0, Dimension.TEX_3D: 3}.get(dimension, 2)
        address = sampler.address[:axes]
        return cls(address, sampler.border_color if Address.BORDER in address else (0, 0, 0, 0))


def first_row(height: Any, level: Any) -> Any:
    """The row of a level's top margin. The arguments are Python integers or generated values."""
    return (height - (height >> level)) * 2 + level * 3


def atlas_shape(layers: int, height: int, width: int, levels: int = 1) -> tuple[int, int, int]:
    """The shape has a spare row and column, since a read may load texels there with zero weight."""
    last = levels - 1
    return layers, first_row(height, last) + max(height >> last, 1) + 3, width + 3


def memory_size(shape: tuple[int, int, int], texel_format: TexelFormat) -> int:
    """In bytes, with room before and after the texels for a window to reach into."""
    return (math.prod(shape) + 2 * _slack(shape)) * 4 * texel_format.words


def texels_in(
    memory: NDArray[np.uint8], shape: tuple[int, int, int], texel_format: TexelFormat
) -> Texels:
    element, channels = ELEMENTS[texel_format]
    padded = memory[: memory_size(shape, texel_format)].view(element).reshape(-1, channels)
    return padded[_slack(shape) : -_slack(shape)].reshape(*shape, channels)


def _slack(shape: tuple[int, int, int]) -> int:
    return WINDOW * (shape[2] + 1)


@dataclass(frozen=True, eq=False)
class Atlas:
    texels: Texels
    texel_format: TexelFormat
    kind: TextureKind
    size: tuple[int, int, int]
    """Layers, height and width."""
    level_count: int = 1

    @classmethod
    def of_levels(
        cls,
        levels: Sequence[Texels],
        texel_format: TexelFormat,
        kind: TextureKind,
        margins: Margins,
    ) -> Atlas:
        layers, height, width = levels[0].shape[:3]
        shape = atlas_shape(layers + 3 * (kind == "3d"), height, width, len(levels))
        memory = np.zeros(memory_size(shape, texel_format), np.uint8)
        texels = texels_in(memory, shape, texel_format)
        atlas = cls(texels, texel_format, kind, (layers, height, width), len(levels))
        for number, level in enumerate(levels):
            atlas.interior(number)[...] = level
        atlas.fill_margins(margins)
        return atlas

    @classmethod
    def of_texture(cls, texture: Texture, margins: Margins) -> Atlas:
        levels: Sequence[Texels] = texture.levels
        if texture.srgb and levels[0].dtype == np.uint8:
            levels = [decode_srgb(level) for level in levels]
        return cls.of_levels(levels, _FORMATS[levels[0].itemsize], texture.kind, margins)

    @cached_property
    def is_solid(self) -> bool:
        """Whether it is small and all of one colour, margins included, as default textures are."""
        levels = map(self._with_margins, range(self.level_count))
        first = self.texels[0, 0, 0]
        return max(self.size) <= _LARGEST_SOLID and all((each == first).all() for each in levels)

    def interior(self, level: int = 0) -> Texels:
        layers = slice(1, -1) if self.kind == "3d" else slice(None)
        return self._with_margins(level)[layers, 1:-1, 1:-1]

    def fill_margins(self, margins: Margins) -> None:
        border = _quantize(margins.border_color, self.texel_format)
        axes = (2, 1, 0) if self.kind == "3d" else (2, 1)
        for level in map(self._with_margins, range(self.level_count)):
            if self.kind == "cube":
                _join_faces(level)
                continue
            for axis, address in zip(axes, margins.address, strict=False):
                _fill_ends(level.swapaxes(0, axis), address, border)

    def _with_margins(self, level: int) -> Texels:
        layers, height, width = (max(each >> level, 1) + 2 for each in self.size)
        top = first_row(self.size[1], level)
        return self.texels[: layers if self.kind == "3d" else None, top : top + height, :width]


def _fill_ends(texels: Texels, address: Address, border: Texels) -> None:
    match address:
        case Address.WRAP:
            texels[0], texels[-1] = texels[-2], texels[1]
        case Address.BORDER:
            texels[0] = texels[-1] = border
        case _:
            texels[0], texels[-1] = texels[1], texels[-2]


def _join_faces(level: Texels) -> None:
    """Give each margin the texels of the face that it touches, and each corner their mean."""
    size = level.shape[1] - 2
    along = np.arange(1, size + 1)
    for face, (out, right, down) in enumerate(CUBE_FACES):
        for sign, edge in ((-1, 0), (1, -1)):
            for toward, beside, margin in (
                (right, down, level[face, 1:-1, edge]),
                (down, right, level[face, edge, 1:-1]),
            ):
                other = int((CUBE_FACES[:, 0] == sign * toward).all(axis=1).argmax())
                # The touching texels' centres on the other face, in half texels from its middle.
                centres = out * (size - 1) + beside * (2 * along - size - 1)[:, None]
                columns, rows = ((centres * axis).sum(axis=1) for axis in CUBE_FACES[other, 1:])
                margin[...] = level[other, (rows + size + 1) // 2, (columns + size + 1) // 2]
    for row, inner_row in ((0, 1), (-1, -2)):
        for column, inner_column in ((0, 1), (-1, -2)):
            total = level[:, inner_row, inner_column].astype(np.float64)
            total += level[:, row, inner_column]
            total += level[:, inner_row, column]
            level[:, row, column] = total / 3 if level.dtype.kind == "f" else np.rint(total / 3)


def _quantize(color: Color, texel_format: TexelFormat) -> Texels:
    element, channels = ELEMENTS[texel_format]
    if element is np.float32:
        return np.array(color[:channels], np.float32)
    full = (1 << 8 * np.dtype(element).itemsize) - 1
    return np.array([round(min(max(channel, 0), 1) * full) for channel in color], element)
