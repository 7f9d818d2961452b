// A diffuse surface with a normal map.

Shader "Legacy Shaders/Bumped Diffuse"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface Lambert
        #define BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
