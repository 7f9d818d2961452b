"""A preprocessor and a parser that report nothing, and lose as little as they can."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from shaderun.diagnostics import Diagnostic, Error, Source, Span
from shaderun.hlsl import syntax
from shaderun.hlsl.parser.chunks import ChunkParser, Parsed, parse_with
from shaderun.hlsl.parser.cursor import END, Item, ParseError
from shaderun.hlsl.parser.output import Braces, TokenRun
from shaderun.hlsl.parser.preprocessor import Preprocessor
from shaderun.hlsl.parser.sections import Code, Conditional, Directive, Section, Text, read_text
from shaderun.hlsl.parser.statements import Parser, UnparsedBody
from shaderun.hlsl.parser.tokens import Token, closing_brace

_MOST_PIECES = 16
_MISSING = Source("<missing>", "", "generated")


class LenientPreprocessor(Preprocessor):
    """It also reads the code in the user's branches that are off, before the one that is on.

    Its texts are cached apart, since what they expand to is not what a compiler must see.
    """

    def read_unit(self) -> None:
        """Raises ``Error`` only at a limit."""
        self._read(each for part in self._unit.parts for each in self.text_of(part).sections)
        self._flush()

    def text_of(self, span: Span) -> Text:
        """Leaves out each line whose ``#if``, ``#endif`` or comment has no partner."""
        pending, texts = [span], []
        for _ in range(_MOST_PIECES):
            if not pending:
                break
            source, start, end = piece = pending.pop()
            try:
                texts.append(read_text(piece, (self._unit.dialect, "lenient")))
            except Error as failure:
                fault = failure.diagnostics[0].span or piece
                line_end = source.text.find("\n", fault.end, end)
                pending += [Span(source, line_end, end)] if line_end >= 0 else []
                pending.append(Span(source, start, fault.start))
        return texts[0] if len(texts) == 1 else Text([x for each in texts for x in each.sections])

    def _branch(self, conditional: Conditional) -> Sequence[Section]:
        taken = super()._branch(conditional)
        if conditional.branches[0][0].span.source.origin != "user":
            return taken
        others = (each for each in conditional.branches if each[1] is not taken)
        return [*(section for each in others for section in _code_if_off(*each)), *taken]

    def _holds(self, directive: Directive) -> bool:
        try:
            return super()._holds(directive)
        except Error as failure:
            _raise_if_limit(failure)
            return False

    def _execute(self, directive: Directive) -> None:
        try:
            super()._execute(directive)
        except Error as failure:
            _raise_if_limit(failure)

    def _find(self, name: str, including: str, place: Span) -> Source:
        """A missing file is empty. It never counts as current, so its includer is not reused."""
        try:
            return super()._find(name, including, place)
        except Error:
            return _MISSING

    def _expand_code(self, codes: tuple[Code, ...]) -> TokenRun:
        """A macro's call that is not finished costs only its own line."""
        tokens = [token for code in codes for token in code.tokens]
        if (expanded := self._expanded(tokens)) is None:
            lines = [list(line) for _, line in groupby(tokens, lambda token: token.span.line)]
            expanded = [token for line in lines for token in self._expanded(line) or line]
        return TokenRun(expanded)

    def _expanded(self, tokens: list[Token]) -> list[Token] | None:
        try:
            return self._expander.expand(tokens)
        except Error as failure:
            _raise_if_limit(failure)
            return None


def _raise_if_limit(failure: Error) -> None:
    if failure.diagnostics[0].code == "limit-exceeded":
        raise failure


def _code_if_off(directive: Directive, inner: list[Section]) -> list[Section]:
    """What can be read of a branch that is not taken: its code, if its braces are in pairs."""
    sections = list(flattened(inner))
    first = next((each for each in sections if not isinstance(each, Code) or each.tokens), None)
    is_guard = (
        directive.name != "else" and isinstance(first, Directive) and _guards(directive, first)
    )
    if is_guard or [token.text for token in directive.tokens] == ["0"]:
        return []
    texts = [token.text for each in sections if isinstance(each, Code) for token in each.tokens]
    is_balanced = texts.count("{") == texts.count("}")
    return [each for each in sections if is_balanced and not isinstance(each, Directive)]


def _guards(condition: Directive, first: Directive) -> bool:
    tested = {token.text for token in condition.tokens}
    return first.name == "define" and any(token.text in tested for token in first.tokens[:1])


def flattened(sections: list[Section]) -> Iterator[Section]:
    """The code, bodies and directives of every branch, in the order of the text."""
    pending = sections[::-1]
    while pending:
        match pending.pop():
            case Conditional(branches):
                pending += reversed([each for _, inner in branches for each in inner])
            case Text(inner):
                pending += reversed(inner)
            case section:
                yield section


class LenientParser(Parser):
    """After an error it goes on with the next line, where the compiler skips whole blocks."""

    def report(self, diagnostic: Diagnostic) -> ParseError:
        return ParseError()

    def recovering(self, rule: Callable[[], Item]) -> list[Item]:
        start = self.position
        try:
            return [rule()]
        except (ParseError, Error):
            self._resume(start)
            return []

    def initializer(self) -> syntax.Expression:
        """A variable is declared even while its value is unfinished."""
        start = self.position
        try:
            return super().initializer()
        except ParseError:
            self.move_to(start)
            self._skip_line()
            return syntax.Literal(0, "", self.tokens[start].span)

    def function_body(self) -> UnparsedBody:
        """One that is never closed ends where the next function starts."""
        start = self.position
        if closing_brace(self.texts, start) is not None:
            return super().function_body()
        self.block()
        run = TokenRun(self.tokens[start : self.position])
        return UnparsedBody(Braces(run, run), frozenset(self.type_names), self.is_cg)

    def _resume(self, start: int) -> None:
        """Goes back to the start of the line with the error, unless that is where it began."""
        failure = max(self.position, start + 1)
        if self.texts[start] == "{" and self.position == start:  # Its function's head is broken.
            closer = closing_brace(self.texts, start)
            self.move_to(failure if closer is None else closer + 1)
            return
        for position in range(failure, start, -1):
            self.move_to(position)
            if self.starts_line():
                return
        self.move_to(failure)
        self._skip_line()
        self.accept(";")

    def _skip_line(self) -> None:
        while self.text not in (";", "{", "}", END) and not self.starts_line():
            self.advance()


class LenientChunkParser(ChunkParser):
    def _parse(self, runs: tuple[TokenRun, ...]) -> Parsed:
        try:
            return super()._parse(runs)
        except Error:
            tokens = [token for run in runs for token in run.tokens]
            return parse_with(LenientParser(tokens, self._types, (), self._is_cg))
