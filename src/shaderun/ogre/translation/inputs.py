"""Values, images and meshes that stand in for what an application would give a material."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import cycle

import numpy as np

from shaderun import assets, ir
from shaderun.ogre.material import Material
from shaderun.ogre.material.parameters import ProgramParameters
from shaderun.ogre.material.passes import Pass

_NOISE = np.random.default_rng(0).integers(0, 256, (4, 4, 4), np.uint8)


def exercised(old: Material, new: Material, is_forced: bool = False) -> tuple[Material, Material]:
    """Clones with a value for each uniform that is unset or zero, and an image for each bare unit.

    ``is_forced`` also replaces all images, and all else but matrices, and draws both faces.
    """
    old, new = old.clone(), new.clone()
    for cg, glsl in zip(old.technique.passes, new.technique.passes, strict=True):
        _fill_units(cg, glsl, is_forced)
        for first, second in zip(cg.stages, glsl.stages, strict=True):
            fill_uniforms(first, second, lambda uniform: is_forced and len(uniform.shape) < 2)
        for each in (cg, glsl) if is_forced else ():
            each.settings = each.settings._replace(cull_hardware="none")
    return old, new


def mesh_for(name: str, semantics: Collection[str]) -> assets.Mesh:
    """A primitive, with those of these attributes that only an application's mesh would have.

    Any three further sets of coordinates in a row are near a rotation, as an instance's would be.
    """
    mesh = assets.primitive(name, left_handed=False)
    (part,) = mesh.submeshes
    ripple = np.tile(part.attributes["TEXCOORD0"], 2) / 8
    extra = {f"TEXCOORD{n}": np.eye(3, 4)[(n - 1) % 3] * 0.7 + ripple for n in range(1, 8)}
    extra["COLOR0"] = part.attributes.get("COLOR0", 1 - ripple)
    wanted = {key: each.astype(np.float32) for key, each in extra.items() if key in semantics}
    return replace(mesh, submeshes=(replace(part, attributes={**part.attributes, **wanted}),))


def _fill_units(cg: Pass, glsl: Pass, is_forced: bool) -> None:
    units = zip(cg.texture_units, glsl.texture_units, strict=True)
    for (original, translated), pattern in zip(units, cycle(assets.COLOR_PATTERNS)):
        if is_forced:
            original.texture = translated.texture = _NOISE
        elif original.is_empty or original.warnings or original.settings.content_type == "shadow":
            original.texture = translated.texture = assets.pattern(pattern)


def fill_uniforms(
    cg: ProgramParameters, glsl: ProgramParameters, is_replaced: Callable[[ir.Uniform], bool]
) -> None:
    """Gives both sides the same value for each uniform that is blank or ``is_replaced``."""
    for uniform in cg.use.program.compile().uniforms if cg.use else ():
        name = next((x for x in (uniform.name, f"{uniform.name}_") if x in glsl), None)
        if name and (is_replaced(uniform) or _is_blank(cg, uniform)):
            cg[uniform.name], glsl[name] = _values(uniform, glsl.uniforms[name])


def _is_blank(parameters: ProgramParameters, uniform: ir.Uniform) -> bool:
    constant = parameters.constants.get(uniform.name)
    if constant is None:
        return not any(uniform.default or ())
    return not any(constant.numbers) and all(auto.is_custom for _, auto in constant.autos)


def _values(old: ir.Uniform, new: ir.Uniform) -> tuple[object, object]:
    """The new one may be wider. A matrix is near the identity, so that it keeps a mesh in view."""
    shape = new.shape
    values = np.random.default_rng(zlib.crc32(old.name.encode())).uniform(0.3, 0.9, shape)
    if old.type is not ir.Type.FLOAT:
        values = np.ones(shape)
    elif shape == (4, 4) or len(shape) > 2:
        values = np.eye(shape[-2], shape[-1]) + values / 16
    narrow = values.reshape(shape + (1,) * (len(old.shape) - len(shape)))
    return narrow[tuple(map(slice, old.shape))].ravel(), values.ravel()
