"""A ``GLSLPROGRAM``: one text for all stages, which it tells apart by macros such as ``VERTEX``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from shaderun import glsl, ir
from shaderun.diagnostics import Diagnostic, Error, unsupported
from shaderun.files import packaged_source
from shaderun.unity.shader.code import Code, EntryPoint, Variant
from shaderun.unity.shader.platforms import Platform, drawn_platform, is_opengl
from shaderun.unity.shader.upgrade import OLD_NAMES

_SUPPORT = Path(__file__).parents[1] / "include/GLSLSupport.glslinc"
_VERSION = re.compile(r"^[ \t]*#[ \t]*version[ \t]+([0-9]{3}(?:[ \t]+es)?)", re.MULTILINE)
_CHANNELS = {
    "POSITION0": ("_glesVertex",),
    "NORMAL0": ("_glesNormal",),
    "TANGENT0": ("_glesTANGENT", "Tangent"),
    "COLOR0": ("_glesColor",),
    **{f"TEXCOORD{number}": (f"_glesMultiTexCoord{number}",) for number in range(8)},
}
_CONVENTIONS = glsl.Conventions(
    tuple(
        glsl.Attribute(name, semantic)
        for semantic, names in _CHANNELS.items()
        for name in (f"in_{semantic}", *names)
    ),
    hoists_version=True,
)


def for_opengl(defines: Mapping[str, str]) -> Mapping[str, str]:
    """Only OpenGL runs GLSL, so that is the platform unless the defines are already for one."""
    return defines if is_opengl(defines) else drawn_platform("gl").for_drawing(defines)


class GlslCode(Code):
    def check(self, keywords: Iterable[str], linear: bool) -> Iterator[Diagnostic]:
        try:
            shaders = self.shaders(keywords, linear)
            found = [problem for each in shaders for problem in glsl.check_shader(each)]
            yield from found
            if all(each.severity == "warning" for each in found):
                self.compile(keywords, False, linear)
                for earlier, later in pairwise(map(glsl.outline, shaders)):
                    yield from glsl.link_problems(earlier, later)
        except Error as failure:
            yield from failure.diagnostics

    def shaders(self, keywords: Iterable[str], linear: bool = False) -> list[glsl.Shader]:
        entries = self.variant(keywords, linear=linear).entries
        return [glsl.Shader((each.unit,), each.stage, _CONVENTIONS) for each in entries]

    def variant(
        self,
        keywords: Iterable[str],
        trace: bool = False,
        linear: bool = False,
        platform: Platform | None = None,
    ) -> Variant:
        if not self.own_text.tested.isdisjoint(("HULL", "DOMAIN")):
            raise unsupported("tessellation in GLSL", self.program.keyword)
        parts = packaged_source(_SUPPORT).whole, *self.shared, self.program.text
        macros = *self.pragmas.macros(self._defines(keywords, linear, platform)), *OLD_NAMES.items()

        def entry(stage: ir.Stage) -> EntryPoint:
            unit = glsl.unit(parts, (*macros, (stage.upper(), "1")), self.includes, self._version)
            return EntryPoint(stage, "main", self.program.keyword, unit)

        return Variant(tuple(map(entry, self.stages)))

    @cached_property
    def stages(self) -> tuple[ir.Stage, ...]:
        between = [ir.Stage.GEOMETRY] if "GEOMETRY" in self.own_text.tested else []
        return ir.Stage.VERTEX, *between, ir.Stage.FRAGMENT

    def _programs(
        self, keywords: frozenset[str], trace: bool, linear: bool
    ) -> tuple[ir.Program, ...]:
        return tuple(glsl.compile_shader(each, trace) for each in self.shaders(keywords, linear))

    @cached_property
    def _version(self) -> str:
        """Unity keeps ``varying`` and ``gl_Vertex`` alive, as the compatibility profile does."""
        written = " ".join(next(iter(self.own_text.matches(_VERSION)), "150").split())
        if written.endswith("es") or int(written) < 140:
            return written
        return f"{max(int(written), 150)} compatibility"
