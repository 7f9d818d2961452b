"""Reads ``shaderun.toml``: what a project's game supplies, and the project's usual options.

The file comes with the input, so it is trusted no further. It has no key that opens up a folder or
replaces a file, and what it names is read within the input's boundary.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from shaderun.diagnostics import Error, Source, error, suggest
from shaderun.files import Files

ColorSpace = Literal["gamma", "linear"]
Device = Literal["cpu", "gpu"]
PipelineName = Literal["builtin", "urp"]
PlatformName = Literal["d3d11", "gl", "gles", "metal", "vulkan"]

FILE_NAME = "shaderun.toml"
SCENE_KEYS = ("size", "time", "samples", "environment", "reflections")
"""Settings of the default scene, which the scene checks."""
COMMAND_KEYS = ("ignore", "strict", "platform", "variants", "stereo", "time_limit", "ogre_version")
"""Options of commands, which the command line's parser checks."""

_CHOICES = {
    "color_space": get_args(ColorSpace),
    "pipeline": get_args(PipelineName),
    "platform": get_args(PlatformName),
}
_KEYS = dict.fromkeys(
    ("resources", "include_dirs", "supplied", *_CHOICES, *SCENE_KEYS, *COMMAND_KEYS)
)
_AS_A_PATH = re.compile(r"[/\\]|\.[a-zA-Z]\w*$")


@dataclass(frozen=True, eq=False)
class Configuration:
    """Without a ``source``, it stands for a project that has no such file."""

    source: Source | None = None
    table: Mapping[str, Any] = field(default_factory=dict)
    resources: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    supplied: Mapping[str, object] = field(default_factory=dict)
    """What stands in for each texture and uniform that the game sets. An image is a ``Path``."""
    ignored: tuple[str, ...] = ()
    """The codes of diagnostics to leave out."""
    color_space: ColorSpace | None = None
    pipeline: PipelineName | None = None
    platform: PlatformName | None = None
    """The first of those listed, for which pictures are drawn."""

    @property
    def folder(self) -> Path:
        return Path(self.source.name).parent if self.source else Path()

    @contextmanager
    def at(self, *key: str) -> Iterator[None]:
        """Points the errors about a value at this key of the file. Others keep their place."""
        try:
            yield
        except Error as failure:
            from shaderun.files import toml_keys  # noqa: PLC0415 (Slow to import.)

            span = toml_keys.locate(self.source, key) if self.source else None
            placed = (
                each if each.place and each.code != "bad-value" else replace(each, place=span)
                for each in failure.diagnostics
            )
            raise Error(*placed) from None


NO_CONFIGURATION = Configuration()


def find_configuration(files: Files, path: Path) -> Configuration:
    """The nearest one at or above a file or folder, within its repository or project."""
    start = files.absolute(path)
    for folder in (start, *start.parents):
        if files.is_file(folder / FILE_NAME):
            return _read(files, folder / FILE_NAME)
        if files.is_top(folder):
            break
    return NO_CONFIGURATION


def unknown_key(key: str, known: Collection[str]) -> Error:
    notes = suggest(key, known) or (f"the keys here are {', '.join(known)}",)
    return error("unknown-key", f"unknown key '{key}'", None, *notes)


def _read(files: Files, path: Path) -> Configuration:
    from shaderun.files import toml_keys  # noqa: PLC0415 (Slow to import.)

    source = files.read_source(path)
    unchecked = Configuration(source, toml_keys.parse(source))
    checked: dict[str, Any] = {}
    for key, value in unchecked.table.items():
        with unchecked.at(key):
            if key in ("resources", "include_dirs"):
                checked[key] = tuple(files.locate(x, path.parent) for x in _texts(key, value))
                files.require(checked[key])
            elif key == "supplied":
                checked[key] = dict(_stand_ins(files, path.parent, value))
            elif key == "ignore":
                checked["ignored"] = _texts(key, value)
            elif key == "platform":
                checked[key] = next(iter([_chosen(key, each) for each in _texts(key, value)]), None)
            elif key in _CHOICES:
                checked[key] = _chosen(key, value)
            elif key not in _KEYS:
                raise unknown_key(key, _KEYS)
    return replace(unchecked, **checked)


def _chosen(key: str, value: object) -> object:
    if value not in _CHOICES[key]:
        raise error("bad-value", f"'{key}' must be {' or '.join(map(repr, _CHOICES[key]))}")
    return value


def _texts(key: str, value: object) -> tuple[str, ...]:
    texts = tuple(value) if isinstance(value, list) else (value,)
    if not all(isinstance(each, str) for each in texts):
        raise error("bad-value", f"'{key}' must be a list of texts in quotes")
    return texts


def _stand_ins(files: Files, folder: Path, table: object) -> Iterator[tuple[str, object]]:
    if not isinstance(table, dict):
        raise error("bad-value", "'supplied' must be a table of names and their values")
    for name, value in table.items():
        if isinstance(value, str) and _AS_A_PATH.search(value):
            value = files.locate(value, folder)
            files.require([value])
            files.require_readable(value)
        elif isinstance(value, str) and files.is_file(namesake := files.locate(value)):
            files.require_readable(namesake)  # A texture would take the word for this file's name.
        elif isinstance(value, dict):
            note = 'a name with a dot goes in quotes, as in "water.png" = "checker"'
            raise error("bad-value", f"'{name}' needs a value or an image", None, note)
        yield name, value
