"""Parses the ``Properties`` block."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from shaderun.unity.shaderlab.scanner import Scanner
from shaderun.unity.shaderlab.tree import Attribute, Property, PropertyType

_TYPES: Mapping[str, PropertyType] = {
    "Float": "float",
    "Range": "float",
    "Int": "float",
    "Integer": "float",
    "Color": "color",
    "Vector": "vector",
    "2D": "2d",
    "Rect": "2d",
    "Any": "2d",
    "2DArray": "2d_array",
    "3D": "3d",
    "Cube": "cube",
    "CubeArray": "cube",
}


def parse_properties(scanner: Scanner) -> Iterator[Property]:
    """'{' { property } '}'"""
    for _ in scanner.block():
        attributes = []
        while scanner.next.key == "[":
            attributes.append(_attribute(scanner))
        if scanner.next.key != "}":  # A last `[Space]` decorates nothing.
            yield _property(scanner, tuple(attributes))


def _attribute(scanner: Scanner) -> Attribute:
    """'[' name ['(' text ')'] ']'"""
    name, _, rest = scanner.bracketed().partition("(")
    arguments = (each.strip() for each in rest.rstrip().removesuffix(")").split(","))
    return Attribute(name.strip().lower(), tuple(filter(None, arguments)))


def _property(scanner: Scanner, attributes: tuple[Attribute, ...]) -> Property:
    """name '(' string ',' type ')' '=' default"""
    span = scanner.name()
    scanner.expect("(")
    label = scanner.string()
    scanner.expect(",")
    word = scanner.next.key
    kind = scanner.choice(_TYPES)
    bounds = _range(scanner) if word == "range" else None
    if kind == "vector" and scanner.accept(","):
        scanner.number()  # How many of the four components the inspector shows.
    scanner.expect(")")
    scanner.expect("=")
    default = _default(scanner, kind)
    return Property(span.text, label, kind, default, bounds, attributes, span, word)


def _range(scanner: Scanner) -> tuple[float, float]:
    """'(' number ',' number ')'"""
    scanner.expect("(")
    low = scanner.number()
    scanner.expect(",")
    high = scanner.number()
    scanner.expect(")")
    return low, high


def _default(scanner: Scanner, kind: PropertyType) -> tuple[float, ...] | str:
    """vector | string ['{' options '}']"""
    if kind == "float":
        return scanner.vector(scanner.number)[:1]
    if kind in ("color", "vector"):
        numbers = scanner.vector(scanner.number)[:4]
        return numbers + (0.0, 0.0, 0.0, 1.0)[len(numbers) :]
    name = scanner.string()
    if scanner.next.key == "{":
        scanner.skip_block()  # Options such as TexGen, which Unity ignores.
    return name
