// The Standard model's three qualities, and the terms that they are made of.
//
// A name such as `nl` is the cosine between two of the normal, light, view and half vectors.
// `perceptual` is 1 - smoothness, and `roughness` is its square. `f0` is the colour reflected
// head-on, and `f90` that at grazing angles.

#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "ShaderunCommon.cginc"
#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"
#include "UnityStandardConfig.cginc"

float shaderun_Square(float x) { return x * x; }

float SmoothnessToPerceptualRoughness(float gloss) { return 1 - gloss; }
float SmoothnessToRoughness(half gloss) { return shaderun_Square(1 - gloss); }
float PerceptualRoughnessToRoughness(float perceptual) { return shaderun_Square(perceptual); }
float RoughnessToPerceptualRoughness(half squared) { return sqrt(squared); }

#define SHADERUN_POWERS(type) \
    type Pow4(type x) { type square = x * x; return square * square; } \
    type Pow5(type x) { return Pow4(x) * x; }
SHADERUN_POWERS(half)
SHADERUN_POWERS(half2)
SHADERUN_POWERS(half3)
SHADERUN_POWERS(half4)

float3 Unity_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 0.001)); }

// Schlick's approximation of Fresnel reflectance
float3 FresnelLerp(half3 f0, half3 f90, half cosine) { return lerp(f0, f90, Pow5(1 - cosine)); }
float3 FresnelLerpFast(half3 f0, half3 f90, half cosine)
{
    return lerp(f0, f90, Pow4(1 - cosine));
}
float3 FresnelTerm(half3 f0, half cosine) { return FresnelLerp(f0, 1, cosine); }

// Burley's diffuse term, without its 1 / pi
float DisneyDiffuse(half nv, half nl, half lh, half perceptual)
{
    float2 scatter = lerp(1, 0.5 + 2 * perceptual * lh * lh, Pow5(1 - float2(nl, nv)));
    return scatter.x * scatter.y;
}

// Visibility: the share of microfacets that is neither hidden nor shadowed, over nl * nv

#define SHADERUN_ROOT_TWO_OVER_PI 0.7978845608

float SmithVisibilityTerm(half nl, half nv, half k)
{
    return 1 / (lerp(nl, 1, k) * lerp(nv, 1, k) + 1e-5);
}
float SmithBeckmannVisibilityTerm(half nl, half nv, half roughness)
{
    return SmithVisibilityTerm(nl, nv, SHADERUN_ROOT_TWO_OVER_PI * roughness) / 4;
}
float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness)
{
    return 0.5 / (lerp(2 * nl * nv, nl + nv, roughness) + 1e-5);
}

// Distribution: the density of microfacets that face the half vector

float GGXTerm(float nh, float roughness)
{
    float width = roughness * roughness;
    return width * UNITY_INV_PI / (shaderun_Square(nh * (nh * width - nh) + 1) + 1e-7);
}
float NDFBlinnPhongNormalizedTerm(half nh, half exponent)
{
    return (exponent + 2) * UNITY_INV_TWO_PI * pow(nh, exponent);
}
float PerceptualRoughnessToSpecPower(half perceptual)
{
    return max(2 / max(Pow4(perceptual), 1e-4) - 2, 1e-4);
}

// What the three qualities share

#ifdef _SPECULARHIGHLIGHTS_OFF
    #define SHADERUN_HIGHLIGHT(strength) 0
#else
    #define SHADERUN_HIGHLIGHT(strength) (strength)
#endif

// A square root stands in for the sRGB curve.
float shaderun_HighlightFromLinear(float strength)
{
    return SHADERUN_BY_COLOR_SPACE(sqrt(max(strength, 1e-4)), strength);
}

float shaderun_F90(float gloss, float oneMinusReflectivity)
{
    return saturate(gloss + 1 - oneMinusReflectivity);
}

// The full model: Burley's diffuse term and a Cook-Torrance highlight

float4 BRDF1_Unity_PBS(
    half3 albedo, half3 f0, half oneMinusReflectivity, half gloss, float3 n, float3 view,
    UnityLight direct, UnityIndirect ambient)
{
    float3 halfDir = Unity_SafeNormalize(direct.dir + view);
    float nl = saturate(dot(n, direct.dir)), nv = abs(dot(n, view));
    float nh = saturate(dot(n, halfDir)), lh = saturate(dot(direct.dir, halfDir));
    float perceptual = 1 - gloss;
#if UNITY_BRDF_GGX
    float roughness = max(perceptual * perceptual, 0.002);
    float facets = SmithJointGGXVisibilityTerm(nl, nv, roughness) * GGXTerm(nh, roughness);
#else
    float roughness = perceptual * perceptual;
    float facets = SmithBeckmannVisibilityTerm(nl, nv, roughness)
        * NDFBlinnPhongNormalizedTerm(nh, PerceptualRoughnessToSpecPower(perceptual));
#endif
    // A black f0 turns highlights off, even at grazing angles.
    float highlight = any(f0) ? max(0, shaderun_HighlightFromLinear(UNITY_PI * facets)) : 0;
    float3 lit = albedo * DisneyDiffuse(nv, nl, lh, perceptual)
        + SHADERUN_HIGHLIGHT(highlight * FresnelTerm(f0, lh));

    float dimming = SHADERUN_BY_COLOR_SPACE(
        1 - 0.28 * roughness * perceptual, 1 / (1 + roughness * roughness));
    float3 mirrored = dimming * FresnelLerp(f0, shaderun_F90(gloss, oneMinusReflectivity), nv);
    return float4(
        lit * nl * direct.color + albedo * ambient.diffuse + mirrored * ambient.specular, 1);
}

// The middle model: Lambert, and a highlight whose visibility and Fresnel terms are one fit

float shaderun_FittedHighlight(float nh, float lh, float perceptual)
{
    float roughness = perceptual * perceptual;
#if UNITY_BRDF_GGX
    float peak = roughness / (1.00001 - nh * nh * (1 - roughness * roughness));
    return SHADERUN_BY_COLOR_SPACE(
        peak / (max(lh, 0.32) * (roughness + 1.5)),
        peak * peak / (max(lh * lh, 0.1) * (4 * roughness + 2)));
#else
    float exponent = PerceptualRoughnessToSpecPower(perceptual);
    float hidden = 8 * lh * (lh * lh * (1 - perceptual) + roughness) + 1e-4;
    return shaderun_HighlightFromLinear((exponent + 1) * pow(nh, exponent) / hidden);
#endif
}

float4 BRDF2_Unity_PBS(
    half3 albedo, half3 f0, half oneMinusReflectivity, half gloss, float3 n, float3 view,
    UnityLight direct, UnityIndirect ambient)
{
    float3 halfDir = Unity_SafeNormalize(direct.dir + view);
    float nl = saturate(dot(n, direct.dir)), nv = saturate(dot(n, view));
    float perceptual = 1 - gloss;
    float highlight = shaderun_FittedHighlight(
        saturate(dot(n, halfDir)), saturate(dot(direct.dir, halfDir)), perceptual);
#ifdef SHADER_API_MOBILE  // Unity keeps it within the range of a phone's 16-bit floats.
    highlight = clamp(highlight - UNITY_BRDF_GGX * 1e-4, 0, 100);
#endif
    float3 lit = albedo + f0 * SHADERUN_HIGHLIGHT(highlight);

    float loss = SHADERUN_BY_COLOR_SPACE(0.28, 0.6 - 0.08 * perceptual);
    float dimming = 1 - loss * perceptual * perceptual * perceptual;
    float3 mirrored = dimming * FresnelLerpFast(f0, shaderun_F90(gloss, oneMinusReflectivity), nv);
    return float4(
        lit * nl * direct.color + albedo * ambient.diffuse + mirrored * ambient.specular, 1);
}

// The cheap model: Lambert, and a highlight from a lookup texture that holds it divided by 16

sampler2D unity_NHxRoughness;

float3 BRDF3_Direct(half3 albedo, half3 f0, half alignment, half gloss)
{
    float sixteenths = tex2D(unity_NHxRoughness, float2(alignment, 1 - gloss)).r;
    return albedo + f0 * SHADERUN_HIGHLIGHT(16 * sixteenths);
}
float3 BRDF3_Indirect(half3 albedo, half3 f0, UnityIndirect ambient, half f90, half fresnel)
{
    return albedo * ambient.diffuse + lerp(f0, f90, fresnel) * ambient.specular;
}
float4 BRDF3_Unity_PBS(
    half3 albedo, half3 f0, half oneMinusReflectivity, half gloss, float3 n, float3 view,
    UnityLight direct, UnityIndirect ambient)
{
    float3 lit = BRDF3_Direct(albedo, f0, Pow4(dot(reflect(view, n), direct.dir)), gloss);
    float3 unlit = BRDF3_Indirect(
        albedo, f0, ambient, shaderun_F90(gloss, oneMinusReflectivity),
        Pow4(1 - saturate(dot(n, view))));
    return float4(lit * saturate(dot(n, direct.dir)) * direct.color + unlit, 1);
}

// Terms that no model here uses, kept for the shaders that call them

float DotClamped(half3 first, half3 second)
{
    return SHADER_TARGET < 30 ? saturate(dot(first, second)) : max(dot(first, second), 0);
}
float LambertTerm(half3 n, half3 toLight) { return DotClamped(n, toLight); }
float BlinnTerm(half3 n, half3 halfDir) { return DotClamped(n, halfDir); }
float RoughnessToSpecPower(half perceptual) { return PerceptualRoughnessToSpecPower(perceptual); }
float RDFBlinnPhongNormalizedTerm(half nh, half exponent)
{
    return NDFBlinnPhongNormalizedTerm(nh, exponent) / 4;
}
float3 LazarovFresnelTerm(half3 f0, half blur, half cosine)
{
    return lerp(f0, 1, Pow5(1 - cosine) / (4 - 3 * blur));
}
float3 SebLagardeFresnelTerm(half3 f0, half least, half cosine)
{
    return FresnelLerp(f0, max(f0, least), cosine);
}
float ImplicitVisibilityTerm() { return 1; }
float KelemenVisibilityTerm(half lh) { return 1 / (lh * lh); }
float ModifiedKelemenVisibilityTerm(half lh, half perceptual)
{
    return KelemenVisibilityTerm(lerp(lh, 1, SHADERUN_ROOT_TWO_OVER_PI * perceptual * perceptual));
}
float SmithGGXVisibilityTerm(half nl, half nv, half perceptual)
{
    return SmithVisibilityTerm(nl, nv, 0.5 * perceptual * perceptual);
}
float CookTorranceVisibilityTerm(half nl, half nv, half nh, half vh)
{
    float2 visible = 2 * nh * float2(nl, nv) / (vh + 1e-5);
    return min(1, min(visible.x, visible.y)) / (nl * nv + 1e-4);
}
float3 DecodeHDR_NoLinearSupportInSM2(half4 texel, half4 decoding)
{
    bool alphaAlwaysCounts = IsGammaSpace() && SHADER_TARGET < 30;
    return alphaAlwaysCounts ? DecodeLightmapRGBM(texel, decoding) : DecodeHDR(texel, decoding);
}

#define SHADERUN_SQUARED_IN_GAMMA(x) SHADERUN_BY_COLOR_SPACE((x) * (x), x)
#define unity_LightGammaCorrectionConsts_8 SHADERUN_SQUARED_IN_GAMMA(8)
#define unity_LightGammaCorrectionConsts_HalfDivPI SHADERUN_SQUARED_IN_GAMMA(UNITY_INV_TWO_PI)
#define unity_LightGammaCorrectionConsts_PIDiv4 SHADERUN_SQUARED_IN_GAMMA(UNITY_PI / 4)
#define unity_LightGammaCorrectionConsts_SqrtHalfPI \
    SHADERUN_SQUARED_IN_GAMMA(SHADERUN_ROOT_TWO_OVER_PI)

#endif
