"""The outline that engines read."""

import pytest

from shaderun import hlsl, ir
from shaderun.diagnostics import Error
from tests.support.parsing import unit_of

LIBRARY = """struct Out { half3 color; half3 normal; half alpha; half gloss; };
void bump(inout Out o) { o.normal.z = o.gloss; }
void scratch(Out o) { o.gloss = 1; }"""
TEXT = """#include "library.h"
struct In { fixed2 uv[2] : texcoord1; float3 view; float3 place; };
float4 tint = 1; static float hidden; samplerCUBE sky; SamplerState state;
void surface(In i, inout Out o) { o.color.rg = i.uv[i.view.x]; o.alpha += 1; bump(o); scratch(o); }
float4 main(In i, uniform float k = 2, sampler2D image : TEXUNIT1) : COLOR
{ In j = i; return k; }"""


def outline(text=TEXT, *follow):
    return hlsl.outline(unit_of(text, {"library.h": LIBRARY}, "library"), follow)


def test_declarations():
    found = outline()
    uv = found.structs["In"].members[0]
    assert (uv.type, uv.shape, uv.semantic) == ("float2", (2, 2), "TEXCOORD1")
    assert found.uniforms == (ir.Uniform("tint", ir.Type.FLOAT, (4,), (1, 1, 1, 1)),)
    assert found.textures == (ir.TextureSlot("sky", ir.Dimension.TEX_CUBE),)
    assert found.uniforms_of["main"] == (ir.Uniform("k", ir.Type.FLOAT, (), (2,)),)
    assert found.textures_of["main"] == (ir.TextureSlot("image", register=1),)


def test_members_are_followed_through_calls():
    given, made = outline().overloads("surface")[0].parameters
    assert (given.reads, given.writes) == ({"uv", "view"}, set())
    assert (made.reads, made.writes) == ({"alpha", "gloss"}, {"color", "alpha", "normal"})


def test_a_copy_reads_every_member():
    assert outline().overloads("main")[0].parameters[0].reads == {"uv", "view", "place"}


def test_a_librarys_function_is_followed_if_it_is_named():
    assert outline(TEXT, "bump").overloads("bump")[0].parameters[0].writes == {"normal"}


def test_only_errors_outside_bodies_are_raised():
    assert outline("void f() { wrong = 1; }").overloads("f")
    with pytest.raises(Error, match="no type named 'Inptu'"):
        outline("void f(Inptu i) {}")
