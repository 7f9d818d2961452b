"""Where GLSL differs from Cg, the translation keeps Cg's value, as GLSL, GLSL ES and HLSL."""

import pytest

from tests.support.ogre_scenes import assert_color, draw, png
from tests.support.translating import material, refusals, shading, translate

MATRIX = "float3x3 m = float3x3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);"
WIDE = "float2x3 m = float2x3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6);"
WAVES = "struct Wave { float height; float2 way; };"

# What stands above the entry point, its statements, and the colour that they return. x is 0.5.
CASES = {
    "integers": ("", "return float3(1, 0, 1) * x / 2;", (0.25, 0, 0.25)),
    "splat": ("", "float3 v = x; return pow(v, 2);", (0.25, 0.25, 0.25)),
    "truncation": ("", "float2 v = float4(x, 1, 0, 0); return v.xyx;", (0.5, 1, 0.5)),
    "scalar swizzle": ("", "return x.xxx;", (0.5, 0.5, 0.5)),
    "fmod": ("", "return float3(-fmod(-x, 0.3), -(-x % 0.4), 0);", (0.2, 0.1, 0)),
    "roots": ("", "return float3(sqrt(-x / 2), pow(-x, 2), -pow(-x, 3));", (0.5, 0.25, 0.125)),
    "lit": ("", "return lit(x, x, 2).xyz;", (1, 0.5, 0.25)),
    "atan2": ("", "float s, c; sincos(atan2(x, x), s, c); return s * c;", (0.5, 0.5, 0.5)),
    "comparison": ("", "return float3(0.2, 0.6, 0.9) > x ? 1 : 0.25;", (0.25, 1, 1)),
    "row": ("", f"{MATRIX} return m[1];", (0.4, 0.5, 0.6)),
    "elements": ("", f"{MATRIX} return float3(m[0][2], m._m21, m._12);", (0.3, 0.8, 0.2)),
    "written row": ("", f"{MATRIX} m[0] = x; return mul(m, float3(0, 1, 0));", (0.5, 0.5, 0.8)),
    "left product": ("", f"{MATRIX} return mul(float3(0, 0, 1), m);", (0.7, 0.8, 0.9)),
    "by components": ("", f"{MATRIX} return (m * m)[2];", (0.49, 0.64, 0.81)),
    "wide matrix": ("", f"{WIDE} return mul(m, float3(0, x, 0)).xyx;", (0.1, 0.25, 0.1)),
    "array": ("", "float2 a[] = { 0, 0.2, {0.4, x}, }; return a[1].xyx;", (0.4, 0.5, 0.4)),
    "structs": (WAVES, "Wave w[2] = { { 1, float2(0, 0) }, { x, 0.1, 0.2 } };"
                "return float3(w[1].height, w[1].way);", (0.5, 0.1, 0.2)),
    "unset": (WAVES, "Wave w; w.height = x; return float3(w.height, w.way);", (0.5, 0, 0)),
    "default": ("float by(float a, float b = 0.5) { return a * b; }", "return by(x);", (0.25,) * 3),
    "keywords": ("float input(float flat) { return flat; }", "return input(x);", (0.5,) * 3),
    "hidden function": ("", "float mix = lerp(0, 1, x); return lerp(0, mix, x);", (0.25,) * 3),
    "static": ("static const float3 K = { 1, 0, 0.5 };", "return K * x;", (0.5, 0, 0.25)),
    "spaced calls": ("#define BY(a) saturate (a)\n", "return BY (saturate (x));", (0.5,) * 3),
    "macro": ("#define HALF 0.5f\n#define TWO 2\n", "return x * HALF / TWO;", (0.125,) * 3),
    "root of an odd power": ("", "return sqrt(pow(-x, 3) / 2);", (0.25,) * 3),
    "roots in macros": ("#define R(a) sqrt(a)\n#define P(a) pow(min(a, 0.0), 2.0)\n"
                        "#define CUBE(a) pow(a, 3.0)\n",
                        "return float3(R(-x / 2), P(-x), -CUBE(-x));", (0.5, 0.25, 0.125)),
    "odd powers in macros": ("#define A(a) pow(a, (3.0))\n#define B(a) pow(a, -1.0)\n"
                             "#define P(a, n) pow(a, n)\n",
                             "return float3(-A(-x), -B(-x) / 4, P(-x, 2.0));", (0.125, 0.5, 0.25)),
    "constant exponents": ("static const float N = 3;",
                           "return float3(-pow(-x, N), -pow(-x.xx, float2(1, 1 + 2)));",
                           (0.125, 0.5, 0.125)),
    "sign after a cast": ("", "return -(float)-x;", (0.5,) * 3),
    "scaled row": ("", f"{MATRIX} m[1] *= x; return m[1];", (0.2, 0.25, 0.3)),
    "assigned increment": ("", "float3 v; v = x++; return v / x;", (1 / 3,) * 3),
    "cleared": (WAVES, "Wave w = { 1, 1, 1 }; w = (Wave)0; return w.way.xyx + x;", (0.5,) * 3),
    "typedef": ("typedef struct { float a; } T;", "T t = { x }; return t.a;", (0.5,) * 3),
    "typedef, tag": ("typedef struct S { float a; } T;", "T t = { x }; return t.a;", (0.5,) * 3),
    "macro named as a function": ("#define step (0.25)\n", "return x * step;", (0.125,) * 3),
    "matrix in a macro": ("#define M(a) float2x2(0, a, 1, 0)\n",
                          "return mul(M(x), float2(0, 1)).xyx;", (0.5, 0, 0.5)),
}  # fmt: skip


def program(above, statements):
    return f"""{above}
        float3 shade(float x) {{ {statements} }}
        float4 main(uniform float x = 0.5) : COLOR {{ return float4(shade(x), 1); }}"""


@pytest.mark.parametrize(("above", "statements", "color"), CASES.values(), ids=CASES)
def test_a_value_is_kept(tmp_path, above, statements, color):
    assert not refusals(translate(tmp_path, shading(program(above, statements))))
    for platform in ("gl", "gles", "d3d11"):
        assert_color(draw(material(tmp_path, platform), platform=platform), color)


@pytest.mark.parametrize("use", ["POWER(-x, 3.0)", "CUBE(-x)", "TO_N(-x)"])
def test_a_macro_that_would_lose_the_sign_of_an_odd_power_is_refused(tmp_path, use):
    macros = """#define POWER(a, n) pow(a, n)
        #define CUBE(a) POWER(a, 3.0)
        #define N 3.0
        #define TO_N(a) pow(a, N)
    """
    translation = translate(tmp_path, shading(program(macros, f"return {use};")))
    assert "odd power" in refusals(translation)["Test"]


@pytest.mark.parametrize("body", ["a[1]", "(a * a)[0]", "m._m01_m02_m10", "mul(x.xx, x.xx)"])
def test_a_macro_that_would_mean_something_else_is_refused(tmp_path, body):
    source = program(f"#define PART(a) {body}\n", f"{MATRIX} return PART(m);")
    assert "operation in a macro" in refusals(translate(tmp_path, shading(source)))["Test"]


@pytest.mark.parametrize("value", ["x > 0 ? 1 : (x = 0)", "x > 0 || x++ > 0", "EITHER(x)"])
def test_an_assignment_that_glsl_would_skip_is_refused(tmp_path, value):
    source = program("#define EITHER(a) (a > 0 ? 1 : a--)\n", f"float y = {value}; return x * y;")
    assert "an assignment in a side" in refusals(translate(tmp_path, shading(source)))["Test"]


def test_a_script_that_cannot_be_read_does_not_stop_the_others(tmp_path):
    (tmp_path / "wide.material").write_text("material Wide {}", "utf-16")
    translation = translate(tmp_path, shading(program("", "return x;")))
    assert [each.code for each in translation.diagnostics] == ["wrong-encoding"]
    assert "glsl" in (tmp_path / "test.material").read_text()


@pytest.mark.parametrize("body", ["return 0", "tint = x"])
def test_a_macro_that_returns_from_main_or_names_what_is_renamed_is_refused(tmp_path, body):
    source = f"""#define STEP {body}
        float4 main(uniform float x) : COLOR {{ float4 tint; x *= 2; STEP; return tint; }}"""
    assert "in a macro" in refusals(translate(tmp_path, shading(source)))["Test"]


def test_a_matrix_in_a_uniform_struct_keeps_its_rows_or_is_refused(tmp_path):
    source = """struct Frame { float4x4 m; };
        float4 main(uniform Frame frame) : COLOR { return frame.m[0]; }"""
    constants = f"param_named frame.m matrix4x4 0.2 0.4 0.6 1 {'0 ' * 12}"
    translate(tmp_path, shading(source, constants))
    assert_color(draw(material(tmp_path, "gl"), platform="gl"), (0.2, 0.4, 0.6))
    padded = shading(source.replace("float4x4", "float2x4"), constants)
    assert "which Ogre pads" in refusals(translate(tmp_path, padded))["Test"]


def test_the_values_of_compile_arguments_are_translated(tmp_path):
    source = program("", "REAL y = x * SCALE; return y;")
    translate(tmp_path, shading(source, declared="compile_arguments -DREAL=half -DSCALE=0.5h"))
    assert_color(draw(material(tmp_path, "gl"), platform="gl"), (0.25,) * 3)


def test_pragma_once_becomes_an_include_guard(tmp_path):
    files = shading(program('#include "dim.cg"\n' * 2, "return dim(x);"))
    files["dim.cg"] = "#pragma once\nfloat dim(float x) { return x / 2; }"
    assert not refusals(translate(tmp_path, files))
    assert_color(draw(material(tmp_path, "gl"), platform="gl"), (0.25,) * 3)


def test_each_language_keeps_the_overload_of_its_profile(tmp_path):
    overloads = """arbfp1 float3 tint() { return float3(1, 0, 0); }
        ps_3_0 float3 tint() { return float3(0, 0, 1); }
        float3 tint() { return float3(0, 1, 0); }"""
    files = shading(program(overloads, "return tint();"), declared="profiles ps_2_0 arbfp1")
    translate(tmp_path, files)
    assert_color(draw(material(tmp_path, "gl"), platform="gl"), (1, 0, 0))
    assert_color(draw(material(tmp_path, "d3d11"), platform="d3d11"), (0, 1, 0))


def test_samplers_keep_their_units_and_arrays_their_rows(tmp_path):
    source = """float4 main(float2 uv : TEXCOORD0, uniform sampler2D late : register(s1),
                            uniform sampler2D early, uniform float3 tints[2]) : COLOR
        { return float4(tex2D(early, uv).r, tex2D(late, uv).g, tints[1].z, 1); }"""
    units = "texture_unit { texture a.png } ; texture_unit { texture b.png }"
    files = shading(source, "param_named tints float8 0 0 0 0 0 0 0.6 0", units)
    translate(tmp_path, files | {"a.png": png((51, 0, 0)), "b.png": png((0, 102, 0))})
    for platform in ("gl", "gles", "d3d11"):
        assert_color(draw(material(tmp_path, platform), platform=platform), (0.2, 0.4, 0.6))


def test_comments_names_helpers_and_conditionals_survive(tmp_path):
    source = """// Dims a colour.
float3 dimmed(float3 colour) { return colour / 2; }  // By half, not (as before) more.

float4 main(uniform float3 tint  // Set by the game.
            ) : COLOR
{
#ifdef DIM
    tint = dimmed(tint);
#endif
    return float4(tint, 1);
}
"""
    declared = "compile_arguments -DDIM"
    translate(tmp_path, shading(source, "param_named tint float3 1 0.5 0", declared=declared))
    text = (tmp_path / "shade.frag").read_text()
    for kept in (
        "// Dims a colour.",
        "// By half, not (as before)",
        "// Set by the game.",
        "#ifdef DIM",
    ):
        assert kept in text
    assert "vec3 dimmed(vec3 colour) { return colour / 2.0; }" in text
    assert_color(draw(material(tmp_path, "gl"), platform="gl"), (0.5, 0.25, 0))


def test_a_comment_under_a_notice_stays_with_its_function(tmp_path):
    above = "// Copyright 2009.\n\n// Unused.\nfloat unused() { return 1; }"
    translate(tmp_path, shading(program(above, "return x;")))
    text = (tmp_path / "shade.frag").read_text()
    assert text.startswith("// Copyright 2009.")
    assert "Unused" not in text


def test_a_branch_that_no_program_takes_is_translated_too(tmp_path):
    statements = "\n#if LEVEL > 2\nreturn x;\n#else\nreturn x / 2;\n#endif\n"
    translate(tmp_path, shading(program("", statements)))
    script = tmp_path / "test.material"
    script.write_text(
        script.read_text().replace("shade.frag", "shade.frag\npreprocessor_defines LEVEL=3")
    )
    assert_color(draw(material(tmp_path, "gles"), platform="gles"), (0.5, 0.5, 0.5))
