"""Reads Radiance (.hdr) and OpenEXR images, whose texels are linear floats."""

from __future__ import annotations

import io
import re
import sys
from contextlib import redirect_stdout

import numpy as np

from shaderun.assets.images.texels import to_rgba
from shaderun.assets.limits import require_texture_size
from shaderun.assets.texture import Texels
from shaderun.diagnostics import unsupported

_LARGEST_HALF = 65504
_RESOLUTION = re.compile(rb"\n([-+])Y +(\d+) +([-+])X +(\d+) *\r?\n")


def read_radiance(name: str, data: bytes) -> Texels:
    from imagecodecs import rgbe_decode  # noqa: PLC0415

    resolution = _RESOLUTION.search(data, 0, 1 << 16)
    if not resolution:
        raise ValueError("its header gives no size")
    height, width = int(resolution[2]), int(resolution[4])
    require_texture_size(name, 1, height, width)
    # The library reads only the plainest header, and photo editors write comments into theirs.
    header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (height, width)
    colors = rgbe_decode(header + data[resolution.end() :])
    return to_rgba(colors[:: 1 if resolution[1] == b"-" else -1, :: int(resolution[3] + b"1")])


def read_exr(name: str, data: bytes) -> Texels:
    import OpenEXR  # noqa: PLC0415

    parts = OpenEXR.File(io.BytesIO(data), header_only=True).parts
    if len(parts) > 1 or parts[0].type() not in (OpenEXR.scanlineimage, OpenEXR.tiledimage):
        raise unsupported("deep or multi-part EXR images", name)
    (left, top), (right, bottom) = (map(int, corner) for corner in parts[0].header["dataWindow"])
    layers = -(-len(parts[0].header["channels"]) // 4)
    require_texture_size(name, layers, bottom - top + 1, right - left + 1)
    with redirect_stdout(sys.stderr):  # OpenEXR prints its errors to standard output.
        parts = OpenEXR.File(io.BytesIO(data), separate_channels=True).parts
    if not parts:
        raise ValueError("it is damaged or cut short")
    channels = parts[0].channels
    colors = [*"RGB"] if {*"RGB"} <= channels.keys() else [min(channels.keys() - {"A"} or "A")]
    wanted = [*colors, *({"A"} & channels.keys())]
    values = np.stack([channels[each].pixels for each in wanted], -1, dtype=np.float32)
    # A sun too bright for half floats is stored as infinity, which filtering would turn to NaN.
    return to_rgba(np.nan_to_num(values, copy=False, posinf=_LARGEST_HALF, neginf=-_LARGEST_HALF))
