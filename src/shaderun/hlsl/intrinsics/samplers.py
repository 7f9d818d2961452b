"""The ``tex2D`` family of Direct3D 9 and Cg, whose sampler is also the texture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shaderun import ir
from shaderun.diagnostics import error
from shaderun.hlsl.intrinsics.arithmetic import Arithmetic, Vector
from shaderun.hlsl.intrinsics.overload import Handle, Intrinsic, Overload
from shaderun.hlsl.intrinsics.textures import LAYOUTS, Reader
from shaderun.hlsl.types import FLOAT, INT, Resource, Type, numeric, vector
from shaderun.ir import Access


def _reader(m: Arithmetic, layout: str, sampler: Handle | None) -> Reader:
    if sampler and m.sampler_layouts.setdefault(sampler.name, layout) != layout:
        first = m.sampler_layouts[sampler.name]
        message = f"'{sampler.name}' is read both as a {first} and as a {layout} texture"
        raise error("type-mismatch", message, m.builder.span)
    return Reader(m, layout, sampler)


def _read(reader: Reader, form: str, given: Vector, detail: Vector, offset: Vector) -> Vector:
    coordinates = given[: reader.layout.coordinates]
    if form == "fetch":
        return reader.read(Access.FETCH, coordinates, given[3:], None, offset)
    if form == "proj":
        coordinates = [reader.m.divide(each, given[-1]) for each in coordinates]
    coordinates, detail = reader.normalized(coordinates, detail)
    access = Access.GRADIENT if detail else Access.IMPLICIT
    if form in ("lod", "bias"):
        access, detail = Access.LEVEL if form == "lod" else Access.BIAS, given[3:]
    return reader.read(access, coordinates, detail, None, offset)


def _function(layout: str, form: str, *, is_cg: bool = False) -> Intrinsic:
    """The plain form may take gradients. In Cg, every form may end with a texel offset."""
    count, axes = LAYOUTS[layout].coordinates, LAYOUTS[layout].axes
    sampler = Resource(f"sampler{layout}", "sampler", layout)
    coordinates = vector(INT if form == "fetch" else FLOAT, count if form in ("", "grad") else 4)
    gradients = (vector(FLOAT, axes),) * 2

    def build(m: Arithmetic, handle: list[Handle], given: Vector, *rest: Vector) -> Vector:
        offset = rest[-1] if len(rest) % 2 else []
        detail = [*rest[0], *rest[1]] if len(rest) > 1 else []
        return _read(_reader(m, layout, handle[0]), form, given, detail, offset)

    def resolve(arguments: Sequence[Type]) -> Overload:
        given = coordinates
        if is_cg and form == "proj" and len(arguments) > 1 and count < arguments[1].size < 4:
            given = numeric(FLOAT, arguments[1].size)
        rest = gradients if form == "grad" or (not form and len(arguments) >= 4) else ()
        has_offset = is_cg and layout != "CUBE" and len(arguments) == len(rest) + 3
        parameters = (sampler, given, *rest, *[vector(INT, axes)] * has_offset)
        return Overload(parameters, numeric(FLOAT, 4), build, has_offset=has_offset)

    usage = (sampler, coordinates, *(gradients if form == "grad" else ()))
    return Intrinsic(", ".join(map(str, usage)), resolve)


def _size(layout: str) -> Intrinsic:
    def build(m: Arithmetic, sampler: list[Handle], level: Vector) -> Vector:
        extent = _reader(m, layout, sampler[0]).size(level[0])[:-1]
        return [m.builder.convert(each, ir.Type.INT) for each in [*extent, *[m.number(1)] * 2][:3]]

    sampler = Resource(f"sampler{layout}", "sampler", layout)
    overload = Overload((sampler, numeric(INT)), numeric(INT, 3), build)
    return Intrinsic(f"{sampler}, int level", lambda _: overload)


def _shadow(length: int) -> Intrinsic:
    """A shadow map comparison with z. With four coordinates, it is projective."""

    def build(m: Arithmetic, sampler: list[Handle], given: Vector) -> Vector:
        x, y, z = (m.divide(each, given[3] if length == 4 else 1) for each in given[:3])
        return _reader(m, "2D", sampler[0]).read(Access.IMPLICIT, [x, y], (), z)[:1]

    parameters = Resource("sampler2DShadow", "sampler", "2D"), numeric(FLOAT, length)
    overload = Overload(parameters, numeric(FLOAT), build)
    return Intrinsic(", ".join(map(str, parameters)), lambda _: overload)


def _cg_functions() -> Iterator[tuple[str, Intrinsic]]:
    yield from {"shadow2D": _shadow(3), "shadow2Dproj": _shadow(4)}.items()
    for layout in LAYOUTS:
        yield f"tex{layout}size", _size(layout)
        for form in ("", "bias", "fetch", "lod", "proj"):
            if (layout, form) == ("CUBE", "fetch"):
                continue
            function = _function(layout, form, is_cg=True)
            yield f"tex{layout}{form}", function
            yield f"tex{layout.replace('ARRAY', 'Array')}{form}", function
            if form in ("", "proj"):  # Old names, such as h4tex2D, start with the result's type.
                yield from ((f"{p}{n}tex{layout}{form}", function) for p in "fhx" for n in "1234")


LEGACY = {
    f"tex{layout}{form}": _function(layout, form)
    for layout in ("1D", "2D", "3D", "CUBE")
    for form in ("", "bias", "grad", "lod", "proj")
}
CG_LEGACY = dict(_cg_functions())
