// A lens flare, which adds light over everything.

Shader "FX/Flare"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "black" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Blend One One
            Cull Off
            ZTest Always
            ZWrite Off
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "../unlit/UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                return float4(vertexColor.rgb * texel.rgb, texel.a);
            }
            ENDCG
        }
    }
}
