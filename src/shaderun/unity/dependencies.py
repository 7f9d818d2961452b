"""What Unity's files name: assets name GUIDs, and shaders name includes and other shaders."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from shaderun.files import Files, decode
from shaderun.lookup import has_suffix
from shaderun.unity.project.index import guid_of, shader_name

_SERIALIZED = (".mat", ".prefab", ".unity", ".asset", ".cubemap")
_GRAPHS = (".shadergraph", ".shadersubgraph")
_MODELS = (".fbx", ".obj", ".dae", ".gltf", ".glb")
_NOT_DRAWN = (".cs", ".dll", ".anim", ".controller", ".wav", ".mp3", ".ogg")
"""Prefabs name these too, but scripts and animations do not run."""
_SETTINGS = (
    *("ProjectSettings.asset", "GraphicsSettings.asset", "QualitySettings.asset"),
    *("ProjectVersion.txt", "manifest.json", "packages-lock.json", "package.json"),
)
# Our shaders and generated code include these from a project that has its own, but no sample.
_LIBRARY = re.compile(
    r"/com\.unity\.(render-pipelines\.|shadergraph)(?!.*/Samples~/)"
    r"|/(Unity\w+|Lighting|AutoLight|HLSLSupport|Tessellation|TerrainEngine)\.cginc$"
)
_GUID = re.compile(rb'guid[\\":\s]+([0-9a-f]{32})')
# Settings and URP's renderers name shaders and materials for a build, or for features that we do
# not run. Only the assets in these fields reach a picture.
_DRAWN_WITH = re.compile(rb"(?:[cC]ustomRenderPipeline|overrideMaterial):[^}]*")
_OF_A_RENDERER = b"\n  m_RendererFeatures:"
_QUOTING_LINE = re.compile(r'^(?![ \t]*Shader\s*"[^"]*"[ \t{]*$).*["<].*', re.MULTILINE)
# One pattern with alternatives would be ten times as slow.
_NEAR_A_NAME = (rb"aterial", rb"ile[Nn]ame", rb"usemtl", rb"init_from")
# In a binary model, the byte after an image's name may be a letter.
_IMAGE_SUFFIX = re.compile(r"\.(png|jpe?g|tga|ps[db]|tiff?|bmp|gif|dds|hdr|exr)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[._]")
_LONGEST_NAME = 256

_IN_A_MODEL = "in.a.model"
"""A word that keeps a material's bare name, such as Metal, from matching other kinds of file."""
_IN_BINARY = "in.binary"
"""Stands for every GUID, in a material or a prefab that is not saved as text."""


class Dependencies:
    def __init__(self, files: Files) -> None:
        self._files = files

    def mentions(self, path: Path) -> str | None:
        """A ``.meta`` file names a shader's default textures, and a model's materials."""
        if has_suffix(path, _SERIALIZED):
            data = self._files.read_asset(path)
            is_asset = has_suffix(path, (".asset",))
            if is_asset and (path.name in _SETTINGS or _OF_A_RENDERER in data):
                return _guids(b" ".join(_DRAWN_WITH.findall(data)))
            is_binary = b"\0" in data[:_LONGEST_NAME] and not is_asset
            return _IN_BINARY if is_binary else _guids(data)
        if has_suffix(path, _GRAPHS):
            own = self._files.read_source(path).text
        elif has_suffix(path, (".shader",)):
            own = "\n".join(_QUOTING_LINE.findall(self._files.read_source(path).text))
        elif has_suffix(path, _MODELS):
            names = f"{path.stem} No Name {self._names_in_model(path)}"
            own = f"{_IN_A_MODEL} {names} {_in_pieces(names)}"
        else:
            return None
        meta = Path(f"{path}.meta")
        return f"{own} {_guids(self._files.read_asset(meta))}" if self._files.exists(meta) else own

    def names_of(self, path: Path) -> Iterator[str]:
        if has_suffix(path, (".cs",)):
            yield path.stem  # A graph names the class of a node that is defined in C#.
        if has_suffix(path, _NOT_DRAWN):
            return
        if guid := guid_of(path, self._files):
            yield from (guid, _IN_BINARY)
        if has_suffix(path, (".mat",)):
            yield f"{_IN_A_MODEL} {_in_pieces(path.stem)}"
        elif has_suffix(path, (".shader",)):
            yield from filter(None, [shader_name(self._files.read_source(path).text)])

    def declarations(self, path: Path) -> None:
        return None

    def affects_all(self, path: Path) -> bool:
        return path.name in _SETTINGS or bool(_LIBRARY.search(path.as_posix()))

    def _names_in_model(self, path: Path) -> str:
        """A model is mostly numbers, so only what lies around a material or a texture is kept."""
        data = self._files.read_asset(path)
        if has_suffix(path, (".gltf", ".glb")):
            return unquote(decode(data.partition(b"BIN\0")[0]))
        marks = (found.start() for each in _NEAR_A_NAME for found in re.finditer(each, data))
        nearby = (data[max(mark - _LONGEST_NAME, 0) : mark + _LONGEST_NAME] for mark in marks)
        return _IMAGE_SUFFIX.sub(r"\g<0> ", decode(b" ".join(nearby)))


def _in_pieces(name: str) -> str:
    """Unity may name a material's file after its texture, and writes ``_`` for a colon."""
    return _SEPARATOR.sub(" ", name)


def _guids(data: bytes) -> str:
    return b" ".join(set(_GUID.findall(data))).decode()
