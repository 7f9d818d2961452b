// The ShadowCaster pass of any material. A cut-out needs _BaseMap, _BaseColor and _Cutoff.

#ifndef UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED
#define UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"
#include "Shaderun/Passes.hlsl"

// The direction to a directional light, and the position of any other.
float3 _LightDirection, _LightPosition;

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    SHADERUN_INSTANCE_AND_EYE
};

float4 GetShadowPositionHClip(Attributes vertex)
{
    float3 world = TransformObjectToWorld(vertex.positionOS.xyz);
    float3 normal = TransformObjectToWorldNormal(vertex.normalOS);
    return shaderun_ShadowCasterPosition(world, normal, _LightDirection, _LightPosition);
}

Varyings ShadowPassVertex(Attributes vertex)
{
    SHADERUN_BEGIN_VERTEX(Varyings, vertex);
    result.positionCS = GetShadowPositionHClip(vertex);
    result.uv = SHADERUN_CUTOUT_UV(vertex.texcoord);
    return result;
}

half4 ShadowPassFragment(Varyings pixel) : SV_Target
{
    SHADERUN_BEGIN_FRAGMENT(pixel);
    SHADERUN_CUT_OUT(pixel);
    return 0;
}

#endif
