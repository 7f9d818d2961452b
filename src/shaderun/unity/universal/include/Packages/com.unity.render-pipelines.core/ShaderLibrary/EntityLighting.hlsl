// Decoding baked light: lightmaps and reflection probes.

#ifndef UNITY_ENTITY_LIGHTING_INCLUDED
#define UNITY_ENTITY_LIGHTING_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/SphericalHarmonics.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Filtering.hlsl"

// A `code` has the multiplier, alpha's exponent, and in w whether alpha counts at all.
float3 DecodeHDREnvironment(float4 texel, float4 code)
{
    float range = 1;
    if (code.w != 0) range = pow(max(lerp(1, texel.a, code.w), 0), code.y);
    return texel.rgb * (code.x * range);
}

float3 UnpackLightmapDoubleLDR(float4 texel, float4 code) { return code.x * texel.rgb; }
float3 UnpackLightmapRGBM(float4 texel, float4 code)
{
#ifdef UNITY_COLORSPACE_GAMMA
    return code.x * texel.a * texel.rgb;
#else
    return code.x * PositivePow(texel.a, code.y) * texel.rgb;
#endif
}

#define EMISSIVE_RGBM_SCALE 97.0
float4 PackEmissiveRGBM(float3 color)
{
    float3 scaled = color / EMISSIVE_RGBM_SCALE;
    float multiplier = ceil(255 * max(shaderun_Max(scaled), 0.02)) / 255;
    return float4(scaled / multiplier, multiplier);
}

// Lightmaps are taken to hold their full range, as they do on a desktop, and so need no `code`.

#define LIGHTMAP_HDR_MULTIPLIER 1.0
#define LIGHTMAP_HDR_EXPONENT 1.0
#define TEXTURE2D_LIGHTMAP_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_LIGHTMAP_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_LIGHTMAP SAMPLE_TEXTURE2D
#define LIGHTMAP_EXTRA_ARGS float2 uv
#define LIGHTMAP_EXTRA_ARGS_USE uv

float3 DecodeLightmap(float4 texel, float4 code) { return texel.rgb; }

float3 SampleSingleLightmap(
    Texture2D map, SamplerState state, float2 uv, float4 tiling, bool isBaked, float4 code = 0)
{
    return map.Sample(state, tiling.xy * uv + tiling.zw).rgb;
}

// The second map has the light's dominant direction, and in alpha the factor of the baked normal.
float3 SampleDirectionalLightmap(
    Texture2D map, SamplerState state, Texture2D directions, SamplerState directionState,
    float2 uv, float4 tiling, float3 normal, bool isBaked, float4 code = 0)
{
    float4 dominant = directions.Sample(directionState, tiling.xy * uv + tiling.zw);
    float share = (0.5 + dot(normal, dominant.xyz - 0.5)) / max(dominant.w, 1e-4);
    return share * SampleSingleLightmap(map, state, uv, tiling, isBaked);
}

// These add to the light on both sides of a surface.
void SampleDirectionalLightmap(
    Texture2D map, SamplerState state, Texture2D directions, SamplerState directionState,
    float2 uv, float4 tiling, float3 normal, float3 backNormal, bool isBaked,
    inout float3 front, inout float3 back)
{
    front += SampleDirectionalLightmap(
        map, state, directions, directionState, uv, tiling, normal, isBaked);
    back += SampleDirectionalLightmap(
        map, state, directions, directionState, uv, tiling, backNormal, isBaked);
}
void SampleDirectionalLightmap(
    Texture2D map, SamplerState state, Texture2D directions, SamplerState directionState,
    float2 uv, float4 tiling, float3 normal, float3 backNormal, bool isBaked, float4 code,
    inout float3 front, inout float3 back)
{
    SampleDirectionalLightmap(map, state, directions, directionState, uv, tiling, normal,
        backNormal, isBaked, front, back);
}

#endif
