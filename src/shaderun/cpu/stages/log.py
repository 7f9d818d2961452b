"""The debugger's log, written by routines that are compiled for probing."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import select
from shaderun.cpu.jit.builder import Function, Value
from shaderun.cpu.jit.kinds import BOOL, I32, POINTER
from shaderun.cpu.jit.lanes import vector_of
from shaderun.cpu.layout import LANES, Event
from shaderun.cpu.shader.memory import to_word
from shaderun.cpu.stages.job import job_at

_VECTOR = 4 * LANES
Subjects = Callable[[Sequence[Value], Value], Value]
"""Takes a routine's parameters and a first lane. Gives each lane's subject in the log, or -1 for
a lane that is not watched."""


class Log:
    """The routine's first parameter is the job, and its fourth the instance."""

    def __init__(self, routine: Function, subjects: Subjects, is_near: Value) -> None:
        """``is_near`` is false if no lane of this call can be watched."""
        self._routine, self._is_near = routine, is_near
        self._append = _write_appender(routine, subjects)
        self._buffer = routine.buffer(layout.MAX_EVENT_WORDS * _VECTOR)

    def write(self, first: Value, event: int, values: Sequence[Value], mask: Value | None) -> None:
        function = self._routine
        lanes = function.constant(BOOL.of(LANES), 1) if mask is None else mask
        values = values[: layout.MAX_EVENT_WORDS]
        with function.when(self._is_near, rarely=True):
            for number, value in enumerate(values):
                self._buffer.item(number, _VECTOR).store(to_word(value).splat(LANES))
            details = first, lanes.bitmask(), event, self._buffer, len(values)
            function.call(self._append, *function.parameters, *details)


def _write_appender(routine: Function, subjects: Subjects) -> Function:
    kinds = [parameter.kind for parameter in routine.parameters]
    function = routine.module.function("log", *kinds, I32, I32, I32, POINTER, I32)
    *parameters, first, mask, event, values, count = function.parameters
    job, instance = job_at(parameters[0]), parameters[3]
    subject = subjects(parameters, first)
    # Assignments may fill only half of the log, which leaves room for the fragments' outcomes.
    room = select(event >= Event.FIRST_TRACE, layout.LOG_WORDS // 2, layout.LOG_WORDS)
    with function.each_bit((subject >= 0).bitmask() & mask) as lane:
        with function.when(job.acquire("log_size") >= room):
            job.set("log_is_cut", 1)
            function.leave()
        start = job.log.item(job.atomically("add", "log_size", count + layout.EVENT_HEADER))
        start.store(vector_of([instance, subject[lane], event, count]))
        with function.count(0, count) as number:
            word = values.item(number, _VECTOR).item(lane).load(I32)
            start.item(number + layout.EVENT_HEADER).store(word)
    return function
