"""What each generated routine is specialised for. Everything else reaches it as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from shaderun import ir
from shaderun.cpu.layout import ShadingOrder
from shaderun.ir.nodes import Input, Sample
from shaderun.pipeline import Address, Blend, Compare, Filter, Format, StencilFace

_SYSTEM_INPUTS = (ir.POSITION, ir.FRONT_FACING)


class RoutineKind(StrEnum):
    """``generate.WRITERS`` has a generator for each kind. A variant is a generator's arguments."""

    HELP = auto()
    SCHEDULE = auto()
    BEGIN_TILE = auto()
    FINISH_TILE = auto()
    RASTERIZE = auto()
    SHADE_VERTICES = auto()
    SHADE_QUADS = auto()
    SAMPLE = auto()
    SAMPLE_SOLID = auto()
    COMPUTE = auto()


@dataclass(frozen=True)
class ProgramKey:
    """A program as part of a variant. Programs with equal digests have equal keys."""

    digest: str
    program: ir.Program = field(compare=False, repr=False)


class Varying(NamedTuple):
    port: ir.Port
    type: ir.Type
    interpolation: ir.Interpolation

    @classmethod
    def of(cls, value: Input) -> Varying:
        return cls(value.port, value.type, value.interpolation)


class Varyings(NamedTuple):
    """What a fragment program takes from the vertices, four to a stream."""

    smooth: tuple[Varying, ...]
    flat: tuple[Varying, ...]

    @classmethod
    def read_by(cls, program: ir.Program) -> Varyings:
        used = [Varying.of(x) for x in program.inputs if x.port.semantic not in _SYSTEM_INPUTS]
        flat = tuple(each for each in used if each.interpolation is ir.Interpolation.FLAT)
        return cls(tuple(each for each in used if each not in flat), flat)

    @property
    def smooth_streams(self) -> int:
        return -(-len(self.smooth) // 4)

    @property
    def streams(self) -> list[tuple[Varying, ...]]:
        return [group[start : start + 4] for group in self for start in range(0, len(group), 4)]


class DepthStencil(NamedTuple):
    compare: Compare = Compare.ALWAYS
    write: bool = False
    faces: tuple[StencilFace, StencilFace] | None = None
    """Front and back."""


class RasterVariant(NamedTuple):
    test: DepthStencil
    order: ShadingOrder
    samples: int


class MergeVariant(NamedTuple):
    """The output merger's state. ``test`` is the late depth and stencil test, if there is one."""

    format: Format | None
    samples: int
    test: DepthStencil | None
    color_blend: Blend
    alpha_blend: Blend
    color_mask: tuple[bool, bool, bool, bool]
    alpha_to_coverage: bool

    @property
    def writes_color(self) -> bool:
        return self.format is not None and any(self.color_mask)

    @property
    def reads_color(self) -> bool:
        replaces = self.color_blend == self.alpha_blend == Blend() and all(self.color_mask)
        return self.writes_color and not replaces


COLOR_WORDS: Mapping[Format | None, int] = {
    None: 0,
    Format.RGBA8: 1,
    Format.SRGB8: 1,
    Format.RGBA16F: 4,
    Format.RGBA32F: 4,
}


class TexelFormat(StrEnum):
    """The format of an atlas's texels."""

    RGBA8 = auto()
    RGBA16 = auto()
    RGBA32F = auto()
    DEPTH = auto()

    @property
    def words(self) -> int:
        return {TexelFormat.RGBA16: 2, TexelFormat.RGBA32F: 4}.get(self, 1)


class Read(NamedTuple):
    """A way in which a program reads a texture."""

    dimension: ir.Dimension
    access: ir.Access
    compares: bool
    has_offset: bool
    gathered_channel: int | None

    @classmethod
    def of(cls, sample: Sample) -> Read:
        detail = sample.detail[0] if sample.access is ir.Access.GATHER else None
        channel = int(detail.value) if isinstance(detail, ir.Constant) else None
        dimension = sample.slot.dimension
        return cls(dimension, sample.access, sample.compare, any(sample.offset), channel)

    @property
    def channels(self) -> int:
        """How many results it has. A comparison's one stands for all four."""
        return 1 if self.compares and self.gathered_channel is None else 4

    @property
    def blends_colors(self) -> bool:
        """Whether the result is a weighted mean of texels."""
        unfiltered = ir.Access.GATHER, ir.Access.FETCH, ir.Access.SIZE
        return not self.compares and self.access not in unfiltered


def texture_reads(program: ir.Program) -> list[tuple[ir.TextureSlot, Read]]:
    """A program's distinct texture reads, in the order of its texture records."""
    return list(dict.fromkeys((sample.slot, Read.of(sample)) for sample in program.samples))


class SamplerVariant(NamedTuple):
    read: Read
    texel_format: TexelFormat
    min_filter: Filter
    mag_filter: Filter
    mip_filter: Filter | None
    address: tuple[Address, ...]
    compare: Compare | None
    anisotropic: bool

    @property
    def filtered_axes(self) -> int:
        return 3 if self.read.dimension is ir.Dimension.TEX_3D else 2
