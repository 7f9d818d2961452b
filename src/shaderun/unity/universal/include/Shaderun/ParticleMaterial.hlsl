// What the three particle materials share. The includer defines SHADERUN_OWN_PROPERTIES, and
// SHADERUN_UNLIT_PARTICLES if alpha is to act on the colour at once.

#include "Packages/com.unity.render-pipelines.universal/Shaders/Particles/ParticlesInput.hlsl"

// The inspector works out the fades' near distances and slopes, the colour mode and the strength.
CBUFFER_START(UnityPerMaterial)
    float4 _BaseMap_ST, _SoftParticleFadeParams, _CameraFadeParams;
    half4 _BaseColor, _EmissionColor, _BaseColorAddSubDiff;
    half _Surface, _Cutoff, _DistortionStrengthScaled, _DistortionBlend;
    SHADERUN_OWN_PROPERTIES
CBUFFER_END

#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
#define CAMERA_NEAR_FADE _CameraFadeParams.x
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl"

// The tinted map. This discards the pixels of a cut-out.
float4 shaderun_ParticleColor(
    Texture2D map, SamplerState state, float2 uv, float3 next, float4 base, float4 tint)
{
    float4 color = MixParticleColor(
        base * BlendTexture(map, state, uv, next), tint, _BaseColorAddSubDiff);
    return float4(color.rgb, AlphaDiscard(color.a, _Cutoff));
}

float4 shaderun_Faded(float4 albedo, float softness, float4 projected)
{
#ifdef SHADERUN_UNLIT_PARTICLES
    albedo.rgb = AlphaModulateAndPremultiply(albedo.rgb, albedo.a);
#endif
#if defined(_SOFTPARTICLES_ON) && defined(SHADERUN_UNLIT_PARTICLES)
    albedo = SOFT_PARTICLE_MUL_ALBEDO(albedo, softness);
#elif defined(_SOFTPARTICLES_ON)
    ALBEDO_MUL *= softness;
#endif
#ifdef _FADING_ON
    ALBEDO_MUL *= CameraFade(CAMERA_NEAR_FADE, CAMERA_INV_FADE_DISTANCE, projected);
#endif
    return albedo;
}

half4 SampleAlbedo(
    float2 uv, float3 next, half4 base, float4 tint, float4 projected, Texture2D map,
    SamplerState state)
{
    float softness = SoftParticles(
        SOFT_PARTICLE_NEAR_FADE, SOFT_PARTICLE_INV_FADE_DISTANCE, projected);
    return shaderun_Faded(
        shaderun_ParticleColor(map, state, uv, next, base, tint), softness, projected);
}
half4 SampleAlbedo(Texture2D map, SamplerState state, ParticleParams particle)
{
    float4 color = shaderun_ParticleColor(
        map, state, particle.uv, particle.blendUv, particle.baseColor, particle.vertexColor);
    float softness = SoftParticles(
        SOFT_PARTICLE_NEAR_FADE, SOFT_PARTICLE_INV_FADE_DISTANCE, particle);
    return shaderun_Faded(color, softness, particle.projectedPosition);
}

// The surface for a faded colour. The caller adds the metallic or specular part.
SurfaceData shaderun_ParticleSurface(float4 color, ParticleParams particle)
{
    SurfaceData surface = shaderun_PlainSurface(color.rgb, color.a);
    surface.normalTS = SampleNormalTS(
        particle.uv, particle.blendUv, _BumpMap, sampler_BumpMap, _BumpScale);
#ifdef _EMISSION
    surface.emission = (_EmissionColor * BlendTexture(
        _EmissionMap, sampler_EmissionMap, particle.uv, particle.blendUv)).rgb;
#endif
#ifdef _DISTORTION_ON
    surface.albedo = Distortion(
        color, surface.normalTS, _DistortionStrengthScaled, _DistortionBlend,
        particle.projectedPosition);
#endif
    return surface;
}
