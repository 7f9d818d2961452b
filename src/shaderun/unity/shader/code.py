"""The HLSL of a pass, and the translation unit of each of its variants."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shaderun import hlsl, ir
from shaderun.diagnostics import Span, error, unsupported
from shaderun.files import packaged_source
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.keywords import KeywordSet, select
from shaderun.unity.shader.pragmas import Pragmas
from shaderun.unity.shader.upgrade import OLD_NAMES
from shaderun.unity.shaderlab.tree import Snippet

_PRELUDE = Path(__file__).parents[1] / "internal/prelude.cginc"
_OTHER_STAGES = {
    "hull": "tessellation shaders",
    "domain": "tessellation shaders",
    "geometry": "geometry shaders",
    "raytracing": "ray tracing shaders",
}


class Entry(NamedTuple):
    """A stage's function, with the place that names it."""

    name: str
    span: Span
    unit: hlsl.Unit


class SurfaceFunctions(NamedTuple):
    surface: str
    lighting: str


@dataclass(frozen=True)
class Variant:
    """The two stages share one unit, unless the user's code asks which stage it is in."""

    vertex: Entry
    fragment: Entry
    surface: SurfaceFunctions | None = None

    @property
    def unit(self) -> hlsl.Unit:
        return self.fragment.unit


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

    @property
    def keyword_sets(self) -> tuple[KeywordSet, ...]:
        return self.pragmas.keyword_sets

    @cached_property
    def compiled(self) -> dict[Hashable, tuple[ir.Program, ir.Program]]:
        """Room for the programs of each variant, which all materials of the shader share."""
        return {}

    def variant(
        self, keywords: Iterable[str], trace: bool = False, linear: bool = False
    ) -> Variant:
        """The variant that Unity would pick with these keywords enabled."""
        if self.program.language == "GLSL":
            raise unsupported("GLSLPROGRAM blocks", self.program.keyword)
        for stage, feature in _OTHER_STAGES.items():
            if stage in self.pragmas.entries:
                raise unsupported(feature, self.pragmas.entries[stage].name)
        variant = self._assemble(self._defines(select(self.keyword_sets, keywords), linear), trace)
        sources = [self.program.text.source, *hlsl.included_sources(variant.unit)]
        if not any("SHADER_STAGE_" in each.text for each in sources if each.origin == "user"):
            return variant
        vertex, fragment = _for_stage(variant.vertex, "VERTEX"), variant.fragment
        return replace(variant, vertex=vertex, fragment=_for_stage(fragment, "FRAGMENT"))

    def _assemble(self, defines: dict[str, str], trace: bool) -> Variant:
        if "surface" in self.pragmas.entries:
            message = "a surface shader makes its own passes, so it cannot stand inside a Pass"
            note = "move the program out of the Pass, into the SubShader"
            raise error("surface-in-pass", message, self.pragmas.entries["surface"].name, note)
        prelude = [packaged_source(_PRELUDE).whole]
        unit = self._unit(prelude if self.program.language == "CG" else [], [], defines)
        return Variant(self._entry("vertex", unit), self._entry("fragment", unit))

    def _unit(self, before: list[Span], after: list[Span], defines: dict[str, str]) -> hlsl.Unit:
        parts = (*before, *self.shared, self.program.text, *after)
        return hlsl.Unit(parts, defines=tuple(defines.items()), includes=self.includes)

    def _entry(self, stage: str, unit: hlsl.Unit) -> Entry:
        if stage not in self.pragmas.entries:
            message = f"the program does not name its {stage} function"
            note = f"add a line such as '#pragma {stage} {stage[:4]}'"
            raise error("missing-pragma", message, self.program.keyword, note)
        span = self.pragmas.entries[stage].arguments[0]
        return Entry(span.text, span, unit)

    def _defines(self, keywords: frozenset[str], linear: bool) -> dict[str, str]:
        flags = sorted(keywords)
        if not linear:
            flags.append("UNITY_COLORSPACE_GAMMA")
        old_names = OLD_NAMES if self.program.language == "CG" else {}
        target = {"SHADER_TARGET": str(self.pragmas.target)}
        return {**self.defines, **old_names, **target, **dict.fromkeys(flags, "1")}


def _for_stage(entry: Entry, stage: str) -> Entry:
    defines = (*entry.unit.defines, (f"SHADER_STAGE_{stage}", "1"))
    return entry._replace(unit=replace(entry.unit, defines=defines))
