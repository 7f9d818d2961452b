"""A program's block, such as ``vertex_program``, and the source that it hands the compiler."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, Protocol

from shaderun import hlsl, ir
from shaderun.diagnostics import Error, Source, Span, error, suggest, unsupported
from shaderun.files import find_packaged
from shaderun.ogre.declarations.assignments import Assignment, read_assignments
from shaderun.ogre.declarations.glsl_code import VERSION_MARKER, GlslCode, glsl_unit
from shaderun.ogre.declarations.hlsl_code import HlslCode
from shaderun.ogre.declarations.languages import (
    GLSL_LANGUAGES,
    HLSL_LANGUAGES,
    RUNNABLE_LANGUAGES,
    title,
)
from shaderun.ogre.locations import SearchPath
from shaderun.ogre.script import (
    Arguments,
    Attributes,
    Block,
    Log,
    Word,
    allowed_children,
    apply_attributes,
    ignored,
)

PROGRAM_KINDS = (
    *("vertex", "fragment", "geometry", "compute", "mesh", "task"),
    *("tessellation_hull", "tessellation_domain", "tesselation_hull", "tesselation_domain"),
)
PROGRAM_BLOCKS = tuple(f"{kind}_program" for kind in PROGRAM_KINDS)

_OWN_INCLUDES = Path(__file__).parents[1] / "include"
_STAGES = {
    "vertex": ir.Stage.VERTEX,
    **dict.fromkeys(("tessellation_hull", "tesselation_hull"), ir.Stage.HULL),
    **dict.fromkeys(("tessellation_domain", "tesselation_domain"), ir.Stage.DOMAIN),
    "geometry": ir.Stage.GEOMETRY,
    "fragment": ir.Stage.FRAGMENT,
}
_WITHOUT_EFFECT = (
    *("includes_skeletal_animation", "includes_morph_animation", "includes_pose_animation"),
    *("includes_instancing", "uses_vertex_texture_fetch", "uses_adjacency_information"),
    *("has_sampler_binding", "use_optimiser", "optimisation_level"),
    *("backwards_compatibility", "enable_backwards_compatibility"),
    *("manual_named_constants", "syntax"),
    *("input_operation_type", "output_operation_type", "max_output_vertices"),
)


def in_stage_order(uses: Iterable[ProgramUse]) -> list[ProgramUse]:
    """Those that we can run."""
    staged = {each.program.stage: each for each in uses if each.program.can_run}
    return [staged[stage] for stage in ir.Stage if stage in staged]


class Includes(NamedTuple):
    """Projects do not carry the headers that Ogre installs, so we have our own."""

    search: SearchPath

    def find(self, name: str, including: str) -> Source | None:
        file = self.search.find(name, near=including)
        own_name = PureWindowsPath(name).name
        source = self.search.source(file) if file else find_packaged(_OWN_INCLUDES, own_name)
        if source is None and self.search.cut_short:  # The compiler's message would not say so.
            message = f"cannot find the include file '{name}'"
            raise error("missing-include", message, None, self.search.describe())
        return source


class Finder(Protocol):
    """Finds what a program's block refers to by name."""

    search: SearchPath

    def shared(self, name: Word) -> list[Assignment]: ...

    def attached(self, name: Word, parent: Program) -> Program: ...


class Program:
    """One *side* of a block: a block that lists several languages has a program for each.

    ``stage`` is None for the kinds of program that we cannot run, such as mesh programs.
    """

    def __init__(self, block: Block, language: str, finder: Finder, log: Log) -> None:
        self.name = block.name
        self.span = block.span
        self.kind = block.kind.text.removesuffix("_program")
        self.stage = _STAGES.get(self.kind)
        self.language = language
        self.log = log
        self._finder = finder

        # Other languages have attributes and constants of their own, which we do not check.
        checked = language in (*RUNNABLE_LANGUAGES, "unified")
        self.delegates = _arguments_of(block, "delegate")
        self._attached = _arguments_of(block, "attach")
        fields = apply_attributes(
            block.properties, PROGRAM_ATTRIBUTES, "program", log if checked else []
        )
        self.source: Word | None = fields.get("source")
        self.entry_point: Word = fields.get("entry_point", Word("main", self.span))
        self.profiles: tuple[str, ...] = fields.get("profiles", ())
        self._defines = {**fields.get("compile_arguments", {}), **fields.get("defines", {})}
        self._is_transposed: bool = fields.get("column_major_matrices", True)
        children = allowed_children(block, ("default_params",), log) if checked else ()
        lines = [line for child in children for line in child.properties]
        self.defaults: tuple[Assignment, ...] = tuple(read_assignments(lines, finder.shared, log))

    @property
    def entry(self) -> str:
        return "main" if self.is_glsl else self.entry_point.text

    @property
    def is_glsl(self) -> bool:
        return self.language in GLSL_LANGUAGES

    @property
    def can_run(self) -> bool:
        if self.is_glsl:
            return self.stage in (ir.Stage.VERTEX, ir.Stage.GEOMETRY, ir.Stage.FRAGMENT)
        return self.stage is not None and self.language in RUNNABLE_LANGUAGES

    def refusal(self, used_at: Span) -> Error:
        """The error that says why we cannot run it."""
        if self.stage is None:
            return unsupported(f"{self.kind} programs", used_at)
        if self.language == "unified":
            message = f"none of the delegates of the unified program '{self.name}' exists"
            return error("missing-program", message, used_at, self._finder.search.describe())
        if self.is_glsl:
            return unsupported("tessellation programs in GLSL", used_at)
        return unsupported(f"{title(self.language)} programs", used_at)

    @cached_property
    def code(self) -> HlslCode | GlslCode:
        """Raises ``Error`` if its source is missing."""
        assert self.stage is not None
        if self.is_glsl:
            parts = self, *(self._finder.attached(each, self) for each in self._attached)
            units = [glsl_unit(self.language, *each._compiler_input()) for each in parts]
            return GlslCode(self.stage, units, self._is_transposed)
        given = self._compiler_input()
        profile = next(iter(self.profiles), None)
        return HlslCode(self.language, self.stage, *given, self.entry_point, profile)

    def for_profile(self, profile: str) -> Program:
        """A copy that is compiled for another profile than its first."""
        other = copy(self)
        other.profiles = (profile,)
        for name in ("code", "uniforms", "textures"):
            vars(other).pop(name, None)
        return other

    @property
    def unit(self) -> hlsl.Unit:
        return self.code.unit

    @cached_property
    def uniforms(self) -> Mapping[str, ir.Uniform]:
        """Those that the source declares, whether the program reads them or not."""
        return {uniform.name: uniform for uniform in self.code.uniforms}

    @cached_property
    def textures(self) -> Mapping[str, ir.TextureSlot]:
        return {slot.name: slot for slot in self.code.textures}

    def compile(self, trace: bool = False, is_last: bool = False) -> ir.Program:
        """One that ``is_last`` before the rasterizer must output a position."""
        return self.code.compile(trace, is_last)

    def _compiler_input(self) -> tuple[Source, Mapping[str, str], Includes]:
        if self.source is None:
            raise error("missing-file", f"the program '{self.name}' names no source", self.span)
        (name, span, _), search = self.source, self._finder.search
        file = search.find(name, near=span.source.name)
        if file is None:
            known = (each.name for each in search.with_suffixes((name[-3:],)))
            notes = (*suggest(name, known), search.describe())
            raise error("missing-file", f"there is no source file '{name}'", span, *notes)
        defines = {f"OGRE_{self.kind.upper()}_SHADER": "1", VERSION_MARKER: "", **self._defines}
        return search.source(file, span), defines, Includes(search)


class ProgramUse(NamedTuple):
    """A program in a pass, with its defaults followed by the pass's own assignments."""

    program: Program
    assignments: tuple[Assignment, ...]
    span: Span

    def texture_units(self, compiled: ir.Program | None = None) -> Mapping[ir.TextureSlot, int]:
        """The number of the texture unit behind each slot that the program reads."""
        code = self.program.code
        return code.texture_units(compiled or code.compile(), self.assignments)


def read_sides(block: Block, finder: Finder, log: Log) -> tuple[Program, ...]:
    """A program for each of a block's languages, with Cg and HLSL first."""
    languages = dict.fromkeys(word.text for word in block.words[1:]) or ["unnamed"]
    ordered = sorted(languages, key=lambda each: each not in HLSL_LANGUAGES)
    return tuple(Program(block, each, finder, list(log)) for each in ordered)


def _arguments_of(block: Block, attribute: str) -> list[Word]:
    lines = (line for line in block.properties if line.name.text == attribute)
    return [word for line in lines for word in line.arguments]


def _text(arguments: Arguments) -> str:
    return " ".join(word.text for word in arguments.rest())


def _defines(definitions: Iterable[str]) -> dict[str, str]:
    pairs = (each.strip().partition("=") for each in definitions)
    return {name.strip(): value if given else "1" for name, given, value in pairs if name}


def _compile_arguments(arguments: Arguments) -> dict[str, Any]:
    definitions = (found[1] for found in re.finditer(r"(?<!\S)-D ?(\S+)", _text(arguments)))
    return {"compile_arguments": _defines(definitions)}


def _profile(arguments: Arguments) -> dict[str, Any]:
    words = arguments.word("a profile"), *arguments.rest()
    return {"profiles": tuple(each.text for each in words)}


PROGRAM_ATTRIBUTES: Attributes = {
    **dict.fromkeys((*_WITHOUT_EFFECT, "delegate", "attach"), ignored),
    "column_major_matrices": Arguments.flag,
    "source": lambda given: given.word("a file name"),
    "entry_point": Arguments.word,
    "profiles": _profile,
    "target": _profile,
    "compile_arguments": _compile_arguments,
    "preprocessor_defines": lambda given: {
        "defines": _defines(re.split(r"[,;]|\s(?=\w+=)", _text(given)))
    },
}
