// A specular surface that reflects a cube map.

Shader "Legacy Shaders/Reflective/Specular"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _Cube ("Reflection", Cube) = "" {}
        _ReflectColor ("Reflection tint", Color) = (1, 1, 1, 0.5)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface Surface BlinnPhong
        #define REFLECTIVE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
