// Receiving and casting shadows. A shadow's value is the share of the light that arrives.
//
// The main light's cascades share one map, and all other lights share a second, with one slice for
// a spot light and six for a point light.

#ifndef UNIVERSAL_SHADOWS_INCLUDED
#define UNIVERSAL_SHADOWS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Shadow/ShadowSamplingTent.hlsl"

#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    #define SHADERUN_SCREEN_SHADOWS
#endif
#ifndef _RECEIVE_SHADOWS_OFF
    #if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) \
            || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
        #define MAIN_LIGHT_CALCULATE_SHADOWS
    #endif
    // A cascade is chosen at each pixel. Other coordinates can come from the vertices.
    #if defined(_MAIN_LIGHT_SHADOWS) || defined(SHADERUN_SCREEN_SHADOWS)
        #define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    #endif
    #ifdef _ADDITIONAL_LIGHT_SHADOWS
        #define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    #endif
#endif
#if defined(LIGHTMAP_ON) || defined(LIGHTMAP_SHADOW_MIXING) || defined(SHADOWS_SHADOWMASK)
    #define CALCULATE_BAKED_SHADOWS
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define MAX_SHADOW_CASCADES 4

Texture2D _MainLightShadowmapTexture, _AdditionalLightsShadowmapTexture,
    _ScreenSpaceShadowmapTexture;
SamplerComparisonState sampler_MainLightShadowmapTexture, sampler_AdditionalLightsShadowmapTexture;
SamplerComparisonState sampler_LinearClampCompare;
SamplerState sampler_ScreenSpaceShadowmapTexture;

// A size has the reciprocals of a map's dimensions, and then the dimensions. Parameters start with
// the strength and the softness. A fade is a slope and an offset for the squared eye distance.
CBUFFER_START(LightShadows)
    // The last matrix is for what lies beyond every cascade. The radii are squared.
    float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES + 1];
    float4 _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1;
    float4 _CascadeShadowSplitSpheres2, _CascadeShadowSplitSpheres3, _CascadeShadowSplitSphereRadii;
    // The parameters end with the fade.
    float4 _MainLightShadowParams, _MainLightShadowmapSize;
    float4 _MainLightShadowOffset0, _MainLightShadowOffset1, _MainLightShadowOffset2,
        _MainLightShadowOffset3;

    // These parameters end with whether it is a point light, and its first slice or -1.
    float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];
    float4x4 _AdditionalLightsWorldToShadow[MAX_VISIBLE_LIGHTS];
    float4 _AdditionalShadowFadeParams, _AdditionalShadowmapSize;
    float4 _AdditionalShadowOffset0, _AdditionalShadowOffset1, _AdditionalShadowOffset2,
        _AdditionalShadowOffset3;
CBUFFER_END
#define _MainLightShadowData _MainLightShadowParams

// Reading a shadow map

#define SOFT_SHADOW_QUALITY_OFF 0.0
#define SOFT_SHADOW_QUALITY_LOW 1.0
#define SOFT_SHADOW_QUALITY_MEDIUM 2.0
#define SOFT_SHADOW_QUALITY_HIGH 3.0
#define BEYOND_SHADOW_FAR(coord) (coord.z <= 0 || coord.z >= 1)

// From version 14, the first two offsets each hold two of the four.
struct ShadowSamplingData
{
    half4 shadowOffset0, shadowOffset1, shadowOffset2, shadowOffset3;
    float4 shadowmapSize;
    half softShadowQuality;
};

float SampleShadowmapFilteredLowQuality(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter)
{
    float4x2 offsets = float4x2(filter.shadowOffset0, filter.shadowOffset1);
    float total = 0;
    [unroll] for (int tap = 0; tap < 4; tap++)
        total += map.SampleCmpLevelZero(state, coord.xy + offsets[tap], coord.z);
    return total / 4;
}

float shaderun_TentShadow(
    Texture2D map, SamplerComparisonState state, float4 coord, float4 size, int count)
{
    float2 shares[4], at[4];
    shaderun_TentTaps(size, coord.xy, count, shares, at);
    float total = 0;
    [unroll] for (int tap = 0; tap < count * count; tap++)
    {
        int x = tap % count, y = tap / count;
        total += shares[x].x * shares[y].y * map.SampleCmpLevelZero(
            state, float2(at[x].x, at[y].y), coord.z);
    }
    return total;
}
float SampleShadowmapFilteredMediumQuality(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter)
{
    return shaderun_TentShadow(map, state, coord, filter.shadowmapSize, 3);
}
float SampleShadowmapFilteredHighQuality(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter)
{
    return shaderun_TentShadow(map, state, coord, filter.shadowmapSize, 4);
}

// Before version 14 there is one quality. From then on, a frame defines SHADERUN_SHADOWS_LOW,
// _MEDIUM or _HIGH, so that only its own filter is compiled.
float SampleShadowmapFiltered(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter)
{
#if defined(SHADERUN_SHADOWS_LOW) && SHADERUN_URP >= 1400
    return SampleShadowmapFilteredLowQuality(map, state, coord, filter);
#elif defined(SHADERUN_SHADOWS_HIGH) && SHADERUN_URP >= 1400
    return SampleShadowmapFilteredHighQuality(map, state, coord, filter);
#elif !defined(SHADERUN_SHADOWS_MEDIUM) && SHADERUN_URP >= 1400
    if (filter.softShadowQuality == SOFT_SHADOW_QUALITY_LOW)
        return SampleShadowmapFilteredLowQuality(map, state, coord, filter);
    if (filter.softShadowQuality != SOFT_SHADOW_QUALITY_MEDIUM)
        return SampleShadowmapFilteredHighQuality(map, state, coord, filter);
#endif
    return SampleShadowmapFilteredMediumQuality(map, state, coord, filter);
}

float shaderun_ReadShadow(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter,
    float softness)
{
#if defined(_SHADOWS_SOFT_LOW)
    return SampleShadowmapFilteredLowQuality(map, state, coord, filter);
#elif defined(_SHADOWS_SOFT_MEDIUM)
    return SampleShadowmapFilteredMediumQuality(map, state, coord, filter);
#elif defined(_SHADOWS_SOFT_HIGH)
    return SampleShadowmapFilteredHighQuality(map, state, coord, filter);
#else
    #ifdef _SHADOWS_SOFT
    if (softness > SOFT_SHADOW_QUALITY_OFF)
        return SampleShadowmapFiltered(map, state, coord, filter);
    #endif
    return map.SampleCmpLevelZero(state, coord.xy, coord.z);
#endif
}

float SampleShadowmap(
    Texture2D map, SamplerComparisonState state, float4 coord, ShadowSamplingData filter,
    half4 parameters, bool isProjective = true)
{
    if (isProjective) coord /= coord.w;
    float lit = shaderun_ReadShadow(map, state, coord, filter, parameters.y);
    return BEYOND_SHADOW_FAR(coord) ? 1 : LerpWhiteTo(lit, parameters.x);
}
float SampleShadowmap(
    float4 coord, Texture2D map, SamplerComparisonState state, ShadowSamplingData filter,
    half strength, bool isProjective = true)
{
    return SampleShadowmap(map, state, coord, filter, half4(strength, 1, 0, 0), isProjective);
}

half SampleScreenSpaceShadowmap(float4 coord)
{
    float w = SHADERUN_URP < 1500 ? coord.w : max(coord.w, 1e-5);
    return _ScreenSpaceShadowmapTexture.Sample(sampler_ScreenSpaceShadowmapTexture, coord.xy / w).r;
}

// Baked shadows, which take over as real-time ones fade with distance

#if !defined(LIGHTMAP_ON)
    #define SAMPLE_SHADOWMASK(uv) unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    #define SAMPLE_SHADOWMASK(uv) unity_ShadowMask.Sample(samplerunity_ShadowMask, uv);
#else
    #define SAMPLE_SHADOWMASK(uv) (half4)1;
#endif

// A light has one of the mask's channels, or none.
half BakedShadow(half4 mask, half4 channel, half4 parameters)
{
    return 1 - parameters.x * dot(1 - mask, channel);
}

float shaderun_BakedShadow(float4 mask, float4 channel, float strength)
{
#ifdef CALCULATE_BAKED_SHADOWS
    return BakedShadow(mask, channel, SHADERUN_URP < 1701 ? 1 : strength);
#else
    return 1;
#endif
}
half BakedShadow(half4 mask, half4 channel)
{
    return SHADERUN_URP < 1701
        ? BakedShadow(mask, channel, 1) : shaderun_BakedShadow(mask, channel, 1);
}

half MixRealtimeAndBakedShadows(half realTime, half baked, half fade)
{
#ifdef LIGHTMAP_SHADOW_MIXING
    return min(baked, lerp(realTime, 1, fade));
#else
    return lerp(realTime, baked, fade);
#endif
}

float shaderun_ShadowFade(float3 world, float2 fade)
{
    return saturate(fade.x * Length2(world - _WorldSpaceCameraPos) + fade.y);
}

// The main light

half4 GetMainLightShadowParams() { return _MainLightShadowParams; }
half GetMainLightShadowStrength() { return _MainLightShadowParams.x; }
half GetMainLightShadowFade(float3 world)
{
    return shaderun_ShadowFade(world, _MainLightShadowParams.zw);
}
float GetShadowFade(float3 world) { return Sq(GetMainLightShadowFade(world)); }
float ApplyShadowFade(float shadow, float3 world)
{
    return lerp(shadow, 1, Sq(GetShadowFade(world)));
}

ShadowSamplingData GetMainLightShadowSamplingData()
{
    ShadowSamplingData filter = {
        _MainLightShadowOffset0, _MainLightShadowOffset1, _MainLightShadowOffset2,
            _MainLightShadowOffset3,
        _MainLightShadowmapSize, _MainLightShadowParams.y};
    return filter;
}

// The first of the nested spheres that holds the point, or 4.
half ComputeCascadeIndex(float3 world)
{
    float4 inside = _CascadeShadowSplitSphereRadii > float4(
        Length2(world - _CascadeShadowSplitSpheres0.xyz),
        Length2(world - _CascadeShadowSplitSpheres1.xyz),
        Length2(world - _CascadeShadowSplitSpheres2.xyz),
        Length2(world - _CascadeShadowSplitSpheres3.xyz));
    float4 entered = inside * (1 - float4(0, inside.xyz));
    return 4 + dot(entered, float4(-4, -3, -2, -1));
}

// Where a pixel lies in the main light's map. Without cascades, its vertices may have found that.
#if !defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    #define SHADERUN_SHADOW_COORD(varyings) 0
#elif defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    #define SHADERUN_SHADOW_COORD(varyings) varyings.shadowCoord
#else
    #define SHADERUN_SHADOW_COORD(varyings) TransformWorldToShadowCoord(varyings.positionWS.xyz)
#endif

float4 TransformWorldToShadowCoord(float3 world)
{
#if defined(SHADERUN_SCREEN_SHADOWS) && SHADERUN_URP >= 1701
    return float4(ComputeNormalizedDeviceCoordinatesWithZ(world, UNITY_MATRIX_VP), 1);
#else
    int cascade = 0;
    #ifdef _MAIN_LIGHT_SHADOWS_CASCADE
    cascade = ComputeCascadeIndex(world);
    #endif
    return float4(mul(_MainLightWorldToShadow[cascade], float4(world, 1)).xyz, 0);
#endif
}

float4 GetShadowCoord(VertexPositionInputs vertex)
{
#ifdef SHADERUN_SCREEN_SHADOWS
    return ComputeScreenPos(vertex.positionCS);
#else
    return TransformWorldToShadowCoord(vertex.positionWS);
#endif
}

half MainLightRealtimeShadow(float4 coord, half4 parameters, ShadowSamplingData filter)
{
#if !defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    return 1;
#elif defined(SHADERUN_SCREEN_SHADOWS)
    return SampleScreenSpaceShadowmap(coord);
#else
    return SampleShadowmap(
        _MainLightShadowmapTexture, sampler_MainLightShadowmapTexture, coord, filter, parameters,
        false);
#endif
}
half MainLightRealtimeShadow(float4 coord)
{
    return MainLightRealtimeShadow(coord, _MainLightShadowParams, GetMainLightShadowSamplingData());
}

half MainLightShadow(float4 coord, float3 world, half4 mask, half4 channel)
{
    float baked = shaderun_BakedShadow(mask, channel, GetMainLightShadowStrength());
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return MixRealtimeAndBakedShadows(
        MainLightRealtimeShadow(coord), baked, GetMainLightShadowFade(world));
#else
    return MixRealtimeAndBakedShadows(1, baked, 1);
#endif
}

// The additional lights, by their index among all that are visible

#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS) || SHADERUN_URP < 1300
    #define SHADERUN_IF_LIGHT_SHADOWS(value, otherwise) (value)
#else
    #define SHADERUN_IF_LIGHT_SHADOWS(value, otherwise) (otherwise)
#endif

half4 GetAdditionalLightShadowParams(int light)
{
    return SHADERUN_IF_LIGHT_SHADOWS(_AdditionalShadowParams[light], half4(0, 0, 0, -1));
}
half GetAdditionalLightShadowStrenth(int light)
{
    return SHADERUN_IF_LIGHT_SHADOWS(_AdditionalShadowParams[light].x, 1);
}
half GetAdditionalLightShadowFade(float3 world)
{
    return SHADERUN_IF_LIGHT_SHADOWS(shaderun_ShadowFade(world, _AdditionalShadowFadeParams.xy), 1);
}

ShadowSamplingData GetAdditionalLightShadowSamplingData(int light = 0)
{
    ShadowSamplingData filter = {
        _AdditionalShadowOffset0, _AdditionalShadowOffset1, _AdditionalShadowOffset2,
            _AdditionalShadowOffset3,
        _AdditionalShadowmapSize, _AdditionalShadowParams[light].y};
    return SHADERUN_IF_LIGHT_SHADOWS(filter, (ShadowSamplingData)0);
}

half AdditionalLightRealtimeShadow(
    int light, float3 world, half3 toLight, half4 parameters, ShadowSamplingData filter)
{
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    int first = parameters.w;
    if (first >= 0)
    {
        // A matrix that is the same for all pixels is much quicker to read than one for each.
        float4 coord;
        if (parameters.z)
            coord = mul(
                _AdditionalLightsWorldToShadow[first + CubeMapFaceID(-toLight)], float4(world, 1));
        else coord = mul(_AdditionalLightsWorldToShadow[first], float4(world, 1));
        return SampleShadowmap(
            _AdditionalLightsShadowmapTexture, sampler_AdditionalLightsShadowmapTexture, coord,
            filter, parameters);
    }
#endif
    return 1;
}
half AdditionalLightRealtimeShadow(int light, float3 world, half3 toLight = half3(1, 0, 0))
{
    return AdditionalLightRealtimeShadow(
        light, world, toLight, GetAdditionalLightShadowParams(light),
        GetAdditionalLightShadowSamplingData(light));
}

half AdditionalLightShadow(int light, float3 world, half3 toLight, half4 mask, half4 channel)
{
    float baked = shaderun_BakedShadow(mask, channel, GetAdditionalLightShadowStrenth(light));
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    float realTime = AdditionalLightRealtimeShadow(light, world, toLight);
    return MixRealtimeAndBakedShadows(realTime, baked, GetAdditionalLightShadowFade(world));
#else
    return MixRealtimeAndBakedShadows(1, baked, 1);
#endif
}

// Casting. The bias has distances along the light and along the normal, and then the light's type.

float4 _ShadowBias;

half IsSpotLight() { return round(_ShadowBias.z) == 0; }
half IsDirectionalLight() { return round(_ShadowBias.z) == 1; }
half IsPointLight() { return round(_ShadowBias.z) == 2; }

float3 ApplyShadowBias(float3 world, float3 normal, float3 toLight)
{
    return world + _ShadowBias.x * toLight
        + _ShadowBias.y * (1 - saturate(dot(normal, toLight))) * normal;
}

// What lies before the near plane is pressed onto it, so that it still casts a shadow.
float4 ApplyShadowClamping(float4 position)
{
    float near = UNITY_NEAR_CLIP_VALUE * position.w;
    bool isClamped = SHADERUN_URP < 1701 || IsDirectionalLight();
    if (isClamped && COMPARE_DEVICE_DEPTH_CLOSER(position.z, near)) position.z = near;
    return position;
}

// A directional light uses `toLight`, and a spot or point light `origin`.
float4 shaderun_ShadowCasterPosition(float3 world, float3 normal, float3 toLight, float3 origin)
{
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    toLight = normalize(origin - world);
#endif
    return ApplyShadowClamping(TransformWorldToHClip(ApplyShadowBias(world, normal, toLight)));
}

#endif
