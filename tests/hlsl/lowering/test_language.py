"""What the language's constructs compute. The expected values are worked out by hand."""

import pytest

from shaderun.hlsl import Dialect
from tests.support.hlsl import compiled, drawn, folded, with_main

BOTH_DIALECTS = {
    "scalars spread": ("return 2;", [2, 2, 2, 2]),
    "vectors are cut": (
        "float2 v = float4(1, 2, 3, 4) + float3(1, 1, 1); return v.xyyx;",
        [2, 3, 3, 2],
    ),
    "a literal has swizzles": ("return 1.5.xxxx;", [1.5] * 4),
    "integers divide toward zero": ("return float4(7 / 2, -7 / 2, 7 % 4, -7 % 4);", [3, -3, 3, -3]),
    "a float remainder": (
        "return float4(5.5, -5.5, 5.5, 6) % float4(2, 2, -2, 2);",
        [1.5, -1.5, 1.5, 0],
    ),
    "unsigned wins": (
        "uint u = 1; return float4(u - 2 > 0, -1 < u, -8 >> 1, ~0u >> 31);",
        [1, 0, -4, 1],
    ),
    "a large literal": (
        "return float4(2 / 4294967296.0, 8.0 / 4294967296, (int)0xffffffff, 0);",
        [2**-31, 2**-29, -1, 0],
    ),
    "bools count as integers": ("return float4(true + true, -true, !3, (bool)0.5);", [2, -1, 0, 1]),
    "logic by component": (
        "return bool4(1, 1, 0, 0) && float4(2, 0, 2, 0) || bool4(0, 0, 0, 1);",
        [1, 0, 0, 1],
    ),
    "both sides are evaluated": (
        "int a = 0, b = 0; false && a++; true ? 0 : b++; return float4(a, b, 0, 0);",
        [1, 1, 0, 0],
    ),
    "a choice by component": ("return float4(1, 0, 1, 0) ? 5 : float4(1, 2, 3, 4);", [5, 2, 5, 4]),
    "increments": ("int i = 1; int a = i++, b = ++i; return float4(a, b, i--, i);", [1, 3, 3, 2]),
    "a compound assignment converts back": (
        "int i = 3; i *= 1.5; float4 v = 1; v.wx += float2(i, 1); return v;",
        [2, 1, 1, 5],
    ),
    "a swizzle swaps": (
        "float4 v = {1, 2, 3, 4}; v.xy = v.yx; v.wzy.x = 9; return v;",
        [2, 1, 3, 9],
    ),
    "matrix elements": (
        "float2x3 m = {1, 2, 3, 4, 5, 6}; m._21 = 9; return float4(m._m01_m10, m[1].yz);",
        [2, 9, 5, 6],
    ),
    "a matrix is cut at its corner": (
        "return float4((float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9));",
        [1, 2, 4, 5],
    ),
    "a cast as a target": ("float4 v = 0; (float2)v = float2(1, 2); return v;", [1, 2, 0, 0]),
    "initializers flatten": (
        "float2 a[] = {1, {2, 3}, float3(4, 5, 6)}; return float4(a[1], a[2]);",
        [3, 4, 5, 6],
    ),
    "a constant length": (
        "const int n = 2; float a[max(n, 1) * 2] = {1, 2, 3, 4}; return (float4)a;",
        [1, 2, 3, 4],
    ),
    "an inner name hides an outer": ("float x = 1; { float x = 2; x++; } return x;", [1] * 4),
    "printf prints nothing": ('int i = 0; printf("%d", i++); return i;', [1] * 4),
    "a variable starts as zero": ("float4 v; v.y = 1; return v;", [0, 1, 0, 0]),
    "unroll's count ends a loop": (
        "float s = 0; [unroll(3)] for (int i = 0; i < 9; i++) s++; return s;",
        [3] * 4,
    ),
}

WITH_DECLARATIONS = {
    "arguments are copied in and out": (
        "void f(float a, inout float2 b, out float c) { a++; b *= a; c = 2.5; }",
        "float a = 1; float3 v = {1, 2, 3}; int c; f(a, v.zx, c); return float4(a, v.xz, c);",
        [1, 2, 6, 2],
    ),
    "default arguments and prototypes": (
        "float f(float a, float b = 10); float g() { return f(1); }"
        "float f(float x, float y) { return x + y; }",
        "return float4(g(), f(1, 2), f(5), 0);",
        [11, 3, 15, 0],
    ),
    "the nearest overload": (
        "float f(int x) { return 1; } float f(float x) { return 2; }float f(half3 x) { return 3; }",
        "return float4(f(1), f(1.0), f(float3(0, 0, 0)), f(true * 0.5));",
        [1, 2, 3, 2],
    ),
    "an intrinsic's name": (
        "float noise(float2 p) { return 7; }"
        "float3 pow(float3 a, float b) { return pow(a, b.xxx) + 1; }",
        "return float4(noise(0), pow(float3(1, 2, 3), 2));",
        [7, 2, 5, 10],
    ),
    "statics keep their values": (
        "static float total = 10; float next() { static int n = 1; total += n; return n++; }"
        "static const float k = 2;",
        "total += k; return total;",
        [12] * 4,
    ),
    "arrays of structs": (
        "struct S { float a; int2 b[2]; }; typedef S Pair[2];",
        "Pair p = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};"
        "p[0] = (S)1; return float4(p[0].b[1], p[1].a, p[1].b[1].x);",
        [1, 1, 6, 9],
    ),
    "methods": (
        "struct S { float x; static const float k = 3; float twice() { return 2 * x; }"
        "void grow(); "
        "static float one() { return k - 2; } }; void S::grow() { x += twice() + one(); }",
        "S s = {1}; s.grow(); const S c = {5}; return float4(s.x, c.twice(), S::one(), S::k);",
        [4, 10, 1, 3],
    ),
    "inheritance and namespaces": (
        "namespace n { struct A { float x, y; }; float f() { return 4; } }"
        "struct B : A { float y; };",
        "B b = {1, 2, 3}; return float4(b.x, b.y, n::f(), 0);",
        [1, 3, 4, 0],
    ),
    "inherited methods read and write the fields of their own struct": (
        "struct A { float x; float get() { return x; } void add(float k); };"
        "struct B : A { float x; }; struct C : B { float y; void grow() { add(get()); } };"
        "void A::add(float k) { x += k; }",
        "C c = {1, 20, 300}; c.add(2); c.grow(); const C fixed = {4, 5, 6};"
        "return float4(c.get(), c.x, c.y, fixed.get());",
        [6, 20, 300, 4],
    ),
    "a method hides that of the base, and is not virtual": (
        "struct A { static const float k = 1; float x; float f() { return k; }"
        "float g() { return f(); } void set() { x = 5; } };"
        "struct B : A { float y; float f() { A::set(); return A::f() + k; } };",
        "B b = {0, 0}; float own = b.f(); ((A)b).x += 1;"
        "return float4(own, b.g(), ((A)b).f(), b.x);",
        [2, 1, 1, 6],
    ),
    "arrays of half pass as arrays of float": (
        "half last(half a[2]) { return a[1]; }",
        "float a[2] = {1, 2}; return last(a);",
        [2] * 4,
    ),
}


@pytest.mark.parametrize("dialect", Dialect)
@pytest.mark.parametrize("name", BOTH_DIALECTS)
def test_statements(name, dialect):
    body, expected = BOTH_DIALECTS[name]
    assert folded(body, dialect=dialect) == expected


@pytest.mark.parametrize("name", WITH_DECLARATIONS)
def test_declarations(name):
    declarations, body, expected = WITH_DECLARATIONS[name]
    assert folded(body, declarations) == expected


def test_a_loop_variable_outlives_its_loop_only_in_fxc():
    body = "int i = 9; { for (int i = 0; i < 2; i++); for (int i = 0; i < 3; i++); return i; }"
    assert folded(body) == [3] * 4
    assert folded(body, dialect=Dialect.CG) == [9] * 4


def test_cg_has_its_own_constructors_constants_and_rounding():
    body = "return float4(float3(k).z, float2x2(float3x3(2))._m11, round(2.5), sign(-0.5) / 2);"
    assert folded(body, "const float k = 0.5;", dialect=Dialect.CG) == [0.5, 2, 3, -0.5]


def test_cg_takes_some_of_glsls_names():
    body = "vec2 v = vec2(-0.25, 3);"
    body += "return vec4(fract(v.s), mod(-1, v.t), mix(2, 4, 0.5), mat2(7)[1].s);"
    assert folded(body, dialect=Dialect.CG) == [0.75, 2, 3, 7]


@pytest.mark.parametrize(("profile", "expected"), [("ps_3_0", 3), ("arbfp1", 2), ("vs_1_1", 1)])
def test_cg_picks_the_function_for_the_nearest_profile(profile, expected):
    functions = "float f() { return 1; } ps float f() { return 2; } ps_3_0 float f() { return 3; }"
    assert folded("return f();", functions, dialect=Dialect.CG, profile=profile) == [expected] * 4


def test_a_static_local_is_initialized_once():
    counter = "float first; float next() { static float n = first; return n++; }"
    text = with_main("return float4(next(), next(), next(), 0);", counter)
    assert drawn(text, first=5).tolist() == [[5, 6, 7, 0]]


def test_writing_a_uniform_changes_a_private_copy():
    declarations = "float4 u; static const float twice = u.x * 2; void bump() { u.x += 10; }"
    text = with_main("bump(); return float4(u.xy, twice, 0);", declarations)
    assert drawn(text, size=(2, 1), u=[1, 2, 3, 4]).tolist() == [[11, 2, 2, 0]] * 2


def test_indices_that_are_only_known_at_run_time():
    text = """
        struct Light { float2 color; float2x2 turn; };
        Light lights[2];
        static const float table[3] = {10, 20, 30};
        float4 main(float4 p : SV_Position) : SV_Target {
            int i = p.x;
            const float2 pair = lights[i].color;
            float3 v = {1, 2, 3};
            v.zyx[i] = 0;
            return float4(lights[i].turn[1 - i].y, pair[1 - i], table[i + 1], dot(v, 1));
        }"""
    uniforms = {"lights.color": [[1, 2], [3, 4]], "lights.turn": range(5, 13)}
    cg = {"dialect": Dialect.CG}  # FXC cannot write to a vector at such an index.
    assert drawn(text, size=(2, 1), settings=cg, **uniforms).tolist() == [
        [8, 2, 20, 3],
        [10, 3, 30, 4],
    ]


def test_a_large_uniform_array_is_read_only_where_it_is_indexed():
    declarations = "float4x4 bones[1000]; int n; float4 row(float4x4 m[1000]) { return m[n][1]; }"
    assert len(compiled(with_main("return row(bones);", declarations)).body) < 20


def test_only_a_product_that_is_written_in_a_sum_is_fused():
    def operations(body):
        return str(compiled(with_main(body, "float a, b; half c;")))

    assert operations("return c * c - a;").count("fma") == 1
    assert operations("float s = a; s += a * b; return s;").count("fma") == 1
    assert "fma" not in operations("float p = a * b; return p + c;")


@pytest.mark.parametrize(("steps", "loops"), [("4", 0), ("1000", 1), ("n", 1)])
def test_only_short_counted_loops_are_unrolled(steps, loops):
    body = f"float s = 1; for (int i = 0; i < {steps}; i++) s = s * n + i; return s;"
    assert len(compiled(with_main(body, "float n;")).loops) == loops


def test_a_bound_that_the_body_changes_is_still_obeyed():
    body = "int last = 2, s = 0; for (int i = 0; i < last; i++) { s += i; last = n; } return s;"
    assert drawn(with_main(body, "int n;"), n=5).tolist() == [[10] * 4]
