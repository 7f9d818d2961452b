"""python -m conformance.unity_previews.prefabs FOLDER -o OUT [PATTERN...] [--models]

FOLDER holds ``.unitypackage`` files. Compares the outline of each prefab with that in Unity's
preview of it, prints the share of pixels that agree, and writes a sheet for each package. Exits
with 1 unless nine in ten of the prefabs with meshes alone agree on 95%.
"""

from __future__ import annotations

import argparse
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import shaderun
from conformance.sheets import contact_sheet
from conformance.unity_previews.packages import SIZE, Pixels, digest, unpack
from conformance.unity_previews.record import Entry, read_record
from shaderun import Camera, Error, Scene, ShaderWarning
from shaderun.unity.catalog import Catalog
from shaderun.unity.prefab.objects import TRANSFORMS, ClassId
from shaderun.unity.prefab.world import World

Mask = NDArray[np.bool_]

_CLOSE_OVERLAP = 0.8
_AGREES, _WANTED = 0.95, 0.9
_DISTANCE, _FIELD_OF_VIEW = 3.8, 30
_UNSEEN = re.compile(r"\d+ (script|reflection probe)s?(, )?")
_COLUMNS = 5


class View(NamedTuple):
    """A package does not say which its editor had, so each gets the one that fits it best."""

    pitch: float
    yaw: float
    turns_root: bool
    """Some editors keep the rotation of a prefab's root, and others take it away."""


# Those of a 3D project, and of a 2D one.
_VIEWS = [View(*angles, turns) for angles in ((20, -120), (0, 0)) for turns in (False, True)]


class Outline(NamedTuple):
    """``left_out`` says what the prefab has besides meshes, or which of its meshes are absent."""

    name: str
    unity: Pixels
    ours: Pixels
    covered: Mask
    left_out: str = ""

    @property
    def expected(self) -> Mask:
        return np.abs(self.unity - self.unity[-1, 0]).max(axis=2) > 2

    @property
    def agreement(self) -> float:
        return float((self.covered == self.expected).mean())

    @property
    def overlap(self) -> float:
        """Intersection over union, to which the backdrop adds nothing."""
        return float(
            (self.covered & self.expected).sum() / max((self.covered | self.expected).sum(), 1)
        )


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("patterns", nargs="*", default=[""])
    parser.add_argument("-o", dest="out", type=Path, required=True)
    parser.add_argument("--models", action="store_true", help="compare models in place of prefabs")
    options = parser.parse_intermixed_args()
    warnings.simplefilter("ignore", ShaderWarning)
    suffixes = (".fbx", ".obj", ".dae") if options.models else (".prefab",)
    outlines = list(_compare_all(options.folder, "|".join(options.patterns), options.out, suffixes))
    kept = [each for each in outlines if not each.left_out]
    agreeing = sum(each.agreement >= _AGREES for each in kept)
    overlap = np.median([each.overlap for each in kept] or [0])
    print(f"{len(outlines)} previews, of which {len(kept)} have meshes alone")
    print(f"{agreeing} of those agree on {_AGREES:.0%} of pixels; median overlap {overlap:.3f}")
    close = sum(each.overlap >= _CLOSE_OVERLAP for each in kept)
    blank = sum(1 - each.expected.mean() >= _AGREES for each in kept)
    print(f"{close} overlap by {_CLOSE_OVERLAP} or more; an empty picture would agree for {blank}")
    return agreeing < _WANTED * len(kept)


def _compare_all(
    folder: Path, pattern: str, out: Path, suffixes: tuple[str, ...]
) -> Iterator[Outline]:
    packages = {digest(path): path for path in sorted(folder.glob("*.unitypackage"))}
    record = read_record()
    for key, package in packages.items():
        project = out / "projects" / package.stem
        if (needed := record.get(key, Entry()).needs) in packages:
            unpack(packages[needed], project)
        previews = unpack(package, project, suffixes).items()
        chosen = [each for each in previews if re.search(pattern, f"{package.stem}/{each[0].stem}")]
        if not chosen:
            continue
        by_view = zip(*(compare(*each) for each in chosen), strict=True)
        best = max(by_view, key=lambda outlines: sum(each.agreement for each in outlines))
        _sheet(best).save(out / f"{package.stem}.png")
        for each in best:
            figures = f"{each.agreement:6.1%} {each.overlap:5.2f}"
            print(f"{figures}  {package.stem}/{each.name}  {each.left_out}".rstrip(), flush=True)
        yield from best


def compare(path: Path, unity: Pixels) -> list[Outline]:
    """One for each of the editor's views. What cannot be drawn agrees nowhere."""
    try:
        scene = shaderun.make_scene(path, size=(SIZE, SIZE), samples=1)
        world = Catalog(scene.search).prefab_file(path).world
        scenes = {True: scene, False: _with_root_upright(scene, world)}
        pictures = [_draw(scenes[view.turns_root], view) for view in _VIEWS]
        return [Outline(path.stem, unity, *each, _left_out(scene, world)) for each in pictures]
    except Error as failure:
        print(failure, file=sys.stderr)
        empty = Outline(path.stem, unity, 0 * unity, np.zeros((SIZE, SIZE), bool))
        return [empty._replace(covered=~empty.expected)] * len(_VIEWS)


def _with_root_upright(scene: Scene, world: World) -> Scene:
    upright, back = scene.copy(), np.eye(4)
    for root in (each for each in world.all(*TRANSFORMS) if each.owner and not each.father):
        back[:3, :3] = world.rotation(root).T
    for each in upright.objects:
        each.matrix = (back @ np.array(each.matrix or np.eye(4))).tolist()
    return upright


def _left_out(scene: Scene, world: World) -> str:
    lacking = _UNSEEN.sub("", scene.not_drawn or "")
    absent = (x for x in scene.problems if re.search("the (mesh|prefab)'s GUID", x.message))
    has_sprites = any(world.active(ClassId.SPRITE_RENDERER))
    others = "not in the package" if any(absent) else "sprites" if has_sprites else ""
    return lacking.rstrip(", ") or others


def _draw(scene: Scene, view: View) -> tuple[Pixels, Mask]:
    """A pixel is covered if the backdrop does not show in it unchanged."""
    scene.camera, pictures = _camera(scene, view.pitch, view.yaw), []
    for level in (0, 1):
        scene.background = (level,) * 3
        pictures.append(scene.render(threads=1).pixels[..., :3].astype(np.int16))
    return pictures[0], (pictures[1] - pictures[0]).min(axis=2) < 250


def _camera(scene: Scene, pitch: float, yaw: float) -> Camera:
    """The editor frames the box around the objects' own boxes."""
    corners = [
        np.array(each.matrix or np.eye(4))[:3] @ (-x, y, z, 1)
        for each in scene.objects
        for x, y, z in product(*each.mesh.bounds.T)
    ] or [np.zeros(3)]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    centre, radius = (low + high) / 2, max(float(np.linalg.norm(high - low)) / 2, 1e-4)
    down, around = np.radians([pitch, yaw])
    ahead = np.array([np.cos(down) * np.sin(around), -np.sin(down), np.cos(down) * np.cos(around)])
    near, far = (radius * (_DISTANCE + each) for each in (-1.1, 1.1))
    return Camera(
        centre - ahead * radius * _DISTANCE, centre, fov=_FIELD_OF_VIEW, near=near, far=far
    )


def _sheet(outlines: Sequence[Outline]) -> Image.Image:
    """For each: Unity's picture, ours, and in red and blue what only one of them covers."""
    cells = []
    for each in outlines:
        both = 255 * np.dstack([each.expected, each.expected & each.covered, each.covered])
        strip = np.hstack([each.unity, each.ours, both])
        cells.append((f"{each.agreement:.1%} {each.name}", strip))
    return contact_sheet(cells, _COLUMNS)


if __name__ == "__main__":
    sys.exit(main())
