"""How a material is named, and where named things are looked for."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from shaderun.files import Files, Name


class MaterialName(NamedTuple):
    """A file, one material of a file, or a material that an engine finds by its name alone."""

    path: Path | None
    name: str | None = None

    @classmethod
    def parse(cls, written: Name, suffixes: tuple[str, ...]) -> MaterialName:
        """``FILE`` or ``FILE#NAME``, where the file has one of ``suffixes``; or else ``NAME``."""
        text = written if isinstance(written, str) else Path(os.fspath(written)).as_posix()
        file = rf".*?(?:{'|'.join(map(re.escape, suffixes))})"
        if match := re.fullmatch(rf"(?is)({file})(?:#(.+))?", text):
            return cls(Path(match[1]), match[2])
        return cls(None, text)

    def __str__(self) -> str:
        return "#".join(filter(None, (self.path.as_posix() if self.path else None, self.name)))


class Search(NamedTuple):
    """Names are relative to ``folder``, or without one to the current folder.

    Without ``resources``, an engine that has such locations guesses them around the file.
    """

    files: Files
    resources: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    folder: Path | None = None


def has_suffix(name: Name, suffixes: tuple[str, ...]) -> bool:
    return os.fspath(name).lower().endswith(suffixes)


def listed(suffixes: tuple[str, ...]) -> str:
    """For a message: ``.shader, .mat or .material``."""
    return " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))
