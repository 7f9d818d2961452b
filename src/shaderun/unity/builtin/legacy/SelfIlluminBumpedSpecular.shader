// A self-illuminated specular surface with a normal map.

Shader "Legacy Shaders/Self-Illumin/Bumped Specular"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Illum ("Self-illumination (A)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface BlinnPhong
        #pragma target 3.0
        #define SELF_ILLUMIN
        #define BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
