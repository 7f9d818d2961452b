// The ShadowCaster pass of the standard particle shaders.

#ifndef UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED
#define UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED

#include "ShaderunCaster.cginc"
#include "UnityStandardParticleInstancing.cginc"

struct VertexInput
{
    float4 vertex : POSITION, color : COLOR, texcoords : TEXCOORD0;
    float3 normal : NORMAL;
    float texcoordBlend : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct VertexOutputShadowCaster
{
    float2 texcoord : TEXCOORD1;
    float3 texcoord2AndBlend : TEXCOORD2;
    float4 color : TEXCOORD3;
};

void vertParticleShadowCaster(
    VertexInput v, out VertexOutputShadowCaster to, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(, clipPos)
#ifdef _REQUIRE_UV2
    to.texcoord = v.texcoords.xy;
#else
    to.texcoord = TRANSFORM_TEX(v.texcoords, _MainTex);
#endif
    to.texcoord2AndBlend = float3(v.texcoords.zw, v.texcoordBlend);
    to.color = v.color;
}

float4 fragParticleShadowCaster(VertexOutputShadowCaster from, float4 pixel : VPOS) : SV_Target
{
    float opacity = tex2D(_MainTex, from.texcoord).a;
#ifdef _REQUIRE_UV2
    opacity = lerp(opacity, tex2D(_MainTex, from.texcoord2AndBlend.xy).a, from.texcoord2AndBlend.z);
#endif
    opacity *= from.color.a;
#if defined(_ALPHATEST_ON)
    clip(opacity - _Cutoff);
#elif defined(SHADERUN_BLENDED)
    float oneMinusReflectivity = MetallicSetup_ShadowGetOneMinusReflectivity(from.texcoord);
    shaderun_ClipCaster(opacity, oneMinusReflectivity, pixel.xy, 0.5);
#endif
    return 0;
}

#endif
