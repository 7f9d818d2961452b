// The magenta of a broken material. Shaders of both pipelines name it as their fallback.

Shader "Hidden/InternalErrorShader"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                return float4(1, 0, 1, 1);
            }
            ENDCG
        }
    }
}
