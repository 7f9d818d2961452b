// The main light and the additional lights, as they arrive at a point.
// Each function has forms that add shadows and cookies, and then ambient occlusion.

#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/AmbientOcclusion.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LightCookie/LightCookie.hlsl"

// `direction` points towards the light.
struct Light
{
    half3 direction;
    half3 color;
    float distanceAttenuation;
    half shadowAttenuation;
    uint layerMask;
};

// Before version 14 there are eight layers. Without _LIGHT_LAYERS, everything is on all of them.
#if SHADERUN_URP < 1400 && !defined(_LIGHT_LAYERS)
    #define SHADERUN_LAYERS(layers) DEFAULT_LIGHT_LAYERS
#else
    #define SHADERUN_LAYERS(layers) (layers)
#endif
uint GetMeshRenderingLightLayer()
{
    return SHADERUN_LAYERS(GetMeshRenderingLayer() & DEFAULT_LIGHT_LAYERS);
}

half4 CalculateShadowMask(InputData pixel)
{
    half4 mask = 1;
#if !defined(LIGHTMAP_ON)
    mask = unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    mask = pixel.shadowMask;
#endif
    return mask;
}

Light shaderun_Occluded(Light light, AmbientOcclusionFactor ao)
{
#ifdef SHADERUN_SSAO
    light.color *= ao.directAmbientOcclusion;
#endif
    return light;
}

// The main light

Light GetMainLight()
{
    float reaches = USE_CLUSTER_LIGHT_LOOP ? 1 : unity_LightData.z;
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, reaches, 1,
        SHADERUN_LAYERS(_MainLightLayerMask)};
    return light;
}
Light GetMainLight(float4 shadowCoord)
{
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}
Light GetMainLight(float4 shadowCoord, float3 world, half4 mask)
{
    Light light = GetMainLight();
#ifdef _LIGHT_COOKIES
    light.color *= SampleMainLightCookie(world);
#endif
    light.shadowAttenuation = MainLightShadow(shadowCoord, world, mask, _MainLightOcclusionProbes);
    return light;
}
Light GetMainLight(InputData pixel, half4 mask, AmbientOcclusionFactor ao)
{
    return shaderun_Occluded(GetMainLight(pixel.shadowCoord, pixel.positionWS, mask), ao);
}

// The additional lights. An object lists its own by their indices among all that are visible.
// In Forward+ it has no list, and the loop goes through all but the directional ones. Unity also
// skips those that are out of range, which saves time and changes nothing.

uint GetPerObjectLightIndexOffset() { return 0; }
int GetPerObjectLightIndex(uint slot) { return unity_LightIndices[slot / 4][slot % 4]; }

#if USE_CLUSTER_LIGHT_LOOP
    int GetAdditionalLightsCount() { return 0; }
    int shaderun_VisibleIndex(uint slot) { return slot; }
    #define SHADERUN_LIGHT_COUNT (URP_FP_DIRECTIONAL_LIGHTS_COUNT + URP_FP_PROBES_BEGIN)
    // Unity's loop reads the variable `inputData`, so it must exist.
    #define LIGHT_LOOP_BEGIN(count) { inputData.normalizedScreenSpaceUV; \
        for (uint lightIndex = URP_FP_DIRECTIONAL_LIGHTS_COUNT; \
            lightIndex < SHADERUN_LIGHT_COUNT; lightIndex++) {
    #define LIGHT_LOOP_END } }
#else
    int GetAdditionalLightsCount() { return min(unity_LightData.y, _AdditionalLightsCount.x); }
    int shaderun_VisibleIndex(uint slot) { return GetPerObjectLightIndex(slot); }
    #define SHADERUN_LIGHT_COUNT ((uint)GetAdditionalLightsCount())
    #define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; lightIndex++) {
    #define LIGHT_LOOP_END }
#endif
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK

// The inverse square law, taken smoothly to nothing at the light's range.
float DistanceAttenuation(float squared, half2 range)
{
    return Sq(saturate(1 - Sq(squared * range.x))) / squared;
}

half AngleAttenuation(half3 axis, half3 toLight, half2 cone)
{
    return Sq(saturate(cone.x * dot(axis, toLight) + cone.y));
}

Light GetAdditionalPerObjectLight(int index, float3 world)
{
    float4 origin = _AdditionalLightsPosition[index], falloff = _AdditionalLightsAttenuation[index];
    float3 offset = origin.xyz - origin.w * world;
    float squared = max(Length2(offset), HALF_MIN);

    Light light;
    light.color = _AdditionalLightsColor[index].rgb;
    light.layerMask = SHADERUN_LAYERS(asuint(_AdditionalLightsLayerMasks[index]));
    light.direction = offset * rsqrt(squared);
    light.distanceAttenuation = DistanceAttenuation(squared, falloff.xy)
        * AngleAttenuation(_AdditionalLightsSpotDir[index].xyz, light.direction, falloff.zw);
    light.shadowAttenuation = 1;
    return light;
}

Light GetAdditionalLight(uint slot, float3 world)
{
    return GetAdditionalPerObjectLight(shaderun_VisibleIndex(slot), world);
}
Light GetAdditionalLight(uint slot, float3 world, half4 mask)
{
    int index = shaderun_VisibleIndex(slot);
    Light light = GetAdditionalPerObjectLight(index, world);
#ifdef _LIGHT_COOKIES
    light.color *= SampleAdditionalLightCookie(index, world);
#endif
    light.shadowAttenuation = AdditionalLightShadow(
        index, world, light.direction, mask, _AdditionalLightsOcclusionProbes[index]);
    return light;
}
Light GetAdditionalLight(uint slot, InputData pixel, half4 mask, AmbientOcclusionFactor ao)
{
    return shaderun_Occluded(GetAdditionalLight(slot, pixel.positionWS, mask), ao);
}

#endif
