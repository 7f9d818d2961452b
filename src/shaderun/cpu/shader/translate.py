"""Emits the code of a program for one batch, by its plan.

A value that is the same for all lanes stays a scalar. One that depends on uniforms alone is
computed once, before the first batch, and most others once for each batch.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Protocol

from shaderun import ir
from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import maximum, minimum, select
from shaderun.cpu.jit.builder import Local, Value
from shaderun.cpu.jit.kinds import F32, I32, I64
from shaderun.cpu.jit.records import record_at
from shaderun.cpu.shader import operations
from shaderun.cpu.shader.buffers import BufferMemory, in_bursts
from shaderun.cpu.shader.flow import Flow
from shaderun.cpu.shader.memory import SpillSlots, bounded, read_table, word_kind
from shaderun.cpu.shader.operations import KINDS
from shaderun.cpu.shader.plan import Plan, request_operands, result_slot
from shaderun.cpu.shader.steps import PURE, Control, Run, Step
from shaderun.cpu.variants import Read, texture_reads
from shaderun.ir import nodes
from shaderun.ir.uniformity import Uniformity

_WORTH_A_JUMP = 12
"""A body of this many statements is worth jumping over when no lane is active."""
_WIDE_PROGRAM_LIMIT = 3000
"""A program of more statements takes too long to compile with wide vectors."""
_LARGEST_RELOADING = 20_000
"""In a program of more statements, loads at each use would pass the limit on instructions."""

Receive = Callable[[nodes.Input, Value], None]
Output = Callable[[ir.Port, ir.Type], Value]
"""Gives an output as a type. One that the program does not write is (0, 0, 0, 1)."""


class StageInterface(Protocol):
    """How the lanes that start at ``first`` get their inputs and hand on their outputs."""

    def inputs(self, first: Value, receive: Receive) -> None:
        """Pass each input to ``receive``. Each arm of a branch may do so."""

    def real_lanes(self, first: Value) -> Value:
        """The lanes that are not helper invocations."""

    def outputs(self, first: Value, output: Output, kept: Value | None) -> None:
        """``kept`` is the lanes that were not discarded, if the program can discard."""


class Environment(NamedTuple):
    """What a program needs from its routine. ``fail`` emits the error for a loop, by number."""

    uniforms: Value
    textures: Value
    buffers: Value
    slots: Value
    fail: Callable[[int], None]
    poll: Callable[[], None]
    """Emits a return that is taken if the job has been stopped."""
    log: Callable[[Value, int, Sequence[Value], Value | None], None] | None = None
    """When probing, ``log(first lane, event, values, mask)`` emits a write to the log."""


class Translator:
    def __init__(
        self, program: ir.Program, stage: StageInterface, environment: Environment
    ) -> None:
        self._program, self._stage, self._environment = program, stage, environment
        self._function, self._batch = environment.slots.function, layout.batch_lanes(program)
        self._memory = BufferMemory(program, environment.buffers, self._value)
        uniformity = Uniformity(program)
        self._program_lanes = self._choose_lanes(uniformity)
        self._plan = Plan(program, uniformity, self._program_lanes)
        self._read_numbers = {read: number for number, read in enumerate(texture_reads(program))}
        numbers = {loop: number for number, loop in enumerate(program.loops)}
        self._flow = Flow(self._function, lambda loop: environment.fail(numbers[loop]))
        self._values: dict[nodes.Statement, Value] = {}
        self._locals: dict[ir.Variable, Local] = {}
        self._invariant: set[nodes.Statement] = set()
        self._trace_numbers = {trace: number for number, trace in enumerate(program.traces)}
        # The vector that is being emitted: its first lane, and its part of the spill slots.
        self._first = self._function.constant(I32, 0)
        self._slots = SpillSlots(environment.slots, self._first, layout.LANES)
        self._inner_result = self._plan.reserve(4)

    def emit(self, count: Value) -> int:
        """Run the program on ``count`` lanes, and give the number of spill slots that it needs.

        The stage must be able to serve lanes up to the next multiple of ``WIDE_LANES``.
        """
        function, lanes = self._function, self._program_lanes
        self._hoist(self._program.body)
        total = (count + lanes - 1) & -lanes
        with function.count(0, total, self._batch) as start:
            size = minimum(total - start, self._batch)
            self._begin_batch(size)
            self._steps(self._plan.steps, start, size)
        return self._plan.slot_count * -(-self._batch // layout.BATCH)

    def _choose_lanes(self, uniformity: Uniformity) -> int:
        program = self._program
        waits = any(map(uniformity.varies, program.loops))
        if program.written or program.cooperates:  # The order of writes depends on the lanes.
            return layout.LANES
        limit = _WIDE_PROGRAM_LIMIT // (1 if self._function.module.machine.has_masks else 3)
        wide = waits and _weight(program.body) < limit and not self._environment.log
        return layout.WIDE_LANES if wide else layout.LANES

    def _hoist(self, body: Sequence[nodes.Statement], fixed: Collection[ir.Variable] = ()) -> None:
        """Compute a body's scalars ahead of it. It does not change the ``fixed`` variables."""
        for value in nodes.walk(tuple(body)):
            if not isinstance(value, PURE) or value in self._invariant or self._plan.varies(value):
                continue
            operands = (x for x in value.operands if not isinstance(x, ir.Constant))
            is_ready = all(x in self._invariant or x in self._values for x in operands)
            if is_ready and (not isinstance(value, nodes.Load) or value.variable in fixed):
                self._invariant.add(value)
                if not self._is_reloaded(value):
                    self._statement(value)

    def _begin_batch(self, size: Value) -> None:
        """Variables start as zero."""
        function = self._function
        self._flow.steps.set(0)
        for statement in nodes.walk(self._program.body):
            if isinstance(statement, nodes.Load | nodes.Store):
                variable = statement.variable
                if not self._plan.varies(variable) and variable not in self._locals:
                    zero = function.constant(KINDS[variable.type], 0)
                    self._locals[variable] = function.local(zero)
        self._memory.clear_shared()
        with self._banks(size) as (slots, count):
            for variable in self._plan.zeroed:
                start = slots + self._plan.slots[variable] * layout.SPILL_SLOT_SIZE
                with function.count(0, count * variable.length, layout.LANES) as word:
                    start.item(word).store(function.constant(I32.of(layout.LANES), 0))

    @contextmanager
    def _banks(self, size: Value) -> Iterator[tuple[Value, Value]]:
        """A batch of more than ``BATCH`` lanes has several banks of spill slots.

        This is a loop over them, which gives each one's address and number of lanes.
        """
        if self._batch <= layout.BATCH:
            yield self._environment.slots, size
            return
        with self._function.count(0, size, layout.BATCH) as first:
            yield self._bank(first)[0], minimum(size - first, layout.BATCH)

    def _bank(self, lane: Value) -> tuple[Value, Value]:
        """The bank that holds a lane of the batch, and the lane's number there."""
        if self._batch <= layout.BATCH:
            return self._environment.slots, lane
        size = self._plan.slot_count * layout.SPILL_SLOT_SIZE
        return self._environment.slots.item(lane // layout.BATCH, size), lane % layout.BATCH

    # The whole batch

    def _steps(self, steps: Sequence[Step], start: Value, size: Value) -> None:
        for step in steps:
            if isinstance(step, Control):
                bodies = [partial(self._steps, body, start, size) for body in step.bodies]
                self._control(step.statement, bodies)
            elif self._is_scalar(step):
                self._body(step.statements)
            else:
                self._run(step, start, size)

    def _is_scalar(self, run: Run) -> bool:
        plan = self._plan
        varies = any(map(plan.varies, plan.variables[run]))
        if varies or run.reads or run in (plan.first, plan.last):
            return False
        inside = nodes.walk(tuple(run.statements))
        if any(isinstance(each, nodes.Trace | nodes.BufferWrite) for each in inside):
            return False
        return all(isinstance(x, nodes.Channel) or not plan.varies(x) for x in run.statements)

    def _run(self, run: Run, start: Value, size: Value) -> None:
        function, steps, plan = self._function, self._flow.steps, self._plan
        variables = plan.variables[run]
        self._hoist(run.statements, {each for each, changes in variables.items() if not changes})
        # Each vector starts from the same scalar state, and the slowest sets the step count.
        uniform = [local for variable, local in self._locals.items() if variable in variables]
        state = [(local, local.get()) for local in (steps, *uniform)]
        most_steps = function.local(0)
        with function.count_once_or_more(0, size, run.lanes) as first:
            for local, value in state:
                local.set(value)
            self._first = start + first
            self._slots = SpillSlots(*self._bank(first), run.lanes)
            self._vector(run)
            if self._program.loops:
                self._environment.poll()
            most_steps.set(maximum(most_steps.get(), steps.get()))
        steps.set(most_steps.get())
        for crossing in filter(plan.varies, plan.results[run]):
            del self._values[crossing]
        for read in run.reads:
            with self._banks(size) as (slots, count):
                self._read(read, slots, plan.request(read, run), plan.slots[read], count)

    def _vector(self, run: Run) -> None:
        plan, first = self._plan, self._first
        scalars = [each for each in plan.variables[run] if each.length == 1 and plan.varies(each)]
        for variable in scalars:
            zero = self._function.constant(KINDS[variable.type].of(run.lanes), 0)
            slot = plan.slots.get(variable)
            initial = zero if slot is None else self._slots.load(slot, variable.type)
            self._locals[variable] = self._function.local(initial)
        if run is plan.first:
            self._take_inputs(first)
            self._log(layout.Event.INPUTS, self._program.inputs)
            if plan.alive in scalars:
                self._locals[plan.alive].set(self._stage.real_lanes(first))
        self._body(run.statements)
        for value, slot in plan.results[run].items():
            if not (isinstance(value, nodes.Input) and plan.varies(value)):
                self._slots.store(slot, self._value(value))
        if run is plan.last:
            self._hand_over(first)
        for variable in scalars:
            local = self._locals.pop(variable)
            if variable in plan.slots and plan.variables[run][variable] and run is not plan.last:
                self._slots.update(plan.slots[variable], local.get())

    def _take_inputs(self, first: Value) -> None:
        """Inputs go to their spill slots at once, since they may outnumber the registers."""
        received: dict[nodes.Input, Local] = {}

        def receive(wanted: nodes.Input, value: Value) -> None:
            if wanted in self._plan.slots:
                self._slots.store(self._plan.slots[wanted], value)
            if wanted in received:
                received[wanted].set(value)
            else:
                received[wanted] = self._function.local(value)

        self._stage.inputs(first, receive)
        self._values.update((wanted, local.get()) for wanted, local in received.items())

    def _hand_over(self, first: Value) -> None:
        self._log(layout.Event.OUTPUTS, self._program.outputs.values())
        outputs = self._program.outputs.items()
        values = {port: self._value(value).splat(layout.LANES) for port, value in outputs}
        kept = self._locals[self._plan.alive].get() if self._program.discards else None

        def output(port: ir.Port, kind: ir.Type) -> Value:
            if port in values:
                return operations.convert(values[port], self._program.outputs[port].type, kind)
            default = self._function.constant(F32.of(layout.LANES), port.component == 3)
            return operations.convert(default, ir.Type.FLOAT, kind)

        self._stage.outputs(first, output, kept)

    # One vector

    def _body(self, body: Sequence[nodes.Statement]) -> None:
        remaining = _weight(body)
        for burst in in_bursts(body):
            statement = burst[0]
            remaining -= _weight(burst)
            if isinstance(statement, nodes.BufferAccess):
                self._access(burst)
            elif statement not in self._invariant:
                self._statement(statement)
            if remaining >= _WORTH_A_JUMP and statement.bodies and nodes.open_exits(statement):
                self._flow.skip_rest_if_idle()

    def _statement(self, statement: nodes.Statement) -> None:
        match statement:
            case nodes.Channel(operands=(sample,)):
                if sample not in self._plan.slots:
                    slot = self._inner_result + result_slot(statement)
                    self._values[statement] = self._slots.load(slot, statement.type)
            case nodes.Sample():
                self._read_now(statement)
            case nodes.Value():
                self._values[statement] = self._compute(statement)
            case nodes.Store():
                self._store(statement.variable, *self._operands(statement))
            case nodes.Discard():
                alive, mask = self._locals[self._plan.alive], self._flow.mask
                alive.set(0 if mask is None else alive.get() & ~mask)
            case nodes.Trace():
                event = layout.Event.FIRST_TRACE + self._trace_numbers[statement]
                self._log(event, statement.operands)
            case _:
                self._control(statement, [partial(self._body, body) for body in statement.bodies])

    def _access(self, burst: Sequence[nodes.Statement]) -> None:
        if loads := [each for each in burst if isinstance(each, nodes.BufferLoad)]:
            self._values.update(zip(loads, self._memory.load(loads), strict=True))
            return
        alive, mask = self._locals[self._plan.alive].get(), self._flow.mask
        active = alive if mask is None else alive & mask
        if isinstance(atomic := burst[0], nodes.Atomic):
            self._values[atomic] = self._memory.atomic(atomic, active)
        else:
            self._memory.store([x for x in burst if isinstance(x, nodes.BufferStore)], active)

    def _control(self, statement: nodes.Statement, bodies: Sequence[Callable[[], None]]) -> None:
        flow, diverges = self._flow, self._plan.varies(statement)
        alive = self._locals.get(self._plan.alive)
        match statement:
            case nodes.If() if diverges:
                skippable = [_weight(body) >= _WORTH_A_JUMP for body in statement.bodies]
                arms = list(zip(bodies, skippable, strict=True))
                flow.divergent_branch(self._value(statement.operands[0]), arms)
            case nodes.If():
                self._function.branch(self._value(statement.operands[0]), *bodies)
            case nodes.Region() if diverges:
                flow.divergent_region(statement, bodies[0], self._slots.lanes, alive)
            case nodes.Region():
                flow.uniform_region(statement, bodies[0], alive)
            case nodes.Exit():
                flow.exit(statement.label)

    def _compute(self, value: nodes.Value) -> Value:
        operands = self._operands(value)
        match value:
            case nodes.Operation(op=op):
                return operations.apply(op, operands, value.operands[-1].type, value.type)
            case nodes.UniformRead(uniform=uniform):
                start = self._environment.uniforms.item(self._program.uniforms[uniform])
                return read_table(start, value.type, bounded(operands[0], uniform.size))
            case nodes.Lookup(table=table):
                start = self._function.table(word_kind(value.type), table)
                return read_table(start, value.type, bounded(operands[0], len(table)))
            case nodes.BufferSize():
                return self._memory.size(value)
            case nodes.Load(variable=variable) if variable.length > 1:
                return self._slots.load_element(self._plan.slots[variable], variable, operands[0])
            case nodes.Load(variable=variable):
                return self._locals[variable].get()
        raise TypeError(f"{type(value).__name__} cannot stand in a body")

    def _store(self, variable: ir.Variable, index: Value, value: Value) -> None:
        mask = self._flow.mask if self._plan.varies(variable) else None
        if variable.length > 1:
            self._slots.store_element(self._plan.slots[variable], variable, index, value, mask)
        else:
            local = self._locals[variable]
            local.set(value if mask is None else select(mask, value, local.get()))

    def _read_now(self, sample: nodes.Sample) -> None:
        operands, slots = request_operands(sample), self._slots
        for number, operand in operands.items():
            slots.store(number, self._value(operand))
        self._read(sample, slots.start, {n: n for n in operands}, self._inner_result, slots.lanes)

    def _read(
        self,
        sample: nodes.Sample,
        slots: Value,
        request: Mapping[int, int],
        result: int,
        count: Value | int,
    ) -> None:
        """``request`` has the slot of each operand, and ``result`` is that of the first channel."""
        number, size = self._read_numbers[sample.slot, Read.of(sample)], layout.SPILL_SLOT_SIZE
        record = record_at(layout.TextureRecord, self._environment.textures, number)
        offsets = [request.get(operand, 0) * size for operand in range(layout.REQUEST_OPERANDS)]
        table = self._function.table(I64, offsets)
        self._function.call(record.read, record.address, slots, table, slots + result * size, count)

    def _log(self, event: int, values: Iterable[nodes.Value]) -> None:
        if self._environment.log:
            logged = list(map(self._value, values))
            self._environment.log(self._first, event, logged, self._flow.mask)

    def _operands(self, statement: nodes.Statement) -> list[Value]:
        return [self._value(operand) for operand in statement.operands]

    def _value(self, value: nodes.Value) -> Value:
        if isinstance(value, ir.Constant):
            return self._function.constant(KINDS[value.type], value.value)
        if value in self._values:
            return self._values[value]
        if self._is_reloaded(value):
            return self._compute(value)
        return self._slots.load(self._plan.slot_of(value), value.type)

    def _is_reloaded(self, value: nodes.Value) -> bool:
        """Loading a plain uniform at each use costs less than keeping it."""
        is_plain = isinstance(value, nodes.UniformRead) and type(value.operands[0]) is ir.Constant
        return is_plain and self._program.size < _LARGEST_RELOADING


def _weight(body: Sequence[nodes.Statement]) -> int:
    """Roughly the work in a body. A loop, or an access to a resource, is always worth avoiding."""
    heavy = nodes.Loop | nodes.Sample | nodes.BufferAccess
    return sum(_WORTH_A_JUMP if isinstance(x, heavy) else 1 for x in nodes.walk(tuple(body)))
