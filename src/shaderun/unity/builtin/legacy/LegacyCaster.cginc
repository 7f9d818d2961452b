// The ShadowCaster pass that nearly every shader reaches through its fallbacks.
// With CUTOUT it tests the main map's alpha.

#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

struct Caster { V2F_SHADOW_CASTER; float2 uv : TEXCOORD1; };

Caster Vertex(appdata_base v)
{
    Caster to;
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(to)
    to.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    return to;
}

float4 Fragment(Caster from) : SV_Target
{
#ifdef CUTOUT
    clip(_Color.a * tex2D(_MainTex, from.uv).a - _Cutoff);
#endif
    SHADOW_CASTER_FRAGMENT(from)
}
