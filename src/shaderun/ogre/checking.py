"""Reports what Ogre would log about a script, and compiles its programs."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from shaderun import hlsl
from shaderun.diagnostics import (
    Diagnostic,
    Error,
    limit_exceeded,
    suggest,
    unsupported,
    warning,
)
from shaderun.engine import CheckResult
from shaderun.lookup import Search
from shaderun.ogre.declarations.assignments import read_shared
from shaderun.ogre.declarations.constants import resolve_constants
from shaderun.ogre.declarations.materials import PassDeclaration, ProgramUse
from shaderun.ogre.declarations.programs import Includes, Program
from shaderun.ogre.declarations.texture_files import find_frames
from shaderun.ogre.declarations.texture_units import SAMPLER_ATTRIBUTES
from shaderun.ogre.locations import SearchPath
from shaderun.ogre.script import Block, Log, Script, apply_attributes, logging_to
from shaderun.ogre.script_index import PROGRAM_BLOCKS, ScriptIndex, declared

MAX_DIAGNOSTICS = 1000
MAX_STEPS = 2_000_000

_OTHER_BLOCKS = ("particle_system", "overlay", "overlay_element", "font")
_LATER_STAGES = tuple(each for each in PROGRAM_BLOCKS if each.startswith(("geometry", "tess")))
_KNOWN_BLOCKS = ("material", "sampler", "shared_params", "compositor", *PROGRAM_BLOCKS)


def check_file(search: Search, path: Path, name: str | None) -> CheckResult:
    """Every Cg and HLSL program that the file declares or uses is compiled, in every technique."""
    found: dict[Diagnostic, None] = {}
    try:
        if path.suffix.lower() == ".cg":
            return CheckResult(_check_source(search, path))
        index = ScriptIndex(SearchPath.of(search, path))
        for each in _Checker(index, index.script_at(path)).run(name):
            found[each] = None
            if each.code == "limit-exceeded":
                break
            if len(found) > MAX_DIAGNOSTICS:
                raise limit_exceeded("the number of problems in a script", MAX_DIAGNOSTICS, path)
    except Error as problem:
        return CheckResult([*found, *problem.diagnostics])
    return CheckResult([*found, *index.search.reported_warnings])


def _check_source(search: Search, path: Path) -> list[Diagnostic]:
    locations = (*search.include_dirs, *SearchPath.of(search, path).locations)
    around = SearchPath(locations, search.files)
    parts = (around.source(path).whole,)
    return hlsl.check_unit(hlsl.Unit(parts, hlsl.Dialect.CG, includes=Includes(around)))


class _Checker:
    def __init__(self, index: ScriptIndex, script: Script) -> None:
        self._index = index
        self._script = script
        self._log: Log = []
        self._compiles: dict[Program, bool] = {}
        self._has_later_stages = any(declared(script, _LATER_STAGES))

    def run(self, material: str | None) -> Iterator[Diagnostic]:
        """With ``material``, the script's other blocks are left out."""
        script, steps_before = self._script, self._index.steps
        yield from (*script.warnings, *filter(None, [script.failure]), *_duplicates(script))
        self._index.check_imports(script, self._log)
        yield from self._log
        blocks = [each for named in script.blocks.values() for each in named]
        for block in self._index.find_material(material, script)[:1] if material else blocks:
            self._log = []
            if not block.abstract:
                with logging_to(self._log, errors_too=True):
                    self._block(block)
            yield from self._log
            if self._index.steps - steps_before > MAX_STEPS:
                quantity = "the size of a script with all it inherits"
                raise limit_exceeded(quantity, MAX_STEPS, block.span)

    def _block(self, block: Block) -> None:
        kind, log = block.kind, self._log
        if kind.text not in (*_KNOWN_BLOCKS, *_OTHER_BLOCKS):
            message = f"'{kind.text}' is not a kind of block that can stand outside others"
            notes = suggest(kind.text, _KNOWN_BLOCKS)
            log.append(warning("unknown-attribute", message, kind.span, *notes))
        elif not block.name:
            log.append(warning("bad-argument", f"a {kind.text} needs a name", kind.span))
        elif kind.text == "material":
            self._material(block)
        elif kind.text in PROGRAM_BLOCKS:
            program = self._index.program(block, self._script)
            self._use(self._index.use(program, block.span, log))
        elif kind.text == "sampler":
            apply_attributes(block.properties, SAMPLER_ATTRIBUTES, "sampler", log)
        elif kind.text == "shared_params":
            list(read_shared(block.properties, log))
        elif kind.text == "compositor":
            raise unsupported("compositors", block.span)

    def _material(self, block: Block) -> None:
        material = self._index.material(block, self._script)
        self._log += material.log
        for technique in material.techniques:
            self._log += technique.log
            for each in technique.passes:
                self._pass(each)
        material.best_technique()

    def _pass(self, declaration: PassDeclaration) -> None:
        for unit in declaration.units:
            if unit.content_type == "named":
                find_frames(unit.image, self._index.search, self._log)
        for use in declaration.programs.values():
            with logging_to(self._log, errors_too=True):
                self._use(use)

    def _use(self, use: ProgramUse) -> None:
        program = use.program
        if not program.can_run or program.stage is None:
            return
        if program not in self._compiles:
            self._compiles[program] = False
            found = hlsl.check_program(
                program.unit, program.entry, program.stage, program.entry_point.span
            )
            if self._has_later_stages:  # A later stage may write the position.
                found = [each for each in found if each.code != "missing-semantic"]
            self._log += found
            self._compiles[program] = all(each.severity != "error" for each in found)
        if self._compiles[program]:
            resolve_constants(program, use.assignments, self._log)


def _duplicates(script: Script) -> Iterator[Diagnostic]:
    for name, blocks in script.blocks.items():
        kinds = set()
        for block in (each for each in blocks if name and not each.abstract):
            if block.kind.text in kinds:
                message = f"there is already a {block.kind.text} '{name}' in this file"
                yield warning("duplicate-name", message, block.span)
            kinds.add(block.kind.text)
