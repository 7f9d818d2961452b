"""The names of scene files and of their stored pictures."""

from __future__ import annotations

from pathlib import Path

from shaderun.files import Name
from shaderun.lookup import has_suffix

SCENE_SUFFIX = ".scene.toml"


def is_scene_file(name: Name) -> bool:
    return has_suffix(name, (".toml",))


def stem(path: Path) -> str:
    """The ``NAME`` of ``NAME.shader``, ``NAME.scene.toml`` or ``NAME.mesh.xml``."""
    return Path(path.stem).stem if has_suffix(path, (SCENE_SUFFIX, ".mesh.xml")) else path.stem


def baseline_of(scene_file: Path) -> Path:
    """The stored picture that a scene file is tested against."""
    return scene_file.with_name(f"{stem(scene_file)}.png")
