"""Fills in the records through which a program finds its uniforms, textures and buffers."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from shaderun import ir
from shaderun.cpu.buffers import address_of
from shaderun.cpu.layout import BufferRecord, StageBindings, TextureRecord
from shaderun.cpu.pipelines import BoundReads, Pipelines
from shaderun.cpu.resources import BoundTexture, Resources
from shaderun.cpu.sampling.atlas import Atlas, Margins
from shaderun.cpu.targets import Targets
from shaderun.cpu.variants import Read
from shaderun.pipeline import Binding, Buffer, Sampler, Shading, TargetTexture


@dataclass
class Binder:
    """For one job. ``owners`` keeps the records' pointers valid."""

    pipelines: Pipelines
    resources: Resources
    targets: Targets
    copies: Mapping[Buffer, Buffer]
    """What the frame uses in place of the buffers that it writes."""
    owners: list[object] = field(default_factory=list)

    def buffers(self, shading: Shading) -> dict[ir.BufferSlot, Buffer]:
        bound = zip(shading.program.buffers, shading.buffers, strict=True)
        return {slot: self.copies.get(buffer, buffer) for slot, buffer in bound}

    def bind(self, shading: Shading, reads: BoundReads, rows: range) -> StageBindings:
        """``rows`` are the instances, or layers of groups, that the job has."""
        uniforms = np.ascontiguousarray(shading.uniforms)
        count, words = uniforms.shape
        if words < shading.program.uniform_words or not (count == 1 or count >= rows.stop):
            raise ValueError("the uniforms do not fit the program and its instances")
        stride = 4 * words if count > 1 else 0
        textures = (self._texture(read, shading.textures[number]) for number, read in reads)
        records = (TextureRecord * len(reads))(*textures)
        self.owners += uniforms, records
        start = address_of(uniforms) + stride * rows.start
        bindings = StageBindings(start, stride, ctypes.addressof(records))
        if shading.buffers:
            bound = self.buffers(shading).items()
            bindings.buffers = self.table(self.buffer(slot, each, each) for slot, each in bound)
        return bindings

    def table(self, buffers: Iterable[BufferRecord]) -> int:
        """The address of an array of the records."""
        records: Sequence[BufferRecord] = list(buffers)
        self.owners.append(table := (BufferRecord * len(records))(*records))
        return ctypes.addressof(table)

    def buffer(self, slot: ir.BufferSlot, stored: Buffer, loaded: Buffer) -> BufferRecord:
        """A load out of range reads the first element and drops it, so there is always one."""
        count = len(stored.words) // slot.stride
        source = loaded.words if count else np.zeros(slot.stride, np.uint32)
        self.owners += stored, source
        return BufferRecord(address_of(stored.words), address_of(source), count, *stored.size(slot))

    def _texture(self, read: Read, binding: Binding) -> TextureRecord:
        texture, sampler = binding
        if isinstance(texture, TargetTexture):
            atlas = self.targets.atlas(texture, Margins.of(sampler, read.dimension))
            bound = self._bound(read, sampler, atlas)
        else:
            known, key = self.resources.bound(texture), (self.pipelines, read, sampler)
            if key not in known:
                atlas = self.resources.atlas(texture, Margins.of(sampler, read.dimension))
                known[key] = self._bound(read, sampler, atlas)
            bound = known[key]
        self.owners.append(bound)
        return bound.record

    def _bound(self, read: Read, sampler: Sampler, atlas: Atlas) -> BoundTexture:
        if atlas.kind != read.dimension:
            raise ValueError(f"a {atlas.kind} texture is bound to a {read.dimension} slot")
        traits = atlas.texel_format, atlas.level_count > 1, atlas.is_solid
        reader = self.pipelines.sampler(read, sampler, *traits)
        layers, height, width = atlas.size
        rows, pitch = atlas.texels.shape[1:3]
        sizes = width, height, layers, atlas.level_count - 1, pitch, rows * pitch
        settings = sampler.level_bias, sampler.max_anisotropy
        record = TextureRecord(reader.address, address_of(atlas.texels), *sizes, *settings)
        return BoundTexture(record, (atlas, reader))
