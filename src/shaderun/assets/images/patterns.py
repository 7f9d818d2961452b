"""The built-in images: plain colours, and patterns that tile.

A pattern is three channels, of red, green and blue from 0 to 255.
"""

from __future__ import annotations

import functools
from collections.abc import Callable

import numpy as np

from shaderun import cache
from shaderun.assets.images.noise import (
    Field,
    cells,
    clouds,
    coordinates,
    mix,
    noise,
    ramp,
    random_grid,
    zigzag,
)
from shaderun.assets.images.texels import pad_channels, to_bytes
from shaderun.assets.texture import Texture

_SIZE = 512
_X, _Y = coordinates(_SIZE)


def _color(digits: str) -> Field:
    return np.array(list(bytes.fromhex(digits)), np.float32).reshape(3, 1, 1)


def _between(first: str, second: str, amount: Field) -> Field:
    return mix(_color(first), _color(second), amount)


def _grain(strength: float, seed: int) -> Field:
    return 1 + strength * (noise(_SIZE, 192, 192, seed) - 0.5)


def _wobbly(strength: float, seed: int) -> tuple[Field, Field]:
    return _X + strength * clouds(_SIZE, 8, seed, 2), _Y + strength * clouds(_SIZE, 8, seed + 2, 2)


def _checker() -> Field:
    odd = (np.floor(_X * 16) + np.floor(_Y * 16)) % 2
    return _between("f2ece0", "64748b", odd)


def _grass() -> Field:
    blades = 0.6 * noise(_SIZE, 256, 40, 1) + 0.4 * noise(_SIZE, 96, 64, 2)
    return _between("2f7a2c", "8cc63f", ramp(0.25, 0.75, clouds(_SIZE, 8, 3))) * (
        0.7 + 0.6 * blades
    )


def _bricks() -> Field:
    row = np.floor(_Y * 16)
    along = _X * 12 + row % 2 / 2
    shade = random_grid(16, 12, 4)[row.astype(int), along.astype(int) % 12]
    brick = _between("a23b2a", "d9703f", shade) * (0.8 + 0.4 * clouds(_SIZE, 32, 5, 3))
    inside = ramp(0.05, 0.12, zigzag(along)) * ramp(0.08, 0.18, zigzag(_Y * 16))
    return mix(_color("d8cfc0"), brick, inside) * _grain(0.15, 6)


def _water() -> Field:
    ripples = cells(*_wobbly(0.07, 7), 10, 11)
    deep = _between("1560bd", "2fa8e0", ramp(0.1, 0.9, ripples.nearest))
    return mix(deep, _color("d6f4ff"), 0.8 * ramp(0.14, -0.04, ripples.second - ripples.nearest))


def _sand() -> Field:
    dunes = ramp(0, 1, zigzag(_Y * 16 + _X * 4 + 2 * clouds(_SIZE, 6, 14, 2)))
    return _between("dcb25c", "f5db96", dunes) * _grain(0.12, 16)


def _cobbles() -> tuple[Field, Field]:
    """The height of rounded stones, and a shade for each."""
    stones = cells(*_wobbly(0.02, 17), 12, 21)
    return ramp(0, 0.3, stones.second - stones.nearest), stones.shade


def _stones() -> Field:
    height, shade = _cobbles()
    stone = _between("6f747c", "b8b4aa", shade) * (0.8 + 0.4 * clouds(_SIZE, 32, 24, 3))
    return mix(_color("33322f"), stone, np.sqrt(height))


def _wood() -> Field:
    plank = random_grid(1, 8, 27)[0, (_X * 8).astype(int)]
    rings = zigzag(_X * 32 + 3 * noise(_SIZE, 16, 4, 28) + 5 * plank)
    fibre = 0.35 * rings + 0.3 * noise(_SIZE, 256, 12, 29) + 0.35 * plank
    return _between("5e3719", "c28a4e", fibre) * (0.4 + 0.6 * ramp(0, 0.07, zigzag(_X * 8)))


def _lava() -> Field:
    plates = cells(*_wobbly(0.05, 30), 8, 34)
    heat = ramp(0.35, -0.02, plates.second - plates.nearest) * (0.5 + 0.7 * clouds(_SIZE, 8, 37))
    crust = _between("1c1416", "4a3330", clouds(_SIZE, 32, 41, 3))
    return mix(
        mix(crust, _color("e8420e"), ramp(0, 0.6, heat)), _color("ffd54a"), ramp(0.55, 1, heat)
    )


def _dots() -> Field:
    across, down = zigzag(_X * 16 + np.floor(_Y * 16) % 2 / 2), zigzag(_Y * 16 + 0.5)
    return _between("7b3fb5", "fbe3f4", ramp(0.6, 0.5, np.sqrt(across * across + down * down)))


def _stripes() -> Field:
    return _between("12a594", "ff9f9a", ramp(0.45, 0.55, zigzag(_Y * 8 + zigzag(_X * 8) / 2)))


def _bumps() -> Field:
    """The normal map of ``stones``, with green pointing up the image."""
    height = _cobbles()[0]
    right = 2 * (np.roll(height, 1, axis=1) - np.roll(height, -1, axis=1))
    up = 2 * (np.roll(height, -1, axis=0) - np.roll(height, 1, axis=0))
    normal: Field = np.stack([right, up, np.ones_like(up)]) / np.sqrt(right * right + up * up + 1)
    return 127.5 * (normal + 1)


def _noise() -> Field:
    return _between("000000", "ffffff", ramp(0.1, 0.9, clouds(_SIZE, 8, 44)))


def _ramp() -> Field:
    return _between("000000", "ffffff", _X + 0 * _Y)


_PLAIN = {
    "white": (255, 255, 255, 255),
    "black": (0, 0, 0, 255),
    "gray": (128, 128, 128, 255),
    "red": (255, 0, 0, 255),
    "bump": (128, 128, 255, 255),
}
_COLORED: dict[str, Callable[[], Field]] = {  # Ordered so that neighbours look unlike.
    "checker": _checker,
    "grass": _grass,
    "bricks": _bricks,
    "water": _water,
    "sand": _sand,
    "dots": _dots,
    "wood": _wood,
    "stripes": _stripes,
    "lava": _lava,
    "stones": _stones,
}
_DRAWN = _COLORED | {"bumps": _bumps, "noise": _noise, "ramp": _ramp}

COLOR_PATTERNS = tuple(_COLORED)
PATTERNS = (*_PLAIN, *_DRAWN)


@functools.cache
def pattern(name: str) -> Texture:
    """The image for one of ``PATTERNS``."""
    if name in _PLAIN:
        return Texture((np.array(_PLAIN[name], np.uint8).reshape(1, 1, 1, 4),))

    def draw() -> bytes:
        return pad_channels(np.moveaxis(to_bytes(_DRAWN[name]() / 255), 0, -1)).tobytes()

    data = cache.remember(cache.make_key("pattern", name, cache.code_version("assets")), draw)
    return Texture((np.frombuffer(data, np.uint8).reshape(1, _SIZE, _SIZE, 4),))
