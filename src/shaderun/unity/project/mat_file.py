"""Reads ``.mat`` files, in each of the layouts that Unity has written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from shaderun.diagnostics import Span, error, limit_exceeded
from shaderun.files import Files, decode_source
from shaderun.unity.project.binary_assets import is_binary, read_object
from shaderun.unity.project.documents import (
    Asset,
    Document,
    Fields,
    TextDocument,
    parse_yaml,
    require_known_version,
)
from shaderun.unity.shaderlab.tree import Property

MAX_MAT_BYTES = 4 << 20

_MATERIAL_CLASS = 21
_QUEUE_IS_MODIFIED = 1 << 4
# An invalid keyword is enabled too. The shader did not have it when the file was saved.
_KEYWORD_FIELDS = ("m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords")
_MATERIAL = re.compile(r"^Material:.*?(?=^---|\Z)", re.MULTILINE | re.DOTALL)


class MatFile(NamedTuple):
    """``vectors`` has colours too, and each texture's tiling and offset as ``X_ST``.

    A variant has a ``parent``, and holds only the values that it overrides. Its own variants cannot
    override the properties that are ``locked``.
    """

    path: Path
    name: str
    shader: Asset
    keywords: frozenset[str]
    queue: int | None
    render_type: str | None
    disabled_passes: frozenset[str]
    floats: Mapping[str, float]
    ints: Mapping[str, float]
    vectors: Mapping[str, tuple[float, ...]]
    textures: Mapping[str, Asset]
    parent: Asset
    overrides_queue: bool
    lists_keywords: bool
    locked: frozenset[str]

    def numbers(self, declared: Property) -> tuple[float, ...] | None:
        """A file keeps values from the shaders that it used before, perhaps of another type."""
        if declared.type != "float":
            return self.vectors.get(f"{declared.name}_ST" if declared.is_texture else declared.name)
        tables = (self.ints, self.floats) if declared.is_integer else (self.floats, self.ints)
        return next(((each[declared.name],) for each in tables if declared.name in each), None)


def read_mat(path: Path, files: Files) -> MatFile:
    data = files.read(path, MAX_MAT_BYTES + 1)
    if len(data) > MAX_MAT_BYTES:
        raise limit_exceeded("the size of a material in bytes", MAX_MAT_BYTES, path)
    if is_binary(data):
        require_known_version(data, path)
    with _damage_reported(path):
        if is_binary(data):
            return _interpret(path, read_object(data, _MATERIAL_CLASS))
        source = decode_source(str(path), data)
        if not (document := _MATERIAL.search(source.text)):
            raise error("bad-material", "this is not a Unity material", path)
        return _interpret(path, _parsed(Span(source, *document.span())))


def stored_mat(path: Path, document: Document) -> MatFile:
    """A material that is one of the objects of a scene or of another asset."""
    with _damage_reported(path):
        if isinstance(document, TextDocument):
            return _interpret(path, _parsed(document.span))
        return _interpret(path, document.values)


def _parsed(span: Span) -> Any:
    return parse_yaml(span, "bad-material")["Material"]


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as failure:
        detail = f"it lacks the field {failure}" if isinstance(failure, KeyError) else failure
        raise error("bad-material", f"the material is damaged: {detail}", path) from None


def _interpret(path: Path, fields: Any) -> MatFile:
    saved = fields["m_SavedProperties"]
    vectors, textures = {}, {}
    for name, value in _entries(saved, "m_Colors"):
        vectors[name] = tuple(float(value[channel]) for channel in "rgba")
    for name, value in _entries(saved, "m_TexEnvs"):
        textures[name] = Asset.of(value["m_Texture"])
        parts = (value["m_Scale"], value["m_Offset"])
        vectors[f"{name}_ST"] = tuple(float(part[axis]) for part in parts for axis in "xy")
    queue = int(fields.get("m_CustomRenderQueue", -1))
    modified = int(fields.get("m_ModifiedSerializedProperties", _QUEUE_IS_MODIFIED * (queue >= 0)))
    return MatFile(
        path,
        str(fields.get("m_Name") or path.stem),
        Asset.of(fields["m_Shader"]),
        _words(fields, *_KEYWORD_FIELDS),
        queue if queue >= 0 else None,
        dict(_entries(fields, "stringTagMap")).get("RenderType", "").lower() or None,
        frozenset(name.lower() for name in _words(fields, "disabledShaderPasses")),
        {name: float(value) for name, value in _entries(saved, "m_Floats")},
        {name: float(value) for name, value in _entries(saved, "m_Ints")},
        vectors,
        textures,
        Asset.of(fields.get("m_Parent") or {}),
        bool(modified & _QUEUE_IS_MODIFIED),
        any(key in fields for key in _KEYWORD_FIELDS),
        _words(fields, "m_LockedProperties"),
    )


def _words(fields: Any, *keys: str) -> frozenset[str]:
    """Each field is a list of names, or one text with spaces between them."""
    values = (fields.get(key) or "" for key in keys)
    texts = (each if isinstance(each, str) else " ".join(each) for each in values)
    return frozenset(" ".join(texts).split())


def _entries(fields: Any, table: str) -> Iterator[tuple[str, Any]]:
    for key, value in Fields(fields, lenient=True).pairs(table):
        yield key["name"] if isinstance(key, dict) else key, value
