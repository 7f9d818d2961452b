// A UI image, which the stencil buffer may mask.

Shader "UI/Default"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _Stencil ("Stencil reference", Float) = 0
        _StencilComp ("Stencil test", Float) = 8
        _StencilOp ("Stencil operation", Float) = 0
        _StencilReadMask ("Stencil read mask", Float) = 255
        _StencilWriteMask ("Stencil write mask", Float) = 255
        _ColorMask ("Colour mask", Float) = 15
        [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Alpha clip", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask [_ColorMask]
            Cull Off
            ZWrite Off
            Stencil
            {
                Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp]
                ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask]
            }
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
            #include "../unlit/UnlitPass.cginc"

            float4 Shade(float4 texel, float4 vertexColor)
            {
                float4 tinted = _Color * vertexColor * texel;
                #ifdef UNITY_UI_ALPHACLIP
                    clip(tinted.a - 0.001);
                #endif
                return tinted;
            }
            ENDCG
        }
    }
}
