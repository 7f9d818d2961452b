"""Makes the passes of a SubShader from its blocks, with surface programs expanded."""

from __future__ import annotations

from collections.abc import Iterable

from shaderun.diagnostics import Diagnostic, Error, Span, suggest, warning
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.glsl_code import GlslCode, for_opengl
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.passes import LightMode, Pass, Role, SubShader
from shaderun.unity.shader.pipeline import RenderPipeline
from shaderun.unity.shader.pragmas import read_pragmas
from shaderun.unity.shaderlab import tree


class Expander:
    def __init__(
        self, file: tree.ShaderFile, pipeline: RenderPipeline, includes: IncludePath
    ) -> None:
        self._file, self._pipeline, self._includes = file, pipeline, includes
        self._default_mode = next(iter(pipeline.light_modes.values()))

    def subshader(self, block: tree.SubShaderBlock) -> SubShader:
        unmet = self._unmet(block.requirements)
        if unmet:
            return SubShader(block.tags, (), block.span, unmet)
        # A SubShader without a CGINCLUDE of its own sees those of the other SubShaders.
        elsewhere = [snippet for each in self._file.subshaders for snippet in each.includes]
        visible = (*self._file.includes, *(block.includes or elsewhere))
        snippets = sorted(visible, key=lambda snippet: snippet.text.start)
        entries: list[Pass | tree.Reference] = []
        for each in block.blocks:
            match each:
                case tree.Reference():
                    entries.append(each)
                case tree.GrabPass():
                    # It may have a LightMode of its own, by which a material disables it.
                    mode, unknown = self._light_mode(each.tags, each.span)
                    mode = mode._replace(role=self._default_mode.role) if unknown else mode
                    entries.append(Pass(each.name, mode, each.span, {}, grab=each))
                case tree.PassBlock() if missing := self._unmet(each.requirements):
                    unmet += missing
                case tree.PassBlock():
                    entries.append(self._plain_pass(each, snippets))
                case tree.SurfaceBlock():
                    entries += self._surface_passes(each, snippets)
        return SubShader(block.tags, tuple(entries), block.span, unmet)

    def _unmet(self, requirements: Iterable[tree.Requirement]) -> tuple[tree.Requirement, ...]:
        project, pipeline = self._includes.project, self._pipeline
        return tuple(x for x in requirements if not project.meets(x) and not pipeline.provides(x))

    def _plain_pass(self, block: tree.PassBlock, snippets: list[tree.Snippet]) -> Pass:
        mode, warnings = self._light_mode(block.tags, block.span)
        code = block.program and self._code(block.program, snippets, mode)
        if code:
            warnings += code.pragmas.warnings
        elif mode.role is Role.UNLIT and block.has_fixed_lighting:
            mode = self._pipeline.light_modes.get("vertex", mode)
        flags = frozenset(block.tags.get("passflags", "").split())
        parts = block.name, mode, block.span, block.state, code
        return Pass(*parts, textures=block.textures, warnings=warnings, flags=flags)

    def _surface_passes(
        self, block: tree.SurfaceBlock, snippets: list[tree.Snippet]
    ) -> Iterable[Pass]:
        whole = self._code(block.program, snippets, self._default_mode)
        if "surface" not in whole.pragmas.entries:
            message = "a program outside a Pass must be a surface shader"
            note = "put it inside Pass { }, or add a line such as '#pragma surface surf Lambert'"
            problem = Diagnostic("missing-pragma", message, block.program.keyword, notes=(note,))
            raise Error(problem, *whole.pragmas.warnings)
        return self._pipeline.surface_passes(self._pipeline, whole, block.state)

    def _code(self, program: tree.Snippet, snippets: list[tree.Snippet], mode: LightMode) -> Code:
        shared = tuple(each.text for each in snippets if each.language == program.language)
        defines, version = self._pipeline.defines_for(mode), self._includes.project.version
        pragmas = read_pragmas((*shared, program.text), version, defines, self._includes)
        pragmas = self._pipeline.adapt(pragmas)
        if program.language == "GLSL":
            return GlslCode(program, shared, pragmas, self._includes, mode.key, for_opengl(defines))
        return Code(program, shared, pragmas, self._includes, mode.key, defines)

    def _light_mode(self, tags: tree.Tags, span: Span) -> tuple[LightMode, tuple[Diagnostic, ...]]:
        name, modes = tags.get("lightmode") or self._default_mode.key, self._pipeline.light_modes
        if name in modes:
            return modes[name], ()
        message = f"'{name}' is not a LightMode of Unity's, so only a script can draw the pass"
        notes = suggest(name, (each.name for each in modes.values()))
        return LightMode(name), (warning("unknown-tag", message, span, *notes),)
