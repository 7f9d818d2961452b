"""Image effects, each drawn as ``Graphics.Blit(source, destination, material)`` draws it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from shaderun import assets
from shaderun.assets import Texture
from shaderun.pipeline import (
    Binding,
    Blend,
    Draw,
    Format,
    Geometry,
    Pass,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from shaderun.unity.binding import BoundPass, Conditions, Mode, Snapshot
from shaderun.unity.forward.depth import FAR
from shaderun.unity.forward.drawing import Supplies, draw_shape
from shaderun.unity.forward.scope import Scope
from shaderun.unity.forward.view import View
from shaderun.unity.material import Material
from shaderun.unity.shader import package_shader
from shaderun.unity.textures import CLAMPED

_COPY = Path(__file__).parent.parent / "internal" / "Copy.shader"
_AS_EFFECT = Conditions(is_effect=True)
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32)
_QUAD = Geometry(
    {"POSITION0": _CORNERS, "TEXCOORD0": _CORNERS, "COLOR0": np.ones((4, 4), np.float32)},
    np.array([0, 1, 2, 0, 2, 3], np.uint32),
)
_TRIANGLE = Geometry(
    {"POSITION0": np.array([(-1, -1), (-1, 3), (3, -1)], np.float32)}, np.arange(3, dtype=np.uint32)
)
# The unit square fills the target, at a depth that passes the usual test.
_PROJECTION = np.array([[2, 0, 0, -1], [0, 2, 0, -1], [0, 0, 0.01, 0.99], [0, 0, 0, 1]])
_UNMOVED = Scope(
    {
        "unity_ObjectToWorld": np.eye(4),
        "unity_WorldToObject": np.eye(4),
        "_RenderViewportScaleFactor": 1,
    }
)


def target_binding(target: RenderTarget) -> Binding:
    return Binding(TargetTexture((target,)), CLAMPED)


@lru_cache(maxsize=2)
def input_binding(picture: Texture, size: tuple[int, int], linear: bool) -> Binding:
    shrinks = picture.width > size[0] or picture.height > size[1]
    texture = assets.make_texture(picture, flip=True, srgb=linear, mipmaps=shrinks, kind="2d")
    return Binding(texture, Sampler(address=CLAMPED.address) if shrinks else CLAMPED)


def copy_effect(mode: Mode) -> Snapshot:
    return _copy_material().snapshot(mode)


def effect_passes(
    effects: Sequence[Snapshot],
    source: Binding,
    formats: tuple[Format, Format],
    main: View,
    supplies: Supplies,
) -> Iterator[Pass]:
    """``formats`` are those of the pictures between effects, and of the last."""
    view = View(main.eye, main.size, np.eye(4), _PROJECTION, flipped=True)
    supplies = supplies._replace(scopes=(*supplies.scopes, view, _UNMOVED))
    for index, effect in enumerate(effects, 1):
        draws = _blit(effect, source, supplies)
        if not draws or _shows_what_is_behind(draws[0]):
            draws = _blit(copy_effect(effect.mode), source, supplies) + draws
        target = RenderTarget(*main.size, formats[index == len(effects)])
        yield Pass(target, draws, FAR, f"effect {effect.name}")
        source = target_binding(target)


def _blit(effect: Snapshot, source: Binding, supplies: Supplies) -> tuple[Draw, ...]:
    """Every pass reads the same source. A GrabPass would see that picture too."""
    sources = {
        "_MainTex",
        *(each.grab.texture or "_GrabTexture" for each in effect.passes if each.grab),
    }

    def find_texture(name: str) -> Binding | None:
        return source if name in sources else supplies.find_texture(name)

    own = supplies._replace(find_texture=find_texture)
    passes = [effect.bind(each, _AS_EFFECT) for each in effect.unlit_passes]
    return tuple(draw_shape(_shape_for(each), "screen", each, own) for each in passes)


def _shape_for(bound: BoundPass) -> Geometry:
    """The Post Processing package's effects take one triangle, already in clip space."""
    has_matrix = bound.vertex.builtins & {"unity_MatrixVP", "glstate_matrix_projection"}
    return _QUAD if has_matrix or "TEXCOORD0" in bound.attributes else _TRIANGLE


def _shows_what_is_behind(draw: Draw) -> bool:
    """In Unity the destination holds what it last did, which is most often the same scene."""
    state = draw.state
    return (
        state.color_blend != Blend() or not all(state.color_mask) or draw.fragment.program.discards
    )


@cache
def _copy_material() -> Material:
    return Material(package_shader(_COPY, ()), "copy", None)
