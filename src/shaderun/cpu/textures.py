"""Pairs each of a program's texture reads with an atlas and a routine."""

from __future__ import annotations

from functools import lru_cache

from shaderun import ir
from shaderun.cpu.buffers import address_of
from shaderun.cpu.keys import RoutineKind
from shaderun.cpu.layout import TextureRecord
from shaderun.cpu.machine import Machine
from shaderun.cpu.routines import Routine, routine
from shaderun.cpu.sampling.atlas import Atlas, Margins
from shaderun.cpu.variants import Read, SamplerVariant, TexelFormat
from shaderun.pipeline import Address, Filter, Sampler

_KEPT_IN_MEMORY = 256


def margins_for(sampler: Sampler, dimension: ir.Dimension) -> Margins:
    """Only what matters, so that samplers share atlases and routines wherever they can."""
    axes = {ir.Dimension.TEX_CUBE: 0, ir.Dimension.TEX_3D: 3}.get(dimension, 2)
    address = sampler.address[:axes]
    return Margins(address, sampler.border_color if Address.BORDER in address else (0, 0, 0, 0))


def texture_record(
    machine: Machine, read: Read, sampler: Sampler, atlas: Atlas
) -> tuple[TextureRecord, Routine]:
    if atlas.kind != read.dimension:
        raise ValueError(f"a {atlas.kind} texture is bound to a {read.dimension} slot")
    reader = _reader(machine, read, sampler, atlas.texel_format, atlas.level_count > 1)
    layers, height, width = atlas.size
    rows, pitch = atlas.texels.shape[1:3]
    sizes = width, height, layers, atlas.level_count - 1, pitch, rows * pitch
    record = TextureRecord(reader.address, address_of(atlas.texels), *sizes, sampler.level_bias)
    return record, reader


@lru_cache(maxsize=_KEPT_IN_MEMORY)
def _reader(
    machine: Machine, read: Read, sampler: Sampler, texel_format: TexelFormat, has_levels: bool
) -> Routine:
    filters = sampler.min_filter, sampler.mag_filter, sampler.mip_filter if has_levels else None
    address = margins_for(sampler, read.dimension).address
    if read.access in (ir.Access.GATHER, ir.Access.FETCH, ir.Access.SIZE):
        filters = Filter.LINEAR, Filter.LINEAR, None
    compare = sampler.compare if read.compares else None
    return routine(
        machine, RoutineKind.SAMPLE, SamplerVariant(read, texel_format, *filters, address, compare)
    )
