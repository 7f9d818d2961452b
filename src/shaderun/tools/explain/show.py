"""Pictures of what goes on inside a shader: a variable, or where NaN and infinity arise."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from shaderun import cpu, ir
from shaderun.api import devices
from shaderun.api.image import Image
from shaderun.api.options import Options
from shaderun.api.scene import Scene
from shaderun.api.targets import Target, open_scene, read_options
from shaderun.cpu.tracing import trace_pixel
from shaderun.diagnostics import Diagnostic, warning
from shaderun.diagnostics.source_map import errors_traced_back, traced_back, users_span
from shaderun.pipeline import Format, Frame, Pixels
from shaderun.pipeline.history import Assignment, Fragment
from shaderun.tools.explain.replay import pictured_targets, replay_frame
from shaderun.tools.explain.variables import Watch, showing

_MAGENTA, _CYAN = (255, 0, 255, 255), (0, 255, 255, 255)


def show(target: Target, name: str, **options: Any) -> Image:
    """Draw a variable, given as ``NAME`` or ``NAME:LINE``; or with ``"nan"``, mark bad pixels."""
    chosen = read_options(options)
    scene = open_scene(target, chosen)
    return Image(show_scene(scene, name, chosen)[0].pixels, scene.warn())


def show_scene(scene: Scene, name: str, options: Options) -> tuple[Image, Diagnostic | None]:
    """The picture, and for ``"nan"`` where the first such value arose."""
    if name.lower() == "nan":
        pixels, cause = _mark_not_finite(scene.frame(trace=True), options.threads)
        return Image(pixels), cause
    watch = Watch.of(name)
    frame = _with_variable(scene, watch.name.variable).frame(trace=True)
    return devices.draw(showing(frame, watch), options.device, options.threads), None


def _with_variable(scene: Scene, name: str) -> Scene:
    replaced = {each: each.with_variable(name) for each in scene.materials}
    if all(new is old for old, new in replaced.items()):
        return scene
    scene = scene.copy()
    scene.replace_materials(replaced)
    return scene


@errors_traced_back()
def _mark_not_finite(frame: Frame, threads: int | None) -> tuple[Pixels, Diagnostic | None]:
    """A traced frame's picture with NaN in magenta and infinity in cyan, and the first cause."""
    picture = cpu.render(frame, threads)
    first, (nan, infinite) = None, np.zeros((2, *picture.shape[:2]), bool)
    for target in pictured_targets(frame):
        # An 8-bit target would turn such values into ordinary colours.
        floats = Format.RGBA32F if target.samples == 1 else Format.RGBA16F
        replay = replay_frame(frame, target, floats, lambda draw: draw)
        values = cpu.render(replay, threads)
        nan |= np.isnan(values).any(axis=2)
        infinite |= np.isinf(values).any(axis=2)
        if first is None and (nan | infinite).any():
            first = divmod(int((nan if nan.any() else infinite).argmax()), picture.shape[1])
    if first is None:
        return picture, None
    picture[infinite], picture[nan] = _CYAN, _MAGENTA
    y, x = first
    word, is_bad = ("NaN", math.isnan) if nan[y, x] else ("infinite", math.isinf)
    notes = (
        f"{nan.sum():,} pixels are NaN (magenta) and {(infinite & ~nan).sum():,} infinite (cyan)",
        f"`shaderun explain` with --pixel {x},{y} --vertices shows every step",
    )
    cause = _first_bad(trace_pixel(frame, x, y, True, threads).fragments, is_bad)
    if cause is None:
        return picture, warning("not-finite", f"pixel {x},{y} is {word}", None, *notes)
    message = f"'{cause.name}' is the first value of pixel {x},{y} that is {word}"
    return picture, traced_back(warning("not-finite", message, cause.span, *notes))


def _first_bad(
    fragments: tuple[Fragment, ...], is_bad: Callable[[ir.Scalar], bool]
) -> Assignment | None:
    """The first assignment of a bad value in the user's source, or else in any code."""
    found = [
        assignment
        for fragment in reversed(fragments)
        if any(map(is_bad, fragment.invocation.outputs.values()))
        for run in (*(each.invocation for each in fragment.vertices), fragment.invocation)
        for assignment in run.assignments
        if assignment.span and any(map(is_bad, assignment.value))
    ]
    own = (each for each in found if users_span(each.span))
    return next(own, found[0] if found else None)
