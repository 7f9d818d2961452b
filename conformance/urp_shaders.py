"""Draws URP shaders with our library and with Unity's packages, and compares the pictures.

    python -m conformance.urp_shaders PACKAGES [FOLDER...] [--check] [--skip PATTERN]

PACKAGES holds Packages/com.unity.render-pipelines.core and .universal. The shader sources of each
folder are copied into two projects of that version, and one of them also gets those packages. The
scenes are those of conformance.unity_includes. Without folders, each of our URP shaders is compared
with Unity's of that name, both opaque and transparent.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import shaderun
from conformance.unity_includes import (
    NEITHER,
    SAME,
    Pair,
    compare,
    default,
    paired_by_name,
    staged,
    verdict,
)
from shaderun import Scene
from shaderun.unity import universal
from shaderun.unity.universal.library import PACKAGES
from shaderun.unity.universal.pipeline import PACKAGE

_OUR_SHADERS = Path(universal.__file__).with_name("shaders")
_SOURCE = re.compile(r".*\.(shader|hlsl|cginc)|package\.json")


def _copy_sources(folder: Path, target: Path, of_unity: bool = False) -> None:
    """Copies the shader sources that are in Unity's packages, or else all the others."""
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        is_unitys = not set(PACKAGES).isdisjoint(relative.parts)
        if is_unitys == of_unity and _SOURCE.fullmatch(path.name) and path.is_file():
            (target / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / relative)


def _make_projects(unity: Path, parent: Path) -> Pair:
    """Two empty projects of the packages' version. Only the second holds the packages."""
    package = json.loads((unity / "Packages" / PACKAGE / "package.json").read_bytes())
    manifest = json.dumps({"dependencies": {PACKAGE: package["version"]}})
    editor = f"m_EditorVersion: {package['unity']}.0f1\n"
    ours, theirs = parent / "ours", parent / "unity"
    for project in (ours, theirs):
        for name in ("Assets", "Packages", "ProjectSettings"):
            (project / name).mkdir(parents=True)
        (project / "Packages/manifest.json").write_text(manifest, "utf-8")
        (project / "ProjectSettings/ProjectVersion.txt").write_text(editor, "utf-8")
    _copy_sources(unity / "Packages", theirs / "Packages", of_unity=True)
    return ours, theirs


def _our_pairs(unity: Path, parent: Path) -> list[Pair]:
    ours, theirs = _make_projects(unity, parent)
    # In a folder of the package's name, setting a property acts as URP's inspector does.
    _copy_sources(_OUR_SHADERS, ours / "Assets" / PACKAGE)
    shaders = (path for path in sorted(ours.rglob("*.shader")) if "Error" not in path.name)
    return paired_by_name(shaders, theirs)


def _pairs_in(folder: Path, unity: Path, parent: Path) -> list[Pair]:
    ours, theirs = _make_projects(unity, parent / folder.name)
    for project in (ours, theirs):
        _copy_sources(folder, project if (folder / "Assets").is_dir() else project / "Assets")
    return [(path, theirs / path.relative_to(ours)) for path in sorted(ours.rglob("*.shader"))]


def transparent(path: Path, folders: tuple[Path, ...]) -> Scene:
    """The stage, with a material that is blended. A sprite's always is."""
    scene = staged(path, folders)
    material = scene.objects[0].material
    if "_Surface" in material.parameters:
        material["_Surface"], material["_BaseColor"] = 1, (1, 0.8, 0.6, 0.5)
    return scene


def check_verdict(pair: Pair) -> str:
    """Whether ``check`` finds an error with one library and none with the other."""
    found = (shaderun.check(path) for path in pair)
    ours, theirs = ([each.message for each in x if each.severity != "warning"] for x in found)
    if ours and theirs:
        return f"{NEITHER}: {ours[0]}"
    if ours or theirs:
        return f"fails with ours: {ours[0]}" if ours else f"fails with Unity's: {theirs[0]}"
    return SAME


def main(unity: Path, folders: list[Path], is_check: bool, skip: str | None) -> int:
    scenes = (default, staged) if folders else (default, staged, transparent)
    judge = check_verdict if is_check else partial(verdict, (), scenes=scenes)
    with TemporaryDirectory() as name:
        pairs = [pair for folder in folders for pair in _pairs_in(folder, unity, Path(name))]
        pairs = pairs if folders else _our_pairs(unity, Path(name))
        return compare(judge, [x for x in pairs if not (skip and re.search(skip, str(x[0])))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("unity", type=Path, metavar="PACKAGES")
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER")
    parser.add_argument("--check", action="store_true", help="compare `check` instead of pictures")
    parser.add_argument("--skip", metavar="PATTERN", help="of the paths of shaders to leave out")
    arguments = parser.parse_args()
    module = import_module(__spec__.name)  # Workers cannot import __main__.
    sys.exit(module.main(arguments.unity, arguments.folders, arguments.check, arguments.skip))
