// The programs of sprites, which blend with premultiplied alpha.

#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
float4 _Color, _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;

struct appdata_t
{
    float4 vertex : POSITION, color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct v2f
{
    float4 vertex : SV_POSITION, color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

float4 UnityFlipSprite(float3 position, half2 signs)
{
    return float4(position * float3(signs, 1), 1);
}

v2f SpriteVert(appdata_t v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 clipPos = UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip));
#ifdef PIXELSNAP_ON
    clipPos = UnityPixelSnap(clipPos);
#endif
    v2f to = (v2f)0;
    to.vertex = clipPos;
    to.color = v.color * _Color * _RendererColor;
    to.texcoord = v.texcoord;
    return to;
}

float4 SampleSpriteTexture(float2 uv)
{
    float4 texel = tex2D(_MainTex, uv);
#if ETC1_EXTERNAL_ALPHA
    texel.a = lerp(texel.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
#endif
    return texel;
}

float4 SpriteFrag(v2f from) : SV_Target
{
    float4 tinted = from.color * SampleSpriteTexture(from.texcoord);
    return float4(tinted.rgb * tinted.a, tinted.a);
}

#endif
