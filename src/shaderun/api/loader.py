"""Finds the material, mesh or picture that a name stands for, and has its engine read it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from shaderun import assets, engines
from shaderun.api.options import Options
from shaderun.assets import Mesh
from shaderun.diagnostics import error, suggest
from shaderun.engine import Catalog, Engine
from shaderun.files import Name
from shaderun.lookup import MaterialName, Search
from shaderun.scene import Material


def load(
    path: Name,
    material: str | None = None,
    *,
    resources: Name | Iterable[Name] = (),
    include_dirs: Name | Iterable[Name] = (),
) -> Material:
    """The material of a ``.shader``, ``.mat`` or ``.material`` file.

    ``material`` chooses among several in one file, as ``FILE#NAME`` does. Without ``resources``, an
    Ogre material finds its programs and textures around its file.
    """
    options = Options(resources=_paths(resources), include_dirs=_paths(include_dirs))
    return Loader(options.search()).material(path, material)


class Loader:
    """Each material is read once."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self._catalogs: dict[str, Catalog] = {}
        self._materials: dict[MaterialName, Material] = {}
        self._meshes: dict[tuple[str, str | None], Mesh] = {}

    def catalog(self, engine: Engine) -> Catalog:
        if engine.INFO.name not in self._catalogs:
            self._catalogs[engine.INFO.name] = engine.Catalog(self.search)
        return self._catalogs[engine.INFO.name]

    def path(self, name: Name) -> Path:
        """Where a file is, or where it should have been."""
        written = os.fspath(name)
        if min(written, default=" ") < " ":
            note = "a backslash between double quotes starts an escape; write / between folders"
            raise error("bad-value", f"the name {written!r} has a control character", None, note)
        return self.search.files.locate(written, self.search.folder)

    def picture(self, name: str, material: Material | None = None) -> Path | str:
        """A file's path, or else the name of a pattern or of one of the material's resources."""
        if name in assets.PATTERNS:
            return name
        path = self.path(name)
        is_resource = (
            material and not self.search.files.is_file(path) and material.has_resource(name)
        )
        return name if is_resource else path

    def material(self, written: Name, choice: str | None = None) -> Material:
        """``choice`` picks one of a file's materials."""
        named = engines.material_name(written, choice)
        if named not in self._materials:
            self._materials[named] = self._find_material(named)
        return self._materials[named]

    def mesh(self, name: Name | Mesh, material: Material | None = None) -> Mesh:
        """A primitive, a file or an engine's resource, to be drawn with ``material``."""
        if isinstance(name, Mesh):
            return name
        key = os.fspath(name), material.engine if material else None
        if key not in self._meshes:
            self._meshes[key] = self._find_mesh(key[0], material)
        return self._meshes[key]

    def _find_material(self, named: MaterialName) -> Material:
        if named.path:
            path = self.path(named.path)
            engine = engines.engine_of_file(path, self.search.files)
            return self.catalog(engine).material(path, named.name)
        engine = engines.engine_of_name(named.name or "")
        name = (named.name or "").removeprefix(engine.INFO.name_prefix)
        return self.catalog(engine).material(None, name)

    def _find_mesh(self, name: str, material: Material | None) -> Mesh:
        if name in assets.PRIMITIVES:
            engine = engines.ENGINES[material.engine] if material else engines.DEFAULT_ENGINE
            return assets.primitive(name, engine.INFO.left_handed)
        path = self.path(name)
        if self.search.files.is_file(path):
            return assets.load_mesh(path, self.search.files)
        if path.suffix:
            owner = engines.engine_of_mesh(name) or engines.DEFAULT_ENGINE
            return self.catalog(owner).mesh(name, material)
        known = f"the built-in meshes are {', '.join(assets.PRIMITIVES)}"
        notes = suggest(name, assets.PRIMITIVES) or (known,)
        raise error("unknown-mesh", f"there is no mesh '{name}'", None, *notes)


def _paths(given: Name | Iterable[Name]) -> tuple[Path, ...]:
    return tuple(map(Path, [given] if isinstance(given, str | os.PathLike) else given))
