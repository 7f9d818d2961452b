"""Stores a frame's render targets between passes.

Tiles are kept only if a later pass continues them. Rows of pixels are written out only for the
picture, and for what a later step reads as a texture. A target that is read again and again, as
by a GrabPass for each object, reuses its snapshots and writes only the tiles that changed since.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import count
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shaderun.assets import TextureKind
from shaderun.cpu import layout
from shaderun.cpu.buffers import Buffer, Buffers, address_of
from shaderun.cpu.sampling.atlas import Atlas, Margins, atlas_shape, memory_size, texels_in
from shaderun.cpu.variants import COLOR_WORDS, TexelFormat
from shaderun.diagnostics import limit_exceeded
from shaderun.pipeline import (
    Copy,
    Dispatch,
    Format,
    Frame,
    Pass,
    Pixels,
    RenderTarget,
    TargetTexture,
)

MAX_FRAME_BYTES = 3 << 30

Aspect = Literal["color", "depth", "tiles", "picture"]


class _Snapshot(NamedTuple):
    """A target as a texture. The first sampler to read it gets it without a copy."""

    atlas: Atlas
    readable: dict[Hashable, Atlas]
    """With margins filled in, by those margins and, for a cube, by its other faces."""
    buffer: Buffer
    version: int
    """That of the job which wrote it."""


class Targets:
    def __init__(self, frame: Frame, buffers: Buffers) -> None:
        self._frame, self._buffers = frame, buffers
        self._wanted = _wanted_after_each_pass(frame)
        if sum(_memory(frame, self._wanted)) > MAX_FRAME_BYTES:
            note = "draw a smaller picture, or without multisampling or HDR"
            raise limit_exceeded("the memory for a frame in bytes", MAX_FRAME_BYTES, None, note)
        self._snapshots: dict[tuple[RenderTarget, str], _Snapshot] = {}
        self._storage: dict[RenderTarget, int] = {}
        self._made: defaultdict[tuple[RenderTarget, str], list[_Snapshot]] = defaultdict(list)
        self._tile_versions: dict[RenderTarget, NDArray[np.int32]] = {}
        self._numbers, self._versions = count(), count(1)
        output = frame.output
        words = COLOR_WORDS[output.format]
        data = Buffer.of_size(output.height * output.width * 4 * words, zeroed=False).data
        element = np.uint8 if words == 1 else np.float32
        self.picture: Pixels = data.view(element).reshape(output.height, output.width, 4)

    def has_tiles(self, target: RenderTarget) -> bool:
        return target in self._storage

    def attach(self, job: layout.Job, step: Pass, is_last_job: bool) -> None:
        """Tell a job where its results go. Bind its textures first: this replaces snapshots."""
        target = step.target
        wanted = self._wanted[step] if is_last_job else {"tiles"}
        if "tiles" in wanted and target not in self._storage:
            size = job.tiles * layout.tile_size(target.samples, COLOR_WORDS[target.format])
            self._storage[target] = self._buffers.get(next(self._numbers), size).address
        job.storage = self._storage.get(target)
        job.version = next(self._versions)
        if job.clears:
            self._tile_versions[target] = np.full(job.tiles, job.version, np.int32)
        job.tile_versions = address_of(self._tile_versions[target])
        job.exported_version = 0 if "picture" in wanted else job.version
        if "picture" in wanted:
            job.picture = _image(self.picture[::-1] if self._frame.upside_down else self.picture)
            job.opaque = self._frame.opaque
        if "color" in wanted:
            job.color_texture = self._new_snapshot(job, target, "color", _color_format(target))
        if "depth" in wanted:
            job.depth_texture = self._new_snapshot(job, target, "depth", TexelFormat.DEPTH)

    def copy(self, step: Copy) -> None:
        if (step.source, "color") in self._snapshots:
            self._snapshots[step.destination, "color"] = self._snapshots[step.source, "color"]

    def atlas(self, texture: TargetTexture, margins: Margins) -> Atlas:
        try:
            first, *others = (self._snapshots[each, texture.aspect] for each in texture.targets)
        except KeyError:
            raise ValueError("the frame reads a target before it draws to it") from None
        key = margins, *(each.atlas for each in others)
        if not (others or first.readable):
            first.atlas.fill_margins(margins)
            first.readable[key] = first.atlas
        elif key not in first.readable:
            faces = [each.atlas.interior() for each in (first, *others)]
            level = np.concatenate(faces) if others else faces[0]
            kind: TextureKind = "cube" if others else "2d"
            first.readable[key] = Atlas.of_levels([level], first.atlas.texel_format, kind, margins)
        return first.readable[key]

    def _new_snapshot(
        self, job: layout.Job, target: RenderTarget, aspect: str, texel_format: TexelFormat
    ) -> layout.Image:
        size = 1, target.height, target.width
        shape = atlas_shape(*size)
        length = memory_size(shape, texel_format)
        if spare := self._take_spare(target, aspect):
            buffer, version = spare.buffer, spare.version
        else:
            buffer, version = self._buffers.get(next(self._numbers), length), 0
        job.exported_version = min(job.exported_version, version)
        texels = texels_in(buffer.data, shape, texel_format)
        snapshot = _Snapshot(Atlas(texels, texel_format, "2d", size), {}, buffer, job.version)
        self._snapshots[target, aspect] = snapshot
        self._made[target, aspect].append(snapshot)
        return _image(snapshot.atlas.interior()[0])

    def _take_spare(self, target: RenderTarget, aspect: str) -> _Snapshot | None:
        """An earlier snapshot of this target that nothing can read any more."""
        made, in_use = self._made[target, aspect], self._snapshots.values()
        for index, snapshot in enumerate(made):
            if not any(snapshot is each for each in in_use):
                return made.pop(index)
        return None


def _image(rows: Pixels) -> layout.Image:
    return layout.Image(address_of(rows), rows.strides[0])


def _wanted_after_each_pass(frame: Frame) -> dict[Pass, set[Aspect]]:
    """Walks the steps backwards, noting what is read of a target before it is next drawn to."""
    wanted: dict[Pass, set[Aspect]] = {}
    pending: dict[RenderTarget, set[Aspect]] = {frame.output: {"picture"}}
    for step in reversed(frame.steps):
        if isinstance(step, Copy):
            pending.setdefault(step.source, set()).add("color")
            continue
        if isinstance(step, Dispatch):
            read = step.shading.target_textures
        else:
            wanted[step] = pending.pop(step.target, set())
            if step.clear is None:
                pending[step.target] = {"tiles"}
            read = [each for draw in step.draws for each in draw.target_textures]
        for texture in read:
            for target in texture.targets:
                pending.setdefault(target, set()).add(texture.aspect)
    if "picture" in pending.get(frame.output, ()):
        raise ValueError("no pass draws to the frame's output")
    return wanted


def _memory(frame: Frame, wanted: dict[Pass, set[Aspect]]) -> Iterator[int]:
    """The sizes in bytes of the tiles, textures and picture that the frame stores."""
    for target in {step.target for step, aspects in wanted.items() if "tiles" in aspects}:
        each = layout.tile_size(target.samples, COLOR_WORDS[target.format]) // layout.TILE**2
        yield target.width * target.height * each
    copies = {(step.source, step.destination) for step in frame.steps if isinstance(step, Copy)}
    kept = Counter(source for source, _ in copies)
    exports = Counter((step.target, each) for step, aspects in wanted.items() for each in aspects)
    for (target, aspect), times in exports.items():
        words = {
            "picture": COLOR_WORDS[target.format],
            "color": _color_format(target).words,
            "depth": 1,
        }
        at_once = min(times, 1 + max(kept[target], 1))  # One is written while the others are read.
        yield 4 * target.width * target.height * words.get(aspect, 0) * at_once


def _color_format(target: RenderTarget) -> TexelFormat:
    return TexelFormat.RGBA8 if target.format is Format.RGBA8 else TexelFormat.RGBA32F
