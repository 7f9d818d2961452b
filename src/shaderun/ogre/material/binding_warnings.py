"""Warnings about inputs that nothing sets, such as those that the application would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shaderun.diagnostics import Diagnostic, warning
from shaderun.ogre.material.parameter_lookup import named_units
from shaderun.ogre.material.passes import Pass
from shaderun.ogre.material.textures import TextureUnit


def binding_warnings(passes: Sequence[Pass]) -> Iterator[Diagnostic]:
    for drawn in passes:
        yield from (each for stage in drawn.stages for each in stage.warnings)
        yield from (each for unit in drawn.texture_units for each in unit.warnings)
        yield from _unset_constants(drawn)
        yield from _unbound_samplers(drawn)
        yield from _unwritten_varyings(drawn)
    yield from _unset_textures(passes)


def _unset_constants(drawn: Pass) -> Iterator[Diagnostic]:
    for stage in drawn.stages:
        for uniform in stage.use.program.compile().uniforms if stage.use else ():
            constant = stage.constants.get(uniform.name)
            is_custom = constant and any("custom" in auto.name for _, auto in constant.autos)
            if is_custom or (constant is None and uniform.default is None):
                message = f"nothing sets '{uniform.name}', so it reads as zero"
                note = f"in Ogre the application would set it; here, use --set {uniform.name}=VALUE"
                yield warning("unset-uniform", message, uniform.span or drawn.span, note)


def _unwritten_varyings(drawn: Pass) -> Iterator[Diagnostic]:
    if all(stage.use for stage in drawn.stages):
        vertex, fragment, _ = drawn.link()
        written = {port.semantic for port in vertex.program.outputs}
        for name in dict.fromkeys(each.port.semantic for each in fragment.program.inputs):
            if name not in written and not name.startswith("SV_"):
                message = f"the fragment program reads {name}, which the vertex program leaves out"
                yield warning("unwritten-output", message, drawn.span, "it reads as (0, 0, 0, 1)")


def _unbound_samplers(drawn: Pass) -> Iterator[Diagnostic]:
    vertex, fragment, _ = drawn.link()
    for slot, number in (*vertex.units.items(), *fragment.units.items()):
        if number >= len(drawn.texture_units):
            message = f"the pass has no texture unit {number}, so '{slot.name}' reads as black"
            note = "in Ogre the application may add one; here, add a texture_unit to the pass"
            yield warning("unset-uniform", message, slot.span or drawn.span, note)


def _unset_textures(passes: Sequence[Pass]) -> Iterator[Diagnostic]:
    read = [unit for drawn in passes for unit in _units_with_color_read(drawn)]
    for names, unit in named_units(passes):
        if unit.is_empty and unit in read:
            message = "this unit has no texture, so it shows Ogre's yellow and black stripes"
            note = f"in Ogre the application would set one; here, use --set {names[0]}=IMAGE"
            yield warning("unset-uniform", message, unit.settings.span, note)


def _units_with_color_read(drawn: Pass) -> Iterator[TextureUnit]:
    """A unit with a manual colour reads only its texture's alpha."""
    vertex, fragment, _ = drawn.link()
    bound = {*vertex.units.values(), *fragment.units.values()}
    for number, unit in enumerate(drawn.texture_units):
        is_used = drawn.fragment_parameters.use or "src_texture" in unit.settings.colour_op.sources
        if number in bound and is_used:
            yield unit
