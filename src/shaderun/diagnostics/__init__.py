"""Sources, spans, and the diagnostics that point at them."""

from shaderun.diagnostics.diagnostic import (
    UNSUPPORTED,
    Diagnostic,
    Error,
    Place,
    Severity,
    error,
    limit_exceeded,
    suggest,
    unsupported,
    warning,
)
from shaderun.diagnostics.source import Expansion, Origin, Source, Span

__all__ = [
    "UNSUPPORTED",
    "Diagnostic",
    "Error",
    "Expansion",
    "Origin",
    "Place",
    "Severity",
    "Source",
    "Span",
    "error",
    "limit_exceeded",
    "suggest",
    "unsupported",
    "warning",
]
