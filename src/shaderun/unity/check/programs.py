"""Checks all the programs of a shader, at once or in parts, and its properties against them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shaderun import cache
from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Source
from shaderun.engine import CheckOptions, CheckResult, Remainder
from shaderun.hlsl.memo import Entry
from shaderun.hlsl.unit import Inclusion
from shaderun.lookup import Search
from shaderun.unity.check.batching import unbatched
from shaderun.unity.check.causes import CheckedPass, with_causes
from shaderun.unity.check.coverage import VARIANT_LIMIT, Row, too_many_variants
from shaderun.unity.check.glsl_variants import check_glsl_variants
from shaderun.unity.check.plan import ALL_VARIANTS_LIMIT, Plan, Selection, codes_of, make_plan
from shaderun.unity.check.porting import porting_mistakes
from shaderun.unity.check.properties import unused_properties
from shaderun.unity.check.stored import stored_result
from shaderun.unity.check.variants import VariantChecker, VariantResults
from shaderun.unity.shader import RenderPipeline, Shader
from shaderun.unity.shader.glsl_code import GlslCode
from shaderun.unity.shader.own_text import included_by

# Work is estimated in characters to compile.
_INCLUDED_SIZE = 20_000  # What our includes add to each variant.
_WORTH_A_PROCESS = 3_000_000  # Less work than this is done before another process has warmed up.
_LONGEST_PART = 64


class PlannedPass(NamedTuple):
    """``number`` counts the shader's programs, and ``start`` is the place of this one."""

    number: int
    start: int
    light_mode: str
    plan: Plan

    @property
    def cost(self) -> int:
        return len(self.plan.rows) * (self.plan.size + _INCLUDED_SIZE)


class PartResult(NamedTuple):
    number: int
    findings: VariantResults
    inclusions: Sequence[Inclusion]


class PortableShader:
    """It is pickled as its text, so that all processes see the same even if the file is edited."""

    def __init__(
        self, source: Source, pipeline: RenderPipeline, opened: Shader | None = None
    ) -> None:
        self._source, self._pipeline, self._opened = source, pipeline, opened

    def __reduce__(self) -> tuple[object, ...]:
        return PortableShader, (self._source, self._pipeline)

    def reopen(self, search: Search) -> Shader:
        return self._opened or Shader(self._source, self._pipeline, search)


@dataclass(frozen=True)
class VariantRun:
    """Neighbouring variants of one pass, which have most of their code in common."""

    shader: PortableShader
    options: CheckOptions
    planned: PlannedPass
    rows: Sequence[Row]

    def __call__(self, search: Search) -> PartResult:
        shader, number = self.shader.reopen(search), self.planned.number
        code, plan = codes_of(shader)[number], self.planned.plan
        if isinstance(code, GlslCode):
            findings = check_glsl_variants(code, plan, self.rows)
        else:
            label = f"{number} {cache.code_version('unity')}"
            findings = VariantChecker(shader, code, self.options).run(plan, self.rows, label)
        return PartResult(number, findings, shader.includes.inclusions)


@dataclass(frozen=True)
class Join:
    shader: PortableShader
    selection: Selection
    passes: Sequence[PlannedPass]
    part_count: int

    def __call__(self, search: Search, results: Sequence[PartResult]) -> CheckResult:
        if len(results) < self.part_count:
            return _gather(self.passes, results)
        shader = self.shader.reopen(search)
        return stored_result(shader, self.selection, lambda: _finish(shader, self.passes, results))


def check_programs(shader: Shader, selection: Selection, cores: int | None) -> Entry[CheckResult]:
    """With ``cores``, work that is worth sharing is left as the result's remainder."""
    passes = _plan_passes(shader, selection)
    portable = PortableShader(shader.source, shader.pipeline, shader)
    parts = [VariantRun(portable, selection.options, *each) for each in _divide(passes, cores or 1)]
    if cores and len(parts) > 1 and sum(each.cost for each in passes) > 2 * _WORTH_A_PROCESS:
        join = Join(portable, selection, passes, len(parts))
        return Entry(CheckResult((), remainder=Remainder(parts, join)), ())
    return _finish(shader, passes, [each(shader.search) for each in parts])


def _plan_passes(shader: Shader, selection: Selection) -> list[PlannedPass]:
    is_pairs = selection.options.variants == "pairs" and not selection.used
    limit = VARIANT_LIMIT if is_pairs else ALL_VARIANTS_LIMIT
    passes, count = [], 0
    for number, code in enumerate(codes_of(shader)):
        plan = make_plan(code, selection, number in selection.drawn)
        passes.append(PlannedPass(number, code.program.keyword.start, code.light_mode, plan))
        # Each further platform may have as many again.
        if (count := count + sum(not row[-1] for row in plan.rows)) > limit:
            raise too_many_variants(code.program.keyword, limit)
    return passes


def _divide(
    passes: Sequence[PlannedPass], cores: int
) -> Iterator[tuple[PlannedPass, Sequence[Row]]]:
    """Parts are as long as they can be while every core still gets a few."""
    share = max(sum(each.cost for each in passes) / (2 * cores), _WORTH_A_PROCESS)
    for each in filter(lambda each: each.cost, passes):
        rows = each.plan.rows
        count = math.ceil(max(each.cost / share, len(rows) / _LONGEST_PART))
        length = math.ceil(len(rows) / count)
        yield from ((each, rows[start : start + length]) for start in range(0, len(rows), length))


def _finish(
    shader: Shader, passes: Sequence[PlannedPass], results: Sequence[PartResult]
) -> Entry[CheckResult]:
    checked = _gather(passes, results)
    diagnostics = [*checked.diagnostics, *_unread_properties(shader, results)]
    if all(each.severity == "warning" for each in diagnostics):
        diagnostics += porting_mistakes(shader)
        diagnostics += unbatched(shader, (x for each in results for x in each.findings.variables))
    inclusions = dict.fromkeys(each for result in results for each in result.inclusions)
    return Entry(checked._replace(diagnostics=diagnostics), list(inclusions))


def _gather(passes: Sequence[PlannedPass], results: Sequence[PartResult]) -> CheckResult:
    """What the parts found, be it all of them or not."""
    checked = {x.number: CheckedPass(x.plan, x.start, x.light_mode, {}, {}) for x in passes}
    for number, findings, _ in results:
        checked[number].problems.update(findings.problems)
        checked[number].narrowest.update(findings.narrowest)
    mismatches = dict.fromkeys(found for each in results for found in each.findings.mismatches)
    verdicts = [
        [_is_verdict(found) for found in each.problems.values()] for each in checked.values()
    ]
    tried = sum(map(sum, verdicts))
    possible = sum(each.plan.possible for each, of in zip(passes, verdicts, strict=True) if any(of))
    return CheckResult([*with_causes(list(checked.values())), *mismatches], tried, possible)


def _is_verdict(problems: Sequence[Diagnostic]) -> bool:
    """Whether the compiler got as far as accepting or refusing the variant."""
    codes = {each.code for each in problems if each.severity == "error"}
    return codes != {UNSUPPORTED}


def _unread_properties(shader: Shader, results: Sequence[PartResult]) -> Iterator[Diagnostic]:
    """Only if all passes compiled, and no other, fixed-function or from UsePass, might read one."""
    entries = sum(len(subshader.entries) for subshader in shader.subshaders)
    grabs = sum(bool(each.grab) for subshader in shader.subshaders for each in subshader.passes)
    problems = (x for each in results for found in each.findings.problems.values() for x in found)
    is_whole = len({each.number for each in results}) == entries - grabs > 0
    if is_whole and all(each.severity == "warning" for each in problems):
        variables = {name: x for each in results for name, x in each.findings.variables.items()}
        sources = (shader.source, *included_by([shader.source.whole], shader.includes))
        yield from unused_properties(shader, variables, sources)
