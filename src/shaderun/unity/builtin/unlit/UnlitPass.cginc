// Programs without lighting. `Shade` makes a colour from the main map's texel and the vertex
// colour. The including shader defines it, or asks for a common one:
//
//   MODULATE  their product
//   TINTED    their product times twice _TintColor
//
// FOG_COLOR replaces the scene's with the colour that the shader's blending makes invisible.

#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color, _TintColor;
float _Cutoff;

float4 Shade(float4 texel, float4 vertexColor);

#if defined(MODULATE)
    float4 Shade(float4 texel, float4 vertexColor) { return vertexColor * texel; }
#elif defined(TINTED)
    float4 Shade(float4 texel, float4 vertexColor)
    {
        float4 tinted = 2 * _TintColor * vertexColor * texel;
        return float4(tinted.rgb, saturate(tinted.a));
    }
#endif

struct Varyings
{
    float4 position : SV_POSITION, vertexColor : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

Varyings Vertex(appdata_full v)
{
    Varyings to;
    to.position = UnityObjectToClipPos(v.vertex);
    to.vertexColor = v.color;
    to.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    UNITY_TRANSFER_FOG(to, to.position);
    return to;
}

#ifndef FOG_COLOR
    #define FOG_COLOR unity_FogColor
#endif

float4 Fragment(Varyings from) : SV_Target
{
    float4 color = Shade(tex2D(_MainTex, from.uv), from.vertexColor);
    UNITY_APPLY_FOG_COLOR(from.fogCoord, color, ((float4)FOG_COLOR));
    return color;
}
