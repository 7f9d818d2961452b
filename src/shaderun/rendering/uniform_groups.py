"""A group of an engine's uniforms that change together: the view's, a light's, the objects'.

Each group packs its own uniforms into an otherwise zero block, and keeps it. A draw's block is
the bitwise OR of its material's and its groups', so a frame pays only for what has changed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.pipeline import UniformValue, pack_uniforms

Uniforms = Mapping[str, UniformValue | Callable[[Any], UniformValue]]
"""A value that is a function is called with the group, if a program reads it."""


class UniformGroup:
    def __init__(self, values: Uniforms) -> None:
        self._values = values
        self._blocks: WeakKeyDictionary[ir.Program, NDArray[np.uint32]] = WeakKeyDictionary()

    def add_to(
        self, uniforms: NDArray[np.uint32], program: ir.Program, wanted: frozenset[str]
    ) -> NDArray[np.uint32]:
        """``wanted`` names the uniforms of the program that the engine supplies."""
        if self._values.keys().isdisjoint(wanted):
            return uniforms
        block = self._blocks.get(program)
        if block is None:
            block = self._blocks[program] = pack_uniforms(program, self._value_of)
        return uniforms | block

    def _value_of(self, uniform: ir.Uniform) -> UniformValue | None:
        value = self._values.get(uniform.name)
        return value(self) if callable(value) else value
