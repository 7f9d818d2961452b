"""Builds texture reads of any layout, for the ``tex2D`` family and for texture methods."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic, Vector
from shaderun.hlsl.intrinsics.overload import Handle
from shaderun.hlsl.types import Numeric
from shaderun.ir import Access, Dimension, Op, Value


class Layout(NamedTuple):
    """``axes`` counts the coordinates that are filtered; an array's layer comes after them."""

    dimension: Dimension
    axes: int
    is_array: bool = False
    counts_texels: bool = False

    @property
    def coordinates(self) -> int:
        return self.axes + self.is_array


LAYOUTS = {
    "1D": Layout(Dimension.TEX_2D, 1),
    "2D": Layout(Dimension.TEX_2D, 2),
    "RECT": Layout(Dimension.TEX_2D, 2, counts_texels=True),
    "3D": Layout(Dimension.TEX_3D, 3),
    "CUBE": Layout(Dimension.TEX_CUBE, 3),
    "1DARRAY": Layout(Dimension.TEX_2D_ARRAY, 1, is_array=True),
    "2DARRAY": Layout(Dimension.TEX_2D_ARRAY, 2, is_array=True),
}
TEXEL_OFFSETS = range(-8, 8)


def texture_slot(texture: Handle, layout: str, sampler: Handle | None = None) -> ir.TextureSlot:
    dimension = LAYOUTS[layout].dimension
    return ir.TextureSlot(
        texture.name, dimension, sampler and sampler.name, texture.register, texture.span
    )


def as_type(m: Arithmetic, channels: Vector, result: Numeric) -> Vector:
    """The first of a texel's channels, converted to the type that a read gives."""
    return [m.builder.convert(each, result.kind) for each in channels[: result.size]]


class Reader:
    """Reads one texture through one sampler. A 1D texture is read as a 2D one."""

    def __init__(
        self, m: Arithmetic, layout: str, texture: Handle | None, *sampler: Handle | None
    ) -> None:
        if texture is None or None in sampler:
            message = "this texture or sampler has not been given a value"
            raise error("unresolved-texture", message, m.builder.span)
        self.m = m
        self.layout = LAYOUTS[layout]
        self.slot = texture_slot(texture, layout, *sampler)

    def read(
        self,
        access: Access,
        coordinates: Vector,
        detail: Sequence[Value] = (),
        reference: Value | None = None,
        offset: Sequence[Value] = (),
    ) -> Vector:
        if self.layout.axes == 1:
            row = self.m.number(0.5, coordinates[0].type)
            coordinates = [coordinates[0], row, *coordinates[1:]]
            if access is Access.GRADIENT:
                detail = [detail[0], self.m.number(0), detail[1], self.m.number(0)]
        x, y, z = [*map(self._texels, offset), 0, 0, 0][:3]
        return [
            *self.m.builder.sample(self.slot, access, coordinates, detail, reference, (x, y, z))
        ]

    def size(self, level: Value | None = None) -> Vector:
        """The extent along each coordinate, then the number of levels."""
        level = level or self.m.number(0, ir.Type.INT)
        width, height, depth, levels = self.m.builder.sample(self.slot, Access.SIZE, (), [level])
        extent = [width, height, depth][: self.layout.axes] + [depth] * self.layout.is_array
        return [*(extent[:2] if self.layout.dimension is Dimension.TEX_CUBE else extent), levels]

    def normalized(self, coordinates: Vector, gradients: Vector) -> tuple[Vector, Vector]:
        """Scales those of a rectangle texture, which are in texels, to 0..1."""
        if not self.layout.counts_texels:
            return coordinates, gradients
        divide, size = self.m.divide, self.size()[:2]
        return list(map(divide, coordinates, size)), list(map(divide, gradients, size * 2))

    def level_of_detail(self, coordinates: Vector) -> Value:
        m, size = self.m, self.size()
        if self.layout.dimension is Dimension.TEX_CUBE:  # Project onto the cube, whose side is 2.
            x, y, z = map(m.abs, coordinates)
            side = m.multiply(m.apply(Op.MAX, x, m.apply(Op.MAX, y, z)), 2)
            coordinates, size = [m.divide(each, side) for each in coordinates], size[:1] * 3
        texels = list(map(m.multiply, coordinates, size))
        across, down = ([m.apply(op, each) for each in texels] for op in (Op.DDX, Op.DDY))
        longest = m.apply(Op.MAX, m.dot(across, across), m.dot(down, down))
        return m.multiply(m.apply(Op.LOG2, longest), 0.5)

    def _texels(self, offset: Value) -> int:
        if not isinstance(offset, ir.Constant) or offset.value not in TEXEL_OFFSETS:
            message = "a texel offset must be a constant from -8 to 7"
            raise error("not-constant", message, self.m.builder.span)
        return int(offset.value)
