// A diffuse surface with normal and height maps.

Shader "Legacy Shaders/Parallax Diffuse"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height (A)", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface Lambert
        #pragma target 3.0
        #define BUMPED
        #define PARALLAX
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
