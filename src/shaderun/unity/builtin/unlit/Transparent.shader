// A texture, blended by its alpha.

Shader "Unlit/Transparent"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_fog
            #include "UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                return texel;
            }
            ENDCG
        }
    }
}
