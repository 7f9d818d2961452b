// What the forward passes of Lit and Simple Lit have in common: the vertex, and the varyings that
// carry light from it.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Shaderun/Passes.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1;
    float2 dynamicLightmapUV : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// The includer defines SHADERUN_FRAME_VARYINGS, with the slots 2 to 4 and 7.
struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1;
    SHADERUN_FRAME_VARYINGS
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    half4 fogFactorAndVertexLight : TEXCOORD5;
#else
    half fogFactor : TEXCOORD5;
#endif
#ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    float4 shadowCoord : TEXCOORD6;
#endif
    DECLARE_LIGHTMAP_OR_SH(staticLightmapUV, vertexSH, 8);
#ifdef DYNAMICLIGHTMAP_ON
    float2 dynamicLightmapUV : TEXCOORD9;
#endif
    SHADERUN_INSTANCE_AND_EYE
};

// Fills every varying except SHADERUN_FRAME_VARYINGS.
Varyings shaderun_LitVertex(Attributes vertex)
{
    SHADERUN_BEGIN_VERTEX(Varyings, vertex);
    VertexPositionInputs positions = GetVertexPositionInputs(vertex.positionOS.xyz);
    float3 normal = TransformObjectToWorldNormal(vertex.normalOS);
    result.positionCS = positions.positionCS;
    result.positionWS = positions.positionWS;
    result.uv = TRANSFORM_TEX(vertex.texcoord, _BaseMap);
    OUTPUT_SH(normal, result.vertexSH);
    OUTPUT_LIGHTMAP_UV(vertex.staticLightmapUV, unity_LightmapST, result.staticLightmapUV);
#ifdef DYNAMICLIGHTMAP_ON
    float4 tiling = unity_DynamicLightmapST;
    result.dynamicLightmapUV = tiling.xy * vertex.dynamicLightmapUV + tiling.zw;
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    result.fogFactorAndVertexLight.yzw = VertexLighting(positions.positionWS, normal);
#endif
#ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    result.shadowCoord = GetShadowCoord(positions);
#endif
    return result;
}

void InitializeBakedGIData(Varyings from, inout InputData pixel)
{
    pixel.shadowMask = SAMPLE_SHADOWMASK(from.staticLightmapUV);
#ifdef DYNAMICLIGHTMAP_ON
    pixel.bakedGI = SAMPLE_GI(
        from.staticLightmapUV, from.dynamicLightmapUV, from.vertexSH, pixel.normalWS);
#else
    pixel.bakedGI = SAMPLE_GI(from.staticLightmapUV, from.vertexSH, pixel.normalWS);
#endif
}

InputData shaderun_LitPixel(Varyings from, float3 normal, float3 view)
{
    InputData pixel = shaderun_Pixel(from.positionCS, from.positionWS, normal, view);
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    pixel.vertexLighting = from.fogFactorAndVertexLight.yzw;
#endif
    pixel.shadowCoord = SHADERUN_SHADOW_COORD(from);
    InitializeBakedGIData(from, pixel);
    return pixel;
}
