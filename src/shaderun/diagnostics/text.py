"""Makes a user's text safe and readable in a terminal."""

from __future__ import annotations

import re
from unicodedata import east_asian_width

from shaderun.diagnostics.source import Span

_EXCERPT_WIDTH = 160
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Replaces control characters with spaces, so that the text cannot steer a terminal."""
    return _CONTROLS.sub(" ", text)


def excerpt(span: Span) -> tuple[str, str]:
    """The span's line, cropped if it is very long, and the carets to print under it."""
    line, column = span.line_text, span.column - 1
    first = max(0, column - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    text, column = plain(line[first : first + _EXCERPT_WIDTH]), column - first
    marked = text[column : column + span.end - span.start]
    return text, " " * _width(text[:column]) + "^" * max(1, _width(marked))


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
