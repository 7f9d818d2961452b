"""The target that a scene is drawn to, and its way to the finished picture."""

from __future__ import annotations

from functools import cache

import numpy as np

from shaderun import exact, fixed_function
from shaderun.pipeline import (
    Binding,
    Clear,
    Cull,
    Draw,
    Filter,
    Format,
    Frame,
    Geometry,
    Pass,
    RenderState,
    RenderTarget,
    Sampler,
    Shading,
    TargetTexture,
    pack_uniforms,
)
from shaderun.world import World

_TEXTURED = fixed_function.Description((fixed_function.Stage(),))


def frame_of(draws: tuple[Draw, ...], world: World) -> Frame:
    """The linear colour space is what Ogre calls hardware gamma."""
    red, green, blue, alpha = (*world.background, 0.0 if world.alpha else 1.0)[:4]
    stored = Format.RGBA8
    if world.color_space == "linear":
        stored = Format.SRGB8
        red, green, blue = exact.srgb_to_linear((red, green, blue)).tolist()
    target = RenderTarget(*world.size, Format.RGBA16F if world.hdr else stored, world.samples)
    steps = [Pass(target, draws, Clear((red, green, blue, alpha)), "scene")]
    if world.hdr:
        steps.append(
            Pass(RenderTarget(*world.size, stored), (_copy_of(target),), Clear(), "output")
        )
    return Frame(tuple(steps), steps[-1].target, opaque=not world.alpha)


def _copy_of(target: RenderTarget) -> Draw:
    vertex = fixed_function.vertex_program(_TEXTURED)
    fragment = fixed_function.fragment_program(_TEXTURED)
    source = Binding(TargetTexture((target,)), Sampler(Filter.POINT, Filter.POINT, None))
    return Draw(
        _whole_view(),
        Shading(vertex, pack_uniforms(vertex, lambda uniform: np.eye(4))),
        Shading(fragment, pack_uniforms(fragment, lambda uniform: np.ones(4)), (source,)),
        RenderState(cull=Cull.NONE),
        label="copy to the picture",
    )


@cache
def _whole_view() -> Geometry:
    positions = np.array([(-1, 1, 0), (3, 1, 0), (-1, -3, 0)], np.float32)
    coordinates = np.array([(0, 0), (2, 0), (0, 2)], np.float32)
    return Geometry(
        {"POSITION0": positions, "TEXCOORD0": coordinates}, np.arange(3, dtype=np.uint32)
    )
