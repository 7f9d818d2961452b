"""Draws one subject, and holds it against its stored picture."""

from __future__ import annotations

import os
import shlex
import time
from dataclasses import replace
from pathlib import Path

from shaderun.api.image import Image
from shaderun.api.options import Options
from shaderun.api.targets import Target, open_scene
from shaderun.diagnostics.text import plain
from shaderun.scene import Tolerance
from shaderun.tools.baselines.comparison import compare
from shaderun.tools.baselines.verdicts import Verdict


def verify(
    subject: Target | Image,
    baseline: Path,
    options: Options,
    update: bool,
    tolerance: Tolerance | None = None,
) -> Verdict:
    """Draw ``subject`` and compare it. With ``update``, a picture that fails is stored instead."""
    started = time.perf_counter()
    if isinstance(subject, Image):
        image = subject
    else:
        scene = open_scene(subject, options)
        image = scene.render(device=options.device, threads=options.threads)
        for files in {material.search.files for material in scene.materials}:
            scene.files.merge(files)
        scene.files.require_not_input(baseline)
        tolerance = tolerance or scene.tolerance
    difference = compare(image, baseline, tolerance or Tolerance())
    verdict = Verdict(str(baseline), "passed", seconds=time.perf_counter() - started)
    if difference is None:
        return verdict
    if update:
        image.save(baseline)
        return replace(verdict, status="updated")
    verdict = replace(
        verdict, status="failed", message=difference.message, pictures=difference.pictures
    )
    if difference.worst_pixel and isinstance(subject, str | os.PathLike):
        pixel = "{},{}".format(*difference.worst_pixel)
        words = ["shaderun", "explain", os.fspath(subject), "--pixel", pixel, *options.words()]
        return replace(verdict, command=plain(shlex.join(words)))
    return verdict
