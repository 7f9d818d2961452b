"""Turns images into the textures that programs sample."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from weakref import WeakValueDictionary

import numpy as np

from shaderun.assets.images.cubes import cube_from_image
from shaderun.assets.images.mipmaps import mipmaps_of
from shaderun.assets.images.texels import decode_srgb, quantized
from shaderun.assets.limits import require_texture_size
from shaderun.assets.texture import Texture, TextureKind
from shaderun.diagnostics import error

_in_use: WeakValueDictionary[Hashable, Texture] = WeakValueDictionary()


def make_texture(
    image: Texture,
    *,
    flip: bool = False,
    srgb: bool = False,
    mipmaps: bool = True,
    kind: TextureKind | None = None,
) -> Texture:
    """A texture of the given kind, or else of the image's, with the file's mipmaps or new ones.

    ``flip`` puts v = 0 at the bottom of the image. A cube's faces have one way up, and keep it.
    """
    if kind and kind != image.kind:
        image = _converted(image, kind)
    levels = image.levels if mipmaps else image.levels[:1]
    if flip and image.kind != "cube":
        levels = tuple(level[:, ::-1] for level in levels)
    levels = tuple(map(np.ascontiguousarray, levels))
    if srgb and levels[0].dtype == np.uint16:  # Devices decode only 8-bit texels themselves.
        levels = tuple(map(decode_srgb, levels))
    srgb = srgb and levels[0].dtype == np.uint8
    if mipmaps and len(levels) == 1:
        levels = mipmaps_of(levels[0], srgb=srgb, volume=image.kind == "3d")
    return Texture(levels, image.kind, srgb)


def shared_texture(key: Hashable, make: Callable[[], Texture]) -> Texture:
    """The texture made for ``key`` if it is still in use, so that back ends upload it once."""
    return _in_use.get(key) or _in_use.setdefault(key, make())


def stack_images(images: Sequence[Texture], kind: TextureKind) -> Texture:
    """Flat images as layers, or as a cube's faces in the order +X, -X, +Y, -Y, +Z, -Z."""
    sizes = {(each.width, each.height) for each in images}
    listed = ", ".join(f"{each.width}x{each.height}" for each in images)
    if len(sizes) != 1:
        raise error("bad-picture", f"the images of one texture must be of one size, not {listed}")
    width, height = sizes.pop()
    if kind == "cube" and (len(images) != 6 or width != height):
        raise error("bad-picture", f"a cube map needs six square images, not {listed}")
    require_texture_size("the stack of images", len(images), height, width)
    layers = [each.levels[0][0] for each in images]
    widest = np.result_type(*layers)
    return Texture((np.stack([quantized(layer, widest) for layer in layers]),), kind)


def _converted(image: Texture, kind: TextureKind) -> Texture:
    if kind == "cube":
        return cube_from_image(image)
    top = image.levels[0]
    return Texture((top[:1] if kind == "2d" else top,), kind)
