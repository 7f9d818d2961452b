"""Reads a ``.scene.toml``. Each mistake is reported at its own line.

The keys are the settings of the classes in ``scene.description``. The whole file is checked first,
and then what it names is loaded.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from shaderun import engines, scene
from shaderun.api.loader import Loader, Object
from shaderun.assets import Mesh, Texture
from shaderun.configuration import PipelineName
from shaderun.diagnostics import Diagnostic, Error, Source, error
from shaderun.files import toml_keys
from shaderun.files.toml_keys import Key
from shaderun.lookup import Search
from shaderun.scene import Material, SceneDescription, settings
from shaderun.scene.material import distribute
from shaderun.scene.settings import Setting, instance_of, list_of, read_setting, settings_of

Table = dict[str, Any]

_TEXT, _TEXTS = Setting(settings.text), Setting(list_of(settings.text))
_MATERIAL_KEYS = {"material": _TEXT, "keywords": _TEXTS, "set": Setting(settings.table)}
_text_or_table = instance_of(str | Mapping, "text in quotes, or a table")
_OBJECT_KEYS = _MATERIAL_KEYS | {"material": Setting(list_of(_text_or_table), Material)}
_REQUIRED: Mapping[type, str] = {scene.Object: "mesh", Material: "material"}
_ERRORS_IN_VALUES = ("unknown-property", "unknown-constant", "bad-value")
_MAX_ERRORS = 20


def read_scene(into: SceneDescription, path: Path, material: str | None = None) -> None:
    """Fill in an empty scene, whose ``resources`` and ``include_dirs`` come before the file's.

    ``material`` replaces the material of every object.
    """
    search = into.search.for_input(path)._replace(folder=path.parent)
    source = search.files.read_source(path)
    document = toml_keys.parse(source)
    if not document:
        raise error("missing-key", "this scene file is empty", source.whole)
    problems = islice(_problems(document, SceneDescription, ()), _MAX_ERRORS)
    if placed := [each for key, failure in problems for each in _placed(failure, source, key)]:
        raise Error(*sorted(placed, key=lambda each: each.span.start if each.span else 0))
    into.path = path
    _Reader(into, source, search, material).read(document)


@cache
def keys_of(kind: type) -> Mapping[str, Setting]:
    """The keys of a table. A key that ``holds`` a class takes tables with that class's keys."""
    if kind is Material:
        return _MATERIAL_KEYS
    keys = {each.item or name: _as_written(each) for name, each in settings_of(kind).items()}
    return keys | _OBJECT_KEYS if kind is scene.Object else keys


def _as_written(setting: Setting) -> Setting:
    if setting.holds is Texture and setting.read is not settings.anything:
        return Setting(setting.read)
    if setting.holds in (Texture, Mesh):
        return _TEXT
    if setting.holds is Path:
        return _TEXTS
    if setting.holds:
        return setting._replace(read=list_of(settings.table) if setting.item else settings.table)
    return setting


def _problems(entry: Table, kind: type, key: Key) -> Iterator[tuple[Key, Error]]:
    """Checks a table and the tables in it, and replaces each value with its checked form."""
    known, is_valid = keys_of(kind), True
    for name, written in entry.items():
        try:
            value = entry[name] = read_setting(known, name, written)
        except Error as failure:
            if name in keys_of(SceneDescription) and name not in known:
                note = f"'{name}' belongs at the top of the file, before any [table]"
                failure = Error(replace(failure.diagnostics[0], notes=(note,)))
            is_valid = False
            yield (*key, name), failure
            continue
        if inner := known[name].holds:
            for inner_key, table in _tables_in(value, (*key, name)):
                yield from _problems(table, inner, inner_key)
    needed = _REQUIRED.get(kind)
    if is_valid and needed and needed not in entry:
        what = next(part for part in reversed(key) if isinstance(part, str))
        yield key, error("missing-key", f"this {what} needs a '{needed}'")


def _tables_in(value: Any, key: Key) -> list[tuple[Key, Table]]:
    if isinstance(value, dict):
        return [(key, value)]
    return [((*key, n), each) for n, each in enumerate(value) if isinstance(each, dict)]


def _placed(failure: Error, source: Source, key: Key) -> list[Diagnostic]:
    """Points each problem at ``key``, unless it lies in the file that the key names."""
    span = toml_keys.locate(source, key)
    here = _ERRORS_IN_VALUES if "set" in key else ()
    return [
        each if each.place and each.code not in here else replace(each, place=span)
        for each in failure.diagnostics
    ]


class _Reader:
    """Loads what a checked document names."""

    def __init__(
        self, into: SceneDescription, source: Source, search: Search, material: str | None
    ) -> None:
        self._scene, self._source, self._choice = into, source, material
        self._loader = Loader(search)

    def read(self, document: Table) -> None:
        for name, setting in settings_of(SceneDescription).items():
            if setting.item:
                entries = enumerate(document.get(setting.item, ()))
                items = [self._load(setting, entry, (setting.item, n)) for n, entry in entries]
                setattr(self._scene, name, items)
            elif name in document and setting.holds is Path:
                self._add_search_paths(name, document[name])
            elif name in document and name == "pipeline":
                self._choose_pipeline(document[name])
            elif name in document and name == "renderer":
                self._choose_renderer(document[name])
            elif name in document:
                value = self._load(setting, document[name], (name,))
                with self._at(name):
                    setattr(self._scene, name, value)

    @cached_property
    def _override(self) -> Material:
        """The user names this one, so the scene file's boundary does not apply."""
        search = self._loader.search
        return Loader(search._replace(files=search.files.for_user())).material(str(self._choice))

    def _add_search_paths(self, name: str, written: list[str]) -> None:
        with self._at(name):
            paths = [self._loader.path(each) for each in written]
            self._scene.files.require(paths)
        given, search = getattr(self._scene, name), self._loader.search
        self._scene.untrusted = (*self._scene.untrusted, *set(paths).difference(given))
        setattr(self._scene, name, (*given, *paths))
        searched: Any = {name: (*given, *paths, *getattr(search.configuration, name))}
        self._loader = Loader(search._replace(**searched))

    def _choose_pipeline(self, written: PipelineName) -> None:
        """The user's choice wins over the file's."""
        self._scene.pipeline = self._scene.pipeline or written
        self._loader = Loader(self._loader.search._replace(pipeline=self._scene.pipeline))

    def _choose_renderer(self, index: int) -> None:
        self._scene.renderer = index
        self._loader = Loader(self._loader.search._replace(renderer=index))

    def _load(self, setting: Setting, value: Any, key: Key) -> Any:
        if setting.holds is scene.Object:
            return self._object(value, key)
        if setting.holds is Material:
            return self._material(value, key)
        if setting.holds is Texture and value != "sky" and not isinstance(value, tuple):
            with self._at(*key):
                return self._loader.image(str(value))
        return setting.holds(**value) if setting.holds and setting.item else value

    def _object(self, entry: Table, key: Key) -> Object:
        if self._choice:
            materials = [self._override]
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
        names = (name for name, setting in settings_of(Object).items() if not setting.holds)
        plain = {name: entry[name] for name in names if name in entry}
        made = Object(mesh, materials[0] if len(materials) == 1 else tuple(materials), **plain)
        if "vertex_colors" in entry:
            with self._at(*key, "vertex_colors"):
                made.paint(self._loader.image(entry["vertex_colors"]), self._scene.files)
        return made

    def _material(self, entry: Table | str, key: Key) -> Material:
        if isinstance(entry, str):
            with self._at(*key):
                return self._loader.material(entry)
        shared = self._material(entry["material"], (*key, "material"))
        return self._configured([shared], entry, key)[0]

    def _configured(self, shared: Sequence[Material], entry: Table, key: Key) -> list[Material]:
        if "set" not in entry and "keywords" not in entry:
            return list(shared)
        clones = [material.clone() for material in shared]
        for clone, values in zip(clones, distribute(entry.get("set", {}), shared), strict=True):
            clone.keywords.update(entry.get("keywords", ()))
            for name, value in values.items():
                with self._at(*key, "set", name):
                    is_file = isinstance(value, str) and clone.takes_file(name)
                    clone[name] = self._loader.image(str(value), clone) if is_file else value
        return clones

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except Error as failure:
            raise Error(*_placed(failure, self._source, key)) from None
