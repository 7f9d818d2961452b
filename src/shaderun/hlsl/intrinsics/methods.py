"""The methods of ``Texture2D`` and its kin. Each takes the texture as its first argument."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shaderun import ir
from shaderun.diagnostics import unsupported
from shaderun.hlsl import types
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic, Vector
from shaderun.hlsl.intrinsics.overload import Handle, Intrinsic, Overload
from shaderun.hlsl.intrinsics.textures import LAYOUTS, Reader, as_type
from shaderun.hlsl.types import FLOAT, INT, UINT, Resource, Type, numeric, vector
from shaderun.ir import Access, Dimension

_SAMPLER = Resource("SamplerState", "sampler")
_COMPARISON = Resource("SamplerComparisonState", "sampler")
_CHANNELS = {"": 0, "Red": 0, "Green": 1, "Blue": 2, "Alpha": 3}
_SAMPLING = {
    "Sample": Access.IMPLICIT,
    "SampleBias": Access.BIAS,
    "SampleLevel": Access.LEVEL,
    "SampleGrad": Access.GRADIENT,
    "SampleCmp": Access.IMPLICIT,
    "SampleCmpLevelZero": Access.LEVEL,
    **{f"Gather{compare}{name}": Access.GATHER for compare in ("", "Cmp") for name in _CHANNELS},
}
METHODS = (
    *_SAMPLING,
    "CalculateLevelOfDetail",
    "CalculateLevelOfDetailUnclamped",
    "GetDimensions",
    "Load",
)


def method(texture: Resource, name: str) -> Intrinsic:
    """One of ``METHODS``; or ``[]``, or the property ``Length``."""
    if name in _SAMPLING:
        return _sampling(texture, name)
    if name in ("Load", "[]"):
        return _load(texture, has_level=name == "Load")
    if name in ("GetDimensions", "Length"):
        return _dimensions(texture, as_result=name == "Length")
    return _level_of_detail(texture, clamped=name == "CalculateLevelOfDetail")


def _is_sampler_for(given: Type, compares: bool) -> bool:
    """A ``sampler2D`` holds a texture of its own, so it will not do."""
    is_state = isinstance(given, Resource) and not given.layout
    return is_state and (str(given) == _COMPARISON.name) == compares


def _sampling(texture: Resource, name: str) -> Intrinsic:
    layout, access, compares = LAYOUTS[texture.layout], _SAMPLING[name], "Cmp" in name
    element = texture.element or numeric(FLOAT, 4)
    result = numeric(FLOAT) if compares else element
    extra: tuple[Type, ...] = (numeric(FLOAT),) * (compares or name.endswith(("Bias", "Level")))
    implied = [0] if name == "SampleCmpLevelZero" else []
    if access is Access.GATHER:
        result = numeric(element.base, 4)
        implied = [_CHANNELS[name.removeprefix("Gather").removeprefix("Cmp")]]
    elif access is Access.GRADIENT:
        extra = (vector(FLOAT, layout.axes),) * 2
    sampler = _COMPARISON if compares else _SAMPLER
    required = (texture, sampler, vector(FLOAT, layout.coordinates), *extra)

    def build(m: Arithmetic, *given: Any) -> Vector:
        reader = Reader(m, texture.layout, given[0][0], given[1][0])
        detail = [each for argument in given[3 : len(required)] for each in argument]
        reference = detail.pop() if compares else None
        detail += [
            m.number(each, ir.Type.INT if "Gather" in name else ir.Type.FLOAT) for each in implied
        ]
        offsets = given[len(required) :] or [()]
        reads = [reader.read(access, given[2], detail, reference, each) for each in offsets]
        # With four offsets, each gives the top left texel of its own footprint.
        return as_type(m, reads[0] if len(reads) == 1 else [each[3] for each in reads], result)

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        count = len(arguments) - len(required)
        if (compares or access is Access.GATHER) and layout.dimension is Dimension.TEX_3D:
            return None
        if len(arguments) > 1 and not _is_sampler_for(arguments[1], compares):
            return None
        if layout.dimension is Dimension.TEX_CUBE or count <= 0:
            return Overload(required, result, build)
        if count > 1 and (count != 4 or access is not Access.GATHER):
            raise unsupported(f"'{name}' with a clamp or a status")
        offsets = (vector(INT, layout.axes),) * count
        return Overload((*required, *offsets), result, build, has_offset=True)

    return Intrinsic(", ".join(map(str, required[1:])), resolve)


def _load(texture: Resource, has_level: bool) -> Intrinsic:
    layout, result = LAYOUTS[texture.layout], texture.element or numeric(FLOAT, 4)
    location = vector(INT, layout.coordinates + has_level)

    def build(m: Arithmetic, handle: list[Handle], given: Vector, *offset: Vector) -> Vector:
        level = given[layout.coordinates :] or [m.number(0, ir.Type.INT)]
        reader = Reader(m, texture.layout, handle[0])
        texel = reader.read(Access.FETCH, given[: layout.coordinates], level, None, *offset)
        return as_type(m, texel, result)

    def resolve(arguments: Sequence[Type]) -> Overload | None:
        if layout.dimension is Dimension.TEX_CUBE:
            return None
        offset = (vector(INT, layout.axes),) * (len(arguments) > 2)
        return Overload((texture, location, *offset), result, build, has_offset=bool(offset))

    return Intrinsic(str(location), resolve)


def _dimensions(texture: Resource, as_result: bool) -> Intrinsic:
    layout = LAYOUTS[texture.layout]
    count = 2 if layout.dimension is Dimension.TEX_CUBE else layout.coordinates

    def build(m: Arithmetic, handle: list[Handle], level: Vector | None = None) -> Vector:
        size = Reader(m, texture.layout, handle[0]).size(level[0] if level else None)
        return [m.builder.convert(each, ir.Type.UINT) for each in size[: count + bool(level)]]

    def resolve(arguments: Sequence[Type]) -> Overload:
        whole = numeric(UINT)
        if as_result:
            return Overload((texture,), vector(UINT, count), build)
        if len(arguments) > count + 1:
            return Overload((texture, whole), types.VOID, build, (whole,) * (count + 1))
        return Overload((texture,), types.VOID, build, (whole,) * count)

    return Intrinsic(", ".join(["out width", "out height", "out depth"][:count]), resolve)


def _level_of_detail(texture: Resource, clamped: bool) -> Intrinsic:
    def build(m: Arithmetic, handle: list[Handle], sampler: list[Handle], at: Vector) -> Vector:
        reader = Reader(m, texture.layout, handle[0], sampler[0])
        level = reader.level_of_detail(at)
        last = m.subtract(reader.size()[-1], 1)
        return [m.clamp(level, 0, last) if clamped else level]

    coordinates = vector(FLOAT, LAYOUTS[texture.layout].axes)
    overload = Overload((texture, _SAMPLER, coordinates), numeric(FLOAT), build)
    return Intrinsic(f"{_SAMPLER}, {coordinates}", lambda _: overload)
