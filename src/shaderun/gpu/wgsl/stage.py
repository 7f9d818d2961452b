"""Declares what the shaders of all stages share: their bindings, and the varyings between them.

Group 0 holds the frame's data (frame.wgsl), and at bindings 0 and 1 a window on it for each
stage: a header, then the uniforms. Those that differ between the instances of a draw, or do not fit
the window, are read from ``rows``. Group 1 holds the draw's points or lines at bindings 0 and 1,
and then the textures and buffers of both stages. A dispatch is bound like a vertex stage. A
deferred draw has a group 1 for each stage, with its shaded vertices at binding 0.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shaderun import ir
from shaderun.gpu.wgsl.sampling import TextureUnit
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.ir import Interpolation, nodes

HEADER = struct.Struct("<2I2f4I4fI12x")
"""The members of ``Header`` in frame.wgsl."""
UNIFORM_WINDOW = 16384
"""The bytes of a uniform buffer that every device can bind."""

_SYSTEM_INPUTS = (ir.POSITION, ir.FRONT_FACING)


class DeviceFeatures(NamedTuple):
    """What a shader may rely on in the device."""

    tests_depth_early: bool
    like_direct3d: bool
    """Whether coarse derivatives start from a quad's top left, and a NaN coordinate reads as 0."""


@dataclass(frozen=True)
class BoundProgram:
    """A program, with the layout of its uniforms and textures."""

    program: ir.Program
    instances_differ: bool
    units: tuple[TextureUnit, ...]
    features: DeviceFeatures

    @property
    def window_vectors(self) -> int:
        """How many vectors of uniforms follow the header; 0 if they are read from ``rows``."""
        vectors = math.ceil(self.program.uniform_words / 4)
        fits = HEADER.size + 16 * vectors <= UNIFORM_WINDOW
        return vectors if fits and not self.instances_differ else 0

    def word(self, index: str) -> str:
        """The expression that reads the uniform word at this index expression."""
        if self.window_vectors:
            return f"block.words[{index} / 4u][{index} % 4u]"
        row = f"instance * {self.program.uniform_words}u + " if self.instances_differ else ""
        return f"rows[block.header.first_row + {row}{index}]"

    def shader(self, entry_point: Sequence[str]) -> str:
        binding = 1 if self.program.stage is ir.Stage.FRAGMENT else 0
        vectors = max(self.window_vectors, 1)
        return "\n".join(
            [
                snippet("frame"),
                snippet("arithmetic"),
                snippet("derivatives"),
                *([snippet("texels"), snippet("levels")] if self.units else []),
                *([snippet("anisotropy")] if any(x.tap_offsets for x in self.units) else []),
                f"const LIKE_DIRECT3D = {str(self.features.like_direct3d).lower()};",
                f"struct Block {{ header: Header, words: array<vec4u, {vectors}> }}",
                f"@group(0) @binding({binding}) var<uniform> block: Block;",
                *(text for unit in self.units for text in unit.declarations()),
                *entry_point,
            ]
        )


class Varyings:
    """The fragment program's inputs that the vertex program supplies, packed four to a location.

    wgpu cannot turn depth clipping off. So with ``carries_depth`` the rasterizer is given a depth
    that it never clips, and the fragment shader works out the real one from z and w.
    If they are ``stored``, the vertex shader also writes them to a buffer, for a deferred draw.
    """

    def __init__(
        self, vertex: ir.Program, fragment: BoundProgram, carries_depth: bool, stored: bool
    ) -> None:
        supplied = [
            each
            for each in fragment.program.inputs
            if each.port in vertex.outputs and each.port.semantic not in _SYSTEM_INPUTS
        ]
        self.locations: list[list[nodes.Input]] = []
        for interpolation in Interpolation:
            alike = [each for each in supplied if each.interpolation is interpolation]
            self.locations += (alike[start : start + 4] for start in range(0, len(alike), 4))
        self.carries_instance = fragment.instances_differ or stored
        self.carries_depth, self.stored = carries_depth, stored

    def __len__(self) -> int:
        return len(self.locations) + self.carries_instance + self.carries_depth

    def declaration(self) -> Iterator[str]:
        yield "struct Varyings {"
        # Passes that draw an object again must find the depths that the first one left.
        yield "@builtin(position) @invariant position: vec4f,"
        for location, (first, *_) in enumerate(self.locations):
            kind = "vec4u" if first.interpolation is Interpolation.FLAT else "vec4f"
            yield f"@location({location}) @interpolate({first.interpolation}) at{location}: {kind},"
        if self.carries_instance:
            yield f"@location({len(self.locations)}) @interpolate(flat) instance: u32,"
        if self.carries_depth:
            yield f"@location({len(self) - 1}) zw: vec2f,"
        yield "}"

    def members(self) -> Iterator[tuple[nodes.Input, str]]:
        for location, members in enumerate(self.locations):
            for component, member in enumerate(members):
                yield member, f"varyings.at{location}[{component}]"
