"""Turns text into a syntax tree.

``sections`` finds the directives in a text, ``preprocessor`` executes them using ``macros``
and ``conditions``, and a recursive-descent parser reads the tokens that result. The parser is built
up through ``cursor``, ``expressions``, ``declarations`` and ``statements``; each of its methods is
named for the rule of the grammar that its docstring shows.
"""

from shaderun.diagnostics import Error
from shaderun.hlsl.parser.cursor import END
from shaderun.hlsl.parser.preprocessor import preprocess
from shaderun.hlsl.parser.statements import Parser
from shaderun.hlsl.syntax import Module
from shaderun.hlsl.unit import Unit


def parse(unit: Unit) -> Module:
    """Preprocess and parse a unit. Raises ``Error`` if a syntax error loses a declaration."""
    preprocessor = preprocess(unit)
    parser = Parser(preprocessor.tokens)
    parser.macro_names = preprocessor.macros
    declarations = parser.declarations(END)
    if parser.is_damaged:
        raise Error(*parser.errors)
    inclusions = tuple(preprocessor.inclusions.values())
    return Module(declarations, inclusions, tuple(preprocessor.diagnostics), tuple(parser.errors))
