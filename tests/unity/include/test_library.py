"""Functions of the includes against their formulas. One program works out all the cases."""

import colorsys
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from shaderun import cpu, hlsl, ir, unity
from tests.support.back_ends import computed, shading
from tests.support.unity_includes import including
from tests.support.unity_scenes import (
    assert_color,
    material,
    picture,
    quad,
    to_linear,
    to_srgb,
    unit,
)

LIBRARY = Path(unity.__file__).with_name("include")
POST = "Packages/com.unity.postprocessing/PostProcessing/Shaders"
NEED_OTHERS_FIRST = ("Terrain", "UnityMetaPass", "UnityDeferredLibrary", "UnityColorGamut")
PLACEMENT = np.array([[0, 2, 0, 1], [-1, 0, 0, 2], [0, 0, 4, 3], [0, 0, 0, 1]], float)
NEAR, FAR = 0.5, 20
UNIFORMS = {
    "unity_ObjectToWorld": PLACEMENT,
    "unity_WorldToObject": np.linalg.inv(PLACEMENT),
    "unity_WorldTransformParams": (0, 0, 0, -1),
    "_WorldSpaceCameraPos": (1, 2, -5),
    "_WorldSpaceLightPos0": (3, 2, 3, 1),
    "_ProjectionParams": (-1, NEAR, FAR, 1 / FAR),
    "_ZBufferParams": (FAR / NEAR - 1, 1, 1 / NEAR - 1 / FAR, 1 / FAR),
    "_ScreenParams": (8, 4, 0, 0),
    "unity_OrthoParams": (0, 0, 0, 0),
    "unity_LightShadowBias": (-0.1, 1, 0, 0),
}
STORED_DEPTH = NEAR * (FAR - 5) / (5 * (FAR - NEAR))  # Of a point 5 away.


ENGINE_CASES = {
    "UnityObjectToWorldNormal(float3(1, 1, 0))": unit(0.5, -1, 0),
    "UnityObjectToWorldDir(float3(1, 1, 0))": unit(2, -1, 0),
    "UnityWorldToObjectDir(float3(2, -1, 0))": unit(1, 1, 0),
    "WorldSpaceLightDir(float4(1, 0, 0, 1))": (2, 1, 0),
    "ObjSpaceLightDir(float4(1, 0, 0, 1))": (-1, 1, 0),
    "WorldSpaceViewDir(float4(0, 0, 1, 1))": (0, 0, -12),
    "ObjSpaceViewDir(float4(0, 0, 1, 1))": (0, 0, -3),
    "CreateTangentToWorldPerVertex(float3(0, 0, 1), float3(1, 0, 0), 1)[1]": (0, -1, 0),
    "ComputeScreenPos(float4(1, 1, 0.3, 2))": (1.5, 0.5, 0.3, 2),
    "UnityPixelSnap(float4(0.6, 0.6, 0.3, 2))": (0.5, 1, 0.3, 2),
    "UnityApplyLinearShadowBias(float4(0, 0, 1, 2)).z": 0.95,
    "UnityApplyLinearShadowBias(float4(0, 0, 3, 2)).z": 2,
    f"LinearEyeDepth({STORED_DEPTH})": 5,
    f"Linear01Depth({STORED_DEPTH})": 5 / FAR,
    "float2(GammaToLinearSpaceExact(0.02), GammaToLinearSpaceExact(0.6))": to_linear((0.02, 0.6)),
    "float2(LinearToGammaSpaceExact(0.002), LinearToGammaSpaceExact(0.6))": to_srgb((0.002, 0.6)),
    "LinearToGammaSpace(float3(0.1, 0.5, -1))": (*to_srgb((0.1, 0.5)), 0),
    "GammaToLinearSpace(float3(0, 1, 1))": (0, 1, 1),
    "Luminance(float3(1, 0.5, 0))": 0.22 + 0.707 / 2,
    "DecodeHDR(float4(0.1, 0.2, 0.3, 0.5), float4(4, 1, 0, 1))": (0.2, 0.4, 0.6),
    "DecodeHDR(float4(0.1, 0.2, 0.3, 0.5), float4(4, 1, 0, 0))": (0.4, 0.8, 1.2),
    "DecodeHDR(float4(0.1, 0.2, 0.3, 0.5), float4(16, 2, 0, 0.5), 0)": (0.9, 1.8, 2.7),
    "DecodeHDR(float4(0.1, 0.2, 0.3, 0.5), float4(4, 2, 0, 1), 1)": (0.2, 0.4, 0.6),
    "DecodeLightmapRGBM(UnityEncodeRGBM(float3(3, 1, 0.5), 5), 5)": (3, 1, 0.5),
    "255 * EncodeFloatRG(10.25 / 255)": (10, 63.75),
    "DecodeFloatRGBA(EncodeFloatRGBA(0.3721))": 0.3721,
    "EncodeViewNormalStereo(float3(1, 0, 0))": (0.5 + 0.5 / 1.7777, 0.5),
    "DecodeViewNormalStereo(EncodeDepthNormal(0, float3(2, -3, 6) / 7))": unit(2, -3, 6),
    "UnpackNormal(float4(0.8, 0.5, 0, 1))": (0.6, 0, 0.8),
    "UnpackNormal(float4(1, 0.5, 0, 0.8))": (0.6, 0, 0.8),
    "UnpackScaleNormal(float4(0.5, 0.7, 0, 1), 2)": (0, 0.8, 0.6),
    "BlendNormals(float3(0.6, 0, 0.8), float3(0, 0.6, 0.8))": unit(0.6, 0.6, 0.64),
    "PerturbNormal(float3(0, 0, 1), float3(2, 0, 0), float3(0, 1, 0), 1, 0)": unit(-0.5, 0, 1),
    "ParallaxOffset(0.75, 0.1, float3(3, 0, 4))": (0.025 * 0.6 / 1.22, 0),
    "Shade4PointLights(float4(3, 0, 0, 0), float4(4, 2, -1, 0), 0, float3(1, 0, 0),"
    " float3(0, 1, 0), 1, 1, float4(0.04, 1, 0, 0), 0, float3(0, 1, 0))": (0.8 / 2, 1 / 5, 0),
    "BoxProjectedCubemapDirection(float3(2, 2, 1), float3(1, 0, 0), float4(0, 0, 1, 1), -2, 2)": (
        (2, 1, -0.5)
    ),
    "GGXTerm(1, 0.5)": 1 / (np.pi * 0.25),
    "SmithJointGGXVisibilityTerm(0.5, 0.25, 1)": 0.5 / 0.75,
    "FresnelTerm(0.04, 0.5).x": 0.04 + 0.96 / 32,
    "PerceptualRoughnessToSpecPower(0.5)": 30,
    "UnityCalcTriEdgeTessFactors(float3(1, 2, 6))": (4, 3.5, 1.5, 3),
    "abs(UIGammaToLinear(float3(0.05, 0.3, 0.9)) - float3(0.00394, 0.07324, 0.78741))"
    " < float3(2e-4, 1e-3, 4e-3)": (1, 1, 1),  # Half a level of sRGB.
    "float2(UnityGet2DClipping(0.5, float4(0, 0, 1, 1)), UnityGet2DClipping(0.5, 1))": (1, 0),
}
POST_CASES = {
    f"LinearEyeDepth({STORED_DEPTH})": 5,
    f"Linear01Depth({STORED_DEPTH})": 5 / FAR,
    "SRGBToLinear(float3(0.02, 0.5, 1))": to_linear((0.02, 0.5, 1)),
    "LinearToSRGB(float3(0.002, 0.5, 1))": to_srgb((0.002, 0.5, 1)),
    "RgbToHsv(float3(0.9, 0.1, 0.4))": colorsys.rgb_to_hsv(0.9, 0.1, 0.4),
    "RgbToHsv(float3(0.2, 0.5, 0.9))": colorsys.rgb_to_hsv(0.2, 0.5, 0.9),
    "HsvToRgb(float3(0.3, 0.6, 0.8))": colorsys.hsv_to_rgb(0.3, 0.6, 0.8),
    "LogCToLinear(LinearToLogC(float3(0.1, 1, 4)))": (0.1, 1, 4),
    "FastTonemapInvert(FastTonemap(float3(3, 1, 0.5)))": (3, 1, 0.5),
    "FastSign(float3(-0.001, 0.001, 5))": (-1, 1, 1),
    "VertDefault((AttributesDefault)0.5).texcoord": (0.75, 0.25),
}
GAMUT_CASES = {
    "LinearToST2084(float3(0.01, 0.1, 1))": (0.50808, 0.75183, 1),  # 100, 1,000 and 10,000 nits.
    "SRGBToLinear(float3(0.02, 0.5, 1))": to_linear((0.02, 0.5, 1)),
    "mul(Rec709ToRec2020, mul(Rec2020ToRec709, float3(1, 2, 3)))": (1, 2, 3),
    "SimpleHDRDisplayToneMapAndOETF(1, kColorGamutHDR10, false, 100, 600)": (0.50808,) * 3,
    "SimpleHDRDisplayToneMapAndOETF(1, kColorGamutRec709, false, 160, 600)": (2, 2, 2),
    **{
        f"InverseSimpleHDRDisplayToneMapAndOETF(SimpleHDRDisplayToneMapAndOETF(float3(0.4, 0.6,"
        f" 0.8), {gamut}, true, 200, 600), {gamut}, true, 200, 600)": (0.4, 0.6, 0.8)
        for gamut in (0, 1, 4, 6)
    },
}
HEADERS = {
    "gamut": (("UnityCG.cginc", "UnityColorGamut.cginc"), GAMUT_CASES),
    "engine": (("Lighting.cginc", "Tessellation.cginc", "UnityUI.cginc"), ENGINE_CASES),
    "post": ((f"{POST}/Colors.hlsl", f"{POST}/Sampling.hlsl"), POST_CASES),
}


def with_parts(path):
    """A header's text, with the files of its own folder pasted in."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r'#include "(\w+/.+)"', lambda found: with_parts(LIBRARY / found[1]), text)


@cache
def results(group):
    names, cases = HEADERS[group]
    lines = [
        f"if (column == {column}) result.{'xyzw'[: np.size(expected)]} = {expression};"
        for column, (expression, expected) in enumerate(cases.items())
    ]
    code = f"""float4 main(float4 pixel : SV_POSITION) : SV_Target
        {{ int column = pixel.x; float4 result = 0; {" ".join(lines)} return result; }}"""
    source = including(names, code, "UNITY_COLORSPACE_GAMMA")
    program = hlsl.compile_program(source, "main", ir.Stage.FRAGMENT)
    row = cpu.render(computed(shading(program, **UNIFORMS), (len(cases), 1)))[0]
    return dict(zip(cases, row, strict=True))


@pytest.mark.parametrize(
    ("group", "expression"), [(group, each) for group in HEADERS for each in HEADERS[group][1]]
)
def test_a_function_follows_its_formula(group, expression):
    expected = HEADERS[group][1][expression]
    actual = results(group)[expression][: np.size(expected)]
    np.testing.assert_allclose(actual, expected, rtol=3e-4, atol=1e-5)


def test_a_custom_render_texture_covers_the_picture_as_a_cubes_first_face():
    def shown(expression):
        made = material(
            f"""Pass {{ Cull Off CGPROGRAM
            #pragma vertex CustomRenderTextureVertexShader
            #pragma fragment frag
            #include "UnityCustomRenderTexture.cginc"
            float4 frag(v2f_customrendertexture i) : SV_Target {{ return float4({expression}, 1); }}
            ENDCG }}"""
        )
        return picture(quad(made, scale=(0.1, 0.1, 0.1)))[::-1, :, :3]

    u, v = np.meshgrid(*2 * [(np.arange(9) + 0.5) / 9])
    assert_color(shown("i.globalTexcoord"), np.dstack([u, v, 0 * u]))
    across = np.dstack([np.ones_like(u), 1 - 2 * v, 1 - 2 * u]) / np.sqrt(3)  # From the corners.
    assert_color(shown("0.5 + 0.5 * i.direction"), 0.5 + 0.5 * across)


def test_unitycg_leaves_the_light_colour_and_common_names_to_the_shader():
    outline = hlsl.outline(including(["UnityCG.cginc"], ""))
    declared = {each.name for each in (*outline.uniforms, *outline.textures, *outline.functions)}
    assert "_WorldSpaceLightPos0" in declared
    assert not declared & {"_LightColor0", "_SpecColor", "_CameraDepthTexture", "Pow5"}


@pytest.mark.parametrize("path", sorted(LIBRARY.glob("*.cginc")), ids=lambda path: path.name)
def test_every_function_of_a_header_is_well_typed(path):
    """Pasted as a user's code, each is checked whether or not it is called."""
    text = with_parts(path) + "float4 main() : SV_Target { return 0; }"
    first = ["Lighting.cginc"] if path.name.startswith(NEED_OTHERS_FIRST) else []
    flags = "SPOT", "SHADOWS_DEPTH", "SHADOWS_SOFT", "FOG_EXP", "_NORMALMAP", "UNITY_PASS_META"
    found = hlsl.check_program(including(first, text, *flags), "main", ir.Stage.FRAGMENT)
    assert [each.message for each in found if each.severity == "error"] == []
