"""What the engines call. A result that is already known costs no import of the compiler proper."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Error, Source, Span, error
from shaderun.hlsl.declarations import Outline
from shaderun.hlsl.memo import Entry, MemoryCache, from_disk, unit_key
from shaderun.hlsl.unit import Unit

if TYPE_CHECKING:
    from shaderun.hlsl.frontend import Frontend, Lint

T = TypeVar("T")

_results: MemoryCache[Any] = MemoryCache(128)
_frontends: MemoryCache[Frontend] = MemoryCache(8)
_DERIVED = ("digest", "inputs", "uniform_words", "textures", "loops", "discards")


def compile_program(
    unit: Unit, entry: str, stage: ir.Stage, *, named_at: Span | None = None, trace: bool = False
) -> ir.Program:
    """Raises ``Error``. ``named_at`` is where the entry point was asked for.

    With ``trace``, the program reports each assignment outside library sources to the debugger.
    """

    def make(frontend: Frontend) -> ir.Program:
        program = frontend.compile(entry, stage, named_at, trace)
        for name in _DERIVED:  # They are stored with the program.
            getattr(program, name)
        return program

    return _cached(unit, make, "program", entry, stage, trace)


def check_program(
    unit: Unit, entry: str, stage: ir.Stage, named_at: Span | None = None, lint: Lint | None = None
) -> list[Diagnostic]:
    """Every error that ``compile_program`` would raise, and the warnings, with an engine's own."""
    try:
        return _run(unit, lambda frontend: frontend.check(entry, stage, named_at, lint)).value
    except Error as failure:
        return list(failure.diagnostics)


def check_unit(unit: Unit) -> list[Diagnostic]:
    """``check_program`` for whatever looks like an entry point. Other functions are checked too."""
    entries = _run(unit, lambda frontend: frontend.entry_points).value or {"": ir.Stage.FRAGMENT}
    return [
        found
        for name, stage in entries.items()
        for found in check_program(unit, name, stage)
        if found.code not in ("missing-entry-point", "missing-semantic")
    ]


def outline(unit: Unit, follow: tuple[str, ...] = ()) -> Outline:
    """Raises ``Error`` if the unit cannot be parsed, or has an error outside any function's body.

    What a function reads and writes is found for the user's, and for those named in ``follow``.
    """
    return _cached(unit, lambda frontend: frontend.outline(follow), "outline", follow)


def included_sources(unit: Unit) -> tuple[Source, ...]:
    """The files that the unit includes, directly or not; none if it cannot be parsed."""
    try:
        return _cached(unit, lambda frontend: frontend.included_sources, "sources")
    except Error:
        return ()


def _cached(unit: Unit, make: Callable[[Frontend], T], *request: object) -> T:
    key = unit_key(unit, *request)
    value: T = _results.get(unit, key, lambda: from_disk(unit, key, lambda: _run(unit, make))).value
    return value


@ir.room_for_nesting
def _run(unit: Unit, make: Callable[[Frontend], T]) -> Entry[T]:
    from shaderun.hlsl.frontend import Frontend  # noqa: PLC0415 (Only on a cache miss.)

    def start() -> Entry[Frontend]:
        frontend = Frontend(unit)
        return Entry(frontend, frontend.syntax.inclusions)

    try:
        with _without_collection():
            frontend, inclusions = _frontends.get(unit, unit_key(unit), start)
            with frontend.lock:
                return Entry(make(frontend), inclusions)
    except RecursionError:
        message = "this program's calls and definitions are nested too deeply"
        raise error("limit-exceeded", message, unit.parts[-1].source.name) from None


@contextmanager
def _without_collection() -> Iterator[None]:
    """Trees only grow while compiling; searching them for garbage would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
