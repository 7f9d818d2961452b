"""Draws views from lights into the square tiles of one shadow map."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import Draw, Pass, RenderTarget, Scissor, UniformValue
from shaderun.rendering import UniformGroup
from shaderun.rendering.culling import visible_parts
from shaderun.scene.transforms import CLIP_TO_TEXTURE
from shaderun.unity.drawing.draws import Batch, DrawContext, biased, draw_batch
from shaderun.unity.drawing.lights import LightData
from shaderun.unity.drawing.view import FAR, View
from shaderun.unity.material.binding import DrawVariant
from shaderun.unity.universal.settings import ShadowSettings

_TYPE_NUMBERS = {"spot": 0, "directional": 1, "point": 2}
_SLOPE_BIAS = 2.5
_DEPTH_BIAS = 256.0  # In steps of a 32-bit float: about one step of URP's 16-bit map.
_PUNCTUAL_CASTER = DrawVariant(frozenset(["_CASTING_PUNCTUAL_LIGHT_SHADOW"]))


class Slice(NamedTuple):
    """One view from a light. ``width`` is in the world, and gives the biases their scale."""

    light: LightData
    view: Array
    projection: Array
    width: float


class Grid(NamedTuple):
    """The tiles of an atlas, which are filled row by row."""

    tile: int
    columns: int
    rows: int

    @classmethod
    def holding(cls, count: int, atlas_size: int, largest_tile: int) -> Grid:
        """Tiles are halved until all fit, and what they leave of the atlas is cut off."""
        tile = min(largest_tile, atlas_size)
        while (across := atlas_size // tile) * across < count:
            tile //= 2
        columns = min(across, count)
        return cls(tile, columns, -(-count // columns))

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.tile, self.rows * self.tile

    def scissor(self, index: int) -> Scissor:
        row, column = divmod(index, self.columns)
        return Scissor(column * self.tile, row * self.tile, self.tile, self.tile)

    def squeezed(self, projection: Array, index: int) -> Array:
        """The projection that draws into one tile what ``projection`` draws over the whole."""
        row, column = divmod(index, self.columns)
        x, y, z, w = projection
        x, y = x + (2 * column + 1 - self.columns) * w, y + (2 * row + 1 - self.rows) * w
        return np.array([x / self.columns, y / self.rows, z, w])

    def filter_uniforms(self, prefix: str) -> dict[str, UniformValue]:
        """URP 12 reads the front halves of four offsets, and later versions both halves of two."""
        width, height = self.size
        corners = list(product((-0.5 / width, 0.5 / width), (-0.5 / height, 0.5 / height)))
        offsets = {f"{prefix}ShadowOffset{n}": (*corners[n], *corners[n - 2]) for n in range(4)}
        return {f"{prefix}ShadowmapSize": (1 / width, 1 / height, width, height), **offsets}


class Casters(NamedTuple):
    """``context`` is that of the whole frame, with no view among its uniforms."""

    batches: Sequence[Batch]
    settings: ShadowSettings
    main: View
    context: DrawContext

    def draw(self, slices: Sequence[Slice], grid: Grid, label: str) -> tuple[Pass, Array]:
        """The pass, and for each slice the matrix from the world to its tile."""
        draws, to_atlas = [], []
        frustums = np.array([exact.matmul(each.projection, each.view) for each in slices])
        visible = [visible_parts(batch, frustums) for batch in self.batches]
        for index, (each, *parts) in enumerate(zip(slices, *visible, strict=True)):
            projection, scissor = grid.squeezed(each.projection, index), grid.scissor(index)
            view = View(self.main.eye, self.main.size, each.view, projection, flipped=True)
            context = self.context.adding(view, self._bias_uniforms(each, grid.tile))
            draws += [_caster_draw(part, each.light, scissor, context) for part in parts if part]
            to_atlas.append(exact.matmul(CLIP_TO_TEXTURE, view.view_projection))
        target = RenderTarget(*grid.size, format=None)
        return Pass(target, tuple(draws), FAR, label), np.array(to_atlas)

    def _bias_uniforms(self, slice_: Slice, tile: int) -> UniformGroup:
        """A caster's own program moves its vertices, away from the light and inward."""
        settings, light = self.settings, slice_.light
        reach = settings.softness.radius * slice_.width / tile
        normal_bias = 0 if light.type == "point" else settings.normal_bias
        bias = -settings.depth_bias * reach, -normal_bias * reach, _TYPE_NUMBERS[light.type], 0
        return UniformGroup(
            {
                "_ShadowBias": bias,
                "_LightDirection": (*light.to_light, 0),
                "_LightPosition": (*light.position, 1),
            }
        )


def _caster_draw(batch: Batch, light: LightData, scissor: Scissor, context: DrawContext) -> Draw:
    caster = batch.material.caster
    assert caster
    variant = DrawVariant() if light.is_directional else _PUNCTUAL_CASTER
    draw = draw_batch(batch, caster, variant, context)
    state = context.renderer.recent(biased, draw.state, _DEPTH_BIAS, _SLOPE_BIAS)
    return replace(draw, state=state, scissor=scissor)
