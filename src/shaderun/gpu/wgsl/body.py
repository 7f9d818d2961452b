"""Writes a program's statements as WGSL.

Each value is a ``let``. A loop is a ``loop`` and a block is a ``switch`` with one case, so that
``break`` leaves either. WGSL breaks one level at a time: an exit sets the flag of every region that
it leaves, and after each region the enclosing one tests its own flag.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from shaderun import ir
from shaderun.gpu.wgsl import operations
from shaderun.gpu.wgsl.buffers import BufferWriter
from shaderun.gpu.wgsl.hoisting import hoist_derivatives
from shaderun.gpu.wgsl.operations import TYPE_NAMES
from shaderun.gpu.wgsl.stage import BoundProgram
from shaderun.ir import nodes
from shaderun.ir.folding import to_bits

_MOST_BRANCHES = 24
_SHORT_CHAIN = 8


class BodyWriter:
    def __init__(self, bound: BoundProgram, read_input: Callable[[nodes.Input], str]) -> None:
        self._program = bound.program
        self._read_input = read_input
        self._units = {(unit.slot, unit.compare): unit for unit in bound.units}
        self._word = bound.word
        self._buffers = BufferWriter(bound.program, self.value)
        self._numbers: dict[object, int] = {}
        self._regions: list[ir.Label] = []
        self._variables: dict[ir.Variable, str] = {}
        self._tables: dict[tuple[int, ...], str] = {}

    def write(self, nothing: str, discarded: str = "false") -> tuple[list[str], list[str]]:
        """The declarations that go before a function, and the lines inside it.

        The function returns ``nothing`` if a loop has already failed. ``discarded`` says whether
        the invocation starts as one whose effects do not count.
        """
        lines = list(self._body(hoist_derivatives(self._program.body)))
        tables = [
            f"var<private> {name} = array<u32, {len(words)}>({', '.join(map(hex, words))});"
            for words, name in self._tables.items()
        ]
        variables = [
            f"var {name}: {_variable_type(variable)};" for variable, name in self._variables.items()
        ]
        variables += self._buffers.clear_shared()
        if self._program.loops:
            variables.append(f"var steps = {ir.LOOP_BUDGET}u;")
            variables.append(f"if frame_is_lost() {{ return {nothing}; }}")
        variables.insert(0, f"var discarded = {discarded};")
        return [*tables, *self._buffers.declarations()], [*variables, *lines]

    def value(self, value: ir.Value) -> str:
        match value:
            case nodes.Constant():
                return operations.literal(value.value, value.type)
            case nodes.Input():
                return self._read_input(value)
        return f"v{self._number(value)}"

    def output(self, port: ir.Port, kind: ir.Type = ir.Type.FLOAT) -> str:
        """An output that the program does not write is a component of (0, 0, 0, 1)."""
        if value := self._program.outputs.get(port):
            return operations.convert(self.value(value), value.type, kind)
        return operations.literal(int(port.component == 3), kind)

    def outputs(self, semantic: str) -> str:
        return operations.vector([self.output(ir.Port(semantic, index)) for index in range(4)])

    def _body(self, body: nodes.Body) -> Iterator[str]:
        for statement in map(_unchained, body):
            match statement:
                case nodes.Value():
                    yield f"let {self.value(statement)} = {self._expression(statement)};"
                case nodes.Store(variable=variable, operands=(index, value)):
                    yield f"{self._element(variable, index)} = {self.value(value)};"
                case nodes.BufferStore():
                    yield f"{self._buffers.call(statement)};"
                case nodes.Barrier():
                    yield "workgroupBarrier();"
                    if self._program.written.intersection(self._program.buffers):
                        yield "storageBarrier();"
                case nodes.If():
                    yield from self._if(statement)
                case nodes.Region():
                    yield from self._region(statement)
                case nodes.Exit(label=label):
                    left = self._regions[self._regions.index(label) :]
                    yield from (f"{self._flag(each)} = true;" for each in left)
                    yield "break;"
                case nodes.Discard():
                    yield "discarded = true;"

    def _if(self, statement: nodes.If) -> Iterator[str]:
        yield f"if {self.value(statement.operands[0])} {{"
        yield from self._body(statement.then)
        if statement.otherwise:
            yield "} else {"
            yield from self._body(statement.otherwise)
        yield "}"

    def _region(self, region: nodes.Region) -> Iterator[str]:
        enclosing = self._regions[-1:]
        yield f"var {self._flag(region.label)} = false;"
        self._regions.append(region.label)
        yield from self._loop(region) if isinstance(region, nodes.Loop) else self._block(region)
        self._regions.pop()
        yield from (f"if {self._flag(label)} {{ break; }}" for label in enclosing)

    def _loop(self, loop: nodes.Loop) -> Iterator[str]:
        yield "loop {"
        yield from self._body(loop.body)
        yield "if steps == 0u { break; }"
        yield "steps -= 1u;"
        yield "}"
        number = [each.label for each in self._program.loops].index(loop.label)
        yield f"if !({self._flag(loop.label)} | discarded) {{ report_overrun({number}u, steps); }}"

    def _block(self, block: nodes.Region) -> Iterator[str]:
        if sum(bool(each.bodies) for each in block.body) <= _MOST_BRANCHES:
            yield from self._breakable(block.body)
            return
        # A driver nests all that follows a break one level deeper, and lavapipe miscompiles code
        # that is 80 deep. So each statement tests the flag, but for values, which have no effects.
        for statement in block.body:
            if isinstance(statement, nodes.Atomic):
                call = self._buffers.call(statement, f"discarded | {self._flag(block.label)}")
                yield f"let {self.value(statement)} = {call};"
            elif isinstance(statement, nodes.Value):
                yield from self._body((statement,))
            else:
                yield f"if !{self._flag(block.label)} {{"
                yield from self._breakable((statement,))
                yield "}"

    def _breakable(self, body: nodes.Body) -> Iterator[str]:
        yield "switch 0 { default {"
        yield from self._body(body)
        yield "} }"

    def _expression(self, value: ir.Value) -> str:
        match value:
            case nodes.Operation():
                return self._operation(value)
            case nodes.UniformRead(uniform=uniform, operands=(index,)):
                start = self._program.uniforms[uniform]
                word = self._word(self._index(index, uniform.size, start))
                return operations.from_word(word, value.type)
            case nodes.Lookup(table=table, operands=(index,)):
                words = tuple(to_bits(element, value.type) for element in table)
                name = self._tables.setdefault(words, f"table{len(self._tables)}")
                return operations.from_word(f"{name}[{self._index(index, len(table))}]", value.type)
            case nodes.Load(variable=variable, operands=(index,)):
                return self._element(variable, index)
            case nodes.BufferAccess():
                return self._buffers.call(value)
            case nodes.BufferSize():
                return self._buffers.size(value)
            case nodes.Sample():
                return self._units[value.slot, value.compare].read(value, self.value)
            case nodes.Channel(index=channel, operands=(sample,)):
                return f"{self.value(sample)}[{channel}]"
        raise TypeError(f"{type(value).__name__} cannot stand in a body")

    def _operation(self, value: nodes.Operation) -> str:
        operands = [self.value(operand) for operand in value.operands]
        match value.operands:
            case (nodes.Constant(type=ir.Type.FLOAT, value=number),):
                operands = [operations.run_time_float(number)]
        return operations.operation(value.op, operands, value.operands[-1].type, value.type)

    def _element(self, variable: ir.Variable, index: ir.Value) -> str:
        name = self._variables.setdefault(variable, f"variable{len(self._variables)}")
        return name if variable.length == 1 else f"{name}[{self._index(index, variable.length)}]"

    def _index(self, index: ir.Value, length: int, start: int = 0) -> str:
        if isinstance(index, nodes.Constant):
            return f"{start + min(to_bits(index.value, index.type), length - 1)}u"
        return f"({start}u + min(u32({self.value(index)}), {length - 1}u))"

    def _flag(self, label: ir.Label) -> str:
        return f"left{self._number(label)}"

    def _number(self, thing: object) -> int:
        return self._numbers.setdefault(thing, len(self._numbers))


def _unchained(first: nodes.Statement) -> nodes.Statement:
    """A long chain of ``else if`` becomes a block of tests, each of which exits when it holds.

    WGSL has 127 levels of braces, and drivers have fewer.
    """
    if not isinstance(first, nodes.If):
        return first
    links = [first]
    while links[-1].otherwise and isinstance(following := links[-1].otherwise[-1], nodes.If):
        links.append(following)
    if len(links) <= _SHORT_CHAIN:
        return first
    leave = nodes.Exit((), first.span, nodes.Label())
    body: list[nodes.Statement] = []
    for link in links[:-1]:
        exits = link.then and isinstance(link.then[-1], nodes.Exit)
        body.append(replace(link, then=link.then if exits else (*link.then, leave), otherwise=()))
        body += link.otherwise[:-1]
    return nodes.Block((), first.span, leave.label, (*body, links[-1]))


def _variable_type(variable: ir.Variable) -> str:
    name = TYPE_NAMES[variable.type]
    return name if variable.length == 1 else f"array<{name}, {variable.length}>"
