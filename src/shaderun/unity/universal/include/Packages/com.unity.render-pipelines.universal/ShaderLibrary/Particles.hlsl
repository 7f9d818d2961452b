// Flip books, colour modes, fading and distortion for particles.
// Include it after the struct VaryingsParticle and the uniform _BaseColor.

#ifndef UNIVERSAL_PARTICLES_INCLUDED
#define UNIVERSAL_PARTICLES_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ParticlesInstancing.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/FoveatedRendering.hlsl"

struct ParticleParams
{
    float4 positionWS;
    float4 vertexColor;
    float4 projectedPosition;
    half4 baseColor;
    float3 blendUv;
    float2 uv;
};

void InitParticleParams(VaryingsParticle from, out ParticleParams particle)
{
    particle = (ParticleParams)0;
    particle.vertexColor = from.color;
    particle.uv = from.texcoord;
#ifdef _FLIPBOOKBLENDING_ON
    particle.blendUv = from.texcoord2AndBlend;
#endif
#ifndef PARTICLES_EDITOR_META_PASS
    particle.baseColor = _BaseColor;
    particle.positionWS = from.positionWS;
    #if defined(_SOFTPARTICLES_ON) || defined(_FADING_ON) || defined(_DISTORTION_ON)
    particle.projectedPosition = from.projectedPosition;
    #endif
#endif
}

// Vertex streams and flip books

half4 GetParticleColor(half4 color) { return color; }
void GetParticleTexcoords(out float2 uv, float2 stream) { uv = stream; }
void GetParticleTexcoords(out float2 uv, out float3 next, float4 stream, float share)
{
    uv = stream.xy;
#ifdef _FLIPBOOKBLENDING_ON
    next = float3(stream.zw, share);
#else
    next = float3(uv, 0.5);
#endif
}

half4 BlendTexture(Texture2D map, SamplerState state, float2 uv, float3 next)
{
#ifdef _FLIPBOOKBLENDING_ON
    return lerp(map.Sample(state, uv), map.Sample(state, next.xy), next.z);
#else
    return map.Sample(state, uv);
#endif
}

half3 SampleNormalTS(float2 uv, float3 next, Texture2D map, SamplerState state, half strength = 1)
{
#ifdef _NORMALMAP
    return UnpackNormalScale(BlendTexture(map, state, uv, next), strength);
#else
    return half3(0, 0, 1);
#endif
}

// The colour modes. `mode` has the sign of the tint, and whether the sum is made absolute.
half4 MixParticleColor(half4 base, half4 tint, half4 mode)
{
#if defined(_COLOROVERLAY_ON)
    float3 color = base.rgb > 0.5
        ? 1 - 2 * (1 - base.rgb) * (1 - tint.rgb) : 2 * base.rgb * tint.rgb;
#elif defined(_COLORCOLOR_ON)
    float3 color = HsvToRgb(float3(RgbToHsv(tint.rgb).xy, shaderun_Max(base.rgb)));
#elif defined(_COLORADDSUBDIFF_ON)
    float3 sum = base.rgb + mode.x * tint.rgb, color = lerp(sum, abs(sum), mode.y);
#else
    float3 color = base.rgb * tint.rgb;
#endif
    return half4(color, base.a * tint.a);
}

half3 AlphaModulateAndPremultiply(half3 color, half alpha)
{
#ifdef _ALPHAMODULATE_ON
    return AlphaModulate(color, alpha);
#else
    return AlphaPremultiply(color, alpha);
#endif
}

// Fading. It starts at the distance `near`, and `slope` is the reciprocal of its length.

#if defined(_ALPHAPREMULTIPLY_ON)
    #define ALBEDO_MUL albedo
    #define SOFT_PARTICLE_MUL_ALBEDO(color, fade) (color * fade)
#else
    #define ALBEDO_MUL albedo.a
    #define SOFT_PARTICLE_MUL_ALBEDO(color, fade) \
        half4(AlphaModulate(color.rgb, color.a * fade), color.a * fade)
#endif

float shaderun_EyeDepth(float4 projected)
{
    return LinearEyeDepth(projected.z / projected.w, _ZBufferParams);
}

half CameraFade(float near, float slope, float4 projected)
{
    return saturate(slope * (shaderun_EyeDepth(projected) - near));
}

// A soft particle fades as it nears what is behind it.
float shaderun_Softness(float near, float slope, float4 projected, float depth)
{
    float raw = _CameraDepthTexture.Sample(
        sampler_CameraDepthTexture, projected.xy / projected.w).r;
    float behind = IsPerspectiveProjection()
        ? LinearEyeDepth(raw, _ZBufferParams) : LinearDepthToEyeDepth(raw);
    return max(near, slope) > 0 ? saturate(slope * (behind - depth - near)) : 1;
}
float SoftParticles(float near, float slope, float4 projected)
{
    return shaderun_Softness(near, slope, projected, shaderun_EyeDepth(projected));
}
float SoftParticles(float near, float slope, ParticleParams particle)
{
    float depth = LinearEyeDepth(particle.positionWS.xyz, UNITY_MATRIX_V);
    return shaderun_Softness(near, slope, particle.projectedPosition, depth);
}

// Shows what lies behind, shifted by the normal.
half3 Distortion(float4 color, float3 normalTS, half strength, half clearness, float4 projected)
{
    float3 behind = SampleSceneColor(projected.xy / projected.w + strength * color.a * normalTS.xy);
    return lerp(behind, color.rgb, saturate(color.a - clearness));
}

#endif
