"""Measures how far our pictures are from Unity's, and lays them side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import shaderun
from conformance.sheets import contact_sheet
from conformance.unity_previews.packages import SIZE, Pixels, force_anisotropy
from conformance.unity_previews.stage import FLAT_AMBIENTS, Setting, Shape, Stage, shape_of

_PLACEHOLDERS = ((255, 0, 255), (0, 255, 255))  # A broken shader, and one that is still compiling.
_SIZES = (256, 320, 384, 512, 128, 160, 192)  # Displays are scaled by 100, 125, 150 or 200%.
_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class Preview:
    project: Path
    path: Path
    unity: Pixels

    @property
    def is_placeholder(self) -> bool:
        """Whether the editor stored a placeholder, which says nothing about the material."""
        return any((self.unity == color).all(axis=2).mean() > 0.5 for color in _PLACEHOLDERS)

    def compare(self, stage: Stage, setting: Setting) -> Result:
        force_anisotropy(self.project, setting.anisotropic)
        material, shape = shaderun.load(self.path), self._shape(setting)
        ours = stage.draw(material, shape, self.unity[-1, 0], setting)
        return Result(self, ours, float(np.abs(ours - self.unity)[_inside(shape)].mean()))

    def _shape(self, setting: Setting) -> Shape:
        shape = self._tagged_shape
        return "sphere" if shape == "plane" and not setting.planes else shape

    @cached_property
    def _tagged_shape(self) -> Shape:
        return shape_of(self.path)


class Result(NamedTuple):
    """``difference`` is the mean in levels of 255 inside the shape, so that no backdrop helps."""

    preview: Preview
    ours: Pixels
    difference: float


def fit_setting(previews: Sequence[Preview], stage: Stage, known: Setting) -> Setting:
    """One setting for a whole package. The logarithm keeps a few stale previews from deciding.

    The sun and the planes are not fitted, but kept from ``known``.
    """

    def cost(setting: Setting) -> float:
        return sum(np.log(0.1 + each.compare(stage, setting).difference) for each in previews)

    lighting = [(ambient, "black") for ambient in (*FLAT_AMBIENTS, "sky")]
    lighting += [("gray", "sky"), ("gray", "pale sky"), ("sky", "sky")]
    lit = (
        Setting(space, *each, planes=known.planes, sun=known.sun)
        for space, each in product(("gamma", "linear"), lighting)
    )
    best = min(lit, key=cost)
    best = min((replace(best, size=size) for size in _SIZES), key=cost)
    for change in ({"hdr": False}, {"anisotropic": False}, {"reordered": True}):
        best = min(best, replace(best, **change), key=cost)
    return best


def side_by_side(results: Sequence[Result]) -> Image.Image:
    """For each material: Unity's picture, ours, and four times the difference."""
    cells = []
    for preview, ours, difference in results:
        strip = np.hstack([preview.unity, ours, 4 * np.abs(ours - preview.unity)])
        cells.append((f"{difference:.1f} {preview.path.stem}", strip))
    return contact_sheet(cells, _COLUMNS)


def _inside(shape: Shape) -> NDArray[np.bool_]:
    y, x = np.abs(np.mgrid[:SIZE, :SIZE] + 0.5 - SIZE / 2)
    return {"sphere": np.hypot(x, y) < 55, "plane": np.maximum(x, y) < 46, "skybox": x > 0}[shape]
