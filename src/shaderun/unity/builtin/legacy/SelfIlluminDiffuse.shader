// A self-illuminated diffuse surface.

Shader "Legacy Shaders/Self-Illumin/Diffuse"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _Illum ("Self-illumination (A)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface Lambert
        #define SELF_ILLUMIN
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
