"""What each lint reports, and the correct code that it must leave alone."""

import pytest

from shaderun import hlsl, ir
from tests.support.parsing import unit_of

HELPERS = """\
float4 u; int n; float4x4 world, worldIT, worldToObject; static float kept;
struct Pair { float4 a : POSITION; float2 b : TEXCOORD0; };
struct Vertex { float4 position : POSITION; float4 normal : NORMAL; };
void fill(out float x) { x = u.x; }
void bump(inout float x) { x += 1; }
#define MAYBE_USE(x)
"""


def reported(text, stage=ir.Stage.FRAGMENT):
    found = hlsl.check_program(unit_of(HELPERS + text), "main", stage)
    return [(each.code, each.span.text) for each in found]


def in_body(body):
    return reported(
        f"float4 main() : COLOR {{ float4 c = 0; float x = 0;\n{body}\nreturn c + x; }}"
    )


@pytest.mark.parametrize(
    ("body", "targets"),
    [
        ("c.rgb = u.xyz; c.rgb = u.yzw; c.rgb = u.www;", ["c.rgb", "c.rgb"]),
        ("float y = u.x * 2; y = u.y; x = y;", ["y"]),
        ("c.xy = u.xy; c.x = 1; c.y = 2;", ["c.xy"]),
        ("x = u.x; if (n) x = 1; else x = 2;", ["x"]),
        ("if (n) x = u.x; x = 2;", ["x"]),
        ("x = u.x; fill(x);", ["x"]),
        ("for (int i = 0; i < n; i++) { x = u.x; x = u.y; }", ["x"]),
        ("c = u; c.a = 1;", []),
        ("c = float4(0, 0, 0, 1); c = u;", []),
        ("float y; if (n == 0) y = u.x; if (n == 1) y = u.y;", []),
        ("x = x = u.x; float y; for (int i = 0; i < n; i++) y = u.x * i;", []),
        ("x = u.x; x += 1; x = x * 2; bump(x);", []),
        ("x = u.x; if (n) x = 1;", []),
        ("x = u.x; if (n) return x; x = 1;", []),
        ("float y = 1; y = u.x; x = y;", []),
        ("float a[2] = {u.xy}; a[n] = 1; x = a[0];", []),
        ("for (int i = 0; i < n; i++) { c += x; x = u.x; } x = 1;", []),
        ("for (int i = 0; i < n; i++) { x = u.x; if (i) break; x = 1; }", []),
        ("for (int i = 0; i < n; i++) { x = u.x; if (i) continue; x = 1; }", []),
        ("for (int i = 0; i < n; c += x) { x = u.x; i++; } x = 1;", []),
        ("x = u.x; switch (n) { case 0: x = 1; break; }", []),
        ("x = u.x;\n#ifdef A\nc += x;\n#endif\nx = 1;", []),
        ("x = u.x; MAYBE_USE(x); x = 1;", []),
        ("kept = u.x; kept = 1;", []),
        ("float a[2] = {u.xy}; float y = a[1]; y = u.x; x = y;", []),
    ],
)
def test_overwritten_values(body, targets):
    assert in_body(body) == [("overwritten-value", target) for target in targets]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("float y; x = y * y;", [("unset-variable", "y")]),
        ("float2 y; y.x = 1; float z = y.y;", [("unset-variable", "y.y")]),
        ("float y; if (n) y = 1; x = y;", []),
        ("float y; fill(y); x = y;", []),
        ("float y[2]; y[n] = 1; x = y[1];", []),
        ("c.rgb = (1, u.x, 0);", [("dropped-values", "1, u.x, 0")]),
        ("for (int i = 0; i < n; i++, x++) c += 1;", []),
        ("c = (0, 0, 0, 0);", []),
        ("saturate(x);", [("unused-result", "saturate(x)")]),
        ("x == 1;", [("unused-result", "x == 1")]),
        ("clip(x); modf(u.x, x);", []),
        ("if (x = 1) c = u;", [("assignment-in-condition", "x = 1")]),
        ("x = 1 / 3;", [("integer-division", "1 / 3")]),
        ("x = 4 / 2 + 1 / 3.0; int i = 1 / 3;", []),
    ],
)
def test_suspicious_code(body, expected):
    assert in_body(body) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Pair main() { Pair o; o.a = u; return o; }", ["o.b"]),
        ("void main(out Pair o) { o.a = u; }", ["o.b"]),
        ("void main(out float4 p : POSITION, out float f : FOG) { p = u; }", ["f"]),
        ("struct D : Pair { int b : FOG; }; void main(out D o) { o.a = o.b = 1; }", ["o.Pair::b"]),
        ("Pair main() { Pair o = (Pair)0; o.a = u; return o; }", []),
        ("Pair main() { Pair o; o.a = u; fill(o.b.x); return o; }", []),
        ("Pair main() { Pair o; o.a = u;\n#if A\no.b = 1;\n#endif\nreturn o; }", ["o.b"]),
    ],
)
def test_unwritten_outputs(text, names):
    found = hlsl.check_program(unit_of(HELPERS + text), "main", ir.Stage.VERTEX)
    assert [(each.code, each.message.split("'")[1]) for each in found] == [
        ("unwritten-output", name) for name in names
    ]


@pytest.mark.parametrize(
    ("body", "vectors"),
    [
        ("return mul(world, v.normal);", ["v.normal"]),
        ("return mul(v.normal, world);", ["v.normal"]),
        ("return mul(world, float4(v.normal.xyz, 1));", ["float4(v.normal.xyz, 1)"]),
        ("return mul(world, float4(v.normal.xyz, 0));", []),
        ("v.normal.w = 0; return mul(world, v.normal);", []),
        ("return mul((float3x3)world, v.normal.xyz).xyzz;", []),
        ("return mul(worldIT, v.normal) + mul(v.normal, worldToObject);", []),
        ("return mul(world, v.position);", []),
    ],
)
def test_translated_normals(body, vectors):
    found = reported(f"float4 main(Vertex v) : POSITION {{ {body} }}", ir.Stage.VERTEX)
    assert found == [("translated-normal", vector) for vector in vectors]


def test_a_negative_quotient_is_rounded_toward_zero():
    text = "float4 main() : SV_Target { return -1 / 2; }"
    [found] = hlsl.check_program(unit_of(text), "main", ir.Stage.FRAGMENT)
    assert found.message.startswith("-1 / 2 is 0,")
