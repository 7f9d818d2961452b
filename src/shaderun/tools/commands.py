"""The commands that work on many files, as functions that take any executor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from shaderun.api.options import Options
from shaderun.api.targets import read_options
from shaderun.api.warnings import issue_warnings
from shaderun.configuration import PlatformName
from shaderun.diagnostics import Diagnostic
from shaderun.engine import CheckOptions, Variants, read_version
from shaderun.files import Name, as_paths
from shaderun.scene.settings import Setting, list_of, one_of, optional, read_setting
from shaderun.tools.check import Check
from shaderun.tools.diff import SECONDS_PER_PAIR, diff_revisions
from shaderun.tools.files import store_for
from shaderun.tools.gallery import SECONDS_PER_PICTURE, draw_gallery, unused_values

_CHECK_SETTINGS = {
    "variants": Setting(one_of(*get_args(Variants))),
    "platforms": Setting(list_of(one_of(*get_args(PlatformName)))),
    "ogre_version": Setting(optional(read_version)),
}


def check(
    paths: Name | Iterable[Name],
    *,
    executor: Executor | None = None,
    variants: Variants = "pairs",
    platforms: Sequence[PlatformName] = (),
    stereo: bool = False,
    ogre_version: str | None = None,
    time_limit: float | None = None,
    **options: Any,
) -> list[Diagnostic]:
    """The errors and warnings that ``shaderun check`` prints."""
    given = as_paths(paths)
    chosen = _options(options, given, time_limit)
    settings = CheckOptions(
        tuple(sorted(set(read_setting(_CHECK_SETTINGS, "platforms", platforms)))),
        read_setting(_CHECK_SETTINGS, "variants", variants),
        stereo,
        ogre_version=read_setting(_CHECK_SETTINGS, "ogre_version", ogre_version),
    )
    reports = Check(given, chosen, settings, chosen.ignore, executor).run()
    return [each for report in reports for each in report.diagnostics]


def gallery(
    paths: Name | Iterable[Name],
    output: Name,
    *,
    executor: Executor | None = None,
    time_limit: float | None = SECONDS_PER_PICTURE,
    force: bool = False,
    **options: Any,
) -> list[dict[str, object]]:
    """Writes what ``shaderun gallery`` does, and returns the ``materials`` of its report."""
    given = as_paths(paths)
    chosen = _options(options, given, time_limit, force)
    entries = draw_gallery(given, Path(output), chosen, executor)
    issue_warnings(unused_values(entries, chosen))
    return [each.as_json() for each in entries]


def diff(
    revisions: str,
    output: Name,
    *,
    paths: Name | Iterable[Name] = (),
    executor: Executor | None = None,
    time_limit: float | None = SECONDS_PER_PAIR,
    force: bool = False,
    **options: Any,
) -> list[dict[str, object]]:
    """Writes what ``shaderun diff`` does, and returns the ``materials`` of its report.

    ``revisions`` is ``A``, ``A..B`` or ``A...B``, in the repository of the current folder.
    """
    chosen = _options(options, (), time_limit, force)
    found = diff_revisions([revisions], as_paths(paths), Path(output), chosen, executor)
    issue_warnings(found.warnings)
    return [row.as_json() for row in found.rows]


def _options(
    given: Mapping[str, object], paths: Sequence[Path], limit: float | None, force: bool = False
) -> Options:
    options = replace(read_options(given), store=store_for(paths), time_limit=limit, force=force)
    options.search()  # A folder that does not exist is reported once, and not for every file.
    return options
