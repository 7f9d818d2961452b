"""The Unity project around a file: its settings, its packages and its assets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from shaderun.configuration import ColorSpace
from shaderun.files import PACKAGE_SUFFIX, Files, is_packaged
from shaderun.unity.project.index import Lookup
from shaderun.unity.project.packages import (
    DOWNLOADS,
    Package,
    installed_packages,
    local_packages,
    packages_in,
    read_package,
)
from shaderun.unity.project.settings import read_setting
from shaderun.unity.shaderlab.tree import EDITOR, Requirement
from shaderun.unity.versions import DEFAULT_VERSION, Version

_ASSET_FOLDERS = ("Assets", "Packages", DOWNLOADS)
_TOP_MARKS = (".git", "package.json")  # Beside one of these, Assets may be a folder like any other.


class Project:
    """The project that a file lies in, as one load sees it.

    ``root`` holds ``Assets``, or is the top of a package or of a loose folder of shaders.
    """

    def __init__(self, member: Path, files: Files) -> None:
        self._named, self._files = files.absolute(member), files

    @property
    def root(self) -> Path:
        return self._location[0]

    @cached_property
    def version(self) -> Version:
        """The editor's. A package by itself gets the default, unless it asks for a later one."""
        if is_packaged(self._named):
            return DEFAULT_VERSION
        path = self.root / "ProjectSettings/ProjectVersion.txt"
        text = self._files.read_source(path).text if self._files.is_file(path) else ""
        if version := Version.parse(text.partition("m_EditorVersion:")[2]):
            return version
        oldest = self._own_package and self._own_package.oldest_editor
        return max(DEFAULT_VERSION, oldest or DEFAULT_VERSION)

    @cached_property
    def color_space(self) -> ColorSpace | None:
        space = read_setting(self.root, "ProjectSettings", "m_ActiveColorSpace", self._files)
        return None if space is None else "linear" if 1 in space else "gamma"

    @property
    def has_assets(self) -> bool:
        """Whether it is a Unity project, and not a package or a loose folder."""
        return self._files.is_folder(self.root / "Assets")

    def find_guid(self, guid: str, suffix: str = ".png") -> Path | None:
        """``suffix`` is the one that the asset most likely has."""
        return self._lookup.guid(guid, suffix)

    def find_shader(self, name: str) -> Path | None:
        return self._lookup.shader(name)

    def find_file(self, name: str) -> Path | None:
        return self._lookup.file(name)

    def files_with(self, suffix: str) -> list[Path]:
        return self._lookup.files_with(suffix)

    def materials_of(self, shader: Path) -> list[Path]:
        """The ``.mat`` files that draw with a shader's passes."""
        return self._lookup.materials_of(shader)

    def find_package(self, name: str) -> Package | None:
        own = self._own_package
        return own if own and own.name == name else self._packages.get(name)

    def meets(self, requirement: Requirement) -> bool:
        """A package whose version is not known, as one from git may be, meets any range."""
        name, ranges, _ = requirement
        found = Package(name, self.version) if name == EDITOR else self.find_package(name)
        if found and found.version and ranges:
            return any(each.holds(found.version) for each in ranges)
        return found is not None

    @cached_property
    def _packages(self) -> Mapping[str, Package]:
        """Packages that lie side by side in a repository are taken to be installed together."""
        folder = self._own_package and self._own_package.folder
        beside = packages_in(folder.parent, self._files) if folder and folder != self.root else ()
        return {each.name: each for each in beside} | installed_packages(self.root, self._files)

    @cached_property
    def _own_package(self) -> Package | None:
        root, member = self._location
        folders = (each for each in member.parents if each.is_relative_to(root))
        return next(filter(None, (read_package(each, self._files) for each in folders)), None)

    @cached_property
    def _location(self) -> tuple[Path, Path]:
        """The root, and the file's path below it, which may lead through a linked folder."""
        real = self._named.resolve()
        for find in (_download_around, _project_around, _repository_around, _package_around):
            for member in dict.fromkeys((self._named, real)):
                if root := next(find(member, self._files), None):
                    return root, member
        # In a folder of assets, every folder but the top has a .meta file beside it.
        return next(each for each in real.parents if not self._files.exists(f"{each}.meta")), real

    @cached_property
    def _lookup(self) -> Lookup:
        """It covers what Unity imports, and the file's own folder, which may be ``Samples~``."""
        root, member = self._location
        tops = [root]
        is_project = self._files.is_folder(root / "ProjectSettings")
        is_whole = not is_project and any(self._files.exists(root / each) for each in _TOP_MARKS)
        if self.has_assets and not is_whole:
            tops = [root / name for name in _ASSET_FOLDERS]
        tops += (each.folder for each in local_packages(root, self._files) if each.folder)
        inside = [each for each in member.parents if root in each.parents]
        if inside and not any(top in member.parents for top in tops):
            tops.append(inside[-1])
        tops += (each for each in inside if each.name.endswith("~"))
        return Lookup(tuple(tops), member, self._files)


def _download_around(member: Path, files: Files) -> Iterator[Path]:
    """A ``.unitypackage`` has not been imported, even if it was saved in a project."""
    return (each for each in member.parents if each.suffix.lower() == PACKAGE_SUFFIX)


def _project_around(member: Path, files: Files) -> Iterator[Path]:
    """A whole project may hold submodules, and more folders named ``Assets``."""
    tops = (each for each in member.parents if each.name in ("Assets", "Packages", "Library"))
    return (each.parent for each in tops if files.is_folder(each.with_name("ProjectSettings")))


def _repository_around(member: Path, files: Files) -> Iterator[Path]:
    """Or else what is left of a project, such as an unpacked ``.unitypackage``."""
    for folder in member.parents:
        if folder.name == "Assets" and not any(_package_around(folder, files)):
            yield folder.parent
        elif files.is_folder(folder / "ProjectSettings") or files.exists(folder / ".git"):
            yield folder


def _package_around(member: Path, files: Files) -> Iterator[Path]:
    """npm's packages have a ``package.json`` too, but not Unity's kind of name."""
    for folder in member.parents:
        if (package := read_package(folder, files)) and "." in package.name:
            yield folder
