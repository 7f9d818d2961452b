"""The files that ship with shaderun. They do not change, so each is read once."""

from __future__ import annotations

import os
from functools import cache, lru_cache
from pathlib import Path

from shaderun.diagnostics import Origin, Source
from shaderun.files.files import Files, Name

_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


def is_packaged(path: Name) -> bool:
    return os.path.normpath(path).startswith(_PACKAGE)


@cache
def packaged_source(path: Path, origin: Origin = "library") -> Source:
    return Files().read_source(path, origin=origin)


@lru_cache(maxsize=512)
def find_packaged(folder: Path, name: str) -> Source | None:
    """The include file that a user's ``name`` means in one of our folders."""
    files = Files()
    path = files.find(folder, name)
    return packaged_source(path) if path and is_packaged(path) and files.is_file(path) else None
