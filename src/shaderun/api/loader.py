"""Finds the material, mesh or image that a name stands for, and has its engine read it."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from pathlib import Path

from shaderun import assets, engines, scene
from shaderun.api import devices
from shaderun.api.options import Options
from shaderun.assets import Mesh
from shaderun.configuration import PipelineName
from shaderun.diagnostics import Error, error
from shaderun.engine import Catalog, Engine
from shaderun.files import Files, Name, as_paths
from shaderun.lookup import MaterialName, ResourceName, Search, listed
from shaderun.scene import Material
from shaderun.scene.settings import read_setting, settings_of


def load(
    path: Name,
    material: str | None = None,
    *,
    resources: Name | Iterable[Name] = (),
    include_dirs: Name | Iterable[Name] = (),
    allow: Name | Iterable[Name] = (),
    pipeline: PipelineName | None = None,
) -> Material:
    """The material of a ``.shader``, ``.mat`` or ``.material`` file, or a ``ComputeShader``.

    ``material`` chooses among several in one file, as ``FILE#NAME`` does. Without ``resources``, an
    Ogre material finds its programs and textures around its file. It may name files outside its
    own repository only under the folders that are given here. ``pipeline`` is Unity's render
    pipeline, in place of the project's.
    """
    chosen = read_setting(settings_of(scene.SceneDescription), "pipeline", pipeline)
    options = Options(
        resources=as_paths(resources),
        include_dirs=as_paths(include_dirs),
        allow=as_paths(allow),
        pipeline=chosen,
    )
    return Loader(options.search()).material(path, material)


def load_mesh(path: Name, *, allow: Name | Iterable[Name] = ()) -> Mesh:
    """The mesh in a file, in its bind pose. ``allow`` is for the files that the mesh names."""
    files = Options(allow=as_paths(allow)).search().files
    return assets.load_mesh(path, files.for_input(files.locate(path)))


class Object(scene.Object):
    """A mesh with its materials and transform, as ``Scene.add`` makes it.

    Every attribute may be changed, and a mesh or a material may be given by its name.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if name == "material" and not isinstance(value, Material):
            value = Loader(Search(Files())).materials(value)
        elif name == "mesh" and isinstance(value, str | os.PathLike):
            value = Loader(Search(Files())).mesh(value, self.materials[0])
        super().__setattr__(name, value)


class Loader:
    """Resolves names within one ``Search``, and reads each material and mesh once."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self._catalogs: dict[Hashable, Catalog] = {}
        self._materials: dict[tuple[Name, str | None], Material] = {}
        self._meshes: dict[tuple[str, str | None], Mesh] = {}

    def catalog(self, engine: Engine, path: Path | None = None) -> Catalog:
        """The engine's catalog for the project of ``path``, or else for ``search.start``."""
        search = self.search.for_input(path or self.search.start)
        key = engine, search.files.homes, search.configuration.source
        if key not in self._catalogs:
            self._catalogs[key] = engine.Catalog(search)
        return self._catalogs[key]

    def path(self, name: Name) -> Path:
        """The file that a name means, even if it is missing."""
        written = os.fspath(name)
        if min(written, default=" ") < " ":
            note = "a backslash between double quotes starts an escape; write / between folders"
            raise error("bad-value", f"the name {written!r} has a control character", None, note)
        return self.search.files.locate(written, self.search.folder)

    def image(self, name: str, material: Material | None = None) -> Path | str:
        """A file's path, or else the name of a pattern or of one of the material's resources."""
        if name in assets.PATTERNS:
            return name
        path = self.path(name)
        if not self.search.files.is_file(path) and material and material.find_resource(name):
            return ResourceName(name)
        self.search.files.require_readable(path)
        return path

    def material(self, written: Name, choice: str | None = None) -> Material:
        """``choice`` picks one of a file's materials."""
        if (written, choice) not in self._materials:
            named = engines.material_name(written, choice, self.search)
            found, index = self._find_material(named), self.search.renderer
            self._materials[written, choice] = found if index is None else found.for_renderer(index)
        return self._materials[written, choice]

    def materials(self, value: object) -> object:
        """Loads the names in a value or a list of values, and leaves the rest to be checked."""
        if isinstance(value, list | tuple):
            return [self.materials(each) for each in value]
        return self.material(value) if isinstance(value, str | os.PathLike) else value

    def mesh(self, name: Name | Mesh, material: Material | None = None) -> Mesh:
        """A primitive, a file or an engine's resource, to be drawn with ``material``."""
        if isinstance(name, Mesh):
            return name
        key = os.fspath(name), material.engine if material else None
        if key not in self._meshes:
            self._meshes[key] = self._find_mesh(key[0], material)
        return self._meshes[key]

    def _find_material(self, named: MaterialName) -> Material:
        files, name = self.search.files, named.name or ""
        if named.path:
            path = self.path(named.path)
            catalog = self.catalog(engines.engine_of_file(path, files), path)
            found = catalog.material(path, named.name)
            if isinstance(found, scene.ComputeShader):
                found.run_steps = devices.run
            return found
        engine = engines.engine_of_name(name)
        try:
            return self.catalog(engine).material(None, name.removeprefix(engine.INFO.name_prefix))
        except Error as failure:
            if failure.diagnostics[0].code == "unknown-material" and files.exists(self.path(name)):
                message = f"'{name}' is not a {listed(engines.MATERIAL_SUFFIXES)} file"
                raise error("wrong-file-type", message) from None
            raise

    def _find_mesh(self, name: str, material: Material | None) -> Mesh:
        if name not in assets.PRIMITIVES:
            path = self.path(name)
            if self.search.files.is_file(path):
                return assets.load_mesh(path, self.search.files.for_input(path))
            if path.suffix or "#" in name:
                owner = engines.engine_of_mesh(name) or engines.DEFAULT_ENGINE
                return self.catalog(owner).mesh(name, material)
        engine = engines.ENGINES[material.engine] if material else engines.DEFAULT_ENGINE
        return assets.primitive(name, engine.INFO.left_handed)
