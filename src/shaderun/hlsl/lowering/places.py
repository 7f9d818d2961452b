"""Where values are kept.

A place has one part for each leaf of its type. Taking a field, an element or a swizzle of a place
emits no loads, so reading one number of a large array costs one load.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.hlsl.tree import Struct
from shaderun.hlsl.types import Numeric, Type
from shaderun.ir import Builder, Op, Value

Cells = list[Any]
"""An ``ir.Value`` for each scalar, and a ``Handle``, or None, for each resource."""
Position = Value | int

_LONGEST_SEARCHED = 16


class Fixed:
    """Values that never change, which therefore need no variable."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    @cached_property
    def table(self) -> tuple[ir.Scalar, ...] | None:
        is_constant = all(isinstance(cell, ir.Constant) for cell in self.cells)
        return tuple(cell.value for cell in self.cells) if is_constant else None

    def load(self, builder: Builder, position: Position) -> Any:
        cells = self.cells
        if isinstance(position, int):
            return cells[position if 0 <= position < len(cells) else -1]
        if self.table:
            return builder.lookup(self.table, cells[0].type, position)
        chosen = cells[-1]
        for number, cell in enumerate(cells[:-1]):
            is_it = builder.apply(Op.EQUAL, position, builder.constant(number, position.type))
            chosen = builder.apply(Op.SELECT, is_it, cell, chosen)
        return chosen


class Uniform(NamedTuple):
    uniform: ir.Uniform

    def load(self, builder: Builder, position: Position) -> Value:
        return builder.uniform(self.uniform, position)


class Mutable(NamedTuple):
    variable: ir.Variable

    def load(self, builder: Builder, position: Position) -> Value:
        return builder.load(self.variable, position)


class Handles(NamedTuple):
    """Resources, followed at compile time. ``depth`` counts the branches around their variable."""

    cells: Cells
    depth: int

    def load(self, builder: Builder, position: Position) -> Any:
        return self.cells[self.known(builder, position)]

    def known(self, builder: Builder, position: Position) -> int:
        if not isinstance(position, int):
            message = "an array of textures or samplers needs an index that is known when compiling"
            raise error("unresolved-texture", message, builder.span)
        return position if 0 <= position < len(self.cells) else -1


Store = Fixed | Uniform | Mutable | Handles


class Part(NamedTuple):
    """It starts at ``start`` in the store, plus ``offset`` if an index is not a constant."""

    store: Store
    start: int = 0
    offset: Value | None = None

    def position(self, builder: Builder, cell: int) -> Position:
        if self.offset is None:
            return self.start + cell
        return builder.apply(Op.ADD, self.offset, builder.constant(self.start + cell, ir.Type.INT))

    def moved(self, builder: Builder, index: Value, stride: int) -> Part:
        if isinstance(index, ir.Constant):
            return Part(self.store, self.start + int(index.value) * stride, self.offset)
        offset = builder.apply(Op.MULTIPLY, index, builder.constant(stride, ir.Type.INT))
        if self.offset:
            offset = builder.apply(Op.ADD, self.offset, offset)
        return Part(self.store, self.start, offset)


class Place(NamedTuple):
    """``components`` picks among the cells of a numeric place's only part."""

    type: Type
    parts: tuple[Part, ...]
    components: tuple[int, ...] | None = None

    @property
    def is_fixed(self) -> bool:
        return all(isinstance(part.store, Fixed | Uniform) for part in self.parts)

    @property
    def is_cheap_to_index(self) -> bool:
        """A long array of values that are not constants is better kept in a variable."""
        stores = (part.store for part in self.parts if isinstance(part.store, Fixed))
        return all(len(store.cells) <= _LONGEST_SEARCHED or store.table for store in stores)

    def load(self, builder: Builder) -> Cells:
        parts = self.parts
        if len(parts) == 1 and parts[0].offset is None:
            store, start, _ = parts[0]
            cells = self.components or range(self.type.size)
            return [store.load(builder, start + cell) for cell in cells]
        return [
            parts[leaf].store.load(builder, parts[leaf].position(builder, cell))
            for leaf, cell in self._cells()
        ]

    def store(self, builder: Builder, values: Cells, depth: int) -> None:
        for (leaf, cell), value in zip(self._cells(), values, strict=True):
            store, position = self.parts[leaf].store, self.parts[leaf].position(builder, cell)
            if isinstance(store, Mutable):
                builder.store(store.variable, value, position)
                continue
            assert isinstance(store, Handles)
            position = store.known(builder, position)
            if depth > store.depth and store.cells[position] not in (None, value):
                message = "which texture or sampler this is must be known when compiling"
                raise error("unresolved-texture", message, builder.span)
            store.cells[position] = value

    def field(self, name: str, result: Type) -> Place:
        assert isinstance(self.type, Struct)
        return Place(result, self.parts[self.type.leaves_of[name]])

    def swizzle(self, components: tuple[int, ...], result: Type) -> Place:
        if self.components:
            components = tuple(self.components[each] for each in components)
        return Place(result, self.parts, components)

    def element(self, builder: Builder, index: Value, result: Type) -> Place:
        index = builder.convert(index, ir.Type.INT)
        if self.components:  # Swizzles and casts of a target keep even steps between its rows.
            starts = self.components[:: result.size]
            row = tuple(each - starts[0] for each in self.components[: result.size])
            part = self.parts[0].moved(builder, builder.lookup(starts, ir.Type.INT, index), 1)
            return Place(result, (part,), row)
        pairs = zip(self.parts, result.leaves, strict=True)
        return Place(result, tuple(part.moved(builder, index, leaf.size) for part, leaf in pairs))

    def _cells(self) -> Sequence[tuple[int, int]]:
        return [(0, each) for each in self.components] if self.components else self.type.cells


def fixed(of: Type, cells: Cells, depth: int) -> Place:
    if isinstance(of, Numeric):
        return Place(of, (Part(Fixed(cells)),))
    by_leaf: list[Cells] = [[] for _ in of.leaves]
    for (leaf, _), cell in zip(of.cells, cells, strict=True):
        by_leaf[leaf].append(cell)
    stores = [
        Fixed(values) if isinstance(leaf.type, Numeric) else Handles(values, depth)
        for leaf, values in zip(of.leaves, by_leaf, strict=True)
    ]
    return Place(of, tuple(map(Part, stores)))


def allocate(name: str, of: Type, depth: int) -> Place:
    stores = [
        Mutable(ir.Variable(name + leaf.path, leaf.type.kind, leaf.size))
        if isinstance(leaf.type, Numeric)
        else Handles([None] * leaf.size, depth)
        for leaf in of.leaves
    ]
    return Place(of, tuple(map(Part, stores)))
