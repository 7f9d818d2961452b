"""Translates as much of a project as can be, and compiles the result before it is offered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from shaderun.diagnostics import Diagnostic
from shaderun.engine.translation import MaterialTranslation, ProjectTranslation
from shaderun.files import encode
from shaderun.files.overlay import Overlay
from shaderun.lookup import Search
from shaderun.ogre.declarations.programs import PROGRAM_BLOCKS, Program
from shaderun.ogre.locations import SearchPath
from shaderun.ogre.script_index import ScriptIndex
from shaderun.ogre.translation.draft import Draft
from shaderun.ogre.translation.plan import Plan
from shaderun.ogre.translation.programs import Failed, analyze
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.sources import Sources
from shaderun.ogre.translation.survey import Survey


def translate_project(
    search: Search, given: Sequence[Path], files: Sequence[Path]
) -> ProjectTranslation:
    """Each round leaves out what failed in the one before."""
    locations = dict.fromkeys(x for each in given for x in SearchPath.of(search, each).locations)
    survey = Survey(ScriptIndex(SearchPath(locations, search.files, search.configuration)), files)
    sources, failed = Sources(), Failed()
    analyzed = analyze(Plan(survey, failed).programs, sources, failed)
    while True:
        plan = Plan(survey, failed)
        draft = Draft(survey, plan, sources, analyzed)
        if not (more := draft.failed or _compile(survey, draft)):
            break
        failed |= more
    materials: dict[tuple[Path, str], list[Diagnostic]] = {}
    for each in survey.passes:
        found = plan.left.get(each) or [x for one in each.programs for x in draft.warnings(one)]
        materials.setdefault((each.file, each.material), []).extend(found)
    used = {program for each in survey.passes for program in each.programs}
    unused = [each for each in survey.programs if each not in used]
    others = [x for each in unused for x in failed.get(each) or draft.warnings(each)]
    return ProjectTranslation(
        draft.texts,
        tuple(locations),
        [MaterialTranslation(*key, list(dict.fromkeys(found))) for key, found in materials.items()],
        list(dict.fromkeys([*survey.problems, *others])),
    )


def _compile(survey: Survey, draft: Draft) -> Failed:
    """Each program whose translation does not compile as GLSL or as HLSL."""
    search = survey.index.search
    contents = {search.files.absolute(path): encode(text) for path, text in draft.texts.items()}
    files = search.files.on(Overlay.over(search.files.store, contents))
    index = ScriptIndex(SearchPath(search.locations, files, search.configuration))
    failed = Failed()
    for program in draft.files:
        with failed.blaming(program):
            for side in _sides(index, survey.path(program.span), program):
                if errors := [x for x in side.code.check() if x.severity == "error"]:
                    first = errors[0]
                    note = f"as {side.language.upper()}: {first.message}"
                    line = [f"in: {first.span.line_text.strip()}"] if first.span else []
                    what = f"'{program.name}' into code that compiles"
                    raise untranslatable(what, program.span, note, *line)
    return failed


def _sides(index: ScriptIndex, path: Path, program: Program) -> Iterator[Program]:
    """Not that in GLSL ES, whose limits do not keep the others from use."""
    script = index.script(path)
    for block in script.declared(PROGRAM_BLOCKS):
        if block.name == program.name:
            yield from (x for x in index.sides(block, script) if x.language != "glsles")
