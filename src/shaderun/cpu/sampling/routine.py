"""The routine that reads a texture for a batch of lanes.

It chooses the levels of the whole batch, then finds all its texels, then loads and blends them.
Short loops without long dependency chains keep many cache misses in flight.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import select
from shaderun.cpu.jit.builder import Module, Value
from shaderun.cpu.jit.kinds import F32, I32, POINTER
from shaderun.cpu.jit.lanes import within_fours
from shaderun.cpu.jit.records import Record
from shaderun.cpu.sampling import levels
from shaderun.cpu.sampling.coordinates import Level, footprint, texel_number
from shaderun.cpu.sampling.filtering import Channels, Texels, mix
from shaderun.cpu.shader.memory import SpillSlots
from shaderun.cpu.variants import SamplerVariant
from shaderun.ir import Access, Type
from shaderun.pipeline import Filter

# The routine's own spill slots. A footprint and a level take up to four each.
_FOOTPRINT, _LEVELS, _LEVEL_WEIGHT, _LOD, _OWN_SLOTS = 0, (4, 8), 12, 13, 14


def write_sampler(module: Module, variant: SamplerVariant) -> None:
    """``main(texture, request, result, count)``. The result is four spill slots."""
    sampler = _Sampler(module, variant)
    if variant.read.access in (Access.FETCH, Access.SIZE):
        sampler.read_unfiltered()
    else:
        sampler.read_filtered()


class _Sampler:
    def __init__(self, module: Module, variant: SamplerVariant) -> None:
        self._variant, self._axes = variant, variant.filtered_axes
        self._function = module.function("main", POINTER, POINTER, POINTER, I32)
        texture, request, result, self._count = self._function.parameters
        self._texture = Record(layout.TextureRecord, texture)
        self._width = layout.LANES if module.machine.has_masks else layout.LANES // 2
        own = self._function.buffer(_OWN_SLOTS * layout.SPILL_SLOT_SIZE)
        self._slots = request, own, result
        self._filters_differ = variant.min_filter is not variant.mag_filter
        self._chooses = variant.mip_filter is not None or self._filters_differ

    @contextmanager
    def _vectors(self, at_once: int = 1) -> Iterator[tuple[SpillSlots, SpillSlots, SpillSlots]]:
        """A loop over the batch. Gives the request, the routine's own slots, and the result."""
        with self._function.count_once_or_more(0, self._count, at_once * self._width) as first:
            request, own, result = (SpillSlots(each, first, self._width) for each in self._slots)
            yield request, own, result

    def read_filtered(self) -> None:
        if self._chooses:
            self._choose_levels()
        self._locate(0)
        with self._vectors() as (request, own, result):
            result.store(0, *self._filter(request, own))
        if self._variant.mip_filter is Filter.LINEAR:
            with self._function.when(self._is_between_levels()):
                self._locate(1)
                with self._vectors() as (request, own, result):
                    weight = own.load(_LEVEL_WEIGHT, Type.INT)
                    first_level = result.load_several(0, 4)
                    result.store(0, *mix(first_level, self._filter(request, own), weight))

    def _choose_levels(self) -> None:
        variant, texture = self._variant, self._texture
        if variant.read.access is not Access.IMPLICIT:
            with self._vectors() as (request, own, _):
                lod = levels.lod_for_lanes(variant, texture, request)
                for slot, value in self._slots_of(lod).items():
                    own.store(slot, value)
            return
        with self._vectors(4) as (request, own, _):
            lod = levels.lod_for_quads(variant, texture, [request.next(n) for n in range(4)])
            for slot, value in self._slots_of(lod).items():
                for number in range(4):
                    own.next(number).store(slot, within_fours(value, [number] * 4))

    def _slots_of(self, lod: Value) -> dict[int, Value]:
        chosen, weight = levels.choose(self._variant, self._texture, lod)
        slots = {_LOD: lod} if self._filters_differ else {}
        if len(chosen) > 1:
            slots[_LEVEL_WEIGHT] = weight
        for first, level in zip(_LEVELS, chosen, strict=False):
            slots.update(enumerate([level.start, *level.scales], first))
        return slots

    def _is_between_levels(self) -> Value:
        weights = self._function.local(self._function.constant(I32.of(self._width), 0))
        with self._vectors() as (_, own, _):
            weights.set(weights.get() | own.load(_LEVEL_WEIGHT, Type.INT))
        return weights.get().differs(0).any()

    def _locate(self, which: int) -> None:
        level = levels.level(self._texture, self._function.constant(I32, 0), self._axes)
        with self._vectors() as (request, own, _):
            if self._chooses:
                start = own.load(_LEVELS[which], Type.INT)
                level = Level(start, own.load_several(_LEVELS[which] + 1, self._axes))
            lod = own.load(_LOD) if self._filters_differ else None
            own.store(_FOOTPRINT, *footprint(self._variant, self._texture, request, level, lod))

    def _filter(self, request: SpillSlots, own: SpillSlots) -> Channels:
        weights = own.load_several(_FOOTPRINT + 1, self._axes, Type.INT)
        reference = request.load(layout.REFERENCE_SLOT) if self._variant.compare else None
        return Texels(self._variant, self._texture, own).filtered(weights, reference)

    def read_unfiltered(self) -> None:
        texture = self._texture
        with self._vectors() as (request, own, result):
            wanted = request.load(layout.DETAIL_SLOTS, Type.INT)
            exists = wanted.below(texture.last_level + 1)
            number = select(exists, wanted, 0)
            sizes = [*levels.level_sizes(texture, number, self._axes), texture.layers][:3]
            if self._variant.read.access is Access.SIZE:
                wholes = [*(select(exists, size, 0) for size in sizes), texture.last_level + 1]
                result.store(0, *[whole.to(F32) for whole in wholes])
            else:
                position = self._position(request)
                inside = reduce(operator.and_, map(Value.below, position, sizes), exists)
                past_margin = [each + int(axis < self._axes) for axis, each in enumerate(position)]
                texel = texel_number(texture, levels.level(texture, number, 0), past_margin)
                own.store(_FOOTPRINT, select(inside, texel, 0))
                channels = Texels(self._variant, texture, own).nearest()
                result.store(0, *[select(inside, channel, 0) for channel in channels])

    def _position(self, request: SpillSlots) -> list[Value]:
        read = self._variant.read
        position = request.load_several(
            layout.COORDINATE_SLOTS, read.dimension.coordinates, Type.INT
        )
        if read.has_offset:
            offsets = request.load_several(layout.OFFSET_SLOTS, self._axes, Type.INT)
            for axis, offset in enumerate(offsets):
                position[axis] += offset
        return position
