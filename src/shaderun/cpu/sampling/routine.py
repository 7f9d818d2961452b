"""The routine that reads a texture for a batch of lanes.

It chooses the levels of the whole batch, then finds all its texels, then loads and blends them.
Short loops without long dependency chains keep many cache misses in flight.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, reduce

from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import elementwise, lerp, maximum, minimum, select
from shaderun.cpu.jit.builder import Local, Module, Value
from shaderun.cpu.jit.kinds import F32, I32, I64, POINTER
from shaderun.cpu.jit.lanes import are_consecutive, over_lanes, vector_of, within_fours
from shaderun.cpu.jit.records import Record
from shaderun.cpu.sampling import levels, window
from shaderun.cpu.sampling.anisotropy import Taps, taps_and_lod
from shaderun.cpu.sampling.coordinates import WEIGHT_ONE, Level, footprint, texel_number
from shaderun.cpu.sampling.filtering import PLACES, Channels, Texels, decode, mix
from shaderun.cpu.shader.memory import SpillSlots
from shaderun.cpu.variants import SamplerVariant, TexelFormat
from shaderun.ir import Access, Type
from shaderun.pipeline import HIGHEST_ANISOTROPY, Filter

# The routine's own spill slots. A footprint and a level take up to four each.
_FOOTPRINT, _LEVELS, _LEVEL_WEIGHT, _LOD, _OWN_SLOTS = 0, (4, 8), 12, 13, 14
# Anisotropic reads also keep their taps, the weight of the present read, and that of all so far.
_TAPS, _WEIGHT, _TOTAL_WEIGHT, _ANISOTROPIC_SLOTS = 14, 17, 18, 19
_PARAMETERS = POINTER, POINTER, POINTER, POINTER, I32


def write_sampler(module: Module, variant: SamplerVariant) -> None:
    """``main(texture, slots, request, result, count)``.

    The request has the offset in ``slots`` of each operand. The result is a slot for each channel.
    """
    sampler = _Sampler(module, variant)
    if variant.read.access in (Access.FETCH, Access.SIZE):
        sampler.read_unfiltered()
    elif variant.anisotropic:
        sampler.read_anisotropic()
    else:
        sampler.read_filtered()


def write_solid_sampler(module: Module, texel_format: TexelFormat) -> None:
    """The same for a texture of one colour, which any filter gives back at any coordinates."""
    function = module.function("main", *_PARAMETERS)
    texture, _, _, result, count = function.parameters
    texel = Record(layout.TextureRecord, texture).texels
    words = [texel.item(word).load(I32) for word in range(texel_format.words)]
    channels = [channel.splat(layout.LANES) for channel in decode(words, texel_format)]
    with function.count_once_or_more(0, count, layout.LANES) as first:
        SpillSlots(result, first, layout.LANES).store(0, *channels)


def _store_for_quads(own: SpillSlots, slots: dict[int, Value]) -> None:
    """Repeat each quad's values in its lanes. They are laid out as ``detail_of_quads`` says."""
    for slot, value in slots.items():
        for number in range(4):
            own.next(number).store(slot, within_fours(value, [number] * 4))


class _Sampler:
    def __init__(self, module: Module, variant: SamplerVariant) -> None:
        self._variant, self._axes = variant, variant.filtered_axes
        self._channels = variant.read.channels
        self._function = module.function("main", *_PARAMETERS)
        texture, operands, request, result, self._count = self._function.parameters
        self._offsets = [request.item(n, 8).load(I64) for n in range(layout.REQUEST_OPERANDS)]
        self._texture = Record(layout.TextureRecord, texture)
        self._texture.preload()
        self._width = module.machine.lanes
        slots = _ANISOTROPIC_SLOTS if variant.anisotropic else _OWN_SLOTS
        own = self._function.buffer(slots * layout.SPILL_SLOT_SIZE)
        self._operands, self._slots = operands, (own, result)
        self._filters_differ = variant.min_filter is not variant.mag_filter
        self._chooses = variant.mip_filter is not None or self._filters_differ
        self._farthest: Local | None = None
        """Of the places in windows that the batch has, if it may read by windows."""
        if window.suits(variant, module.machine):
            self._farthest = self._function.local(self._function.constant(I32.of(self._width), 0))

    @contextmanager
    def _vectors(self, at_once: int = 1) -> Iterator[tuple[SpillSlots, SpillSlots, SpillSlots]]:
        """A loop over the batch. Gives the request, the routine's own slots, and the result."""
        with self._function.count_once_or_more(0, self._count, at_once * self._width) as first:
            own, result = (SpillSlots(each, first, self._width) for each in self._slots)
            yield SpillSlots(self._operands, first, self._width, self._offsets), own, result

    def read_filtered(self) -> None:
        variant = self._variant
        is_usual = variant.mip_filter is Filter.POINT and not self._filters_differ
        if not self._chooses:
            self._locate(0, self._level(self._function.constant(I32, 0)))
        elif is_usual and variant.read.access is Access.IMPLICIT:
            self._locate_in_nearest_levels()
        else:
            self._choose_levels()
            self._locate(0)
        self._filter_level(0)
        if self._variant.mip_filter is Filter.LINEAR:
            with self._function.when(self._is_between_levels()):
                self._locate(1)
                self._filter_level(1)

    def _filter_level(self, which: int) -> None:
        """The whole batch reads by windows or none of it, since a mixture mispredicts branches."""

        def filter_batch(by_window: bool) -> None:
            with self._vectors() as (request, own, result):
                channels = self._filter(request, own, by_window)
                if which:
                    first_level = result.load_several(0, self._channels)
                    channels = mix(first_level, channels, own.load(_LEVEL_WEIGHT, Type.INT))
                result.store(0, *channels)

        if self._farthest:
            fits = window.are_inside(self._farthest.get())
            self._function.branch(fits, partial(filter_batch, True), partial(filter_batch, False))
        else:
            filter_batch(by_window=False)

    def _level(self, number: Value) -> Level:
        return levels.level(self._texture, number, self._axes)

    def _locate_in_nearest_levels(self) -> None:
        """Most batches lie in one level, as their smallest and their largest pixel show."""
        function, texture = self._function, self._texture
        least, most = (function.local(function.constant(I32.of(self._width), x)) for x in (-1, 0))
        with self._quads() as (detail, own):
            squared = levels.squared_side(self._variant, texture, detail)
            own.store(_LOD, squared)
            least.set(elementwise("umin", least.get(), squared.reinterpret(I32)))
            most.set(elementwise("umax", most.get(), squared.reinterpret(I32)))
        ends = vector_of([over_lanes("umin", least.get()), over_lanes("umax", most.get())])
        # The margin is wider than the logarithm's error, which keeps it from rising everywhere.
        ends = ends.reinterpret(F32) * function.constant(F32.of(2), (0.99, 1.01))
        lods = levels.isotropic_lod(ends) + texture.level_bias
        (numbers,), _ = levels.choose(self._variant, texture, lods)

        def in_several() -> None:
            with self._vectors(4) as (_, own, _):
                lod = levels.isotropic_lod(own.load(_LOD)) + texture.level_bias
                _store_for_quads(own, self._slots_of(lod))
            self._locate(0)

        is_one = numbers[0].equals(numbers[1]) & (ends[1] < math.inf)
        function.branch(is_one, lambda: self._locate(0, self._level(numbers[0])), in_several)

    @contextmanager
    def _quads(self) -> Iterator[tuple[levels.Detail, SpillSlots]]:
        """A loop over four vectors at a time. Those past the end repeat the last."""
        width = self._width
        with self._function.count_once_or_more(0, self._count, 4 * width) as first:
            starts = [first, *(minimum(first + n * width, self._count - width) for n in (1, 2, 3))]
            requests = [SpillSlots(self._operands, x, width, self._offsets) for x in starts]
            detail = levels.detail_of_quads(self._variant, requests)
            yield detail, SpillSlots(self._slots[0], first, width)

    def _choose_levels(self) -> None:
        variant = self._variant
        if variant.read.access is Access.IMPLICIT:
            with self._quads() as (detail, own):
                _store_for_quads(own, self._slots_for(detail))
            return
        with self._vectors() as (request, own, _):
            if variant.read.access is Access.LEVEL:
                slots = self._slots_of(request.load(layout.DETAIL) + self._texture.level_bias)
            else:
                slots = self._slots_for(levels.detail_of_lanes(variant, request))
            for slot, value in slots.items():
                own.store(slot, value)

    def _slots_for(self, detail: levels.Detail) -> dict[int, Value]:
        texture = self._texture
        if not self._variant.anisotropic:
            lod = levels.isotropic_lod(levels.squared_side(self._variant, texture, detail))
            return self._slots_of(detail.biased(texture, lod))
        taps, lod = taps_and_lod(texture, detail.gradients)
        return self._slots_of(detail.biased(texture, lod)) | dict(enumerate(taps, _TAPS))

    def _slots_of(self, lod: Value) -> dict[int, Value]:
        chosen, weight = levels.choose(self._variant, self._texture, lod)
        slots = {_LOD: lod} if self._filters_differ else {}
        if len(chosen) > 1:
            slots[_LEVEL_WEIGHT] = weight
        for first, level in zip(_LEVELS, map(self._level, chosen), strict=False):
            slots.update(enumerate([level.start, *level.scales], first))
        return slots

    def _is_between_levels(self) -> Value:
        weights = self._function.local(self._function.constant(I32.of(self._width), 0))
        with self._vectors() as (_, own, _):
            weights.set(weights.get() | own.load(_LEVEL_WEIGHT, Type.INT))
        return weights.get().differs(0).any()

    def read_anisotropic(self) -> None:
        """Each tap in each level is a read of the whole batch, which skips finished vectors."""
        function = self._function
        self._choose_levels()
        zero = function.constant(F32.of(self._width), 0)
        most_cells = function.local(zero)
        with self._vectors() as (_, own, _):
            own.store(_TOTAL_WEIGHT, zero)
            most_cells.set(maximum(most_cells.get(), own.load(_TAPS)))
        longest = Taps(most_cells.get(), zero, zero)
        with function.count(0, HIGHEST_ANISOTROPY) as number:
            tap = number.to(F32)
            with function.when(longest.has(tap).any()):
                for which in range(2 if self._variant.mip_filter is Filter.LINEAR else 1):
                    self._locate_tap(tap, which)
                    self._add_tap()

    def _locate_tap(self, tap: Value, which: int) -> None:
        with self._vectors() as (request, own, _):
            taps = Taps(*own.load_several(_TAPS, 3))
            weight = taps.weight(tap)
            if self._variant.mip_filter is Filter.LINEAR:
                coarser = own.load(_LEVEL_WEIGHT, Type.INT)
                weight *= (coarser if which else WEIGHT_ONE - coarser).to(F32)
            own.store(_WEIGHT, weight)
            with self._function.when((weight > 0).any()):
                moved = taps.moved(tap, self._coordinates(request))
                self._store_footprint(request, own, moved, self._chosen_level(own, which))

    def _add_tap(self) -> None:
        """A running mean leaves a plain colour exactly as it is."""
        with self._vectors() as (request, own, result):
            weight, before = own.load_several(_WEIGHT, 2)
            with self._function.when((weight > 0).any()):
                total = before + weight
                share = weight / total
                earlier = result.load_several(0, self._channels)
                means = [
                    select(before > 0, select(weight > 0, lerp(mean, new, share), mean), new)
                    for mean, new in zip(earlier, self._filter(request, own), strict=True)
                ]
                result.store(0, *means)
                own.store(_TOTAL_WEIGHT, total)

    def _locate(self, which: int, shared: Level | None = None) -> None:
        """In the level that all lanes share, or else in the first or second of each one's."""
        if self._farthest:
            self._farthest.set(0)
        with self._vectors() as (request, own, _):
            level = shared or self._chosen_level(own, which)
            _, *positions = self._store_footprint(request, own, self._coordinates(request), level)
            if self._farthest:
                own.store(PLACES, places := window.find_places(positions, level))
                self._farthest.set(window.farther(self._farthest.get(), places))
            Texels(self._variant, self._texture, own).prefetch()

    def _chosen_level(self, own: SpillSlots, which: int) -> Level:
        start = own.load(_LEVELS[which], Type.INT)
        return Level(start, own.load_several(_LEVELS[which] + 1, self._axes))

    def _coordinates(self, request: SpillSlots) -> list[Value]:
        return request.load_several(layout.COORDINATES, self._variant.read.dimension.coordinates)

    def _store_footprint(
        self, request: SpillSlots, own: SpillSlots, coordinates: list[Value], level: Level
    ) -> list[Value]:
        lod = own.load(_LOD) if self._filters_differ else None
        found = footprint(self._variant, self._texture, request, coordinates, level, lod)
        own.store(_FOOTPRINT, *found)
        return found

    def _filter(self, request: SpillSlots, own: SpillSlots, by_window: bool = False) -> Channels:
        positions = own.load_several(_FOOTPRINT + 1, self._axes, Type.INT)
        weights = [position & (WEIGHT_ONE - 1) for position in positions]
        reference = request.load(layout.REFERENCE) if self._variant.compare else None
        return Texels(self._variant, self._texture, own, by_window).filtered(weights, reference)

    def read_unfiltered(self) -> None:
        texture = self._texture
        with self._vectors() as (request, own, result):
            wanted = request.load(layout.DETAIL, Type.INT)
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
                self._fetch(texel, inside, own, result)

    def _fetch(self, texel: Value, inside: Value, own: SpillSlots, result: SpillSlots) -> None:
        """A compute program's lanes mostly read a row of texels, which is loaded whole."""
        texels = Texels(self._variant, self._texture, own)

        def one_by_one() -> None:
            own.store(_FOOTPRINT, select(inside, texel, 0))
            result.store(0, *[select(inside, channel, 0) for channel in texels.nearest()])

        is_row = are_consecutive(texel, inside)
        self._function.branch(is_row, lambda: result.store(0, *texels.row(texel[0])), one_by_one)

    def _position(self, request: SpillSlots) -> list[Value]:
        read = self._variant.read
        position = request.load_several(layout.COORDINATES, read.dimension.coordinates, Type.INT)
        if read.has_offset:
            offsets = request.load_several(layout.OFFSETS, self._axes, Type.INT)
            for axis, offset in enumerate(offsets):
                position[axis] += offset
        return position
