// Standard's ShadowCaster pass.

#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED

#include "ShaderunCaster.cginc"

#if defined(SHADERUN_BLENDED) || defined(_ALPHATEST_ON)
    #define UNITY_STANDARD_USE_SHADOW_UVS 1
#endif

float4 _Color, _SpecColor;

// The share of light that is not reflected, in the other two workflows

#ifdef _SPECGLOSSMAP
    sampler2D _SpecGlossMap;
    #define SHADERUN_CASTER_SPECULAR(uv) tex2D(_SpecGlossMap, uv).rgb
#else
    #define SHADERUN_CASTER_SPECULAR(uv) _SpecColor.rgb
#endif

float SpecularSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
    return 1 - SpecularStrength(SHADERUN_CASTER_SPECULAR(uv));
}
#define RoughnessSetup_ShadowGetOneMinusReflectivity MetallicSetup_ShadowGetOneMinusReflectivity

#define SHADOW_JOIN2(head, tail) head##tail
#define SHADOW_JOIN(head, tail) SHADOW_JOIN2(head, tail)
#define SHADOW_ONEMINUSREFLECTIVITY \
    SHADOW_JOIN(UNITY_SETUP_BRDF_INPUT, _ShadowGetOneMinusReflectivity)

struct VertexInput
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float4 tangent : TANGENT;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#ifndef UNITY_STANDARD_USE_SHADOW_UVS

void vertShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(, clipPos)
}
float4 fragShadowCaster(float4 pixel : SV_POSITION) : SV_Target { return 0; }

#else

#define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
struct VertexOutputShadowCaster { float2 tex : TEXCOORD1; float3 viewDirForParallax : TEXCOORD2; };

#ifdef _PARALLAXMAP
    sampler2D _ParallaxMap;
    float _Parallax;
#endif

void vertShadowCaster(
    VertexInput v, out float4 clipPos : SV_POSITION, out VertexOutputShadowCaster to)
{
    UNITY_SETUP_INSTANCE_ID(v);
    TRANSFER_SHADOW_CASTER_NOPOS(, clipPos)
    TANGENT_SPACE_ROTATION;
    to.tex = TRANSFORM_TEX(v.uv0, _MainTex);
    to.viewDirForParallax = mul(rotation, ObjSpaceViewDir(v.vertex));
}

float4 fragShadowCaster(float4 pixel : SV_POSITION, VertexOutputShadowCaster from) : SV_Target
{
    float2 uv = from.tex;
#ifdef _PARALLAXMAP
    uv += ParallaxOffset(tex2D(_ParallaxMap, uv).g, _Parallax, from.viewDirForParallax);
#endif
    float opacity = _Color.a;
#ifndef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    opacity *= tex2D(_MainTex, uv).a;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    shaderun_ClipCaster(opacity, SHADOW_ONEMINUSREFLECTIVITY(uv), pixel.xy, _Cutoff);
#else
    shaderun_ClipCaster(opacity, 1, pixel.xy, _Cutoff);
#endif
    return 0;
}

#endif
#endif
