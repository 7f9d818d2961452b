"""One attempt at a plan: all its new sources and edited scripts, and what failed on the way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Error, Source, Span, warning
from shaderun.ogre.declarations.assignments import Assignment
from shaderun.ogre.declarations.languages import HLSL_LANGUAGES, title
from shaderun.ogre.declarations.programs import Program, ProgramUse
from shaderun.ogre.script import Word
from shaderun.ogre.translation.alpha_rejection import DEFAULT_PARAMETER, alpha_test, rejects_alpha
from shaderun.ogre.translation.fixed_stages import (
    FixedStage,
    fixed_fragment_stage,
    fixed_vertex_stage,
)
from shaderun.ogre.translation.outputs import Outputs
from shaderun.ogre.translation.plan import Plan
from shaderun.ogre.translation.profiles import hlsl_profile
from shaderun.ogre.translation.programs import SUFFIXES, Analyzed, Failed, file_stems
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.scripts import LANGUAGES, ScriptEditor, nested
from shaderun.ogre.translation.source.assembly import Assembled, Assembler, FileNames
from shaderun.ogre.translation.source.entry import Additions
from shaderun.ogre.translation.source.sources import Sources
from shaderun.ogre.translation.source.words import respelled_value
from shaderun.ogre.translation.survey import CgPass, Survey


class Draft:
    """``texts`` has every new and changed file. It is of no use if anything ``failed``."""

    def __init__(
        self, survey: Survey, plan: Plan, sources: Sources, analyzed: dict[Program, Analyzed]
    ) -> None:
        self._survey, self._analyzed = survey, analyzed
        self._outputs, self._editor = Outputs(survey.index.search), ScriptEditor()
        self.failed = Failed()
        self.files: dict[Program, Path] = {}
        self._passes: dict[Program, list[CgPass]] = defaultdict(list)
        self._fixed: dict[Span, FixedStage] = {}
        """By the span of the pass that needs it."""
        self._unwritten: dict[Program, set[str]] = defaultdict(set)
        for each in plan.passes:
            with self.failed.blaming(each):
                self._link(each)
        self._write_sources(plan.programs, sources)
        for program in self.files:
            with self.failed.blaming(program):
                self._declare(program)
        for each in plan.passes:
            with self.failed.blaming(each):
                self._edit_pass(each)
        self._declare_fixed_stages()
        self._pin(plan.pinned)
        edited = self._editor.texts().items()
        self.texts = self._outputs.texts | {survey.path(x.whole): text for x, text in edited}

    def warnings(self, program: Program) -> Iterator[Diagnostic]:
        analyzed = self._analyzed[program]
        for guard in analyzed.signature.entry.unchecked:
            if not any(each.variant.takes(guard) for each in self._analyzed.values()):
                message = "no macros were found that compile this branch, so only its words change"
                yield warning("unchecked-branch", message, guard[-1].heads[-1])
        for old, new in analyzed.renamed.items():
            if old in program.uniforms:
                message = f"the uniform '{old}' is now '{new}', since its name is taken in GLSL"
                note = "the scripts are changed to match; change the application if it sets this"
                yield warning("renamed-uniform", message, program.uniforms[old].span, note)
        semantics = {each.port.semantic for each in program.compile().inputs}
        if program.kind == "vertex" and "COLOR0" in semantics:
            message = "a mesh without vertex colours reads black in GLSL, where Cg read white"
            yield warning("vertex-colors", message, program.span)

    def _link(self, drawn: CgPass) -> None:
        for use in drawn.uses.values():
            if use.program.language not in HLSL_LANGUAGES:
                what = f"a pass that has both Cg and {title(use.program.language)}"
                raise untranslatable(what, use.span)
            self._require_editable(use.span)
        vertex, fragment = (drawn.uses.get(kind) for kind in ("vertex", "fragment"))
        written = self._analyzed[vertex.program].varyings if vertex else set()
        if fragment:
            read = self._analyzed[fragment.program].varyings
        else:
            read = set(self._add_fixed(drawn, fixed_fragment_stage(drawn, written)).varyings)
        if vertex:
            self._unwritten[vertex.program] |= read - written
        else:
            self._add_fixed(drawn, fixed_vertex_stage(drawn.declaration, read))
        for program in drawn.programs:
            self._passes[program].append(drawn)

    def _add_fixed(self, drawn: CgPass, stage: FixedStage) -> FixedStage:
        span = drawn.declaration.span
        if self._fixed.setdefault(span, stage) != stage or span not in self._survey.blocks:
            raise untranslatable("heirs of one pass that need different fixed function", span)
        return stage

    def _require_editable(self, span: Span) -> None:
        if self._survey.index.search.files.archive_of(self._survey.path(span)):
            raise untranslatable("a script in a zip", span, "unpack the zip first")

    def _folder(self, source: Source, program: Program) -> Path:
        """Beside the Cg, or else beside the script."""
        path = self._survey.path(source.whole)
        is_zipped = self._survey.index.search.files.archive_of(path)
        return (self._survey.path(program.span) if is_zipped else path).parent

    def _write_sources(self, programs: Sequence[Program], sources: Sources) -> None:
        outputs, signatures = self._outputs, defaultdict(list)
        for each in programs:
            signatures[self._analyzed[each].signature].append(each)
        entries = [each.entry for each in signatures]
        assembler = Assembler(
            sources, entries, FileNames(outputs.header_name, outputs.compatibility_name)
        )
        for signature, siblings in signatures.items():
            with self.failed.blaming(*siblings):
                assembler.require_translatable(signature.entry)
        if self.failed:
            return
        stems = file_stems(entries)
        for signature, siblings in signatures.items():
            with self.failed.blaming(*siblings):
                entry = signature.entry
                assembled = assembler.assemble(signature, self._additions(entry.stage, siblings))
                name = outputs.name(entry, stems[entry], SUFFIXES[entry.stage])
                path = self._folder(entry.documents[0].source, siblings[0]) / name
                self._add_source(path, assembled, siblings)

    def _add_source(self, path: Path, assembled: Assembled, programs: Sequence[Program]) -> None:
        outputs = self._outputs
        outputs.texts[path] = assembled.text
        for source, text in assembled.headers.items():
            outputs.texts[self._folder(source, programs[0]) / outputs.header_name(source)] = text
        if assembled.needs_compatibility:
            outputs.add_compatibility_header(path.parent)
        self.files |= dict.fromkeys(programs, path)

    def _additions(self, stage: ir.Stage, siblings: Sequence[Program]) -> Additions:
        if stage is ir.Stage.VERTEX:
            return Additions(frozenset(x for each in siblings for x in self._unwritten[each]))
        return alpha_test([x for each in siblings for x in self._passes[each]])

    def _declare(self, program: Program) -> None:
        self._require_editable(program.span)
        analyzed = self._analyzed[program]
        renamed, units = analyzed.renamed, analyzed.variant.declared.texture_units
        defaults = list(analyzed.constants(program).defaults(units))
        if program.kind == "fragment" and any(map(rejects_alpha, self._passes[program])):
            defaults.append(DEFAULT_PARAMETER)
        settings = [f"source {self.files[program].name}"]
        if profile := hlsl_profile(program):  # GLSL ignores the line.
            settings.append(f"target {profile.replace('_x', '_a')}")
        if defines := list(_defines(program, renamed)):
            settings.append(f"preprocessor_defines {','.join(defines)}")
        self._editor.declare_unified(self._survey.blocks[program.span], settings, defaults)
        self._rewrite_constants(program, program.defaults)

    def _edit_pass(self, drawn: CgPass) -> None:
        for use in (each for each in drawn.uses.values() if each.program in self.files):
            self._rewrite_constants(use.program, use.assignments)
            route = self._survey.declaring_blocks(use)
            for unified, delegate in pairwise(route):
                self._require_editable(unified.span)
                self._editor.put_first(unified, delegate.name, partial(self._is_glsl, use))

    def _is_glsl(self, use: ProgramUse, name: Word) -> bool:
        with suppress(Error):
            sides = self._survey.index.find_program(name, f"{use.program.kind}_program", [])
            return any(each.is_glsl or each.language == "unified" for each in sides)
        return False

    def _rewrite_constants(self, program: Program, assignments: Sequence[Assignment]) -> None:
        constants = self._analyzed[program].constants(program)
        for each in assignments:
            line = None if each.shared else self._survey.lines.get(each.span)
            if line and (lines := constants.rewritten(each, line)) is not None:
                self._editor.replace_line(line, lines)

    def _declare_fixed_stages(self) -> None:
        """They go into a ``.program`` file, which Ogre reads before any material."""
        outputs, declared = self._outputs, {}
        for span, fixed in self._fixed.items():
            script, kind = self._survey.path(span), f"{fixed.stage}_program"
            if (key := (script, fixed)) not in declared:
                file = outputs.name(key, f"{script.stem}_fixed", SUFFIXES[fixed.stage])
                declared[key] = file
                outputs.texts[script.parent / file] = fixed.text
                defaults = ["", *nested("default_params", fixed.defaults)] * bool(fixed.defaults)
                block = nested(f"{kind} {file} {LANGUAGES}", [f"source {file}", *defaults])
                path = script.parent / outputs.name(script, f"{script.stem}_fixed", ".program")
                earlier = [outputs.texts[path]] if path in outputs.texts else []
                outputs.texts[path] = "\n".join([*earlier, *block, ""])
            self._editor.append_to(
                self._survey.blocks[span], nested(f"{kind}_ref {declared[key]}", [])
            )

    def _pin(self, uses: Sequence[ProgramUse]) -> None:
        routes = {use.span: self._survey.declaring_blocks(use) for use in uses}
        blocks = {block.span: block for route in routes.values() for block in route}
        names = {each.name: f"{each.name}/Cg" for each in blocks.values()}
        for block in blocks.values():
            self._editor.add_copy(block, names)
        for span, route in routes.items():
            self._editor.rename(span, names[route[0].name])


def _defines(program: Program, renamed: Mapping[str, str]) -> Iterator[str]:
    """The items of its ``preprocessor_defines``, without those that Ogre adds."""
    for name, value in dict(program.unit.defines).items():
        if name.startswith("OGRE_"):
            continue
        if "," in value or ";" in value:
            what = f"the macro '{name}', whose value preprocessor_defines would split"
            raise untranslatable(what, program.span, "define it in the source")
        spelled = renamed.get(name, name)
        yield spelled if value == "1" else f"{spelled}={respelled_value(value)}"
