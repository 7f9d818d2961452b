// A specular surface with a normal map, blended by alpha.

Shader "Legacy Shaders/Transparent/Bumped Specular"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        CGPROGRAM
        #pragma surface Surface BlinnPhong alpha:fade
        #pragma target 3.0
        #define BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/VertexLit"
}
