"""Diagnostics for other programs to read: JSON, SARIF 2.1.0 and GitHub's workflow commands."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from shaderun.diagnostics.diagnostic import Diagnostic
from shaderun.diagnostics.source import Span
from shaderun.diagnostics.text import from_here, json_text, plain, with_bytes_escaped


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    """Lines and columns count from 1, and the end is just past the last character."""
    region = _region(diagnostic.span) if diagnostic.span else (None,) * 4
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": with_bytes_escaped(diagnostic.full_message),
        "variant": diagnostic.variant or None,
        "file": diagnostic.file,
        **dict(zip(("line", "column", "end_line", "end_column"), region, strict=True)),
        "notes": [with_bytes_escaped(note) for note in diagnostic.all_notes],
    }


def format_json(diagnostics: Sequence[Diagnostic], indent: int | None = 2, **more: object) -> str:
    return json_text({"diagnostics": [as_json(found) for found in diagnostics], **more}, indent)


def format_sarif(diagnostics: Sequence[Diagnostic]) -> str:
    rules = [{"id": code} for code in sorted({found.code for found in diagnostics})]
    run = {
        "tool": {"driver": {"name": "shaderun", "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(found) for found in diagnostics],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json_text({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def format_github(diagnostics: Sequence[Diagnostic]) -> str:
    return "\n".join(map(_annotation, diagnostics))


FORMATS: dict[str, Callable[[Sequence[Diagnostic]], str]] = {
    "json": format_json,
    "sarif": format_sarif,
    "github": format_github,
}


def _sarif_result(diagnostic: Diagnostic) -> dict[str, object]:
    # In SARIF, single braces mark a placeholder.
    text = _with_notes(diagnostic).replace("{", "{{").replace("}", "}}")
    result: dict[str, object] = {
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": {"text": text},
    }
    if diagnostic.file:
        path = Path(from_here(diagnostic.file))
        uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
        location: dict[str, object] = {"artifactLocation": {"uri": uri}}
        if diagnostic.span:
            keys = ("startLine", "startColumn", "endLine", "endColumn")
            location["region"] = dict(zip(keys, _region(diagnostic.span), strict=True))
        result["locations"] = [{"physicalLocation": location}]
    return result


def _annotation(diagnostic: Diagnostic) -> str:
    properties: dict[str, object] = {}
    if diagnostic.file:
        properties["file"] = Path(from_here(diagnostic.file)).as_posix()
    if diagnostic.span:
        line, column, end_line, end_column = _region(diagnostic.span)
        properties |= {"line": line, "col": column}
        if end_line == line:
            properties["endColumn"] = end_column
    properties["title"] = diagnostic.code
    listed = ",".join(f"{key}={_escape(str(value), ':,')}" for key, value in properties.items())
    return f"::{diagnostic.severity} {listed}::{_escape(_with_notes(diagnostic))}"


def _escape(text: str, separators: str = "") -> str:
    escapes = {ord(special): f"%{ord(special):02X}" for special in f"%\r\n{separators}"}
    return plain(text.translate(escapes))


def _with_notes(diagnostic: Diagnostic) -> str:
    return with_bytes_escaped("\n".join((diagnostic.full_message, *diagnostic.all_notes)))


def _region(span: Span) -> tuple[int, int, int, int]:
    end = Span(span.source, span.end, span.end)
    return span.line, span.column, end.line, end.column
