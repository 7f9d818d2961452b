"""Expands the instances of prefabs in a file, and applies their overrides.

An instance is a copy of each object of its source. A file that holds one names those copies by
stripped documents, and files further out by the XOR of the instance's ID and the source's. A
variant is a prefab whose root is an instance. Before Unity 5, and in old binary scenes, the copies
are saved whole, and nothing is left to expand.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from shaderun.diagnostics import Error, error, limit_exceeded
from shaderun.unity.prefab.asset_database import AssetDatabase
from shaderun.unity.prefab.models import MODEL_SUFFIXES
from shaderun.unity.prefab.objects import (
    NOT_DRAWN,
    TRANSFORMS,
    ClassId,
    Hierarchy,
    Object,
    Override,
    Reference,
)
from shaderun.unity.project.documents import Asset, Document, Fields

MAX_PREFAB_DEPTH = 64
MAX_PREFAB_OBJECTS = 1_000_000

_ID_MASK = (1 << 63) - 1
_ASSETS = (ClassId.MATERIAL, ClassId.MESH, ClassId.PREFAB_INSTANCE)
_KEPT = frozenset({*ClassId, *NOT_DRAWN}.difference(_ASSETS))
# Each field has a name from 2018.3 on, and one from before.
_SOURCE_PREFAB = ("m_SourcePrefab", "m_ParentPrefab")
_SOURCE_OBJECT = ("m_CorrespondingSourceObject", "m_PrefabParentObject")
_INSTANCE = ("m_PrefabInstance", "m_PrefabInternal")
_FATAL = ("inheritance-cycle", "limit-exceeded")


class Expander:
    """Each source is expanded once, however many instances it has."""

    def __init__(self, database: AssetDatabase) -> None:
        self._database = database
        self._expanded: dict[Path, Hierarchy] = {}
        self._open: list[Path] = []
        self._count = 0

    def hierarchy(self, path: Path) -> Hierarchy:
        key = self._database.files.absolute(path)
        if key not in self._expanded:
            if path.suffix.lower() in MODEL_SUFFIXES:
                return self._database.model(path).hierarchy
            self._open.append(key)
            try:
                self._expanded[key] = self._expand(path, self._database.documents(path))
            finally:
                self._open.pop()
        return self._expanded[key]

    def _expand(self, path: Path, documents: Mapping[int, Document]) -> Hierarchy:
        kept = [each for each in documents.values() if each.class_id in _KEPT]
        own = [Object(x.class_id, x.file_id, x, path) for x in kept if not _is_stripped(x)]
        self._count_objects(len(own), path)
        whole = Hierarchy(list(own), {})
        instances = {x.file_id: self._instance(x, path) for x in _to_expand(documents, own)}
        for instance_id, instance in instances.items():
            whole.objects.extend(instance.objects)
            whole.by_id.update({(instance_id ^ n) & _ID_MASK: x for n, x in instance.by_id.items()})
        for stripped in filter(_is_stripped, kept):
            instance = instances.get(_either(stripped, _INSTANCE).file_id, Hierarchy([], {}))
            if found := _original_of(stripped, instance):
                whole.by_id[stripped.file_id] = found
        whole.by_id.update({each.file_id: each for each in own})
        for each in own:
            _link(each, whole.by_id)
        for instance_id, instance in instances.items():
            parent = documents[instance_id].asset("m_Modification.m_TransformParent")
            for root in _roots(instance):
                root.father = whole.by_id.get(parent.file_id)
        return whole

    def _instance(self, document: Document, holder: Path) -> Hierarchy:
        entries = document.entries("m_Modification.m_Modifications")
        field = next(name for name in _SOURCE_PREFAB if document.value(name))
        source = self._source(Reference(document.asset(field), holder, document.place(field)))
        source = source or _stand_in(entries, holder)
        self._count_objects(len(source.objects), holder)
        instance = _copied(source)
        overrides: dict[Object, dict[str, Override]] = {}
        for entry in entries:
            if target := instance.by_id.get(entry.asset("target").file_id):
                overrides.setdefault(target, {})[entry.text("propertyPath")] = Override(
                    entry, holder
                )
        for target, changes in overrides.items():
            target.overrides = {**target.overrides, **changes}
        for table in ("m_RemovedComponents", "m_RemovedGameObjects"):
            for removed in document.assets(f"m_Modification.{table}"):
                if target := instance.by_id.get(removed.file_id):
                    target.is_removed = True
        return instance

    def _source(self, reference: Reference) -> Hierarchy | None:
        database = self._database
        try:
            path = database.locate(reference, "prefab", ".prefab")
            if (key := database.files.absolute(path)) in self._open:
                names = " -> ".join(
                    each.name for each in (*self._open[self._open.index(key) :], key)
                )
                message = f"the prefabs hold each other in a cycle: {names}"
                raise error("inheritance-cycle", message, reference.place)
            if len(self._open) > MAX_PREFAB_DEPTH:
                raise limit_exceeded(
                    "the depth of nested prefabs", MAX_PREFAB_DEPTH, reference.place
                )
            return self.hierarchy(path)
        except Error as failure:
            if failure.diagnostics[0].code in _FATAL:
                raise
            database.report(failure, reference, "its instances are left out")
            return None

    def _count_objects(self, count: int, path: Path) -> None:
        self._count += count
        if self._count > MAX_PREFAB_OBJECTS:
            quantity = "the number of objects and components, with those of each instance,"
            raise limit_exceeded(quantity, MAX_PREFAB_OBJECTS, path)


def _either(document: Fields, names: Iterable[str]) -> Asset:
    new, old = names
    return document.asset(new if document.value(new) else old)


def _is_stripped(document: Document) -> bool:
    """A binary file has no such mark, but leaves out all other fields."""
    if isinstance(document.values, dict):
        is_copy = _either(document, _SOURCE_OBJECT).file_id != 0
        return is_copy and not document.values.keys() & {"m_GameObject", "m_Name"}
    return document.is_stripped


def _to_expand(documents: Mapping[int, Document], own: list[Object]) -> list[Document]:
    """In an old prefab, an object of this class with no source stands for the prefab itself."""
    listed = (each for each in documents.values() if each.class_id == ClassId.PREFAB_INSTANCE)
    instances = [each for each in listed if _either(each, _SOURCE_PREFAB).file_id]
    if not any(each.value("m_ParentPrefab") for each in instances):
        return instances
    saved = {_either(x.values, _INSTANCE).file_id for x in own if x.class_id in TRANSFORMS}
    return [each for each in instances if each.file_id not in saved]


def _original_of(stripped: Document, instance: Hierarchy) -> Object | None:
    """What hangs from a transform that the source no longer has goes to the instance's root."""
    found = instance.by_id.get(_either(stripped, _SOURCE_OBJECT).file_id)
    if not found and stripped.class_id in TRANSFORMS:
        return next(iter(_roots(instance)), None)
    return found


def _roots(instance: Hierarchy) -> list[Object]:
    return [each for each in instance.objects if each.class_id in TRANSFORMS and not each.father]


def _link(own: Object, by_id: Mapping[int, Object]) -> None:
    def found(assets: Iterable[Asset]) -> tuple[Object, ...]:
        return tuple(by_id[each.file_id] for each in assets if each.file_id in by_id)

    if own.class_id != ClassId.GAME_OBJECT:
        own.owner = by_id.get(own.asset("m_GameObject").file_id)
    if own.class_id in TRANSFORMS:
        own.father = by_id.get(own.asset("m_Father").file_id)
    elif own.class_id == ClassId.SKINNED_MESH_RENDERER:
        own.linked = found([own.asset("m_RootBone")])
    elif own.class_id == ClassId.LOD_GROUP:
        levels = [
            found(each.asset("renderer") for each in level.entries("renderers"))
            for level in own.entries("m_LODs")
        ]
        own.linked = tuple({each for level in levels[1:] for each in level}.difference(*levels[:1]))


def _copied(source: Hierarchy) -> Hierarchy:
    copies = {each: each.copy() for each in source.objects}
    for old, new in copies.items():
        new.owner = old.owner and copies[old.owner]
        new.father = old.father and copies[old.father]
        if old.linked:
            new.linked = tuple(copies[each] for each in old.linked)
    return Hierarchy(list(copies.values()), {n: copies[each] for n, each in source.by_id.items()})


def _stand_in(entries: list[Fields], holder: Path) -> Hierarchy:
    """An empty object for a missing prefab, so that what was added to it keeps its place.

    An instance always overrides the position of its root, and the hint for its rotation.
    """
    marks = ("m_RootOrder", "m_LocalEulerAnglesHint.x", "m_LocalPosition.x")
    targets = (
        x.asset("target") for mark in marks for x in entries if x.text("propertyPath") == mark
    )
    owner = Object(ClassId.GAME_OBJECT, 0, Fields(), holder)
    root = Object(ClassId.TRANSFORM, 0, Fields(), holder)
    root.owner = owner
    return Hierarchy([owner, root], {each.file_id: root for each in list(targets)[:1]})
