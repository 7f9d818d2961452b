"""Reads ``param_named`` and similar lines. ``constants`` applies them to a program."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from shaderun.diagnostics import UNSUPPORTED, Error, Span, limit_exceeded, suggest, warning
from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS, Argument
from shaderun.ogre.declarations.passes import MAX_LIGHTS
from shaderun.ogre.script import Arguments, Log, Property, Word, logging_to

MAX_ASSIGNMENTS = 1024
MAX_NUMBERS = 1 << 16
"""In one constant."""

_TYPE = re.compile(r"(float|int|uint|double|bool|matrix)([0-9x\[\]]*)")
ASSIGNING_LINES = ("param_named", "param_named_auto", "param_indexed", "param_indexed_auto")


class Auto(NamedTuple):
    """An entry of ``AUTO_CONSTANTS``, with the number that follows its name."""

    name: str
    argument: float = 0

    @property
    def is_custom(self) -> bool:
        """Ogre writes a custom parameter only if the application has given its value."""
        return "custom" in self.name

    def __str__(self) -> str:
        return f"{self.name} {self.argument:g}" if self.argument else self.name


Value = tuple[float, ...] | Auto


class Assignment(NamedTuple):
    """The target is a name, perhaps with an index, or the number of a register.

    Numbers are padded to registers of four. Those of ``shared`` parameters are not, and a program
    ignores the shared parameters that it does not declare.
    """

    target: str | int
    value: Value
    span: Span
    shared: bool = False
    size: int = 0
    """The number of scalars in its type. Those that were not written are zero."""
    base: str = ""
    """The start of its type's name, such as ``float`` or ``int``."""


FindShared = Callable[[Word], Iterable[Assignment]]


def read_assignments(
    properties: Sequence[Property], find_shared: FindShared, log: Log
) -> Iterator[Assignment]:
    if len(properties) > MAX_ASSIGNMENTS:
        place = properties[-1].name.span
        raise limit_exceeded("the number of constants that are set", MAX_ASSIGNMENTS, place)
    for given in properties:
        with logging_to(log):
            if given.name.text == "shared_params_ref":
                yield from find_shared(Arguments(given).word())
            elif given.name.text != "use_linear_colours":
                yield _assignment(Arguments(given))
            elif Arguments(given).flag():
                message = "shaderun cannot run 'use_linear_colours' yet, and draws without it"
                log.append(warning(UNSUPPORTED, message, given.name.span))


def read_shared(properties: Iterable[Property], log: Log) -> Iterator[Assignment]:
    """``shared_param_named name type [[length]] [values]``"""
    for given in properties:
        with logging_to(log):
            _require_one_of(given.name, ("shared_param_named", "param_named"))
            arguments = Arguments(given)
            name = arguments.word()
            _type(arguments)
            words = [word for word in arguments.rest() if not word.text.startswith("[")]
            values = _values(Arguments(Property(given.name, tuple(words))), MAX_NUMBERS)
            yield Assignment(name.text, values, name.span, shared=True)


def _assignment(arguments: Arguments) -> Assignment:
    line = arguments.name
    _require_one_of(line, ASSIGNING_LINES)
    target: str | int
    if "indexed" in line.text:
        target, span = arguments.count(), line.span
    else:
        target, span, _ = arguments.word("the name of a constant")
    if line.text.endswith("_auto"):
        return Assignment(target, _auto(arguments), span)
    base, size = _type(arguments)
    if not arguments:
        raise arguments.rejection("is missing its values", line)
    return Assignment(target, _values(arguments, size), span, size=size, base=base)


def _require_one_of(line: Word, known: tuple[str, ...]) -> None:
    if line.text not in known:
        message = f"'{line.text}' is not a way to set a constant"
        raise Error(warning("unknown-attribute", message, line.span, *suggest(line.text, known)))


def _type(arguments: Arguments) -> tuple[str, int]:
    """The base of a type such as ``float3``, ``matrix4x4`` or ``float2[8]``, and its size."""
    word = arguments.word("a type")
    found = _TYPE.fullmatch(word.text)
    if not found:
        raise arguments.rejection(f"needs a type such as float4, not '{word.text}'", word)
    size = math.prod(map(float, re.findall("[0-9]+", found[2])))
    if not size <= MAX_NUMBERS:
        raise limit_exceeded("the size of a constant", MAX_NUMBERS, word.span)
    return found[1], int(size)


def _values(arguments: Arguments, size: int) -> tuple[float, ...]:
    def value() -> float:
        is_flag = arguments.is_next("true", "false", "on", "off")
        return float(arguments.flag()) if is_flag else arguments.number()

    return tuple(value() for _ in range(min(size, len(arguments))))


def _auto(arguments: Arguments) -> Auto:
    word = arguments.word("the name of an auto-constant")
    name = word.text.lower()
    if name not in AUTO_CONSTANTS:
        message = f"'{word.text}' is not one of Ogre's auto-constants"
        notes = suggest(name, AUTO_CONSTANTS)
        raise Error(warning("unknown-auto-constant", message, word.span, *notes))
    kind = AUTO_CONSTANTS[name]
    optional = kind is Argument.OPTIONAL_INDEX or name.endswith("viewproj_matrix")
    match kind:
        case Argument.INDEX | Argument.OPTIONAL_INDEX if arguments or not optional:
            return Auto(name, arguments.count(None if "custom" in name else MAX_LIGHTS))
        case Argument.FACTOR:
            return Auto(name, arguments.number(1.0))
        case Argument.PERIOD:
            return Auto(name, arguments.number())
    return Auto(name)
