"""Finds the problems of a shader without drawing it: every pass, across its keyword variants.

A result without errors is kept on disk, and holds while the shader and its includes read the same.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from shaderun import cache, hlsl
from shaderun.diagnostics import Error, Source
from shaderun.engine import CheckResult
from shaderun.hlsl import Unit
from shaderun.hlsl.memo import Entry, from_disk, unit_key
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.loading import open_file
from shaderun.unity.shader import Shader
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.pragmas import read_pragmas
from shaderun.unity.shaderlab.tree import Snippet

_INCLUDER = Source("<includer>", "#pragma vertex v\n#pragma fragment f\n#pragma target 3.0")
"""Stands for the program that would include a .cginc file."""


def check_file(search: Search, path: Path, name: str | None) -> CheckResult:
    if path.suffix.lower() in (".cginc", ".hlsl"):
        return CheckResult(hlsl.check_unit(_include_unit(search, path)))
    return check_shader(open_file(search, path, name)[0])


def _include_unit(search: Search, path: Path) -> Unit:
    whole = search.files.read_source(path).whole
    includes = IncludePath(path, BUILT_IN.includes, search)
    if path.suffix.lower() == ".hlsl":
        return Unit((whole,), includes=includes)
    program, pragmas = Snippet("CG", whole, whole), read_pragmas([_INCLUDER.whole])
    return Code(program, (), pragmas, includes, "", BUILT_IN.defines).variant(()).unit


def check_shader(shader: Shader) -> CheckResult:
    diagnostics = list(shader.warnings)
    try:
        drawn = [each.code for each in shader.active.passes]
    except Error as failure:
        drawn = []
        diagnostics += failure.diagnostics
    checked = _remembered(shader, list(_compilable(shader, drawn)))
    return checked._replace(diagnostics=[*diagnostics, *checked.diagnostics])


def _compilable(shader: Shader, drawn: list[Code | None]) -> Iterator[Code]:
    """Passes for another pipeline or graphics API are not written for our includes."""
    for subshader in shader.subshaders:
        for each in subshader.passes if shader.is_for_pipeline(subshader) else ():
            if each.code and (not each.code.pragmas.excludes or each.code in drawn):
                yield each.code


class _RecordedIncludes(IncludePath):
    def __init__(self, shader: Shader) -> None:
        super().__init__(shader.path, shader.pipeline.includes, shader.search)
        self.inclusions: set[tuple[str, str, Source]] = set()

    def find(self, name: str, including: str) -> Source | None:
        if source := super().find(name, including):
            self.inclusions.add((name, including, source))
        return source


class _HasErrors(Exception):  # noqa: N818 (It carries a result past the cache.)
    """An error may come from a file that is missing, which the cache could not notice appearing."""


def _remembered(shader: Shader, codes: list[Code]) -> CheckResult:
    includes = _RecordedIncludes(shader)

    def check() -> Entry[CheckResult]:
        # This imports the compiler, which a result from the cache does not need.
        from shaderun.unity.check.programs import check_programs  # noqa: PLC0415

        checked = check_programs(shader, [replace(code, includes=includes) for code in codes])
        if any(found.severity == "error" for found in checked.diagnostics):
            raise _HasErrors(checked)
        return Entry(checked, list(includes.inclusions))

    unit = Unit((shader.source.whole,), includes=includes)
    starts = [code.program.keyword.start for code in codes]
    try:
        return from_disk(unit, unit_key(unit, starts, cache.code_version("unity")), check).value
    except _HasErrors as result:
        checked: CheckResult = result.args[0]
        return checked
