// What the programs of URP's own passes share. It comes after the material's uniforms.

#ifndef SHADERUN_PASSES_INCLUDED
#define SHADERUN_PASSES_INCLUDED

#include "Shaderun/CameraTextures.hlsl"
#ifdef LOD_FADE_CROSSFADE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
#endif

#define SHADERUN_BEGIN_VERTEX(Result, vertex) \
    Result result = (Result)0; \
    UNITY_SETUP_INSTANCE_ID(vertex); \
    UNITY_TRANSFER_INSTANCE_ID(vertex, result); \
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result)

#define SHADERUN_BEGIN_FRAGMENT(pixel) \
    UNITY_SETUP_INSTANCE_ID(pixel); \
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel)

#define SHADERUN_INSTANCE_AND_EYE UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_OUTPUT_STEREO

// Version 12's fragment programs return their colour. Later ones write it, and perhaps the
// rendering layers, to parameters. Users' shaders call either form, so all three overloads are
// defined. The last one is the entry point.
#define SHADERUN_FRAGMENT_PROGRAM(Name, Shade) \
    void Name(Varyings pixel, out half4 color) { color = Shade(pixel); } \
    void Name(Varyings pixel, out half4 color, out float4 layers) \
    { \
        color = Shade(pixel); \
        layers = float4(EncodeMeshRenderingLayer(GetMeshRenderingLayer()), 0, 0, 0); \
    } \
    half4 Name(Varyings pixel) : SV_Target { SHADERUN_BEGIN_FRAGMENT(pixel); return Shade(pixel); }

void shaderun_CrossFade(float4 pixel)
{
#ifdef LOD_FADE_CROSSFADE
    LODFadeCrossFade(pixel);
#endif
}

// A pass that draws no colour needs the material's _BaseMap only to cut it out. Before version 15
// it passes the tiled coordinates on in any case, for a fragment program of the user's.
#if defined(_ALPHATEST_ON) || (defined(UNIVERSAL_INPUT_SURFACE_INCLUDED) && SHADERUN_URP < 1500)
    #define SHADERUN_CUTOUT_UV(uv) TRANSFORM_TEX(uv, _BaseMap)
#else
    #define SHADERUN_CUTOUT_UV(uv) uv
#endif
#ifdef _ALPHATEST_ON
    #define SHADERUN_CUT_OUT(pixel) \
        Alpha(SampleAlbedoAlpha(pixel.uv, _BaseMap, sampler_BaseMap).a, _BaseColor, _Cutoff); \
        shaderun_CrossFade(pixel.positionCS)
#else
    #define SHADERUN_CUT_OUT(pixel) shaderun_CrossFade(pixel.positionCS)
#endif

// A world tangent has the bitangent's sign in w.
float4 shaderun_WorldTangent(float4 tangent)
{
    return float4(TransformObjectToWorldDir(tangent.xyz), tangent.w * GetOddNegativeScale());
}
float3x3 shaderun_TangentFrame(float3 normal, float4 tangent)
{
    return float3x3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal);
}

// The other way to pass a frame on: all three axes, with the view direction in their w.
#define SHADERUN_SEND_FRAME(result, axes, view) \
    result.normalWS = float4(axes.normalWS, view.x); \
    result.tangentWS = float4(axes.tangentWS, view.y); \
    result.bitangentWS = float4(axes.bitangentWS, view.z)
#define SHADERUN_SENT_FRAME(pixel) \
    float3x3(pixel.tangentWS.xyz, pixel.bitangentWS.xyz, pixel.normalWS.xyz)
#define SHADERUN_SENT_VIEW(pixel) float3(pixel.normalWS.w, pixel.tangentWS.w, pixel.bitangentWS.w)

// What a DepthNormals pass writes.
float4 shaderun_NormalTexel(float3 normal)
{
    return float4(shaderun_PackNormal(normalize(normal)), 0);
}

// In version 12, only particles fade with alpha under the Multiply blend.
float3 shaderun_Modulated(float3 color, float alpha)
{
    return SHADERUN_URP < 1300 ? color : AlphaModulate(color, alpha);
}

// An InputData without its shadow coordinates, vertex lighting and baked light.
InputData shaderun_Pixel(float4 position, float3 world, float3 normal, float3 view)
{
    InputData pixel = (InputData)0;
    pixel.positionWS = world;
    pixel.normalWS = normalize(normal);
    pixel.viewDirectionWS = view;
    pixel.fogCoord = InitializeInputDataFog(float4(world, 1), 0);
    pixel.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(position);
    pixel.shadowMask = 1;
    return pixel;
}

float4 shaderun_OutputColor(float4 color, float fogFactor, float surfaceType)
{
    return float4(
        MixFog(color.rgb, fogFactor), OutputAlpha(color.a, IsSurfaceTypeTransparent(surfaceType)));
}

#endif
