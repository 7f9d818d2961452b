"""Reads the signatures of built-in functions, which are written as in the specification."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from shaderun import ir
from shaderun.glsl.types import BUILT_IN_TYPES
from shaderun.glsl.versions import ALWAYS, Feature
from shaderun.hlsl.intrinsics import Overload
from shaderun.hlsl.types import BOOL, FLOAT, INT, UINT, Type, vector

Build = Callable[..., Sequence[ir.Value]]
Implementation = Callable[[Sequence[Type]], Build]
"""Takes the types of the parameters that are not ``out``."""

_GENERIC = {"genType": FLOAT, "genIType": INT, "genUType": UINT, "genBType": BOOL}
_VECTORS = {"vec": FLOAT, "ivec": INT, "uvec": UINT, "bvec": BOOL}


class BuiltIn(NamedTuple):
    """One overload. ``stage`` is the only one that may call it, if there is such a limit."""

    overload: Overload
    feature: Feature = ALWAYS
    stage: ir.Stage | None = None


def expand(signatures: str, implementation: Implementation) -> Iterator[Overload]:
    """The overloads of a list such as ``genType(genType, float); bool(bvec)``.

    The generic types of a signature all have the same length. ``out`` marks the last parameters.
    """
    for signature in signatures.split(";"):
        result, _, listed = signature.strip().removesuffix(")").partition("(")
        words = [each.split() for each in listed.split(",")]
        names = {result, *(each[-1] for each in words)}
        lengths = (2, 3, 4) if names & _VECTORS.keys() else (1, 2, 3, 4)
        for length in lengths if names - BUILT_IN_TYPES.keys() else (1,):
            inputs = tuple(_type(each[0], length) for each in words if len(each) == 1)
            outputs = tuple(_type(each[1], length) for each in words if len(each) == 2)
            yield Overload(inputs, _type(result, length), implementation(inputs), outputs)


def _type(name: str, length: int) -> Type:
    if name in BUILT_IN_TYPES:
        return BUILT_IN_TYPES[name][0]
    return vector(_GENERIC.get(name) or _VECTORS[name], length)
