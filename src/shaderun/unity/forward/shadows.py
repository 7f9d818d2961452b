"""Shadow maps: one for a directional or spot light, and a cube of them for a point light."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import (
    Address,
    Binding,
    Compare,
    Pass,
    RenderState,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from shaderun.unity.binding import Conditions
from shaderun.unity.forward.batches import Batch
from shaderun.unity.forward.depth import FAR, FLAT_CASTER, caster_draws
from shaderun.unity.forward.drawing import Supplies
from shaderun.unity.forward.lamps import Lamp
from shaderun.unity.forward.scope import Scope
from shaderun.unity.forward.view import CUBE_FACES, View, rigid_inverse
from shaderun.world import Camera, projection_matrix, view_matrix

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
_MARGIN = 0.1  # Of a box's size: room for vertex programs that move vertices outward.
_OUTSIDE_IS_LIT = Sampler(
    mip_filter=None, address=(Address.BORDER,) * 3, compare=Compare.GREATER_EQUAL
)
_CUBE_CASTER = Conditions(frozenset(["SHADOWS_CUBE"]))
_CLIP_TO_TEXTURE = np.array([[0.5, 0, 0, 0.5], [0, -0.5, 0, 0.5], [0, 0, 1, 0], [0, 0, 0, 1]])


class Shadow(NamedTuple):
    passes: tuple[Pass, ...]
    binding: Binding
    scope: Scope


def draw_shadow(lamp: Lamp, batches: list[Batch], main: View, supplies: Supplies) -> Shadow:
    """``supplies`` are those of the whole frame, with no view or light among them."""
    size = _SIZES[lamp.type][max(main.size) >= _LARGE_PICTURE]
    casters = [batch for batch in batches if batch.material.casts_shadows]
    if lamp.type == "point":
        views = _cube_views(lamp, main)
    elif lamp.type == "spot":
        views = [View.through(lamp.camera, 1, main)]
    else:
        views = [_sun_view(lamp, casters or batches, batches, main)]
    conditions = _CUBE_CASTER if lamp.type == "point" else FLAT_CASTER
    # Casters between the sun and its near plane are flattened onto that plane.
    flattening = Scope({"unity_LightShadowBias": (0, lamp.is_directional, 0, 0)})
    passes = []
    for view in views:
        seen = supplies._replace(scopes=(*supplies.scopes, view, lamp, flattening))
        draws = tuple(
            replace(draw, state=_biased(draw.state, _SLOPE_BIAS[lamp.type]))
            for draw in caster_draws(casters, conditions, seen, view.flipped)
        )
        passes.append(
            Pass(RenderTarget(size, size, format=None), draws, FAR, f"shadow map{lamp.label}")
        )
    texture = TargetTexture(tuple(each.target for each in passes), "depth")
    scope = _receiver_scope(lamp, views[0], size)
    return Shadow(tuple(passes), Binding(texture, _OUTSIDE_IS_LIT), scope)


@lru_cache(maxsize=64)
def _biased(state: RenderState, slope: float) -> RenderState:
    depth_bias, slope_bias = state.depth_bias - _DEPTH_BIAS, state.slope_bias - slope
    return replace(state, depth_bias=depth_bias, slope_bias=slope_bias)


def _receiver_scope(lamp: Lamp, view: View, size: int) -> Scope:
    near, far, texel = lamp.near, lamp.range, 1 / size
    return Scope(
        {
            "unity_WorldToShadow": [exact.matmul(_CLIP_TO_TEXTURE, view.view_projection)] * 4,
            "_LightProjectionParams": (far / (near - far), near * far / (near - far), *_POINT_BIAS),
            "_ShadowMapTexture_TexelSize": (texel, texel, size, size),
            "_ShadowOffsets": [(x, y, 0, 0) for x, y in product((-texel / 2, texel / 2), repeat=2)],
        }
    )


def _cube_views(lamp: Lamp, main: View) -> list[View]:
    x, y, z = lamp.position
    cameras = (
        Camera(lamp.position, (x + dx, y + dy, z + dz), up, 90, near=lamp.near, far=lamp.range)
        for (dx, dy, dz), up in CUBE_FACES
    )
    return [View.through(camera, 1, main, flipped=False) for camera in cameras]


def _sun_view(lamp: Lamp, casters: list[Batch], receivers: list[Batch], main: View) -> View:
    """As wide as is needed for the shadows in sight, and deep enough for every object."""
    view = view_matrix(Camera((0, 0, 0), lamp.direction), left_handed=True)
    low, high = _bounds(casters, view)
    deepest, highest = _bounds(receivers, view)
    sight = _visible_corners(receivers, main, view)
    low = np.minimum(np.maximum(low, sight.min(axis=0)), high)
    high = np.maximum(np.minimum(high, sight.max(axis=0)), low)
    depth = max(*(highest - deepest), 1e-3)
    view[:3, 3] = -(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -(highest[2] + depth)
    width, height, _ = np.maximum(high - low, 1e-3).tolist()
    box = Camera((0, 0, 0), ortho_size=height / 2, near=0, far=3 * depth)
    projection = projection_matrix(box, width / height, reversed_depth=True)
    return View(main.eye, main.size, view, projection, flipped=True)


def _bounds(batches: list[Batch], view: Array) -> tuple[Array, Array]:
    """The corners of a box, in a view's space, round the objects."""
    centres, extents = (np.concatenate([each.boxes[part] for each in batches]) for part in (0, 1))
    middles = exact.dot(view[:3, :3], centres[:, None]) + view[:3, 3]
    halves = exact.dot(np.abs(view[:3, :3]), extents[:, None]) * (1 + 2 * _MARGIN)
    return np.nan_to_num(middles - halves).min(axis=0), np.nan_to_num(middles + halves).max(axis=0)


def _visible_corners(batches: list[Batch], main: View, view: Array) -> Array:
    """In ``view``, the corners of the slice of the camera's frustum that has objects in it."""
    eye = main.eye
    farthest, nearest = (-corner[2] for corner in _bounds(batches, main.view))
    corners = []
    for depth in (max(nearest, eye.near), min(farthest, eye.far)):
        up = eye.ortho_size or depth * exact.tan_degrees(eye.fov / 2)
        corners += [(x * up * main.aspect, y * up, -depth, 1) for x in (-1, 1) for y in (-1, 1)]
    to_light = exact.matmul(view, rigid_inverse(main.view))
    return exact.dot(to_light[:3], np.array(corners)[:, None])
