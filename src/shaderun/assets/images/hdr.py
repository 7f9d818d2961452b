"""Reads Radiance (.hdr) and OpenEXR images, whose texels are linear floats."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Collection, Mapping
from contextlib import redirect_stdout
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.assets.images.texels import finite, to_rgba
from shaderun.assets.limits import require_texture_size
from shaderun.assets.texture import Texels
from shaderun.diagnostics import unsupported

_RESOLUTION = re.compile(rb"\n([-+])Y +(\d+) +([-+])X +(\d+) *\r?\n")
_XYZ_TO_RGB = np.array(
    [(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570)]
)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)

_MAIN_LAYER = re.compile(r"(?i)(^|\.)(|rgba?|combined|beauty|color|composite|image)$")
_COLOR_NAMES = {"r": 0, "g": 1, "b": 2, "red": 0, "green": 1, "blue": 2}
_VECTOR_NAMES = {"x": 0, "y": 1, "z": 2, "u": 0, "v": 1, "w": 2}
_ALPHA_NAMES = ("a", "alpha")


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
    if b"FORMAT=32-bit_rle_xyze" in data[: resolution.start()]:
        colors = np.dstack([exact.dot(colors, row).clip(-3e38, 3e38) for row in _XYZ_TO_RGB])
    down, across = 1 if resolution[1] == b"-" else -1, 1 if resolution[3] == b"+" else -1
    return to_rgba(colors[::down, ::across])


def read_exr(name: str, data: bytes) -> Texels:
    """The main layer of the file, as large as its display window."""
    import OpenEXR  # noqa: PLC0415

    with redirect_stdout(sys.stderr):  # OpenEXR prints its errors to standard output.
        outlines = OpenEXR.File(io.BytesIO(data), header_only=True).parts
        if any(each.type() not in (OpenEXR.scanlineimage, OpenEXR.tiledimage) for each in outlines):
            raise unsupported("deep EXR images", name)
        layers = sum(-(-len(each.header["channels"]) // 4) for each in outlines)
        for each in outlines:
            require_texture_size(name, layers, *_window_size(each.header["dataWindow"]))
            require_texture_size(name, 1, *_window_size(each.header["displayWindow"]))
        parts = OpenEXR.File(io.BytesIO(data), separate_channels=True).parts
    if not parts or len(parts) < len(outlines):
        raise ValueError("it is damaged or cut short")
    part, channels = min((each for part in parts for each in _layers(part)), key=_rank)[1:]
    texels = finite(_layer_texels(channels, _window_size(part.header["dataWindow"])))
    return _in_display_window(texels, part.header, has_alpha=_alpha(channels) is not None)


def _layers(part: Any) -> list[tuple[str, Any, dict[str, Any]]]:
    """A channel is named LAYER.NAME, or NAME alone. Names are made lower case."""
    layers: dict[str, dict[str, Any]] = {}
    for full_name, channel in part.channels.items():
        layer, _, name = full_name.rpartition(".")
        layers.setdefault(layer, {})[name.lower()] = channel
    return [(layer, part, channels) for layer, channels in layers.items()]


def _rank(layer: tuple[str, Any, Collection[str]]) -> tuple[bool, ...]:
    """The lowest is the finished picture, as opposed to its depth or another pass of a render."""
    name, _, channels = layer
    has_color = not _COLOR_NAMES.keys().isdisjoint(channels) or (not name and "y" in channels)
    return not has_color, bool(name), not _MAIN_LAYER.search(name)


def _layer_texels(channels: Mapping[str, Any], size: tuple[int, int]) -> Texels:
    def values(channel: Any) -> NDArray[Any]:
        """A channel may be stored for only every second row and column."""
        pixels: NDArray[Any] = channel.pixels
        if (channel.ySampling, channel.xSampling) == (1, 1):
            return pixels
        coarse = pixels.ravel()[: size[0] // channel.ySampling * size[1] // channel.xSampling]
        rows = coarse.reshape(size[0] // channel.ySampling, -1).repeat(channel.ySampling, 0)
        return rows.repeat(channel.xSampling, 1)

    texels = np.zeros((*size, 4), np.float32)
    alpha, others = _alpha(channels), sorted(channels.keys() - _ALPHA_NAMES)
    texels[..., 3] = 1 if alpha is None else values(alpha)
    colors = {_COLOR_NAMES[each]: each for each in others if each in _COLOR_NAMES}
    vector = {_VECTOR_NAMES[each]: each for each in others if each in _VECTOR_NAMES}
    if not colors and {"y", "ry", "by"} <= channels.keys():
        texels[..., :3] = _from_chroma(*(values(channels[each]) for each in ("y", "ry", "by")))
    elif colors or 0 in vector:
        for index, each in (colors or vector).items():
            texels[..., index] = values(channels[each])
    else:
        texels[..., :3] = values(channels[others[0]] if others else alpha)[..., None]
    return texels


def _alpha(channels: Mapping[str, Any]) -> Any:
    return next((channels[each] for each in _ALPHA_NAMES if each in channels), None)


def _from_chroma(*channels: NDArray[Any]) -> NDArray[Any]:
    """Luminance, and how far red and blue are from it, as shares of it."""
    luminance, red_share, blue_share = (finite(each).astype(np.float32) for each in channels)
    red, blue = (red_share + 1) * luminance, (blue_share + 1) * luminance
    green = (luminance - red * _LUMINANCE[0] - blue * _LUMINANCE[2]) / _LUMINANCE[1]
    return np.dstack([red, green, blue])


def _window_size(window: Any) -> tuple[int, int]:
    (left, top), (right, bottom) = (map(int, corner) for corner in window)
    return bottom - top + 1, right - left + 1


def _in_display_window(texels: Texels, header: Mapping[str, Any], has_alpha: bool) -> Texels:
    """Compositors store only the part of a frame that is not empty, or a margin around it."""
    stored, shown = header["dataWindow"], header["displayWindow"]
    if np.array_equal(stored, shown):
        return texels
    height, width = _window_size(shown)
    left, top = (int(stored[0][axis]) - int(shown[0][axis]) for axis in (0, 1))
    inside = texels[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
    frame = np.full((height, width, 4), (0, 0, 0, not has_alpha), np.float32)
    frame[max(top, 0) :, max(left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    return frame
