"""The decorator that makes a node of a tree."""

from collections import namedtuple
from typing import TypeVar, cast, dataclass_transform

Node = TypeVar("Node")


@dataclass_transform(frozen_default=True)
def node(template: type[Node]) -> type[Node]:
    """Turns a class into a named tuple that type checkers see as a frozen dataclass.

    A named tuple is much faster to define and to build than a dataclass. ``NamedTuple`` will not
    do, because mypy compares tuples by structure and hangs on mutually recursive ones.
    """
    members = dict(vars(template))
    fields = list(template.__annotations__)
    defaults = [members.pop(field) for field in fields if field in members]
    del members["__dict__"], members["__weakref__"]
    base = namedtuple(template.__name__, fields, defaults=defaults)  # type: ignore[misc]
    return cast(type[Node], type(template.__name__, (base,), {**members, "__slots__": ()}))
