"""Finds the files, meshes and sprites that references name, and notes those that are broken."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np

from shaderun import assets
from shaderun.assets import Mesh
from shaderun.diagnostics import Diagnostic, Error, error, unsupported
from shaderun.files import Files, missing_file, raise_if_outside
from shaderun.unity.prefab.models import MODEL_SUFFIXES, Model
from shaderun.unity.prefab.objects import ClassId, Reference
from shaderun.unity.prefab.sprites import SQUARE, Sprite, SpriteStyle, read_sprites, sprite_mesh
from shaderun.unity.prefab.stored_meshes import stored_mesh
from shaderun.unity.project import Project
from shaderun.unity.project.documents import Document, read_documents

Result = TypeVar("Result")
Kind = Literal["prefab", "mesh", "material", "sprite"]

_ASSET_SUFFIXES = (".asset", ".mesh", ".prefab", ".unity", ".mat", ".shadergraph")
_PRIMITIVES = {10202: "cube", 10206: "cylinder", 10207: "sphere", 10208: "capsule"}
_PRIMITIVES |= {10209: "plane", 10210: "quad"}
# These come with the package com.unity.2d.sprite, which is not checked in.
_SQUARE_SPRITE = "311925a002f4447b3a28927169b83ea6"
_ROUND_SPRITES = ("a86470a33a6bf42c4b3595704624658b", "207ee8102dd4143d288186ef0be518ee")
_PACKAGE_NOTE = "if it is in a package, open the project in Unity once to download that"


class AssetDatabase:
    """Reads each file once. ``problems`` has an error for each asset that could not be had."""

    def __init__(self, files: Files, project: Project) -> None:
        self.files, self.project = files, project
        self._problems: dict[object, Diagnostic] = {}
        self._results: dict[Hashable, Any] = {}

    @property
    def problems(self) -> list[Diagnostic]:
        return list(self._problems.values())

    def report(self, failure: Error, reference: Reference, *effect: str) -> None:
        """A problem without a place of its own is at the first reference that met it."""
        raise_if_outside(failure)
        first = failure.diagnostics[0]
        placed = replace(first, place=first.place or reference.place, notes=(*effect, *first.notes))
        self._problems.setdefault((first.message, first.place), placed)

    def note(self, problem: Diagnostic) -> None:
        self._problems[problem] = problem

    def once(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """A failure is remembered too."""
        if key not in self._results:
            try:
                self._results[key] = make()
            except Error as failure:
                self._results[key] = failure
        result: Result = self._results[key]
        if isinstance(result, Error):
            raise result.with_traceback(None)
        return result

    def locate(self, reference: Reference, kind: Kind, suffix: str) -> Path:
        """The file that holds the object. ``suffix`` is the likeliest."""
        guid = reference.asset.guid
        if not guid:
            return reference.holder
        return self.once(("guid", guid, kind), lambda: self._find(guid, kind, suffix))

    def documents(self, path: Path) -> Mapping[int, Document]:
        return self.once(("documents", path), lambda: read_documents(path, self.files))

    def document(self, path: Path, file_id: int, class_id: ClassId, kind: Kind) -> Document:
        found = self.documents(path).get(file_id)
        if not found or found.class_id != class_id:
            raise no_such(kind, path, file_id)
        return found

    def model(self, path: Path) -> Model:
        return self.once(("model", path), lambda: self.files.load(Model, path))

    def mesh(self, reference: Reference) -> Mesh:
        file_id = reference.asset.file_id
        if reference.asset.is_builtin:
            if file_id not in _PRIMITIVES:
                raise unsupported(f"Unity's built-in mesh {file_id}")
            return assets.primitive(_PRIMITIVES[file_id])
        return self.mesh_in(self.locate(reference, "mesh", ".fbx"), file_id)

    def mesh_in(self, path: Path, file_id: int) -> Mesh:
        return self.once(("mesh", path, file_id), lambda: self._read_mesh(path, file_id))

    def sprite(self, reference: Reference) -> Sprite:
        if reference.asset.guid == _SQUARE_SPRITE:
            return SQUARE
        if reference.asset.is_builtin or reference.asset.guid in _ROUND_SPRITES:
            raise unsupported("this one of Unity's own sprites")
        path, file_id = self.locate(reference, "sprite", ".png"), reference.asset.file_id
        if path.suffix.lower() not in assets.IMAGE_SUFFIXES:
            raise unsupported(f"sprites in '{path.suffix}' files")
        sprites = self.once(("sprites", path), lambda: read_sprites(self.files, path))
        if not (found := sprites.get(file_id) or sprites.get(None)):
            raise no_such("sprite", path, file_id)
        return found

    def sprite_mesh(self, sprite: Sprite, style: SpriteStyle, name: str) -> Mesh:
        """Renderers that draw it alike share the mesh, which has the name from the first."""
        linear = self.project.color_space == "linear"
        with np.errstate(all="ignore"):
            return self.once((sprite, style), lambda: sprite_mesh(name, sprite, style, linear))

    def _find(self, guid: str, kind: Kind, suffix: str) -> Path:
        path = self.project.find_guid(guid, suffix)
        if path is None:
            message = f"no .meta file in '{self.project.root}' has the {kind}'s GUID, {guid}"
            raise error("broken-reference", message, None, _PACKAGE_NOTE)
        if not self.files.is_file(path):
            raise missing_file(path)
        if kind != "sprite" and path.suffix.lower() not in (*MODEL_SUFFIXES, *_ASSET_SUFFIXES):
            note = "export the model as FBX"
            raise unsupported(f"a {kind} that Unity imports from '{path.name}'", None, note)
        return path

    def _read_mesh(self, path: Path, file_id: int) -> Mesh:
        if path.suffix.lower() not in MODEL_SUFFIXES:
            document = self.document(path, file_id, ClassId.MESH, "mesh")
            return stored_mesh(document, f"{path}#{file_id}", str(path))
        model = self.model(path)
        if file_id in model.meshes:
            return model.mesh(model.meshes[file_id])
        if model.is_later_part(file_id):
            return Mesh(f"{path}#{file_id}", ())
        raise no_such("mesh", path, file_id)


def no_such(kind: Kind, path: Path, file_id: int) -> Error:
    return error("broken-reference", f"'{path.name}' has no {kind} with the fileID {file_id}")
