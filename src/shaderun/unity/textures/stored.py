"""Reads the textures inside Unity's own assets, such as a font's atlas or a ``.cubemap``.

They are stored as a graphics card takes them, with their mipmaps and with row 0 at v = 0. In a text
asset the texels are one line of hexadecimal digits, which may be many megabytes long.
"""

from __future__ import annotations

import binascii
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from shaderun.assets import Texture, TextureKind, make_texture
from shaderun.assets.images.layouts import (
    Blocks,
    Channels,
    Masks,
    SharedExponent,
    SignedBlocks,
    SmallFloats,
    TexelLayout,
    read_levels,
)
from shaderun.assets.limits import require_texture_size
from shaderun.diagnostics import error, unsupported
from shaderun.files import Files
from shaderun.unity.project.binary_assets import is_binary, read_by_id
from shaderun.unity.textures.sampling import TextureSettings

ASSET_SUFFIXES = (
    *(".asset", ".cubemap", ".texture2d", ".texture2darray", ".texture3d"),
    *(".mat", ".fontsettings", ".prefab"),
)

_KINDS: dict[int, TextureKind] = {28: "2d", 89: "cube", 117: "3d", 187: "2d_array"}  # By class.
_MAIN_OBJECT = 100_000
_DOCUMENT = re.compile(rb"\n--- !u!(\d{1,9}) &(-?\d{1,20})")
_NUMBER = re.compile(rb"^ +(m_\w+): (-?[0-9]{0,10}\.?[0-9]{1,18})\r?$", re.MULTILINE)
_TEXELS = b"_typelessdata:"

_RGB, _RGBA, _RG, _R = (Channels("u1", count) for count in (3, 4, 2, 1))
_BGRA = Masks(4, (0xFF0000, 0xFF00, 0xFF, 0xFF000000))
_RGB565 = Masks(2, (0xF800, 0x07E0, 0x001F, 0))
_RGBA4444 = Masks(2, (0xF000, 0x0F00, 0x00F0, 0x000F))
_BY_TEXTURE_FORMAT: dict[int, TexelLayout] = {
    1: Masks(1, (0, 0, 0, 0xFF)),
    2: Masks(2, (0x0F00, 0x00F0, 0x000F, 0xF000)),
    5: Masks(4, (0xFF00, 0xFF0000, 0xFF000000, 0xFF)),
    3: _RGB,
    4: _RGBA,
    7: _RGB565,
    13: _RGBA4444,
    14: _BGRA,
    62: _RG,
    63: _R,
    **{number: Channels("<u2", count) for count, number in enumerate((9, 72, 73, 74), 1)},
    **{number: Channels("<f2", count) for number, count in ((15, 1), (16, 2), (17, 4))},
    **{number: Channels("<f4", count) for number, count in ((18, 1), (19, 2), (20, 4))},
    22: SharedExponent(),
    **{number: Blocks(bc) for bc, number in enumerate((10, 11, 12, 26, 27, 24, 25), 1)},
}
_BY_GRAPHICS_FORMAT: dict[int, TexelLayout] = {
    **{
        first + count: Channels(number_type, count + 1)
        for first, number_type in ((1, "u1"), (5, "u1"), (21, "<u2"), (45, "<f2"), (49, "<f4"))
        for count in range(4)
    },
    54: _BY_TEXTURE_FORMAT[1],
    57: _BGRA,
    59: _BGRA,
    66: _RGBA4444,
    68: _RGB565,
    73: SharedExponent(),
    74: SmallFloats(),
    75: Masks(4, (0x3FF, 0x3FF << 10, 0x3FF << 20, 0x3 << 30)),
    88: _BY_TEXTURE_FORMAT[5],
    **{96 + at: Blocks(1 + at // 2) for at in range(6)},
    102: Blocks(4),
    103: SignedBlocks(4),
    104: Blocks(5),
    105: SignedBlocks(5),
    106: Blocks(6),
    107: Blocks(-6),
    **dict.fromkeys((108, 109), Blocks(7)),
}
_SRGB_GRAPHICS_FORMATS = (1, 2, 3, 4, 57, 96, 98, 100, 108)


@dataclass(frozen=True, eq=False)
class StoredTexture:
    stored: Texture
    srgb: bool
    sampling: TextureSettings

    @property
    def has_mipmaps(self) -> bool:
        return len(self.stored.levels) > 1

    def texture(self, kind: TextureKind, linear: bool) -> Texture:
        srgb = linear and self.srgb
        return make_texture(self.stored, srgb=srgb, mipmaps=self.has_mipmaps, kind=kind)


def read_stored_texture(files: Files, path: Path, file_id: int | None) -> StoredTexture:
    """The texture with this ID, or else the first one in the file."""
    data = files.read_asset(path)
    try:
        found = _binary_object(data, file_id) if is_binary(data) else _text_object(data, file_id)
        if found is None or found[0] not in _KINDS:
            named = "" if file_id is None else f" with the fileID {file_id}"
            raise error("bad-picture", f"'{path.name}' holds no texture{named}", path)
        return _interpret(str(path), _KINDS[found[0]], found[1])
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as failure:
        detail = f"it lacks the field {failure}" if isinstance(failure, KeyError) else failure
        raise error(
            "bad-picture", f"cannot read the texture in '{path.name}': {detail}", path
        ) from None


def _binary_object(data: bytes, file_id: int | None) -> tuple[int, dict[str, Any]] | None:
    """Without an ID, the first of the IDs that Unity gives to an asset's main object."""
    *others, last = [file_id] if file_id else [number * _MAIN_OBJECT for number in _KINDS]
    for each in others:
        with suppress(ValueError):
            return _binary_object(data, each)
    number, fields = read_by_id(data, last)
    return number, {**fields, **fields.get("m_TextureSettings", {})}


def _text_object(data: bytes, file_id: int | None) -> tuple[int, dict[str, Any]] | None:
    """The class, and the fields in their order. No name is used twice, so nesting is dropped."""
    for start in _DOCUMENT.finditer(data):
        if (int(start[2]) == file_id) if file_id else (int(start[1]) in _KINDS):
            end = data.find(b"\n---", start.end())
            head, _, tail = data[start.end() : end if end >= 0 else None].partition(_TEXELS)
            digits, _, tail = tail.partition(b"\n")
            numbers = {name.decode(): float(value) for name, value in _NUMBER.findall(head + tail)}
            try:
                return int(start[1]), {**numbers, "image data": binascii.a2b_hex(digits.strip())}
            except binascii.Error:
                raise ValueError("its texels are damaged or cut short") from None
    return None


def _interpret(name: str, kind: TextureKind, fields: Mapping[str, Any]) -> StoredTexture:
    layout, srgb = _layout(name, fields)
    height, width = int(fields["m_Height"]), int(fields["m_Width"])
    layers = 6 if kind == "cube" else 1 if kind == "2d" else int(fields["m_Depth"])
    require_texture_size(name, layers, height, width)
    if min(layers, height, width) < 0 or (kind == "cube" and height != width):
        raise ValueError("its size is impossible")
    if layers and height and width:
        whole_chain = max(layers if kind == "3d" else 1, height, width).bit_length()
        count = int(fields.get("m_MipCount", whole_chain if fields.get("m_MipMap") else 1))
        data = bytes(fields["image data"])
        levels = read_levels(memoryview(data), layout, kind, (layers, height, width), count)
    else:  # The atlas of a dynamic font is empty until a script adds to it.
        levels = (np.zeros((6 if kind == "cube" else 1, 1, 1, 4), np.uint8),)
    u, v, w = (int(fields.get(f"m_Wrap{axis}", fields.get("m_WrapMode", 0))) for axis in "UVW")
    filter_mode, aniso = (int(fields.get(each, 1)) for each in ("m_FilterMode", "m_Aniso"))
    bias = float(np.nan_to_num(fields.get("m_MipBias", 0)))
    return StoredTexture(
        Texture(levels, kind), srgb, TextureSettings(filter_mode, aniso, bias, (u, v, w))
    )


def _layout(name: str, fields: Mapping[str, Any]) -> tuple[TexelLayout, bool]:
    """The layout, and whether it is sRGB.

    In 2019, the ``m_Format`` of arrays and volumes became a GraphicsFormat, and moved to the front.
    """
    names = [*fields, "m_Format", "m_Width"]
    if "m_Format" in fields and names.index("m_Format") < names.index("m_Width"):
        number, enumeration, table = int(fields["m_Format"]), "GraphicsFormat", _BY_GRAPHICS_FORMAT
        srgb = number in _SRGB_GRAPHICS_FORMATS
    else:
        number = int(fields["m_Format" if "m_Format" in fields else "m_TextureFormat"])
        enumeration, table = "TextureFormat", _BY_TEXTURE_FORMAT
        srgb = fields.get("m_ColorSpace") == 1
    if number not in table:
        note = "crunched formats and those of phones, such as ETC and ASTC, are not decoded"
        raise unsupported(f"stored textures in {enumeration} {number}", name, note)
    return table[number], srgb
