"""Writes the two shaders that stand in for a deferred draw's fragment shader."""

from __future__ import annotations

from collections.abc import Iterator
from string import Template

from shaderun.gpu.states import STORAGE_FORMATS
from shaderun.gpu.wgsl.fragment import Rasterization, fragment_function
from shaderun.gpu.wgsl.operations import literal
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.gpu.wgsl.stage import BoundProgram, Varyings
from shaderun.ir import Interpolation, Type
from shaderun.pipeline import Format

TILE = 8
"""The side of the square of pixels that a workgroup shades."""
BINDINGS = 0, 1, 900, 901
"""Those of the shaded vertices, the indices, the visibility buffer and the colour target."""


def visibility_shader(bound: BoundProgram, varyings: Varyings) -> str:
    """The fragment shader that fills the visibility buffer."""
    shader = bound.shader([*varyings.declaration(), snippet("visibility")])
    return f"enable primitive_index;\n{shader}"


def deferred_shader(bound: BoundProgram, varyings: Varyings, color: Format) -> str:
    """The compute shader that runs the fragment program."""
    kernel = Template(snippet("deferred")).substitute(
        visibility=BINDINGS[2],
        color=BINDINGS[3],
        tile=f"{TILE}u",
        format=STORAGE_FORMATS[color],
        has_bytes=literal(color in (Format.RGBA8, Format.SRGB8), Type.BOOL),
        is_srgb=literal(color is Format.SRGB8, Type.BOOL),
    )
    shade = fragment_function(bound, varyings, Rasterization())
    return bound.shader([*shade, *_interpolation(varyings), kernel])


def _interpolation(varyings: Varyings) -> Iterator[str]:
    yield "fn interpolate("
    yield "a: Varyings, b: Varyings, c: Varyings, perspective: vec3f, linear: vec3f"
    yield ") -> Varyings {"
    yield "var varyings = a;"
    for location, (first, *_) in enumerate(varyings.locations):
        if first.interpolation is not Interpolation.FLAT:
            corners = ", ".join(f"{corner}.at{location}" for corner in "abc")
            yield f"varyings.at{location} = blend_corners({corners}, {first.interpolation});"
    yield "return varyings;"
    yield "}"
