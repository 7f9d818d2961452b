"""Writes the two shaders that stand in for a deferred draw's fragment shader."""

from __future__ import annotations

from collections.abc import Iterator
from string import Template

from shaderun.gpu.wgsl.fragment import Rasterization, fragment_function
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.gpu.wgsl.stage import BoundProgram, Varyings
from shaderun.ir import Interpolation

TILE = 8
"""The side of the square of pixels that a workgroup shades."""
BINDINGS = 0, 1, 900, 901
"""Those of the shaded vertices, the indices, the visibility buffer and the colour target."""


def visibility_shader(bound: BoundProgram, varyings: Varyings) -> str:
    """The fragment shader that fills the visibility buffer."""
    shader = bound.shader([*varyings.declaration(), snippet("visibility")])
    return f"enable primitive_index;\n{shader}"


def deferred_shader(bound: BoundProgram, varyings: Varyings, stored_as: str, srgb: bool) -> str:
    """The compute shader that runs the fragment program. ``stored_as`` is a texture format."""
    kernel = Template(snippet("deferred")).substitute(
        visibility=BINDINGS[2], color=BINDINGS[3], format=stored_as, tile=f"{TILE}u"
    )
    shade = fragment_function(bound, varyings, Rasterization())
    return bound.shader(
        [*shade, *_interpolation(varyings), f"const SRGB = {str(srgb).lower()};", kernel]
    )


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
