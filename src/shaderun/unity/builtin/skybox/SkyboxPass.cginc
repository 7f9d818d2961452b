// Programs for a textured skybox. The including shader defines `SampleSky`, which gives
// the decoded colour in a direction. With MOBILE there is no tint, exposure or rotation.

#include "UnityCG.cginc"

#ifdef MOBILE
    static const float3 Tint = 1;
    static const float _Rotation = 0;
#else
    float4 _Tint;
    float _Exposure, _Rotation;
    static const float3 Tint = _Exposure * unity_ColorSpaceDouble.rgb * _Tint.rgb;
#endif

float3 SampleSky(float3 direction);

struct Varyings { float4 position : SV_POSITION; float3 direction : TEXCOORD0; };

Varyings Vertex(float3 direction : POSITION)
{
    float3 turned = direction;
    turned.xz = cos(radians(_Rotation)) * direction.xz
        + sin(radians(_Rotation)) * float2(-direction.z, direction.x);
    Varyings to = {UnityObjectToClipPos(turned), direction};
    return to;
}

float4 Fragment(Varyings from) : SV_Target
{
    return float4(Tint * SampleSky(from.direction), 1);
}
