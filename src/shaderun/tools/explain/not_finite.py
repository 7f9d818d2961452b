"""Finds the pixels whose shader gave NaN or infinity, and the line where it began."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from shaderun import cpu, ir
from shaderun.cpu.tracing import trace_pixel
from shaderun.diagnostics import Diagnostic, warning
from shaderun.pipeline import Format, Frame, Pixels
from shaderun.pipeline.history import Assignment, Fragment
from shaderun.tools.explain.replay import pictured_targets, replay_frame

_MAGENTA, _CYAN = (255, 0, 255, 255), (0, 255, 255, 255)


def mark_not_finite(frame: Frame, threads: int | None) -> tuple[Pixels, Diagnostic | None]:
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
    return picture, warning("not-finite", message, cause.span, *notes)


def _first_bad(
    fragments: tuple[Fragment, ...], is_bad: Callable[[ir.Scalar], bool]
) -> Assignment | None:
    """In the user's own source if it shows there, and else in generated code."""
    found = [
        assignment
        for fragment in reversed(fragments)
        if any(map(is_bad, fragment.invocation.outputs.values()))
        for run in (*fragment.vertices, fragment.invocation)
        for assignment in run.assignments
        if assignment.span and any(map(is_bad, assignment.value))
    ]
    own = (each for each in found if each.span and each.span.source.origin == "user")
    return next(own, found[0] if found else None)
