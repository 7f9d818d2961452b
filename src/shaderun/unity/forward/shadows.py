"""Shadow maps: one for a spot light, a cube for a point light, and one or cascades for the sun."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import (
    Address,
    Binding,
    Compare,
    Pass,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from shaderun.rendering import UniformGroup
from shaderun.rendering.cascades import Cascade, cascade_distances, fit_cascades
from shaderun.rendering.shadows import cube_cameras, fit_directional_light, map_width
from shaderun.scene.transforms import CLIP_TO_TEXTURE
from shaderun.unity.drawing.draws import Batch, DrawContext, biased
from shaderun.unity.drawing.lights import LightData
from shaderun.unity.drawing.view import FAR, View, camera_matrices
from shaderun.unity.forward.depth import FLAT_CASTER, caster_draws
from shaderun.unity.material.binding import DrawVariant

SHADOW_KEYWORDS = {
    "directional": frozenset(["SHADOWS_SCREEN"]),
    "spot": frozenset(["SHADOWS_DEPTH", "SHADOWS_SOFT"]),
    "point": frozenset(["SHADOWS_CUBE", "SHADOWS_SOFT"]),
}

_SIZES = {"directional": (1024, 2048), "spot": (512, 1024), "point": (512, 512)}
_LARGE_PICTURE = 1024  # From this size up, a light gets the larger of its two map sizes.
# In texels: how far from its centre each kind's filter reads, summed over the two axes.
_SLOPE_BIAS = {"directional": 2.0, "spot": 4.0, "point": 3.0}
_DEPTH_BIAS = 8192.0  # In steps of a 32-bit float: about a thousandth of the depth.
_POINT_BIAS = (0.01, 0.98)  # Taken off the distance, and then multiplied into it.
_OUTSIDE_IS_LIT = Sampler(
    mip_filter=None, address=(Address.BORDER,) * 3, compare=Compare.GREATER_EQUAL
)
_CASCADE_TEXTURES = tuple(f"unity_ShadowCascade{index}" for index in range(3))
_CASCADE_KEYWORDS = frozenset(["SHADERUN_CASCADES"])
_CUBE_CASTER = DrawVariant(frozenset(["SHADOWS_CUBE"]))


class Shadow(NamedTuple):
    """The passes that draw a light's maps, and what a draw needs to read them."""

    passes: tuple[Pass, ...]
    textures: Mapping[str, Binding]
    uniforms: UniformGroup
    keywords: frozenset[str]


def draw_shadow(light: LightData, batches: list[Batch], main: View, context: DrawContext) -> Shadow:
    """``context`` is that of the whole frame, with no view or light among its uniforms."""
    size = _SIZES[light.type][max(main.size) >= _LARGE_PICTURE]
    casters = [batch for batch in batches if batch.casts_shadows and batch.material.casts_shadows]
    variant = _CUBE_CASTER if light.type == "point" else FLAT_CASTER
    slope_bias = _SLOPE_BIAS[light.type]
    # Casters between a directional light and its near plane are pancaked onto that plane.
    pancaking = UniformGroup({"unity_LightShadowBias": (0, light.is_directional, 0, 0)})

    def draw_map(view: View, bias: float = _DEPTH_BIAS) -> Pass:
        seen = context.adding(view, light, pancaking)
        draws = tuple(
            replace(draw, state=context.renderer.recent(biased, draw.state, bias, slope_bias))
            for draw in caster_draws(casters, variant, seen, view.flipped)
        )
        return Pass(RenderTarget(size, size, format=None), draws, FAR, f"shadow map{light.label}")

    whole, *other_faces = _views(light, casters, batches, main)
    passes = [draw_map(view) for view in (whole, *other_faces)]
    textures = {"_ShadowMapTexture": _binding(*passes)}
    width = map_width(whole.projection)
    cascades: list[View] = []
    if light.is_directional and casters:
        cascades = _cascade_views(light, casters, batches, whole, size)
    for name, view in zip(_CASCADE_TEXTURES, cascades, strict=False):
        passes.append(draw_map(view, _DEPTH_BIAS * map_width(view.projection) / width))
        textures[name] = _binding(passes[-1])
    uniforms = _receiver_uniforms(light, whole, cascades, size)
    return Shadow(tuple(passes), textures, uniforms, _CASCADE_KEYWORDS if cascades else frozenset())


def _views(light: LightData, casters: list[Batch], batches: list[Batch], main: View) -> list[View]:
    if light.type == "point":
        cameras = cube_cameras(light.position, light.near, light.range)
        return [View(main.eye, main.size, *camera_matrices(each, 1), False) for each in cameras]
    if light.type == "spot":
        matrices = camera_matrices(light.camera, 1)
    else:
        matrices = fit_directional_light(
            light.direction, casters or batches, batches, main.eye, main.aspect
        )
    return [View(main.eye, main.size, *matrices, flipped=True)]


def _cascade_views(
    sun: LightData, casters: list[Batch], receivers: list[Batch], whole: View, size: int
) -> list[View]:
    """There are none if the map of the ``whole`` scene is fine enough."""
    texel = map_width(whole.projection) / size
    if not (ends := cascade_distances(receivers, whole.eye, whole.size[1], texel)):
        return []
    fitted = fit_cascades(sun.direction, casters, whole.eye, whole.aspect, ends, size)
    return [_with_depth_of(whole, each) for each in fitted]


def _with_depth_of(whole: View, cascade: Cascade) -> View:
    """A receiver has one shadow coordinate, so all of the sun's maps must measure depth alike."""
    view, projection = cascade.view.copy(), cascade.projection.copy()
    view[2], projection[2] = whole.view[2], whole.projection[2]
    return View(whole.eye, whole.size, view, projection, flipped=True)


def _binding(*passes: Pass) -> Binding:
    return Binding(TargetTexture(tuple(each.target for each in passes), "depth"), _OUTSIDE_IS_LIT)


def _receiver_uniforms(
    light: LightData, view: View, cascades: list[View], size: int
) -> UniformGroup:
    whole, *finer = (
        exact.matmul(CLIP_TO_TEXTURE, each.view_projection) for each in (view, *cascades)
    )
    near, far, texel = light.near, light.range, 1 / size
    return UniformGroup(
        {
            "unity_WorldToShadow": [whole] * 4,
            "unity_ShadowCascade_ST": [_cascade_tiling(whole, each) for each in finer],
            "_LightProjectionParams": (far / (near - far), near * far / (near - far), *_POINT_BIAS),
            "_ShadowMapTexture_TexelSize": (texel, texel, size, size),
            "_ShadowOffsets": [(x, y, 0, 0) for x, y in product((-texel / 2, texel / 2), repeat=2)],
        }
    )


def _cascade_tiling(whole: Array, cascade: Array) -> tuple[float, ...]:
    """The scale and offset between two maps, given their matrices from the world to a texture."""
    scale = exact.length(cascade[:2, :3]) / exact.length(whole[:2, :3])
    return *scale, *(cascade[:2, 3] - scale * whole[:2, 3])
