// A diffuse surface under one pixel light.

Shader "Mobile/Diffuse"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface Lambert noforwardadd
        #define MOBILE
        #include "../legacy/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
