"""Reads zips, within limits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from shaderun.diagnostics import Error, error, limit_exceeded

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_ZIP_MEMBERS = 100_000
MAX_UNPACKED_BYTES = 256 << 20
"""The limit for each member."""

# Stored and Deflate. zipfile unpacks the other methods whole, whatever size a member claims.
_BOUNDED_METHODS = (0, 8)


class Archive:
    """``members`` maps the path of each file, below that of the zip, to its name in the zip."""

    def __init__(self, path: Path, open_file: Callable[[], BinaryIO]) -> None:
        self.path = path
        self._open_file = open_file
        with self._opened() as archive:
            names = archive.namelist()
        if len(names) > MAX_ZIP_MEMBERS:
            raise limit_exceeded("the number of files in a zip", MAX_ZIP_MEMBERS, path)
        self.members = {Path(f"{path}/{name}"): name for name in names if not name.endswith("/")}
        self.members.pop(path, None)  # An entry named "" or "." has the path of the zip itself.

    def read(self, member: Path, at_most: int) -> bytes:
        with self._opened() as archive:
            entry = archive.getinfo(self.members[member])
            if entry.file_size > MAX_UNPACKED_BYTES:
                raise limit_exceeded("the unpacked size in bytes", MAX_UNPACKED_BYTES, member)
            if entry.compress_type not in _BOUNDED_METHODS:
                raise ValueError(f"'{entry.filename}' is not packed with Deflate")
            with archive.open(entry) as file:
                return file.read(min(entry.file_size, at_most))

    @contextmanager
    def _opened(self) -> Iterator[ZipFile]:
        from zipfile import ZipFile  # noqa: PLC0415 (Slow to import, and seldom needed.)

        try:
            with self._open_file() as file, ZipFile(file) as archive:
                yield archive
        except Error:
            raise
        except Exception as failure:  # A damaged zip raises any of a dozen classes.
            raise error("bad-archive", f"cannot read the zip '{self.path}': {failure}") from None
