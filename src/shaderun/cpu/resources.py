"""Caches the back end's form of each geometry, texture and program while the original lives."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from shaderun import ir
from shaderun.assets import Texture
from shaderun.cpu.geometry import InputLayout, PreparedGeometry
from shaderun.cpu.sampling.atlas import Atlas, Margins
from shaderun.cpu.variants import Read, texture_reads
from shaderun.pipeline import Geometry


class Reflection(NamedTuple):
    """A program's inputs, and for each texture read the number of its binding."""

    inputs: InputLayout
    reads: list[tuple[int, Read]]


class Resources:
    """Two threads may make the same item at once. With ``setdefault``, both use the first one."""

    def __init__(self) -> None:
        self._geometry: WeakKeyDictionary[Geometry, PreparedGeometry] = WeakKeyDictionary()
        self._atlases: WeakKeyDictionary[Texture, dict[Margins, Atlas]] = WeakKeyDictionary()
        self._reflections: WeakKeyDictionary[ir.Program, Reflection] = WeakKeyDictionary()

    def geometry(self, geometry: Geometry) -> PreparedGeometry:
        known = self._geometry
        return known.get(geometry) or known.setdefault(geometry, PreparedGeometry(geometry))

    def atlas(self, texture: Texture, margins: Margins) -> Atlas:
        known = self._atlases.setdefault(texture, {})
        return known.get(margins) or known.setdefault(margins, Atlas.of_texture(texture, margins))

    def reflection(self, program: ir.Program) -> Reflection:
        if program not in self._reflections:
            inputs = tuple((each.port, each.type) for each in program.inputs)
            reads = [(program.textures.index(slot), read) for slot, read in texture_reads(program)]
            self._reflections[program] = Reflection(inputs, reads)
        return self._reflections[program]
