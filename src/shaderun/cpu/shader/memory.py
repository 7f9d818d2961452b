"""Emits a program's accesses to its spill slots, arrays and constant tables."""

from __future__ import annotations

from collections.abc import Sequence

from shaderun import ir
from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import elementwise, select
from shaderun.cpu.jit.builder import Value
from shaderun.cpu.jit.kinds import BOOL, I32, Kind
from shaderun.cpu.jit.lanes import lane_numbers, scalars, store_merged, vector_of
from shaderun.cpu.shader.operations import KINDS


def to_word(value: Value) -> Value:
    """Memory holds a bool as 32 bits."""
    return value.to(I32) if value.kind.of(0) == BOOL else value


def word_kind(kind: ir.Type) -> Kind:
    return I32 if kind is ir.Type.BOOL else KINDS[kind]


def from_word(word: Value, kind: ir.Type) -> Value:
    return word.differs(0) if kind is ir.Type.BOOL else word


def bounded(index: Value, length: int) -> Value:
    return elementwise("umin", index, length - 1)


def read_table(table: Value, kind: ir.Type, index: Value) -> Value:
    """An element of constant memory. The index is in range."""
    if not index.kind.lanes:
        return from_word(table.item(index).load_constant(word_kind(kind)), kind)
    return from_word(_gather(table, word_kind(kind), index), kind)


def _gather(base: Value, kind: Kind, indices: Value) -> Value:
    return vector_of([base.item(index).load(kind) for index in scalars(indices)])


class SpillSlots:
    """The part of each spill slot that belongs to one vector of the batch.

    With ``offsets``, a slot's number is looked up there, to find how many bytes in it lies.
    """

    def __init__(
        self, base: Value, first: Value | int, lanes: int, offsets: Sequence[Value] = ()
    ) -> None:
        self._base, self._first, self._offsets = base, first, offsets
        self.lanes = lanes
        self.start = base.item(first)

    def next(self, vectors: int) -> SpillSlots:
        return SpillSlots(self.start, vectors * self.lanes, self.lanes, self._offsets)

    def address(self, slot: int) -> Value:
        if self._offsets:
            return self.start + self._offsets[slot]
        return self.start + slot * layout.SPILL_SLOT_SIZE

    def load(self, slot: int, kind: ir.Type = ir.Type.FLOAT) -> Value:
        return from_word(self.address(slot).load(word_kind(kind).of(self.lanes)), kind)

    def load_several(self, first: int, count: int, kind: ir.Type = ir.Type.FLOAT) -> list[Value]:
        return [self.load(slot, kind) for slot in range(first, first + count)]

    def store(self, first: int, *values: Value) -> None:
        for slot, value in enumerate(values, first):
            self.address(slot).store(to_word(value).splat(self.lanes))

    def update(self, slot: int, variable: Value) -> None:
        store_merged(self.address(slot), to_word(variable))

    def load_element(self, slot: int, array: ir.Variable, index: Value) -> Value:
        start, kind = self._array(slot, array), word_kind(array.type)
        if index.kind.lanes:
            return from_word(_gather(start, kind, self._words(array, index)), array.type)
        address = start.item(bounded(index, array.length), 4 * self.lanes)
        return from_word(address.load(kind.of(self.lanes)), array.type)

    def store_element(
        self, slot: int, array: ir.Variable, index: Value, value: Value, mask: Value | None
    ) -> None:
        if mask is not None:
            value = select(mask, value, self.load_element(slot, array, index))
        start, words = self._array(slot, array), to_word(value).splat(self.lanes)
        if not index.kind.lanes:
            store_merged(start.item(bounded(index, array.length), 4 * self.lanes), words)
            return
        for lane, word in enumerate(scalars(self._words(array, index))):
            start.item(word).store(words[lane])

    def _array(self, slot: int, array: ir.Variable) -> Value:
        """One vector's copy of an array is contiguous, which causes fewer cache misses."""
        return (self._base + slot * layout.SPILL_SLOT_SIZE).item(self._first * array.length)

    def _words(self, array: ir.Variable, index: Value) -> Value:
        lanes = lane_numbers(index.function, self.lanes)
        return bounded(index, array.length) * self.lanes + lanes
