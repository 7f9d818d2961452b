"""The outcome of a picture test."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from shaderun.diagnostics import Diagnostic


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Literal["passed", "updated", "failed", "error"]
    message: str = ""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Of a failure, as PNG files: those of "expected", "actual" and "difference" that exist."""
    command: str = ""
    """The command that explains the worst pixel."""
    diagnostics: tuple[Diagnostic, ...] = ()
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status in ("passed", "updated")

    @property
    def details(self) -> str:
        return "\n".join(filter(None, (self.message, self.command and f"try: {self.command}")))
