// A specular surface with a normal map, under one pixel light.

Shader "Mobile/Bumped Specular"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
        [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface WhiteHighlight noforwardadd halfasview
        #define MOBILE
        #define BUMPED
        #include "../legacy/LegacySurface.cginc"

        float4 LightingWhiteHighlight(
            SurfaceOutput surface, float3 toLight, float3 halfDir, float atten)
        {
            float2 cosines = max(0, mul(float2x3(toLight, halfDir), surface.Normal));
            float highlight = surface.Gloss * pow(cosines.y, 128 * surface.Specular);
            return float4(atten * _LightColor0.rgb * (cosines.x * surface.Albedo + highlight), 1);
        }
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
