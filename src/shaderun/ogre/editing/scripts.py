"""A script in an editor: the blocks, files, constants and variables that its words name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from shaderun.diagnostics import Error, Span
from shaderun.hlsl.navigation import CodeIndex
from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS
from shaderun.ogre.declarations.programs import PROGRAM_BLOCKS, Program
from shaderun.ogre.editing import vocabulary
from shaderun.ogre.editing.sources import descendants, index_of
from shaderun.ogre.script import Block, Script, Word, read_so_far, words_in
from shaderun.ogre.script_index import ScriptIndex
from shaderun.symbols import (
    Call,
    Candidate,
    Heading,
    Mention,
    Symbol,
    as_candidates,
    file_symbol,
    holds,
    words,
)

_NAMED_KINDS = {
    "sampler_ref": ("sampler",),
    "shared_params_ref": ("shared_params",),
    **dict.fromkeys(("shadow_caster_material", "shadow_receiver_material"), ("material",)),
    **dict.fromkeys(("delegate", "attach"), PROGRAM_BLOCKS),
}
_NAMING_FILES = ("source", "texture", "anim_texture", "cubic_texture")
_NAMING_CONSTANTS = ("param_named", "param_named_auto")


class _Place(NamedTuple):
    """The words that stand ``before`` one on its line, and the ``blocks`` around, outermost first.

    In a heading, the block that it opens is not among them.
    """

    before: Sequence[Word]
    blocks: Sequence[Block]

    @property
    def first(self) -> str:
        texts = [each.text for each in self.before if each.text != "abstract"]
        return texts[0] if texts else ""

    @property
    def kind(self) -> str:
        """That of the innermost block. A compositor's blocks are told from a material's."""
        kinds = [each.kind.text for each in self.blocks] or [""]
        is_in_compositor = "compositor" in kinds[:-1]
        return f"compositor {kinds[-1]}" if is_in_compositor else kinds[-1]

    @property
    def named_kinds(self) -> Sequence[str] | None:
        """Those of the blocks that a word here may name. It is empty if any will do."""
        if any(each.text == ":" for each in self.before):
            return (self.first,)
        if self.first == "import" and len(self.before) == 1:
            return ()
        if (self.kind, self.first) == ("compositor pass", "material"):
            return ("material",)
        if self.first.endswith("_program_ref"):
            return tuple(each for each in PROGRAM_BLOCKS if self.first.endswith(f"{each}_ref"))
        return _NAMED_KINDS.get(self.first)


class ScriptDocument:
    word_pattern = r'[^\s{}:"]+'

    def __init__(self, index: ScriptIndex, script: Script) -> None:
        self._index, self._script, self._source = index, script, script.source
        self._codes: dict[Program, CodeIndex] = {}

    @cached_property
    def _blocks(self) -> list[Block]:
        return [x for each in read_so_far(self._source).blocks for x in descendants(each)]

    def mention(self, offset: int) -> Mention | None:
        line = self._line_before(offset)
        for word in words_in(line._replace(end=line.start + len(line.line_text))):
            if holds(word.span, offset) and (word.quoted or word.text not in "{}:"):
                return self._mention(word)
        return None

    def mentions(self, name: str) -> Iterator[Mention]:
        """In every script of the resource locations."""
        for script in self._index.scripts(name, near=self._source.name):
            document = self if script is self._script else ScriptDocument(self._index, script)
            found = (each for each in words_in(script.source.whole) if each.text == name)
            yield from map(document._mention, found)

    def candidates(self, offset: int) -> Iterable[Candidate]:
        if "//" in self._line_before(offset).text:
            return ()
        place = self._place(offset)
        if self._source.text.startswith("$", offset):
            return as_candidates(map(_variable_symbol, self._variables(place).items()))
        if not place.before:
            return words(vocabulary.first_words(place.kind))
        if (kinds := place.named_kinds) is not None:
            return as_candidates(map(_block_symbol, self._declared("", kinds)))
        if place.first in _NAMING_CONSTANTS and len(place.before) == 1:
            return as_candidates(self._constants(place))
        return words(vocabulary.next_words(place.kind, place.before), "value")

    def call(self, offset: int) -> Call | None:
        return None

    def outline(self) -> Iterator[Heading]:
        for block in self._blocks:
            title = f"{block.kind.text} {block.name}".strip()
            extent = block.braces._replace(start=block.kind.span.start)
            yield Heading(Symbol(title, "block", span=block.span), extent)

    def insertion_point(self, offset: int) -> int | None:
        return None

    def _line_before(self, offset: int) -> Span:
        return Span(self._source, self._source.text.rfind("\n", 0, offset) + 1, offset)

    def _mention(self, word: Word) -> Mention:
        return Mention(word.span, self._meaning(word, self._place(word.span.start)))

    def _place(self, offset: int) -> _Place:
        around = [x for x in self._blocks if x.braces.start < offset < x.braces.end]
        before = list(words_in(self._line_before(offset)))
        braces = [at for at, each in enumerate(before, 1) if each.text in "{}" and not each.quoted]
        return _Place(before[max(braces, default=0) :], around)

    def _meaning(self, word: Word, place: _Place) -> list[Symbol]:
        name, first, position = word.text, place.first, len(place.before)
        if word.is_variable:
            return [_variable_symbol(x) for x in self._variables(place).items() if x[0] == name]
        if (kinds := place.named_kinds) is not None:
            found = (x for x in self._declared(name, kinds) if x.name == name)
            return [_block_symbol(each) for each in found if each.span != word.span][:1]
        if own := [each for each in self._blocks if each.words and each.span == word.span]:
            return [_block_symbol(own[0])]
        if first in _NAMING_FILES or (first, position) == ("import", 3):
            path = self._index.search.find(name, near=self._source.name)
            return [file_symbol(str(path))] if path else []
        if first in _NAMING_CONSTANTS and position == 1:
            return [each for each in self._constants(place) if each.name == name]
        if first == "entry_point":
            codes = map(self._code, self._programs(place))
            return [x for code in codes for x in map(code.function_symbol, code.functions(name))]
        if first.endswith("_auto") and position == 2 and name.lower() in AUTO_CONSTANTS:
            return [Symbol(name, "value", name, remark="a value that Ogre sets")]
        if not position and (choices := vocabulary.next_words(place.kind, [word])):
            return [Symbol(name, "keyword", f"{name} {' | '.join(choices)}")]
        return []

    def _declared(self, containing: str, kinds: Sequence[str]) -> Iterator[Block]:
        """The outermost blocks of the scripts that have this text, the nearest first."""
        for script in self._index.scripts(containing, near=self._source.name):
            blocks = read_so_far(script.source).blocks
            yield from (x for x in blocks if x.name and (not kinds or x.kind.text in kinds))

    def _variables(self, place: _Place) -> Mapping[str, Word]:
        """Those set around the place win. Others may be set by a block that inherits."""
        around = (each.variables for each in place.blocks)
        scopes = *(x.variables for x in self._blocks), read_so_far(self._source).variables, *around
        return {name: value for each in scopes for name, value in each.items()}

    def _programs(self, place: _Place) -> list[Program]:
        """The sides and delegates of the program that the place is in, or refers to."""
        index = self._index
        for block in reversed(place.blocks):
            kind = block.kind.text.removesuffix("_ref")
            with suppress(Error):
                if block.kind.text in PROGRAM_BLOCKS:
                    sides = index.sides(block, self._script)
                elif kind in PROGRAM_BLOCKS and block.words:
                    sides = index.find_program(block.words[0], kind, [])
                else:
                    continue
                uses = index.uses(sides, block.span, [])
                return [each.program for each in uses if each.program.can_run and each.program.unit]
        return []

    def _code(self, program: Program) -> CodeIndex:
        if program not in self._codes:
            self._codes[program] = index_of(program)
        return self._codes[program]

    def _constants(self, place: _Place) -> Iterator[Symbol]:
        """The uniforms of the program's source."""
        seen = set()
        for program in self._programs(place):
            code = self._code(program)
            globals_ = filter(None, map(code.global_variable, dict.fromkeys(code.global_names())))
            parameters = (x for each in code.functions(program.entry) for x in each.parameters)
            for each in (*parameters, *globals_):
                is_uniform = each.storage == "uniform" or "uniform" in each.modifiers
                if is_uniform and each.span.source.text and each.span not in seen:
                    seen.add(each.span)
                    yield code.variable_symbol(each)


def _block_symbol(block: Block) -> Symbol:
    heading = block.kind.span.line_text.partition("{")[0].strip()
    return Symbol(block.name, "block", heading, block.span)


def _variable_symbol(variable: tuple[str, Word]) -> Symbol:
    name, value = variable
    return Symbol(name, "variable", f"set {name} {value.span.text}", value.span)
