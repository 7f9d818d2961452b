"""Reads the arguments of properties as forgivingly as Ogre does.

A property that cannot be read is logged and has no effect; the rest of its block still counts.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, NoReturn

from shaderun.diagnostics import Diagnostic, Error, limit_exceeded, suggest, warning
from shaderun.ogre.script.syntax import Block, Property, Word

Log = list[Diagnostic]

# Whatever follows the number is ignored, so that "0.5," and "1.0f" are numbers.
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_LARGEST_FLOAT = 3.4028234e38
_MOST_HINTS = 20
_FLAGS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class Arguments:
    """A cursor over a property's words. Each method raises a warning if they do not fit."""

    def __init__(self, given: Property) -> None:
        self.name = given.name
        self._incomplete = given.incomplete
        self._words = list(reversed(given.arguments))
        self.warnings: Log = []
        """About single words, which leave the rest of the line in force."""

    def __len__(self) -> int:
        """The number of words that are left."""
        return len(self._words)

    def word(self, wanted: str = "a name") -> Word:
        if not self._words:
            raise self.rejection(f"is missing {wanted}", self.name)
        return self._words.pop()

    def rest(self) -> list[Word]:
        return [self.word() for _ in range(len(self))]

    def is_next(self, *keywords: str) -> bool:
        return bool(self._words) and self._words[-1].text in keywords

    def take(self, keyword: str) -> bool:
        """Step over the next word if it is this one."""
        found = self.is_next(keyword)
        if found:
            self._words.pop()
        return found

    def choice(self, options: Collection[str]) -> str:
        wanted = f"one of {', '.join(options)}"
        word = self.word(wanted)
        if word.text not in options:
            raise self.rejection(f"needs {wanted}, not '{word.text}'", word)
        return word.text

    def flag(self) -> bool:
        return _FLAGS[self.choice(_FLAGS)]

    def at_number(self) -> bool:
        return bool(self._words and _NUMBER.match(self._words[-1].text))

    def number(self, default: float | None = None) -> float:
        """With a ``default``, the number may be left out."""
        if default is not None and not self._words:
            return default
        word = self.word("a number")
        if found := _NUMBER.match(word.text):
            return min(max(float(found[0]), -_LARGEST_FLOAT), _LARGEST_FLOAT)
        raise self.rejection(f"needs a number, not '{word.text}'", word)

    def numbers(self, count: int) -> tuple[float, ...]:
        return tuple(self.number() for _ in range(count))

    def count(self, limit: int | None = None) -> int:
        """A whole number from zero up."""
        count = max(0, int(self.number()))
        if limit is not None and count > limit:
            raise limit_exceeded(f"the number in '{self.name.text}'", limit, self.name.span)
        return count

    def color(self) -> tuple[float, ...]:
        return (*self.numbers(3), self.number(1.0))

    def pass_over(self, word: Word, wanted: str, known: Iterable[str]) -> None:
        message = f"'{self.name.text}' needs {wanted}, not '{word.text}'"
        notes = *hint(word.text, known, self.warnings), "the rest of the line still applies"
        self.warnings.append(warning("bad-argument", message, word.span, *notes))

    def rejection(self, complaint: str, word: Word) -> Error:
        if self._incomplete:  # The cause has been logged.
            return Error()
        message = f"'{self.name.text}' {complaint}"
        return Error(warning("bad-argument", message, word.span, "Ogre ignores the line"))


Attributes = Mapping[str, Callable[[Arguments], object]]
"""A reader for each attribute: it gives the field of that name, or a dict of several fields."""


def apply_attributes(
    properties: Iterable[Property], attributes: Attributes, kind: str, log: Log
) -> dict[str, Any]:
    """The fields that the properties set. A later property overrides an earlier one."""
    fields: dict[str, Any] = {}
    for given in properties:
        name = given.name
        if name.text not in attributes:
            message = f"'{name.text}' is not an attribute of a {kind}"
            notes = hint(name.text, attributes, log)
            log.append(warning("unknown-attribute", message, name.span, *notes))
            continue
        with logging_to(log):
            arguments = Arguments(given)
            value = attributes[name.text](arguments)
            if arguments:
                raise arguments.rejection("has too many arguments", arguments.word())
            log += arguments.warnings
            fields.update(value if isinstance(value, dict) else {name.text: value})
    return fields


def allowed_children(block: Block, kinds: Collection[str], log: Log) -> list[Block]:
    """The blocks inside that are of these kinds. Any other is logged."""
    for child in block.children:
        if child.kind.text not in kinds:
            message = f"a '{child.kind.text}' block has no place in a {block.kind.text}"
            notes = hint(child.kind.text, kinds, log)
            log.append(warning("unknown-attribute", message, child.kind.span, *notes))
    return [child for child in block.children if child.kind.text in kinds]


def hint(name: str, known: Iterable[str], log: Log) -> tuple[str, ...]:
    """The name that was meant. Comparing is slow, so a script full of mistakes gets few hints."""
    if len(log) >= _MOST_HINTS:
        return ()
    return suggest(name, islice((each for each in known if abs(len(each) - len(name)) < 5), 200))


@contextmanager
def logging_to(log: Log, errors_too: bool = False) -> Iterator[None]:
    """Leaves the block when a warning is raised in it, and logs that."""
    try:
        yield
    except Error as problem:
        if not errors_too and any(each.severity == "error" for each in problem.diagnostics):
            raise
        log += problem.diagnostics


def needs_block(arguments: Arguments) -> NoReturn:
    """The reader of a block's heading that stands as a property."""
    raise arguments.rejection("needs '{ }' after it", arguments.name)


def ignored(arguments: Arguments) -> dict[str, Any]:
    """The reader of an attribute that cannot change a picture of ours."""
    arguments.rest()
    return {}
