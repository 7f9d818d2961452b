// A texture that is alpha tested.

Shader "Unlit/Transparent Cutout"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_fog
            #include "UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                clip(texel.a - _Cutoff);
                return texel;
            }
            ENDCG
        }
    }
}
