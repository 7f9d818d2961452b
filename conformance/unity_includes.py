"""Draws shaders with our includes and with Unity's own, and compares the pictures.

    python -m conformance.unity_includes BUILTIN FOLDER...

BUILTIN holds Unity's built-in shaders, with the folder CGIncludes. Every shader in the folders is
drawn in its default scene, and on a stage with every kind of light, shadows, fog, a sky and linear
colour. Without folders, each of our built-in shaders is compared with Unity's of that name.
"""

from __future__ import annotations

import re
import sys
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

import shaderun
from shaderun import Camera, Error, Fog, Light, Scene, ShaderWarning
from shaderun.assets import COLOR_PATTERNS
from shaderun.tools.pool import run_all
from shaderun.unity.forward.pipeline import BUILT_IN

_LEVEL, _SHARE = 3, 0.001
_SIZE = (192, 192)
SAME, NEITHER = "same", "fails with both"

Pair = tuple[Path, Path]
SceneMaker = Callable[[Path, tuple[Path, ...]], Scene]


def default(path: Path, folders: tuple[Path, ...]) -> Scene:
    """A texture's name picks its pattern, so that the order of properties plays no part."""
    material = shaderun.load(path, include_dirs=folders)
    for name, parameter in material.parameters.items():
        if parameter.kind == "texture" and path.suffix == ".shader":
            color = COLOR_PATTERNS[zlib.crc32(name.encode()) % len(COLOR_PATTERNS)]
            material[name] = "bumps" if parameter.default == "bump" else color
    return shaderun.make_scene(material, size=_SIZE, time=1.5)


def staged(path: Path, folders: tuple[Path, ...]) -> Scene:
    """The default scene's material on two objects, one of which shadows the other."""
    scene = default(path, folders)
    scene.color_space = "linear"
    if scene.effects or scene.skybox:
        return scene
    material = scene.objects[0].material
    scene.add("cube", material, position=(0, -0.7, 0), rotation=(0, 30, 0), scale=(2.5, 0.3, 2.5))
    scene.camera = Camera((0.4, 1.2, -2.6), look_at=(0, -0.2, 0))
    scene.environment, scene.fog = "sky", Fog("exp2", (0.6, 0.5, 0.4), density=0.15)
    scene.lights[0].shadows, scene.lights[0].intensity = True, 0.6
    scene.lights += [
        Light("point", position=(-1.2, 0.6, -0.6), color=(1, 0.3, 0.2), range=6, shadows=True),
        Light("spot", (0.1, -1, -0.5), (0, 2, 1), (0.2, 0.4, 1), 2, 9, angle=60, shadows=True),
    ]
    return scene


def verdict(
    includes: tuple[Path, ...], pair: Pair, scenes: Iterable[SceneMaker] = (default, staged)
) -> str:
    """Whether the first shader with our includes looks like the second with Unity's."""
    warnings.simplefilter("ignore", ShaderWarning)
    for make in scenes:
        pictures = []
        for path, folders in zip(pair, ((), includes), strict=True):
            try:
                pictures.append(np.asarray(make(path, folders).render(threads=1), np.int16))
            except Error as failure:
                pictures.append(failure.diagnostics[0].message)
        match pictures:
            case str() as message, str():
                return f"{NEITHER if make is default else 'cannot be staged'}: {message}"
            case str() as message, _:
                return f"fails with ours: {make.__name__} scene: {message}"
            case _, str() as message:
                return f"fails with Unity's: {make.__name__} scene: {message}"
        share = (np.abs(pictures[0] - pictures[1]).max(axis=2) > _LEVEL).mean()
        if share > _SHARE:
            return f"differs: {make.__name__} scene: {share:.1%} of the pixels"
    return SAME


def paired_by_name(ours: Iterable[Path], folder: Path) -> list[Pair]:
    """Each of our shaders, with the one in the folder that has its name."""

    def name_of(path: Path) -> bytes | None:
        found = re.search(rb'^(?:\xef\xbb\xbf)?Shader "(.+?)"', path.read_bytes(), re.MULTILINE)
        return found and found[1]

    theirs = {name_of(path): path for path in folder.rglob("*.shader")}
    return [(path, theirs[name_of(path)]) for path in ours]


def compare(judge: Callable[[Pair], str], pairs: list[Pair]) -> int:
    """Prints each disagreement and the counts. The result is the exit status."""
    counts: Counter[str] = Counter()
    for (path, _), result in zip(pairs, run_all(judge, pairs, "comparing"), strict=True):
        kind, _, detail = str(result).partition(": ")
        counts[kind] += 1
        if detail:
            print(f"{path}: {result}", flush=True)
    print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
    return 0 if counts.keys() <= {SAME, NEITHER} else 1


def main(builtin: Path, *folders: Path) -> int:
    paths = [path for folder in folders for path in sorted(folder.rglob("*.shader")) or [folder]]
    pairs = [(path, path) for path in paths] or paired_by_name(BUILT_IN.shaders.values(), builtin)
    return compare(partial(verdict, (builtin / "CGIncludes",)), pairs)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    module = import_module(__spec__.name)  # Workers cannot import __main__.
    sys.exit(module.main(*(Path(each).absolute() for each in sys.argv[1:])))
