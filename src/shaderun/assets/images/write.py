"""Writes pictures and animations. Pixels are rows x columns x RGB or RGBA, top row first."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from shaderun.assets.images.texels import to_bytes
from shaderun.assets.limits import require_animation_size
from shaderun.cores import available_cores
from shaderun.diagnostics import error
from shaderun.files.seals import BLANK_SEAL, PNG_START, PNG_TEXT, PNG_UP_FILTER, sealed

if TYPE_CHECKING:
    from PIL.Image import Image

_SEAL = BLANK_SEAL.encode()
_JPEG = {"format": "JPEG", "quality": 95, "subsampling": 0, "comment": _SEAL}
_QUICK_WEBP = {"format": "WEBP", "lossless": True, "exact": True, "method": 0, "quality": 25}
_PILLOW_OPTIONS: dict[str, dict[str, Any]] = {
    **dict.fromkeys((".jpg", ".jpeg"), _JPEG),
    **{suffix: {"format": "TIFF", "software": BLANK_SEAL} for suffix in (".tif", ".tiff")},
    ".bmp": {"format": "BMP"},
    ".tga": {"format": "TGA", "id_section": _SEAL},
    ".gif": {"format": "GIF", "comment": _SEAL},
    ".webp": _QUICK_WEBP,
}
WRITTEN_SUFFIXES = (".png", *_PILLOW_OPTIONS)
ANIMATION_SUFFIXES = (".gif", ".webp")

_PNG_COLOR_TYPES = {3: 2, 4: 6}
_ZLIB_HEADER = b"\x78\x01"
_PIECE_SIZE = 5 << 18


def encode_png(pixels: NDArray[Any]) -> bytes:
    """Stores each row as its difference from the one above, which suits drawn pictures.

    ``files.seals`` knows our files by this layout.
    """
    height, width, channels = pixels.shape
    rows = to_bytes(pixels).reshape(height, -1)
    filtered = np.empty((height, 1 + width * channels), np.uint8)
    filtered[:, 0] = PNG_UP_FILTER
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    header = struct.pack(">IIBB3x", width, height, 8, _PNG_COLOR_TYPES[channels])
    body = _compressed(filtered.ravel().data)
    chunks = {b"IHDR": header, b"tEXt": PNG_TEXT, b"IDAT": body, b"IEND": b""}
    parts = [PNG_START]
    for kind, content in chunks.items():
        checksum = isal_zlib.crc32(content, isal_zlib.crc32(kind))
        parts += [len(content).to_bytes(4), kind, content, checksum.to_bytes(4)]
    return b"".join(parts)


def _compressed(data: memoryview) -> bytes:
    """A large picture is deflated on all cores, in pieces that do not depend on their number."""
    if len(data) < 2 * _PIECE_SIZE:
        return isal_zlib.compress(data, 1)
    from concurrent.futures import ThreadPoolExecutor  # noqa: PLC0415

    def deflated(start: int) -> bytes:
        stream, is_last = isal_zlib.compressobj(1, wbits=-15), start + _PIECE_SIZE >= len(data)
        piece = stream.compress(data[start : start + _PIECE_SIZE])
        return piece + stream.flush(isal_zlib.Z_FINISH if is_last else isal_zlib.Z_SYNC_FLUSH)

    with ThreadPoolExecutor(available_cores()) as threads:
        pieces = threads.map(deflated, range(0, len(data), _PIECE_SIZE))
        return b"".join([_ZLIB_HEADER, *pieces, isal_zlib.adler32(data).to_bytes(4)])


def encode_image(pixels: NDArray[Any], suffix: str) -> bytes:
    """The content of a file whose name ends in one of ``WRITTEN_SUFFIXES``."""
    suffix = _known(suffix, WRITTEN_SUFFIXES, "a picture")
    return encode_png(pixels) if suffix == ".png" else _save(_image(pixels, suffix), suffix)


def encode_animation(
    frames: Iterable[NDArray[Any]], suffix: str, frames_per_second: float
) -> bytes:
    """A loop of one or more frames, for a file whose name ends in one of ``ANIMATION_SUFFIXES``."""
    suffix = _known(suffix, ANIMATION_SUFFIXES, "an animation")
    first, *rest = images = list(_limited(frames, suffix))
    # GIF counts hundredths of a second, and browsers slow down frames shorter than two of them.
    tick, shortest = (10, 20) if suffix == ".gif" else (1, 1)
    period = max(1000 / frames_per_second, shortest)
    starts = [round(index * period / tick) * tick for index in range(len(images) + 1)]
    return _save(
        first,
        suffix,
        save_all=True,
        append_images=rest,
        duration=np.diff(starts).tolist() if rest else starts[1],
        loop=0,
        disposal=2 if first.has_transparency_data else 1,
        optimize=False,
    )


def _known(suffix: str, known: tuple[str, ...], what: str) -> str:
    if suffix.lower() not in known:
        note = f"the name must end in one of {', '.join(known)}"
        raise error("unwritable-file", f"cannot write {what} as '{suffix}'", None, note)
    return suffix.lower()


def _limited(frames: Iterable[NDArray[Any]], suffix: str) -> Iterator[Image]:
    for count, frame in enumerate(frames, 1):
        require_animation_size(count, *frame.shape[:2])
        yield _image(frame, suffix)


def _image(pixels: NDArray[Any], suffix: str) -> Image:
    from PIL import Image  # noqa: PLC0415

    image = Image.fromarray(np.array(to_bytes(pixels)))
    opaque = image.mode == "RGB" or pixels[..., 3].min() == 255
    if opaque or suffix in (".jpg", ".jpeg", ".bmp"):
        image = image.convert("RGB")
    return _dithered(image) if opaque and suffix == ".gif" else image


def _dithered(image: Image) -> Image:
    """Dithers to 192 colours that suit the large areas, and 64 that keep small details."""
    from PIL import Image  # noqa: PLC0415

    common = image.resize((96, 96), Image.Resampling.NEAREST).quantize(192)
    distinct = image.quantize(64, Image.Quantize.FASTOCTREE)
    common.putpalette([*(common.getpalette() or ()), *(distinct.getpalette() or ())])
    return image.quantize(palette=common)


def _save(image: Image, suffix: str, **options: Any) -> bytes:
    stream = io.BytesIO()
    try:
        image.save(stream, **_PILLOW_OPTIONS[suffix], **options)
    except (ValueError, OSError, RuntimeError) as failure:
        raise error("unwritable-file", f"cannot write a {suffix} file: {failure}") from None
    return sealed(stream.getvalue() + _SEAL * (suffix == ".bmp"))  # It has no field for text.
