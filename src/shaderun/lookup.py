"""How materials and scene files are named, and where names are looked up."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from shaderun.configuration import NO_CONFIGURATION, Configuration, PipelineName, find_configuration
from shaderun.files import Files, Name, is_packaged

SCENE_SUFFIX = ".scene.toml"


class MaterialName(NamedTuple):
    """A file, one material of a file, or a material that an engine finds by its name alone."""

    path: Path | None
    name: str | None = None

    @classmethod
    def parse(
        cls, written: Name, suffixes: tuple[str, ...], search: Search | None = None
    ) -> MaterialName:
        """``FILE`` or ``FILE#NAME``, where the file has one of ``suffixes``; or else ``NAME``.

        A path may contain ``#`` too, so the longest one that exists is taken.
        """
        text = written if isinstance(written, str) else Path(written).as_posix()
        whole = cls(Path(text)) if has_suffix(text, suffixes) else cls(None, text)
        marks = (mark.start() for mark in re.finditer("#(?=.)", text))
        ends = [end for end in marks if has_suffix(text[:end], suffixes)]
        if not ends:
            return whole
        files, folder = (search.files, search.folder) if search else (Files(), None)
        longest_first = (None, *reversed(ends))
        found = (end for end in longest_first if files.exists(files.locate(text[:end], folder)))
        end = next(found, ends[0])
        return whole if end is None else cls(Path(text[:end]), text[end + 1 :])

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
    configuration: Configuration = NO_CONFIGURATION
    pipeline: PipelineName | None = None
    """The render pipeline to open shaders for, in place of their project's."""
    renderer: int | None = None
    """Which of that pipeline's renderers materials are opened for, in place of its default."""
    anchor: Path | None = None
    """The folder of a scene file that listed ``resources``. They must not choose the boundary."""
    trees: tuple[Path, ...] = ()
    """The folders that a command was given. Guessed resources reach as far as these."""

    @property
    def start(self) -> Path:
        """Where an input that is named without a file is taken to lie."""
        return self.folder or self.anchor or next(iter(self.resources), Path())

    def for_input(self, path: Path) -> Search:
        """The search for what a file or folder names: within its boundary, by its configuration.

        Every input is opened this way, whether the user named it or another input did.
        """
        if is_packaged(path):
            return self
        files = self.files.for_input(path)
        if self.configuration.source:
            return self._replace(files=files)
        configuration = find_configuration(files, path)
        return self._replace(
            files=files,
            resources=(*self.resources, *configuration.resources),
            include_dirs=(*self.include_dirs, *configuration.include_dirs),
            configuration=configuration,
            pipeline=self.pipeline or configuration.pipeline,
        )


class ResourceName(str):
    """The name of an engine's resource, which is not to be taken for a file of that name."""


def has_suffix(name: Name, suffixes: tuple[str, ...]) -> bool:
    return os.fspath(name).lower().endswith(suffixes)


def listed(suffixes: tuple[str, ...]) -> str:
    """For a message: ``.shader, .mat or .material``."""
    return " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))


def is_scene_file(name: Name) -> bool:
    return has_suffix(name, (".toml",))


def file_stem(path: Path) -> str:
    """The ``NAME`` of ``NAME.shader``, ``NAME.scene.toml`` or ``NAME.mesh.xml``."""
    return Path(path.stem).stem if has_suffix(path, (SCENE_SUFFIX, ".mesh.xml")) else path.stem


def baseline_of(scene_file: Path) -> Path:
    """The stored picture that a scene file is tested against."""
    return scene_file.with_name(f"{file_stem(scene_file)}.png")
