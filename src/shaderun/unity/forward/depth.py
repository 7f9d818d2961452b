"""The passes that draw depth: for shadow maps, and for the camera's depth textures."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from shaderun.pipeline import Clear, Draw, Pass, RenderTarget
from shaderun.unity.drawing.draws import Batch, DrawContext, draw_batch
from shaderun.unity.drawing.view import FAR
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.material.binding import DrawVariant
from shaderun.unity.shader.shader import packaged_shader

FLAT_CASTER = DrawVariant(frozenset(["SHADOWS_DEPTH"]))

_DEPTH_NORMALS = Path(__file__).parent.parent / "internal" / "DepthNormals.shader"
_NOTHING_THERE = Clear((0.5, 0.5, 1.0, 1.0), depth=0.0)
_PASS_BY_RENDER_TYPE = {
    **dict.fromkeys(("opaque", "treebark", "treeopaque"), 0),
    **dict.fromkeys(("transparentcutout", "treeleaf", "treetransparentcutout", "grass"), 1),
}


def caster_draws(
    batches: list[Batch], variant: DrawVariant, context: DrawContext, flipped: bool = True
) -> Iterator[Draw]:
    for batch in batches:
        if caster := batch.material.caster:
            yield draw_batch(batch, caster, variant, context, flipped)


def depth_pass(batches: list[Batch], size: tuple[int, int], context: DrawContext) -> Pass:
    """As in Unity, it shows the opaque objects that have a ShadowCaster pass."""
    opaque = [batch for batch in batches if batch.material.is_opaque]
    draws = tuple(caster_draws(opaque, FLAT_CASTER, context))
    return Pass(RenderTarget(*size, format=None), draws, FAR, "depth texture")


def depth_normals_pass(batches: list[Batch], size: tuple[int, int], context: DrawContext) -> Pass:
    """As in Unity, it shows the objects with a known RenderType, whatever their programs do."""
    passes = packaged_shader(_DEPTH_NORMALS, BUILT_IN).active.passes
    draws = tuple(
        draw_batch(batch, passes[_PASS_BY_RENDER_TYPE[kind]], DrawVariant(), context)
        for batch in batches
        if (kind := batch.material.render_type) in _PASS_BY_RENDER_TYPE
    )
    return Pass(RenderTarget(*size), draws, _NOTHING_THERE, "depth and normals texture")
