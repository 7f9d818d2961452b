"""Image effects, each drawn as ``Graphics.Blit(source, destination, material)`` draws it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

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
from shaderun.rendering import UniformGroup
from shaderun.rendering.full_screen import SCREEN_QUAD, copy_draw
from shaderun.unity.drawing.draws import DrawContext, draw_shape
from shaderun.unity.drawing.view import FAR, View
from shaderun.unity.material.binding import BoundPass, DrawVariant, MaterialState
from shaderun.unity.material.textures import CLAMPED

_AS_EFFECT = DrawVariant(is_effect=True)
_TRIANGLE = Geometry(
    {"POSITION0": np.array([(-1, -1), (-1, 3), (3, -1)], np.float32)}, np.arange(3, dtype=np.uint32)
)
# The unit square fills the target, at a depth that passes the usual test.
_PROJECTION = np.array([[2, 0, 0, -1], [0, 2, 0, -1], [0, 0, 0.01, 0.99], [0, 0, 0, 1]])
_UNMOVED = UniformGroup(
    {
        "unity_ObjectToWorld": np.eye(4),
        "unity_WorldToObject": np.eye(4),
        "_RenderViewportScaleFactor": 1,
    }
)


def target_binding(target: RenderTarget) -> Binding:
    return Binding(TargetTexture((target,)), CLAMPED)


def input_binding(image: Texture, size: tuple[int, int], linear: bool) -> Binding:
    shrinks = image.width > size[0] or image.height > size[1]
    texture = assets.make_texture(image, flip=True, srgb=linear, mipmaps=shrinks, kind="2d")
    return Binding(texture, Sampler(address=CLAMPED.address) if shrinks else CLAMPED)


def effect_passes(
    effects: Sequence[MaterialState],
    source: Binding,
    formats: tuple[Format, Format],
    main: View,
    context: DrawContext,
) -> Iterator[Pass]:
    """``formats`` are those of the pictures between effects, and of the last."""
    context = context.adding(View(main.eye, main.size, np.eye(4), _PROJECTION, True), _UNMOVED)
    for index, effect in enumerate(effects, 1):
        draws = _blit(effect, source, context)
        if not draws or _shows_what_is_behind(draws[0]):
            draws = copy_draw(context.renderer, source), *draws
        target = RenderTarget(*main.size, formats[index == len(effects)])
        yield Pass(target, draws, FAR, f"effect {effect.name}")
        source = target_binding(target)


def _blit(effect: MaterialState, source: Binding, context: DrawContext) -> tuple[Draw, ...]:
    """Every pass reads the same source. A GrabPass would see that picture too."""
    grabbed = (each.grab.texture or "_GrabTexture" for each in effect.passes if each.grab)
    sources = {"_MainTex", *grabbed}

    def find_texture(name: str) -> Binding | None:
        return source if name in sources else context.find_texture(name)

    own = context._replace(find_texture=find_texture)
    passes = [effect.bind(each, _AS_EFFECT) for each in effect.unlit_passes]
    return tuple(draw_shape(_shape_for(each), "screen", each, own) for each in passes)


def _shape_for(bound: BoundPass) -> Geometry:
    """The Post Processing package's effects take one triangle, already in clip space."""
    has_matrix = bound.vertex.builtins & {"unity_MatrixVP", "glstate_matrix_projection"}
    return SCREEN_QUAD if has_matrix or "TEXCOORD0" in bound.attributes else _TRIANGLE


def _shows_what_is_behind(draw: Draw) -> bool:
    """Unity leaves the destination's old contents there, which are usually the same scene."""
    state = draw.state
    return (
        state.color_blend != Blend() or not all(state.color_mask) or draw.fragment.program.discards
    )
