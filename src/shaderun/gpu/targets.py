"""Gives each target of a frame a surface, and each target that is read a view."""

from __future__ import annotations

from collections.abc import Container

from shaderun.gpu.device import Device, Handle
from shaderun.gpu.recycler import Recycler
from shaderun.gpu.surfaces import DEPTH_AND_STENCIL, DEPTH_ONLY, Attachments, Snapshot, Surface
from shaderun.pipeline import (
    Clear,
    Compare,
    Copy,
    Dispatch,
    Frame,
    Pass,
    RenderTarget,
    TargetTexture,
)


class Targets:
    """Surfaces are reused from the frame before, so each is cleared at its first use."""

    def __init__(
        self,
        device: Device,
        recycler: Recycler,
        encoder: Handle,
        frame: Frame,
        with_deferred: Container[RenderTarget],
    ) -> None:
        self._with_deferred = with_deferred
        self._device = device
        self._recycler = recycler
        self._encoder = encoder
        self._depth_formats = _depth_formats(frame)
        self._surfaces: dict[RenderTarget, Surface] = {}
        self._written: set[RenderTarget] = set()
        self._snapshots: dict[TargetTexture, Snapshot] = {}
        self._up_to_date: set[TargetTexture] = set()

    def surface(self, target: RenderTarget) -> Surface:
        if target not in self._written:
            self.begin_pass(target, Clear()).end()
        return self._surfaces[target]

    def begin_pass(
        self, target: RenderTarget, clear: Clear | None, deferred: bool = False
    ) -> Handle:
        if clear is None:
            self.surface(target)
        return self._to_write(target).begin_pass(self._encoder, clear, deferred)

    def copy(self, step: Copy) -> None:
        destination = self._to_write(step.destination).color.texture
        self.surface(step.source).copy_color(self._encoder, destination)

    def view(self, texture: TargetTexture, drawn: RenderTarget | None) -> Handle:
        """The texture as it is before a pass that draws to ``drawn``, or before a dispatch."""
        sources = [self.surface(target) for target in texture.targets]
        first, depth = sources[0], texture.aspect == "depth"
        in_place = len(sources) == 1 and drawn not in texture.targets
        if in_place and not (depth and first.attachments.samples > 1):
            return first.depth if depth else first.color
        if texture not in self._snapshots:
            self._snapshots[texture] = self._recycler.take(
                (first.size, first.attachments.color, len(sources), depth),
                lambda: Snapshot(self._device, first, len(sources), depth),
            )
        if texture not in self._up_to_date:
            self._snapshots[texture].fill(self._encoder, sources)
            self._up_to_date.add(texture)
        return self._snapshots[texture].view

    def _to_write(self, target: RenderTarget) -> Surface:
        self._up_to_date = {each for each in self._up_to_date if target not in each.targets}
        self._written.add(target)
        return self.allocate(target)

    def allocate(self, target: RenderTarget) -> Surface:
        """The surface, which may still hold an earlier frame."""
        if target not in self._surfaces:
            depth = self._depth_formats.get(target, None if target.format else DEPTH_ONLY)
            attachments = Attachments(target.format, depth, target.samples)
            shape = (target.width, target.height), attachments, target in self._with_deferred
            self._surfaces[target] = self._recycler.take(
                shape, lambda: Surface(self._device, *shape)
            )
        return self._surfaces[target]


def _depth_formats(frame: Frame) -> dict[RenderTarget, str]:
    """The depth format of each target that needs one. An image effect is faster without depth."""
    formats: dict[RenderTarget, str] = {}
    for step in frame.steps:
        reads = step.shading.target_textures if isinstance(step, Dispatch) else []
        if isinstance(step, Pass):
            for draw in step.draws:
                if draw.state.stencil:
                    formats[step.target] = DEPTH_AND_STENCIL
                elif draw.state.depth_compare is not Compare.ALWAYS:
                    formats.setdefault(step.target, DEPTH_ONLY)
                reads += draw.target_textures
        for read in reads:
            if read.aspect == "depth":
                formats = dict.fromkeys(read.targets, DEPTH_ONLY) | formats
    return formats
