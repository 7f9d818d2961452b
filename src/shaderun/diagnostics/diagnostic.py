"""The one type that reports a problem in the input, and the exception that carries it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Literal

from shaderun.diagnostics.fixes import replacing
from shaderun.diagnostics.source import Expansion, Source, Span
from shaderun.diagnostics.text import excerpt, from_here, plain, shorten

Severity = Literal["error", "warning"]
Place = Span | str | PathLike[str] | None
"""A span of text, a whole file, or nowhere."""

_LONGEST_SUGGESTED = 200
_LONGEST_REPR = 100
_CONFLICT = "<<<<<<<"
_STYLES = {"error": "1;31", "warning": "1;33", "place": "1", "margin": "34"}

UNSUPPORTED = "unsupported"
"""The code for valid input that shaderun cannot run. The message names the feature."""
INTERNAL = "internal-error"
"""The code for a fault in shaderun itself."""
BAD_USAGE = "bad-usage"
"""The code for a command line that cannot be parsed."""


@dataclass(frozen=True, repr=False)
class Diagnostic:
    """A problem at a place. ``code`` is words joined by hyphens, such as ``undefined-name``."""

    code: str
    message: str
    place: Place = None
    severity: Severity = "error"
    notes: tuple[str, ...] = ()
    variant: str = ""
    """Which variant or generated pass has the problem, if not all of them do."""
    related: tuple[str, Span] | None = None
    """The start of a note about another line, and the place whose line ends it."""

    @property
    def span(self) -> Span | None:
        return self.place if isinstance(self.place, Span) else None

    @property
    def file(self) -> str | None:
        if isinstance(self.place, Span):
            return self.place.source.name
        return None if self.place is None else fspath(self.place)

    @property
    def full_message(self) -> str:
        return f"{self.message} (in {self.variant})" if self.variant else self.message

    @property
    def all_notes(self) -> tuple[str, ...]:
        """``notes``, plus those on the related line and on the macro that the problem is in."""
        notes = self.notes
        if self.related:
            notes = (f"{self.related[0]} on line {self.related[1].line}", *notes)
        if not isinstance(self.place, Expansion):
            return notes
        macro = self.place.definition
        where = f", defined at {macro.location}" if macro.source.origin == "user" else ""
        return (*notes, f"this is inside the macro '{macro.text}'{where}")

    def as_text(self, *, color: bool = False) -> str:
        """Formats it for a terminal: the place, the message, and the marked source line."""

        def styled(text: str, style: str) -> str:
            return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if color else text

        span, severity = self.span, self.severity
        heading = f"{styled(f'{severity}[{self.code}]', severity)}: {plain(self.full_message)}"
        place = plain(from_here(span.location if span else self.file or ""))
        lines = [f"{styled(place, 'place')}: {heading}" if place else heading]
        if span:
            text, marks = excerpt(span)
            number = f"{span.line:>5}"
            lines.append(f"{styled(f'{number} |', 'margin')} {text}")
            lines.append(f"{styled(' ' * len(number) + ' |', 'margin')} {styled(marks, severity)}")
        lines += [f"  note: {plain(note)}" for note in self.all_notes]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<{self.severity}[{self.code}]: {shorten(plain(self.message), _LONGEST_REPR)}>"


class Error(Exception):
    """The input cannot be used. ``diagnostics`` says why, and gives each reason once."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics = tuple(dict.fromkeys(diagnostics))
        super().__init__(*self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def __repr__(self) -> str:
        shown = [*map(repr, self.diagnostics[:1]), *["..."] * (len(self.diagnostics) > 1)]
        return f"Error({', '.join(shown)})"


class ShaderWarning(UserWarning):
    """A picture was drawn despite a problem, which is its ``diagnostic``."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def error(code: str, message: str, place: Place = None, *notes: str) -> Error:
    """An exception with a single diagnostic, ready to raise."""
    return Error(Diagnostic(code, message, place, notes=notes))


def warning(code: str, message: str, place: Place = None, *notes: str) -> Diagnostic:
    return Diagnostic(code, message, place, "warning", notes)


def unsupported(feature: str, place: Place = None, *notes: str) -> Error:
    """The exception for a valid feature that we cannot run, such as ``"geometry shaders"``."""
    return error(UNSUPPORTED, f"shaderun cannot run {feature} yet", place, *notes)


def limit_exceeded(quantity: str, limit: int, place: Place = None, *notes: str) -> Error:
    """The exception for input past a stated limit, such as that on ``"the depth of includes"``."""
    return error("limit-exceeded", f"{quantity} is over the limit of {limit:,}", place, *notes)


def merge_conflict(code: str, source: Source) -> Error | None:
    """An error at git's first marker, if the source has one."""
    start = f"\n{source.text}".find(f"\n{_CONFLICT} ")
    if start < 0:
        return None
    place = Span(source, start, start + len(_CONFLICT))
    return error(code, "the file has a merge conflict that is not resolved", place)


def suggest(name: str, known: Iterable[str]) -> tuple[str, ...]:
    """A note that gives the known name nearest to ``name``, or no note if none is near."""
    from difflib import get_close_matches  # noqa: PLC0415 (Slow to import.)

    if len(name) > _LONGEST_SUGGESTED:  # The comparison is quadratic.
        return ()
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.7)
    return tuple(replacing(name, by_lower_case[match]) for match in matches)
