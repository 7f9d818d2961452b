"""Makes a block stand alone: its parents are merged into it, and its variables replaced.

A child block overrides the parent's block of the same kind and name, where ``*`` in the child's
name is a wildcard. Blocks without names pair off in order. The parent's properties come first, so
that the child's win. Variables are replaced last, so a parent can use what a child sets.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from shaderun.diagnostics import Span, error, limit_exceeded, warning
from shaderun.ogre.script.arguments import Log, hint
from shaderun.ogre.script.parser import split_words
from shaderun.ogre.script.syntax import Block, Import, Property, Script, Word

MAX_DEPTH = 100
"""Of nested blocks, parents and variables together."""
MAX_GROWTH = 200_000
"""Steps in expanding one block: each block, property and word that is merged or copied."""

Imports = Sequence[tuple[Import, Script | None]]
"""Each ``import`` that a script can see, with the script that it names, if there is one."""


class Expander:
    """Expands one top-level block of ``script``."""

    def __init__(self, script: Script, imports: Imports, log: Log) -> None:
        self._script = script
        self._imports = [(request.target.text, found) for request, found in imports if found]
        self._log = log
        self._ancestors: list[Block] = []
        self.steps = 0

    def expand(self, block: Block) -> Block:
        self._ancestors.append(block)
        merged = self._inherit(block, self._script, frozenset(), 0)
        imported = (script.variables for _, script in self._imports)
        return self._substitute(merged, ChainMap(*map(dict, (self._script.variables, *imported))))

    def _inherit(self, block: Block, script: Script, outer: frozenset[str], depth: int) -> Block:
        """``outer`` names the variables that enclosing blocks set, which win over a parent's."""
        self._step(block.span, 1 + len(block.properties), depth)
        merged = block._replace(parents=())
        for name in reversed(block.parents):
            if found := self._parent(name, block, script):
                self._ancestors.append(found[0])
                parent = self._inherit(*found, frozenset(), depth + 1)
                self._ancestors.pop()
                merged = self._overlay(parent, merged, outer, depth)
        inner = outer.union(merged.variables)
        children = (self._inherit(child, script, inner, depth + 1) for child in merged.children)
        return merged._replace(children=tuple(children))

    def _parent(self, name: Word, child: Block, script: Script) -> tuple[Block, Script] | None:
        imported = [each for target, each in self._imports if target in ("*", name.text)]
        for home in (script, *imported):
            candidates = [each for each in home.blocks.get(name.text, ()) if each is not child]
            if candidates:
                parent = max(reversed(candidates), key=lambda b: b.kind.text == child.kind.text)
                if any(parent is ancestor for ancestor in self._ancestors):
                    message = f"'{name.text}' inherits from itself"
                    raise error("inheritance-cycle", message, name.span)
                return parent, home
            home.require_read(name.text)
        known = (each for home in (script, *imported) for each in home.blocks if each != child.name)
        notes = hint(name.text, known, self._log) or ("a parent in another file needs an 'import'",)
        message = f"there is no '{name.text}' to inherit from"
        self._log.append(warning("missing-parent", message, name.span, *notes))
        return None

    def _overlay(self, parent: Block, child: Block, outer: frozenset[str], depth: int) -> Block:
        size = len(parent.properties) + (1 + len(parent.children)) * (1 + len(child.children))
        self._step(child.span, size, depth)
        inherited = {name: value for name, value in parent.variables.items() if name not in outer}
        variables = {**inherited, **child.variables}
        children = list(_without_wildcards(child.children, parent.children))
        partners = _pair(parent.children, children)
        # Blocks of the parent alone go after the last overridden one, or else first.
        added: dict[int, list[Block]] = {}
        last = -1
        for index, block in enumerate(parent.children):
            if index in partners:
                last = partners[index]
                inner = outer.union(variables)
                children[last] = self._overlay(block, children[last], inner, depth + 1)
            else:
                added.setdefault(last, []).append(block)
        merged = added.get(-1, [])
        for index, block in enumerate(children):
            merged += [block, *added.get(index, ())]
        return child._replace(
            properties=parent.properties + child.properties,
            children=tuple(merged),
            variables=variables,
        )

    def _substitute(self, block: Block, outer: ChainMap[str, Word]) -> Block:
        scope = outer.new_child(dict(block.variables))
        properties = (self._property(each, scope) for each in block.properties)
        children = (self._substitute(each, scope) for each in block.children if not each.abstract)
        return block._replace(
            words=tuple(self._words(block.words, scope, 0)),
            properties=tuple(properties),
            children=tuple(children),
        )

    def _property(self, given: Property, scope: Mapping[str, Word]) -> Property:
        logged = len(self._log)
        arguments = tuple(self._words(given.arguments, scope, 0))
        return Property(given.name, arguments, incomplete=len(self._log) > logged)

    def _words(
        self, words: Iterable[Word], scope: Mapping[str, Word], depth: int
    ) -> Iterator[Word]:
        for word in words:
            self._step(word.span, 1, depth)
            if not word.is_variable:
                yield word
            elif word.text in scope:
                yield from self._words(split_words(scope[word.text]), scope, depth + 1)
            else:
                message = f"the variable '{word.text}' is not set"
                notes = hint(word.text, scope, self._log)
                self._log.append(warning("undefined-variable", message, word.span, *notes))

    def _step(self, place: Span, count: int, depth: int) -> None:
        self.steps += count
        if depth > MAX_DEPTH:
            raise limit_exceeded("the depth of inheritance and variables", MAX_DEPTH, place)
        if self.steps > MAX_GROWTH:
            raise limit_exceeded("the size of a block with all it inherits", MAX_GROWTH, place)


def _without_wildcards(children: Iterable[Block], inherited: Iterable[Block]) -> Iterator[Block]:
    """Each block named by a pattern becomes one block for each inherited one that it matches."""
    for child in children:
        if "*" not in child.name:
            yield child
            continue
        pattern = child.name.replace("[", "[[]").replace("?", "[?]")
        for block in inherited:
            if block.kind.text == child.kind.text and fnmatchcase(block.name, pattern):
                yield child._replace(words=block.words)


def _pair(inherited: tuple[Block, ...], children: list[Block]) -> dict[int, int]:
    """For each inherited block that is overridden, the index of the child that overrides it."""
    partners: dict[int, int] = {}
    latest = 0  # An unnamed child cannot override what comes before a named sibling's partner.
    for position, child in enumerate(children):
        for index in range(0 if child.name else latest, len(inherited)):
            block = inherited[index]
            alike = block.kind.text == child.kind.text and block.name == child.name
            if alike and index not in partners:
                partners[index] = position
                latest = max(latest, index) if child.name else latest
                break
    return partners
