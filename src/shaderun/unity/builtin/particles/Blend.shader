// Particles that brighten what is behind them in proportion.

Shader "Legacy Shaders/Particles/Blend"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Blend DstColor One
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_fog
            #define FOG_COLOR 0
            #define MODULATE
            #include "../unlit/UnlitPass.cginc"
            ENDCG
        }
    }
}
