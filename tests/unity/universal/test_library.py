"""URP's library against its formulas, and that all of it is well typed."""

import colorsys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from shaderun import cpu, hlsl, ir
from shaderun.diagnostics import Source
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.universal.pipeline import PACKAGE, universal
from shaderun.unity.versions import Version
from tests.support.back_ends import computed, shading
from tests.support.checking import check_text, codes
from tests.support.unity_scenes import to_linear, to_srgb, unit
from tests.support.urp_scenes import LIBRARY, material, picture, shader_text

CORE = "Packages/com.unity.render-pipelines.core/ShaderLibrary"
VERSIONS = Version(12, 1), Version(17, 1)
OURS = universal(VERSIONS[0]).includes.folders[0]
PLACEMENT = np.array([[0, 2, 0, 1], [-1, 0, 0, 2], [0, 0, 4, 3], [0, 0, 0, 1]], float)
NEAR, FAR, RANGE = 0.5, 20, 4
UNIFORMS = {
    "unity_ObjectToWorld": PLACEMENT,
    "unity_WorldToObject": np.linalg.inv(PLACEMENT),
    "_WorldSpaceCameraPos": (1, 2, -5),
    "_ZBufferParams": (FAR / NEAR - 1, 1, 1 / NEAR - 1 / FAR, 1 / FAR),
    "unity_FogParams": (0.1 / np.log(2), 0, 0, 0),  # URP reads x for both exponential modes.
    "unity_FogColor": (1, 0, 0, 1),
    "_MainLightPosition": (0, 0.6, 0.8, 0),
    "_MainLightColor": (1, 1, 1, 1),
    "unity_LightData": (0, 1, 1, 0),
    "_AdditionalLightsPosition": [(0, 0, 2, 1)],
    "_AdditionalLightsAttenuation": [(1 / RANGE**2, 0, 0, 1)],
    "_CascadeShadowSplitSpheres0": (0, 0, 0, 0),
    "_CascadeShadowSplitSpheres1": (0, 0, 3, 0),
    "_CascadeShadowSplitSphereRadii": (1, 9, 0, 0),
    "_ShadowBias": (0.1, -0.5, 0, 0),
}
HELPERS = """
float3 Lit(float metallic, float smoothness)
{
    InputData pixel = (InputData)0;
    pixel.normalWS = pixel.viewDirectionWS = float3(0, 0, 1);
    return UniversalFragmentPBR(pixel, 0.5, metallic, 0, smoothness, 0, 0, 1).rgb;
}
"""


def lit(metallic, smoothness):
    """The minimalist Cook-Torrance of "Optimizing PBR for Mobile", under the main light."""
    roughness, light = (1 - smoothness) ** 2, np.array(UNIFORMS["_MainLightPosition"][:3])
    half = unit(*(light + np.array((0, 0, 1))))
    peak = half[2] ** 2 * (roughness**2 - 1) + 1.00001
    highlight = roughness**2 / (peak**2 * (light @ half) ** 2 * (4 * roughness + 2))
    diffuse, specular = 0.5 * 0.96 * (1 - metallic), 0.04 + metallic * (0.5 - 0.04)
    return (diffuse + specular * highlight) * light[2]


CASES = {
    "TransformObjectToWorld(float3(1, 1, 1))": (3, 1, 7),
    "TransformObjectToWorldNormal(float3(1, 1, 0))": unit(0.5, -1, 0),
    "TransformWorldToObjectDir(float3(2, -1, 0))": unit(1, 1, 0),
    "GetWorldSpaceViewDir(float3(1, 2, 0))": (0, 0, -5),
    f"LinearEyeDepth({NEAR * (FAR - 5) / (5 * (FAR - NEAR))}, _ZBufferParams)": 5,
    "SRGBToLinear(float3(0.02, 0.5, 1))": to_linear((0.02, 0.5, 1)),
    "LinearToSRGB(float3(0.002, 0.5, 1))": to_srgb((0.002, 0.5, 1)),
    "RgbToHsv(float3(0.2, 0.9, 0.5))": colorsys.rgb_to_hsv(0.2, 0.9, 0.5),
    "HsvToRgb(float3(0.7, 0.5, 0.8))": colorsys.hsv_to_rgb(0.7, 0.5, 0.8),
    "UnpackNormalScale(float4(1, 0.5, 0, 0.8), 0.5)": (0.3, 0, 0.8),
    "UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(float3(0, 0.6, -0.8)))": (0, 0.6, -0.8),
    "F_Schlick(0.04, 0.5)": 0.04 + 0.96 * 0.5**5,
    "D_GGX(0.8, 0.5)": 0.25 / (np.pi * (0.64 * (0.25 - 1) + 1) ** 2),
    "PerceptualRoughnessToMipmapLevel(0.5)": 6 * 0.5 * (1.7 - 0.7 * 0.5),
    "MixFog(float3(0, 0, 1), ComputeFogFactorZ0ToFar(5))": (1 - np.exp(-0.5), 0, np.exp(-0.5)),
    "GetAdditionalLight(0, 0).distanceAttenuation": (1 - (2 / RANGE) ** 4) ** 2 / 2**2,
    "ComputeCascadeIndex(float3(0, 0, 0.5))": 0,
    "ComputeCascadeIndex(float3(0, 0, 2))": 1,
    "ComputeCascadeIndex(float3(0, 0, 9))": 4,
    "ApplyShadowBias(0, float3(0, 0, 1), float3(0, 0.6, 0.8))": (0, 0.06, 0.08 - 0.5 * 0.2),
    "Lit(0, 0.5).r": lit(0, 0.5),
    "Lit(1, 0.2).r": lit(1, 0.2),
}

GRAPH = f"""Pass {{ Tags {{ "LightMode" = "UniversalForward" }}
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_fog
#pragma shader_feature _ALPHATEST_ON _SPECULAR_SETUP
#define _NORMALMAP 1
#define _NORMAL_DROPOFF_TS 1
#define ATTRIBUTES_NEED_NORMAL
#define VARYINGS_NEED_POSITION_WS
#define VARYINGS_NEED_NORMAL_WS
#define VARYINGS_NEED_TANGENT_WS
#define VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
#define FEATURES_GRAPH_VERTEX
#define SHADERPASS SHADERPASS_@MODE
#include "{LIBRARY}/Lighting.hlsl"
#include "{LIBRARY}/MetaInput.hlsl"
struct Attributes
{{
    float3 positionOS : POSITION, normalOS : NORMAL;
    float4 tangentOS : TANGENT, uv1 : TEXCOORD1, uv2 : TEXCOORD2;
}};
struct Varyings
{{
    float4 positionCS : SV_POSITION, tangentWS : A, fogFactorAndVertexLight : B;
    float3 positionWS : C, normalWS : D, sh : E;
}};
#define PackedVaryings Varyings
#define PackVaryings(from) from
#define UnpackVaryings(from) from
#define BuildVertexDescriptionInputs(from) from.positionOS
#define BuildSurfaceDescriptionInputs(from) from.positionWS
struct VertexDescription {{ float3 Position, Normal, Tangent; }};
struct SurfaceDescription
{{
    float3 BaseColor, NormalTS, Emission, Specular;
    float Metallic, Smoothness, Occlusion, Alpha, AlphaClipThreshold;
}};
VertexDescription VertexDescriptionFunction(float3 at) {{ return (VertexDescription)at.x; }}
SurfaceDescription SurfaceDescriptionFunction(float3 at) {{ return (SurfaceDescription)at.x; }}
#include "Packages/{PACKAGE}/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#include "Packages/{PACKAGE}/Editor/ShaderGraph/Includes/Varyings.hlsl"
#include "Packages/{PACKAGE}/Editor/ShaderGraph/Includes/@FILE.hlsl"
ENDHLSL
}}"""
GRAPH_PASSES = {
    "PBRForwardPass": "FORWARD",
    "PBRGBufferPass": "GBUFFER",
    "UnlitPass": "UNLIT",
    "ShadowCasterPass": "SHADOWCASTER",
    "DepthOnlyPass": "DEPTHONLY",
    "DepthNormalsOnlyPass": "DEPTHNORMALS",
    "LightingMetaPass": "META",
    "PBR2DPass": "2D",
    "SelectionPickingPass": "DEPTHONLY",
}


class AsUsers(IncludePath):
    """A user's functions are checked whether or not they are called."""

    def _find(self, name, including):
        found = super()._find(name, including)
        return found and Source(found.name, found.text)


def including(version, headers, code, flags, path=IncludePath):
    pipeline = universal(version)
    text = "".join(f'#include "{name}"\n' for name in headers) + code
    defines = {**pipeline.defines, "SHADER_TARGET": "45", **dict.fromkeys(flags.split(), "1")}
    includes = path(Path("Test.shader"), pipeline.includes, Search(Files()))
    parts = (Source("Test.shader", text).whole,)
    return hlsl.Unit(parts, defines=tuple(defines.items()), includes=includes)


@cache
def results(version):
    lines = [
        f"if (column == {column}) result.{'xyzw'[: np.size(expected)]} = {expression};"
        for column, (expression, expected) in enumerate(CASES.items())
    ]
    code = f"""{HELPERS} float4 main(float4 pixel : SV_POSITION) : SV_Target
        {{ int column = pixel.x; float4 result = 0; {" ".join(lines)} return result; }}"""
    headers = f"{LIBRARY}/Lighting.hlsl", f"{CORE}/Color.hlsl"
    source = including(version, headers, code, "FOG_EXP")
    program = hlsl.compile_program(source, "main", ir.Stage.FRAGMENT)
    uniforms = {each.name: 0 for each in program.uniforms} | UNIFORMS
    row = cpu.render(computed(shading(program, **uniforms), (len(CASES), 1)))[0]
    return dict(zip(CASES, row, strict=True))


@pytest.mark.parametrize("version", VERSIONS, ids=("12", "17"))
@pytest.mark.parametrize("expression", CASES)
def test_a_function_follows_its_formula(version, expression):
    actual = results(version)[expression][: np.size(CASES[expression])]
    np.testing.assert_allclose(actual, CASES[expression], rtol=3e-4, atol=1e-4)


@pytest.mark.parametrize(("major", "least"), [(7, 2**-14), (10, 2**-7)])
def test_the_least_roughness_rose_in_version_10(major, least):
    code = """float4 main() : SV_Target {
        BRDFData brdf; half alpha = 1;
        InitializeBRDFData(half3(1, 1, 1), 0, half3(0, 0, 0), 1, alpha, brdf);
        return brdf.roughness; }"""
    source = including(Version(major, 1), [f"{LIBRARY}/Lighting.hlsl"], code, "")
    program = hlsl.compile_program(source, "main", ir.Stage.FRAGMENT)
    assert cpu.render(computed(shading(program), (1, 1)))[0, 0, 0] == pytest.approx(least)


@pytest.mark.parametrize(
    ("version", "flags"),
    [
        (VERSIONS[0], "_MAIN_LIGHT_SHADOWS _ADDITIONAL_LIGHTS_VERTEX FOG_LINEAR LIGHTMAP_ON"),
        (VERSIONS[1], "_MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS"),
        (VERSIONS[1], "_FORWARD_PLUS _LIGHT_COOKIES _SHADOWS_SOFT _CLEARCOAT _DBUFFER_MRT3"),
    ],
)
def test_every_function_is_well_typed(version, flags):
    found = (path for folder in (LIBRARY, CORE) for path in sorted((OURS / folder).rglob("*.hlsl")))
    # These need a function, a buffer or a struct of the includer's.
    apart = "PerPixelDisplacement", "ObjectMotionVectors", "Particles", "UniversalMetaPass"
    headers = [path.relative_to(OURS).as_posix() for path in found if path.stem not in apart]
    code = "float4 main() : SV_Target { return 0; }"
    source = including(version, [f"{LIBRARY}/Core.hlsl", *headers], code, flags, AsUsers)
    problems = hlsl.check_program(source, "main", ir.Stage.FRAGMENT)
    assert [(x.span.location, x.message) for x in problems if x.severity == "error"] == []


@pytest.mark.parametrize(("file", "mode"), GRAPH_PASSES.items())
def test_generated_code_compiles_with_each_pass(tmp_path, file, mode):
    text = shader_text(GRAPH.replace("@FILE", file).replace("@MODE", mode))
    assert codes(check_text(tmp_path, text)) == []


def test_a_cut_out_of_generated_code_is_opaque_under_msaa():
    text = GRAPH.replace("@FILE", "UnlitPass").replace("@MODE", "UNLIT")
    text = text.replace("HLSLPROGRAM", "AlphaToMask On HLSLPROGRAM\n#define _ALPHATEST_ON 1")
    text = text.replace("#define FEATURES_GRAPH_VERTEX", "")
    surface = "SurfaceDescription s = (SurfaceDescription)1; s.Alpha = 0.5;"
    surface += "s.AlphaClipThreshold = 0.25; return s;"
    text = text.replace("return (SurfaceDescription)at.x;", surface)
    assert (picture(material(text), samples=4, background=(0, 0, 0), alpha=False) == 1).all()
