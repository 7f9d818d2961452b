// The one surface function behind the legacy and mobile shaders, which choose its parts:
//
//   BUMPED        a normal map
//   PARALLAX      a height map, with BUMPED
//   DETAIL        a second map, multiplied in and doubled
//   DECAL         a second map, laid over the first
//   REFLECTIVE    a cube map, as strong as the main map's alpha
//   SELF_ILLUMIN  emission, by the alpha of _Illum
//   MOBILE        no tint, and one tiling for both maps

sampler2D _MainTex, _BumpMap, _ParallaxMap, _Detail, _DecalTex, _Illum;
samplerCUBE _Cube;
float4 _ReflectColor;
float _Shininess, _Parallax;

#ifdef MOBILE
    static const float4 _Color = 1;
#else
    float4 _Color;
#endif

struct Input
{
    float2 uv_MainTex;
#if defined(BUMPED) && !defined(MOBILE)
    float2 uv_BumpMap;
#endif
#ifdef PARALLAX
    float3 viewDir;
#endif
#ifdef DETAIL
    float2 uv_Detail;
#endif
#ifdef DECAL
    float2 uv_DecalTex;
#endif
#ifdef SELF_ILLUMIN
    float2 uv_Illum;
#endif
#ifdef REFLECTIVE
    float3 worldRefl;
    INTERNAL_DATA
#endif
};

void Surface(Input IN, inout SurfaceOutput surface)
{
#ifdef PARALLAX
    float2 shift = ParallaxOffset(tex2D(_ParallaxMap, IN.uv_BumpMap).a, _Parallax, IN.viewDir);
    IN.uv_MainTex += shift;
    IN.uv_BumpMap += shift;
#endif
    float4 texel = tex2D(_MainTex, IN.uv_MainTex);
#ifdef DETAIL
    texel.rgb *= unity_ColorSpaceDouble.rgb * tex2D(_Detail, IN.uv_Detail).rgb;
#endif
#ifdef DECAL
    float4 decal = tex2D(_DecalTex, IN.uv_DecalTex);
    texel.rgb = lerp(texel.rgb, decal.rgb, decal.a);
#endif
    surface.Albedo = _Color.rgb * texel.rgb;
    surface.Alpha = _Color.a * texel.a;
    surface.Gloss = texel.a;  // Lambert ignores this and Specular.
    surface.Specular = _Shininess;
#if defined(BUMPED) && defined(MOBILE)
    surface.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
#elif defined(BUMPED)
    surface.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap));
#endif
#ifdef SELF_ILLUMIN
    surface.Emission = surface.Albedo * tex2D(_Illum, IN.uv_Illum).a;
#endif
#ifdef REFLECTIVE
    #ifdef BUMPED
        IN.worldRefl = WorldReflectionVector(IN, surface.Normal);
    #endif
    surface.Emission = texel.a * _ReflectColor.rgb * texCUBE(_Cube, IN.worldRefl).rgb;
#endif
}
