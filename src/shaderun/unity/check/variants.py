"""Compiles the variants of one pass, and works out which keywords cause each problem."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from shaderun import hlsl
from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Error, Source, Span
from shaderun.hlsl import tree
from shaderun.unity.check.coverage import Row, cover, too_many_variants
from shaderun.unity.check.lighting import negative_light
from shaderun.unity.shader.code import Code, Variant
from shaderun.unity.shader.keywords import KeywordSet


class CheckedCode:
    """``variables`` are the globals of any variant, and ``sources`` the user's files that it reads.

    ``tried`` of the ``possible`` variants were compiled. More than ``room`` are refused.
    """

    def __init__(self, code: Code, room: int) -> None:
        self.code = code
        self.variables: dict[tuple[str, Span], tree.Variable] = {}
        self.sources: dict[Source, None] = {code.program.text.source: None}
        self._seen: dict[Diagnostic, Diagnostic] = {}
        default = self._check(())
        is_unsupported = any(found.code == UNSUPPORTED for found in default) and not self.variables
        sets = [] if is_unsupported else list(filter(self._matters, code.pragmas.keyword_sets))
        rows = cover(sets, code.program.keyword)
        if len(rows) > room:
            raise too_many_variants(code.program.keyword)
        rows_with: dict[Diagnostic, list[Row]] = {}
        for row in rows:
            for found in self._check(_keywords(sets, row)) if any(row) else default:
                rows_with.setdefault(found, []).append(row)
        self.tried = len(rows)
        self.possible = math.prod(len(each.choices) for each in sets)
        self.problems = {
            found: _describe(sets, failing, rows) if len(failing) < len(rows) else ""
            for found, failing in rows_with.items()
        }
        """Each diagnostic, with the keywords that cause it if not every variant has it."""

    def _matters(self, keywords: KeywordSet) -> bool:
        """A surface pass's built-in keywords are tried only if the user's code mentions them."""
        if len(keywords.choices) == 1:
            return False
        if not keywords.builtin or "surface" not in self.code.pragmas.entries:
            return True
        # The first word catches macros too: UNITY_APPLY_FOG depends on FOG_LINEAR.
        stems = {word.split("_")[0].rstrip("S") for choice in keywords.choices for word in choice}
        return any(stem in source.text for source in self.sources for stem in stems)

    def _check(self, keywords: Sequence[str]) -> list[Diagnostic]:
        try:
            variant = self.code.variant(keywords)
        except Error as failure:
            problems = list(failure.diagnostics)
        else:
            problems = list(self._check_stages(variant))
        placed = filter(None, map(self._on_users_line, problems))
        # Notes can differ between variants, as a list of a struct's members does.
        return list({self._seen.setdefault(replace(each, notes=()), each): None for each in placed})

    def _check_stages(self, variant: Variant) -> Iterator[Diagnostic]:
        lint = partial(self._lint, variant)
        for stage, name, span, unit in variant.entries:
            yield from hlsl.check_program(unit, name, stage, span, lint)
        included = hlsl.included_sources(variant.unit)
        self.sources |= dict.fromkeys(each for each in included if each.origin == "user")

    def _lint(self, variant: Variant, program: tree.Program) -> Iterator[Diagnostic]:
        self.variables |= {
            (each.name, each.span): each for each in (*program.declared, *program.globals)
        }
        for function in program.functions:
            if function.name == variant.lighting_function and function.span.source.origin == "user":
                yield from negative_light(function)

    def _on_users_line(self, found: Diagnostic) -> Diagnostic | None:
        """Report an error in our includes or templates at the user's program that caused it."""
        if not found.span or found.span.source.origin == "user":
            return found
        if found.severity == "warning":
            return None
        note = f"it arises at {found.span.location}: {found.span.line_text.strip()}"
        surface = self.code.pragmas.entries.get("surface")
        place = surface.name if surface else self.code.program.keyword
        return replace(found, place=place, notes=(*found.notes, note))


def _keywords(sets: Sequence[KeywordSet], row: Row) -> list[str]:
    return [word for each, choice in zip(sets, row, strict=True) for word in each.choices[choice]]


def _describe(sets: Sequence[KeywordSet], failing: list[Row], rows: list[Row]) -> str:
    """Name the fewest keywords that tell the first failing variant from the passing ones."""
    first, passing = failing[0], set(rows) - set(failing)
    columns = list(range(len(sets)))
    # The choices in which the failing variants differ are the first to go, and then the defaults.
    for column in sorted(
        columns, key=lambda c: (all(row[c] == first[c] for row in failing), first[c])
    ):
        rest = [other for other in columns if other != column]
        if not any(all(row[other] == first[other] for other in rest) for row in passing):
            columns = rest
    chosen = [(sets[column].choices[first[column]], sets[column].choices) for column in columns]
    enabled = [word for choice, _ in chosen for word in choice]
    disabled = [
        word for choice, choices in chosen if not choice for each in choices for word in each
    ]
    parts = (("with", enabled), ("without", disabled))
    return " and ".join(f"{lead} {' '.join(words)}" for lead, words in parts if words)
