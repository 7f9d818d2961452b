"""Reads a vector's footprints from one window of 8x8 texels, where they all lie within it.

Neighbouring pixels mostly read neighbouring texels. Eight loads and four permutations then stand
for two loads a lane. A footprint's *place* is where it starts in the window, with x in the low half
of a word and y in the high half.
"""

from __future__ import annotations

from collections.abc import Sequence

from shaderun.cpu.jit.arithmetic import elementwise, select
from shaderun.cpu.jit.builder import Value
from shaderun.cpu.jit.kinds import I16, I32, I64
from shaderun.cpu.jit.lanes import concatenate
from shaderun.cpu.machine import Machine
from shaderun.cpu.sampling.atlas import WINDOW
from shaderun.cpu.sampling.coordinates import WEIGHT_BITS, Level
from shaderun.cpu.variants import SamplerVariant
from shaderun.ir import Dimension
from shaderun.pipeline import Filter

_LAST_PLACE = WINDOW - 2
_Y_SHIFT = 16


def suits(variant: SamplerVariant, machine: Machine) -> bool:
    """It takes AVX-512, where one permutation picks from 32 words."""
    is_plain = variant.read.dimension is Dimension.TEX_2D and variant.texel_format.words == 1
    blends = Filter.LINEAR in (variant.min_filter, variant.mag_filter)
    return (
        machine.has_masks and machine.optimizes and is_plain and blends and not variant.anisotropic
    )


def find_places(positions: Sequence[Value], level: Level) -> Value:
    """In the window that is centred between the first lane's footprint and the last lane's."""
    x, y = (each >> WEIGHT_BITS for each in positions)
    packed, lanes = x | y << _Y_SHIFT, x.kind.lanes
    ends = [packed[lane].splat(lanes).reinterpret(I16) for lane in (0, lanes - 1)]
    centre = x.function.intrinsic("x86.avx512.pavg.w.512", ends[0].kind, *ends)
    places = (packed.reinterpret(I16) + _LAST_PLACE // 2 - centre).reinterpret(I32)
    if not level.start.kind.lanes:
        return places
    return select(level.start.equals(level.start[0]), places, -1)


def farther(a: Value, b: Value) -> Value:
    return elementwise("umax", a.reinterpret(I16), b.reinterpret(I16)).reinterpret(I32)


def are_inside(places: Value) -> Value:
    return places.reinterpret(I16).below(_LAST_PLACE + 1).all()


def load_squares(places: Value, first_place: Value, first: Value, pitch: Value) -> list[Value]:
    """Top left, top right, bottom left, bottom right. ``first`` is the first lane's top left."""
    corner = first + (((first_place >> _Y_SHIFT) * pitch + (first_place & 7)) * -4).to(I64)
    rows = [corner.item(pitch * row).load(I32.of(WINDOW)) for row in range(WINDOW)]
    # A footprint has one even and one odd row, so each is looked up in half of the window.
    four_y = places.shift_right_unsigned(_Y_SHIFT - 2)
    even = _pairs(rows[0::2], places & 7 | four_y + 4 & ~7)
    odd = _pairs(rows[1::2], places & 7 | four_y & ~7)
    starts_odd = (four_y & 4).differs(0)
    return [select(starts_odd, a, b) for a, b in zip(odd + even, even + odd, strict=True)]


def _pairs(rows: Sequence[Value], index: Value) -> list[Value]:
    """The texel of each index in four rows, and the one to its right."""
    low, high, name = concatenate(rows[:2]), concatenate(rows[2:]), "x86.avx512.vpermi2var.d.512"
    return [index.function.intrinsic(name, index.kind, low, x, high) for x in (index, index + 1)]
