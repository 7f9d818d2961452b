// A specular surface, blended by alpha.

Shader "Legacy Shaders/Transparent/Specular"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        CGPROGRAM
        #pragma surface Surface BlinnPhong alpha:fade
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/VertexLit"
}
