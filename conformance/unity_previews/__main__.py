"""python -m conformance.unity_previews FOLDER -o OUT [PATTERN...] [--fit]

FOLDER holds ``.unitypackage`` files. A pattern is looked for in PACKAGE/MATERIAL, which are the two
files' stems. Prints each material's difference in levels, and writes a sheet for each package.
Exits with 1 if a difference is beyond 8 levels and ``record.toml`` has no cause for it.
"""

from __future__ import annotations

import argparse
import math
import re
import shutil
import statistics
import sys
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from conformance.unity_previews import packages
from conformance.unity_previews.comparison import Preview, fit_setting, side_by_side
from conformance.unity_previews.record import Entry, read_record
from conformance.unity_previews.stage import Setting, Stage
from shaderun import Error, ShaderWarning

_AGREES, _NEEDS_CAUSE = 3, 8
_PLACEHOLDER = "the preview is the editor's colour for a broken or unfinished shader"


class Row(NamedTuple):
    """A material that cannot be drawn has an infinite difference.

    ``at_clock`` is the difference at the preview's own time, if the record has one. It is evidence
    for a cause, and is summed up apart.
    """

    name: str
    group: str
    difference: float
    at_clock: float
    left_out: str
    cause: str
    failure: str = ""


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("patterns", nargs="*", default=[""])
    parser.add_argument("-o", dest="out", type=Path, required=True)
    parser.add_argument("--fit", action="store_true", help="find each package's setting afresh")
    options = parser.parse_intermixed_args()
    warnings.simplefilter("ignore", ShaderWarning)
    rows = []
    for row in compare_all(options.folder, "|".join(options.patterns), options.out, options.fit):
        note = f"left out: {row.left_out}" if row.left_out else row.cause or row.failure
        if row.at_clock != row.difference:
            note = f"({row.at_clock:.2f} at its own time) {note}"
        print(f"{row.difference:6.2f}  {row.name}  {note}".rstrip(), flush=True)
        rows.append(row)
    for group in sorted({row.group for row in rows}):
        _summarize(group, [row for row in rows if row.group == group])
    return any(row.difference > _NEEDS_CAUSE and not (row.cause or row.left_out) for row in rows)


def compare_all(folder: Path, pattern: str, out: Path, fit: bool) -> Iterator[Row]:
    by_digest = {packages.digest(path): path for path in sorted(folder.glob("*.unitypackage"))}
    record, stage = read_record(), Stage(out / "stage")
    for key, package in by_digest.items():
        entry, project = record.get(key, Entry()), out / "projects" / package.stem
        if entry.needs in by_digest:
            packages.unpack(by_digest[entry.needs], project)
        if entry.assets and (folder / entry.assets).is_dir():
            shutil.copytree(folder / entry.assets, project, dirs_exist_ok=True)
        found = [Preview(project, *each) for each in packages.unpack(package, project).items()]
        _configure(project, entry)
        chosen = [each for each in found if re.search(pattern, f"{package.stem}/{each.path.stem}")]
        yield from _compare(package.stem, chosen, entry, stage, out, fit)


def _configure(project: Path, entry: Entry) -> None:
    if entry.urp:
        packages.set_urp_version(project, entry.urp)
    if entry.is_2d or entry.has_vertex_lights:
        packages.set_urp_asset(project, entry.is_2d, entry.has_vertex_lights)
    if not entry.has_stencil:
        packages.drop_stencil_tests(project)


def _compare(
    package: str, previews: list[Preview], entry: Entry, stage: Stage, out: Path, fit: bool
) -> Iterator[Row]:
    def row(preview: Preview, difference: float, failure: str = "") -> Row:
        at_clock, time = difference, entry.clocks.get(preview.path.stem)
        if time and not failure:
            at_clock = preview.compare(stage, replace(setting, time=time)).difference
        name, group = f"{package}/{preview.path.stem}", entry.group_of(preview.path)
        left_out, cause = entry.notes_on(preview.path)
        cause = _PLACEHOLDER if preview.is_placeholder else cause
        return Row(name, group, difference, at_clock, left_out, cause, failure)

    setting, results = entry.setting or Setting(), []
    for preview in previews:
        try:
            results.append(preview.compare(stage, setting))
        except Error as failure:
            yield row(preview, math.inf, failure.diagnostics[0].message)
    if results and (fit or not entry.setting):
        drawn = [each.preview for each in results]
        usable = [
            each for each in drawn if not (entry.notes_on(each.path)[0] or each.is_placeholder)
        ]
        setting = fit_setting(usable or drawn, stage, setting)
        print(f"{package}: {setting}")
        results = [each.compare(stage, setting) for each in drawn]
    if results:
        side_by_side(results).save(out / f"{package}.png")
    yield from (row(each.preview, each.difference) for each in results)


def _summarize(group: str, rows: list[Row]) -> None:
    print(f"{group}: {_summary([row.difference for row in rows])}")
    if any(row.left_out for row in rows):
        kept = [row.difference for row in rows if not row.left_out]
        print(f"  without those left out: {_summary(kept)}")
    if any(row.at_clock != row.difference for row in rows):
        print(f"  all, each at its own time: {_summary([row.at_clock for row in rows])}")


def _summary(differences: list[float]) -> str:
    if not differences:
        return "none"
    agreeing = sum(each <= _AGREES for each in differences)
    count, median = len(differences), statistics.median(differences)
    share = agreeing / count
    return f"{agreeing} of {count} within {_AGREES} levels ({share:.1%}), median {median:.2f}"


sys.exit(main())
