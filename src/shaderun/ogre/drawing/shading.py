"""Feeds a program its uniforms and textures for one draw."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from shaderun import assets, fixed_function, ir
from shaderun.ogre.declarations.assignments import Auto
from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS, Argument
from shaderun.ogre.declarations.constants import Constant, initial_constant
from shaderun.ogre.drawing import fixed
from shaderun.ogre.drawing.linking import Stage
from shaderun.ogre.drawing.situation import Situation
from shaderun.ogre.parameters import ProgramParameters
from shaderun.pipeline import Binding, PerInstance, Shading, UniformValue, pack_uniforms


def shading(stage: Stage, parameters: Sequence[ProgramParameters], now: Situation) -> Shading:
    """``parameters`` has an entry for each object of the batch, or one for all."""
    is_fixed_function = parameters[0].use is None

    def value_of(uniform: ir.Uniform) -> UniformValue | None:
        if uniform is fixed_function.ALPHA_REFERENCE:
            return now.settings.alpha_rejection[1] / 255
        if is_fixed_function:
            return fixed.UNIFORMS[uniform.name](now)
        return _value([each.constants.get(uniform.name) for each in parameters], uniform, now)

    slots = zip(stage.program.textures, stage.units, strict=True)
    textures = tuple([_binding(slot.dimension.value, unit, now) for slot, unit in slots])
    return Shading(stage.program, pack_uniforms(stage.program, value_of), textures)


def _binding(kind: assets.TextureKind, unit: int, now: Situation) -> Binding:
    if unit < len(now.units):
        return now.units[unit].binding(kind, now.view.world.time)
    return _unbound(kind)


@cache
def _unbound(kind: assets.TextureKind) -> Binding:
    return Binding(assets.as_texture("black", kind=kind))


def _value(
    constants: list[Constant | None], uniform: ir.Uniform, now: Situation
) -> UniformValue | None:
    first = constants[0]
    if constants.count(first) == len(constants):
        if first is None:
            return uniform.default
        if not first.autos:
            return first.numbers
        if len(first.autos) == 1 and first.autos[0][0] == 0 and not any(first.numbers):
            return _auto_value(first.autos[0][1], uniform, now)
    unset = initial_constant(uniform)
    elements = np.empty((len(now.batch.objects), uniform.size))
    elements[:] = [(each or unset).numbers for each in constants]
    for offset, auto in (first or unset).autos:
        value = _auto_value(auto, uniform, now)
        array = value.values if isinstance(value, PerInstance) else np.array(value, float)[None]
        if array.ndim > 1 and len(uniform.shape) > 1:
            array = array[..., : uniform.shape[-1]]
        flat = array.reshape(len(array), -1)[:, : uniform.size - offset]
        elements[:, offset : offset + flat.shape[1]] = flat
    return PerInstance(elements)


def _auto_value(auto: Auto, uniform: ir.Uniform, now: Situation) -> UniformValue:
    compute, argument = AUTO_CONSTANTS[auto.name]
    return compute(now, uniform.size if argument is Argument.SIZE else auto.argument)
