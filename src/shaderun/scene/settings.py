"""Checks the values of a scene's settings, for scene files and Python assignments alike.

A reader takes what the user wrote and returns it in the form that the engines expect, or raises
``ValueError`` with a description of what it should have been.
"""

from __future__ import annotations

import math
import os
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from numbers import Real
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

from shaderun import assets
from shaderun.configuration import unknown_key
from shaderun.diagnostics import Error, error, limit_exceeded
from shaderun.pipeline import MAX_TARGET_SIZE

Vector = tuple[float, float, float]
Matrix = tuple[tuple[float, ...], ...]
Reader = Callable[[Any], Any]
Part = TypeVar("Part")

NOT_A_SETTING = {"setting": False}
"""The metadata of a field that is neither checked nor part of a scene file."""


class Setting(NamedTuple):
    """How a field of a scene is checked, and how a scene file spells it.

    ``holds`` is the class of the value or of its items, unless those are plain numbers or text: a
    class of the scene, or ``Material``, ``Mesh``, ``Texture`` or ``Path``. A field with an ``item``
    is a list, which a scene file writes as one ``[[item]]`` table for each element.
    """

    read: Reader
    holds: type | None = None
    item: str | None = None


def _settings_of(kind: type) -> Mapping[str, Setting]:
    settings = (each for each in fields(kind) if each.metadata != NOT_A_SETTING)
    return {each.name: _setting(each.name, each.type) for each in settings}


settings_of: Callable[[type], Mapping[str, Setting]] = cache(_settings_of)
"""The settings of a dataclass, by the names of their fields."""


def _setting(name: str, annotation: Any) -> Setting:
    """A field's type says how it is checked, unless it is ``Annotated`` with a ``Setting``."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return cast(Setting, arguments[1])
    if origin is Literal:
        return Setting(one_of(*arguments))
    if origin is list:
        read, holds, _ = _setting(name, arguments[0])
        return Setting(list_of(read), holds, name.removesuffix("s"))
    if NoneType in arguments:
        read, holds, _ = _setting(name, arguments[0])
        return Setting(optional(read), holds)
    if is_dataclass(annotation):
        return Setting(partial(read_part, cast(type, annotation)), cast(type, annotation))
    return Setting({float: number, bool: flag, str: text, Vector: vector}[annotation])


def read_setting(settings: Mapping[str, Setting], name: str, value: object) -> Any:
    if name not in settings:
        raise unknown_key(name, settings)
    try:
        return settings[name].read(value)
    except ValueError as expected:
        message = f"'{name}' must be {expected}, not {reprlib.repr(value)}"
        raise error("bad-value", message) from None


def read_part(kind: type[Part], value: object) -> Part:
    """A checked camera, fog or tolerance, from an instance or from a table of its settings."""
    given = vars(value) if isinstance(value, kind) else value
    if not isinstance(given, Mapping):
        raise ValueError(f"a shaderun.{kind.__name__}")
    known = settings_of(kind)
    checked = {name: read_setting(known, name, each) for name, each in given.items()}
    for name in known:
        if name not in checked and not hasattr(kind, name):
            raise error("missing-key", f"a {kind.__name__.lower()} needs a '{name}'")
    return kind(**checked)


class Checked:
    """Checks each setting on assignment, so that a mistake is raised at the line that made it."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __setattr__(self, name: str, value: object) -> None:
        known = settings_of(type(self))
        if name in known or (name[0] != "_" and name not in self.__dataclass_fields__):
            value = read_setting(known, name, value)
        super().__setattr__(name, value)


def anything(value: object) -> object:
    return value


def optional(reader: Reader) -> Reader:
    return lambda value: None if value is None else reader(value)


def instance_of(kind: type | UnionType, description: str) -> Reader:
    def read(value: object) -> object:
        if not isinstance(value, kind):
            raise ValueError(description)
        return value

    return read


def one_of(*choices: str | int) -> Reader:
    def read(value: object) -> object:
        if type(value) is not type(choices[0]) or value not in choices:
            raise ValueError(" or ".join(map(repr, choices)))
        return value

    return read


def list_of(reader: Reader) -> Reader:
    """A single item is accepted as a list of one."""
    return lambda value: [reader(each) for each in (value if _is_list(value) else [value])]


def between(low: float, high: float, description: str) -> Reader:
    def read(value: Any) -> float:
        if not _is_number(value) or not low <= value <= high:
            raise ValueError(description)
        return float(value)

    return read


_LARGEST, _SMALLEST = 1e30, 1e-30  # Well inside the range of the floats that shaders use.
number = between(-_LARGEST, _LARGEST, "a number")
positive = between(_SMALLEST, _LARGEST, "a number above 0")
angle = between(1e-6, math.nextafter(180, 0), "an angle in degrees, above 0 and below 180")
flag = instance_of(bool, "true or false")
text = instance_of(str, "text in quotes")
table = instance_of(Mapping, "a table")


def vector(value: Any) -> Vector:
    try:
        x, y, z = value
        return number(x), number(y), number(z)
    except (TypeError, ValueError):
        raise ValueError("three numbers, such as [0, 1, 0]") from None


def direction(value: object) -> Vector:
    if not any(result := vector(value)):
        raise ValueError("a direction, with a number other than 0")
    return result


def scale(value: object) -> Vector:
    return vector((value,) * 3 if _is_number(value) else value)


def matrix(value: Any) -> Matrix:
    """Rows, for column vectors. The last row may be left out."""
    try:
        rows = [(number(x), number(y), number(z), number(w)) for x, y, z, w in value]
        if len(rows) >= 3 and rows[3:] in ([], [(0, 0, 0, 1)]):
            return *rows[:3], (0.0, 0.0, 0.0, 1.0)
    except (TypeError, ValueError):
        pass
    raise ValueError("four rows of four numbers, of which the last is [0, 0, 0, 1]")


def color_and_alpha(value: Any) -> tuple[float, ...]:
    try:
        parts = assets.as_numbers(value) if isinstance(value, str) else value
        if len(parts) in (3, 4):
            return tuple(map(number, parts))
    except (Error, TypeError, ValueError):
        pass
    raise ValueError('a colour, such as [1, 0.5, 0] or "#ff8800"')


def color(value: object) -> tuple[float, ...]:
    return color_and_alpha(value)[:3]


def size(value: Any) -> tuple[int, int]:
    if not _is_list(value) or len(value) != 2 or not all(map(_is_count, value)):
        raise ValueError("a width and a height in pixels, such as [512, 512]")
    if max(value) > MAX_TARGET_SIZE:
        raise limit_exceeded("the picture's width or height", MAX_TARGET_SIZE)
    return int(value[0]), int(value[1])


def count(value: Any) -> int:
    if not _is_count(value):
        raise ValueError("a whole number from 1")
    return int(value)


def index(value: Any) -> int:
    if not _is_number(value) or not _is_count(value + 1):
        raise ValueError("a whole number from 0")
    return int(value)


def layer(value: Any) -> int:
    if not _is_number(value) or value not in range(32):
        raise ValueError("a whole number from 0 to 31")
    return int(value)


def paths(value: object) -> list[Path]:
    """Without duplicates."""
    read = list_of(instance_of(str | os.PathLike, "the path of a file or folder"))
    return list(dict.fromkeys(map(Path, read(value))))


def environment(value: object) -> str | Path:
    if not isinstance(value, str | os.PathLike):
        raise ValueError('"sky" or the path of a panorama')
    return value if isinstance(value, str) and value in ("sky", *assets.PATTERNS) else Path(value)


def reflections(value: object) -> tuple[float, ...] | str | Path:
    is_color = _is_list(value) or (isinstance(value, str) and value.startswith("#"))
    try:
        return color(value) if is_color else environment(value)
    except ValueError:
        raise ValueError('a colour, "sky" or the path of a panorama') from None


def _is_number(value: object) -> bool:
    return type(value) in (float, int) or (isinstance(value, Real) and not isinstance(value, bool))


def _is_count(value: Any) -> bool:
    return _is_number(value) and value >= 1 and value % 1 == 0


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
