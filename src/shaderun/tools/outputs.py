"""Decides where pictures go, so that nothing of the user's is lost, and writes them there."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from shaderun import assets
from shaderun.api import names
from shaderun.api.image import Image, save_animation
from shaderun.files import Files

_SIGNATURE_WITHIN = 2048


def default_output(target: Path, suffix: str, run: Files) -> Path:
    """``NAME.png`` in the current folder, or ``NAME.render.png`` if that one is spoken for."""
    first = Path(names.stem(target).rpartition(":")[2] + suffix)
    marks = (("", ".render")[n] if n < 2 else f".render-{n}" for n in count())
    paths = (first.with_stem(first.stem + mark) for mark in marks)
    baseline = names.baseline_of(target).resolve() if names.is_scene_file(target) else None
    free = (path for path in paths if _is_free(path) and path.resolve() != baseline)
    return next(path for path in free if not run.is_input(path))


def write_frames(
    images: Iterable[Image], total: int, output: Path, fps: float, run: Files
) -> list[Path]:
    """One GIF or WebP, or else ``NAME-0001.png`` and so on."""
    if output.suffix.lower() in assets.ANIMATION_SUFFIXES:
        save_animation(images, output, fps)
        return [output]
    digits = max(4, len(str(total)))
    paths = [output.with_stem(f"{output.stem}-{n:0{digits}}") for n in range(1, total + 1)]
    for path in paths:
        run.require_not_input(path)
    for path, image in zip(paths, images, strict=True):
        image.save(path)
    return paths


def _is_free(path: Path) -> bool:
    """Only a picture that shaderun drew may be replaced, and not a scene file's stored one."""
    files = Files()
    if path.suffix == ".png" and files.find(path.parent, path.stem + names.SCENE_SUFFIX):
        return False
    if files.is_file(path):
        return assets.SIGNATURE in files.read(path, _SIGNATURE_WITHIN)
    return not files.exists(path) and path.name not in files.listing(path.parent).kinds
