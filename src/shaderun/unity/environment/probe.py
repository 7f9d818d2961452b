"""Turns a scene's environment into what shaders read: harmonics, colours and a reflection cube."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shaderun import assets, cache as disk, exact
from shaderun.assets import Texture
from shaderun.configuration import ColorSpace
from shaderun.exact import Array
from shaderun.pipeline import Address, Binding, Filter, Sampler
from shaderun.rendering import UniformGroup
from shaderun.scene import Vector
from shaderun.unity.environment.harmonics import (
    HARMONIC_NAMES,
    average,
    cube_harmonics,
    evaluate,
    flat_harmonics,
    light_harmonics,
)
from shaderun.unity.environment.reflection import Colors, blur_levels

Halves = NDArray[np.float16]

PROBE_SIZE = 128
_PROBE_SIZES = tuple(PROBE_SIZE >> level for level in range(8))
_HARMONICS_LEVEL = 3
_TRILINEAR = Sampler(mip_filter=Filter.LINEAR, address=(Address.CLAMP,) * 3)
_LARGEST_HALF = float(np.finfo(np.float16).max)


class Environment(UniformGroup):
    """Its uniforms are the ``harmonics``, which are linear.

    Everything else is in the project's colour space: the two cubes, and the ``lights``, which are
    the mean of the ambient light and the light on a surface that faces up, sideways and down.
    """

    def __init__(
        self, harmonics: Array, reflection: Texture, backdrop: Texture | None, lights: Array
    ) -> None:
        super().__init__(dict(zip(HARMONIC_NAMES, harmonics, strict=True)))
        self.harmonics, self.reflection, self.backdrop = harmonics, reflection, backdrop
        self.ambient, self.sky, self.equator, self.ground = lights.tolist()
        self.binding = Binding(reflection, _TRILINEAR)


def flat_environment(color: Vector, color_space: ColorSpace) -> Environment:
    """``color`` is as a scene gives it, in sRGB."""
    light = exact.srgb_to_linear(color)
    shown = color if color_space == "gamma" else light
    reflection = _cube([np.broadcast_to(shown, (6, 1, 1, 3))])
    return Environment(flat_harmonics(light), reflection, None, np.array([shown] * 4))


def graded_environment(
    sky: Vector, equator: Vector, ground: Vector, color_space: ColorSpace
) -> Environment:
    """The light from the equator is everywhere, and the others are what differs above and below."""
    colors = np.array([sky, equator, ground])
    above, around, below = light = exact.srgb_to_linear(colors)
    poles = light_harmonics((0, 1, 0), above - around) + light_harmonics((0, -1, 0), below - around)
    lights = (colors if color_space == "gamma" else light)[[0, 0, 1, 2]]
    reflection = flat_environment(equator, color_space).reflection
    return Environment(flat_harmonics(around) + poles, reflection, None, lights)


def dimmed(environment: Environment, intensity: float, color_space: ColorSpace) -> Environment:
    """Its ambient light times an intensity, which is in sRGB as a colour is."""
    factor = float(exact.srgb_to_linear(intensity))
    lights = np.array(
        [environment.ambient, environment.sky, environment.equator, environment.ground]
    )
    shown = lights * (intensity if color_space == "gamma" else factor)
    return Environment(
        environment.harmonics * factor, environment.reflection, environment.backdrop, shown
    )


def panorama_environment(image: Texture, color_space: ColorSpace) -> Environment:
    """An image of longitude and latitude, or a cube in any layout. All but floats are sRGB."""
    cube = assets.make_texture(image, kind="cube", mipmaps=False)
    sharp = _probe_sized(cube)
    mipmaps = assets.make_texture(_cube([sharp])).levels
    colors = [np.asarray(level[..., :3], np.float32) for level in mipmaps]
    vectors = cube_harmonics(colors[_HARMONICS_LEVEL].astype(np.float64))
    reflection = _cube([_encoded(level, color_space) for level in _blurred(colors)])

    if cube.levels[0].dtype != np.float32:
        backdrop = Texture(cube.levels, "cube", srgb=color_space == "linear")
    else:
        backdrop = _cube([_encoded(_as_halves(cube.levels[0][..., :3]), color_space)])

    up, down, *sides = (
        evaluate(vectors, normal)
        for normal in ((0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))
    )
    lights = np.maximum([average(vectors), up, np.mean(sides, axis=0), down], 0)
    shown = exact.linear_to_srgb(lights) if color_space == "gamma" else lights
    return Environment(vectors, reflection, backdrop, shown)


def _probe_sized(cube: Texture) -> Halves:
    """The cube's linear colours, at the size of a reflection probe."""
    size = PROBE_SIZE
    levels = assets.make_texture(cube, srgb=True, mipmaps=cube.width >= 2 * size).levels
    texels = levels[max(1, cube.width // size).bit_length() - 1][..., :3]
    nearest = (2 * np.arange(size) + 1) * texels.shape[1] // (2 * size)
    texels = texels[:, nearest][:, :, nearest]
    if texels.dtype == np.uint8:
        return _as_halves(exact.SRGB_LEVELS)[texels.astype(np.uint8)]
    return _as_halves(assets.to_floats(texels))


def _blurred(mipmaps: list[Colors]) -> list[Halves]:
    def blur() -> bytes:
        return b"".join(_as_halves(level).tobytes() for level in blur_levels(mipmaps)[1:])

    sharp = _as_halves(mipmaps[0])
    version = disk.code_version("unity/environment", "assets")
    key = disk.make_key("reflection", version, sharp.tobytes())
    sizes = _PROBE_SIZES[1:]
    ends = np.cumsum([6 * size * size * 3 for size in sizes])
    parts = np.split(np.frombuffer(disk.remember(key, blur), np.float16), ends[:-1])
    return [sharp, *(part.reshape(6, n, n, 3) for part, n in zip(parts, sizes, strict=True))]


def _as_halves(colors: NDArray[Any]) -> Halves:
    """Light as 16-bit floats, which halve the cache and can index a table. NaN counts as dark."""
    halves: Halves = np.abs(np.fmin(np.fmax(colors, 0), _LARGEST_HALF)).astype(np.float16)
    return halves


def _encoded(light: Halves, color_space: ColorSpace) -> NDArray[Any]:
    return _srgb_of_every_half()[light.view(np.uint16)] if color_space == "gamma" else light


@cache
def _srgb_of_every_half() -> Colors:
    infinity = np.float16(np.inf).view(np.uint16)
    halves = np.arange(infinity, dtype=np.uint16).view(np.float16)
    return exact.linear_to_srgb(halves).astype(np.float32)


def _cube(levels: list[NDArray[Any]]) -> Texture:
    """An opaque cube of floats from levels in the shape (6, size, size, 3)."""
    opaque = tuple(np.ones((*level.shape[:3], 4), np.float32) for level in levels)
    for texels, level in zip(opaque, levels, strict=True):
        texels[..., :3] = level
    return Texture(opaque, "cube")
