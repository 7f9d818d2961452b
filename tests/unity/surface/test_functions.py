"""The messages for surface shaders whose functions do not fit."""

import pytest

from tests.support.failures import first_error
from tests.support.unity_scenes import surface

PARAMETERS = "SurfaceOutput s, float3 lightDir, float atten"


def failure(pragma, code="", body=""):
    return first_error(
        lambda: surface(body, pragma, code=code).shader.active.passes[0].code.variant([])
    )


@pytest.mark.parametrize("name", ["Toon", "LightningToon", "lightingToon", "LightingTon"])
def test_a_misnamed_lighting_function_is_given_its_name(name):
    found = failure("Toon", f"float4 {name}({PARAMETERS}) {{ return 1; }}")
    assert (found.code, found.span.text) == ("missing-lighting-function", name)
    assert "must be named 'LightingToon'" in found.message


@pytest.mark.parametrize(
    "declared",
    [
        "float4 LightingToon(SurfaceOutput s, float3 lightDir)",
        "float4 LightingToon(SurfaceOutput s, float atten, float3 lightDir)",
        f"float3 LightingToon({PARAMETERS})",
    ],
)
def test_wrong_parameters_list_the_allowed_signatures(declared):
    found = failure("Toon", f"{declared} {{ return 1; }}")
    assert (found.code, found.span.text, len(found.notes)) == ("wrong-signature", "LightingToon", 4)
    assert "LightingToon(SurfaceOutput s, half3 lightDir, half atten)" in found.notes[0]


@pytest.mark.parametrize(
    ("pragma", "code", "words"),
    [
        ("Lambret", "", "did you mean 'Lambert'"),
        ("LightingToon", f"float4 LightingToon({PARAMETERS}) {{ return 1; }}", "write 'Toon'"),
        ("A", "half4 LightingA(SurfaceOutput s, UnityGI gi) { return 1; }", "'LightingA_GI'"),
        ("Lambert vertex:vret", "void vert(inout appdata_full v) {}", "did you mean 'vert'"),
        ("Lambert finalcolor:f", "void f(inout half4 c) {}", "Input IN, SurfaceOutput o, inout"),
        ("Lambert vertex:v", "void v(inout appdata_base v) {}", "no member 'tangent'"),
    ],
)
def test_other_mistakes(pragma, code, words):
    found = failure(pragma, code, "o.Normal = 1;")
    assert words in str(found)
    assert found.span.source.origin == "user"


def test_an_unknown_option_is_a_warning():
    (found,) = surface("", "Lambert noambeint").shader.warnings
    assert (found.span.text, found.notes) == ("noambeint", ("did you mean 'noambient'?",))
