"""Reads a ``.scene.toml``. Each mistake is reported at its own line.

The keys are the settings of the classes in ``scene.description``. The whole file is checked first,
and then what it names is loaded.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from shaderun import engines, scene
from shaderun.api import toml_places
from shaderun.api.loader import Loader
from shaderun.api.objects import Object
from shaderun.api.toml_places import Key
from shaderun.assets import Mesh, Texture
from shaderun.diagnostics import Diagnostic, Error, error
from shaderun.scene import Material, SceneDescription
from shaderun.scene.material import distribute
from shaderun.scene.settings import (
    Setting,
    instance_of,
    list_of,
    read_setting,
    settings_of,
    table,
    text,
)

Table = Mapping[str, Any]

_MATERIAL_KEYS = {
    "material": Setting(text),
    "keywords": Setting(list_of(text)),
    "set": Setting(table),
}
_SUBMESH_MATERIALS = Setting(
    list_of(instance_of(str | Mapping, "text in quotes, or a table")), Material
)
_REQUIRED: Mapping[type, str] = {scene.Object: "mesh", Material: "material"}
_MISTAKES_IN_VALUES = ("unknown-property", "unknown-constant", "bad-value")
_MOST_ERRORS = 20


def read_scene(into: SceneDescription, path: Path, material: str | None = None) -> None:
    """Fill in an empty scene, whose ``resources`` and ``include_dirs`` come before the file's.

    ``material`` takes the place of every object's.
    """
    _Reader(into, path, material).read()


@cache
def keys_of(kind: type) -> Mapping[str, Setting]:
    """What a table may have. A key that ``holds`` a class takes tables, which have its keys."""
    if kind is Material:
        return _MATERIAL_KEYS
    keys = {each.item or name: _as_written(each) for name, each in settings_of(kind).items()}
    return (
        keys | _MATERIAL_KEYS | {"material": _SUBMESH_MATERIALS} if kind is scene.Object else keys
    )


def _as_written(setting: Setting) -> Setting:
    if setting.holds in (Texture, Mesh):
        return Setting(text)
    if setting.holds is Path:
        return Setting(list_of(text))
    if setting.holds:
        return setting._replace(read=list_of(table) if setting.item else table)
    return setting


class _Reader:
    def __init__(self, into: SceneDescription, path: Path, material: str | None) -> None:
        self._scene, self._override = into, material
        self._source = into.files.read_source(path)
        self._problems: list[Diagnostic] = []
        self._folder, into.path = path.parent, path
        self._loader = self._new_loader()

    def read(self) -> None:
        document = toml_places.parse(self._source)
        if not document:
            raise error("missing-key", "this scene file is empty", self._source.whole)
        document = self._checked(document, SceneDescription, ())
        if self._problems:
            raise Error(
                *sorted(self._problems, key=lambda each: each.span.start if each.span else 0)
            )
        for name, setting in settings_of(SceneDescription).items():
            if setting.item:
                entries = enumerate(document.get(setting.item, ()))
                items = [self._load(setting, entry, (setting.item, n)) for n, entry in entries]
                setattr(self._scene, name, items)
            elif name in document and setting.holds is Path:
                self._add_locations(name, document[name])
            elif name in document:
                value = self._load(setting, document[name], (name,))
                with self._at(name):
                    setattr(self._scene, name, value)

    # Checking

    def _checked(self, entry: Table, kind: type, key: Key) -> dict[str, Any]:
        known, checked = keys_of(kind), {}
        for name, value in entry.items():
            try:
                checked[name] = read_setting(known, name, value)
            except Error as failure:
                if key and name in keys_of(SceneDescription) and name not in known:
                    note = f"'{name}' belongs at the top of the file, before any [table]"
                    failure = Error(replace(failure.diagnostics[0], notes=(note,)))
                self._report(failure, (*key, name))
            else:
                if inner := known[name].holds:
                    checked[name] = self._checked_within(checked[name], inner, (*key, name))
            if len(self._problems) >= _MOST_ERRORS:
                return checked
        needed = _REQUIRED.get(kind)
        if needed and needed not in entry and len(checked) == len(entry):
            what = next(part for part in reversed(key) if isinstance(part, str))
            self._report(error("missing-key", f"this {what} needs a '{needed}'"), key)
        return checked

    def _checked_within(self, value: Any, kind: type, key: Key) -> Any:
        if isinstance(value, list):
            return [self._checked_within(each, kind, (*key, n)) for n, each in enumerate(value)]
        return value if isinstance(value, str) else self._checked(value, kind, key)

    def _report(self, failure: Error, key: Key) -> None:
        if len(self._problems) < _MOST_ERRORS:
            self._problems += self._placed(failure, key)

    # Loading

    def _add_locations(self, name: str, written: list[str]) -> None:
        with self._at(name):
            paths = [self._loader.path(each) for each in written]
            self._scene.files.require(paths)
        setattr(self._scene, name, (*getattr(self._scene, name), *paths))
        self._loader = self._new_loader()

    def _new_loader(self) -> Loader:
        return Loader(self._scene.search._replace(folder=self._folder))

    def _load(self, setting: Setting, value: Any, key: Key) -> Any:
        if setting.holds is scene.Object:
            return self._object(value, key)
        if setting.holds is Material:
            return self._material(value, key)
        if setting.holds is Texture and value != "sky":
            with self._at(*key):
                return self._loader.picture(value)
        return setting.holds(**value) if setting.holds and setting.item else value

    def _object(self, entry: Table, key: Key) -> Object:
        if self._override:
            materials = [self._loader.material(self._override)]
        else:
            listed = enumerate(entry.get("material", ()))
            materials = [self._material(each, (*key, "material", n)) for n, each in listed]
        with self._at(*key, "mesh"):
            mesh = self._loader.mesh(entry["mesh"], materials[0] if materials else None)
            if not materials:
                if not (owner := engines.engine_of_mesh(entry["mesh"])):
                    raise error("missing-key", "this object needs a 'material'")
                materials = list(self._loader.catalog(owner).materials_for(mesh))
        materials = self._configured(materials, entry, key)
        plain = (name for name, setting in settings_of(Object).items() if not setting.holds)
        placement = {name: entry[name] for name in plain if name in entry}
        made = Object(mesh, materials[0] if len(materials) == 1 else tuple(materials), **placement)
        if "vertex_colors" in entry:
            with self._at(*key, "vertex_colors"):
                made.paint(self._loader.picture(entry["vertex_colors"]), self._scene.files)
        return made

    def _material(self, entry: Table | str, key: Key) -> Material:
        if isinstance(entry, str):
            with self._at(*key):
                return self._loader.material(entry)
        return self._configured(
            [self._material(entry["material"], (*key, "material"))], entry, key
        )[0]

    def _configured(self, shared: Sequence[Material], entry: Table, key: Key) -> list[Material]:
        if "set" not in entry and "keywords" not in entry:
            return list(shared)
        clones = [material.clone() for material in shared]
        for clone, values in zip(clones, distribute(entry.get("set", {}), shared), strict=True):
            clone.keywords.update(entry.get("keywords", ()))
            for name, value in values.items():
                with self._at(*key, "set", name):
                    is_picture = isinstance(value, str) and clone.is_texture(name)
                    clone[name] = self._loader.picture(str(value), clone) if is_picture else value
        return clones

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except Error as failure:
            raise Error(*self._placed(failure, key)) from None

    def _placed(self, failure: Error, key: Key) -> list[Diagnostic]:
        """A problem is at the key that led to it, unless it lies in the file that the key names."""
        span = toml_places.locate(self._source, key)
        here = _MISTAKES_IN_VALUES if "set" in key else ()
        return [
            each if each.place and each.code not in here else replace(each, place=span)
            for each in failure.diagnostics
        ]
