"""Parses the structure of a ``.shader`` file by recursive descent.

State and tags are inherited from the enclosing SubShader and Category. A command affects the
passes that follow it, which is how one SubShader gives two surface programs different culling.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from shaderun.diagnostics import Error, Source, Span, error, limit_exceeded, warning
from shaderun.unity.shaderlab import tree
from shaderun.unity.shaderlab.combiners import parse_set_texture
from shaderun.unity.shaderlab.commands import COMMANDS
from shaderun.unity.shaderlab.properties import parse_properties
from shaderun.unity.shaderlab.requirements import parse_requirements
from shaderun.unity.shaderlab.scanner import Scanner

MAX_CATEGORY_DEPTH = 16
MAX_PROGRAMS = 256
MAX_BLOCKS = 4096
"""SubShaders, passes, CGINCLUDE blocks, tags and texture stages, all counted together."""

_COMMANDS = {name.lower(): command for name, command in COMMANDS.items()}
_CURSOR = "_cursor_"
_PROGRAMS = ("cgprogram", "hlslprogram", "glslprogram")
_INCLUDES = ("cginclude", "hlslinclude", "glslinclude")
_SHARED_WORDS = (*COMMANDS, "Tags", "Name", "LOD", "SetTexture", "CGINCLUDE", "PackageRequirements")


class _Scope:
    """A lexical scope: the tags and state that the commands read so far have set."""

    def __init__(self, outer: _Scope | None = None) -> None:
        """The ``CGINCLUDE`` blocks of a nested scope count as the outer one's."""
        self.name = ""
        self.tags: dict[str, str] = dict(outer.tags) if outer else {}
        self.state: dict[str, tree.Setting] = dict(outer.state) if outer else {}
        self.textures: list[tree.SetTexture] = list(outer.textures) if outer else []
        self.includes: list[tree.Snippet] = outer.includes if outer else []
        self.requirements: tuple[tree.Requirement, ...] = ()


@lru_cache(maxsize=32)  # Many materials share a shader.
def parse(source: Source) -> tree.ShaderFile:
    """Raises ``Error`` at the first mistake, as Unity stops there too."""
    return _Parser(Scanner(source)).shader()


def words_after(text: str) -> Collection[str]:
    """The words that the grammar takes after this start of a file, for an editor to offer."""
    scanner = _Probe(Source("", f"{text} {_CURSOR}"))
    with suppress(Error):
        _Parser(scanner).shader()
    return scanner.wanted


class _Probe(Scanner):
    wanted: Collection[str] = ()

    def unexpected(self, wanted: str, words: Collection[str] = ()) -> Error:
        if self.next.key == _CURSOR:
            in_hlsl = (each.replace("CG", "HLSL") for each in words)
            self.wanted = dict.fromkeys(each for each in (*words, *in_hlsl) if each.isalnum())
        return Error()


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._properties: dict[str, tree.Property] = {}
        self._subshaders: list[tree.SubShaderBlock] = []
        self._fallback: tree.Reference | None = None
        self._has_inspector = False
        self._block_count = self._program_count = 0

    def shader(self) -> tree.ShaderFile:
        """{ include } 'Shader' string category"""
        scanner, scope = self._scanner, _Scope()
        while scanner.next.key in _INCLUDES:
            self._shared(scope)
        scanner.expect("Shader")
        name = self._link()
        self._category(scope, depth=0)
        message = "the Shader block has ended, so this and all that follows is ignored"
        leftover = warning("ignored-text", message, scanner.next.span)
        return tree.ShaderFile(
            name.name,
            self._properties,
            tuple(self._subshaders),
            tuple(scope.includes),
            self._fallback,
            () if scanner.next.kind == "end" else (leftover,),
            name.span,
            self._has_inspector,
        )

    def _category(self, scope: _Scope, depth: int) -> None:
        """'{' { properties | subshader | 'Category' category | fallback | shared } '}'"""
        scanner = self._scanner
        if depth > MAX_CATEGORY_DEPTH:
            raise limit_exceeded("the depth of categories", MAX_CATEGORY_DEPTH, scanner.next.span)
        for token in scanner.block():
            if scanner.accept("properties"):
                for each in parse_properties(scanner):
                    self._properties.setdefault(each.name, each)
            elif scanner.accept("subshader"):
                self._count()
                self._subshaders.append(self._subshader(_Scope(scope), token.span))
            elif scanner.accept("category"):
                self._count()
                self._category(_Scope(scope), depth + 1)
            elif scanner.accept("fallback"):
                is_off = scanner.accept("off") or scanner.accept("false")
                self._fallback = None if is_off else self._link()
                if scanner.accept(",") and scanner.next.kind == "number":
                    scanner.number()  # Old files have a level of detail here.
            elif scanner.accept("customeditor"):
                self._has_inspector = bool(scanner.string())
            elif scanner.accept("customeditorforrenderpipeline"):
                scanner.string()
                scanner.string()
            elif scanner.accept("dependency"):
                self._assignment()
            else:
                self._shared(scope, "Properties", "SubShader", "Category", "Fallback")

    def _subshader(self, scope: _Scope, span: Span) -> tree.SubShaderBlock:
        """'{' { pass | grab_pass | 'UsePass' string | program | shared } '}'"""
        scanner = self._scanner
        scope.includes = []
        blocks: list[tree.Block] = []
        for token in scanner.block():
            if token.key in ("pass", "grabpass", "usepass", *_PROGRAMS):
                self._count()
            if scanner.accept("pass"):
                blocks.append(self._pass(_Scope(scope), token.span))
            elif scanner.accept("grabpass"):
                blocks.append(self._grab_pass(_Scope(scope), token.span))
            elif scanner.accept("usepass"):
                blocks.append(self._link())
            elif token.key in _PROGRAMS:
                blocks.append(tree.SurfaceBlock(dict(scope.state), self._program()))
            else:
                self._shared(scope, "Pass", "GrabPass", "UsePass", "CGPROGRAM")
        includes = tuple(scope.includes)
        return tree.SubShaderBlock(scope.tags, tuple(blocks), includes, span, scope.requirements)

    def _pass(self, scope: _Scope, span: Span) -> tree.PassBlock:
        """'{' { program | shared } '}'"""
        program = None
        for token in self._scanner.block():
            if token.key not in _PROGRAMS:
                self._shared(scope, "CGPROGRAM")
            elif program is None:
                program = self._program()
            else:
                raise error("syntax-error", "a Pass can have only one program", token.span)
        parts = scope.name, scope.tags, scope.state, program, tuple(scope.textures)
        return tree.PassBlock(*parts, span, scope.requirements)

    def _grab_pass(self, scope: _Scope, span: Span) -> tree.GrabPass:
        """'{' { string | shared } '}'"""
        texture = None
        for token in self._scanner.block():
            if token.kind == "string":
                texture = self._scanner.string() or None
            else:
                self._shared(scope)
        return tree.GrabPass(scope.name, scope.tags, texture, span)

    def _shared(self, scope: _Scope, *other_words: str) -> None:
        """command | tags | 'Name' string | 'LOD' number | set_texture | include"""
        scanner = self._scanner
        if scanner.next.key in _COMMANDS:
            scope.state |= _COMMANDS[scanner.take().key](scanner)
        elif scanner.next.key in _INCLUDES:
            self._count()
            scope.includes.append(scanner.snippet())
        elif scanner.accept("tags"):
            scope.tags.update(self._assignment() for _ in scanner.block())
        elif scanner.accept("name"):
            scope.name = scanner.string()
        elif scanner.accept("lod") or scanner.accept("gpuprogramid"):
            scanner.number()
        elif scanner.accept("settexture"):
            self._count()
            scope.textures.append(parse_set_texture(scanner))
        elif scanner.accept("packagerequirements"):
            self._count()
            scope.requirements += tuple(parse_requirements(scanner))
        else:
            wanted = ", ".join((*other_words, "Tags or a command such as Cull"))
            raise scanner.unexpected(wanted, (*other_words, *_SHARED_WORDS))

    def _assignment(self) -> tuple[str, str]:
        """string '=' string"""
        self._count()
        name = self._scanner.string()
        self._scanner.expect("=")
        return name.strip().lower(), self._scanner.string().strip().lower()

    def _program(self) -> tree.Snippet:
        self._program_count += 1
        if self._program_count > MAX_PROGRAMS:
            raise limit_exceeded("the number of programs", MAX_PROGRAMS, self._scanner.next.span)
        return self._scanner.snippet()

    def _count(self) -> None:
        """Limit the blocks and tags, since each is copied to all that follow it."""
        self._block_count += 1
        if self._block_count > MAX_BLOCKS:
            raise limit_exceeded("the number of blocks", MAX_BLOCKS, self._scanner.next.span)

    def _link(self) -> tree.Reference:
        span = self._scanner.next.span
        return tree.Reference(self._scanner.string(), span)
