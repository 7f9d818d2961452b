// One colour.

Shader "Unlit/Color"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_fog
            #include "UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                return float4(_Color.rgb, 1);
            }
            ENDCG
        }
    }
}
