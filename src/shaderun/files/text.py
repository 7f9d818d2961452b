"""Turns bytes into text."""

from __future__ import annotations

import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import PurePath

from shaderun.diagnostics import Origin, Source, error, limit_exceeded

SOURCE_SIZE_LIMIT = 4 << 20


def decode_text(name: str, data: bytes) -> str:
    """Decodes UTF-8 with any line ends. Bytes of other encodings, as in comments, become U+FFFD."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data[:256]:
        message = f"'{PurePath(name).name}' is saved as UTF-16, or is not text"
        raise error("wrong-encoding", message, name, "save it as UTF-8")
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()


def decode_source(name: str, data: bytes, origin: Origin = "user") -> Source:
    if len(data) > SOURCE_SIZE_LIMIT:
        raise limit_exceeded("the size of a source file in bytes", SOURCE_SIZE_LIMIT, name)
    return Source(name, decode_text(name, data), origin)
