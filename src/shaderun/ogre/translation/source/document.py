"""A source file as it is written: its tokens, its conditionals, and its top-level chunks."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

from shaderun.diagnostics import Source, Span
from shaderun.hlsl.parser.declarations import PROFILE
from shaderun.hlsl.parser.tokens import COMMENT, SPLICE, Token, tokenize
from shaderun.ogre.translation.refusal import untranslatable
from shaderun.ogre.translation.source.conditionals import Branch, Conditional, Guard

_REST_OF_LINE = re.compile(rf"(?:{COMMENT}|{SPLICE}|[^\n])*")
_TRAILING_COMMENT = re.compile(rf"(?:[ \t]*(?:{COMMENT}))*")
_NOTICE = re.compile("copyright|licen[cs]e", re.IGNORECASE)
_OPENERS, _CLOSERS = "([{", ")]}"
_BEFORE_OPERAND = ("return", "else", "do", "case")

ChunkKind = Literal["function", "struct", "variables", "macro", "include", "other"]


@dataclass(frozen=True, eq=False)
class Chunk:
    """A top-level declaration or directive. ``span`` has the comments that go with it too."""

    kind: ChunkKind
    span: Span
    tokens: Sequence[Token]
    guard: Guard
    names: frozenset[str] = frozenset()
    """What it declares."""

    @property
    def code(self) -> Span:
        return covering(self.tokens[0].span, self.tokens[-1].span)

    @property
    def profile(self) -> Token | None:
        """The word that makes a function an overload for one of Cg's profiles."""
        has_one = self.kind == "function" and PROFILE.fullmatch(self.tokens[0].text)
        return self.tokens[0] if has_one and self.tokens[2].text != "(" else None

    @property
    def is_pragma_once(self) -> bool:
        return [each.text for each in self.tokens] == ["#", "pragma", "once"]

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that may name another chunk."""
        pairs = pairwise(each.text for each in (self.tokens[0], *self.tokens))
        return frozenset(word for previous, word in pairs if previous != ".")


def covering(first: Span, last: Span) -> Span:
    return Span(first.source, first.start, last.end)


def contains(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer.source == inner.source


def from_line_start(span: Span) -> Span:
    return Span(span.source, span.start - span.column + 1, span.end)


def starts_line(span: Span) -> bool:
    return not span.line_text[: span.column - 1].strip()


def indentation(span: Span) -> str:
    line = span.line_text
    return line[: len(line) - len(line.lstrip(" \t"))]


class Document:
    """``code`` has the tokens outside directives. ``heading`` is the opening comment."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens = tokenize(source.whole)
        self.code: list[Token] = []
        self.directives: list[list[Token]] = []
        self._split_off_directives()
        self._starts = [each.span.start for each in self.code]
        self.branches: list[Guard] = []
        """The guard of each branch of each conditional."""
        self._guards: list[tuple[int, Guard]] = [(0, ())]
        self._find_guards()
        self.heading = self._heading()
        self.chunks = list(self._chunks())

    @cached_property
    def condition_words(self) -> frozenset[str]:
        return frozenset(word for each in self.branches for word in each[-1].macros)

    def guard_at(self, span: Span) -> Guard:
        return self._guards[bisect_right(self._guards, span.start, key=lambda x: x[0]) - 1][1]

    def chunk_at(self, span: Span) -> Chunk:
        return self.chunks[bisect_right(self.chunks, span.start, key=lambda x: x.span.start) - 1]

    def within(self, span: Span) -> list[Token]:
        first, last = (bisect_left(self._starts, each) for each in (span.start, span.end))
        return self.code[first:last]

    def before(self, span: Span) -> Token:
        return self.code[max(bisect_left(self._starts, span.start) - 1, 0)]

    def after(self, span: Span) -> Token:
        return self.code[min(bisect_left(self._starts, span.end), len(self.code) - 1)]

    def closer(self, opener: Span) -> Span:
        """The bracket that matches the one at ``opener``."""
        depth, token = 1, self.after(opener)
        while depth := depth + _nesting(token.text):
            if token is self.code[-1]:
                raise untranslatable("brackets that an #if or a macro closes", opener)
            token = self.after(token.span)
        return token.span

    def end_of_declarator(self, name: Span) -> Token:
        """The comma, parenthesis or semicolon that ends the declaration of a name."""
        token = self.after(name)
        while token.text not in ",);" and token is not self.code[-1]:
            token = self.after(self.closer(token.span) if token.text in _OPENERS else token.span)
        return token

    def grouped(self, span: Span) -> Span | None:
        """The span with the parentheses around it, unless they belong to a call or a keyword."""
        opener, closer = self.before(span), self.after(span)
        if (opener.text, closer.text) != ("(", ")"):
            return None
        word = self.before(opener.span).text
        is_owned = word.isidentifier() and word not in _BEFORE_OPERAND
        return None if is_owned else covering(opener.span, closer.span)

    def is_balanced(self, span: Span) -> bool:
        """Whether its brackets match and hold all its commas.

        That is not so for an expression that a macro has put together from its arguments.
        """
        tokens = self.within(span)
        depths = [0, *accumulate(_nesting(each.text) for each in tokens)]
        return min(depths) == depths[-1] == 0 and "," not in outermost(tokens)

    def break_after(self, span: Span) -> str:
        """A line end if code follows on the span's line, which a comment or directive would eat."""
        is_followed = self.after(span).span != span and self.after(span).span.line == span.line
        return f"\n{indentation(span)}" * is_followed

    def line_of(self, directive: Sequence[Token]) -> Span:
        start = directive[0].span
        return self._extended(from_line_start(start), to_line_end=True)

    def _extended(self, span: Span, to_line_end: bool = False) -> Span:
        """With the comments that follow it on its line."""
        pattern = _REST_OF_LINE if to_line_end else _TRAILING_COMMENT
        rest = pattern.match(self.source.text, span.end)
        assert rest
        return span._replace(end=rest.end())

    def _split_off_directives(self) -> None:
        end = 0
        for token in self.tokens:
            if token.span.start < end:
                self.directives[-1].append(token)
            elif token.text == "#":
                self.directives.append([token])
                end = self.line_of([token]).end
            else:
                self.code.append(token)

    def _find_guards(self) -> None:
        guard: Guard = ()
        for directive in self.directives:
            keyword, line = _directive_name(directive), self.line_of(directive)
            if keyword.startswith("if"):
                guard = (*guard, Branch(Conditional([line]), 0))
            elif keyword in ("elif", "else", "endif") and guard:
                conditional, number = guard[-1]
                conditional.lines.append(line)
                guard = (*guard[:-1], *[Branch(conditional, number + 1)] * (keyword != "endif"))
            else:
                continue
            self._guards.append((line.start, guard))
            self.branches += [guard] * (keyword != "endif")

    def _heading(self) -> Span:
        """A comment that touches the first declaration is about that, unless it is a notice."""
        comments = self.source.text[: self.tokens[0].span.start if self.tokens else None].rstrip()
        paragraphs = re.finditer(rf"(?:{COMMENT})(?=[ \t]*\n\n)", comments)
        last = max((each.end() for each in paragraphs), default=0)
        stands_alone = self.source.text.startswith("\n\n", len(comments))
        is_whole = stands_alone or _NOTICE.search(comments, last)
        return Span(self.source, 0, len(comments) if is_whole else last)

    def _chunks(self) -> Iterator[Chunk]:
        """Comments before a conditional's directive go with nothing, and make a chunk alone."""
        declarations = list(_declarations(self.code))
        inside = [covering(each[0].span, each[-1].span) for each in declarations]
        loose = (x for x in self.directives if not any(contains(y, x[0].span) for y in inside))
        start = self.heading.end
        for tokens in sorted([*declarations, *loose], key=lambda each: each[0].span.start):
            first, keyword = tokens[0].span, _directive_name(tokens)
            is_conditional = keyword.startswith(("if", "el", "endif"))
            if is_conditional:
                line = self.line_of(tokens)
                if self.source.text[start : line.start].strip():
                    comments = Span(self.source, start, line.start - 1)
                    yield Chunk("other", comments, (), self.guard_at(comments))
                start = line.end
                continue
            span = self._extended(Span(self.source, start, tokens[-1].span.end), bool(keyword))
            yield Chunk(_kind(tokens), span, tokens, self.guard_at(first), _declared(tokens))
            start = span.end


def _directive_name(tokens: Sequence[Token]) -> str:
    """Such as ``define``. It is empty if the tokens are no directive."""
    return "".join(each.text for each in tokens[1:2]) if tokens[0].text == "#" else ""


def _nesting(text: str) -> int:
    return (text in _OPENERS) - (text in _CLOSERS)


def outermost(tokens: Sequence[Token]) -> Iterator[str]:
    """The words outside all brackets, and the brackets that open there."""
    depth = 0
    for text, _ in tokens:
        if not depth:
            yield text
        depth += _nesting(text)


def bracketed(tokens: Sequence[Token]) -> Sequence[Token]:
    """From the first, which opens a bracket, to the one that closes it. Empty if none does."""
    depths = accumulate(_nesting(each.text) for each in tokens)
    return next((tokens[: at + 1] for at, depth in enumerate(depths) if not depth), ())


def first_argument_end(call: Sequence[Token]) -> Token:
    """The comma or the bracket after it. ``call`` runs from one bracket to the other."""
    depths = zip(call, accumulate(_nesting(each.text) for each in call), strict=True)
    return next((each for each, depth in depths if each.text == "," and depth == 1), call[-1])


def _declarations(code: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Each ends with a semicolon, or with the body of a function or of a technique."""
    start = depth = 0
    for position, (text, _) in enumerate(code):
        depth += _nesting(text)
        if depth or text not in ";}":
            continue
        tokens = code[start : position + 1]
        if text == ";" or not {"=", "struct"}.intersection(outermost(tokens)):
            yield tokens
            start = position + 1
    if depth:
        raise untranslatable("brackets that an #if or a macro closes", code[start].span)


def _kind(tokens: Sequence[Token]) -> ChunkKind:
    if keyword := _directive_name(tokens):
        is_macro = keyword in ("define", "undef")
        return "macro" if is_macro else "include" if keyword == "include" else "other"
    mark = next((each for each in outermost(tokens) if each in ("(", "{", "=", ":", ";")), "")
    return "function" if mark == "(" else "struct" if mark == "{" else "variables"


def _declared(tokens: Sequence[Token]) -> frozenset[str]:
    if _directive_name(tokens):
        return frozenset(each.text for each in tokens[2:3] if _kind(tokens) == "macro")
    names, is_name = set(), True
    for word, following in pairwise(outermost(tokens)):
        if is_name and word.isidentifier() and following in ("(", "{", "[", "=", ":", ",", ";"):
            names.add(word)
        is_name = word == "," or (is_name and word not in ("=", ":"))
    return frozenset(names)
