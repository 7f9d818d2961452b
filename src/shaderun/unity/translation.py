"""Gives a graph's ShaderLab as files to keep in its place."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path

from shaderun.diagnostics import unsupported
from shaderun.engine import CheckOptions
from shaderun.engine.translation import Translated
from shaderun.files import BLANK_SEAL, encode
from shaderun.lookup import Search
from shaderun.unity.check.shaders import check_shader
from shaderun.unity.graph import GraphShader
from shaderun.unity.graph.model import Shading
from shaderun.unity.loading import open_graph
from shaderun.unity.project import Project
from shaderun.unity.project.documents import Asset

TRANSLATED_SUFFIXES = (".shadergraph",)


def translate_file(search: Search, path: Path, folder: Path) -> Translated:
    project = Project(path, search.files)
    shader = open_graph(search, path, project)
    if shader.translation.target.shading is Shading.SPRITE_LIT:
        raise unsupported("2D lights", path, "a translated Sprite Lit graph would lose them")
    if shader.translation.target.is_decal:
        raise unsupported("decal projectors", path, "a translated Decal graph could not use them")
    checked = check_shader(shader, CheckOptions(variants="used"))
    moved = open_graph(search, path, project, folder)
    heading = f"// Translated from a Shader Graph by {BLANK_SEAL}\n"
    texts = {f"{path.stem}.shader": heading + moved.source.text}
    if any(shader.translation.textures):
        texts[f"{path.stem}.shader.meta"] = _meta(shader)
    return Translated(shader.name, texts, checked.diagnostics)


def _meta(shader: GraphShader) -> str:
    """ShaderLab cannot name an image, so Unity keeps those of a shader in its ``.meta`` file."""
    defaults, fixed = shader.translation.textures
    guid = hashlib.sha256(encode(shader.name)).hexdigest()[:32]
    return (
        f"fileFormatVersion: 2\nguid: {guid}\nShaderImporter:\n"
        f"  defaultTextures:{_listed(defaults)}\n"
        f"  nonModifiableTextures:{_listed(fixed)}\n"
        f"  userData: {BLANK_SEAL}\n"
    )


def _listed(textures: Mapping[str, Asset]) -> str:
    entry = "\n  - {}: {{fileID: {}, guid: {}, type: 3}}"
    return "".join(entry.format(name, *asset) for name, asset in textures.items()) or " []"
