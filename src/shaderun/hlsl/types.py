"""The types of HLSL and Cg.

A value of any type is a flat list of *components*, scalars and resources, in initializer order.
It is stored as a structure of arrays: each numeric or resource member is one *leaf*, which holds
that member for every element of the enclosing arrays.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, NamedTuple

from shaderun import ir


class Base(NamedTuple):
    """A scalar type. Each is 32 bits wide; they differ for overloads and for promotion."""

    name: str
    kind: ir.Type
    rank: int
    bits: int


BOOL = Base("bool", ir.Type.BOOL, 0, 1)
INT = Base("int", ir.Type.INT, 4, 32)
UINT = Base("uint", ir.Type.UINT, 5, 32)
HALF = Base("half", ir.Type.FLOAT, 9, 16)
FLOAT = Base("float", ir.Type.FLOAT, 10, 32)
DOUBLE = Base("double", ir.Type.FLOAT, 11, 64)
BASES = (
    BOOL,
    Base("min12int", ir.Type.INT, 1, 12),
    Base("min16int", ir.Type.INT, 2, 16),
    Base("min16uint", ir.Type.UINT, 3, 16),
    INT,
    UINT,
    Base("min10float", ir.Type.FLOAT, 6, 10),
    Base("fixed", ir.Type.FLOAT, 7, 12),
    Base("min16float", ir.Type.FLOAT, 8, 16),
    HALF,
    FLOAT,
    DOUBLE,
)


class Leaf(NamedTuple):
    """``path`` is like ``.light.color``. ``lengths`` are those of the enclosing arrays."""

    path: str
    type: Numeric | Resource
    lengths: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.lengths) * self.type.size

    @property
    def shape(self) -> tuple[int, ...]:
        return self.lengths + (self.type.shape if isinstance(self.type, Numeric) else ())


class Type:
    """The base class. Its only instance is ``VOID``."""

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return ()

    @cached_property
    def size(self) -> int:
        return 0

    @cached_property
    def depth(self) -> int:
        """How many arrays and structs are nested in each other."""
        return 0

    @cached_property
    def components(self) -> tuple[tuple[int, int], ...]:
        """For each component, the number of its leaf and its position there."""
        return tuple((0, position) for position in range(self.size))

    @cached_property
    def component_types(self) -> tuple[Base | Resource, ...]:
        types = [leaf.type for leaf in self.leaves]
        scalars = [each.base if isinstance(each, Numeric) else each for each in types]
        return tuple(scalars[leaf] for leaf, _ in self.components)

    @cached_property
    def has_resources(self) -> bool:
        return any(isinstance(leaf.type, Resource) for leaf in self.leaves)

    def __str__(self) -> str:
        return "void"


VOID = Type()


@dataclass(frozen=True)
class RowMajorAlias(Type):
    """What the name of a ``row_major`` typedef means. No value has this type."""

    aliased: Type

    def __str__(self) -> str:
        return f"row_major {self.aliased}"


@dataclass(frozen=True, eq=False)
class Numeric(Type):
    """A scalar, vector or matrix: ``shape`` is empty, a length, or rows and columns.

    Get one from ``numeric``, so that equal types are identical.
    """

    base: Base
    shape: tuple[int, ...]

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return (Leaf("", self),)

    @cached_property
    def size(self) -> int:
        return math.prod(self.shape)

    @cached_property
    def kind(self) -> ir.Type:
        return self.base.kind

    @cached_property
    def is_matrix(self) -> bool:
        return len(self.shape) == 2

    def of(self, base: Base) -> Numeric:
        """The same shape, of another scalar type."""
        return self if base is self.base else numeric(base, *self.shape)

    def __reduce__(self) -> tuple[object, ...]:
        return _named_numeric, (self.base.name, self.shape)

    def __str__(self) -> str:
        return self.base.name + "x".join(map(str, self.shape))


@cache
def numeric(base: Base, *shape: int) -> Numeric:
    return Numeric(base, shape)


def vector(base: Base, length: int) -> Numeric:
    """One of length 1 is a scalar."""
    return numeric(base, length) if length > 1 else numeric(base)


def _named_numeric(name: str, shape: tuple[int, ...]) -> Numeric:
    return numeric(next(each for each in BASES if each.name == name), *shape)


@dataclass(frozen=True)
class Array(Type):
    element: Type
    length: int

    @cached_property
    def size(self) -> int:
        return self.length * self.element.size

    @cached_property
    def depth(self) -> int:
        return self.element.depth + 1

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        inner = self.element.leaves
        return tuple(leaf._replace(lengths=(self.length, *leaf.lengths)) for leaf in inner)

    @cached_property
    def components(self) -> tuple[tuple[int, int], ...]:
        strides = [leaf.size for leaf in self.element.leaves]
        return tuple(
            (leaf, index * strides[leaf] + position)
            for index in range(self.length)
            for leaf, position in self.element.components
        )

    def __str__(self) -> str:
        name, bracket, rest = str(self.element).partition("[")
        return f"{name}[{self.length}]{bracket}{rest}"


@dataclass(frozen=True)
class Patch(Array):
    """An array of vertices: an ``InputPatch``, an ``OutputPatch`` or Cg's ``AttribArray``."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}<{self.element}, {self.length}>"


@dataclass(frozen=True)
class Resource(Type):
    """A texture, sampler or other object. Its value must be known at compile time.

    ``layout`` is the end of a name such as ``Texture2DArray``, and empty for an untyped sampler.
    An ``opaque`` type, such as ``Texture2DMS``, may be declared, but using it is unsupported.
    """

    name: str = field(compare=False)
    family: Literal["sampler", "texture", "buffer", "opaque"]
    layout: str = ""
    element: Numeric | None = None

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return (Leaf("", self),)

    @cached_property
    def size(self) -> int:
        return 1

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Stream(Resource):
    """What a geometry program appends its vertices to."""

    vertex: Type = VOID

    def __str__(self) -> str:
        return f"{self.name}<{self.vertex}>"


@dataclass(frozen=True)
class Buffer(Resource):
    """A buffer or a read-write texture. Its ``layout`` is its name.

    ``offsets`` has the word of an element at which each component of ``content`` is stored.
    """

    kind: ir.BufferKind = ir.BufferKind.STRUCTURED
    content: Type = VOID
    offsets: tuple[int, ...] = ()

    @property
    def is_writable(self) -> bool:
        return self.name.startswith(("RW", "Append"))

    @property
    def is_indexed(self) -> bool:
        is_list = self.name.startswith(("Append", "Consume"))
        return not is_list and self.kind is not ir.BufferKind.BYTE_ADDRESS

    @property
    def needs_argument(self) -> bool:
        return self.name != "Buffer" and self.kind is not ir.BufferKind.BYTE_ADDRESS

    def __str__(self) -> str:
        is_raw = self.kind is ir.BufferKind.BYTE_ADDRESS
        return self.name if is_raw else f"{self.name}<{self.content}>"


def selection(source: Type, target: Type) -> tuple[int, ...]:
    """The components of ``source`` that a conversion to ``target`` takes."""
    if source.size == 1:
        return (0,) * target.size
    match source, target:
        case Numeric(shape=(_, stride)), Numeric(shape=(rows, columns)):
            return tuple(row * stride + column for row in range(rows) for column in range(columns))
    return tuple(range(target.size))


def common_base(first: Base, second: Base) -> Base:
    return first if first.rank >= second.rank else second


def common_shape(first: Numeric, second: Numeric) -> tuple[int, ...] | None:
    """The shape of a binary operator's result. Scalars are splatted, larger sides truncated."""
    if first.shape == second.shape or (second.size == 1 and first.shape):
        return first.shape
    if first.size == 1:
        return second.shape
    if first.is_matrix == second.is_matrix:
        smaller = tuple(map(min, first.shape, second.shape))
        return smaller if smaller in (first.shape, second.shape) else None
    if first.size == second.size or 1 in first.shape + second.shape:
        return first.shape if first.size <= second.size else second.shape
    return None
