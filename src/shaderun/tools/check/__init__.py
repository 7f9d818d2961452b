"""Compiles files and gathers their problems, without drawing anything."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from shaderun import ogre
from shaderun.api.options import Options
from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Error, error
from shaderun.tools.check.silencing import Silencer
from shaderun.tools.files import find_files
from shaderun.tools.pool import run_all

_CODE_ENDINGS = (".cg", ".hlsl", ".cginc")
_SEARCHED_ENDINGS = (".shader", *ogre.SCRIPT_SUFFIXES)


@dataclass(frozen=True)
class FileReport:
    """``tried`` of the ``possible`` keyword variants were compiled, which covers each pair."""

    path: Path
    diagnostics: Sequence[Diagnostic]
    tried: int = 0
    possible: int = 0


def check_paths(
    paths: Sequence[Path], options: Options, ignored: Collection[str] = ()
) -> Iterator[FileReport]:
    """A report for each file, in order. A problem in code that files share is told by the first."""
    files = find_files(paths, _SEARCHED_ENDINGS)
    if not files:
        named = ", ".join(f"'{path}'" for path in paths)
        raise error("missing-file", f"there is no .shader or .material file in {named}")
    silencer = Silencer(ignored)
    told: set[tuple[object, ...]] = set()
    results = run_all(partial(_check_file, options), files, "checking", options.threads)
    for path, result in zip(files, results, strict=True):
        report = FileReport(path, result.diagnostics) if isinstance(result, Error) else result
        unique = {_identity(found): found for found in report.diagnostics}
        new = [_as_reported(found) for key, found in unique.items() if key not in told]
        told.update(unique)
        kept = [found for found in new if not silencer.silences(found)]
        yield replace(report, diagnostics=sorted(kept, key=_position))


def _check_file(options: Options, path: Path) -> FileReport:
    name = path.name.lower()
    if name.endswith(ogre.SCRIPT_SUFFIXES):
        resources = ogre.Resources(*options.resources) if options.resources else None
        return FileReport(path, ogre.check(path, resources))
    if name.endswith(_CODE_ENDINGS):
        from shaderun.tools.check.code_files import check_code_file

        return FileReport(path, check_code_file(path, options.include_dirs))
    if name.endswith(".toml"):
        return _check_scene(options, path)
    from shaderun.tools.shaders import open_shader
    from shaderun.unity.check import check_shader

    return FileReport(path, *check_shader(open_shader(path, options.include_dirs)))


def _check_scene(options: Options, path: Path) -> FileReport:
    """Read the scene with all that it names, and check the files of its materials."""
    from shaderun.api.targets import open_scene

    files = {material.path: None for material in open_scene(path, options).materials}
    reports = [_check_file(options, file) for file in files if file and file.is_file()]
    diagnostics = [found for report in reports for found in report.diagnostics]
    tried, possible = sum(each.tried for each in reports), sum(each.possible for each in reports)
    return FileReport(path, diagnostics, tried, possible)


def _as_reported(found: Diagnostic) -> Diagnostic:
    """What we cannot run is no fault of the file's."""
    return replace(found, severity="warning") if found.code == UNSUPPORTED else found


def _identity(found: Diagnostic) -> tuple[object, ...]:
    """The same for one problem, by whichever path its file was reached and in whichever variant."""
    file = Path(found.file).resolve() if found.file else None
    return file, _position(found)[1], found.code, found.message


def _position(found: Diagnostic) -> tuple[str, int]:
    return found.file or "", found.span.start if found.span else 0
