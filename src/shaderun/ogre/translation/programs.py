"""Analyzes a plan's programs. Those with one entry point are its variants, and share a file."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Error, Source
from shaderun.hlsl import tree
from shaderun.hlsl.types import Numeric, Type
from shaderun.ogre.declarations.hlsl_code import HlslCode
from shaderun.ogre.declarations.programs import Program, ProgramUse
from shaderun.ogre.translation.constants import Constants
from shaderun.ogre.translation.profiles import profiles_by_language
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.signature import Signature
from shaderun.ogre.translation.source.sources import Sources
from shaderun.ogre.translation.source.variants import Declared, EntryPoint, Variant
from shaderun.ogre.translation.survey import CgPass

SUFFIXES = {ir.Stage.VERTEX: ".vert", ir.Stage.FRAGMENT: ".frag"}


class Failed(dict[Program | CgPass, Sequence[Diagnostic]]):
    """The reasons for each program and pass that cannot be translated."""

    @contextmanager
    def blaming(self, *owners: Program | CgPass) -> Iterator[None]:
        try:
            yield
        except Error as failure:
            self.update(dict.fromkeys(owners, failure.diagnostics))


class Analyzed(NamedTuple):
    """A program, as a variant of an entry point that others may share."""

    signature: Signature
    variant: Variant

    def constants(self, program: Program) -> Constants:
        variables = (*self.variant.checked.globals, *self.variant.entry.parameters)
        matrices = {name for each in variables for name in _matrices(each.name, each.type)}
        return Constants(program, self.renamed, matrices)

    @property
    def varyings(self) -> set[str]:
        return self.signature.varyings(self.variant)

    @property
    def renamed(self) -> dict[str, str]:
        """The new names of its uniforms, their fields and its macros, where they differ."""
        names = self.signature.sources.names[self.signature.entry.documents[0].source]
        spelled = {each: names.spelling(each) for each in names.others}
        return {
            old: new for old, new in (spelled | self.signature.uniform_names).items() if old != new
        }


def _matrices(name: str, of: Type) -> Iterator[str]:
    """The name if it is that of a matrix, or else those of the matrices among its fields."""
    if isinstance(of, tree.Struct):
        for field in of.fields.values():
            yield from _matrices(f"{name}.{field.name}", field.type)
    elif isinstance(of, Numeric) and of.is_matrix:
        yield name


def analyze(
    programs: Sequence[Program], sources: Sources, failed: Failed
) -> dict[Program, Analyzed]:
    groups: dict[tuple[Source, str, ir.Stage], dict[Program, Declared]] = defaultdict(dict)
    for program in programs:
        with failed.blaming(program):
            if program.stage not in SUFFIXES:
                raise untranslatable(
                    f"a {program.kind} program: Ogre's header has none", program.span
                )
            units = ProgramUse(program, (), program.span).texture_units()
            by_name = {slot.name: unit for slot, unit in units.items()}
            declared = Declared(program.unit, by_name, profiles_by_language(program))
            groups[program.unit.parts[0].source, program.entry, program.stage][program] = declared
    entries = {}
    for (_, name, stage), group in groups.items():
        with failed.blaming(*group):
            entries[EntryPoint(sources, name, stage, list(group.values()))] = list(group)
    found: dict[Program, Analyzed] = {}
    for entry, siblings in entries.items():
        with failed.blaming(*siblings):
            code = siblings[0].code
            signature = Signature(sources, entry, isinstance(code, HlslCode) and code.clamps_colors)
            pairs = zip(siblings, entry.variants, strict=False)
            found |= {program: Analyzed(signature, variant) for program, variant in pairs}
    return found


def file_stems(entries: Sequence[EntryPoint]) -> Mapping[EntryPoint, str]:
    """An entry point that is alone in its stage takes the name of its source."""
    counts = Counter((each.documents[0].source, each.stage) for each in entries)
    stems = {}
    for each in entries:
        source = each.documents[0].source
        stem = Path(source.name).stem
        has_stem = each.name.lower().startswith(stem.lower())
        own = each.name if has_stem else f"{stem}_{each.name}"
        stems[each] = stem if counts[source, each.stage] == 1 else own
    return stems
