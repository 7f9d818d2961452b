"""Finds what scripts declare, by name.

Ogre reads every script when it starts. We only parse those whose text has the name that is
wanted, so that one material among thousands costs little more than it would alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from shaderun.diagnostics import (
    Diagnostic,
    Error,
    Place,
    Source,
    Span,
    error,
    limit_exceeded,
    suggest,
    warning,
)
from shaderun.ogre.declarations.assignments import Assignment, read_shared
from shaderun.ogre.declarations.compositors import CompositorDeclaration, read_compositor
from shaderun.ogre.declarations.materials import read_material
from shaderun.ogre.declarations.programs import PROGRAM_BLOCKS, Program, ProgramUse, read_sides
from shaderun.ogre.declarations.techniques import MaterialDeclaration
from shaderun.ogre.declarations.texture_units import SAMPLER_ATTRIBUTES
from shaderun.ogre.locations import SearchPath
from shaderun.ogre.script import (
    Block,
    Expander,
    Import,
    Imports,
    Log,
    Script,
    Word,
    apply_attributes,
    hint,
    parse,
)

MAX_DELEGATES = 64

_SUFFIXES_IN_ORDER = (".program", ".material", ".compositor")
_KNOWN_BLOCKS = ("material", "sampler", "shared_params", "compositor", *PROGRAM_BLOCKS)
_OTHER_BLOCKS = ("particle_system", "overlay", "overlay_element", "font")
_BUILT_IN = Source(
    "<Ogre>",
    "material BaseWhite { technique { pass { } } }\n"
    "material BaseWhiteNoLighting { technique { pass { lighting off } } }\n",
    "library",
)


class ScriptIndex:
    def __init__(self, search: SearchPath) -> None:
        self.search = search
        self._scripts: dict[Path, Script] = {}
        self._programs: dict[Span, tuple[Program, ...]] = {}
        self._imported: dict[Import, Script | None] = {}
        self._names: dict[str, list[str]] = {}
        self.steps = 0
        """The work of expanding blocks so far."""

    def script(self, file: Path, named_at: Place = None) -> Script:
        if file not in self._scripts:
            self._scripts[file] = parse(self.search.source(file, named_at))
        return self._scripts[file]

    def script_at(self, path: Path) -> Script:
        """The file may lie outside the locations, or be given by its name in them."""
        named = None if self.search.files.is_file(path) else self.search.find(path.as_posix())
        return self.script(named or path)

    def materials_in(self, path: Path) -> list[str]:
        return self.script_at(path).material_names()

    def scripts(self, containing: str = "", near: str | None = None) -> Iterator[Script]:
        """Nearest first, and ``.program`` files before ``.material`` files, as in Ogre."""
        own = self.search.path_of(near) if near else None
        files = (x for each in _SUFFIXES_IN_ORDER for x in self.search.with_suffixes((each,), near))
        for file in chain([own] if own else [], (each for each in files if each != own)):
            if (text := self.search.text(file)) and containing in text:
                yield self.script(file)

    def names(self, kind: str) -> list[str]:
        if kind not in self._names:
            found = (block.name for each in self.scripts() for block in each.declared((kind,)))
            self._names[kind] = list(dict.fromkeys(found))
        return self._names[kind]

    def find_material(self, name: str, script: Script | None = None) -> tuple[Block, Script]:
        """Of ``script`` if one is given, and otherwise of any."""
        scripts = [script] if script else chain(self.scripts(name), [parse(_BUILT_IN)])
        if found := _find(scripts, name, "material"):
            return found
        if script is None:
            known, place, listing = self.names("material"), None, self.search.describe()
        else:
            known, place = [each.name for each in script.declared()], script.source.name
            listing = f"this file has {', '.join(known) or 'no materials'}"
        message = f"there is no material '{name}'"
        raise error("unknown-material", message, place, *suggest(name, known), listing)

    def material(self, block: Block, script: Script) -> MaterialDeclaration:
        log: Log = []
        return read_material(self._expand(block, script, log), self, log)

    def find_compositor(self, name: str, script: Script | None) -> tuple[Block, Script] | None:
        return _find([script] if script else self.scripts(name), name, "compositor")

    def means_compositor(self, name: str, script: Script | None) -> bool:
        """A name that a material has too means the compositor only in a ``.compositor`` file."""
        is_preferred = script and script.source.name.lower().endswith(".compositor")
        if not is_preferred and _find([script] if script else self.scripts(name), name, "material"):
            return False
        return bool(self.find_compositor(name, script))

    def compositor(self, block: Block, script: Script) -> CompositorDeclaration:
        log: Log = []
        return read_compositor(self._expand(block, script, log), log)

    def named(self, name: Word, kind: str) -> tuple[Block, Script]:
        """The material or compositor that a compositor names."""
        built_in = _find([parse(_BUILT_IN)], name.text, kind)
        if found := self._find(name, kind) or built_in:
            return found
        notes = (*suggest(name.text, self.names(kind)), self.search.describe())
        raise error("unknown-material", f"there is no {kind} '{name.text}'", name.span, *notes)

    def fed_units(self, material: str) -> set[int]:
        """The numbers of a material's texture units to which some compositor gives an input."""
        numbers: set[int] = set()
        for script in self.scripts(material):
            for block in script.declared(("compositor",)):
                with suppress(Error):  # That is reported when its own script is checked.
                    numbers |= self.compositor(block, script).units_fed_in(material)
        return numbers

    def find_program(self, name: Word, kind: str, log: Log) -> tuple[Program, ...]:
        """Its sides. Raises a warning if there is no such program."""
        found = self._find(name, kind)
        if found is None:
            message = f"there is no {kind} '{name.text}'"
            notes = (*hint(name.text, self.names(kind), log), self.search.describe())
            raise Error(warning("missing-program", message, name.span, *notes))
        return self.sides(*found)

    def program(self, block: Block, script: Script) -> Program:
        """Its side in Cg or HLSL, or else its first."""
        return self.sides(block, script)[0]

    def sides(self, block: Block, script: Script) -> tuple[Program, ...]:
        if block.span not in self._programs:
            log: Log = []
            self._programs[block.span] = read_sides(self._expand(block, script, log), self, log)
        return self._programs[block.span]

    def uses(self, sides: Sequence[Program], span: Span, log: Log) -> tuple[ProgramUse, ...]:
        """Each side in order, with a unified program replaced by the sides of its delegates."""
        waiting = [ProgramUse(each, each.defaults, span) for each in reversed(sides)]
        seen = set(sides)
        uses: list[ProgramUse] = []
        while waiting:
            program, assignments, _ = use = waiting.pop()
            if program.language != "unified":
                uses.append(use)
                continue
            log += program.log
            if len(seen) + len(program.delegates) > MAX_DELEGATES:
                raise limit_exceeded("the number of delegates", MAX_DELEGATES, sides[0].span)
            for name in reversed(program.delegates):
                found = self._find(name, f"{program.kind}_program")
                new = [each for each in (self.sides(*found) if found else ()) if each not in seen]
                seen.update(new)
                waiting += [ProgramUse(x, x.defaults + assignments, span) for x in reversed(new)]
        return tuple(uses) or (ProgramUse(sides[0], (), span),)

    def attached(self, name: Word, parent: Program) -> Program:
        found = self._find(name, f"{parent.kind}_program")
        for side in self.sides(*found) if found else ():
            if side.language == parent.language:
                return side
        message = f"there is no {parent.language} {parent.kind}_program '{name.text}' to attach"
        raise error("missing-program", message, name.span, self.search.describe())

    def shared(self, name: Word) -> list[Assignment]:
        return list(read_shared(self._required(name, "shared_params").properties, []))

    def sampler(self, name: Word) -> dict[str, Any]:
        block = self._required(name, "sampler")
        return apply_attributes(block.properties, SAMPLER_ATTRIBUTES, "sampler", [])

    def check_imports(self, script: Script, log: Log) -> None:
        """Log each import that cannot be resolved, here or in an imported script."""
        for (target, file), found in self._imports_of(script):
            if found is None:
                message, note = f"there is no script '{file.text}'", self.search.describe()
                log.append(warning("missing-import", message, file.span, note))
            elif target.text != "*" and target.text not in found.blocks:
                message = f"'{file.text}' has no '{target.text}'"
                notes = hint(target.text, found.blocks, log)
                log.append(warning("missing-import", message, target.span, *notes))

    def _imports_of(self, script: Script) -> Imports:
        """What an imported script imports is visible too."""
        seen, requests = {script.source.name}, list(script.imports)
        for request in requests:
            if request not in self._imported:
                file = self.search.find(request.file.text, near=request.file.span.source.name)
                self._imported[request] = self.script(file, request.file.span) if file else None
            if (found := self._imported[request]) and found.source.name not in seen:
                seen.add(found.source.name)
                requests += found.imports
        return [(request, self._imported[request]) for request in requests]

    def _required(self, name: Word, kind: str) -> Block:
        if found := self._find(name, kind):
            return self._expand(*found, [])
        message = f"there is no {kind} '{name.text}'"
        raise Error(warning("bad-argument", message, name.span, self.search.describe()))

    def _find(self, name: Word, kind: str) -> tuple[Block, Script] | None:
        return _find(self.scripts(name.text, near=name.span.source.name), name.text, kind)

    def _expand(self, block: Block, script: Script, log: Log) -> Block:
        expander = Expander(script, self._imports_of(script), log)
        expanded = expander.expand(block)
        self.steps += expander.steps
        return expanded


def heading_problem(block: Block) -> Diagnostic | None:
    """Why Ogre passes over one of a script's outermost blocks, if it does."""
    kind = block.kind
    if kind.text not in (*_KNOWN_BLOCKS, *_OTHER_BLOCKS):
        message = f"'{kind.text}' is not a kind of block that can stand outside others"
        return warning("unknown-attribute", message, kind.span, *suggest(kind.text, _KNOWN_BLOCKS))
    return None if block.name else warning("bad-argument", f"a {kind.text} needs a name", kind.span)


def _find(scripts: Iterable[Script], name: str, kind: str) -> tuple[Block, Script] | None:
    searched = []
    for script in scripts:
        for block in script.blocks.get(name, ()):
            if block.kind.text == kind and not block.abstract:
                return block, script
        searched.append(script)
    for script in searched:
        script.require_read(name)
    return None
