// Lit's forward pass. Include it after LitInput.hlsl, or a user's file with the same functions.

#ifndef UNIVERSAL_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_PASS_INCLUDED

#if defined(_NORMALMAP) || defined(_DETAIL)
    #define REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
#endif
#ifdef _PARALLAXMAP
    #define REQUIRES_TANGENT_SPACE_VIEW_DIR_INTERPOLATOR
#endif

#define SHADERUN_FRAME_VARYINGS \
    float3 normalWS : TEXCOORD2; \
    half4 tangentWS : TEXCOORD3; \
    float3 viewDirWS : TEXCOORD4; \
    half3 viewDirTS : TEXCOORD7;
#include "Shaderun/LitVaryings.hlsl"

Varyings LitPassVertex(Attributes vertex)
{
    Varyings result = shaderun_LitVertex(vertex);
    result.normalWS = TransformObjectToWorldNormal(vertex.normalOS);
#if defined(REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR) || defined(_PARALLAXMAP)
    result.tangentWS = shaderun_WorldTangent(vertex.tangentOS);
#endif
#ifdef _PARALLAXMAP
    float3 view = GetWorldSpaceNormalizeViewDir(result.positionWS);
    result.viewDirTS = GetViewDirectionTangentSpace(result.tangentWS, result.normalWS, view);
#endif
    return result;
}

void InitializeInputData(Varyings from, half3 normalTS, out InputData pixel)
{
    float3x3 frame = shaderun_TangentFrame(from.normalWS, from.tangentWS);
#if defined(_NORMALMAP) || defined(_DETAIL)
    from.normalWS = mul(normalTS, frame);
#endif
    pixel = shaderun_LitPixel(from, from.normalWS, GetWorldSpaceNormalizeViewDir(from.positionWS));
#ifdef _NORMALMAP
    pixel.tangentToWorld = frame;
#endif
}

void shaderun_DisplacedSurface(Varyings from, out SurfaceData surface)
{
#ifdef _PARALLAXMAP
    ApplyPerPixelDisplacement(from.viewDirTS, from.uv);
#endif
    InitializeStandardLitSurfaceData(from.uv, surface);
}

#define SHADERUN_SURFACE shaderun_DisplacedSurface
#define SHADERUN_LIGHTING UniversalFragmentPBR
#include "Shaderun/LitFragment.hlsl"

SHADERUN_FRAGMENT_PROGRAM(LitPassFragment, shaderun_Shade)

#endif
