"""The Cg files of a project, with the names that they declare and the spelling of their words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from shaderun import hlsl
from shaderun.diagnostics import Source, Span
from shaderun.hlsl import tree
from shaderun.hlsl.types import Numeric, Type
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.code import type_name
from shaderun.ogre.translation.source.conditionals import Branch, Guard, Line, guarded
from shaderun.ogre.translation.source.document import Chunk, Document, contains, covering
from shaderun.ogre.translation.source.initialization import Field
from shaderun.ogre.translation.source.rewriter import Rewriter
from shaderun.ogre.translation.source.words import Names, respell

LocalNames = dict[Chunk, set[str]]
"""For each function, the words that name only its own variables."""


class Sources:
    """Add every unit, and all that it declares, before asking for ``words``."""

    def __init__(self) -> None:
        self.names: dict[Source, Names] = defaultdict(Names)
        self.included: dict[Chunk, Source] = {}
        self._documents: dict[Source, Document] = {}
        self._words: dict[Source, Rewriter] = {}

    def document(self, source: Source) -> Document:
        if source not in self._documents:
            self._documents[source] = Document(source)
        return self._documents[source]

    def chunk_at(self, span: Span) -> Chunk:
        return self.document(span.source).chunk_at(span)

    def add_unit(self, unit: hlsl.Unit) -> list[Document]:
        """The unit's own file, and all that it includes in any branch."""
        found = [unit.parts[0].source]
        for source in found:
            for chunk in self.document(source).chunks:
                included = self._follow(chunk, unit) if chunk.kind == "include" else None
                found += [included] if included and included not in found else []
        return list(map(self.document, found))

    def declare(self, documents: Sequence[Document], variables: Iterable[str]) -> None:
        """These are compiled together, so each spells the names of all."""
        names = Names(others=set(variables))
        for document in documents:
            names.others.update(document.condition_words)
            for chunk in document.chunks:
                names.others.update(chunk.names if chunk.kind != "function" else ())
                names.functions.update(chunk.names if chunk.kind != "variables" else ())
                names.macros.update(chunk.names if chunk.kind == "macro" else ())
        for document in documents:
            self.names[document.source].functions |= names.functions
            self.names[document.source].others |= names.others
            self.names[document.source].macros |= names.macros

    def words(self, source: Source) -> Rewriter:
        if source not in self._words:
            self._words[source] = Rewriter()
            respell(self.document(source), self.names[source], self._words[source])
        return self._words[source]

    def respelled(self, span: Span) -> str:
        return self.words(span.source).render(span)

    def name(self, variable: tree.Variable) -> str:
        return self.names[variable.span.source].spelling(variable.name)

    def type_name(self, of: Type, place: Span) -> str:
        match of:
            case Numeric():
                return type_name(of)
            case tree.Struct():
                return self.names[place.source].spelling(self._struct_name(of))
        raise untranslatable(f"a '{of}' here", place)

    def path(self, field: Field) -> str:
        steps = (f"[{x}]" if isinstance(x, int) else f".{self.name(x)}" for x in field.path)
        return "".join(steps)

    def guard(self, declarations: Iterable[tree.Variable], place: Span) -> Guard:
        """The conditions under which they all exist, less those that already hold at ``place``."""
        known = self.document(place.source).guard_at(place)
        spans = (each.span for each in declarations)
        branches = (x for span in spans for x in self.document(span.source).guard_at(span))
        unknown = (each for each in dict.fromkeys(branches) if each not in known)
        return tuple(each for each in unknown if not self._is_include_guard(each))

    def indented(self, lines: Iterable[Line], indentation: str) -> str:
        shifted = (Line(indent(text, indentation), guard) for text, guard in lines)
        return "\n".join(guarded(shifted, self.respelled))

    def reach(
        self, start: Iterable[str], documents: Sequence[Document], local_names: LocalNames
    ) -> set[Chunk]:
        """The chunks that declare these words, and those that they name in turn."""
        declaring: dict[str, list[Chunk]] = defaultdict(list)
        for chunk in (chunk for each in documents for chunk in each.chunks):
            for name in chunk.names:
                declaring[name].append(chunk)
        reached: set[Chunk] = set()
        waiting = [*start, *(word for each in documents for word in each.condition_words)]
        while waiting:
            for chunk in declaring.pop(waiting.pop(), ()):
                reached.add(chunk)
                waiting += chunk.words - local_names.get(chunk, set())
        return reached

    def macros_in(self, span: Span) -> list[Chunk]:
        """The definitions that this code may expand."""
        words = (each.text for each in self.document(span.source).within(span))
        reached = self.reach(words, list(self._documents.values()), {})
        return [each for each in reached if each.kind == "macro"]

    def branches_of(self, chunk: Chunk) -> Iterator[Guard]:
        """The guard of the chunk, and of each branch within it that has code."""
        document = self.document(chunk.span.source)
        yield from [chunk.guard] if chunk.guard else []
        for guard in document.branches:
            lines = guard[-1].conditional.lines
            is_inside = [contains(chunk.code, each) for each in lines]
            if any(is_inside) and not all(is_inside):
                raise untranslatable("a declaration that an #if cuts across", covering(*lines[:2]))
            if all(is_inside) and document.within(guard[-1].body):
                yield guard

    def _struct_name(self, struct: tree.Struct) -> str:
        """One without a name takes that of its ``typedef``."""
        if struct.name != "struct":
            return struct.name
        return self.chunk_at(next(iter(struct.fields.values())).span).tokens[-2].text

    def _follow(self, chunk: Chunk, unit: hlsl.Unit) -> Source | None:
        name = covering(chunk.tokens[2].span, chunk.tokens[-1].span).text[1:-1]
        found = unit.includes.find(name, chunk.span.source.name) if unit.includes else None
        if found and found.origin == "library":
            note = "if it is written for that header, declare the program as glsl glsles hlsl"
            raise untranslatable(f"a source that includes {name}", chunk.code, note)
        return found and self.included.setdefault(chunk, found)

    def _is_include_guard(self, branch: Branch) -> bool:
        """The condition of such a branch no longer holds after it."""
        document = self.document(branch.body.source)
        first = next(
            (each for each in document.chunks if branch in each.guard and each.tokens), None
        )
        tested = branch.heads[0].text.split()
        return first is not None and "#ifndef" in tested and not first.names.isdisjoint(tested)
