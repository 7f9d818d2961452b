"""Compiles files and gathers their problems, without drawing anything."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from shaderun import engines
from shaderun.api.options import Options
from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Error, Source, Span, error
from shaderun.engine import CheckResult
from shaderun.files import Name
from shaderun.lookup import Search, is_scene_file, listed
from shaderun.tools.failures import INTERNAL
from shaderun.tools.files import Job, find_files
from shaderun.tools.pool import run_all

_IGNORE_COMMENT = re.compile(
    r"(?://|/\*)[ \t]*shaderun:[ \t]*ignore(-file)?(?:[ \t]*\[([-\w, \t]*)\])?"
)
_WIDEST_INDENT = 200
_WHOLE_FILE = 0
_ANY_WARNING = "*"


def check_paths(
    paths: Sequence[Name], options: Options, ignored: Collection[str] = ()
) -> Iterator[tuple[Path, CheckResult]]:
    """A result for each file, in order. A problem in shared code is reported only once."""
    jobs = find_files(paths, engines.SEARCHED_SUFFIXES)
    if not jobs:
        named = ", ".join(f"'{path}'" for path in paths)
        kinds = listed(engines.SEARCHED_SUFFIXES)
        raise error("missing-file", f"there is no {kinds} file in {named}")
    reported: set[tuple[object, ...]] = set()
    outcomes = run_all(partial(_check, options), jobs, "checking", options.threads)
    for job, outcome in zip(jobs, outcomes, strict=True):
        result = CheckResult(outcome.diagnostics) if isinstance(outcome, Error) else outcome
        unique = {_identity(found): found for found in result.diagnostics}
        new = [_as_reported(found) for key, found in unique.items() if key not in reported]
        reported.update(unique)
        kept = [found for found in new if not _is_silenced(found, ignored)]
        yield job.path, result._replace(diagnostics=sorted(kept, key=_position))


def _check(options: Options, job: Job) -> CheckResult:
    if not is_scene_file(job.path):
        return _check_file(options.search(), job)
    # A scene is read with all that it names, which needs NumPy.
    from shaderun.api.targets import open_scene  # noqa: PLC0415

    scene = open_scene(job.path, options)
    paths = dict.fromkeys(material.reference.path for material in scene.materials)
    results = [_check_file(scene.search, Job(path)) for path in paths if path]
    diagnostics = [found for result in results for found in result.diagnostics]
    tried, possible = sum(each.tried for each in results), sum(each.possible for each in results)
    return CheckResult(diagnostics, tried, possible)


def _check_file(search: Search, job: Job) -> CheckResult:
    return engines.engine_of_file(job.path, search.files).check_file(search, *job)


def _as_reported(found: Diagnostic) -> Diagnostic:
    """An unsupported feature is not the file's fault, so it is only a warning."""
    return replace(found, severity="warning") if found.code == UNSUPPORTED else found


def _identity(found: Diagnostic) -> tuple[object, ...]:
    """A key for a problem that ignores its variant, and the path by which its file was reached."""
    file = Path(found.file).resolve() if found.file else None
    return file, _position(found)[1], found.code, found.message


def _position(found: Diagnostic) -> tuple[str, int]:
    return found.file or "", found.span.start if found.span else 0


def _is_silenced(found: Diagnostic, ignored: Collection[str]) -> bool:
    """An error is silenced only by its own code. An internal error is never silenced."""
    codes = set(ignored)
    if found.span:
        by_line = _ignored_by_line(found.span.source)
        codes.update(by_line.get(_WHOLE_FILE, ()), by_line.get(found.span.line, ()))
    is_covered = found.severity == "warning" and _ANY_WARNING in codes
    return found.code != INTERNAL and (is_covered or found.code in codes)


@lru_cache(maxsize=16)
def _ignored_by_line(source: Source) -> dict[int, list[str]]:
    """The codes to leave out, by line. A comment on a line of its own applies to the next line."""
    by_line: dict[int, list[str]] = {}
    for match in _IGNORE_COMMENT.finditer(source.text):
        comment = Span(source, *match.span())
        before = source.text[max(0, comment.start - _WIDEST_INDENT) : comment.start]
        stands_alone = not before.rpartition("\n")[2].strip()
        line = _WHOLE_FILE if match[1] else comment.line + stands_alone
        codes = re.findall(r"[\w-]+", match[2] or "") or [_ANY_WARNING]
        by_line.setdefault(line, []).extend(codes)
    return by_line
