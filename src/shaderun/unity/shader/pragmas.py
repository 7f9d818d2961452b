"""Reads the ``#pragma`` lines of a program, as Unity does when it imports a shader."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from shaderun import hlsl
from shaderun.diagnostics import Diagnostic, Span, limit_exceeded, suggest, warning
from shaderun.unity.shader.keywords import KeywordSet
from shaderun.unity.shader.shortcuts import SHORTCUTS, expand
from shaderun.unity.shaderlab.scanner import COMMENT
from shaderun.unity.versions import DEFAULT_VERSION, Version

MAX_PRAGMAS = 1024

_DEFAULT_TARGET = 25
_NAMED_TARGETS = {"es2.0": 20, "es3.0": 35, "es3.1": 45, "gl4.1": 46}
_OBEYS_CONDITIONS = Version(2020, 2)
_HAS_KEYWORD_VALUES = Version(2021, 2)
_DECLARES_KEYWORDS = Version(2022, 1)
# The only macros of Unity's that a pragma may depend on, besides UNITY_VERSION.
_DEFINED_ON_IMPORT = (
    *("SHADER_API_MOBILE", "SHADER_API_DESKTOP", "UNITY_NO_RGBM", "UNITY_USE_NATIVE_HDR"),
    *("UNITY_FRAMEBUFFER_FETCH_AVAILABLE", "UNITY_NO_CUBEMAP_ARRAY"),
)
_DYNAMIC_FLAG = "KEYWORD_TYPE_FLAG_RUNTIME_BRANCHING"
_STATIC_FLAG = "KEYWORD_TYPE_FLAG_SPECIALIZED_VARIANTS"
_FOR_UNITY = re.compile(r"pragma(?![^\S\n]+warning)")
_DIRECTIVE = re.compile(
    rf"{COMMENT}|#[^\S\n]*(?P<name>\w+)(?P<words>(?:[^\n\\/]++|\\\n|/\*.*?\*/|(?!//|/\*).)*+)"
)
_WORD = re.compile(rf"{COMMENT}|(?P<word>[\w.]+(?:[^\S\n]*:[^\S\n]*\w+)?)")
_KEYWORD_PRAGMA = re.compile(
    r"(multi_compile|shader_feature|dynamic_branch)(?:_local)?"
    r"(?:_(?P<stage>vertex|fragment|geometry|hull|domain|raytracing))?"
)
_ENTRIES = ("vertex", "fragment", "geometry", "hull", "domain", "raytracing", "surface")
_OTHERS = (
    *("multi_compile", "shader_feature", "skip_variants", "target", "require", "only_renderers"),
    *("exclude_renderers", "fragmentoption", "profileoption", "glsl", "debug", "once", "warning"),
    *("glsl_no_auto_normalization", "enable_d3d11_debug_symbols", "instancing_options", "message"),
    *("hardware_tier_variants", "prefer_hlslcc", "hlslcc_bytecode_disassembly", "pack_matrix"),
    *("disable_fastmath", "editor_sync_compilation", "enable_cbuffer", "use_dxc", "never_use_dxc"),
    *("region", "endregion", "skip_optimizations", "rendertarget_format_hint"),
)
KNOWN_PRAGMAS = (*_ENTRIES, *SHORTCUTS, *_OTHERS)


class Pragma(NamedTuple):
    name: Span
    arguments: tuple[Span, ...]

    @property
    def words(self) -> list[str]:
        return [argument.text for argument in self.arguments]


class Pragmas(NamedTuple):
    """``lines`` has all that apply, and ``entries`` those that name functions.

    ``version`` is that of the editor which read them.
    """

    entries: Mapping[str, Pragma]
    keyword_sets: tuple[KeywordSet, ...]
    skipped: frozenset[str]
    warnings: tuple[Diagnostic, ...]
    lines: tuple[Pragma, ...]
    version: Version

    def adding(self, sets: Iterable[KeywordSet]) -> Pragmas:
        """With further keyword sets, to which ``skip_variants`` applies too."""
        kept = (each.without(self.skipped) for each in (*self.keyword_sets, *sets))
        return self._replace(keyword_sets=tuple(dict.fromkeys(kept)))

    @property
    def target(self) -> int:
        """The highest of any variant."""
        return self.target_for(self.words_of("target"))

    @property
    def excludes(self) -> Pragma | None:
        """The last line that rules out Direct3D 11."""
        return next(filter(_excludes_d3d11, reversed(self.lines)), None)

    def target_for(self, keywords: Collection[str]) -> int:
        """A ``#pragma target`` that lists keywords raises the target of their variants alone."""
        lines = [each.words for each in self.lines if each.name.text == "target" and each.words]
        plain = [_target(word) for word, *only_with in lines if not only_with]
        raised = (_target(word) for word, *only_with in lines if set(only_with) & set(keywords))
        return max((plain[-1] if plain else _DEFAULT_TARGET, *raised))

    def hidden_from(self, stage: str) -> frozenset[str]:
        """The keywords that only other stages have, as ``multi_compile_vertex`` declares them."""
        own: set[str] = set()
        others: set[str] = set()
        for each in self.lines:
            if match := _KEYWORD_PRAGMA.fullmatch(each.name.text):
                (own if match["stage"] in (None, stage) else others).update(each.words)
        return frozenset(others - own)

    @property
    def keyword_places(self) -> list[Span]:
        """Where the program's own keywords are declared."""
        lines = (each for each in self.lines if _KEYWORD_PRAGMA.fullmatch(each.name.text))
        return [word for each in lines for word in each.arguments if word.text.strip("_")]

    def words_of(self, name: str) -> list[str]:
        """The arguments of all pragmas of one name."""
        return _words_of(name, self.lines)

    def macros(self, defines: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
        """A variant's ``defines`` with those that the editor adds, and without dynamic keywords."""
        added = {"UNITY_VERSION": str(self.version.macro)}
        if self.version >= _DECLARES_KEYWORDS and self.keyword_sets:
            added |= {_DYNAMIC_FLAG: "1", _STATIC_FLAG: "2"}
            for each in self.keyword_sets:
                flag = _DYNAMIC_FLAG if each.dynamic else _STATIC_FLAG
                added |= {f"{word}_KEYWORD_DECLARED": flag for word in each.keywords}
        dynamic = {word for each in self.keyword_sets if each.dynamic for word in each.keywords}
        return tuple(pair for pair in {**added, **defines}.items() if pair[0] not in dynamic)

    def constants(self, defines: Collection[str]) -> tuple[tuple[str, bool], ...]:
        """What ``if (KEYWORD)`` tests. A static keyword that is enabled is a macro instead."""
        sets = self.keyword_sets if self.version >= _HAS_KEYWORD_VALUES else ()
        return tuple((w, each.dynamic and w in defines) for each in sets for w in each.keywords)


def read_pragmas(
    texts: Sequence[Span],
    version: Version = DEFAULT_VERSION,
    defines: Mapping[str, str] = {},
    includes: hlsl.Includes | None = None,
) -> Pragmas:
    """``defines`` are the platform's, and ``includes`` serves ``#include_with_pragmas``."""
    entries: dict[str, Pragma] = {}
    sets: list[KeywordSet] = []
    skipped: set[str] = set()
    warnings: list[Diagnostic] = []
    pragmas = _pragmas(texts, version, defines, includes)
    if len(pragmas) > MAX_PRAGMAS:
        raise limit_exceeded("the number of pragmas", MAX_PRAGMAS, pragmas[MAX_PRAGMAS].name)
    for pragma in pragmas:
        name, words = pragma.name.text, pragma.words
        if name in _ENTRIES and words:
            entries[name] = pragma
        elif name in SHORTCUTS:
            sets += expand(name, words, _words_of("instancing_options", pragmas))
        elif match := _KEYWORD_PRAGMA.fullmatch(name):
            sets += _keyword_sets(match[1], [each if _is_name(each) else "_" for each in words])
            message = "a keyword must be a name that a macro could have, so this one is ignored"
            wrong = (each for each in pragma.arguments if not _is_name(each.text))
            warnings += (warning("unknown-pragma", message, each) for each in wrong)
        elif name == "skip_variants":
            skipped.update(words)
        elif name not in KNOWN_PRAGMAS:
            message = f"Unity does not know the pragma '{name}', and ignores it"
            warnings.append(
                warning("unknown-pragma", message, pragma.name, *suggest(name, KNOWN_PRAGMAS))
            )
    return Pragmas(entries, (), frozenset(skipped), tuple(warnings), pragmas, version).adding(sets)


def _pragmas(
    texts: Sequence[Span],
    version: Version,
    defines: Mapping[str, str],
    includes: hlsl.Includes | None,
) -> tuple[Pragma, ...]:
    """Most programs' pragmas can be read without the preprocessor, which is far slower."""
    scans = [_scan(text) for text in texts]
    is_conditional = version >= _OBEYS_CONDITIONS and any(each.is_conditional for each in scans)
    if not is_conditional and not any(each.includes_more for each in scans):
        return tuple(pragma for each in scans for pragma in each.pragmas)
    known = [(name, defines[name]) for name in _DEFINED_ON_IMPORT if name in defines]
    known.append(("UNITY_VERSION", str(version.macro)))
    unit = hlsl.Unit(tuple(texts), defines=tuple(known), includes=includes)
    return tuple(filter(None, map(_pragma, hlsl.reached_pragmas(unit))))


class _Scan(NamedTuple):
    pragmas: tuple[Pragma, ...]
    is_conditional: bool
    includes_more: bool


@lru_cache(maxsize=256)  # A CGINCLUDE block is read for each pass, and a shader for each material.
def _scan(text: Span) -> _Scan:
    source, start, end = text
    last = max((each.end() for each in _FOR_UNITY.finditer(source.text, start, end)), default=start)
    pragmas, depth, is_conditional, includes_more = [], 0, False, False
    for line in _DIRECTIVE.finditer(source.text, start, end):
        if line.start() >= last:  # What is left may be thousands of lines of code.
            break
        name = line["name"] or ""
        depth += name.startswith("if") - (name == "endif")
        includes_more |= name == "include_with_pragmas"
        if name == "pragma" and (pragma := _pragma(Span(source, *line.span("words")))):
            pragmas.append(pragma)
            is_conditional |= depth > 0 and pragma.name.text != "warning"
    return _Scan(tuple(pragmas), is_conditional, includes_more)


def _pragma(line: Span) -> Pragma | None:
    matches = _WORD.finditer(line.source.text, line.start, line.end)
    words = [Span(line.source, *match.span()) for match in matches if match["word"]]
    return Pragma(words[0], tuple(words[1:])) if words else None


def _words_of(name: str, pragmas: Iterable[Pragma]) -> list[str]:
    return [word for each in pragmas if each.name.text == name for word in each.words]


def _keyword_sets(directive: str, words: list[str]) -> list[KeywordSet]:
    """A name of underscores means no keyword. A lone ``shader_feature`` is off by default."""
    choices = [(word,) if word.strip("_") else () for word in words]
    if directive == "dynamic_branch":  # Each is a uniform, whatever the others are.
        return [KeywordSet(((), choice), dynamic=True) for choice in choices if choice]
    if directive == "shader_feature" and len(choices) == 1:
        choices.insert(0, ())
    return [KeywordSet(tuple(dict.fromkeys(choices)))] if choices else []


def _excludes_d3d11(pragma: Pragma) -> bool:
    is_listed = "d3d11" in pragma.words
    return pragma.name.text == ("exclude_renderers" if is_listed else "only_renderers")


def _is_name(word: str) -> bool:
    return word.isascii() and word.isidentifier()


def _target(word: str) -> int:
    if match := re.fullmatch(r"([2-6])(?:\.([0-9]))?", word):
        return int(match[1] + (match[2] or "0"))
    return _NAMED_TARGETS.get(word, _DEFAULT_TARGET)
