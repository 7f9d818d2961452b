"""The functions that read textures: ``texture`` and its kin, and the older ``texture2D`` family."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.glsl.builtins.signatures import BuiltIn
from shaderun.glsl.types import BUILT_IN_TYPES, FLOAT_TYPE, INT_TYPE, is_shadow
from shaderun.glsl.versions import OLD_STYLE, SINCE_130, Feature
from shaderun.hlsl.intrinsics import LAYOUTS, Arithmetic, Handle, Overload
from shaderun.hlsl.intrinsics.arithmetic import Vector
from shaderun.hlsl.intrinsics.textures import Reader, as_type
from shaderun.hlsl.types import FLOAT, INT, Numeric, Resource, Type, numeric, vector
from shaderun.ir import Access

_SAMPLERS = [of for of, _ in BUILT_IN_TYPES.values() if isinstance(of, Resource)]
_ACCESSES = {"": Access.IMPLICIT, "Lod": Access.LEVEL, "Grad": Access.GRADIENT}
_LOD_EXTENSIONS = ("GL_ARB_shader_texture_lod", "GL_EXT_shader_texture_lod")
_LOD_IN_FRAGMENTS = OLD_STYLE._replace(desktop=130, es=300, extensions=_LOD_EXTENSIONS)
_BY_EXTENSION = OLD_STYLE._replace(desktop=420, es=300, extensions=_LOD_EXTENSIONS)
_SHADOWS_WITHOUT_LEVELS = ("samplerCubeShadow", "sampler2DArrayShadow")
_GATHER = Feature(400, 310, ("GL_ARB_texture_gather",))


class _Form(NamedTuple):
    is_projective: bool
    access: Access
    has_offset: bool = False


_MODERN = {
    f"texture{proj}{detail}{offset}": _Form(bool(proj), _ACCESSES[detail], bool(offset))
    for proj, detail, offset in product(("", "Proj"), _ACCESSES, ("", "Offset"))
}


def _old_names() -> Iterator[tuple[str, tuple[Resource, _Form]]]:
    for sampler in (each for each in _SAMPLERS if each.name.startswith("sampler")):
        shape = sampler.name.removeprefix("sampler").removesuffix("Shadow")
        stem = ("shadow" if is_shadow(sampler) else "texture") + shape
        for proj in ("", "Proj") if _can_project(sampler) else ("",):
            for ending in ("", "EXT", "Lod", "LodEXT", "GradARB", "GradEXT"):
                access = _ACCESSES[ending.removesuffix("EXT").removesuffix("ARB")]
                if ending != "EXT" or sampler.name == "sampler2DShadow":
                    yield stem + proj + ending, (sampler, _Form(bool(proj), access))


def _can_project(sampler: Resource) -> bool:
    return sampler.layout != "CUBE" and not LAYOUTS[sampler.layout].is_array


_OLD = dict(_old_names())
NAMES = (*_MODERN, *_OLD, "texelFetch", "texelFetchOffset", "textureSize", "textureGather")


def overloads(name: str) -> Iterator[BuiltIn]:
    if name in _OLD:
        yield from _old(name, *_OLD[name])
        return
    for sampler in _SAMPLERS:
        assert sampler.element
        is_cube = sampler.layout == "CUBE"
        if name == "textureSize":
            yield BuiltIn(_size(sampler), SINCE_130)
        elif name == "textureGather":
            yield from (BuiltIn(each, _GATHER) for each in _gathers(sampler))
        elif name not in _MODERN:
            if not is_cube and not is_shadow(sampler):
                yield BuiltIn(_fetch(sampler, name.endswith("Offset")), SINCE_130)
        elif _suits(form := _MODERN[name], sampler):
            yield from _reads(sampler, form, sampler.element, SINCE_130)


def _suits(form: _Form, sampler: Resource) -> bool:
    if form.is_projective and not _can_project(sampler):
        return False
    lacks_levels = sampler.layout == "RECT" or sampler.name in _SHADOWS_WITHOUT_LEVELS
    if form.access is Access.LEVEL and lacks_levels:
        return False
    return not (form.has_offset and sampler.layout == "CUBE")


def _old(name: str, sampler: Resource, form: _Form) -> Iterator[BuiltIn]:
    if name.startswith("shadow") and name.endswith("EXT"):
        yield from _reads(sampler, form, FLOAT_TYPE, OLD_STYLE)
        return
    feature = _BY_EXTENSION if name.endswith(("ARB", "EXT")) else OLD_STYLE
    for each in _reads(sampler, form, numeric(FLOAT, 4), feature):
        if name.endswith("Lod"):
            yield each._replace(stage=ir.Stage.VERTEX)
            yield each._replace(stage=ir.Stage.FRAGMENT, feature=_LOD_IN_FRAGMENTS)
        else:
            yield each


def _reads(sampler: Resource, form: _Form, result: Numeric, feature: Feature) -> Iterator[BuiltIn]:
    """The coordinates are followed by a shadow's reference, and then by a projection's divisor."""
    layout = LAYOUTS[sampler.layout]
    needed = max(layout.coordinates, 2) + 1 if is_shadow(sampler) else layout.coordinates
    details: dict[Access, tuple[Type, ...]] = {
        Access.LEVEL: (FLOAT_TYPE,),
        Access.GRADIENT: (vector(FLOAT, layout.axes),) * 2,
    }
    rest = details.get(form.access, ()) + (vector(INT, layout.axes),) * form.has_offset
    for length in sorted({needed + 1, 4}) if form.is_projective else (needed,):
        parameters = sampler, vector(FLOAT, length), *rest
        build = _Read(sampler, form, result)
        yield BuiltIn(Overload(parameters, result, build, has_offset=form.has_offset), feature)
        if form.access is Access.IMPLICIT and not layout.counts_texels:
            build = _Read(sampler, form._replace(access=Access.BIAS), result)
            yield BuiltIn(
                Overload((*parameters, FLOAT_TYPE), result, build), feature, ir.Stage.FRAGMENT
            )


@dataclass(frozen=True)
class _Read:
    sampler: Resource
    form: _Form
    result: Numeric

    def __call__(self, m: Arithmetic, handle: list[Handle], given: Vector, *rest: Vector) -> Vector:
        reader = Reader(m, self.sampler.layout, *handle)
        is_projective, access, has_offset = self.form
        others, count = list(rest), reader.layout.coordinates
        offset = others.pop(0 if access is Access.BIAS else -1) if has_offset else []
        detail = [each for argument in others for each in argument]
        if is_projective:
            given = [m.divide(each, given[-1]) for each in given[:-1]]
        reference = given[max(count, 2)] if is_shadow(self.sampler) else None
        coordinates, detail = reader.normalized(given[:count], detail)
        channels = reader.read(access, coordinates, detail, reference, offset)
        if reference:  # The old functions give the comparison as a grey.
            channels = [*channels[:1] * 3, m.number(1)]
        return as_type(m, channels, self.result)


def _level(sampler: Resource) -> tuple[Type, ...]:
    return () if LAYOUTS[sampler.layout].counts_texels else (INT_TYPE,)


def _size(sampler: Resource) -> Overload:
    result = vector(INT, 2 if sampler.layout == "CUBE" else LAYOUTS[sampler.layout].coordinates)

    def build(m: Arithmetic, handle: list[Handle], level: Vector | None = None) -> Vector:
        return as_type(m, Reader(m, sampler.layout, *handle).size(*level or ()), result)

    return Overload((sampler, *_level(sampler)), result, build)


def _fetch(sampler: Resource, has_offset: bool) -> Overload:
    layout, result = LAYOUTS[sampler.layout], sampler.element
    assert result

    def build(m: Arithmetic, handle: list[Handle], at: Vector, *rest: Vector) -> Vector:
        level = rest[0] if _level(sampler) else [m.number(0, ir.Type.INT)]
        reader, offset = Reader(m, sampler.layout, *handle), rest[-1] if has_offset else []
        return as_type(m, reader.read(Access.FETCH, at, level, None, offset), result)

    offsets = (vector(INT, layout.axes),) * has_offset
    parameters = sampler, vector(INT, layout.coordinates), *_level(sampler), *offsets
    return Overload(parameters, result, build, has_offset=has_offset)


def _gathers(sampler: Resource) -> Iterator[Overload]:
    """The last argument is a shadow sampler's reference, or else the channel, which is optional."""
    assert sampler.element
    result = numeric(sampler.element.base, 4)

    def build(m: Arithmetic, handle: list[Handle], at: Vector, *last: Vector) -> Vector:
        reference = last[0][0] if is_shadow(sampler) else None
        channel = last[0] if last and not reference else [m.number(0, ir.Type.INT)]
        if not isinstance(channel[0], ir.Constant) or channel[0].value not in range(4):
            raise error("not-constant", "a channel must be a constant from 0 to 3", m.builder.span)
        texels = Reader(m, sampler.layout, *handle).read(Access.GATHER, at, channel, reference)
        return as_type(m, texels, result)

    if sampler.layout in ("2D", "2DARRAY", "CUBE"):
        first = sampler, vector(FLOAT, LAYOUTS[sampler.layout].coordinates)
        lasts = [(FLOAT_TYPE,)] if is_shadow(sampler) else [(), (INT_TYPE,)]
        yield from (Overload((*first, *last), result, build) for last in lasts)
