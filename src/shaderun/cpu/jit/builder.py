"""Writes LLVM's text: values with Python's operators, in functions with structured control flow.

Operands may be Python numbers, and a scalar that is combined with a vector is splatted. Division,
comparison and ``>>`` are signed. Adding to a pointer moves it by bytes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from shaderun.cpu.jit.kinds import BOOL, F32, I32, I64, POINTER, VOID, Kind, Number, integer
from shaderun.cpu.jit.outline import outline
from shaderun.cpu.machine import Machine, Vectors

SIZE_LIMIT = 250_000
"""The most instructions in a function. LLVM needs several seconds for that many."""
_AVX2_LANES = 8
_COST_OF_BLOCK = 6
_LONGEST_BLOCK = 1500
_LONGEST_WHOLE_FUNCTION = 10_000


class TooLargeError(Exception):
    """A function grew past ``SIZE_LIMIT``."""


Binary = Callable[["Value", "Value | Number"], "Value"]


def _arithmetic(on_floats: str, on_integers: str, reflected: bool = False) -> Binary:
    def operate(self: Value, other: Value | Number) -> Value:
        a, b = unify(other, self) if reflected else unify(self, other)
        instruction = on_floats if a.kind.is_float else on_integers
        return a.function.compute(a.kind, f"{instruction} {a}, {b.name}")

    return operate


def _bitwise(instruction: str) -> Binary:
    on_integers = _arithmetic("", instruction)

    def operate(self: Value, other: Value | Number) -> Value:
        if self.kind.bits > 1:
            return on_integers(self, other)
        a, b = unify(self, other)
        return Mask(on_integers(a.words(), b.words())) if a.is_mask else on_integers(a, b)

    return operate


def _comparison(on_floats: str, on_integers: str) -> Binary:
    def compare(self: Value, other: Value | Number) -> Value:
        a, b = unify(self, other)
        test = f"fcmp {on_floats}" if a.kind.is_float else f"icmp {on_integers}"
        return a.function.compute(BOOL.of(a.kind.lanes), f"{test} {a}, {b.name}")

    return compare


@cache
def _shuffle_mask(picks: tuple[int, ...]) -> str:
    kind = I32.of(len(picks))
    return f"{kind} {kind.literal(picks if any(picks) else 0)}"


class Value:
    __slots__ = ("function", "kind", "name")

    def __init__(self, function: Function, kind: Kind, name: str) -> None:
        self.function = function
        self.kind = kind
        self.name = name

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    def __bool__(self) -> bool:
        raise TypeError("this value is only known at run time: use Function.when")

    def __add__(self, other: Value | Number) -> Value:
        if self.kind != POINTER:
            return self._add(other)
        offset = self.function.operand(I64, other)
        return self.function.compute(POINTER, f"getelementptr i8, {self}, {offset}")

    _add = __radd__ = _arithmetic("fadd", "add")
    __sub__ = _arithmetic("fsub", "sub")
    __rsub__ = _arithmetic("fsub", "sub", reflected=True)
    __mul__ = __rmul__ = _arithmetic("fmul", "mul")
    __truediv__ = __floordiv__ = _arithmetic("fdiv", "sdiv")
    __rtruediv__ = _arithmetic("fdiv", "sdiv", reflected=True)
    __mod__ = _arithmetic("", "srem")
    __and__ = __rand__ = _bitwise("and")
    __or__ = __ror__ = _bitwise("or")
    __xor__ = _bitwise("xor")
    __lshift__ = _arithmetic("", "shl")
    __rshift__ = _arithmetic("", "ashr")
    shift_right_unsigned = _arithmetic("", "lshr")

    __lt__ = _comparison("olt", "slt")
    __le__ = _comparison("ole", "sle")
    __gt__ = _comparison("ogt", "sgt")
    __ge__ = _comparison("oge", "sge")
    equals = _comparison("oeq", "eq")
    differs = _comparison("une", "ne")
    below = _comparison("olt", "ult")
    """Less than, for unsigned integers."""

    def __neg__(self) -> Value:
        return self.function.compute(self.kind, f"fneg {self}") if self.kind.is_float else 0 - self

    def __invert__(self) -> Value:
        return self ^ -1

    @property
    def is_constant(self) -> bool:
        return not self.name.startswith("%")

    def fenced(self) -> Value:
        """The same floats, with their origin hidden from the optimiser."""
        return self.function.intrinsic(f"arithmetic.fence.{self.kind.suffix}", self.kind, self)

    def lowest_bit(self) -> Value:
        """The number of the lowest set bit. There must be one."""
        return self.function.intrinsic("cttz.i32", I32, self, self.function.constant(BOOL, 1))

    # Conversions

    def to(self, element: Kind, signed: bool = True) -> Value:
        """Convert each lane. A float must be within the integer's range."""
        source, target = self.kind, element.of(self.kind.lanes)
        if source == target:
            return self
        signed &= source.bits > 1
        wider = target.bits > source.bits
        if source.is_float and target.is_float:
            instruction = "fpext" if wider else "fptrunc"
        elif source.is_float:
            instruction = "fptosi" if signed else "fptoui"
        elif target.is_float:
            instruction = "sitofp" if signed else "uitofp"
        else:
            instruction = ("sext" if signed else "zext") if wider else "trunc"
        return self.function.compute(target, f"{instruction} {self} to {target}")

    def reinterpret(self, element: Kind) -> Value:
        """A bit cast. The number of lanes changes with the width of the element."""
        lanes = self.kind.lanes * self.kind.bits // element.bits
        target = element.of(lanes)
        if target == self.kind:
            return self
        return self.function.compute(target, f"bitcast {self} to {target}")

    # Lanes

    def __getitem__(self, lane: Value | int) -> Value:
        index = self.function.operand(I32, lane)
        return self.function.compute(self.kind.of(0), f"extractelement {self}, {index}")

    def with_lane(self, lane: int, value: Value) -> Value:
        return self.function.compute(self.kind, f"insertelement {self}, {value}, i32 {lane}")

    def shuffle(self, lanes: Iterable[int], other: Value | None = None) -> Value:
        """Pick lanes by number; those of ``other`` follow this value's."""
        picks = tuple(lanes)
        second = f"{self.kind} poison" if other is None else other
        instruction = f"shufflevector {self}, {second}, {_shuffle_mask(picks)}"
        return self.function.compute(self.kind.of(len(picks)), instruction)

    def splat(self, lanes: int) -> Value:
        """A scalar in every lane. A vector stays as it is."""
        if self.kind.lanes or not lanes:
            return self
        vector = self.kind.of(lanes)
        if self.is_constant:
            return Value(self.function, vector, f"splat ({self})")
        return Value(self.function, vector, "poison").with_lane(0, self).shuffle([0] * lanes)

    # Vectors of bools

    @property
    def is_mask(self) -> bool:
        """Whether it is a vector of bools that is best kept as a ``Mask``."""
        is_avx2 = self.function.module.machine.vectors is Vectors.AVX2
        return is_avx2 and self.kind.bits == 1 and self.kind.lanes > 0

    def words(self) -> Value:
        """A word for each lane, with every bit set if it is true."""
        kind = I32.of(self.kind.lanes)
        words = self.function.compute(kind, f"sext {self} to {kind}")
        # Without the fence, LLVM would narrow the words again.
        return words if self.is_constant else words.reinterpret(F32).fenced().reinterpret(I32)

    def bitmask(self) -> Value:
        """A 32-bit integer with a bit for each true lane."""
        if self.is_mask and self.kind.lanes > _AVX2_LANES:
            low, high = self._halves()
            return low.bitmask() | high.bitmask() << low.kind.lanes
        packed = integer(self.kind.lanes)
        return self.function.compute(packed, f"bitcast {self} to {packed}").to(I32, signed=False)

    def any(self) -> Value:
        if self.is_mask and self.kind.lanes > _AVX2_LANES:
            low, high = self._halves()
            return (low | high).any()
        return self.bitmask().differs(0) if self.kind.lanes else self

    def all(self) -> Value:
        return ~(~self).any()

    def _halves(self) -> list[Value]:
        words, half = self.words(), self.kind.lanes // 2
        return [Mask(words.shuffle(range(first, first + half))) for first in (0, half)]

    # Memory

    def load(self, kind: Kind, volatile: bool = False) -> Value:
        """The optimiser leaves a volatile access exactly as it is written."""
        keyword = "load volatile" if volatile else "load"
        return self.function.compute(kind, f"{keyword} {kind}, {self}, align 4")

    def load_constant(self, kind: Kind) -> Value:
        """Load from memory that does not change while the function runs."""
        return self.function.compute(kind, f"load {kind}, {self}, align 4, !invariant.load !{{}}")

    def store(self, value: Value, volatile: bool = False) -> None:
        keyword = "store volatile" if volatile else "store"
        self.function.emit(f"{keyword} {value}, {self}, align 4")

    def prefetch(self) -> None:
        """Start to bring this address into the nearest cache, for reading."""
        self.function.intrinsic("prefetch.p0", VOID, self, 0, 3, 1)

    def is_null(self) -> Value:
        return self.function.compute(BOOL, f"icmp eq {self}, null")

    def item(self, index: Value | int, size: int = 4) -> Value:
        """The address of an item of an array. The index is unsigned."""
        if isinstance(index, int):
            return self + index * size
        wide = index.to(I64, signed=False)
        return self.function.compute(POINTER, f"getelementptr [{size} x i8], {self}, {wide}")


class Mask(Value):
    """A vector of bools that is kept as words, as AVX2's comparisons give it and blends take it.

    Left to itself, LLVM packs bools into bytes to combine or keep them, and unpacks them for use.
    """

    __slots__ = ("_words",)

    def __init__(self, words: Value) -> None:
        bools = words < 0
        super().__init__(words.function, bools.kind, bools.name)
        self._words = words

    def words(self) -> Value:
        return self._words

    def shuffle(self, lanes: Iterable[int], other: Value | None = None) -> Value:
        return Mask(self._words.shuffle(lanes, None if other is None else other.words()))


Operand = Value | Number


def unify(*operands: Operand) -> list[Value]:
    """Convert the operands to values of one type. At least one must be a ``Value`` already."""
    values = [operand for operand in operands if isinstance(operand, Value)]
    kind = values[0].kind.of(max(value.kind.lanes for value in values))
    return [values[0].function.operand(kind, operand) for operand in operands]


class Module:
    """Functions that are compiled together. The one named ``main`` is the entry point."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.declarations: dict[str, str] = {}
        self._functions: list[Function] = []

    def function(self, name: str, *parameters: Kind, result: Kind = VOID) -> Function:
        self._functions.append(Function(self, name, parameters, result))
        return self._functions[-1]

    def __str__(self) -> str:
        return "\n".join([*self.declarations.values(), *map(str, self._functions)])


class Local:
    """A mutable local variable."""

    def __init__(self, initial: Value) -> None:
        self._kind, self._is_mask = initial.kind, initial.is_mask
        self._stored = I32.of(initial.kind.lanes) if initial.is_mask else initial.kind
        self._address = initial.function.allocate(str(self._stored))
        self.set(initial)

    def get(self) -> Value:
        kind = self._stored
        value = self._address.function.compute(kind, f"load {kind}, {self._address}")
        return Mask(value) if self._is_mask else value

    def set(self, value: Operand) -> None:
        function = self._address.function
        given = function.operand(self._kind, value)
        function.emit(f"store {given.words() if self._is_mask else given}, {self._address}")


class Function:
    def __init__(self, module: Module, name: str, parameters: Sequence[Kind], result: Kind) -> None:
        self.module = module
        self.name = name
        self.result = result
        self.parameters = [Value(self, kind, f"%p{n}") for n, kind in enumerate(parameters)]
        self._allocations: list[str] = []
        self._lines: list[str] = []
        self._count = 0
        self._blocks = 0
        self._block_start = 0
        self._kinds = {each.name: each.kind for each in self.parameters}
        self._long_blocks: list[slice] = []

    def __str__(self) -> str:
        linkage = "" if self.name == "main" else "internal"
        parameters = ", ".join(map(str, self.parameters))
        header = f"define {linkage} {self.result} @{self.name}({parameters}) nounwind {{"
        end = "ret void" if self.result == VOID else "unreachable"
        runs = self._long_blocks if len(self._lines) > _LONGEST_WHOLE_FUNCTION else []
        lines, parts = outline(self.name, self._lines, runs, self._kinds)
        return "\n".join([*parts, header, *self._allocations, *lines, end, "}"])

    # Instructions

    def emit(self, instruction: str) -> None:
        self._lines.append(instruction)

    def compute(self, kind: Kind, instruction: str) -> Value:
        if len(self._lines) - self._block_start > _LONGEST_BLOCK:
            self._cut_block()
        self._count += 1
        name = f"%v{self._count}"
        self._lines.append(f"{name} = {instruction}")
        self._kinds[name] = kind
        return Value(self, kind, name)

    def constant(self, kind: Kind, value: Number | Sequence[Number]) -> Value:
        return Value(self, kind, kind.literal(value))

    def operand(self, kind: Kind, given: Operand) -> Value:
        """A Python number becomes a constant of this type, and a scalar gets its lanes."""
        return given.splat(kind.lanes) if isinstance(given, Value) else self.constant(kind, given)

    def table(self, kind: Kind, items: Sequence[Number]) -> Value:
        """The address of a constant array."""
        name = f"@table{len(self.module.declarations)}"
        text = ", ".join(f"{kind} {kind.literal(item)}" for item in items)
        declaration = f"{name} = private constant [{len(items)} x {kind}] [{text}]"
        self.module.declarations[name] = declaration
        return Value(self, POINTER, name)

    def allocate(self, llvm_type: str) -> Value:
        name = f"%a{len(self._allocations)}"
        self._allocations.append(f"{name} = alloca {llvm_type}")
        return Value(self, POINTER, name)

    def buffer(self, size: int) -> Value:
        """Bytes on the stack."""
        return self.allocate(f"[{size} x i8], align 64")

    def pinned_buffer(self, size: int) -> Value:
        """A buffer that the optimiser does not turn into registers."""
        address = self.buffer(size)
        self.buffer(POINTER.size).store(address, volatile=True)
        return address

    def local(self, initial: Operand) -> Local:
        """A variable whose initial value is a Python number is a 32-bit integer."""
        return Local(self.operand(I32, initial))

    # Calls

    def call(self, callee: Function | Value, *arguments: Value | int, result: Kind = VOID) -> Value:
        """``result`` is for an indirect call. Python numbers are passed as 32-bit integers."""
        if isinstance(callee, Function):
            return self._call(callee.result, f"@{callee.name}", arguments)
        return self._call(result, callee.name, arguments)

    def intrinsic(self, name: str, result: Kind, *arguments: Value | int) -> Value:
        kinds = ", ".join(str(each.kind if isinstance(each, Value) else I32) for each in arguments)
        self.module.declarations[name] = f"declare {result} @llvm.{name}({kinds})"
        return self._call(result, f"@llvm.{name}", arguments)

    def _call(self, result: Kind, callee: str, arguments: Sequence[Value | int]) -> Value:
        text = ", ".join(str(x) if isinstance(x, Value) else f"i32 {x:d}" for x in arguments)
        if result != VOID:
            return self.compute(result, f"call {result} {callee}({text})")
        self.emit(f"call void {callee}({text})")
        return Value(self, VOID, "")

    def leave(self, result: Number | None = None) -> None:
        """Emit a return."""
        self.emit("ret void" if result is None else f"ret {self.constant(self.result, result)}")
        self._open(self.label())

    # Control flow

    def label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def place(self, label: str) -> None:
        """Put the label here. The code before it falls through."""
        self.emit(f"br label %{label}")
        self._open(label)

    def jump(self, label: str) -> None:
        self.emit(f"br label %{label}")
        self._open(self.label())

    def jump_if(self, condition: Value, label: str, rarely: bool = False) -> None:
        following = self.label()
        weights = ', !prof !{!"branch_weights", i32 1, i32 2000}' if rarely else ""
        self.emit(f"br {condition}, label %{label}, label %{following}{weights}")
        self._open(following)

    def _open(self, label: str) -> None:
        self.emit(f"{label}:")
        self._block_start = len(self._lines)
        self._blocks += 1
        if len(self._lines) + _COST_OF_BLOCK * self._blocks > SIZE_LIMIT:
            raise TooLargeError

    def _cut_block(self) -> None:
        """Split a long basic block, since LLVM's time grows with the square of its length.

        LLVM would merge the halves again, so a branch that is never taken separates them.
        """
        self._long_blocks.append(slice(self._block_start, len(self._lines)))
        self._block_start = len(self._lines)
        zero = self.table(I32, [0]).load(I32, volatile=True)
        with self.when(zero.differs(0), rarely=True):
            self.intrinsic("trap", VOID)

    @contextmanager
    def when(self, condition: Value, rarely: bool = False) -> Iterator[None]:
        body, end = self.label(), self.label()
        self.jump_if(condition, body, rarely)
        self.emit(f"br label %{end}")
        self._open(body)
        yield
        self.place(end)

    def branch(
        self, condition: Value, then: Callable[[], object], otherwise: Callable[[], object]
    ) -> None:
        end = self.label()
        with self.when(condition):
            then()
            self.jump(end)
        otherwise()
        self.place(end)

    @contextmanager
    def loop(self) -> Iterator[Callable[[Value], None]]:
        """An endless loop. Gives a function that leaves it unless a condition holds."""
        top, end = self.label(), self.label()
        self.place(top)
        yield lambda condition: self.jump_if(~condition, end)
        self.emit(f"br label %{top}")
        self._open(end)

    @contextmanager
    def count(self, start: Operand, stop: Operand, step: int = 1) -> Iterator[Value]:
        """``for index in range(start, stop, step)``."""
        counter = self.local(start)
        with self.loop() as leave_unless:
            index = counter.get()
            leave_unless(index < stop)
            yield index
            counter.set(index + step)

    @contextmanager
    def count_once_or_more(self, start: Operand, stop: Operand, step: int = 1) -> Iterator[Value]:
        """``count`` with the test at the end, so values made in the body are usable after it."""
        counter = self.local(start)
        with self.loop() as leave_unless:
            index = counter.get()
            yield index
            following, limit = unify(index + step, stop)
            counter.set(following)
            leave_unless(following < limit)

    @contextmanager
    def each_bit(self, bits: Value) -> Iterator[Value]:
        """A loop over the numbers of the set bits, lowest first."""
        remaining = self.local(bits)
        with self.loop() as leave_unless:
            current = remaining.get()
            leave_unless(current.differs(0))
            remaining.set(current & (current - 1))
            yield current.lowest_bit()
