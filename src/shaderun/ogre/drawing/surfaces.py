"""What a compositor draws to, and the passes of a frame that do so."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shaderun import hlsl, ir
from shaderun.diagnostics import Span, error, unsupported
from shaderun.files import packaged_source
from shaderun.ogre.declarations.compositors import ALL_BUFFERS
from shaderun.pipeline import (
    Clear,
    Compare,
    Copy,
    Cull,
    Draw,
    Pass,
    RenderState,
    RenderTarget,
    Shading,
    Stencil,
    StencilFace,
    StencilOp,
    Step,
    TargetTexture,
    pack_uniforms,
)
from shaderun.pipeline.color_targets import repeated_on
from shaderun.rendering import Renderer
from shaderun.rendering.full_screen import SCREEN_QUAD


@dataclass(frozen=True, eq=False)
class Surface:
    """A target for each of its colour textures, and the channels that each of them has.

    Those of one size and ``depth_pool`` share a depth buffer, unless that is 0.
    """

    name: str
    targets: tuple[RenderTarget, ...]
    channels: tuple[str, ...]
    depth_pool: int = 0
    has_depth_texture: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.targets[0].width, self.targets[0].height

    @property
    def depth_buffer(self) -> object:
        return (self.depth_pool, self.size, self.targets[0].samples) if self.depth_pool else self


class Recorder:
    """Gathers clears and draws into passes, one for each colour target of a surface.

    Every target of a frame has a depth buffer of its own. Where surfaces share one, the draws that
    filled it are repeated without colour.
    """

    def __init__(self, renderer: Renderer) -> None:
        self.steps: list[Step] = []
        self._renderer = renderer
        self._begun: set[Surface] = set()
        self._depths: dict[object, tuple[Surface, Clear, list[Draw]]] = {}
        """For each depth buffer: the surface that has it, and what made its contents."""
        self._stenciled: set[Surface] = set()

    def clear(self, surface: Surface, clear: Clear, buffers: Collection[str]) -> None:
        if "depth" in buffers:
            self._depths[surface.depth_buffer] = surface, clear, []
        in_use = ALL_BUFFERS if surface in self._stenciled else ALL_BUFFERS[:2]
        if surface not in self._begun or all(each in buffers for each in in_use):
            color = clear.color if "colour" in buffers else Clear().color
            self._add(surface, (), clear._replace(color=color))
        else:
            self._add(surface, (self._clearing(clear, buffers),))

    def draw(self, surface: Surface, draws: Iterable[Draw], shares_depth: bool = False) -> None:
        """With ``shares_depth``, the draws are tested against what other surfaces drew."""
        draws = tuple(draws)
        if shares_depth:
            owner, clear, earlier = self._depths.get(surface.depth_buffer, (surface, Clear(), []))
            self._depths[surface.depth_buffer] = surface, clear, [*earlier, *draws]
            if owner is not surface:
                again = (_with_channels(each, "") for each in earlier)
                draws = (self._clearing(clear, ALL_BUFFERS[1:]), *again, *draws)
        self._add(surface, draws)

    def texture(self, surface: Surface, index: int, drawn: Surface, span: Span) -> TargetTexture:
        """One of a surface's textures, as a draw to the surface ``drawn`` reads it."""
        colors = [each for each in surface.targets if each.format]
        if index >= len(colors) + surface.has_depth_texture:
            raise error("bad-argument", f"'{surface.name}' has no texture {index}", span)
        self.begin(surface)
        if index == len(colors):
            if surface is drawn:
                raise unsupported("a pass that reads its own depth", span)
            return TargetTexture(surface.targets[:1], "depth")
        if surface is not drawn:
            return TargetTexture((colors[index],))
        self.steps.append(copy := Copy(colors[index], replace(colors[index], samples=1)))
        return TargetTexture((copy.destination,))

    def begin(self, surface: Surface) -> None:
        """A surface starts out black."""
        if surface not in self._begun:
            self._add(surface, ())

    def _add(self, surface: Surface, draws: tuple[Draw, ...], clear: Clear | None = None) -> None:
        if surface not in self._begun:
            self._begun.add(surface)
            clear = clear or Clear()
        if any(each.state.stencil for each in draws):
            self._stenciled.add(surface)
        whole = Pass(surface.targets[0], draws, clear, surface.name)
        for index, (target, channels) in enumerate(
            zip(surface.targets, surface.channels, strict=True)
        ):
            step = repeated_on(whole, target, index) if index else whole
            if channels != "rgba":
                own = tuple(_with_channels(each, channels) for each in step.draws)
                step = replace(step, draws=own, clear=clear and _cleared_to(clear, channels))
            self._append(step)

    def _append(self, step: Pass) -> None:
        """Draws join the last pass if they can, since each pass stores its whole target."""
        last = self.steps[-1] if self.steps else None
        if isinstance(last, Pass) and last.target is step.target:
            draws = step.draws if step.clear else last.draws + step.draws
            self.steps[-1] = replace(last, draws=draws, clear=step.clear or last.clear)
        else:
            self.steps.append(step)

    def _clearing(self, clear: Clear, buffers: Collection[str]) -> Draw:
        """A draw that clears some of the buffers."""
        values = {"color": clear.color, "depth": clear.depth}
        vertex, fragment = (
            Shading(each, pack_uniforms(each, lambda uniform: np.array(values[uniform.name])))
            for each in self._renderer.constant(_clearing_programs)
        )
        face = StencilFace(on_pass=StencilOp.REPLACE)
        state = RenderState(
            Cull.NONE,
            depth_compare=Compare.ALWAYS,
            depth_write="depth" in buffers,
            stencil=Stencil(clear.stencil, front=face, back=face) if "stencil" in buffers else None,
        )
        draw = Draw(SCREEN_QUAD, vertex, fragment, state, ("screen",), "clear")
        return draw if "colour" in buffers else _with_channels(draw, "")


def _with_channels(draw: Draw, channels: str) -> Draw:
    pairs = zip(draw.state.color_mask, "rgba", strict=True)
    red, green, blue, alpha = (is_written and name in channels for is_written, name in pairs)
    return replace(draw, state=replace(draw.state, color_mask=(red, green, blue, alpha)))


def _cleared_to(clear: Clear, channels: str) -> Clear:
    """A missing colour reads as 0, and a missing alpha as 1."""
    pairs = zip(clear.color, "rgba", strict=True)
    red, green, blue, alpha = (x if name in channels else float(name == "a") for x, name in pairs)
    return clear._replace(color=(red, green, blue, alpha))


def _clearing_programs() -> tuple[ir.Program, ir.Program]:
    unit = hlsl.Unit((packaged_source(Path(__file__).with_name("clear.hlsl")).whole,))
    vertex = hlsl.compile_program(unit, "place", ir.Stage.VERTEX)
    return vertex, hlsl.compile_program(unit, "fill", ir.Stage.FRAGMENT)
