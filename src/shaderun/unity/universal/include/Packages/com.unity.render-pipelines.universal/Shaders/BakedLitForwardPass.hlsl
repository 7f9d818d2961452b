// Baked Lit's forward pass, which takes only indirect light. Include it after BakedLitInput.hlsl.

#ifndef SHADERUN_BAKEDLIT_FORWARD_PASS_INCLUDED
#define SHADERUN_BAKEDLIT_FORWARD_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Shaderun/BaseColor.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 uv : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float3 uv0AndFogCoord : TEXCOORD0;
    DECLARE_LIGHTMAP_OR_SH(staticLightmapUV, vertexSH, 1);
    half3 normalWS : TEXCOORD2;
    half4 tangentWS : TEXCOORD3;
    SHADERUN_INSTANCE_AND_EYE
};

Varyings BakedLitForwardPassVertex(Attributes vertex)
{
    SHADERUN_BEGIN_VERTEX(Varyings, vertex);
    VertexPositionInputs positions = GetVertexPositionInputs(vertex.positionOS.xyz);
    result.positionCS = positions.positionCS;
    result.uv0AndFogCoord = float3(TRANSFORM_TEX(vertex.uv, _BaseMap), positions.positionVS.z);
    result.normalWS = TransformObjectToWorldNormal(vertex.normalOS);
#ifdef _NORMALMAP
    result.tangentWS = shaderun_WorldTangent(vertex.tangentOS);
#endif
    OUTPUT_SH(result.normalWS, result.vertexSH);
    OUTPUT_LIGHTMAP_UV(vertex.staticLightmapUV, unity_LightmapST, result.staticLightmapUV);
    return result;
}

half4 shaderun_Shade(Varyings from)
{
    float2 uv = from.uv0AndFogCoord.xy;
    half4 base = shaderun_BaseColor(uv, from.positionCS);
    float3 normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);

    // The normal keeps the length that interpolation leaves it.
    InputData pixel = (InputData)0;
    pixel.normalWS = mul(normalTS, shaderun_TangentFrame(from.normalWS, from.tangentWS));
#ifdef _DBUFFER
    ApplyDecalToBaseColorAndNormal(from.positionCS, base.rgb, pixel.normalWS);
#endif
    pixel.bakedGI = SAMPLE_GI(from.staticLightmapUV, from.vertexSH, pixel.normalWS);
    pixel.fogCoord = from.uv0AndFogCoord.z;
    pixel.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(from.positionCS);
    return half4(UniversalFragmentBakedLit(pixel, base.rgb, base.a, normalTS).rgb,
        OutputAlpha(base.a, _Surface));
}
SHADERUN_FRAGMENT_PROGRAM(BakedLitForwardPassFragment, shaderun_Shade)

#endif
