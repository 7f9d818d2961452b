// A vertex-lit surface, and the shadow caster of opaque shaders.

Shader "Legacy Shaders/VertexLit"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (1, 1, 1, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _Emission ("Emission", Color) = (0, 0, 0, 0)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Lighting On
            SeparateSpecular On
            Material
            {
                Ambient [_Color] Diffuse [_Color] Emission [_Emission]
                Specular [_SpecColor] Shininess [_Shininess]
            }
            SetTexture [_MainTex]
            {
                ConstantColor (1, 1, 1, 1)
                Combine primary * texture Double, constant
            }
        }
        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_shadowcaster
            #include "LegacyCaster.cginc"
            ENDCG
        }
    }
}
