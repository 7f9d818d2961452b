"""Makes the passes of a SubShader from its blocks, with surface programs expanded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from shaderun.diagnostics import Diagnostic, Error, Span, suggest, warning
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.passes import Pass, Role, SubShader
from shaderun.unity.shader.pipeline import LightMode, RenderPipeline
from shaderun.unity.shader.pragmas import read_pragmas
from shaderun.unity.shaderlab import tree


class Expander:
    def __init__(
        self, file: tree.ShaderFile, pipeline: RenderPipeline, includes: IncludePath
    ) -> None:
        self._file, self._pipeline, self._includes = file, pipeline, includes

    def subshader(self, block: tree.SubShaderBlock) -> SubShader:
        # A CGINCLUDE reaches the whole file, but SubShaders that each have one are kept apart.
        elsewhere = [snippet for each in self._file.subshaders for snippet in each.includes]
        visible = (*self._file.includes, *(block.includes or elsewhere))
        snippets = sorted(visible, key=lambda snippet: snippet.text.start)
        entries: list[Pass | tree.Link] = []
        for each in block.blocks:
            match each:
                case tree.Link():
                    entries.append(each)
                case tree.GrabPass():
                    mode, _ = self._light_mode(each.tags, each.span)
                    entries.append(_pass(each.name, each.tags, mode, each.span, {}, grab=each))
                case tree.PassBlock():
                    entries.append(self._plain_pass(each, snippets))
                case tree.SurfaceBlock():
                    entries += self._surface_passes(each, snippets)
        return SubShader(block.tags, tuple(entries), block.span)

    def _plain_pass(self, block: tree.PassBlock, snippets: list[tree.Snippet]) -> Pass:
        mode, warnings = self._light_mode(block.tags, block.span)
        code = block.program and self._code(block.program, snippets, mode)
        if code:
            warnings += code.pragmas.warnings
        elif mode.role is Role.UNLIT and block.state.get("lighting", (0,)) != (0,):
            mode = self._pipeline.light_mode_for(Role.VERTEX_LIT) or mode
        made = _pass(block.name, block.tags, mode, block.span, block.state)
        return replace(made, code=code, textures=block.textures, warnings=warnings)

    def _surface_passes(
        self, block: tree.SurfaceBlock, snippets: list[tree.Snippet]
    ) -> Iterator[Pass]:
        span = block.program.keyword
        whole = self._code(block.program, snippets, self._pipeline.light_modes[0])
        if "surface" not in whole.pragmas.entries:
            message = "a program outside a Pass must be a surface shader"
            note = "put it inside Pass { }, or add a line such as '#pragma surface surf Lambert'"
            problem = Diagnostic("missing-pragma", message, span, notes=(note,))
            raise Error(problem, *whole.pragmas.warnings)
        for name, state, code, warnings in self._pipeline.surface_passes(whole):
            tags = {**block.tags, "lightmode": code.light_mode}
            mode, _ = self._light_mode(tags, span)
            code = replace(code, defines=self._pipeline.defines_for(mode))
            made = _pass(name, tags, mode, span, {**block.state, **state})
            yield replace(made, code=code, warnings=whole.pragmas.warnings + warnings)

    def _code(self, program: tree.Snippet, snippets: list[tree.Snippet], mode: LightMode) -> Code:
        shared = tuple(each.text for each in snippets if each.language == program.language)
        pragmas, defines = read_pragmas((*shared, program.text)), self._pipeline.defines_for(mode)
        return Code(program, shared, pragmas, self._includes, mode.name.lower(), defines)

    def _light_mode(self, tags: tree.Tags, span: Span) -> tuple[LightMode, tuple[Diagnostic, ...]]:
        name, modes = tags.get("lightmode"), self._pipeline.light_modes
        if mode := self._pipeline.light_mode(name) if name else modes[0]:
            return mode, ()
        message = f"'{name}' is not a LightMode of Unity's, so the pass is given no lights"
        notes = suggest(str(name), (each.name for each in modes))
        return modes[0], (warning("unknown-tag", message, span, *notes),)


def _pass(
    name: str,
    tags: tree.Tags,
    mode: LightMode,
    span: Span,
    state: tree.State,
    grab: tree.GrabPass | None = None,
) -> Pass:
    return Pass(name, tags, mode.name.lower(), mode.role, span, state, grab=grab)
