"""Respells single words: types, built-in functions, numbers, and names that are taken.

It needs no types, so it also reaches macros and the branches that no variant compiles.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from shaderun.diagnostics import Source, Span
from shaderun.hlsl import Dialect
from shaderun.hlsl.checker.builtin_types import builtin_type
from shaderun.hlsl.parser.tokens import Token, is_number, read_number, tokenize
from shaderun.hlsl.types import Numeric, Resource
from shaderun.ogre.translation.source.code import is_square, type_name
from shaderun.ogre.translation.source.document import (
    Document,
    bracketed,
    covering,
    first_argument_end,
    outermost,
)
from shaderun.ogre.translation.source.intrinsics import DROP_THE_SIGN, keeps_sign
from shaderun.ogre.translation.source.rewriter import Rewriter
from shaderun.ogre.translation.source.vocabulary import (
    RENAMED_FUNCTIONS,
    is_builtin_function,
    is_keyword,
)

_DROPPED = ("inline", "varying", "extern", "row_major", "column_major", "packed")
_HINTS = ("unroll", "loop", "branch", "flatten")
_SAMPLERS = {"": "sampler2D", "CUBE": "samplerCube", "2DARRAY": "sampler2DArray"}


@dataclass
class Names:
    """What the user declares in a file, and in the files that are compiled with it."""

    functions: set[str] = field(default_factory=set)
    """All that may stand before a parenthesis, so macros and structs too."""
    others: set[str] = field(default_factory=set)
    macros: set[str] = field(default_factory=set)
    """These are spelled in one way, with or without a parenthesis after them."""

    def spelling(self, name: str, is_called: bool = False) -> str:
        hides_functions = is_called or name in self.macros
        is_taken = is_keyword(name) or (hides_functions and is_builtin_function(name))
        return f"{name}_" if is_taken and self.has(name, is_called) else name

    def has(self, name: str, is_called: bool) -> bool:
        return name in (self.functions if is_called else self.others)


def sampler_name(layout: str) -> str:
    return _SAMPLERS.get(layout, f"sampler{layout}")


def number(text: str) -> str:
    """A number without the suffix that Cg allows."""
    value, suffix = read_number(text) or (0, "")
    if not isinstance(value, float):
        return text
    digits = text[: len(text) - len(suffix)]
    return digits + "0" * digits.endswith(".") + ".0" * digits.isdigit()


def respell(document: Document, names: Names, rewriter: Rewriter) -> None:
    included = {x.span for each in document.chunks if each.kind == "include" for x in each.tokens}
    profiles = {each.profile for each in document.chunks}
    for token, following in pairwise([*document.tokens, *document.tokens[:1]]):
        text, span = token
        is_called = following.text == "("
        if span in included:
            continue
        if token in profiles:
            rewriter.replace(up_to(span, following.span))
        elif names.has(text, is_called):
            rewriter.replace(span, names.spelling(text, is_called))
        elif text in _DROPPED or (text == "uniform" and document.chunk_at(span).kind == "function"):
            rewriter.replace(up_to(span, following.span))
        elif text == "in" and following.text == "out":
            rewriter.replace(covering(span, following.span), "inout")
        elif text == "[" and following.text in _HINTS and document.before(span).text in ";{})":
            hint = covering(span, document.closer(span))
            rewriter.replace(up_to(hint, document.after(hint).span))
        elif (spelling := _spelling(token, is_called)) != text:
            rewriter.replace(span, spelling)
    for directive in document.directives:
        for constructor in _square_constructors(directive):
            rewriter.replace(constructor, "byRows(", constructor, ")")
        _drop_signs(directive, names, rewriter)


def respelled_value(value: str) -> str:
    """That of a macro which a script defines."""
    rewriter, whole = Rewriter(), Source("", value).whole
    for token in tokenize(whole):
        rewriter.replace(token.span, _spelling(token, is_called=True))
    return rewriter.render(whole)


def up_to(span: Span, following: Span) -> Span:
    """The span with the blanks after it, unless a comment or a directive is among them."""
    gap = Span(span.source, span.end, following.start)
    return span._replace(end=following.start) if gap.text.isspace() else span


def _square_constructors(macro: Sequence[Token]) -> Iterator[Span]:
    """Those of matrices that GLSL would fill by columns. One with no comma is only a cast."""
    for at, (name, following) in enumerate(pairwise(macro)):
        found = builtin_type(name.text, Dialect.CG)
        if found and is_square(found) and following.text == "(":
            arguments = bracketed(macro[at + 1 :])
            if "," in outermost(arguments[1:]):
                yield covering(name.span, arguments[-1].span)


def _drop_signs(macro: Sequence[Token], names: Names, rewriter: Rewriter) -> None:
    """Adds the ``abs`` that Cg implies. In a macro, any argument may be negative."""
    for name, call in _calls(macro, DROP_THE_SIGN):
        if names.has(name.text, True):
            continue
        if name.text == "pow" and keeps_sign(_exponent(call) or 0):
            rewriter.replace(name.span, "oddPow")
        else:
            end = first_argument_end(call).span
            rewriter.replace(call[0].span, "(abs(")
            rewriter.replace(end, ")", end)


def has_open_exponent(macro: Sequence[Token]) -> bool:
    """Whether it has a ``pow`` whose exponent is no plain number, and so loses its base's sign."""
    return any(_exponent(call) is None for _, call in _calls(macro, ("pow",)))


def _calls(macro: Sequence[Token], names: Sequence[str]) -> Iterator[tuple[Token, Sequence[Token]]]:
    """The name of each, and its arguments with their parentheses."""
    for at, (name, following) in enumerate(pairwise(macro)):
        is_wanted = name.text in names and following.text == "("
        if is_wanted and len(call := bracketed(macro[at + 1 :])) > 2:
            yield name, call


def _exponent(call: Sequence[Token]) -> float | None:
    """Its size, if it is one number, with any signs and parentheses."""
    tokens = call[call.index(first_argument_end(call)) + 1 :]
    words = [each.text for each in tokens if each.text not in ("(", ")", "+", "-")]
    found = read_number(words[0]) if len(words) == 1 else None
    return found[0] if found else None


def _spelling(token: Token, is_called: bool) -> str:
    if token.text == "static":
        return "STATIC"
    if is_number(token.text):
        return number(token.text)
    match builtin_type(token.text, Dialect.CG):
        case Numeric() as found:
            return type_name(found)
        case Resource(family="sampler") as found:
            return sampler_name(found.layout)
    return RENAMED_FUNCTIONS.get(token.text, token.text) if is_called else token.text
