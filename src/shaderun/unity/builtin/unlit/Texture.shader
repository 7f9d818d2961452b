// A texture, unlit.

Shader "Unlit/Texture"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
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
                return float4(texel.rgb, 1);
            }
            ENDCG
        }
    }
}
