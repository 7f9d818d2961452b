"""Reads image files. A file's first bytes tell its format, whatever its name says."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from shaderun.assets.images.texels import to_rgba
from shaderun.assets.limits import MAX_TEXELS, require_texture_size
from shaderun.assets.texture import Texels, Texture
from shaderun.diagnostics import Error, error, limit_exceeded, unsupported
from shaderun.files import Files

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".tga", ".psd", ".tif", ".tiff", ".bmp", ".gif", ".webp"),
    *(".dds", ".hdr", ".exr"),
)

# TGA has no signature, so it comes last. Pillow's other readers stay off: one runs Ghostscript.
_PILLOW_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PSD", "TIFF", "WEBP", "TGA")
_TIFF_PLANAR, _TIFF_EXTRA_SAMPLES = 284, 338
_UNSUPPORTED_SIGNATURES = {b"\xabKTX": "KTX", b"PVR\x03": "PVR", b"PKM ": "PKM"}


def load_image(path: Path, files: Files | None = None) -> Texture:
    return (files or Files()).load(_read, path)


def decode_image(name: str, data: bytes) -> Texture:
    """The image in ``data``. ``name`` is for messages."""
    try:
        return _decode(name, data)
    except Error:
        raise
    except Exception as failure:  # On damaged input, the decoders raise almost any class.
        message = f"cannot read the image '{Path(name).name}': {str(failure) or 'it is damaged'}"
        raise error("bad-picture", message, name) from None


def pillow_texels(image: Image) -> Texels:
    if image.mode.startswith("I"):
        return to_rgba(np.asarray(image).clip(0, 65535).astype(np.uint16)[..., None])
    if image.mode == "F":
        return to_rgba(np.asarray(image)[..., None])
    return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))


def _read(files: Files, path: Path) -> Texture:
    return decode_image(str(path), files.read_asset(path))


def _decode(name: str, data: bytes) -> Texture:
    signature = data[:4]
    if signature in _UNSUPPORTED_SIGNATURES:
        raise unsupported(f"{_UNSUPPORTED_SIGNATURES[signature]} textures", name)
    if signature == b"DDS ":
        from shaderun.assets.images.dds import read_dds  # noqa: PLC0415

        return read_dds(name, data)
    if signature.startswith(b"#?") or signature == b"v/1\x01":
        from shaderun.assets.images.hdr import read_exr, read_radiance  # noqa: PLC0415

        read = read_radiance if signature.startswith(b"#?") else read_exr
        return Texture((read(name, data)[None],))
    return Texture((_read_with_pillow(name, data)[None],))


def _read_with_pillow(name: str, data: bytes) -> Texels:
    from PIL import Image, UnidentifiedImageError  # noqa: PLC0415

    try:
        image = Image.open(io.BytesIO(data), formats=_PILLOW_FORMATS)
    except Image.DecompressionBombError:
        raise limit_exceeded("the number of texels", MAX_TEXELS, name) from None
    except UnidentifiedImageError:
        raise ValueError("it is damaged, or in a format that shaderun does not read") from None
    require_texture_size(name, 1, image.height, image.width)
    tags = getattr(image, "tag_v2", {})
    if image.mode == "RGB" and tags.get(_TIFF_EXTRA_SAMPLES) == (0,):
        # Photoshop does not mark its alpha channel as one, and Pillow then drops it.
        from imagecodecs import tiff_decode  # noqa: PLC0415

        stored = tiff_decode(data)
        return to_rgba(np.dstack(list(stored)) if tags.get(_TIFF_PLANAR) == 2 else stored)
    return pillow_texels(image)
