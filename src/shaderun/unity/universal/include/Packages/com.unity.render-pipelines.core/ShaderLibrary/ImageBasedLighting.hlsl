// Where to sample a reflection probe. Each of its mipmaps is blurred for a rougher surface.

#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonLighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/BSDF.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Sampling/Sampling.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
    #define UNITY_SPECCUBE_LOD_STEPS 6
#endif

float PerceptualRoughnessToMipmapLevel(float perceptual, uint lastLevel = UNITY_SPECCUBE_LOD_STEPS)
{
    return lastLevel * perceptual * (1.7 - 0.7 * perceptual);
}
float MipmapLevelToPerceptualRoughness(float level)
{
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

// This form allows for the angle of the reflection, by way of the Blinn-Phong exponent.
float PerceptualRoughnessToMipmapLevel(float perceptual, float nr)
{
    float exponent = (2 / max(Pow4(perceptual), FLT_EPS) - 2) / (4 * max(nr, FLT_EPS));
    return UNITY_SPECCUBE_LOD_STEPS * sqrt(VarianceToRoughness(exponent));
}

// A rough surface's reflection leans towards its normal.
float3 GetSpecularDominantDir(float3 normal, float3 mirrored, float perceptual, float nv)
{
    float gloss = 1 - Sq(perceptual);
    return lerp(
        normal, mirrored, (sqrt(gloss) + Sq(perceptual)) * saturate(gloss * (gloss + Sq(nv))));
}

// A brushed surface reflects as if each groove faced the viewer.
float3 ComputeViewFacingNormal(float3 view, float3 groove) { return Orthonormalize(view, groove); }
float3 GetAnisotropicModifiedNormal(float3 groove, float3 normal, float3 view, float strength)
{
    return NLerp(normal, ComputeViewFacingNormal(view, groove), strength);
}
void GetGGXAnisotropicModifiedNormalAndRoughness(
    float3 bitangent, float3 tangent, float3 normal, float3 view, float anisotropy,
    float perceptual, out float3 bentNormal, out float bentPerceptual)
{
    float strength = abs(anisotropy) * saturate(1.5 * sqrt(perceptual));
    bentNormal = GetAnisotropicModifiedNormal(
        anisotropy < 0 ? tangent : bitangent, normal, view, strength);
    bentPerceptual = perceptual * saturate(1.2 - abs(anisotropy));
}

#endif
