"""Answers questions about one text of an index, from the tokens at the cursor."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from shaderun.diagnostics import Span
from shaderun.hlsl import tree
from shaderun.hlsl.memo import find_include
from shaderun.hlsl.navigation.index import CodeIndex, Locals, intrinsic_symbol, macro_symbol
from shaderun.hlsl.navigation.scopes import Routine, extent_of
from shaderun.hlsl.navigation.tokens import RawTokens
from shaderun.hlsl.parser.preprocessor import DIRECTIVES
from shaderun.hlsl.parser.tokens import Token
from shaderun.hlsl.tree import Function, Struct
from shaderun.symbols import (
    Call,
    Candidate,
    Heading,
    Mention,
    Signature,
    Symbol,
    file_symbol,
    holds,
    words,
)

_INCLUDE = re.compile(r'[ \t]*#[ \t]*include\w*[ \t]*["<]([^">]+)')
_OURS = re.compile("shaderun", re.IGNORECASE)
"""What only our version of a library declares, which a shader must not come to depend on."""


class CodeDocument:
    """``text`` is one of the index's own texts."""

    word_pattern = r"\w+"

    def __init__(self, index: CodeIndex, text: Span) -> None:
        self.index, self.text = index, text

    @cached_property
    def _tokens(self) -> RawTokens:
        return RawTokens(self.text)

    def mention(self, offset: int) -> Mention | None:
        number = self._tokens.word_at(offset)
        return self._included_file(offset) or (None if number is None else self._mention(number))

    def mentions(self, name: str) -> Iterator[Mention]:
        for text in self.index.own_texts:
            if name in text.text:
                document = self if text == self.text else CodeDocument(self.index, text)
                numbers = (n for n, each in enumerate(document._tokens.all) if each.text == name)
                yield from map(document._mention, numbers)

    def candidates(self, offset: int) -> Iterable[Candidate]:
        tokens, last = self._tokens, self._tokens.before(offset)
        if not tokens.is_in_code(offset):
            return ()
        if self.starts_name(offset):
            return self._names(self._locals_at(offset))
        if tokens.text(last) == ".":
            return self._members(tokens.operand(last - 1), self._locals_at(offset))
        return (
            words(DIRECTIVES) if tokens.text(last) == "#" else words(self.index.semantics, "value")
        )

    def starts_name(self, offset: int) -> bool:
        """Whether any name in scope may stand here, and not only a member or a semantic."""
        tokens, last = self._tokens, self._tokens.before(offset)
        is_semantic = tokens.text(last) == ":" and not tokens.is_in_conditional(last)
        return tokens.is_in_code(offset) and tokens.text(last) not in (".", "#") and not is_semantic

    def call(self, offset: int) -> Call | None:
        if not (found := self._tokens.open_call(offset)):
            return None
        number, argument = found
        signatures = self._signatures(number)
        return Call(signatures, argument) if signatures else None

    def outline(self) -> Iterable[Heading]:
        return self.index.outline(self.text)

    def insertion_point(self, offset: int) -> int | None:
        """Before the first declaration, which is after the includes in most programs."""
        source = self.text.source
        extents = map(extent_of, self.index.declarations)
        own = (x for x in extents if x.source.name == source.name and holds(self.text, x.start))
        if not (first := min(own, key=lambda each: each.start, default=None)):
            return None
        return max(source.line_starts[first.line - 1], self.text.start + 1)

    def _locals_at(self, offset: int) -> Locals:
        return self.index.locals_at(Span(self.text.source, offset, offset))

    # Meanings

    def _included_file(self, offset: int) -> Mention | None:
        source, _, end = self.text
        line = Span(source, offset, offset).line
        match = _INCLUDE.match(source.text, max(source.line_starts[line - 1], self.text.start), end)
        if not match or not holds(name := Span(source, *match.span(1)), offset):
            return None
        found = find_include(self.index.unit, name.text, source.name)
        return Mention(name, [file_symbol(found.name)] if found else [])

    def _mention(self, number: int) -> Mention:
        """A word without a meaning has no symbols."""
        tokens, index = self._tokens, self.index
        name, span = token = tokens.all[number]
        visible = self._locals_at(span.start)
        if tokens.text(number - 1) == ".":
            symbols = self._member(tokens.operand(number - 2), token, visible)
        elif macros := [macro_symbol(each) for each in index.definitions(name)]:
            here = [each for each in macros if each.span == span]
            symbols = here or index.describe(name, visible)
            return Mention(span, symbols, [each for each in macros if each not in symbols])
        else:
            symbols = self._declared_method(token) or index.describe(name, visible)
        if symbols and all(each.kind == "function" for each in symbols):
            here = [each for each in symbols if each.span == span]
            symbols = here or self._overload(number, visible) or symbols
        return Mention(span, symbols)

    def _declared_method(self, token: Token) -> list[Symbol]:
        """A method is in no table of globals, so its own name has to be found in its struct."""
        name, span = token
        routines = (each for each in self.index.declarations if isinstance(each, Routine))
        if self.index.functions(name) or not any(each.name.span == span for each in routines):
            return []
        return [Symbol(name, "function", span.line_text.strip().partition("{")[0].strip(), span)]

    def _overload(self, number: int, visible: Locals) -> list[Symbol]:
        """The one that a call means, if its arguments are right."""
        index, call = self.index, self._tokens.with_arguments(number)
        match call and index.evaluate(call, visible):
            case tree.Call(function):
                alike = (
                    x for x in index.functions(function.name) if x.signature == function.signature
                )
                return [index.function_symbol(function if function.this else next(alike, function))]
            case tree.Intrinsic(name, overload):
                is_method = self._tokens.text(number - 1) == "."
                types = [*map(index.spelling, overload.parameters[is_method:])]
                types += (f"out {index.spelling(each)}" for each in overload.outputs)
                head = f"{index.spelling(overload.result)} {name}"
                return [intrinsic_symbol(name, Signature(head, types))]
        return []

    def _member(self, base: list[Token], name: Token, visible: Locals) -> list[Symbol]:
        index, owner = self.index, self.index.evaluate(base, visible)
        if owner is None:
            return []
        if isinstance(of := owner.type, Struct):
            field = of.fields.get(name.text) or of.statics.get(name.text)
            methods = map(index.function_symbol, _methods(of, name.text))
            return [index.variable_symbol(field)] if field else list(methods)
        if signature := index.built_in_methods(of).get(name.text):
            return [intrinsic_symbol(name.text, signature)]
        whole = index.evaluate([*base, Token(".", name.span), name], visible)
        text = f"{index.spelling(whole.type)} {name.text}" if whole else ""
        return [Symbol(name.text, "field", text, remark=f"of a {index.spelling(of)}")] * bool(whole)

    def _signatures(self, number: int) -> Sequence[Signature]:
        index, (name, span) = self.index, self._tokens.all[number]
        if self._tokens.text(number - 1) == ".":
            owner = index.evaluate(self._tokens.operand(number - 2), self._locals_at(span.start))
            if owner and isinstance(owner.type, Struct):
                return list(map(index.signature, _methods(owner.type, name)))
            built_in = index.built_in_methods(owner.type) if owner else {}
            return [built_in[name]] if name in built_in else []
        if macro := index.macros.get(name):
            if macro.parameters is not None:
                return [Signature(name, macro.parameters)]
            name = macro.replacement.text.strip()  # It may be another name for a function.
        return [*map(index.signature, index.functions(name)), *index.intrinsic_signatures(name)]

    # Completion

    def _members(self, base: list[Token], visible: Locals) -> Iterator[Candidate]:
        if owner := self.index.evaluate(base, visible):
            for name in self.index.member_names(owner.type):
                if symbols := self._member(base, Token(name, base[-1].span), visible):
                    yield Candidate(name, symbols.copy)

    def _names(self, visible: Locals) -> Iterator[Candidate]:
        """The innermost locals first, then the user's globals, and then a library's."""
        index = self.index
        own, others = index.own_names, sorted((*index.global_names(), *index.macros))
        for name in dict.fromkeys((*reversed(list(visible)), *sorted(own), *others)):
            if name.isidentifier() and not _OURS.search(name):
                yield Candidate(name, partial(index.describe, name, visible))
        yield from words(index.keywords)


def _methods(owner: Struct, name: str) -> list[Function]:
    """One for each overload. The checker declares each twice, for ``in`` and ``inout this``."""
    return list({each.span: each for each in owner.methods.get(name, ())}.values())
