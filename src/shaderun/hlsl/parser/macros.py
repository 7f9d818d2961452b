"""Expands macros by the rules of C.

The tokens still to be read are a stack. A macro's replacement is pushed on it and read again, and
the macro stays disabled until the stack has shrunk below where it was. A macro's name that is read
while it is disabled is never expanded afterwards.

FXC departs from C in one way: it expands an argument even where ``##`` is applied to it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from sys import intern

from shaderun.diagnostics import Expansion, Span, error, limit_exceeded
from shaderun.hlsl.parser.tokens import BLANK, COMMENT, SPLICE, TOKEN_LIMIT, Token, join, tokenize
from shaderun.hlsl.unit import Dialect

ARGUMENT_NESTING_LIMIT = 64
PASTED_LENGTH_LIMIT = 4096

_VARIADIC = "__VA_ARGS__"
_PLACEMARKER = ""  # Stands for an empty argument, so that ## does not reach past it.
_HEAD = re.compile(rf"(?:[{BLANK}]|{COMMENT}|{SPLICE})*+([A-Za-z_]\w*+)?(?:\(([^)]*+)(\))?)?")
_GAP = re.compile(r"\s+\(")
_PASTED = re.compile(r"[\w.]+|[-+*/%&|^=!<>]{1,3}|::")


@dataclass(eq=False)
class Macro:
    """``span`` is the name where it is defined. ``parameters`` is ``None`` without parentheses."""

    name: str
    span: Span
    parameters: tuple[str, ...] | None
    replacement: Span

    @cached_property
    def body(self) -> list[Token]:
        return tokenize(self.replacement)

    @cached_property
    def definition(self) -> str:
        return f"{self.parameters} {self.replacement.text}"

    @cached_property
    def is_plain(self) -> bool:
        """Whether the body needs no substitution or pasting."""
        return self.parameters is None and all(token.text != "##" for token in self.body)


def read_macro(line: Span) -> Macro:
    """The macro that follows the word ``#define``."""
    source, start, end = line
    head = _HEAD.match(source.text, start, end)
    if not head or not head[1]:
        raise error("invalid-directive", "#define needs the name of a macro", line)
    parameters = None
    if head[2] is not None:
        listed = Span(source, *head.span(2))
        words = [_VARIADIC if token.text == "..." else token.text for token in tokenize(listed)]
        parameters = tuple(words[::2])
        well_formed = " , ".join(parameters) == " ".join(words) and head[3]
        if not well_formed or not all(map(str.isidentifier, parameters)):
            message = "a macro's parameters are names with commas between them"
            raise error("invalid-directive", message, listed)
    name, replacement = Span(source, *head.span(1)), Span(source, head.end(), end)
    return Macro(intern(name.text), name, parameters, replacement)


class _Unexpandable(Token):
    """A macro's name, met inside that macro's own expansion."""

    __slots__ = ()


class Expander:
    """Expands macros, and counts the tokens as ``work`` so that exponential growth hits a limit.

    ``reads`` collects the names that are looked up among the macros, in groups.
    """

    needs_tight_calls = False

    def __init__(self, macros: Mapping[str, Macro], dialect: Dialect) -> None:
        self._macros = macros
        self._dialect = dialect
        self.work = 0
        self.reads: list[Iterable[str]] = []

    def is_defined(self, name: str) -> bool:
        self.reads.append((name,))
        return name in self._macros

    def charge(self, tokens: int, place: Span) -> None:
        self.work += tokens
        if self.work > TOKEN_LIMIT:
            raise limit_exceeded(
                "the number of tokens with macros and includes", TOKEN_LIMIT, place
            )

    def expand(
        self,
        tokens: list[Token],
        *,
        in_condition: bool = False,
        outer: tuple[str, ...] = (),
        depth: int = 0,
    ) -> list[Token]:
        """When the tokens are a macro's argument, ``outer`` names the macros that are disabled."""
        macros, texts = self._macros, set[str]()
        read = texts.add
        result: list[Token] = []
        pending = tokens[::-1]
        disabled = dict.fromkeys(outer, 0)  # Each with the stack height that enables it again.
        while pending:
            token = pending.pop()
            read(text := token.text)
            if text not in macros:
                is_test = in_condition and text == "defined"
                result.append(self._test_defined(token, pending) if is_test else token)
                continue
            macro = macros[text]
            _enable_finished(disabled, len(pending))
            if macro.name in disabled or type(token) is _Unexpandable:
                result.append(_Unexpandable(*token))
            elif macro.parameters is not None and not (pending and pending[-1].text == "("):
                result.append(token)
            else:
                if self.needs_tight_calls and macro.parameters:
                    _require_tight_call(token)
                arguments, call = _take_arguments(macro, token, pending)
                _enable_finished(disabled, len(pending))
                replacement = _relocated_body(macro, call)
                if not macro.is_plain:
                    replacement = self._substitute(replacement, arguments, (*disabled,), depth)
                self.charge(1 + len(replacement) + len(disabled), call)
                disabled[macro.name] = len(pending)
                pending += reversed(replacement)
        self.reads.append([text for text in texts if text[:1].isidentifier()])
        return result

    def _test_defined(self, keyword: Token, pending: list[Token]) -> Token:
        match [token.text for token in pending[:-4:-1]]:
            case ["(", name, ")"] if name.isidentifier():
                del pending[-3:]
            case [name, *_] if name.isidentifier():
                del pending[-1]
            case _:
                raise error(
                    "invalid-directive", "'defined' needs the name of a macro", keyword.span
                )
        return Token("1" if self.is_defined(name) else "0", keyword.span)

    def _substitute(
        self,
        body: list[Token],
        arguments: dict[str, list[Token]],
        outer: tuple[str, ...],
        depth: int,
    ) -> list[Token]:
        """Put arguments in place of parameters, and apply ``#`` and ``##``."""
        expanded: dict[str, list[Token]] = {}
        result: list[Token] = []
        texts = ["", *(token.text for token in body), ""]
        for before, token, after in zip(texts, body, texts[2:], strict=False):
            if token.text == "#" and after in arguments:
                continue
            if token.text not in arguments:
                piece = [token]
            elif before == "#":
                piece = [_stringize(arguments[token.text], token.span)]
            elif self._dialect is Dialect.CG and "##" in (before, after):
                piece = arguments[token.text]
            else:
                if token.text not in expanded:
                    expanded[token.text] = self._expand_argument(
                        arguments[token.text], outer, depth
                    )
                piece = expanded[token.text]
            self.charge(len(piece) + 1, token.span)
            result += piece or [Token(_PLACEMARKER, token.span)]
        return _paste_all(result)

    def _expand_argument(
        self, tokens: list[Token], outer: tuple[str, ...], depth: int
    ) -> list[Token]:
        if not tokens:
            return tokens
        if depth == ARGUMENT_NESTING_LIMIT:
            raise limit_exceeded("the nesting of macro calls", depth, tokens[0].span)
        self.charge(len(tokens) + len(outer), tokens[0].span)
        return self.expand(tokens, outer=outer, depth=depth + 1)


def _enable_finished(disabled: dict[str, int], height: int) -> None:
    while disabled and next(reversed(disabled.values())) > height:
        disabled.popitem()


def _require_tight_call(name: Token) -> None:
    source, _, end = name.span
    if name.span.text == name.text and _GAP.match(source.text, end):
        message = f"after a blank, the engine loses the arguments of the macro '{name.text}'"
        raise error("invalid-macro-call", message, name.span, f"write '{name.text}('")


def _take_arguments(
    macro: Macro, name: Token, pending: list[Token]
) -> tuple[dict[str, list[Token]], Span]:
    """Pop a call's parentheses, and give its arguments by parameter and the span of the call."""
    if macro.parameters is None:
        return {}, name.span
    is_variadic = macro.parameters[-1:] == (_VARIADIC,)
    most = len(macro.parameters) if is_variadic else TOKEN_LIMIT
    arguments: list[list[Token]] = [[]]
    depth = 0
    pending.pop()
    while pending and (pending[-1].text != ")" or depth):
        token = pending.pop()
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "," and not depth and len(arguments) < most:
            arguments.append([])
        else:
            arguments[-1].append(token)
    if not pending:
        raise error(
            "invalid-macro-call", f"the call of '{macro.name}' has no closing ')'", name.span
        )
    call = join(name.span, pending.pop().span)
    if not macro.parameters and arguments == [[]]:
        return {}, call
    if is_variadic and len(arguments) == most - 1:
        arguments.append([])
    if len(arguments) != len(macro.parameters):
        form = f"{macro.name}({', '.join(macro.parameters)})"
        noun = "argument" if len(arguments) == 1 else "arguments"
        message = f"the macro {form} is given {len(arguments)} {noun}"
        raise error("invalid-macro-call", message, call)
    return dict(zip(macro.parameters, arguments, strict=True)), call


def _relocated_body(macro: Macro, call: Span) -> list[Token]:
    """A macro's body, located at the call unless only the definition is the user's code."""
    if macro.name == "__LINE__":
        return [Token(str(call.line), call)]
    caller, definer = call.source.origin, macro.span.source.origin
    if caller == "library" or definer == "user" != caller:
        return macro.body
    if not isinstance(call, Expansion):
        call = Expansion(*call)
        call.definition = macro.span
    return [Token(token.text, call) for token in macro.body]


def _paste_all(tokens: list[Token]) -> list[Token]:
    """Applies each ``##``, even one that came in an argument, as in ``NAME(##)``."""
    result: list[Token] = []
    is_pasting = False
    for token in tokens:
        if token.text == "##":
            is_pasting = bool(result)
        elif is_pasting:
            result[-1:], is_pasting = _paste(result[-1], token), False
        else:
            result.append(token)
    return [token for token in result if token.text != _PLACEMARKER]


def _paste(left: Token, right: Token) -> list[Token]:
    """Applies ``##``. As in shader compilers, ``name##.x`` just stays two tokens."""
    if _PLACEMARKER in (left.text, right.text):
        return [right if right.text else left]
    text = left.text + right.text
    if len(text) > PASTED_LENGTH_LIMIT:
        raise limit_exceeded("the length of a pasted token", PASTED_LENGTH_LIMIT, left.span)
    if not _PASTED.fullmatch(text) or ("." in text and not text.lstrip(".")[:1].isdigit()):
        return [left, right]
    return [Token(text, right.span if isinstance(left.span, Expansion) else left.span)]


def _stringize(tokens: list[Token], span: Span) -> Token:
    text = "".join(
        " " * (index > 0 and tokens[index - 1].span.end < token.span.start) + token.text
        for index, token in enumerate(tokens)
    )
    if len(text) > PASTED_LENGTH_LIMIT:
        raise limit_exceeded("the length of a pasted token", PASTED_LENGTH_LIMIT, span)
    return Token('"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"', span)
