"""The textures of a material: images that are imported on first use, and Unity's defaults."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np

from shaderun import assets, ir
from shaderun.assets import Texture, TextureKind
from shaderun.files import Files
from shaderun.pipeline import Address, Binding, Filter, Sampler
from shaderun.unity.material.import_settings import ImportSettings, imported, read_import_settings
from shaderun.unity.shaderlab.tree import Property

CLAMPED = Sampler(mip_filter=None, address=(Address.CLAMP,) * 3)

_GRAY = (0.5, 0.5, 0.5, 0.5)
_DEFAULTS = {
    "white": (1.0, 1.0, 1.0, 1.0),
    "black": (0.0, 0.0, 0.0, 0.0),
    "bump": (0.5, 0.5, 1.0, 1.0),
    "red": (1.0, 0.0, 0.0, 0.0),
    "lineargrey": _GRAY,
    "lineargray": _GRAY,
}
_INLINE_FILTERS = {
    "trilinear": (Filter.LINEAR, Filter.LINEAR),
    "linear": (Filter.LINEAR, Filter.POINT),
    "point": (Filter.POINT, Filter.POINT),
}
_INLINE_ADDRESSES = {
    "repeat": Address.WRAP,
    "clamp": Address.CLAMP,
    "mirroronce": Address.MIRROR_ONCE,
    "mirror": Address.MIRROR,
}


class Image:
    """What is assigned to a texture. A file is not read until a program samples it.

    ``is_data`` marks a slot for normals, which are not sRGB unless a ``.meta`` file says so.
    """

    def __init__(
        self, value: object, files: Files, is_data: bool = False, mipmaps: bool = True
    ) -> None:
        is_path = isinstance(value, PathLike | str) and value not in assets.PATTERNS
        path = files.locate(cast(str, value)) if is_path else None
        self.path = path.absolute() if path and files.is_file(path) else None
        self._files = files
        self._source = self.path or assets.as_picture(value, files)
        self._defaults = ImportSettings(mipmaps=mipmaps, srgb=not is_data)
        self._bindings: dict[tuple[ir.Dimension, bool], Binding] = {}

    @cached_property
    def settings(self) -> ImportSettings:
        meta = Path(f"{self.path}.meta")
        if self.path and self._files.is_file(meta):
            return read_import_settings(self._files.read_source(meta))
        return self._defaults

    @cached_property
    def identity(self) -> object:
        """Equal for images that give the same texture."""
        return self._files.version(self.path) if self.path else self._source, self.settings

    def binding(self, dimension: ir.Dimension, linear: bool) -> Binding:
        if (dimension, linear) not in self._bindings:
            kind: TextureKind = dimension.value
            texture = assets.shared_texture(
                (self.identity, kind, linear), lambda: self._texture(kind, linear)
            )
            self._bindings[dimension, linear] = Binding(texture, self.settings.sampler)
        return self._bindings[dimension, linear]

    def _texture(self, kind: TextureKind, linear: bool) -> Texture:
        settings = self.settings
        image = imported(assets.as_picture(self._source, self._files), settings)
        too_large = max(image.width, image.height) > (settings.max_size or np.inf)
        texture = assets.make_texture(
            image,
            flip=True,
            srgb=linear and settings.srgb,
            mipmaps=settings.mipmaps or too_large,
            kind=kind,
        )
        if not too_large:
            return texture
        limit = settings.max_size or 1
        levels = [each for each in texture.levels if max(each.shape[1:3]) <= limit]
        kept = levels or texture.levels[-1:]
        return replace(texture, levels=tuple(kept if settings.mipmaps else kept[:1]))


def holds_normals(declared: Property) -> bool:
    is_marked = declared.default == "bump" or declared.attribute("normal")
    return bool(is_marked or re.search("(?i)normal|bump|nrm", declared.name))


@cache
def default_binding(name: str, dimension: ir.Dimension, linear: bool) -> Binding:
    """An empty slot. Only 2D ones heed the name, and an unknown name is gray."""
    color = _DEFAULTS.get(name.lower()) if dimension is ir.Dimension.TEX_2D else None
    if color is None:
        color = (0.21404114, 0.21404114, 0.21404114, 0.5) if linear else _GRAY  # 0.5 in sRGB.
    texels = np.full((6 if dimension is ir.Dimension.TEX_CUBE else 1, 1, 1, 4), color, np.float32)
    return Binding(Texture((texels,), dimension.value))


@cache
def soft_dot() -> Texture:
    """Stands in for Unity's Default-Particle image."""
    across = (np.arange(64) + 0.5) / 32 - 1
    nearness = np.maximum(1 - np.sqrt(np.square(across) + np.square(across)[:, None]), 0)
    texels = np.full((1, 64, 64, 4), 255, np.uint8)
    texels[..., 3] = np.rint(255 * nearness * nearness)
    return Texture((texels,))


def inline_sampler(name: str) -> Sampler | None:
    """The state that a name such as ``sampler_point_clamp`` or ``LinearRepeatUClampV`` spells."""
    lowered = name.lower()
    filters = next((each for word, each in _INLINE_FILTERS.items() if word in lowered), None)
    wraps = re.findall(rf"({'|'.join(_INLINE_ADDRESSES)})([uvw]?)", lowered)
    if not filters or not wraps:
        return None
    by_axis = {axis: _INLINE_ADDRESSES[word] for word, axis in wraps}
    u, v, w = (by_axis.get(axis) or by_axis.get("", Address.WRAP) for axis in "uvw")
    return Sampler(filters[0], *filters, (u, v, w))
