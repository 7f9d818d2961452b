"""Moving data between lanes, and between lanes and memory.

Lanes are read with ordinary loads and shuffles, which beat the gather instructions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shaderun.cpu.jit.arithmetic import select
from shaderun.cpu.jit.builder import Function, Value
from shaderun.cpu.jit.kinds import F32, F64, I32
from shaderun.cpu.machine import Vectors


def lane_numbers(function: Function, lanes: int) -> Value:
    return function.constant(I32.of(lanes), range(lanes))


def concatenate(parts: Sequence[Value]) -> Value:
    """Join vectors of one type. Their number must be a power of two."""
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [a.shuffle(range(2 * a.kind.lanes), b) for a, b in pairs]
    return parts[0]


def vector_of(scalars: Sequence[Value]) -> Value:
    vector = scalars[0].splat(len(scalars))
    for lane, scalar in enumerate(scalars[1:], 1):
        vector = vector.with_lane(lane, scalar)
    return vector


def over_lanes(operation: str, vector: Value) -> Value:
    """All lanes combined by ``umin``, ``umax`` or the like."""
    name = f"vector.reduce.{operation}.{vector.kind.suffix}"
    return vector.function.intrinsic(name, vector.kind.of(0), vector)


def are_consecutive(numbers: Value, wanted: Value) -> Value:
    """Whether every lane is wanted, and has the number after its neighbour's."""
    follows = numbers.equals(numbers[0] + lane_numbers(numbers.function, numbers.kind.lanes))
    return (wanted & follows).all()


def within_fours(a: Value, pattern: Sequence[int], b: Value | None = None) -> Value:
    """The same shuffle in each group of four lanes. 4 to 7 in the pattern pick from ``b``."""
    lanes = a.kind.lanes
    picks = [pick if pick < 4 else pick - 4 + lanes for pick in pattern]
    return a.shuffle([group + pick for group in range(0, lanes, 4) for pick in picks], b)


def transpose_fours(rows: Sequence[Value]) -> list[Value]:
    """Transpose the 4x4 matrix that four vectors make in each group of four lanes."""
    low, high = (
        [within_fours(rows[row], pattern, rows[row + 1]) for row in (0, 2)]
        for pattern in ((0, 4, 1, 5), (2, 6, 3, 7))
    )
    halves = (0, 1, 4, 5), (2, 3, 6, 7)
    return [within_fours(a, pattern, b) for a, b in (low, high) for pattern in halves]


def load_indices(address: Value, lanes: int) -> Iterator[Value]:
    """Load integers one by one. The loads are volatile, or LLVM would extract lanes, more slowly.

    Each is emitted when it is asked for. Use it before taking the next, to spare the registers.
    """
    return (address.item(lane).load(I32, volatile=True) for lane in range(lanes))


def scalars(indices: Value) -> Iterator[Value]:
    buffer = indices.function.buffer(indices.kind.size)
    buffer.store(indices)
    return load_indices(buffer, indices.kind.lanes)


def by_word(rows: Sequence[Value]) -> list[Value]:
    """Transpose one record of 1, 2 or 4 words for each lane into one vector for each word."""
    if not rows[0].kind.lanes:
        return [vector_of(rows)]
    if rows[0].kind.lanes == 4:
        return transpose_fours([concatenate(rows[first::4]) for first in range(4)])
    # As a double, a record is loaded straight into its half of a register.
    doubles = [row.reinterpret(F64)[0] for row in rows]
    halves = ([x for lane, x in enumerate(doubles) if lane // 2 % 2 == half] for half in (0, 1))
    a, b = (vector_of(half).reinterpret(rows[0].kind) for half in halves)
    return [within_fours(a, pattern, b) for pattern in ((0, 2, 4, 6), (1, 3, 5, 7))]


def compact_fours(wanted: Value, *vectors: Value) -> list[Value]:
    """Move the wanted lanes of four-lane vectors to the front, keeping their order."""
    orders = [sorted(range(4), key=lambda lane: not mask >> lane & 1) for mask in range(16)]
    table = wanted.function.table(I32, [lane for order in orders for lane in order])
    order = table.item(wanted.bitmask(), 16).load_constant(I32.of(4))
    if wanted.function.module.machine.vectors >= Vectors.AVX2:
        name, floats = "x86.avx.vpermilvar.ps", (each.reinterpret(F32) for each in vectors)
        return [order.function.intrinsic(name, x.kind, x, order).reinterpret(I32) for x in floats]
    return [vector_of([vector[order[lane]] for lane in range(4)]) for vector in vectors]


def load_records(address: Value, lanes: int, words: int) -> list[Value]:
    """Load consecutive records, one for each lane, as one vector for each word."""
    if words == 4:
        return by_word([address.item(4 * lane).load(I32.of(4)) for lane in range(lanes)])
    block = address.load(I32.of(lanes * words))
    return [block.shuffle(range(word, lanes * words, words)) for word in range(words)]


def store_records(address: Value, words: Sequence[Value]) -> None:
    """Store four vectors as consecutive records of four words, one for each lane."""
    address.store(interleave(words))


def interleave(words: Sequence[Value]) -> Value:
    lanes = words[0].kind.lanes
    picks = [word * lanes + lane for lane in range(lanes) for word in range(len(words))]
    return concatenate(words).shuffle(picks)


def store_where(address: Value, mask: Value, value: Value) -> None:
    """A masked store. It rewrites the other lanes too, so no other thread may be writing them."""
    store_merged(address, select(mask, value, address.load(value.kind)))


def store_merged(address: Value, merged: Value) -> None:
    """Store a vector that has some of its lanes from the same address."""
    # Before AVX-512, the masked store that LLVM would make of this is slow on AMD's processors.
    address.store(merged, volatile=not address.function.module.machine.has_masks)
