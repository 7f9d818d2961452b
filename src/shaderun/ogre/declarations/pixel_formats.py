"""The pixel formats that a texture unit may ask for: all of Ogre's that are not compressed."""

from __future__ import annotations

import re

_PACKED = """
    L8 L16 A8 A4L4 R8 R8G8 R3G3B2 R5G6B5 B5G6R5 A4R4G4B4 A1R5G5B5 R8G8B8 B8G8R8 A8R8G8B8 A8B8G8R8
    B8G8R8A8 R8G8B8A8 X8R8G8B8 X8B8G8R8 A2R10G10B10 A2B10G10R10 R11G11B10_FLOAT R9G9B9E5_SHAREDEXP
    BYTE_LA BYTE_RGB BYTE_BGR BYTE_RGBA BYTE_BGRA SHORT_GR SHORT_RGB SHORT_RGBA
    DEPTH16 DEPTH32 DEPTH32F DEPTH24_STENCIL8
"""
_FLOAT = (f"FLOAT{bits}_{channels}" for bits in (16, 32) for channels in ("R", "GR", "RGB", "RGBA"))
_INTEGER = (
    "".join(f"{channel}{bits}" for channel in "RGBA"[:count]) + f"_{kind}"
    for kind, widths in (("UINT", (8, 16, 32)), ("SINT", (8, 16, 32)), ("SNORM", (8, 16)))
    for bits in widths
    for count in range(1, 5)
)
_CHANNELS = re.compile(r"PF_(?:BYTE_|SHORT_|FLOAT\d\d_)?([RGBALXE\d]+)(?:_[A-Z]+)?")

PIXEL_FORMATS = tuple(f"PF_{each}" for each in (*_PACKED.split(), *_FLOAT, *_INTEGER))


def kept_channels(pixel_format: str) -> str:
    """As a swizzle. The name of a format spells its channels, and luminance is taken from red."""
    spelled = _CHANNELS.fullmatch(pixel_format)
    if not spelled or pixel_format == "PF_A8":
        return "rgba"
    colors = "rrr" if "L" in spelled[1] else (x.lower() if x in spelled[1] else "0" for x in "RGB")
    return "".join(colors) + ("a" if "A" in spelled[1] else "1")
