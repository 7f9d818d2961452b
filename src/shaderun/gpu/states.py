"""Translates render states and samplers to wgpu's descriptors."""

from __future__ import annotations

from typing import Any

from shaderun.assets import Topology
from shaderun.pipeline import (
    Address,
    Blend,
    BlendFactor,
    BlendOp,
    Filter,
    Format,
    RenderState,
    Sampler,
    StencilFace,
)

Descriptor = dict[str, Any]

COLOR_FORMATS = {
    Format.RGBA8: "rgba8unorm",
    Format.SRGB8: "rgba8unorm-srgb",
    Format.RGBA16F: "rgba16float",
    Format.RGBA32F: "rgba32float",
}

STORAGE_FORMATS = COLOR_FORMATS | {Format.SRGB8: COLOR_FORMATS[Format.RGBA8]}
"""A compute shader cannot write an sRGB texture, so it encodes the colours itself."""
VISIBILITY_FORMAT = "r32uint"

# Our enums have wgpu's names, except for these words.
_WORDS = {"source": "src", "destination": "dst", "saturate": "clamp", "point": "nearest"}
_ADDRESSES = {Address.WRAP: "repeat", Address.MIRROR: "mirror-repeat"}
_LEVEL_ZERO_ONLY = 0.25  # Rounds to level 0, yet lets the sampler tell minifying from magnifying.


def primitive(state: RenderState, topology: Topology) -> Descriptor:
    return {
        "front_face": "cw" if state.front_clockwise else "ccw",
        "cull_mode": _wgpu_name(state.cull) if topology == "triangles" else "none",
    }


def depth_stencil(state: RenderState, topology: Topology, depth_format: str | None) -> Descriptor:
    if depth_format is None:
        return {}
    descriptor: Descriptor = {
        "format": depth_format,
        "depth_write_enabled": state.depth_write,
        "depth_compare": _wgpu_name(state.depth_compare),
    }
    if topology == "triangles":
        descriptor["depth_bias"] = round(min(max(state.depth_bias, -(2**31)), 2**31 - 1))
        descriptor["depth_bias_slope_scale"] = state.slope_bias
    if stencil := state.stencil:
        back = stencil.back if topology == "triangles" else stencil.front
        descriptor["stencil_front"] = _stencil_face(stencil.front)
        descriptor["stencil_back"] = _stencil_face(back)
        descriptor["stencil_read_mask"] = stencil.read_mask
        descriptor["stencil_write_mask"] = stencil.write_mask
    return descriptor


def color_target(state: RenderState, color_format: Format) -> Descriptor:
    descriptor: Descriptor = {
        "format": COLOR_FORMATS[color_format],
        "write_mask": sum(written << bit for bit, written in enumerate(state.color_mask)),
    }
    if state.color_blend != Blend() or state.alpha_blend != Blend():
        color, alpha = _blend(state.color_blend), _blend(state.alpha_blend)
        descriptor["blend"] = {"color": color, "alpha": alpha}
    return descriptor


def sampler(settings: Sampler, compares: bool) -> Descriptor:
    u, v, w = (_ADDRESSES.get(address, "clamp-to-edge") for address in settings.address)
    return {
        "address_mode_u": u,
        "address_mode_v": v,
        "address_mode_w": w,
        "min_filter": _wgpu_name(settings.min_filter),
        "mag_filter": _wgpu_name(settings.mag_filter),
        "mipmap_filter": _wgpu_name(settings.mip_filter or Filter.POINT),
        "lod_max_clamp": 32 if settings.mip_filter else _LEVEL_ZERO_ONLY,
        "compare": _wgpu_name(settings.compare) if compares else None,
    }


def _stencil_face(face: StencilFace) -> Descriptor:
    return {
        "compare": _wgpu_name(face.compare),
        "pass_op": _wgpu_name(face.on_pass),
        "fail_op": _wgpu_name(face.on_fail),
        "depth_fail_op": _wgpu_name(face.on_depth_fail),
    }


def _blend(blend: Blend) -> Descriptor:
    if blend.op in (BlendOp.MIN, BlendOp.MAX):
        blend = Blend(BlendFactor.ONE, BlendFactor.ONE, blend.op)
    return {
        "src_factor": _factor(blend.source),
        "dst_factor": _factor(blend.destination),
        "operation": _wgpu_name(blend.op),
    }


def _factor(factor: BlendFactor) -> str:
    if factor is BlendFactor.SOURCE_ALPHA_SATURATE:
        return "src-alpha-saturated"
    return _wgpu_name(factor.removesuffix("_color"))


def _wgpu_name(setting: str) -> str:
    return "-".join(_WORDS.get(word, word) for word in setting.split("_"))
