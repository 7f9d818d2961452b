"""What a gallery says of one material."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from shaderun.diagnostics import UNSUPPORTED, Diagnostic
from shaderun.diagnostics.formats import as_json
from shaderun.diagnostics.silencing import is_silenced
from shaderun.tools.failures import exit_status
from shaderun.tools.files import Job
from shaderun.tools.pages import Message

_MAX_DIAGNOSTICS = 50


@dataclass(frozen=True)
class Entry:
    """One material's outcome. Diagnostics are kept as text, so that their sources are freed."""

    file: str
    name: str
    status: Literal["ok", "error", "unsupported"]
    diagnostics: Sequence[dict[str, object]]
    messages: Sequence[Message]
    exit_status: int
    image: str | None = None
    large_image: str | None = None
    why_blank: str | None = None
    """Present if the picture is of one colour, or shows only the backdrop and black."""
    filled_in: Sequence[str] = ()
    not_drawn: str | None = None
    applied: Collection[str] = ()
    """The names among the options' values that this material has."""

    @property
    def reason(self) -> object:
        """The message of the first error."""
        return self.diagnostics[0]["message"]

    @property
    def fault(self) -> str:
        """The first error's file and line, if it has a line."""
        first = self.diagnostics[0]
        return f"{Path(str(first['file'])).name}:{first['line']}" if first["line"] else ""

    def as_json(self) -> dict[str, object]:
        keys = ("file", "name", "status", "image", "large_image", "why_blank", "filled_in")
        fields = {key: getattr(self, key) for key in (*keys, "not_drawn", "diagnostics")}
        return {**fields, "blank": bool(self.why_blank)}


def entry_of(
    job: Job, name: str | None, diagnostics: Sequence[Diagnostic], ignored: Collection[str] = ()
) -> Entry:
    """``ignored`` has the codes of the warnings to leave out."""
    diagnostics = [x for x in diagnostics if x.severity == "error" or not is_silenced(x, ignored)]
    codes = {each.code for each in diagnostics if each.severity == "error"}
    shown = sorted(diagnostics, key=lambda each: each.severity != "error")[:_MAX_DIAGNOSTICS]
    return Entry(
        file=str(job.path),
        name=name or job.path.stem,
        status="unsupported" if UNSUPPORTED in codes else "error" if codes else "ok",
        diagnostics=[as_json(each) for each in shown],
        messages=[Message.of(each) for each in shown],
        exit_status=0 if UNSUPPORTED in codes else exit_status(diagnostics),
    )
