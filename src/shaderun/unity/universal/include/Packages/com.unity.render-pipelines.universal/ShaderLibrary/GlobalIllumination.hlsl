// Indirect light: spherical harmonics or lightmaps for the diffuse part, and reflection probes.

#ifndef UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED
#define UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/EntityLighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/ImageBasedLighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/AmbientProbe.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/BRDF.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/RealtimeLights.hlsl"

#if defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK) \
    && !defined(_MIXED_LIGHTING_SUBTRACTIVE)
    #define _MIXED_LIGHTING_SUBTRACTIVE
#endif

// Harmonics are evaluated at the pixel, at the vertex, or mixed: L2 at the vertex and the rest at
// the pixel. Version 12 uses the vertex wherever there is no normal map.

#if SHADERUN_URP < 1300 && !defined(LIGHTMAP_ON) && !defined(_NORMALMAP) \
    && !defined(EVALUATE_SH_VERTEX)
    #define EVALUATE_SH_VERTEX
#endif

#if defined(EVALUATE_SH_VERTEX)
    half3 SampleSHVertex(half3 normal) { return SampleSH(normal); }
    half3 SampleSHPixel(half3 fromVertex, half3 normal) { return fromVertex; }
#elif defined(EVALUATE_SH_MIXED)
    half3 SampleSHVertex(half3 normal) { return shaderun_AmbientL2(normal); }
    half3 SampleSHPixel(half3 fromVertex, half3 normal)
    {
        return max(shaderun_FromLinear(fromVertex + shaderun_AmbientL0L1(normal)), 0);
    }
#else
    half3 SampleSHVertex(half3 normal) { return 0; }
    half3 SampleSHPixel(half3 fromVertex, half3 normal) { return SampleSH(normal); }
#endif

half3 SampleProbeSHVertex(float3 world, float3 normal, float3 view)
{
    return SampleSHVertex(normal);
}
half3 SampleProbeSHVertex(float3 world, float3 normal, float3 view, out float4 occlusion)
{
    occlusion = 1;
    return SampleSHVertex(normal);
}

// Lightmaps

float3 shaderun_Lightmap(
    Texture2D map, Texture2D directions, SamplerState state, float2 uv, float3 normal)
{
#ifdef DIRLIGHTMAP_COMBINED
    return SampleDirectionalLightmap(
        map, state, directions, state, uv, float4(1, 1, 0, 0), normal, true);
#else
    return map.Sample(state, uv).rgb;
#endif
}

half3 SampleLightmap(float2 baked, float2 realTime, half3 normal)
{
    float3 total = 0;
#ifdef LIGHTMAP_ON
    total += shaderun_Lightmap(
        unity_Lightmap, unity_LightmapInd, samplerunity_Lightmap, baked, normal);
#endif
#ifdef DYNAMICLIGHTMAP_ON
    total += shaderun_Lightmap(
        unity_DynamicLightmap, unity_DynamicDirectionality, samplerunity_DynamicLightmap, realTime,
        normal);
#endif
    return total;
}
half3 SampleLightmap(float2 baked, half3 normal) { return SampleLightmap(baked, 0, normal); }

// Only one of `baked` and `harmonics` names a varying that exists.
#if defined(DYNAMICLIGHTMAP_ON) && defined(LIGHTMAP_ON)
    #define SAMPLE_GI(baked, realTime, harmonics, normal) SampleLightmap(baked, realTime, normal)
#elif defined(DYNAMICLIGHTMAP_ON)
    #define SAMPLE_GI(baked, realTime, harmonics, normal) SampleLightmap(0, realTime, normal)
#elif defined(LIGHTMAP_ON)
    #define SAMPLE_GI(baked, harmonics, normal) SampleLightmap(baked, normal)
#else
    #define SAMPLE_GI(baked, harmonics, normal) SampleSHPixel(harmonics, normal)
#endif

// In subtractive mode the sun is in the lightmap, and a real-time shadow takes it out again.
half3 SubtractDirectMainLightFromLightmap(Light sun, half3 normal, half3 baked)
{
    float3 blocked = sun.color * saturate(dot(normal, sun.direction)) * (1 - sun.shadowAttenuation);
    float3 shadowed = max(baked - blocked, _SubtractiveShadowColor.rgb);
    return min(lerp(baked, shadowed, GetMainLightShadowStrength()), baked);
}

void MixRealtimeAndBakedGI(inout Light sun, half3 normal, inout half3 baked, half4 mask = 1)
{
#if defined(LIGHTMAP_ON) && defined(_MIXED_LIGHTING_SUBTRACTIVE)
    baked = SubtractDirectMainLightFromLightmap(sun, normal, baked);
#endif
}
void MixRealtimeAndBakedGI(
    inout Light sun, half3 normal, inout half3 baked, AmbientOcclusionFactor ao)
{
    baked *= ao.indirectAmbientOcclusion;
    MixRealtimeAndBakedGI(sun, normal, baked);
}

// Reflection probes. A probe has a box from `low` to `high`, whose w is the width of its soft edge.

// The direction from the probe to where the ray meets its box. Without `center.w`, the ray itself.
half3 BoxProjectedCubemapDirection(half3 ray, float3 world, float4 center, float4 low, float4 high)
{
    float toWall = shaderun_Min(((ray > 0 ? high.xyz : low.xyz) - world) / ray);
    return center.w > 0 ? world + toWall * ray - center.xyz : ray;
}
float CalculateProbeWeight(float3 world, float4 low, float4 high)
{
    return saturate(shaderun_Min(min(world - low.xyz, high.xyz - world) / high.w));
}
half CalculateProbeVolumeSqrMagnitude(float4 low, float4 high)
{
    return Length2(high.xyz - low.xyz);
}

#define SHADERUN_REFLECTION(probe, ray, perceptual) DecodeHDREnvironment( \
    probe.SampleLevel(sampler##probe, ray, PerceptualRoughnessToMipmapLevel(perceptual)), \
        probe##_HDR)
#ifdef _REFLECTION_PROBE_BOX_PROJECTION
    #define SHADERUN_RAY_IN(probe, ray, world) \
        BoxProjectedCubemapDirection( \
            ray, world, probe##_ProbePosition, probe##_BoxMin, probe##_BoxMax)
#else
    #define SHADERUN_RAY_IN(probe, ray, world) ray
#endif

// The more important probe, or else the smaller one, keeps its weight. The other gets the rest.
float2 shaderun_ProbeWeights(float3 world)
{
    float2 wanted = float2(
        CalculateProbeWeight(world, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax),
        CalculateProbeWeight(world, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax));
    float smaller = CalculateProbeVolumeSqrMagnitude(unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax)
        - CalculateProbeVolumeSqrMagnitude(unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
    float lead = unity_SpecCube1_BoxMin.w != 0
        ? unity_SpecCube1_BoxMin.w : smaller * (abs(smaller) > 1e-4);
    float2 weights = bool2(lead < 0, lead > 0) ? min(wanted, 1 - wanted.yx) : wanted;
    return weights / max(weights.x + weights.y, 1);
}

// The sky fills what the two probes leave. Weights under a hundredth are not worth a read.
half3 CalculateIrradianceFromReflectionProbes(
    half3 ray, float3 world, half perceptual, float2 screen = 0)
{
    float2 probes = shaderun_ProbeWeights(world);
    float3 weights = float3(probes, 1 - probes.x - probes.y), total = 0;
    if (weights.x > 0.01)
        total += weights.x * SHADERUN_REFLECTION(
            unity_SpecCube0, SHADERUN_RAY_IN(unity_SpecCube0, ray, world), perceptual);
    if (weights.y > 0.01)
        total += weights.y * SHADERUN_REFLECTION(
            unity_SpecCube1, SHADERUN_RAY_IN(unity_SpecCube1, ray, world), perceptual);
    if (weights.z > 0.01)
        total += weights.z * SHADERUN_REFLECTION(_GlossyEnvironmentCubeMap, ray, perceptual);
    return total;
}

half3 GlossyEnvironmentReflection(half3 ray, half perceptual, half occlusion)
{
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    return occlusion * _GlossyEnvironmentColor.rgb;
#else
    return occlusion * SHADERUN_REFLECTION(unity_SpecCube0, ray, perceptual);
#endif
}
half3 GlossyEnvironmentReflection(
    half3 ray, float3 world, half perceptual, half occlusion, float2 screen = 0)
{
#if defined(_REFLECTION_PROBE_BLENDING) && !defined(_ENVIRONMENTREFLECTIONS_OFF)
    return occlusion * CalculateIrradianceFromReflectionProbes(ray, world, perceptual);
#else
    return GlossyEnvironmentReflection(
        SHADERUN_RAY_IN(unity_SpecCube0, ray, world), perceptual, occlusion);
#endif
}

// All the indirect light that a surface sends to the camera. Without a position, there is one
// probe and no box.

float3 shaderun_Indirect(BRDFData base, BRDFData coat, float mask, float3 ambient,
    float3 inBase, float3 inCoat, float grazing)
{
    float3 color = EnvironmentBRDF(base, ambient, inBase, grazing);
#ifdef SHADERUN_CLEAR_COAT
    color = color * shaderun_ThroughCoat(mask, grazing)
        + EnvironmentBRDFClearCoat(coat, mask, inCoat, grazing);
#endif
    return color;
}

half3 GlobalIllumination(BRDFData base, BRDFData coat, float mask, half3 ambient, half occlusion,
    float3 world, half3 normal, half3 view, float2 screen = 0)
{
    float3 ray = reflect(-view, normal);
    float3 inBase = GlossyEnvironmentReflection(ray, world, base.perceptualRoughness, 1);
    float3 inCoat = GlossyEnvironmentReflection(ray, world, coat.perceptualRoughness, 1);
    return occlusion * shaderun_Indirect(
        base, coat, mask, ambient, inBase, inCoat, shaderun_Grazing(normal, view));
}
half3 GlobalIllumination(BRDFData base, BRDFData coat, float mask, half3 ambient, half occlusion,
    half3 normal, half3 view)
{
    float3 ray = reflect(-view, normal);
    float3 inBase = GlossyEnvironmentReflection(ray, base.perceptualRoughness, 1);
    float3 inCoat = GlossyEnvironmentReflection(ray, coat.perceptualRoughness, 1);
    return occlusion * shaderun_Indirect(
        base, coat, mask, ambient, inBase, inCoat, shaderun_Grazing(normal, view));
}
half3 GlobalIllumination(
    BRDFData brdf, half3 ambient, half occlusion, float3 world, half3 normal, half3 view)
{
    return GlobalIllumination(brdf, (BRDFData)0, 0, ambient, occlusion, world, normal, view);
}
half3 GlobalIllumination(BRDFData brdf, half3 ambient, half occlusion, half3 normal, half3 view)
{
    return GlobalIllumination(brdf, (BRDFData)0, 0, ambient, occlusion, normal, view);
}

#endif
