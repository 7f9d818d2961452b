"""Checks all the programs of a shader, and its properties against them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from shaderun.diagnostics import UNSUPPORTED, Diagnostic
from shaderun.engine import CheckResult
from shaderun.unity.check.coverage import VARIANT_LIMIT
from shaderun.unity.check.hints import with_hint
from shaderun.unity.check.properties import mismatched_properties, unused_properties
from shaderun.unity.check.variants import CheckedCode
from shaderun.unity.shader import Shader
from shaderun.unity.shader.code import Code


def check_programs(shader: Shader, codes: Sequence[Code]) -> CheckResult:
    programs: list[CheckedCode] = []
    for code in codes:
        programs.append(CheckedCode(code, VARIANT_LIMIT - sum(each.tried for each in programs)))
    diagnostics = [with_hint(found, shader) for found in _deduplicated(programs)]
    variables = [each for program in programs for each in program.variables.values()]
    has_failed = any(each.severity == "error" or each.code == UNSUPPORTED for each in diagnostics)
    if not has_failed and _are_all_passes(shader, codes):
        sources = {source for program in programs for source in program.sources}
        diagnostics += unused_properties(shader, variables, sources)
    diagnostics += dict.fromkeys(mismatched_properties(shader, variables))
    tried, possible = sum(each.tried for each in programs), sum(each.possible for each in programs)
    return CheckResult(diagnostics, tried, possible)


def _are_all_passes(shader: Shader, codes: Sequence[Code]) -> bool:
    """Whether no other pass, fixed-function or from UsePass, might read a property."""
    entries = sum(len(subshader.entries) for subshader in shader.subshaders)
    grabs = sum(bool(each.grab) for subshader in shader.subshaders for each in subshader.passes)
    return len(codes) == entries - grabs > 0


def _deduplicated(programs: list[CheckedCode]) -> Iterator[Diagnostic]:
    """Report a shared problem once, for the variant with the fewest keywords."""
    causes: dict[Diagnostic, list[tuple[str, CheckedCode]]] = {}
    for program in programs:
        for found, keywords in program.problems.items():
            causes.setdefault(found, []).append((keywords, program))
    for found, where in causes.items():
        keywords, program = min(where, key=lambda cause: len(cause[0]))
        siblings = [each for each in programs if each.code.program is program.code.program]
        parts = [f"the variant {keywords}"] if keywords else []
        if any(found not in each.problems for each in siblings) and found.severity == "error":
            parts.append(f"the generated {program.code.light_mode} pass")
        yield replace(found, variant=" of ".join(parts))
