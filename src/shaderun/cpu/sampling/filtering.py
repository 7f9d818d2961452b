"""Loads texels and blends them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from shaderun.cpu.jit.arithmetic import lerp, multiply_high, select
from shaderun.cpu.jit.builder import Value
from shaderun.cpu.jit.kinds import F32, I16, I32
from shaderun.cpu.jit.lanes import by_word, load_indices, load_records
from shaderun.cpu.jit.records import Record
from shaderun.cpu.sampling import window
from shaderun.cpu.sampling.coordinates import WEIGHT_BITS, WEIGHT_ONE
from shaderun.cpu.shader.memory import SpillSlots
from shaderun.cpu.stages.colors import unorm_to_float, unpack_bytes
from shaderun.cpu.stages.depth_stencil import COMPARISONS
from shaderun.cpu.variants import SamplerVariant, TexelFormat
from shaderun.ir import Dimension, Type
from shaderun.pipeline import Filter

Channels = list[Value]
Words = Sequence[Value]

PLACES = 3
"""The spill slot, after a flat footprint's three, that has its place in a window."""
_FULL_16 = 0xFFFF


class Texels:
    """Loads each lane's footprint. The first spill slot of ``numbers`` has its top left texel."""

    def __init__(
        self, variant: SamplerVariant, texture: Record, numbers: SpillSlots, by_window: bool = False
    ) -> None:
        self._variant, self._texture, self._numbers = variant, texture, numbers
        self._format, self._by_window = variant.texel_format, by_window

    def prefetch(self) -> None:
        """Ask for the cache lines at two opposite corners of every eight lanes."""
        numbers, size = self._numbers, 4 * self._format.words
        top = self._texture.texels
        bottom = top.item(self._texture.row_pitch, size)
        for first in range(0, numbers.lanes, 8):
            for lane, row in ((first, top), (first + 7, bottom)):
                row.item(numbers.start.item(lane).load(I32, volatile=True), size).prefetch()

    def nearest(self, reference: Value | None = None) -> Channels:
        return self._decode(self._rows([self._texture.texels], 1)[0], reference)

    def row(self, first: Value) -> Channels:
        """The texel of that number in the first lane, and those that follow it in the others."""
        words = self._format.words
        start = self._texture.texels.item(first, 4 * words)
        return decode(load_records(start, self._numbers.lanes, words), self._format)

    def filtered(self, weights: Sequence[Value], reference: Value | None) -> Channels:
        variant, start = self._variant, self._texture.texels
        if variant.read.gathered_channel is not None:
            channel = variant.read.gathered_channel if reference is None else 0
            corners = [self._decode(words, reference) for words in self._square(start)]
            return [corners[corner][channel] for corner in (2, 3, 1, 0)]
        if variant.min_filter is variant.mag_filter is Filter.POINT:
            return self.nearest(reference)
        front = self._bilinear(start, weights, reference)
        if variant.read.dimension is not Dimension.TEX_3D:
            return front
        next_layer = start.item(self._texture.layer_pitch, 4 * self._format.words)
        return mix(front, self._bilinear(next_layer, weights, reference), weights[2])

    def _bilinear(
        self, start: Value, weights: Sequence[Value], reference: Value | None
    ) -> Channels:
        square = self._square(start)
        if reference is not None:
            return [_bilinear_bools([self._passes(each, reference) for each in square], weights)]
        if self._format is TexelFormat.RGBA8:
            return _bilinear_bytes([words[0] for words in square], weights)
        if self._format is TexelFormat.RGBA16:
            return _bilinear_shorts(square, weights)
        a, b, c, d = (decode(words, self._format) for words in square)
        return mix(mix(a, b, weights[0]), mix(c, d, weights[0]), weights[1])

    def _square(self, start: Value) -> list[Words]:
        """Top left, top right, bottom left, bottom right."""
        numbers, pitch = self._numbers, self._texture.row_pitch
        if not self._by_window:
            return self._rows([start, start.item(pitch, 4 * self._format.words)], 2)
        number, place = (numbers.address(x).load(I32, volatile=True) for x in (0, PLACES))
        places = numbers.load(PLACES, Type.INT)
        return [[x] for x in window.load_squares(places, place, start.item(number), pitch)]

    def _rows(self, starts: Sequence[Value], length: int) -> list[Words]:
        size = self._format.words
        piece = I32.of(min(size * length, 4)) if size * length > 1 else I32
        pieces = [start + byte for start in starts for byte in range(0, 4 * size * length, 16)]
        loaded = [
            [start.item(number, 4 * size).load(piece) for start in pieces]
            for number in load_indices(self._numbers.start, self._numbers.lanes)
        ]
        words = [word for rows in zip(*loaded, strict=True) for word in by_word(rows)]
        return [words[first : first + size] for first in range(0, len(words), size)]

    def _decode(self, words: Words, reference: Value | None) -> Channels:
        if reference is None:
            return decode(words, self._format)
        return [self._passes(words, reference).to(F32)]

    def _passes(self, words: Words, reference: Value) -> Value:
        assert self._variant.compare
        return COMPARISONS[self._variant.compare](reference, decode(words, self._format)[0])


def decode(words: Words, texel_format: TexelFormat) -> Channels:
    match texel_format:
        case TexelFormat.RGBA8:
            return unpack_bytes(words[0])
        case TexelFormat.RGBA16:
            return [each for word in words for each in _halves(word, _FULL_16)]
    return [word.reinterpret(F32) for word in words] * (4 // len(words))


def mix(a: Channels, b: Channels, weight: Value) -> Channels:
    """A weight of 0 gives ``a`` exactly, even where ``b`` is not finite."""
    fraction = weight.to(F32) * (1 / WEIGHT_ONE)

    @cache  # All four channels of a depth are one value, so blend it once.
    def mixed(x: Value, y: Value) -> Value:
        return select(weight.equals(0), x, lerp(x, y, fraction))

    return list(map(mixed, a, b))


def _bilinear_bools(square: Sequence[Value], weights: Sequence[Value]) -> Value:
    """Most vectors lie wholly in the light, and need no blending."""
    a, b, c, d = square
    share = a.function.local(a.function.constant(F32.of(a.kind.lanes), 1))
    with a.function.when(~(a & b & (c & d)).all()):
        across, down = (weight.to(F32) * (1 / WEIGHT_ONE) for weight in weights[:2])
        top, bottom = (lerp(x.to(F32), y.to(F32), across) for x, y in ((a, b), (c, d)))
        share.set(lerp(top, bottom, down))
    return share.get()


def _bilinear_bytes(square: Words, weights: Sequence[Value]) -> Channels:
    """Filter two channels at a time in 16-bit lanes, with eight fractional bits."""
    across, down = _in_both_halves(weights[0]), _in_both_halves(weights[1]) << WEIGHT_BITS
    before, pairs = WEIGHT_ONE - across, []
    for shift in (0, 8):
        a, b, c, d = (word.reinterpret(I16).shift_right_unsigned(shift) & 255 for word in square)
        top, bottom = (x * before + y * across for x, y in ((a, b), (c, d)))
        pairs.append(_halves(_lerp_shorts(top, bottom, down).reinterpret(I32), 255 * WEIGHT_ONE))
    (red, blue), (green, alpha) = pairs
    return [red, green, blue, alpha]


def _bilinear_shorts(square: Sequence[Words], weights: Sequence[Value]) -> Channels:
    across, down = (_in_both_halves(weight) << WEIGHT_BITS for weight in weights[:2])
    channels = []
    for words in zip(*square, strict=True):
        a, b, c, d = (word.reinterpret(I16) for word in words)
        blended = _lerp_shorts(_lerp_shorts(a, b, across), _lerp_shorts(c, d, across), down)
        channels += _halves(blended.reinterpret(I32), _FULL_16)
    return channels


def _lerp_shorts(a: Value, b: Value, weight: Value) -> Value:
    return a - multiply_high(a, weight) + multiply_high(b, weight)


def _in_both_halves(weight: Value) -> Value:
    halves = weight.reinterpret(I16)
    return halves.shuffle(lane & ~1 for lane in range(halves.kind.lanes))


def _halves(word: Value, full: int) -> Channels:
    return [
        unorm_to_float(word & _FULL_16, full),
        unorm_to_float(word.shift_right_unsigned(16), full),
    ]
