// A diffuse surface with a normal map, blended by alpha.

Shader "Legacy Shaders/Transparent/Bumped Diffuse"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        CGPROGRAM
        #pragma surface Surface Lambert alpha:fade
        #define BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/VertexLit"
}
