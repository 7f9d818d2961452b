"""The HLSL of a pass, and the translation unit of each of its variants."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shaderun import hlsl, ir
from shaderun.diagnostics import Diagnostic, Error, Span, error, unsupported
from shaderun.diagnostics.source_map import errors_traced_back
from shaderun.files import packaged_source
from shaderun.unity.shader import rules
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.keywords import select
from shaderun.unity.shader.own_text import OwnText
from shaderun.unity.shader.platforms import Platform
from shaderun.unity.shader.pragmas import Pragmas
from shaderun.unity.shader.shortcuts import instancing_defines
from shaderun.unity.shader.upgrade import OLD_NAMES
from shaderun.unity.shaderlab.tree import Snippet

_PRELUDE = Path(__file__).parents[1] / "internal/prelude.cginc"
_LOWEST_TARGETS = {
    **dict.fromkeys(("INSTANCING_ON", "PROCEDURAL_INSTANCING_ON"), 35),
    **dict.fromkeys(("STEREO_INSTANCING_ON", "STEREO_MULTIVIEW_ON"), 35),
    "geometry": 40,
    "hull": 46,
}
"""Unity raises the target of a variant that has one of these keywords or stages."""
_TESSELLATION = (ir.Stage.HULL, ir.Stage.DOMAIN)


class EntryPoint(NamedTuple):
    """``span`` is the place that names the function."""

    stage: ir.Stage
    name: str
    span: Span
    unit: hlsl.Unit


class Variant(NamedTuple):
    """The stages share one unit, unless their macros differ."""

    entries: tuple[EntryPoint, ...]
    lighting_function: str | None = None
    """That of a surface shader."""

    @property
    def unit(self) -> hlsl.Unit:
        return self.entries[-1].unit

    def compile(self, trace: bool = False) -> tuple[ir.Program, ...]:
        return tuple(
            hlsl.compile_program(unit, name, stage, named_at=span, trace=trace)
            for stage, name, span, unit in self.entries
        )


@dataclass(frozen=True, eq=False)
class Code:
    """A program with the ``CGINCLUDE`` blocks that come before it."""

    program: Snippet
    shared: tuple[Span, ...]
    pragmas: Pragmas
    includes: IncludePath
    light_mode: str
    defines: Mapping[str, str]
    """Those of the render pipeline, for this light mode."""
    _compiled: dict[Hashable, tuple[ir.Program, ...]] = field(default_factory=dict, init=False)

    @errors_traced_back()
    def compile(self, keywords: Iterable[str], trace: bool, linear: bool) -> tuple[ir.Program, ...]:
        """A program for each stage. All materials of the shader share them."""
        key = select(self.pragmas.keyword_sets, keywords), trace, linear
        if key not in self._compiled:
            programs = self._programs(*key)
            # Tracing keeps dead code, which Unity's rules must not see.
            if not trace and (refused := list(self.refusals(programs))):
                raise Error(*refused)
            self._compiled[key] = programs
        return self._compiled[key]

    def refusals(self, programs: Sequence[ir.Program]) -> Iterator[Diagnostic]:
        """What Unity has against a variant's compiled programs."""
        yield from rules.unknown_inputs(programs[0])
        yield from rules.unknown_samplers(programs)
        yield from rules.too_many_outputs(programs[0].outputs, self.pragmas)

    def variant(
        self,
        keywords: Iterable[str],
        trace: bool = False,
        linear: bool = False,
        platform: Platform | None = None,
    ) -> Variant:
        """The variant that Unity would pick with these keywords enabled.

        With ``platform`` it is the one in that platform's build, which can only be checked.
        """
        if self.program.language == "GLSL":
            raise unsupported("GLSLPROGRAM blocks", self.program.keyword)
        if not platform and (obstacle := self.obstacle):
            raise obstacle
        variant = self._assemble(self._defines(keywords, linear, platform), trace)
        return variant._replace(entries=tuple(map(self._with_stage_macros, variant.entries)))

    @property
    def obstacle(self) -> Error | None:
        """A stage that we cannot run. The other stages can still be checked."""
        pragma = self.pragmas.entries.get("raytracing")
        return unsupported("ray tracing shaders", pragma.name) if pragma else None

    @cached_property
    def stages(self) -> tuple[ir.Stage, ...]:
        """Those that it must name. A hull program needs a domain program, and the reverse."""
        named = self.pragmas.entries
        between = [*_TESSELLATION] if named.keys() & _TESSELLATION else []
        between += [ir.Stage.GEOMETRY] if ir.Stage.GEOMETRY in named else []
        return ir.Stage.VERTEX, *between, ir.Stage.FRAGMENT

    @cached_property
    def own_text(self) -> OwnText:
        return OwnText((*self.shared, self.program.text), self.includes)

    @cached_property
    def _asks_for_stage(self) -> bool:
        return self.own_text.has_any([f"SHADER_STAGE_{each.upper()}" for each in self.stages])

    @cached_property
    def _hidden_keywords(self) -> Mapping[ir.Stage, frozenset[str]]:
        return {stage: self.pragmas.hidden_from(stage) for stage in ir.Stage}

    @cached_property
    def _replaceable(self) -> tuple[str, ...]:
        """Only those that the user's code mentions, which keeps the keys of caches short."""
        names = sorted(self.includes.library.replaceable)
        return tuple(name for name in names if self.own_text.has_any([name]))

    def _programs(
        self, keywords: frozenset[str], trace: bool, linear: bool
    ) -> tuple[ir.Program, ...]:
        try:
            return self.variant(keywords, trace, linear).compile(trace)
        except Error as failure:
            raise Error(*map(self.includes.library.excuse, failure.diagnostics)) from None

    def _assemble(self, defines: dict[str, str], trace: bool) -> Variant:
        if "surface" in self.pragmas.entries:
            message = "a surface shader makes its own passes, so it cannot stand inside a Pass"
            note = "move the program out of the Pass, into the SubShader"
            raise error("surface-in-pass", message, self.pragmas.entries["surface"].name, note)
        prelude = [packaged_source(_PRELUDE).whole]
        unit = self._unit(prelude if self.program.language == "CG" else [], [], defines)
        return Variant(tuple(self._entry(stage, unit) for stage in self.stages))

    def _unit(self, before: list[Span], after: list[Span], defines: dict[str, str]) -> hlsl.Unit:
        parts = (*before, *self.shared, self.program.text, *after)
        macros, constants = self.pragmas.macros(defines), self.pragmas.constants(defines)
        is_model_5 = ir.Stage.HULL in self.stages or rules.needs_model_5(self.pragmas)
        profile = "ps_5_0" if is_model_5 or "SHADER_API_D3D11" not in defines else "ps_4_0"
        unit = hlsl.Unit(parts, hlsl.Dialect.FXC, macros, self.includes, profile, constants)
        return replace(unit, replaceable=self._replaceable, last_stage=self.stages[-2])

    def _entry(self, stage: ir.Stage, unit: hlsl.Unit) -> EntryPoint:
        if stage not in self.pragmas.entries:
            message = f"the program does not name its {stage} function"
            note = f"add a line such as '#pragma {stage} {stage[:4]}'"
            raise error("missing-pragma", message, self.program.keyword, note)
        span = self.pragmas.entries[stage].arguments[0]
        return EntryPoint(stage, span.text, span, unit)

    def _with_stage_macros(self, entry: EntryPoint) -> EntryPoint:
        """It loses other stages' keywords, and is told its stage if the user's code asks."""
        hidden = self._hidden_keywords[entry.stage]
        macros = tuple(pair for pair in entry.unit.defines if pair[0] not in hidden)
        if self._asks_for_stage:
            macros += ((f"SHADER_STAGE_{entry.stage.upper()}", "1"),)
        if macros == entry.unit.defines:
            return entry
        return entry._replace(unit=replace(entry.unit, defines=macros))

    def _defines(
        self, keywords: Iterable[str], linear: bool, platform: Platform | None
    ) -> dict[str, str]:
        flags = sorted(select(self.pragmas.keyword_sets, keywords))
        if not linear:
            flags.append("UNITY_COLORSPACE_GAMMA")
        old_names = OLD_NAMES if self.program.language == "CG" else {}
        defines, target = self.defines, self.pragmas.target_for(flags)
        needs = [*self.stages, *flags]
        if platform:
            defines = platform.in_place_of(defines)
            needs.append(platform.stereo)
        target = max(target, *(_LOWEST_TARGETS.get(each, 0) for each in needs))
        defines = {**defines, **instancing_defines(self.pragmas.words_of("instancing_options"))}
        return {**defines, **old_names, "SHADER_TARGET": str(target), **dict.fromkeys(flags, "1")}
