"""Guesses the resource locations of a file for which the user gave none."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from shaderun.diagnostics import Error
from shaderun.files import Files
from shaderun.ogre.locations.configuration import listed_locations

_LEVELS = 4
_MEDIA_ROOTS = {"media", "resources", "resource", "data", "assets", "content"}
_MEDIA_KINDS = {"materials", "scripts", "programs", "shaders", "textures", "models", "meshes"}


def locations_around(path: Path, files: Files) -> list[Path]:
    """Nearest first: the folder or zip, a ``resources*.cfg`` that lists it, and its media tree."""
    folder = path if files.is_folder(path) else path.parent
    if archive := files.archive_of(path):
        folder = archive.path
    ancestors = _ancestors(folder)
    tree = ancestors[1 : _height_of_media_tree(ancestors) + 1]
    configuration = next(_configurations(folder, ancestors, files), None)
    return [folder, *([configuration] if configuration else []), *tree]


def _ancestors(folder: Path) -> list[Path]:
    """The folder and a few above it, stopping short of the home folder and the root."""
    found = [folder]
    for _ in range(_LEVELS):
        above = Path(os.path.normpath(found[-1] / ".."))
        whole = above.resolve()
        if whole in (whole.parent, Path(os.path.expanduser("~"))):  # noqa: PTH111 (Path.home may raise.)
            break
        found.append(above)
    return found


def _height_of_media_tree(ancestors: list[Path]) -> int:
    names = [each.resolve().name.lower() for each in ancestors]
    kinds = [height for height, name in enumerate(names) if name in _MEDIA_KINDS]
    roots = [height for height, name in enumerate(names) if name in _MEDIA_ROOTS]
    if roots:
        return roots[0]
    if not kinds or kinds[0] > 1:
        return 0
    return kinds[0] + (2 if kinds[0] + 1 in kinds else 1)


def _configurations(folder: Path, ancestors: list[Path], files: Files) -> Iterator[Path]:
    whole = folder.resolve()
    for place in (each for above in ancestors for each in (above, above / "bin")):
        for name in files.listing(place).named("file"):
            if name.lower().startswith("resources") and name.lower().endswith(".cfg"):
                with suppress(Error):
                    listed = [each.resolve() for each in listed_locations(place / name, files, [])]
                    if place == folder or whole in listed:
                        yield place / name
