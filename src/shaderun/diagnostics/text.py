"""Makes a user's text safe and readable in a terminal or in the log of a CI job."""

from __future__ import annotations

import re
from pathlib import Path
from unicodedata import east_asian_width

from shaderun.diagnostics.source import Span

_EXCERPT_WIDTH = 160
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_UNDECODED = re.compile(r"[\ud800-\udfff]")
# CI services obey "::name" at the start of a line, and "##[name" or "##vso[name" anywhere.
_LINE_COMMAND = re.compile(r"^\s*:(?=:)")
_INLINE_COMMAND = re.compile(r"#(?=#[a-zA-Z]{0,16}\[)")


def plain(text: str) -> str:
    """One line that cannot steer a terminal or a CI service.

    Control characters become spaces, and a backslash breaks up what would be a command.
    """
    line = _CONTROLS.sub(" ", with_bytes_escaped(text))
    return _INLINE_COMMAND.sub(r"#\\", _LINE_COMMAND.sub(r"\g<0>\\", line))


def with_bytes_escaped(text: str) -> str:
    """Writes each byte that was not UTF-8 as ``\\xe9``."""
    return _UNDECODED.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:02x}", text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def json_text(value: object, indent: int | None = None) -> str:
    """JSON in ASCII, in which nothing reads as a command to a CI service."""
    import json  # noqa: PLC0415 (Slow to import.)

    return json.dumps(value, indent=indent).replace("##", r"#\u0023")


def excerpt(span: Span) -> tuple[str, str]:
    """The span's line, cropped if it is very long, and the carets to print under it."""
    before, marked, after = line_around(span)
    carets = " " * _width(plain(before)) + "^" * max(1, _width(plain(marked)))
    return plain(before + marked + after), carets


def line_around(span: Span) -> tuple[str, str, str]:
    """The text of the span's first line before it, in it and after it. A long line is cropped."""
    line, column = span.line_text, span.column - 1
    first = max(0, column - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    text = _UNDECODED.sub("\N{REPLACEMENT CHARACTER}", line[first : first + _EXCERPT_WIDTH])
    start, end = column - first, column - first + span.end - span.start
    return text[:start], text[start:end], text[end:]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def from_here(file: str) -> str:
    """The path relative to the current folder if it lies inside that, and otherwise as it is."""
    try:
        return str(Path(file).relative_to(Path.cwd()))
    except (ValueError, FileNotFoundError):  # It lies elsewhere, or the folder has been deleted.
        return file
