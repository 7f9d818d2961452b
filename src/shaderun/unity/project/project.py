"""The Unity project around a file: its settings, and its assets by GUID and shader name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from shaderun.diagnostics import Error, limit_exceeded
from shaderun.files import Files, Store
from shaderun.unity.project.binary_assets import is_binary, read_object
from shaderun.unity.shaderlab.scanner import COMMENT

MAX_PROJECT_FOLDERS = 50_000

_SETTINGS_BYTES = 1 << 20  # How much of the settings file is read. Real ones are a twentieth of it.
_PLAYER_SETTINGS_CLASS = 129
_ASSET_FOLDERS = ("Assets", "Packages", "Library/PackageCache")
_NEVER_IN_MATERIALS = (".cs.meta", ".prefab.meta", ".mat.meta", ".anim.meta", ".unity.meta")
_GUID = re.compile(r"^guid: *([0-9a-f]{32})", re.MULTILINE)
_SHADER_NAME = re.compile(rf'{COMMENT}|\bshader\s*"([^"\n]*)"', re.IGNORECASE)


class Project:
    """The project that a file lies in.

    ``root`` holds ``Assets``, or is the top of a package or of a loose folder of shaders.
    """

    def __init__(self, member: Path, files: Files) -> None:
        self._member, self._files = member.absolute(), files

    @cached_property
    def root(self) -> Path:
        files, folders = self._files, list(self._member.resolve().parents)
        for folder in folders:
            if folder.name == "Assets":
                return folder.parent
            if files.is_folder(folder / "ProjectSettings") or files.exists(folder / ".git"):
                return folder
        # In a package, every folder but the top has a .meta file beside it.
        return next(folder for folder in folders if not files.exists(f"{folder}.meta"))

    @cached_property
    def color_space(self) -> Literal["gamma", "linear"] | None:
        with suppress(Error, KeyError, TypeError, ValueError):
            path = self.root / "ProjectSettings/ProjectSettings.asset"
            data = self._files.read(path, _SETTINGS_BYTES)
            if is_binary(data):
                settings = read_object(data, _PLAYER_SETTINGS_CLASS)
                return "linear" if settings["m_ActiveColorSpace"] == 1 else "gamma"
            return "linear" if b"m_ActiveColorSpace: 1" in data else "gamma"
        return None

    def find_guid(self, guid: str) -> Path | None:
        meta = self._look_up(guid, lambda index: index.metas_by_guid, _guid)
        return meta and meta.with_suffix("")

    def find_shader(self, name: str) -> Path | None:
        return self._look_up(name, lambda index: index.shaders_by_name, shader_name)

    def find_file(self, name: str) -> Path | None:
        paths = self._current_index.paths
        return next((Path(each) for each in paths if each.endswith(os.sep + name)), None)

    def find_package(self, name: str) -> Path | None:
        """The folder of a package that is embedded in the project or has been downloaded."""
        cache = self.root / "Library" / "PackageCache"
        names = self._files.listing(cache).kinds
        downloads = (cache / each for each in names if each.startswith(f"{name}@"))
        folders = [self.root / "Packages" / name, *downloads]
        return next(filter(self._files.is_folder, folders), None)

    def _look_up(
        self,
        key: str,
        table: Callable[[_Index], Mapping[str | None, Path]],
        key_in: Callable[[str], str | None],
    ) -> Path | None:
        """Try the cached index first, and verify its answer. Only a miss revalidates all of it."""
        path = table(_index(self._files.store, self.root)).get(key)
        if path is None or key_in(_text(self._files, path)) != key:
            path = table(self._current_index).get(key)
        return path

    @cached_property
    def _current_index(self) -> _Index:
        if _index(self._files.store, self.root).files.has_changed():
            _index.cache_clear()
        return _index(self._files.store, self.root)


def shader_name(text: str) -> str | None:
    return next((match[1] for match in _SHADER_NAME.finditer(text) if match[1]), None)


class _Index:
    """All the files of a project. Runs share it, so it has ``files`` of its own."""

    def __init__(self, store: Store, root: Path) -> None:
        self.files = Files(store)
        self.paths: list[str] = []
        is_project = self.files.is_folder(root / "Assets")
        tops = [root / name for name in _ASSET_FOLDERS] if is_project else [root]
        folders = (each for top in tops for each in self.files.walk(top, _not_imported))
        for count, (folder, names) in enumerate(folders, 1):
            self.paths += [f"{folder}{os.sep}{name}" for name in names]
            if count > MAX_PROJECT_FOLDERS:
                raise limit_exceeded("the number of folders to search", MAX_PROJECT_FOLDERS, root)

    @cached_property
    def metas_by_guid(self) -> dict[str | None, Path]:
        metas = (each for each in self.paths if each.endswith(".meta"))
        paths = (Path(each) for each in metas if not each.endswith(_NEVER_IN_MATERIALS))
        return {_guid(_text(self.files, path)): path for path in paths}

    @cached_property
    def shaders_by_name(self) -> dict[str | None, Path]:
        paths = [Path(each) for each in self.paths if each.lower().endswith(".shader")]
        return {shader_name(_text(self.files, path)): path for path in reversed(paths)}


_index = lru_cache(maxsize=4)(_Index)


def _not_imported(folders: list[str]) -> list[str]:
    return [name for name in folders if name.endswith("~")]


def _guid(meta: str) -> str | None:
    match = _GUID.search(meta)
    return match and match[1]


def _text(files: Files, path: Path) -> str:
    with suppress(Error):
        return files.read_source(path).text
    return ""
