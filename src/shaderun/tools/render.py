"""Draws a target into files: a picture or an animation, and its scene file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from shaderun import assets
from shaderun.api.animation import animate
from shaderun.api.image import Image
from shaderun.api.options import Options
from shaderun.api.scene import Scene, render_frames
from shaderun.api.scene_writer import SceneWriter
from shaderun.api.targets import open_scene
from shaderun.assets.limits import require_animation_size
from shaderun.diagnostics import Diagnostic, limit_exceeded
from shaderun.files import Name
from shaderun.tools import outputs
from shaderun.tools.files import Job
from shaderun.tools.progress import with_progress

FRAME_LIMIT = 100_000


class Animation(NamedTuple):
    frames: int
    fps: float
    turntable: bool


class Outcome(NamedTuple):
    scene: Scene
    files: list[Path]
    cause: Diagnostic | None
    """When showing NaN, where the first one arose."""


def render_to_files(
    target: Name,
    options: Options,
    *,
    output: Path | None = None,
    animation: Animation | None = None,
    show: str | None = None,
    scene_file: Path | None = None,
) -> Outcome:
    """``show`` names a variable to draw. Nothing is written until there is a first picture."""
    scene = open_scene(target, options)
    suffix = output.suffix.lower() if output else ".gif" if animation else ".png"
    causes: list[Diagnostic] = []
    moments = _moments(scene, animation, suffix) if animation else [scene]
    if show:
        images = _shown(moments, show, options, causes)
    else:
        images = render_frames(moments, device=options.device, threads=options.threads)
    first = next(images)  # All the inputs have now been read.
    mark = "-show" if show else ""
    output = output or outputs.default_output(Job.of(target).path, mark + suffix, scene.files)
    for path in filter(None, (output, scene_file)):
        scene.files.require_not_input(path)
    if animation:
        images = with_progress(chain([first], images), animation.frames, "drawing")
        files = outputs.write_frames(images, animation.frames, output, animation.fps, scene.files)
    else:
        first.save(output)
        files = [output]
    if scene_file:
        scene.files.write(scene_file, SceneWriter(scene, scene_file.parent).text().encode())
        files.append(scene_file)
    return Outcome(scene, files, causes[0] if causes else None)


def _moments(scene: Scene, animation: Animation, suffix: str) -> Iterable[Scene]:
    if animation.frames > FRAME_LIMIT:
        raise limit_exceeded("the number of frames", FRAME_LIMIT)
    if suffix in assets.ANIMATION_SUFFIXES:
        require_animation_size(animation.frames, *scene.size)
    return animate(scene, animation.frames, fps=animation.fps, turntable=animation.turntable)


def _shown(
    scenes: Iterable[Scene], name: str, options: Options, causes: list[Diagnostic]
) -> Iterator[Image]:
    from shaderun.tools.explain.show import show_scene  # noqa: PLC0415 (Slow to import.)

    for scene in scenes:
        image, cause = show_scene(scene, name, options)
        causes += [cause] if cause and not causes else []
        yield image
