"""The textures that the pipeline binds without drawing them."""

from __future__ import annotations

from shaderun import ir
from shaderun.pipeline import Address, Binding, Filter, Sampler
from shaderun.rendering import Renderer
from shaderun.unity.environment import Environment
from shaderun.unity.forward import lighting_tables
from shaderun.unity.forward.lights import LightData
from shaderun.unity.material.textures import CLAMPED, default_binding

_TRILINEAR = Sampler(mip_filter=Filter.LINEAR, address=(Address.CLAMP,) * 3)
_TILED = Sampler(Filter.POINT, Filter.POINT, None)
_TABLES = {
    "unity_NHxRoughness": (lighting_tables.highlight_table, CLAMPED),
    "_DitherMaskLOD": (lighting_tables.dither_mask_3d, _TILED),
    "_DitherMaskLOD2D": (lighting_tables.dither_mask_2d, _TILED),
    "unity_DitherMask": (lighting_tables.dither_mask_2d, _TILED),
}


def frame_texture(renderer: Renderer, environment: Environment, name: str) -> Binding | None:
    if name in ("unity_SpecCube0", "unity_SpecCube1"):
        return Binding(environment.reflection, _TRILINEAR)
    if name == "_CameraMotionVectorsTexture":
        return default_binding("black", ir.Dimension.TEX_2D, linear=False)
    if name in _TABLES:
        make, sampler = _TABLES[name]
        return Binding(renderer.constant(make), sampler)
    return None


def light_texture(renderer: Renderer, light: LightData, name: str) -> Binding | None:
    if name == "_LightTexture0" and light.type == "spot":
        return Binding(renderer.constant(lighting_tables.spot_cookie), CLAMPED)
    if name in ("_LightTexture0", "_LightTextureB0"):
        return Binding(renderer.constant(lighting_tables.falloff_table), CLAMPED)
    return None
