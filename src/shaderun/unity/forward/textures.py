"""The textures that the pipeline binds without drawing them.

Unity does not publish its lookup textures, so each is made from the formula that it stands for.
"""

from __future__ import annotations

import numpy as np

from shaderun import exact, ir
from shaderun.assets import Texture, TextureKind
from shaderun.exact import Array
from shaderun.pipeline import Binding, Filter, Sampler
from shaderun.rendering import Renderer
from shaderun.unity.drawing.lights import FALLOFF, LightData
from shaderun.unity.environment.probe import Environment
from shaderun.unity.material.textures import CLAMPED, default_binding

_TILED = Sampler(Filter.POINT, Filter.POINT, None)
_LINEAR_HIGHLIGHT_RANGE = 445.72  # 16 to the power of 2.2. Shaders multiply the table by 16.
_FADE_STARTS = 0.8  # As a share of a light's range, or of a spot's radius.
_BAYER_ORDER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


def frame_texture(renderer: Renderer, environment: Environment, name: str) -> Binding | None:
    if name in ("unity_SpecCube0", "unity_SpecCube1"):
        return environment.binding
    if name == "_CameraMotionVectorsTexture":
        return default_binding("black", ir.Dimension.TEX_2D, linear=False)
    if name in _LOOKUP_TEXTURES:
        make, sampler = _LOOKUP_TEXTURES[name]
        return Binding(renderer.constant(make), sampler)
    return None


def light_texture(renderer: Renderer, light: LightData, name: str) -> Binding | None:
    if name == "_LightTexture0" and light.type == "spot":
        return Binding(renderer.constant(spot_cookie), CLAMPED)
    if name in ("_LightTexture0", "_LightTextureB0"):
        return Binding(renderer.constant(falloff_table), CLAMPED)
    return None


def highlight_table() -> Texture:
    """``unity_NHxRoughness``: a normalised Phong lobe, by (R.L)^4 and 1 - smoothness.

    The exponent is a quarter of the Blinn-Phong one that Unity 5.0 gave a smoothness. The table is
    sRGB-encoded in either colour space, with its range taken out beforehand by a power of 2.2.
    Measured on Unity's previews, at smoothness 0.5 and 0.575.
    """
    alignment = np.maximum(np.arange(1024) / 1023, 1e-9)
    smoothness = 1 - np.arange(64)[:, None] / 63
    exponent = np.square(10 / exact.log2(0.968 * smoothness + 0.03)) / 4
    lobe = (exponent + 2) / (2 * np.pi) * exact.exp2(exact.log2(alignment) * exponent / 4)
    return _grey(exact.linear_to_srgb(np.minimum(lobe / _LINEAR_HIGHLIGHT_RANGE, 1))[None])


def falloff_table() -> Texture:
    """What is left of a point or spot light, by the square of distance over range."""
    squared = _centres(1024)
    start, end = _FADE_STARTS * _FADE_STARTS, squared[-1]
    fade = np.minimum((end - squared) / (end - start), 1)
    return _grey((fade / (1 + FALLOFF * squared))[None, None])


def spot_cookie() -> Texture:
    """A disc with a soft edge. Its outermost texels are dark, since reads past them are clamped."""
    across = 2 * _centres(128) - 1
    radius = np.sqrt(np.square(across) + np.square(across)[:, None])
    inside = np.clip((across[-1] - radius) / (across[-1] - _FADE_STARTS), 0, 1)
    return _grey((inside * inside * (3 - 2 * inside))[None])


def dither_mask_3d() -> Texture:
    """``_DitherMaskLOD``: 16 patterns of 4x4 pixels, from empty to full."""
    coverage = np.arange(16)[:, None, None] / 15
    return _grey(np.where(coverage > _BAYER_ORDER / 16, 1.0, 0.0), "3d")


def dither_mask_2d() -> Texture:
    """``_DitherMaskLOD2D``: the same patterns, one above another."""
    return Texture((dither_mask_3d().levels[0].reshape(1, -1, 4, 4),))


def dither_thresholds() -> Texture:
    """``unity_DitherMask``: the fade at which each of 4x4 pixels appears."""
    return _grey((_BAYER_ORDER[None] + 0.5) / 16)


def _centres(count: int) -> Array:
    return (np.arange(count) + 0.5) / count


def _grey(layers: Array, kind: TextureKind = "2d") -> Texture:
    """The value goes in all four channels: shaders of different ages read red or alpha."""
    return Texture((np.repeat(layers.astype(np.float32)[..., None], 4, axis=-1),), kind)


_LOOKUP_TEXTURES = {
    "unity_NHxRoughness": (highlight_table, CLAMPED),
    "_DitherMaskLOD": (dither_mask_3d, _TILED),
    "_DitherMaskLOD2D": (dither_mask_2d, _TILED),
    "unity_DitherMask": (dither_thresholds, _TILED),
}
