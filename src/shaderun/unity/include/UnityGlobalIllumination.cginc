// Gathers the light that reaches a point: the pass's light, ambient light and the reflection.
// A scene has one reflection probe, which is infinitely far away. Variants with lightmaps are
// checked but never drawn. They read the lightmaps because `check` counts a program's samplers.

#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityShadowLibrary.cginc"
#include "UnityStandardUtils.cginc"

void ResetUnityLight(out UnityLight dark)
{
    dark = (UnityLight)0;
    dark.dir.y = 1;
}
void ResetUnityGI(out UnityGI dark)
{
    dark = (UnityGI)0;
    ResetUnityLight(dark.light);
}

float3 shaderun_BakedLight(float4 uvs, float3 n)
{
    float3 baked = 0, realtime = 0;
#ifdef LIGHTMAP_ON
    baked = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, uvs.xy));
    #ifdef DIRLIGHTMAP_COMBINED
    baked = DecodeDirectionalLightmap(
        baked, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, uvs.xy), n);
    #endif
#endif
#ifdef DYNAMICLIGHTMAP_ON
    realtime = DecodeRealtimeLightmap(UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, uvs.zw));
#endif
    return baked + realtime;
}

UnityGI UnityGI_Base(UnityGIInput giInput, half occlusion, half3 n)
{
    UnityGI gi = (UnityGI)0;
    gi.light = giInput.light;
    gi.light.color *= giInput.atten;
#if UNITY_SHOULD_SAMPLE_SH
    gi.indirect.diffuse = occlusion * ShadeSHPerPixel(n, giInput.ambient, giInput.worldPos);
#endif
#if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)
    gi.indirect.diffuse += occlusion * shaderun_BakedLight(giInput.lightmapUV, n);
#endif
#ifdef HANDLE_SHADOWS_BLENDING_IN_GI
    gi.light.color *= UnitySampleBakedOcclusion(giInput.lightmapUV.xy, giInput.worldPos);
#endif
    return gi;
}

Unity_GlossyEnvironmentData shaderun_RayInProbe(
    UnityGIInput giInput, Unity_GlossyEnvironmentData ray, int probe)
{
#ifdef UNITY_SPECCUBE_BOX_PROJECTION
    ray.reflUVW = BoxProjectedCubemapDirection(ray.reflUVW, giInput.worldPos,
        giInput.probePosition[probe], giInput.boxMin[probe], giInput.boxMax[probe]);
#endif
    return ray;
}

// A shader may give the probes boxes and shares of its own. The first's share is boxMin[0].w.
float3 UnityGI_IndirectSpecular(
    UnityGIInput giInput, half occlusion, Unity_GlossyEnvironmentData ray)
{
#ifdef _GLOSSYREFLECTIONS_OFF
    float3 reflected = unity_IndirectSpecColor.rgb;
#else
    float3 reflected = Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0),
        giInput.probeHDR[0], shaderun_RayInProbe(giInput, ray, 0));
    #ifdef UNITY_SPECCUBE_BLENDING
    if (giInput.boxMin[0].w < 0.99999)
    {
        float3 second = Unity_GlossyEnvironment(
            UNITY_PASS_TEXCUBE_SAMPLER(unity_SpecCube1, unity_SpecCube0), giInput.probeHDR[1],
            shaderun_RayInProbe(giInput, ray, 1));
        reflected = lerp(second, reflected, giInput.boxMin[0].w);
    }
    #endif
#endif
    return occlusion * reflected;
}
float3 UnityGI_IndirectSpecular(
    UnityGIInput giInput, half occlusion, half3 n, Unity_GlossyEnvironmentData ray)
{
    return UnityGI_IndirectSpecular(giInput, occlusion, ray);
}

// Without a reflection; with one along a given ray; and with one for a given smoothness
UnityGI UnityGlobalIllumination(UnityGIInput giInput, half occlusion, half3 n)
{
    return UnityGI_Base(giInput, occlusion, n);
}
UnityGI UnityGlobalIllumination(
    UnityGIInput giInput, half occlusion, half3 n, Unity_GlossyEnvironmentData ray)
{
    UnityGI gi = UnityGI_Base(giInput, occlusion, n);
    gi.indirect.specular = UnityGI_IndirectSpecular(giInput, occlusion, ray);
    return gi;
}
UnityGI UnityGlobalIllumination(
    UnityGIInput giInput, half occlusion, half gloss, half3 n, bool reflects = true)
{
    if (!reflects)
        return UnityGI_Base(giInput, occlusion, n);
    return UnityGlobalIllumination(
        giInput, occlusion, n, UnityGlossyEnvironmentSetup(gloss, giInput.worldViewDir, n, 0));
}

// For shaders that read lightmaps themselves

float3 DecodeDirectionalSpecularLightmap(
    half3 baked, half4 dominant, half3 n, bool realtime, half4 bakedNormal,
    out UnityLight direct)
{
    float3 toLight = 2 * dominant.xyz - 1;
    float focus = max(length(toLight), 0.001);
    UnityLight focused = {baked * focus, toLight / focus, 0};
    direct = focused;
    return (baked - direct.color) * saturate(dot(n, direct.dir));
}
float3 SubtractMainLightWithRealtimeAttenuationFromLightmap(
    half3 baked, half unshadowed, half4 texel, half3 n)
{
    float3 blocked = (1 - unshadowed) * LambertTerm(n, _WorldSpaceLightPos0.xyz) * _LightColor0.rgb;
    float3 darkest = max(baked - blocked, unity_ShadowColor.rgb);
    return min(baked, lerp(darkest, baked, _LightShadowData.x));
}

#endif
