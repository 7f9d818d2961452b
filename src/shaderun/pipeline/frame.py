"""A frame: everything that a back end needs to make one picture, as plain data.

Geometry, textures and programs are compared by identity and never change. A back end keeps its
own form of each for as long as the object lives, so engines reuse them from frame to frame.

Drawing a frame changes nothing, so it can be drawn again: its writes go to copies of its buffers.
A back end's ``run`` takes steps without a picture, and writes to their buffers in place.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.assets import Texture, Topology
from shaderun.pipeline.state import RenderState, Sampler

MAX_TARGET_SIZE = 16384

Color = tuple[float, float, float, float]
Pixels = NDArray[Any]
"""A finished picture, height x width x RGBA: uint8, or float32 from a floating-point target."""


class Format(StrEnum):
    RGBA8 = auto()
    SRGB8 = auto()
    """Stored as sRGB. Programs, blending and clear colours are linear."""
    RGBA16F = auto()
    RGBA32F = auto()
    """Cannot be multisampled."""


@dataclass(frozen=True, eq=False)
class RenderTarget:
    """Colour (unless ``format`` is None), 32-bit float depth and 8-bit stencil, for one frame."""

    width: int
    height: int
    format: Format | None = Format.RGBA8
    samples: Literal[1, 4] = 1


class TargetTexture(NamedTuple):
    """A target read as a texture of one level, as it was when the reading pass began.

    Six targets make a cube. Multisampled colour is averaged; depth is sample 0, in every channel.
    """

    targets: tuple[RenderTarget, ...]
    aspect: Literal["color", "depth"] = "color"


class Binding(NamedTuple):
    """What a program's texture slot reads. The texture has the slot's dimension."""

    texture: Texture | TargetTexture
    sampler: Sampler = Sampler()


@dataclass(frozen=True, eq=False)
class Buffer:
    """Memory that programs read and write, as a flat and contiguous array.

    Its owner may change the words between frames. A texture's texels have a ``texture_size``.
    """

    words: NDArray[np.uint32]
    texture_size: ir.Size | None = None
    contents: Literal["changing", "constant", "scratch"] = "changing"
    """A back end may keep its copy of constant words. Scratch starts every frame as zeros, and is
    read only by that frame's steps. Its ``words`` give its length, and may take up no memory."""

    def size(self, slot: ir.BufferSlot) -> ir.Size:
        """The number of the slot's elements along each axis."""
        return self.texture_size or (len(self.words) // slot.stride, 1, 1)


@dataclass(frozen=True, eq=False)
class Geometry:
    """Arrays of shape (vertices, 1 to 4) by semantic, and flat indices that are all in range."""

    attributes: Mapping[str, NDArray[np.float32]]
    indices: NDArray[np.uint32]
    topology: Topology = "triangles"
    copies: int = 1
    """It is this many copies of one mesh, in each of which primitives are numbered from 0."""

    @property
    def vertex_count(self) -> int:
        return len(self.attributes["POSITION0"])

    @property
    def vertices_per_primitive(self) -> int:
        return {"triangles": 3, "lines": 2, "points": 1}[self.topology]

    def outlines(self, triangles: NDArray[np.uint32], mode: str) -> Geometry:
        """Some of its triangles as their ``points``, or in ``wireframe``."""
        if mode == "points":
            return replace(self, indices=triangles.ravel(), topology="points")
        return replace(self, indices=triangles[:, [0, 1, 1, 2, 2, 0]].ravel(), topology="lines")


@dataclass(frozen=True, eq=False)
class Shading:
    """A program with its data.

    ``uniforms`` comes from ``pack_uniforms``: one row for each instance, or one for them all.
    ``textures`` follows ``program.textures``, and ``buffers`` follows ``program.buffers``.
    """

    program: ir.Program
    uniforms: NDArray[np.uint32]
    textures: tuple[Binding, ...] = ()
    buffers: tuple[Buffer, ...] = ()

    @property
    def target_textures(self) -> list[TargetTexture]:
        return [each.texture for each in self.textures if isinstance(each.texture, TargetTexture)]

    @property
    def written(self) -> list[Buffer]:
        """The buffers that the program writes to."""
        bound = zip(self.program.buffers, self.buffers, strict=True)
        return [buffer for slot, buffer in bound if slot in self.program.written]

    def of_object(self, row: int) -> Shading:
        """With the uniforms of one of the draw's objects."""
        return replace(self, uniforms=self.uniforms[[row]]) if len(self.uniforms) > 1 else self

    def with_program(self, new: ir.Program, added: Mapping[str, Buffer] | None = None) -> Shading:
        """The same data for a program that reads some of what this one does.

        ``added`` has any further buffers, by the names of their slots.
        """
        old = self.program
        words = [old.uniforms[each] + word for each in new.uniforms for word in range(each.size)]
        textures = tuple(self.textures[old.textures.index(slot)] for slot in new.textures)
        own, others = dict(zip(old.buffers, self.buffers, strict=True)), added or {}
        buffers = tuple(own.get(slot) or others[slot.name] for slot in new.buffers)
        return Shading(new, np.ascontiguousarray(self.uniforms[:, words]), textures, buffers)


class Scissor(NamedTuple):
    """A rectangle of pixels within a target. Each number is a multiple of 4."""

    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Draw:
    """Geometry, drawn as one instance for each of ``objects``, in order.

    Instances let an engine compute the uniforms of many similar objects with array arithmetic.
    ``objects`` and ``label`` (the material, pass and light) are names for the debugger.
    """

    geometry: Geometry
    vertex: Shading
    fragment: Shading
    state: RenderState = RenderState()
    objects: tuple[str, ...] = ("",)
    label: str = ""
    scissor: Scissor | None = None
    """Nothing is drawn outside it."""
    stages: tuple[Shading, ...] = ()
    """A hull and a domain program, a geometry program, or all three. See ``amplification``."""
    polygon_mode: str = "solid"
    """Or ``wireframe`` or ``points``, for the triangles that those stages make."""
    instances: int = 1
    """How often each object is drawn, with its own ``SV_InstanceID``. See ``instancing``."""

    @property
    def shadings(self) -> tuple[Shading, ...]:
        return self.vertex, *self.stages, self.fragment

    @property
    def target_textures(self) -> list[TargetTexture]:
        """The targets that either stage reads."""
        return self.vertex.target_textures + self.fragment.target_textures


class Clear(NamedTuple):
    color: Color = (0.0, 0.0, 0.0, 0.0)
    depth: float = 1.0
    stencil: int = 0


@dataclass(frozen=True, eq=False)
class Pass:
    """Draws whose viewport is the whole target. Without ``clear`` it continues an earlier pass."""

    target: RenderTarget
    draws: tuple[Draw, ...]
    clear: Clear | None = None
    label: str = ""


@dataclass(frozen=True, eq=False)
class Copy:
    """Keeps the present colour of ``source``, to be read later as ``destination``.

    The two have the same size and format. Only copies write to the destination.
    """

    source: RenderTarget
    destination: RenderTarget


@dataclass(frozen=True, eq=False)
class Dispatch:
    """Runs a compute program for a grid of groups. Later steps see all that it wrote.

    The uniforms have one row, or one for each layer of groups along z.
    """

    shading: Shading
    groups: ir.Size
    label: str = ""


Step = Pass | Copy | Dispatch


@dataclass(frozen=True, eq=False)
class Frame:
    """Steps in order, and the target whose stored values are the picture.

    ``opaque`` sets the picture's alpha to full, and ``upside_down`` reverses its rows.
    """

    steps: tuple[Step, ...]
    output: RenderTarget
    opaque: bool = True
    upside_down: bool = False

    def __repr__(self) -> str:
        return f"<Frame {self.output.width}x{self.output.height}, {len(self.steps)} steps>"

    @classmethod
    def of_steps(cls, steps: Sequence[Step]) -> Frame:
        """A frame for steps that make no picture. Its own is one blank pixel."""
        blank = RenderTarget(1, 1)
        return cls((*steps, Pass(blank, (), Clear())), blank)

    @cached_property
    def written(self) -> frozenset[Buffer]:
        """The buffers that any step writes to."""
        stages = [step.shading for step in self.steps if isinstance(step, Dispatch)]
        stages += (x.fragment for step in self.steps if isinstance(step, Pass) for x in step.draws)
        return frozenset(buffer for each in stages if each.buffers for buffer in each.written)

    def map_draws(self, change: Callable[[Draw], Draw]) -> Frame:
        steps = (
            replace(step, draws=tuple(map(change, step.draws))) if isinstance(step, Pass) else step
            for step in self.steps
        )
        return replace(self, steps=tuple(steps))

    def is_pictured(self, target: RenderTarget) -> bool:
        """Whether a target has colour at the picture's size, as the scene's and effects' do."""
        same_size = (target.width, target.height) == (self.output.width, self.output.height)
        return same_size and target.format is not None
