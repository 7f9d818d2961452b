"""Puts a variant of a surface pass together: prelude, the user's code, glue and template."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from shaderun import hlsl, ir
from shaderun.diagnostics import Source, Span, unsupported
from shaderun.files import packaged_source
from shaderun.unity.shader.code import Code, EntryPoint, Variant
from shaderun.unity.shader.passes import Pass
from shaderun.unity.shader.pipeline import RenderPipeline
from shaderun.unity.shaderlab.tree import State
from shaderun.unity.surface.functions import find_functions
from shaderun.unity.surface.glue import write_glue
from shaderun.unity.surface.options import Options, read_options


@dataclass(frozen=True, eq=False)
class SurfaceCode(Code):
    options: Options

    def _assemble(self, defines: dict[str, str], trace: bool) -> Variant:
        options = self.options
        if "tessellate" in options.named:
            raise unsupported("tessellation shaders", options.named["tessellate"])
        if self.light_mode == "deferred":
            raise unsupported("deferred shading", options.surface)
        prelude = [_template("prelude")]
        defines |= options.defines
        # Whether `surf` writes Normal is not known yet, so INTERNAL_DATA is given its members.
        writes_normal = {"SURF_WRITES_NORMAL": "1"}
        follow = (options.surface.text, *(span.text for span in options.named.values()))
        outline = hlsl.outline(self._unit(prelude, [], defines | writes_normal), follow)
        functions = find_functions(outline, options)
        if functions.writes_normal:
            defines |= writes_normal
        if trace and functions.lighting.span.source.origin == "library":
            defines["SURF_SPLITS_LIGHT"] = "1"
        glue = Source("<surface glue>", write_glue(functions, options, outline), "generated")
        fragment = _template("caster" if self.light_mode == "shadowcaster" else "forward")
        unit = self._unit(prelude, [glue.whole, _template("common"), fragment], defines)
        entries = (
            EntryPoint(ir.Stage.VERTEX, "vert_surf", options.surface, unit),
            EntryPoint(ir.Stage.FRAGMENT, "frag_surf", options.surface, unit),
        )
        return Variant(entries, functions.lighting.name)


def surface_passes(pipeline: RenderPipeline, whole: Code, state: State) -> Iterator[Pass]:
    options = read_options(whole.pragmas.entries["surface"])
    warnings = whole.pragmas.warnings + options.warnings
    for name, key in options.passes:
        mode, pragmas = pipeline.light_modes[key], whole.pragmas.adding(options.keyword_sets(key))
        parts = whole.program, whole.shared, pragmas, whole.includes
        code = SurfaceCode(*parts, key, pipeline.defines_for(mode), options)
        commands = {**state, **options.state(key)}
        yield Pass(name, mode, whole.program.keyword, commands, code, warnings=warnings)


def _template(name: str) -> Span:
    return packaged_source(Path(__file__).parent / f"templates/{name}.cginc", "generated").whole
