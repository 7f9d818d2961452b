"""Finds the passes and programs that have Cg, and the blocks that declare them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from shaderun.diagnostics import Diagnostic, Error, Span
from shaderun.ogre.declarations.languages import HLSL_LANGUAGES
from shaderun.ogre.declarations.programs import PROGRAM_BLOCKS, Program, ProgramUse
from shaderun.ogre.declarations.techniques import PassDeclaration
from shaderun.ogre.script import Block, Property, Script
from shaderun.ogre.script_index import ScriptIndex


@dataclass(frozen=True, eq=False)
class CgPass:
    """A material's pass with Cg on some side. ``uses`` has the side to translate, by kind."""

    file: Path
    material: str
    declaration: PassDeclaration
    uses: Mapping[str, ProgramUse]

    @property
    def programs(self) -> list[Program]:
        return [each.program for each in self.uses.values()]


def has_cg(declaration: PassDeclaration) -> bool:
    return any(x.program.language == "cg" for each in declaration.sides.values() for x in each)


def side_to_translate(sides: Sequence[ProgramUse]) -> ProgramUse:
    """HLSL that is drawn with Cg must be translated too, or the two would not link in GLSL."""

    def rank(side: ProgramUse) -> tuple[bool, ...]:
        program = side.program
        is_other = program.language not in HLSL_LANGUAGES
        return is_other, program.language != "cg", not is_other and _is_for_direct3d_11(program)

    return min(sides, key=rank)


def _is_for_direct3d_11(program: Program) -> bool:
    """Such a program has texture objects, and never ran beside Cg."""
    return bool(re.match("[vp]s_[45]", "".join(program.profiles)))


class Survey:
    """Covers the ``wanted`` scripts, and any other pass that shares a program with what it covers.

    ``problems`` has the errors that may hide some Cg.
    """

    def __init__(self, index: ScriptIndex, wanted: Sequence[Path]) -> None:
        self.index = index
        self.problems: list[Diagnostic] = []
        self.blocks: dict[Span, Block] = {}
        """As written, by their spans."""
        self.lines: dict[Span, Property] = {}
        """As written, by the span of the name and by that of the first argument."""
        own = list(self._readable(wanted))
        files = index.search.files
        known = {files.absolute(each) for each in wanted}
        others = [
            x for x in index.scripts() if files.absolute(self.path(x.source.whole)) not in known
        ]
        for script in (*own, *others):
            self._index_blocks(block for each in script.blocks.values() for block in each)
        self.problems += [each.failure for each in own if each.failure]
        self.passes = [each for script in own for each in self._passes(script, self.problems)]
        self.programs = dict.fromkeys(each for script in own for each in self._programs(script))
        self._spread([each for script in others for each in self._passes(script, [])])

    def path(self, span: Span) -> Path:
        return self.index.search.path_of(span.source.name) or Path(span.source.name)

    def declaring_blocks(self, use: ProgramUse) -> list[Block]:
        """The program that a pass names, then each unified program on the way, and the one used."""
        kind = f"{use.program.kind}_program"
        named = self.blocks.get(use.span)
        if named is None or named.kind.text == kind:
            return [self.blocks[use.program.span]]
        return self._route(self.index.find_program(named.words[0], kind, [])[0], use.program, ())

    def _readable(self, paths: Iterable[Path]) -> Iterator[Script]:
        for path in paths:
            try:
                yield self.index.script(path)
            except Error as failure:
                self.problems += failure.diagnostics

    def _route(self, start: Program, end: Program, seen: Collection[Span]) -> list[Block]:
        if start.span == end.span:
            return [self.blocks[end.span]]
        for name in start.delegates if start.span not in seen else ():
            with suppress(Error):
                delegate = self.index.find_program(name, f"{end.kind}_program", [])[0]
                if rest := self._route(delegate, end, {*seen, start.span}):
                    return [self.blocks[start.span], *rest]
        return []

    def _index_blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self.blocks[block.span] = block
            for line in block.properties:
                self.lines |= {each.span: line for each in (line.name, *line.arguments[:1])}
            self._index_blocks(block.children)

    def _passes(self, script: Script, problems: list[Diagnostic]) -> Iterator[CgPass]:
        for block in script.declared():
            try:
                material = self.index.material(block, script)
            except Error as failure:
                problems += failure.diagnostics
                continue
            for each in filter(has_cg, (x for one in material.techniques for x in one.passes)):
                uses = {kind: side_to_translate(sides) for kind, sides in each.sides.items()}
                yield CgPass(self.path(block.span), block.name, each, uses)

    def _programs(self, script: Script) -> Iterator[Program]:
        """With those that no material names, which the application may use."""
        for block in script.declared(PROGRAM_BLOCKS):
            try:
                yield from (x for x in self.index.sides(block, script) if x.language == "cg")
            except Error as failure:
                self.problems += failure.diagnostics

    def _spread(self, others: list[CgPass]) -> None:
        found = self.passes
        while True:
            self.programs |= dict.fromkeys(program for each in found for program in each.programs)
            found = [each for each in others if any(x in self.programs for x in each.programs)]
            if not found:
                return
            others = [each for each in others if each not in found]
            self.passes += found
