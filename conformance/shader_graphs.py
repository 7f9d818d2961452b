"""Draws the Shader Graphs and graph materials of some projects, and tries their translations.

    python -m conformance.shader_graphs OUT PROJECT... [--fxc ADAPTER INCLUDES...]

Each project is copied to OUT, less the files that are only pointers into Git LFS, so that a
translation can lie beside its graph. It is drawn, and has to give the graph's very pixels. OUT
also gets a sheet of each project's pictures.

With --fxc, Microsoft's compiler is given the default variant of every pass of each translation.
ADAPTER is as for ``conformance.slips``. INCLUDES are folders that hold Unity's own Packages/ with
core, universal and shadergraph. A translation that reaches a header of ours counts as refused.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np

import shaderun
from conformance.sheets import contact_sheet
from conformance.slips.reference import Job, Reference, preprocessed, profile_of
from shaderun.api.options import Options
from shaderun.diagnostics import Error, error
from shaderun.files import Files, is_packaged
from shaderun.pipeline import Pixels
from shaderun.tools.pool import run_all
from shaderun.tools.translate import translate_files
from shaderun.unity.check.plan import codes_of
from shaderun.unity.loading import open_file
from shaderun.unity.project import Project
from shaderun.unity.project.mat_file import read_mat
from shaderun.unity.project.variants import with_inherited

_SIDE, _COLUMNS = 96, 14
_LFS_POINTER = b"version https://git-lfs"
_SETTINGS_HEADER = "ShaderConfig.cs.hlsl"  # The most lights, which a package of its own sets.
_OTHER_TARGET = "cannot run graphs for"


class Outcome(NamedTuple):
    """``problem`` is why there is no picture, or else no translation with the same one."""

    path: Path
    picture: Pixels | None = None
    translation: Path | None = None
    is_same: bool = False
    problem: str = ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--fxc", nargs="+", type=Path, metavar="PATH")
    options = parser.parse_args()
    rows = {}
    for original in options.projects:
        project = _copy(original, options.out.absolute() / original.name)
        graphs = _outcomes(sorted(_files(project, ".shadergraph")))
        materials = _outcomes(sorted(filter(_has_graph, _files(project, ".mat"))))
        drawn = [(x.path.name, x.picture) for x in (*graphs, *materials) if x.picture is not None]
        contact_sheet(drawn, _COLUMNS).save(options.out / f"{original.name}.png")
        rows[original.name] = counts = _counts(graphs, materials)
        if options.fxc:
            adapter, *includes = options.fxc
            reference = Reference(adapter, options.out / "fxc")
            counts["FXC compiles"] = _compiled(reference, graphs, tuple(includes))
    _print_table(rows)
    return int(any(each["translated"] != each["same picture"] for each in rows.values()))


def _copy(original: Path, copy: Path) -> Path:
    def left_out(folder: str, names: list[str]) -> list[str]:
        pointers = [name for name in names if _is_pointer(Path(folder, name))]
        return [".git", *pointers, *(f"{name}.meta" for name in pointers)]

    if not copy.exists():
        shutil.copytree(original, copy, ignore=left_out)
        (copy / ".git").mkdir()  # A graph may read anything in its repository.
    return copy


def _is_pointer(path: Path) -> bool:
    is_small = path.is_file() and path.stat().st_size < 200
    return is_small and path.read_bytes().startswith(_LFS_POINTER)


def _files(folder: Path, suffix: str) -> Iterator[Path]:
    return (x for x in folder.rglob("*") if x.suffix.lower() == suffix and x.is_file())


def _has_graph(path: Path) -> bool:
    files = Files()
    project = Project(path, files)
    try:
        mat = with_inherited(read_mat(path, files), project, files)
    except Error:
        return False
    shader = project.find_guid(mat.shader.guid, ".shadergraph")
    return shader is not None and shader.suffix.lower() == ".shadergraph"


def _outcomes(paths: Sequence[Path]) -> list[Outcome]:
    outcomes = [
        Outcome(path, problem=_first_message(result)) if isinstance(result, Error) else result
        for path, result in zip(paths, run_all(_outcome, paths, "drawing"), strict=True)
    ]
    for each in outcomes:
        if each.problem and _OTHER_TARGET not in each.problem:
            print(f"{each.path}: {each.problem}", flush=True)
    return outcomes


def _outcome(path: Path) -> Outcome:
    drawn = Outcome(path, _picture(path))
    if path.suffix == ".mat":
        return drawn
    folder = path.with_name(f"{path.stem} translated")
    (row,) = translate_files([path], folder, Options()).rows
    if not row.outputs:
        return drawn._replace(problem=f"not translated: {row.entry.reason}")
    drawn = drawn._replace(translation=folder / row.outputs[0])
    try:
        is_same = np.array_equal(_picture(folder / row.outputs[0]), drawn.picture)
    except Error as failure:
        return drawn._replace(problem=f"its translation fails: {_first_message(failure)}")
    return drawn._replace(is_same=is_same, problem="" if is_same else "its translation differs")


def _picture(path: Path) -> Pixels:
    with warnings.catch_warnings(action="ignore", category=shaderun.ShaderWarning):
        return shaderun.render(path, size=(_SIDE, _SIDE), time=0.5, threads=1).pixels


def _first_message(failure: Error) -> str:
    return failure.diagnostics[0].message


def _counts(graphs: Sequence[Outcome], materials: Sequence[Outcome]) -> Counter[str]:
    counts = Counter[str]()
    for name, outcomes in (("graphs", graphs), ("materials", materials)):
        counts[name] = len(outcomes)
        counts[f"{name} for our targets"] = sum(_OTHER_TARGET not in x.problem for x in outcomes)
        counts[f"{name} drawn"] = sum(each.picture is not None for each in outcomes)
    counts["translated"] = sum(each.translation is not None for each in graphs)
    counts["same picture"] = sum(each.is_same for each in graphs)
    return counts


def _compiled(reference: Reference, graphs: Iterable[Outcome], includes: tuple[Path, ...]) -> int:
    """How many translations FXC accepts in full."""
    paths = [each.translation for each in graphs if each.translation]
    problems, jobs = {}, []
    for path in paths:
        try:
            jobs += [(path, job) for job in _jobs(path, includes)]
        except Error as failure:
            problems[path] = _first_message(failure)
    for (path, _), refusal in zip(jobs, reference.run([job for _, job in jobs]), strict=True):
        if refusal:
            problems.setdefault(path, refusal.message)
    for path, problem in problems.items():
        print(f"{path}: FXC: {problem}", flush=True)
    return len(paths) - len(problems)


def _jobs(path: Path, includes: tuple[Path, ...]) -> Iterator[Job]:
    shader, _ = open_file(Options(include_dirs=includes).search().for_input(path), path)
    for code in codes_of(shader):
        for entry in code.variant(()).entries:
            yield Job(profile_of(entry), entry.name, preprocessed(entry.unit))
    for name, _, source in shader.includes.inclusions:
        if is_packaged(source.name) and not name.endswith(_SETTINGS_HEADER):
            raise error("missing-include", f"'{name}' is not among Unity's files")


def _print_table(rows: dict[str, Counter[str]]) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| project | {' | '.join(columns)} |\n|---{'|--:' * len(columns)}|")
    for name, counts in {**rows, "all": sum(rows.values(), Counter[str]())}.items():
        print(f"| {name} | {' | '.join(str(counts[each]) for each in columns)} |")


if __name__ == "__main__":
    sys.exit(import_module(__spec__.name).main())  # Workers cannot import __main__.
