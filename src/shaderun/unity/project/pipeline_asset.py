"""Finds a project's render pipeline asset, and reads assets like it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from shaderun.diagnostics import Error
from shaderun.files import Files, raise_if_outside
from shaderun.unity.project.documents import Fields, TextDocument, read_documents

MAIN_OBJECT = 11400000
"""The ID of the script object that an ``.asset`` file is for."""
GRAPHICS_SETTINGS = "ProjectSettings/GraphicsSettings.asset"


def read_objects(path: Path | None, files: Files) -> Mapping[int, Fields]:
    """By their IDs. A file that is missing, damaged or saved as binary has none."""
    try:
        found = read_documents(path, files, lenient=True) if path and files.is_file(path) else {}
    except Error as failure:
        raise_if_outside(failure)
        return {}
    return {key: each for key, each in found.items() if isinstance(each, TextDocument)}


def pipeline_asset_guid(root: Path, files: Files) -> str | None:
    """The asset of the quality level that the editor is on, or else the project's default."""
    quality, graphics = (
        next(iter(read_objects(root / name, files).values()), Fields())
        for name in ("ProjectSettings/QualitySettings.asset", GRAPHICS_SETTINGS)
    )
    index = max(quality.integer("m_CurrentQuality"), 0)
    levels = quality.entries("m_QualitySettings")[index : index + 1]
    of_level = (level.asset("customRenderPipeline") for level in levels)
    candidates = *of_level, graphics.asset("m_CustomRenderPipeline")
    return next((guid for _, guid in candidates if guid), None)
