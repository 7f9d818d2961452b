"""The methods of buffers and read-write textures, and the atomics and barriers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any, NamedTuple

from shaderun import ir
from shaderun.diagnostics import error, unsupported
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic, Vector
from shaderun.hlsl.intrinsics.overload import Handle, Intrinsic, Overload
from shaderun.hlsl.types import INT, UINT, VOID, Base, Buffer, Numeric, Type, numeric, vector
from shaderun.ir import AtomicOp, BufferKind, Op, Value

Handles = Sequence[Handle | None]
_WHOLE = numeric(UINT)
_ATOMICS = {
    **{f"Interlocked{op.title().replace('_', '')}": op for op in AtomicOp},
    "InterlockedCompareStore": AtomicOp.COMPARE_EXCHANGE,
}


class Address(NamedTuple):
    """A word of a buffer or of group-shared memory. A bool is stored as a whole word."""

    slot: ir.BufferSlot
    element: Value | int
    word: Value | int = 0

    def load(self, builder: ir.Builder, kind: ir.Type) -> Value:
        stored = ir.Type.UINT if kind is ir.Type.BOOL else kind
        return builder.convert(builder.buffer_load(self.slot, stored, *self[1:]), kind)

    def store(self, builder: ir.Builder, value: Value) -> None:
        _require_writing_stage(builder)
        stored = builder.convert(value, ir.Type.UINT) if value.type is ir.Type.BOOL else value
        builder.buffer_store(self.slot, stored, *self[1:])

    def update(self, builder: ir.Builder, op: AtomicOp, *operands: Value) -> Value:
        _require_writing_stage(builder)
        return builder.atomic(op, self.slot, operands, *self[1:])


def _require_writing_stage(builder: ir.Builder) -> None:
    if builder.stage not in (ir.Stage.FRAGMENT, ir.Stage.COMPUTE):
        raise unsupported(f"{builder.stage} programs that write to buffers", builder.span)


def require_compute(builder: ir.Builder, action: str) -> None:
    if builder.stage is not ir.Stage.COMPUTE:
        raise error("misplaced-statement", f"only a compute program can {action}", builder.span)


def buffer_slot(handle: Handle) -> ir.BufferSlot:
    of = handle.type
    assert isinstance(of, Buffer)
    kinds = (each.kind for each in of.content.component_types if isinstance(each, Base))
    words = tuple(kind for _, kind in sorted(zip(of.offsets, kinds, strict=True)))
    return ir.BufferSlot(
        handle.name, words, of.is_writable, of.kind, None, handle.register, handle.span
    )


def _slot(m: Arithmetic, handles: Handles) -> ir.BufferSlot:
    if handles[0] is None:
        raise error("unresolved-texture", "this buffer has not been given a value", m.builder.span)
    return buffer_slot(handles[0])


def element_address(m: Arithmetic, handles: Handles, position: Vector) -> Address:
    """A texel that is out of range along any axis gets an index that no buffer has."""
    slot, builder = _slot(m, handles), m.builder
    if len(position) == 1:
        return Address(slot, position[0])
    coordinates = [builder.convert(each, ir.Type.UINT) for each in position]
    sizes = [builder.buffer_size(slot, axis) for axis in range(len(coordinates))]
    index = coordinates[-1]
    for coordinate, size in zip(coordinates[-2::-1], sizes[-2::-1], strict=True):
        index = m.add(m.multiply(index, size), coordinate)
    inside = reduce(partial(m.apply, Op.AND), map(m.less, coordinates, sizes))
    return Address(slot, builder.apply(Op.SELECT, inside, index, m.number(-1, ir.Type.UINT)))


def _read(m: Arithmetic, of: Buffer, element: Address) -> Vector:
    kinds = (each.kind for each in of.content.component_types if isinstance(each, Base))
    words = (element._replace(word=word) for word in of.offsets)
    return [word.load(m.builder, kind) for word, kind in zip(words, kinds, strict=True)]


def _at_byte(m: Arithmetic, handles: Handles, byte: Vector, word: int = 0) -> Address:
    return Address(_slot(m, handles), m.apply(Op.SHIFT_RIGHT, m.add(byte[0], 4 * word), 2))


def _count(m: Arithmetic, handles: Handles, step: int) -> Value:
    """Moves the counter, and gives the index of the element that this adds or takes."""
    kind = BufferKind.COUNTER
    counter = replace(_slot(m, handles), words=(ir.Type.UINT,), writable=True, kind=kind)
    earlier = Address(counter, 0).update(m.builder, AtomicOp.ADD, m.number(step, ir.Type.UINT))
    return earlier if step > 0 else m.subtract(earlier, 1)


# Methods. Each takes the buffer as its first argument.


def _fixed(usage: str, overload: Overload) -> Intrinsic:
    return Intrinsic(usage, lambda _: overload)


def _load(of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles, position: Vector) -> Vector:
        return _read(m, of, element_address(m, handles, position))

    position = vector(INT, of.kind.axes)
    return _fixed(str(position), Overload((of, position), of.content, build))


def _size(of: Buffer, as_result: bool) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles) -> Vector:
        slot = _slot(m, handles)
        sizes = [m.builder.buffer_size(slot, axis) for axis in range(of.kind.axes)]
        if of.kind is BufferKind.BYTE_ADDRESS:
            return [m.multiply(sizes[0], 4)]
        return [*sizes, m.number(4 * slot.stride, ir.Type.UINT)]

    if as_result:
        return _fixed("", Overload((of,), vector(UINT, of.kind.axes), build))
    names = (
        ["count", "stride"] if of.kind is BufferKind.STRUCTURED else ["width", "height", "depth"]
    )
    names = names[: of.kind.axes + (of.kind is BufferKind.STRUCTURED)]
    usage = ", ".join(f"out {name}" for name in names)
    return _fixed(usage, Overload((of,), VOID, build, (_WHOLE,) * len(names)))


def _load_words(count: int, of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles, byte: Vector) -> Vector:
        return [_at_byte(m, handles, byte, n).load(m.builder, ir.Type.UINT) for n in range(count)]

    return _fixed("uint", Overload((of, _WHOLE), vector(UINT, count), build))


def _store_words(count: int, of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles, byte: Vector, words: Vector) -> Vector:
        for number, word in enumerate(words):
            _at_byte(m, handles, byte, number).store(m.builder, word)
        return []

    words = vector(UINT, count)
    return _fixed(f"uint, {words}", Overload((of, _WHOLE, words), VOID, build, has_effect=True))


def _append(of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles, components: Vector) -> Vector:
        slot, index = _slot(m, handles), _count(m, handles, 1)
        for word, component in zip(of.offsets, components, strict=True):
            Address(slot, index, word).store(m.builder, component)
        return []

    return _fixed(str(of.content), Overload((of, of.content), VOID, build, has_effect=True))


def _consume(of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles) -> Vector:
        return _read(m, of, Address(_slot(m, handles), _count(m, handles, -1)))

    return _fixed("", Overload((of,), of.content, build, has_effect=True))


def _move_counter(step: int, of: Buffer) -> Intrinsic:
    def build(m: Arithmetic, handles: Handles) -> Vector:
        return [_count(m, handles, step)]

    return _fixed("", Overload((of,), _WHOLE, build, has_effect=True))


def _atomic(name: str, of: Buffer | None = None) -> Intrinsic:
    """As a method of a byte-address buffer, it takes an address in place of the variable."""
    op = _ATOMICS[name]
    operands = 2 if op is AtomicOp.COMPARE_EXCHANGE else 1
    outputs = [1] if "Exchange" in name else [0] if "Store" in name else [0, 1]
    first = 2 if of else 1

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        extra = len(arguments) - first - operands
        if extra not in outputs:
            return None
        word = _signed_like(arguments[first], name) if of else arguments[0]
        if not isinstance(word, Numeric) or word.shape or not _suits(word, op):
            return None
        destination = (of, _WHOLE) if of else (word,)
        parameters = *destination, *[word] * operands
        return Overload(
            parameters, VOID, partial(_apply_atomic, op), (word,) * extra, has_effect=True
        )

    usage = ["address" if of else "destination", *["compared", "value"][-operands:]]
    return Intrinsic(", ".join(usage + ["out original"] * max(outputs)), resolve)


def _signed_like(value: Type, name: str) -> Type:
    is_signed = isinstance(value, Numeric) and value.kind is ir.Type.INT
    return numeric(INT) if is_signed and name.endswith(("Min", "Max")) else _WHOLE


def _suits(word: Numeric, op: AtomicOp) -> bool:
    is_integer = word.kind in (ir.Type.INT, ir.Type.UINT)
    return is_integer or (word.kind is ir.Type.FLOAT and op is AtomicOp.EXCHANGE)


def _apply_atomic(op: AtomicOp, m: Arithmetic, *given: Any) -> Vector:
    is_method = not isinstance(given[0][0], Address)
    address = _at_byte(m, *given[:2]) if is_method else given[0][0]
    operands = [each[0] for each in reversed(given[1 + is_method :])]
    kind = operands[0].type
    bits = [m.builder.bitcast(x, ir.Type.UINT) if kind is ir.Type.FLOAT else x for x in operands]
    return [m.builder.bitcast(address.update(m.builder, op, *bits), kind)]


def methods(of: Buffer) -> Mapping[str, Callable[[Buffer], Intrinsic]]:
    found: dict[str, Callable[[Buffer], Intrinsic]] = {
        "GetDimensions": partial(_size, as_result=False)
    }
    if of.kind is BufferKind.BYTE_ADDRESS:
        for count, suffix in enumerate(("", "2", "3", "4"), 1):
            found[f"Load{suffix}"] = partial(_load_words, count)
            if of.is_writable:
                found[f"Store{suffix}"] = partial(_store_words, count)
        return found | {name: partial(_atomic, name) for name in _ATOMICS if of.is_writable}
    if not of.is_indexed:
        return found | ({"Append": _append} if of.is_writable else {"Consume": _consume})
    if of.kind is BufferKind.STRUCTURED and of.is_writable:
        found["IncrementCounter"] = partial(_move_counter, 1)
        found["DecrementCounter"] = partial(_move_counter, -1)
    return found | {"Load": _load}


def length(of: Buffer) -> Intrinsic:
    """The property ``Length``."""
    return _size(of, as_result=True)


def _barrier(name: str) -> Intrinsic:
    """Without ``GroupSync`` it only orders a thread's own accesses, as both back ends do anyway."""

    def build(m: Arithmetic) -> Vector:
        if "Group" in name or name.startswith("All"):
            require_compute(m.builder, f"call '{name}'")
        if name.endswith("GroupSync"):
            m.builder.barrier()
        return []

    return _fixed("", Overload((), VOID, build, has_effect=True))


ATOMICS = {name: _atomic(name) for name in _ATOMICS}
"""The first argument of each is a variable in memory, which ``build`` gets as an ``Address``."""
BARRIERS = {
    (name := f"{memory}MemoryBarrier{sync}"): _barrier(name)
    for memory in ("All", "Device", "Group")
    for sync in ("", "WithGroupSync")
}
