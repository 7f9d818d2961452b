// The vertex program of the benchmark's vertex and fragment shaders, as in glsl/object.vert.

#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"

struct Varyings
{
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float4 color : COLOR;
};

Varyings vert(appdata_full v)
{
    Varyings o;
    o.position = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord.xy;
    o.normal = mul((float3x3)unity_ObjectToWorld, v.normal);
    o.color = v.color;
    return o;
}

float3 lambert(float3 normal)
{
    return 0.3 + _LightColor0.rgb * saturate(dot(normalize(normal), _WorldSpaceLightPos0.xyz));
}
