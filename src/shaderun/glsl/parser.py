"""GLSL's grammar, where it departs from the C-like statements and expressions of HLSL's parser."""

from __future__ import annotations

from collections.abc import Sequence

from shaderun.diagnostics import Error, unsupported
from shaderun.glsl import syntax as glsl
from shaderun.glsl.keywords import PRECISIONS, QUALIFIERS, UNSUPPORTED_QUALIFIERS, reserved_words
from shaderun.glsl.types import BUILT_IN_TYPES, UNSUPPORTED_TYPES
from shaderun.glsl.versions import Version
from shaderun.hlsl import syntax
from shaderun.hlsl.parser.cursor import END
from shaderun.hlsl.parser.statements import Parser
from shaderun.hlsl.parser.tokens import Token

_BITWISE_OR = 3
"""The level of precedence that follows the logical operators."""
_LOOKAHEAD = 64
"""The most tokens searched for the end of an array's size, or of a function's head."""


def parse(tokens: list[Token], version: Version) -> Sequence[glsl.Declaration]:
    """Raises ``Error`` with every syntax error."""
    parser = GlslParser(tokens, version)
    declarations = parser.translation_unit()
    if parser.errors:
        raise Error(*parser.errors)
    return declarations


class GlslParser(Parser):
    def __init__(self, tokens: list[Token], version: Version) -> None:
        super().__init__(tokens, (), (), is_cg=False)
        self.reserved = reserved_words(version)
        self._version = version
        self._found: list[glsl.Declaration] = []

    # Declarations

    def translation_unit(self) -> Sequence[glsl.Declaration]:
        """translation-unit = (global | ";")*"""
        while self.text != END:
            if not self.accept(";"):
                self.recovering(self._global)
        return self._found

    def _global(self) -> None:
        """global = precision | qualifiers (";" | names ";" | block | function | variables)"""
        if self.text == "}":
            raise self.syntax_error("this '}' has no '{' before it", self.span)
        if self._starts_precision():
            self._precision()
            return
        start = self.position
        modifiers, layout = self._qualifiers()
        if modifiers == ("invariant",) and self.peek() in (",", ";"):
            self.listed(self.name, ";")
        elif layout and self.accept(";"):
            self._found.append(glsl.Defaults(layout, modifiers))
        elif modifiers and self.peek() == "{" and self.text != "struct":
            self._found.append(self._interface_block(modifiers, layout))
        elif variables := self._function_or_variables(start, modifiers, is_global=True):
            self._found.append(glsl.Globals(layout, variables))

    def local_declaration(self) -> syntax.Variables:
        """Precision statements and prototypes are moved out, to before the function."""
        start = self.position
        if self._starts_precision():
            self._precision()
        elif found := self._function_or_variables(start, self.modifiers(), is_global=False):
            return found
        span = self.since(start)
        return syntax.Variables((), syntax.TypeName("int", (), span), (), span)

    def _starts_precision(self) -> bool:
        return self.text == "precision" and self.peek() in PRECISIONS

    def _precision(self) -> None:
        """precision = "precision" ("lowp" | "mediump" | "highp") type ";" """
        span = self.advance()
        self.advance()
        of = self.type_name()
        self.semicolon()
        self._found.append(glsl.Precision(syntax.Name(of.name, of.span), span))

    def modifiers(self) -> tuple[str, ...]:
        return self._qualifiers()[0]

    def _qualifiers(self) -> tuple[tuple[str, ...], glsl.Layout]:
        """qualifiers = (qualifier | "layout" "(" layout-item ("," layout-item)* ")")*"""
        words: list[str] = []
        layout: glsl.Layout = ()
        while self._starts_qualifier():
            word, span = self.text, self.advance()
            if word in UNSUPPORTED_QUALIFIERS:
                raise unsupported(f"'{word}' declarations", span)
            if not self._version.has(QUALIFIERS[word]):
                self.errors += self._version.lacks(QUALIFIERS[word], f"'{word}'", span).diagnostics
            if word == "layout":
                self.expect("(")
                layout += self.listed(self._layout_item, ")")
            else:
                words.append(word)
        return tuple(words), layout

    def _starts_qualifier(self) -> bool:
        """A later version's qualifier is a name, unless a declaration follows it."""
        word = self.text
        if word in UNSUPPORTED_QUALIFIERS:
            return word in self.reserved
        if word == "layout":
            return self.peek() == "(" and (word in self.reserved or not self._depth)
        is_before_type = self.peek() in QUALIFIERS or self.peek() in BUILT_IN_TYPES
        return word in QUALIFIERS and (word in self.reserved or is_before_type)

    def _layout_item(self) -> tuple[syntax.Name, syntax.Expression | None]:
        """layout-item = word ("=" assignment)?"""
        if not self.text.isidentifier():
            raise self.expected("a name")
        name = syntax.Name(self.text, self.advance())
        return name, self.bounded(self._value) if self.accept("=") else None

    def _interface_block(
        self, modifiers: tuple[str, ...], layout: glsl.Layout
    ) -> glsl.InterfaceBlock:
        """block = name members declarator? ";" """
        name, members = self.name(), self._members()
        instance = None if self.text == ";" else self._declared(())
        self.semicolon()
        return glsl.InterfaceBlock(layout, modifiers, name, members, instance)

    def _members(self) -> tuple[syntax.Variables, ...]:
        """members = "{" (qualifiers variables)+ "}" """
        self.expect("{")
        members: list[syntax.Variables] = []
        while not members or not self.accept("}"):
            members.append(self._member())
        return tuple(members)

    def _member(self) -> syntax.Variables:
        start = self.position
        modifiers, of = self.modifiers(), self.nested(self._specifier)
        return self._declared_variables(start, modifiers, of, self.dimensions())

    def _specifier(self) -> syntax.Type:
        """specifier = "struct" name? members | type"""
        start = self.position
        if not self.accept("struct"):
            return self.type_name()
        name = None if self.text == "{" else self.name()
        return syntax.Struct(name, None, self._members(), (), self.since(start))

    def type_name(self) -> syntax.TypeName:
        if UNSUPPORTED_TYPES.fullmatch(self.text) and self._version.number > 130:
            raise unsupported(f"the type '{self.text}'", self.span)
        if self.text in BUILT_IN_TYPES:
            return syntax.TypeName(self.text, (), self.advance())
        name = self.name("a type")
        return syntax.TypeName(name.text, (), name.span)

    def _function_or_variables(
        self, start: int, modifiers: tuple[str, ...], is_global: bool
    ) -> syntax.Variables | None:
        """function = specifier dimensions name "(" parameters ")" (block | ";")"""
        of, dimensions = self._specifier(), self.dimensions()
        if self.peek() != "(" or not self.text.isidentifier():
            return self._declared_variables(start, modifiers, of, dimensions)
        if extra := [each for each in modifiers if each not in (*PRECISIONS, "precise")]:
            message = f"a function's result cannot be '{extra[0]}'"
            raise self.syntax_error(message, self.tokens[start].span)
        name = self.name()
        self.advance()
        if (self.text, self.peek()) == ("void", ")"):
            self.advance()
        parameters = self.listed(self._formal, ")")
        body = self.block() if is_global and self.text == "{" else None
        if body is None:
            self.semicolon()
        self._found.append(glsl.Function(of, dimensions, name, parameters, body))
        return None

    def _formal(self) -> syntax.Parameter:
        """parameter = qualifiers specifier dimensions (name dimensions)?"""
        start = self.position
        modifiers, of, dimensions = self.modifiers(), self._specifier(), self.dimensions()
        name = syntax.Name("", of.span) if self.text in (",", ")") else self.name()
        declarator = syntax.Declarator(
            name, self.dimensions() + dimensions, None, (), None, name.span
        )
        return syntax.Parameter(modifiers, of, declarator, self.since(start))

    def _declared_variables(
        self, start: int, modifiers: tuple[str, ...], of: syntax.Type, sizes: syntax.Dimensions
    ) -> syntax.Variables:
        """variables = specifier dimensions (declarator ("," declarator)*)? ";" """
        declarators = [] if self.text == ";" else [self._declared(sizes)]
        while declarators and self.accept(","):
            declarators.append(self._declared(sizes))
        span = self.since(start)
        self.semicolon()
        return syntax.Variables(modifiers, of, tuple(declarators), span)

    def _declared(self, of_type: syntax.Dimensions) -> syntax.Declarator:
        """declarator = name dimensions ("=" initializer)?"""
        start = self.position
        name, dimensions = self.name(), self.dimensions() + of_type
        value = self.bounded(self.initializer) if self.accept("=") else None
        return syntax.Declarator(name, dimensions, None, (), value, self.since(start))

    # Statements

    def attributes(self) -> syntax.Attributes:
        return ()

    def _starts_function(self) -> bool:
        """A function inside a function shows that a brace is missing before it."""
        if self.text not in BUILT_IN_TYPES or self.peek(2) != "(" or not self.peek().isidentifier():
            return False
        ahead = self.texts[self.position : self.position + _LOOKAHEAD]
        return next((each for each in ahead if each in ("{", ";")), "") == "{"

    def _starts_declaration(self) -> bool:
        if self.text == "struct" or self._starts_precision() or self._starts_qualifier():
            return True
        is_type = self.text in BUILT_IN_TYPES and self.text in self.reserved
        after = self._after_type()
        return after.isidentifier() or (is_type and after in (";", END))

    def _after_type(self) -> str:
        """What follows this word and the ``[...]`` behind it, or ``END`` if that is too far."""
        if not self.text.isidentifier():
            return END
        depth = 0
        for text in self.texts[self.position + 1 : self.position + _LOOKAHEAD]:
            if not depth and text != "[":
                return text
            depth += (text == "[") - (text == "]")
        return END

    # Expressions

    def _value(self) -> syntax.Expression:
        return self.nested(self._assignment)

    def _binary(self, lowest: int) -> syntax.Expression:
        """Adds ``^^`` to the loosest operators. The others have the precedence of HLSL's."""
        return self._logical(("||", "^^", "&&")) if lowest == 1 else super()._binary(lowest)

    def _logical(self, symbols: Sequence[str]) -> syntax.Expression:
        """logical = tighter (symbol tighter)*, for the first of ``symbols``"""
        if not symbols:
            return super()._binary(_BITWISE_OR)
        start, result = self.position, self._logical(symbols[1:])
        while self.accept(symbols[0]):
            result = syntax.Binary(
                symbols[0], result, self._logical(symbols[1:]), self.since(start)
            )
        return result

    def _starts_array(self) -> bool:
        return False

    def _starts_cast(self) -> bool:
        if self.peek() in BUILT_IN_TYPES and self.peek() in self.reserved and self.peek(2) == ")":
            note = f"call the type instead, as in {self.peek()}(x)"
            raise self.syntax_error("GLSL has no casts", self.span, note)
        return False

    def _primary(self) -> syntax.Expression:
        """primary = "(" expression ")" | type dimensions arguments | name arguments? | literal"""
        start = self.position
        if self._after_type() == "(" and self.peek() == "[":
            of, dimensions = self.type_name(), self.dimensions()
            items = syntax.InitializerList(self.arguments(), self.since(start))
            return syntax.Cast(of, dimensions, items, items.span)
        is_type = self.text in BUILT_IN_TYPES or UNSUPPORTED_TYPES.fullmatch(self.text)
        if is_type and self.peek() == "(":
            of = self.type_name()
            return syntax.Call(syntax.Name(of.name, of.span), self.arguments(), self.since(start))
        if self.text == "bool" and self.peek(2) == "=":
            raise unsupported("declarations in conditions", self.span)
        if self.accept("("):
            result = self.expression()
            self.expect(")")
            return result
        if not self.text.isidentifier() or self.text in self.reserved:
            return self._literal()
        name = self.name()
        return syntax.Call(name, self.arguments(), self.since(start)) if self.text == "(" else name
