"""Reads TGA files. Pillow refuses some that engines read: 15 bits, or runs that cross rows."""

from __future__ import annotations

import struct

import numpy as np

from shaderun.assets.images.layouts import Masks
from shaderun.assets.limits import require_texture_size
from shaderun.assets.texture import Texels

_HEADER = struct.Struct("<3B2HB4x2H2B")
_INDEXED, _COLOR, _GREY, _RUN_LENGTHS = 1, 2, 3, 8
_ALPHA_BITS, _RIGHT_TO_LEFT, _TOP_TO_BOTTOM = 0xF, 0x10, 0x20
_LONGEST_ROW = 1 << 25  # Pillow counts the bits of a row in an int.

# Programs disagree on what the top bit of 16 means, so engines ignore it.
_COLORS = {
    **dict.fromkeys((15, 16), Masks(2, (0x7C00, 0x03E0, 0x001F, 0))),
    24: Masks(3, (0xFF0000, 0xFF00, 0xFF, 0)),
    32: Masks(4, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
}
_GREYS = {8: Masks(1, (0xFF, 0xFF, 0xFF, 0)), 16: Masks(2, (0xFF, 0xFF, 0xFF, 0xFF00))}
_LAYOUTS = {_INDEXED: _GREYS, _COLOR: _COLORS, _GREY: _GREYS}
_UNKNOWN = "it is damaged, or in a format that shaderun does not read"
_CUT_SHORT = "it is cut short"


def read_tga(name: str, data: bytes) -> Texels:
    """The format has no signature, so this is the reader of whatever no other one knows."""
    header = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
    label, has_palette, kind, first, count, entry_bits, width, height, bits, descriptor = header
    layout = _LAYOUTS.get(kind & ~_RUN_LENGTHS, {}).get(bits)
    entry = _COLORS.get(entry_bits)
    if not (layout and width and height) or has_palette not in ((0, 1) if entry else (0,)):
        raise ValueError(_UNKNOWN)
    require_texture_size(name, 1, height, width)
    start = _HEADER.size + label
    end = start + (entry.size(1, count) if entry and has_palette else 0)
    body, size = data[end:], layout.size(height, width)
    if kind & _RUN_LENGTHS:
        body = _unpacked(body, layout.word_size, height, width)
    if len(body) < size:
        raise ValueError(_CUT_SHORT)
    if kind & ~_RUN_LENGTHS != _INDEXED:
        texels = layout.decode(body[:size], height, width)
    elif entry and has_palette and count:
        indices = np.frombuffer(body[:size], f"<u{layout.word_size}").reshape(height, width)
        palette = entry.decode(data[start:end], 1, count)[0]
        texels = palette.take(indices.astype(np.intp) - first, axis=0, mode="clip")
    else:
        raise ValueError("it lacks its palette")
    if not (descriptor & _ALPHA_BITS or texels[..., 3].any()):  # The fourth byte is only padding.
        texels[..., 3] = 255
    down = 1 if descriptor & _TOP_TO_BOTTOM else -1
    across = -1 if descriptor & _RIGHT_TO_LEFT else 1
    return texels[::down, ::across]


def _unpacked(body: bytes, word_size: int, height: int, width: int) -> bytes:
    """Pillow's decoder is told that there is one long row, which no run can cross."""
    from PIL import Image  # noqa: PLC0415

    mode = ("L", "LA", "RGB", "RGBA")[word_size - 1]
    size = (width * height, 1) if width * height <= _LONGEST_ROW else (width, height)
    return Image.frombytes(mode, size, body, "tga_rle", mode, 1, 8 * word_size).tobytes()
