// Reads the shadow maps of spot and point lights, and filters shadow maps of any kind.

#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

#include "ShaderunCommon.cginc"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#ifdef SHADERUN_SPOT_SHADOW
    #ifndef SHADOWMAPSAMPLER_DEFINED
        #define SHADOWMAPSAMPLER_DEFINED
        UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
    #endif
    #ifdef SHADOWS_SOFT
        #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
        float4 _ShadowMapTexture_TexelSize, _ShadowOffsets[4];
    #endif
#endif

// Shadows fade with distance, into baked shadows. Nothing that is drawn has any.

#if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_ON)
    #define HANDLE_SHADOWS_BLENDING_IN_GI 1
#endif
#if UNITY_LIGHT_PROBE_PROXY_VOLUME
    float4 LPPV_SampleProbeOcclusion(float3 world) { return shaderun_ProbeVolume(world, 3); }
#endif

#ifdef SHADOWS_SHADOWMASK
    float4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 world)
    {
        return UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV);
    }
    float UnitySampleBakedOcclusion(float2 lightmapUV, float3 world)
    {
        float4 ofFourLights = UnityGetRawBakedOcclusions(lightmapUV, world);
        return saturate(dot(unity_OcclusionMaskSelector, ofFourLights));
    }
#else
    float4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 world) { return 1; }
    float UnitySampleBakedOcclusion(float2 lightmapUV, float3 world) { return 1; }
#endif

float UnityComputeShadowFadeDistance(float3 world, float depth)
{
    float4 center = unity_ShadowFadeCenterAndType;
    return lerp(depth, length(world - center.xyz), center.w);
}
float UnityComputeShadowFade(float fadeDistance)
{
    return saturate(_LightShadowData.z * fadeDistance + _LightShadowData.w);
}
float UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade)
{
#if !defined(SHADERUN_SHADOWS)
    return baked;
#elif UNITY_STANDARD_SIMPLE || SHADER_TARGET <= 20
    return realtime;
#else
    return lerp(realtime, baked, fade);
#endif
}

// Filters. `slope` says how the receiver's depth changes with u and v, and adds a bias in z.

float3 UnityCombineShadowcoordComponents(float2 center, float2 shift, float depth, float3 slope)
{
    return float3(center + shift, depth + dot(float3(shift, 1), slope));
}

#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
    #include "UnityShadowLibrary/Filters.cginc"
    #define SHADERUN_SHADOW_FILTER(name, filtered) \
        float UnitySampleShadowmap_##name(float4 coord, float3 slope) { return filtered; }
#else
    #define SHADERUN_SHADOW_FILTER(name, filtered) \
        float UnitySampleShadowmap_##name(float4 coord, float3 slope) { return 1; }
#endif

SHADERUN_SHADOW_FILTER(PCF3x3Tent, shaderun_FilterShadow(coord.xyz, slope, 2, true))
SHADERUN_SHADOW_FILTER(PCF5x5Tent, shaderun_FilterShadow(coord.xyz, slope, 3, true))
SHADERUN_SHADOW_FILTER(PCF7x7Tent, shaderun_FilterShadow(coord.xyz, slope, 4, true))
SHADERUN_SHADOW_FILTER(PCF3x3Gaussian, shaderun_FilterShadow(coord.xyz, slope, 2, false))
SHADERUN_SHADOW_FILTER(PCF5x5Gaussian, shaderun_FilterShadow(coord.xyz, slope, 3, false))
SHADERUN_SHADOW_FILTER(PCF3x3NoHardwareSupport, shaderun_AverageShadow(coord.xyz, slope))
#define UnitySampleShadowmap_PCF3x3 UnitySampleShadowmap_PCF3x3Tent
#define UnitySampleShadowmap_PCF5x5 UnitySampleShadowmap_PCF5x5Tent
#define UnitySampleShadowmap_PCF7x7 UnitySampleShadowmap_PCF7x7Tent

float3 UnityGetReceiverPlaneDepthBias(float3 coord, float strength)
{
#if defined(SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED) && defined(UNITY_USE_RECEIVER_PLANE_BIAS)
    float3 plane = cross(ddx(coord), ddy(coord));
    float2 slope = -strength * plane.xy / plane.z;
    float bias = min(dot(abs(slope), _ShadowMapTexture_TexelSize.xy), 0.01);
    return float3(slope, UNITY_NEAR_CLIP_VALUE * bias);
#else
    return 0;
#endif
}

#ifdef SHADERUN_SPOT_SHADOW
    float UnitySampleShadowmap(float4 clipPos)
    {
        float3 coord = clipPos.xyz / clipPos.w;
    #if defined(SHADOWS_SOFT) && defined(SHADER_API_MOBILE)
        float visible = 0;
        [unroll] for (int tap = 0; tap < 4; tap++)
            visible += UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord + _ShadowOffsets[tap].xyz);
        return shaderun_ShadowStrength(visible / 4);
    #elif defined(SHADOWS_SOFT)
        float3 slope = UnityGetReceiverPlaneDepthBias(coord, 1);
        return shaderun_ShadowStrength(UnitySampleShadowmap_PCF3x3(float4(coord, 1), slope));
    #else
        return shaderun_ShadowStrength(UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord));
    #endif
    }
#endif

#ifdef SHADOWS_CUBE
    UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

    float shaderun_CompareCube(float3 direction, float depth)
    {
        return UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(direction, depth));
    }

    // _LightProjectionParams holds the depth row of a face's projection, then a bias to subtract
    // from the distance and a bias to multiply it by.
    float UnitySampleShadowmap(float3 fromLight)
    {
        float4 projection = _LightProjectionParams;
        float ahead = projection.w * max(shaderun_Max3(abs(fromLight)) - projection.z, 1e-5);
        float depth = projection.y / ahead - projection.x;
    #ifdef UNITY_REVERSED_Z
        depth = 1 - depth;
    #endif
    #ifdef SHADOWS_SOFT
        // The corners of a small tetrahedron, so that the taps are spread out in any direction
        const float4x3 corners = {1, 1, 1,  -1, -1, 1,  -1, 1, -1,  1, -1, -1};
        float visible = 0;
        [unroll] for (int tap = 0; tap < 4; tap++)
            visible += shaderun_CompareCube(fromLight + corners[tap] / 128, depth);
        return shaderun_ShadowStrength(visible / 4);
    #else
        return shaderun_ShadowStrength(shaderun_CompareCube(fromLight, depth));
    #endif
    }
#endif

#endif
