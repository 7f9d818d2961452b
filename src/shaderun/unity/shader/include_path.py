"""Finds ``#include`` files: beside the includer, in given folders, the project, then our own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from shaderun.diagnostics import Source, unsupported
from shaderun.files import find_packaged, is_packaged, packaged_source
from shaderun.lookup import Search
from shaderun.unity.project import Project
from shaderun.unity.shader.upgrade import upgrade


class IncludeLibrary(NamedTuple):
    """The headers that a render pipeline ships with. Names are matched by regular expressions."""

    folder: Path
    usual: Mapping[str, str]
    """The headers to suggest for an undefined name, best first, each with what brings it in."""
    member_macros: Mapping[str, str]
    """The macro to suggest for each struct member that is declared by one."""
    unsupported: Mapping[str, str]
    """Headers of Unity's that we have no version of, with the feature that each belongs to."""
    foreign: str
    """Headers of other pipelines, which are not read even if the project holds them."""


class IncludePath:
    """The includes of one shader file. Each is read once, so all its variants see the same text."""

    def __init__(self, shader: Path, library: IncludeLibrary, search: Search) -> None:
        self.project = Project(shader, search.files)
        self._shader, self._library, self._search = shader, library, search
        self._found: dict[tuple[str, str], Source | None] = {}
        self._sources: dict[Path, Source] = {}

    def find(self, name: str, including: str) -> Source | None:
        key = name, including
        if key not in self._found:
            self._found[key] = self._find(name, including)
        return self._found[key]

    @property
    def inclusions(self) -> list[tuple[str, str, Source]]:
        """Each name that has been found so far, with the file that included it and its source."""
        return [(*key, source) for key, source in list(self._found.items()) if source]

    def _find(self, name: str, including: str) -> Source | None:
        files = self._search.files
        if not re.search(self._library.foreign, name):
            for folder, rest in self._candidates(name, including):
                if (path := files.find(folder, rest)) and files.is_file(path):
                    return self._read(path)
        if source := find_packaged(self._library.folder, name):
            return source
        for pattern, feature in self._library.unsupported.items():
            if re.search(pattern, name):
                raise unsupported(feature, including, f"it includes '{name}'")
        return None

    def _candidates(self, name: str, including: str) -> Iterator[tuple[Path, str]]:
        """Our own headers search only ``--include-dir``, so that Unity's can replace them."""
        is_our_header = self._is_our_header(including)
        if not is_our_header:
            yield Path(including).parent, name
        for folder in self._search.include_dirs:
            yield folder, name
        if is_our_header:
            return
        yield self._shader.parent, name
        if match := re.match(r"Packages[/\\]([^/\\]+)[/\\](.+)", name):
            yield self.project.find_package(match[1]) or self.project.root, match[2]
        elif re.search(r"[/\\]", name):
            yield self.project.root, name
        elif name.startswith("TMPro") and (path := self.project.find_file(name)):
            yield path.parent, name  # Unity ships these headers, and projects keep a copy.

    def _is_our_header(self, path: str) -> bool:
        """A built-in shader's own files are not, and include each other as a user's do."""
        is_in_library = Path(path).is_relative_to(self._library.folder)
        return is_in_library or (is_packaged(path) and not is_packaged(self._shader))

    def _read(self, path: Path) -> Source:
        if is_packaged(path):
            return packaged_source(path)
        if path not in self._sources:
            files = self._search.files
            if files.exists(path.parent / "UnityShaderVariables.cginc"):  # Unity's own includes.
                self._sources[path] = files.read_source(path, origin="library")
            elif path.suffix.lower() == ".hlsl":
                self._sources[path] = files.read_source(path)
            else:
                self._sources[path] = upgrade(files.read_source(path))
        return self._sources[path]
