// Unlit's forward pass. Include it after UnlitInput.hlsl.

#ifndef URP_UNLIT_FORWARD_PASS_INCLUDED
#define URP_UNLIT_FORWARD_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Shaderun/BaseColor.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// `fogCoord` is the view's z.
struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float fogCoord : TEXCOORD1;
    SHADERUN_INSTANCE_AND_EYE
};

Varyings UnlitPassVertex(Attributes vertex)
{
    SHADERUN_BEGIN_VERTEX(Varyings, vertex);
    VertexPositionInputs positions = GetVertexPositionInputs(vertex.positionOS.xyz);
    result.positionCS = positions.positionCS;
    result.fogCoord = positions.positionVS.z;
    result.uv = TRANSFORM_TEX(vertex.uv, _BaseMap);
    return result;
}

void InitializeInputData(Varyings from, out InputData pixel)
{
    pixel = (InputData)0;
    pixel.normalWS.z = pixel.viewDirectionWS.z = 1;
    pixel.shadowMask = 1;
}

half4 shaderun_Shade(Varyings from)
{
    half4 base = shaderun_BaseColor(from.uv, from.positionCS);
#ifdef _DBUFFER
    ApplyDecalToBaseColor(from.positionCS, base.rgb);
#endif
    base.rgb *= GetScreenSpaceAmbientOcclusion(
        GetNormalizedScreenSpaceUV(from.positionCS)).directAmbientOcclusion;
    float4 color = UniversalFragmentUnlit((InputData)0, base.rgb, base.a);
    // Version 12 writes the alpha of an opaque surface too.
    return shaderun_OutputColor(
        color, shaderun_FogFactorAt(from.fogCoord), SHADERUN_URP < 1300 ? 1 : _Surface);
}
SHADERUN_FRAGMENT_PROGRAM(UnlitPassFragment, shaderun_Shade)

#endif
