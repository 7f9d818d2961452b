// The programs of our two sprite shaders. They have only the first blend style of 2D lights.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/2D/Include/LightingUtility.hlsl"

Texture2D _MainTex, _MaskTex;
SamplerState sampler_MainTex, sampler_MaskTex;
SHAPE_LIGHT(0)

CBUFFER_START(UnityPerMaterial)
    float4 _MainTex_ST;
    half4 _Color;
CBUFFER_END

#include "Packages/com.unity.render-pipelines.universal/Shaders/2D/Include/CombinedShapeLightShared.hlsl"

struct Varyings
{
    float4 position : SV_POSITION;
    half4 tint : COLOR;
    float2 uv : TEXCOORD0;
};

Varyings SpriteVertex(float3 vertex : POSITION, half4 color : COLOR, float2 uv : TEXCOORD0)
{
    Varyings result = {TransformObjectToHClip(vertex), color * _Color, TRANSFORM_TEX(uv, _MainTex)};
    return result;
}

half4 UnlitSprite(Varyings from) : SV_Target
{
    return from.tint * _MainTex.Sample(sampler_MainTex, from.uv);
}

half4 LitSprite(Varyings from) : SV_Target
{
    SurfaceData2D surface = {UnlitSprite(from), _MaskTex.Sample(sampler_MaskTex, from.uv), 0, 0, 1};
    InputData2D pixel = {from.uv, GetNormalizedScreenSpaceUV(from.position)};
    return CombinedShapeLightShared(surface, pixel);
}
