"""Checks of a whole Unity shader: variants, properties and lighting functions."""

import pytest

from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity import check_file

PLAIN = """Shader "T" {{ Properties {{ {properties} }} SubShader {{ Pass {{ {state}
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
{code}
float4 vert(float4 p : POSITION) : SV_POSITION {{ return p; }}
float4 frag() : SV_Target {{ return 1; }}
ENDCG
}} }} }}"""
SURFACE = """Shader "T" {{ SubShader {{
CGPROGRAM
#pragma surface surf Own
struct Input {{ float3 worldPos; }};
float _Wrap;
void surf(Input IN, inout SurfaceOutput o) {{ o.Albedo = 1; }}
half4 LightingOwn(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {{
    half d = dot(s.Normal, lightDir);
{body}
}}
ENDCG
}} }}"""


@pytest.fixture
def check(tmp_path):
    def run(template, **parts):
        blanks = dict.fromkeys(("properties", "state", "code"), "")
        (tmp_path / "T.shader").write_text(template.format(**blanks | parts))
        return check_file(Search(Files()), tmp_path / "T.shader", None)

    return run


@pytest.mark.parametrize(
    ("condition", "suffix"),
    [
        ("A", "(in the variant with A)"),
        ("A && C", "(in the variant with C A)"),
        ("!A", "(in the variant without A)"),
        ("1", "'missing'"),
    ],
)
def test_an_error_appears_once_and_names_its_variant(check, condition, suffix):
    pragmas = "#pragma multi_compile _ B C\n#pragma shader_feature A"
    code = f"{pragmas}\n#if {condition}\nfloat f() {{ return missing; }}\n#endif"
    (found,), tried, possible, *_ = check(PLAIN, code=code)
    assert (found.span.line, tried, possible) == (8, 6, 6)
    assert found.full_message.endswith(suffix)


def test_a_pair_is_found_among_too_many_variants(check):
    pragmas = "".join(f"#pragma shader_feature K{n}\n" for n in range(12))
    (found,), tried, possible, *_ = check(PLAIN, code=f"{pragmas}#if K7 && K11\n#error no\n#endif")
    assert "K7 K11" in found.variant
    assert tried < 50 < possible == 4096


def test_an_error_in_one_generated_pass_or_light_is_found(check):
    body = (
        "#ifdef UNITY_PASS_FORWARDADD\nd = one;\n#endif\n#ifdef SPOT\nd = two;\n#endif\nreturn 1;"
    )
    first, second = check(SURFACE, body=body).diagnostics
    assert first.full_message.endswith("(in the generated forwardadd pass)")
    assert "with SPOT" in second.variant


@pytest.mark.parametrize(
    ("declared", "code", "expected"),
    [
        ('_A ("", Float) = 0', "float _A;", None),
        ('_A ("", Color) = (0, 0, 0, 0)', "half3 _A;", None),
        ('_A ("", 2D) = "" {}', "Texture2D _A;", None),
        ('_A ("", Any) = "" {}', "Texture2DArray _A;", None),
        ('_A ("", CubeArray) = "" {}', "TextureCubeArray _A;", None),
        ('_A ("", Any) = "" {}', "float4 _A;", "property-mismatch"),
        ('_A ("", Float) = 0', "#if RARE\nfloat _A;\n#endif", None),
        ('[Toggle] _A ("", Float) = 0', "", None),
        ('_A ("", Float) = 0', "// float _A;", "unused-property"),
        ('_MainTex ("", 2D) = "" {}', "", None),
        ('_MainTex ("", 2D) = "" {}', "sampler2D _Maintex;", "unused-property"),
        ('_A ("", Color) = (0, 0, 0, 0)', "float _A;", "property-mismatch"),
        ('_A ("", Float) = 0', "float4 _A;", "property-mismatch"),
        ('_A ("", Cube) = "" {}', "sampler2D _A;", "property-mismatch"),
        ('_A ("", 2D) = "" {}', "float4 _A;", "property-mismatch"),
        ('_A ("", Float) = 0', "static float _A;", "property-mismatch"),
    ],
)
def test_properties_against_variables(check, declared, code, expected):
    found = check(PLAIN, properties=declared, code=code).diagnostics
    assert [each.code for each in found] == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("statement", "note"),
    [
        ("_Tex;", "declare 'sampler2D _Tex;'"),
        ("_Tex_ST;", "declare 'float4 _Tex_ST;'"),
        ("_LightColor0;", '#include "Lighting.cginc"'),
        ("UNITY_APPLY_FOG(1, 1);", '#include "UnityCG.cginc"'),
        ("UNITY_APLY_FOG(1, 1);", "did you mean 'UNITY_APPLY_FOG'?"),
        ("s.fogCoord;", "UNITY_FOG_COORDS"),
    ],
)
def test_a_missing_name_of_unitys_says_where_it_comes_from(check, statement, note):
    code = f"struct S {{ int a; }}; void f(S s) {{ {statement} }}"
    (found,) = check(PLAIN, properties='_Tex ("", 2D) = "" {}', code=code).diagnostics
    assert note in found.notes[0]


def test_a_remembered_result_follows_the_includes(check, tmp_path):
    def codes():
        return [found.code for found in check(PLAIN, code='#include "own.cginc"').diagnostics]

    assert codes() == ["missing-include"]
    (tmp_path / "own.cginc").write_text("#warning a")
    assert codes() == codes() == ["warning-directive"]
    (tmp_path / "own.cginc").write_text("")
    assert codes() == []


def test_a_remembered_result_notices_a_new_include_that_no_variant_reached(check, tmp_path):
    code = '#ifdef NEVER\n#include "late.cginc"\n#endif'
    (found,) = check(PLAIN, properties='_Late ("", Float) = 0', code=code).diagnostics
    assert found.code == "unused-property"
    (tmp_path / "late.cginc").write_text("float _Late;", encoding="utf-8")
    assert not check(PLAIN, properties='_Late ("", Float) = 0', code=code).diagnostics


def test_a_surface_that_is_too_long_to_simulate_is_reported_at_its_function(check, monkeypatch):
    monkeypatch.setattr("shaderun.hlsl.validation.expressions.SIMULATION_BUDGET", 10)
    body = "d = saturate(d); [unroll] for (int i = 3; i > 0; i--) d *= d; return d;"
    found = check(SURFACE, body=body).diagnostics
    assert {(each.code, each.span.text) for each in found} == {("partly-checked", "LightingOwn")}


def test_a_property_that_a_command_reads_needs_no_variable(check):
    assert not check(PLAIN, properties='_Cull ("", Float) = 0', state="Cull [_Cull]").diagnostics


@pytest.mark.parametrize(
    ("body", "is_negative"),
    [
        ("return d;", True),
        ("half4 c; c.rgb = s.Albedo * (d * atten * 2); c.a = 1; return c;", True),
        ("return half4(s.Albedo * d + s.Emission, 1);", True),
        ("d *= atten; return ceil(d * 4) / 4;", True),
        ("return d * 0.8 + 0.2;", True),
        ("return saturate(d);", False),
        ("d = max(0, d); return d;", False),
        ("return d * 0.5 + 0.5;", False),
        ("return (d + _Wrap) / (1 + _Wrap);", False),
        ("return d * d;", False),
        ("if (d < 0) d = 0; return d;", False),
        ("return d * step(0, d);", False),
        ("return half4(s.Albedo, d);", False),
        ("return dot(s.Normal, viewDir);", False),
    ],
)
def test_negative_light(check, body, is_negative):
    found = [(each.code, each.span.text) for each in check(SURFACE, body=body).diagnostics]
    assert found == [("negative-light", "dot(s.Normal, lightDir)")] * is_negative
