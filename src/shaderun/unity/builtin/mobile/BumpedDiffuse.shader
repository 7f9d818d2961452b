// A diffuse surface with a normal map, under one pixel light.

Shader "Mobile/Bumped Diffuse"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
        [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface Lambert noforwardadd
        #define MOBILE
        #define BUMPED
        #include "../legacy/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
