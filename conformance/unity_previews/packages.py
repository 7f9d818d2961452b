"""Unpacks a ``.unitypackage``: a tar with a folder for each asset, named by its GUID."""

from __future__ import annotations

import hashlib
import io
import json
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.int16]

SIZE = 128

_QUALITY_SETTINGS = """%YAML 1.1
--- !u!47 &1
QualitySettings:
  m_CurrentQuality: 0
  m_QualitySettings:
  - anisotropicTextures: {anisotropic_textures}
"""
_ASSET_GUID, _RENDERER_GUID = 32 * "a", 32 * "b"
_SCRIPT_OBJECT = "--- !u!114 &11400000\nMonoBehaviour:\n"
_RENDERER_2D = "{fileID: 11500000, guid: 11145981673336645838492a2d98e247, type: 3}"
_PER_PIXEL, _PER_VERTEX = 1, 2


def digest(package: Path) -> str:
    """What the record knows a package by, whatever its file is called."""
    return hashlib.sha256(package.read_bytes()).hexdigest()[:12]


def unpack(
    package: Path, project: Path, suffixes: tuple[str, ...] = (".mat",)
) -> dict[Path, Pixels]:
    """Write the assets under ``project``, and return Unity's pictures of those with a suffix."""
    previews = {}
    for entry in entries_of(package):
        name = entry["pathname"].decode(errors="replace").splitlines()[0].strip()
        path = (project / name).resolve()
        if not path.is_relative_to(project.resolve()):
            continue
        _write(path, entry["asset"])
        _write(path.with_name(f"{path.name}.meta"), entry.get("asset.meta", b""))
        if path.suffix.lower() in suffixes and "preview.png" in entry:
            image = Image.open(io.BytesIO(entry["preview.png"])).convert("RGB")
            if image.size == (SIZE, SIZE):
                previews[path] = np.asarray(image, np.int16)
    return dict(sorted(previews.items()))


def set_urp_version(project: Path, version: str) -> None:
    manifest = {"dependencies": {"com.unity.render-pipelines.universal": version}}
    _write(project / "Packages" / "manifest.json", json.dumps(manifest).encode())


def set_urp_asset(project: Path, is_2d: bool, has_vertex_lights: bool) -> None:
    texts = {
        "ProjectSettings/GraphicsSettings.asset": f"""--- !u!30 &1
GraphicsSettings:
  m_CustomRenderPipeline: {{fileID: 11400000, guid: {_ASSET_GUID}, type: 2}}
""",
        "Assets/Pipeline.asset": f"""{_SCRIPT_OBJECT}  m_MainLightRenderingMode: {_PER_PIXEL}
  m_AdditionalLightsRenderingMode: {_PER_VERTEX if has_vertex_lights else _PER_PIXEL}
  m_RendererDataList:
  - {{fileID: 11400000, guid: {_RENDERER_GUID}, type: 2}}
""",
        "Assets/Renderer.asset": f"{_SCRIPT_OBJECT}  m_Script: {_RENDERER_2D if is_2d else ''}\n",
        "Assets/Pipeline.asset.meta": f"guid: {_ASSET_GUID}\n",
        "Assets/Renderer.asset.meta": f"guid: {_RENDERER_GUID}\n",
    }
    for name, text in texts.items():
        _write(project / name, text.encode())


def drop_stencil_tests(project: Path) -> None:
    """Some editors draw a preview with no stencil buffer, and so every test passes."""
    for path in project.rglob("*.shader"):
        _write(path, re.sub(rb"\bStencil\s*\{[^}]*\}", b"", path.read_bytes()))


def force_anisotropy(project: Path, forced: bool) -> None:
    """A package leaves the project's quality settings behind."""
    settings = _QUALITY_SETTINGS.format(anisotropic_textures=2 if forced else 1)
    _write(project / "ProjectSettings" / "QualitySettings.asset", settings.encode())


def entries_of(package: Path) -> Iterator[dict[str, bytes]]:
    """The files of each asset, such as ``pathname`` and ``preview.png``, by their names."""
    folders: dict[PurePosixPath, dict[str, bytes]] = defaultdict(dict)
    with tarfile.open(package) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                path = PurePosixPath(member.name)
                folders[path.parent][path.name] = file.read()
    return (entry for entry in folders.values() if {"asset", "pathname"} <= entry.keys())


def _write(path: Path, data: bytes) -> None:
    """A file that is there already keeps its time, so that the cache still knows it."""
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
