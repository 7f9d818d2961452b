"""Compile every pass and keyword variant in files or folders, and report errors and warnings."""

from __future__ import annotations

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from shaderun.cli.cluster import add_scheduler_option, executor_at
from shaderun.cli.interrupts import INTERRUPTED
from shaderun.cli.options import (
    add_search_options,
    add_threads_option,
    add_time_limit_option,
    read_options,
)
from shaderun.cli.output import add_format_option
from shaderun.configuration import PlatformName
from shaderun.diagnostics import Diagnostic
from shaderun.diagnostics.text import plain
from shaderun.engine import CheckOptions, EngineVersion, Variants, read_version
from shaderun.tools.check import Check
from shaderun.tools.check_reports import FileReport, Tally
from shaderun.tools.failures import exit_status


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or folders")
    add_format_option(parser, "sarif", "github")
    parser.add_argument("--strict", action="store_true", help="exit with 1 for warnings too")
    add_check_options(parser)
    add_threads_option(parser)
    add_time_limit_option(parser)
    add_scheduler_option(parser)
    add_search_options(parser)


def add_check_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ogre-version",
        type=_version,
        metavar="X.Y",
        help="also report Cg, attributes that this version lacks, and wrong letter case",
    )
    group = parser.add_argument_group("which variants")
    group.add_argument(
        "--variants",
        choices=get_args(Variants),
        default="pairs",
        help="those of the project's materials, each pair of keywords (default), or all",
    )
    group.add_argument(
        "--platform",
        action="extend",
        type=_platforms,
        default=[],
        metavar="|".join(get_args(PlatformName)),
        help="whose defines and rules apply (default: d3d11, the defines of those that a shader "
        "names, and every language of a program); may be repeated",
    )
    group.add_argument("--stereo", action="store_true", help="add those for single-pass stereo")


def _platforms(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names or not set(names) <= set(get_args(PlatformName)):
        known = ", ".join(get_args(PlatformName))
        raise argparse.ArgumentTypeError(f"expected some of {known}, not '{text}'")
    return names


def _version(text: str) -> EngineVersion:
    try:
        return read_version(text)
    except ValueError as expected:
        raise argparse.ArgumentTypeError(f"expected {expected}, not '{text}'") from None


def read_settings(arguments: argparse.Namespace) -> CheckOptions:
    """It must come before ``read_options``."""
    platforms = tuple(sorted(set(arguments.platform)))
    del arguments.platform  # The shared option of that name is the one platform of a scene.
    return CheckOptions(
        platforms, arguments.variants, arguments.stereo, ogre_version=arguments.ogre_version
    )


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    options = read_options(arguments)
    with executor_at(arguments.scheduler) as executor:
        return _report(
            Check(arguments.paths, options, settings, arguments.ignore, executor), arguments
        )


def _report(check: Check, arguments: argparse.Namespace) -> int:
    output = _Output(arguments.format, arguments.variants)
    try:
        output.add(check.run())
    except KeyboardInterrupt:
        output.add(check.cut_short())
        output.finish(check.tally, is_interrupted=True)
        return INTERRUPTED
    output.finish(check.tally, is_interrupted=False)
    return max(exit_status(output.diagnostics), arguments.strict and bool(output.diagnostics))


class _Output:
    """Text is printed as it comes. Other formats come at the end, alone on standard output."""

    def __init__(self, format_name: str, variants: Variants) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._format, self._variants = format_name, variants
        self._remarks = sys.stdout if format_name == "text" else sys.stderr
        self._color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def add(self, reports: Iterable[FileReport]) -> None:
        for report in reports:
            self.diagnostics += report.diagnostics
            for found in report.diagnostics if self._format == "text" else ():
                print(found.as_text(color=self._color), end="\n\n", flush=True)
            if report.tried < report.possible:
                print(_coverage(report, self._variants), file=self._remarks)

    def finish(self, tally: Tally, is_interrupted: bool) -> None:
        if self._format != "text":
            from shaderun.diagnostics import formats  # noqa: PLC0415 (Slow to import.)

            if self._format == "json":
                files = tally._asdict()
                print(
                    formats.format_json(self.diagnostics, files=files, interrupted=is_interrupted)
                )
            else:
                print(formats.FORMATS[self._format](self.diagnostics))
        sys.stdout.flush()
        print(_summary(tally, self.diagnostics, is_interrupted), file=self._remarks, flush=True)


def _coverage(report: FileReport, variants: Variants) -> str:
    counts = f"{report.tried:,} of {report.possible:,} variants"
    which = {"pairs": ", which cover each keyword and each pair", "used": ", for its materials"}
    return f"{plain(str(report.path))}: checked {counts}{which.get(variants, '')}"


def _summary(tally: Tally, diagnostics: list[Diagnostic], is_interrupted: bool) -> str:
    counts = Counter(found.severity for found in diagnostics)
    problems = ", ".join(_counted(count, severity) for severity, count in sorted(counts.items()))
    files = _counted(sum(tally), "file")
    if tally.unchecked:
        files = f"{sum(tally) - tally.unchecked:,} of {files}"
    sentences = [f"Checked {files}: {problems or 'no problems'}"]
    if tally.partial:
        sentences.append(f"{_counted(tally.partial, 'file')} only in part")
    if is_interrupted:
        sentences.insert(0, "Interrupted")
    elif tally.unchecked:
        sentences.append(f"{_counted(tally.unchecked, 'file')} could not be checked")
    return ". ".join(sentences)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
