"""Reads image files. A file's first bytes tell its format, whatever its name says."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from shaderun.assets.images.dds import read_dds
from shaderun.assets.images.hdr import read_exr, read_radiance
from shaderun.assets.images.patterns import PATTERNS
from shaderun.assets.images.pillow import read_with_pillow
from shaderun.assets.images.png import read_png
from shaderun.assets.images.psd import read_psd
from shaderun.assets.images.tga import read_tga
from shaderun.assets.images.tiff import read_tiff
from shaderun.assets.texture import Texels, Texture
from shaderun.diagnostics import Error, error, unsupported
from shaderun.files import Files

IMAGE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".tga", ".psd", ".psb", ".tif", ".tiff", ".bmp", ".gif", ".webp"),
    *(".dds", ".hdr", ".exr"),
)

_READERS: dict[bytes, Callable[[str, bytes], Texels]] = {
    b"\x89PNG": read_png,
    b"8BPS": read_psd,
    **dict.fromkeys((b"\xff\xd8", b"BM", b"GIF8", b"RIFF"), read_with_pillow),
    **dict.fromkeys((b"II*\0", b"MM\0*", b"II+\0"), read_tiff),
    b"#?": read_radiance,
    b"v/1\x01": read_exr,
}
_UNSUPPORTED_SIGNATURES = {b"\xabKTX": "KTX", b"PVR\x03": "PVR", b"PKM ": "PKM"}


def image_file(value: object, files: Files) -> Path | None:
    """The absolute path of the file that a value names, if it is no built-in image and exists."""
    if not isinstance(value, PathLike | str) or value in PATTERNS:
        return None
    path = files.locate(value)
    return files.absolute(path) if files.is_file(path) else None


def load_image(path: Path, files: Files | None = None) -> Texture:
    return (files or Files()).load(_read, path)


def decode_image(name: str, data: bytes) -> Texture:
    """The image in ``data``. ``name`` is for messages."""
    try:
        return _decode(name, data)
    except Error:
        raise
    except Exception as failure:  # On damaged input, the decoders raise almost any class.
        # imagecodecs drops a reference to None when a PNG or a TIFF fails. Python 3.11 still
        # counts those, and aborts when none is left.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(None))
        message = f"cannot read the image '{Path(name).name}': {str(failure) or 'it is damaged'}"
        raise error("bad-picture", message, name) from None


def _read(files: Files, path: Path) -> Texture:
    return decode_image(str(path), files.read_asset(path))


def _decode(name: str, data: bytes) -> Texture:
    signature = data[:4]
    if signature in _UNSUPPORTED_SIGNATURES:
        raise unsupported(f"{_UNSUPPORTED_SIGNATURES[signature]} textures", name)
    if signature == b"DDS ":
        return read_dds(name, data)
    read = next((_READERS[each] for each in _READERS if data.startswith(each)), read_tga)
    return Texture((read(name, data)[None],))
