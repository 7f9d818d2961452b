// Simple Lit's forward pass. Include it after SimpleLitInput.hlsl.

#ifndef UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED

#ifdef _NORMALMAP
    #define SHADERUN_FRAME_VARYINGS \
        half4 normalWS : TEXCOORD2; \
        half4 tangentWS : TEXCOORD3; \
        half4 bitangentWS : TEXCOORD4;
#else
    #define SHADERUN_FRAME_VARYINGS half3 normalWS : TEXCOORD2;
#endif
#include "Shaderun/LitVaryings.hlsl"

Varyings LitPassVertexSimple(Attributes vertex)
{
    Varyings result = shaderun_LitVertex(vertex);
    VertexNormalInputs axes = GetVertexNormalInputs(vertex.normalOS, vertex.tangentOS);
#ifdef _NORMALMAP
    SHADERUN_SEND_FRAME(result, axes, GetWorldSpaceViewDir(result.positionWS));
#else
    result.normalWS = axes.normalWS;
#endif
    return result;
}

void InitializeInputData(Varyings from, half3 normalTS, out InputData pixel)
{
#ifdef _NORMALMAP
    pixel = shaderun_LitPixel(
        from, mul(normalTS, SHADERUN_SENT_FRAME(from)), SafeNormalize(SHADERUN_SENT_VIEW(from)));
    pixel.tangentToWorld = SHADERUN_SENT_FRAME(from);
#else
    pixel = shaderun_LitPixel(
        from, from.normalWS, SafeNormalize(GetWorldSpaceViewDir(from.positionWS)));
#endif
}

#define SHADERUN_SURFACE(from, surface) InitializeSimpleLitSurfaceData(from.uv, surface)
#define SHADERUN_LIGHTING UniversalFragmentBlinnPhong
#include "Shaderun/LitFragment.hlsl"

SHADERUN_FRAGMENT_PROGRAM(LitPassFragmentSimple, shaderun_Shade)

#endif
