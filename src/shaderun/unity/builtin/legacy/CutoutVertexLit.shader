// A vertex-lit surface, and the shadow caster of alpha-tested shaders.

Shader "Legacy Shaders/Transparent/Cutout/VertexLit"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (1, 1, 1, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            AlphaTest Greater [_Cutoff]
            AlphaToMask On
            ColorMask RGB
            Lighting On
            SeparateSpecular On
            Material
            {
                Ambient [_Color] Diffuse [_Color] Emission [_Emission]
                Specular [_SpecColor] Shininess [_Shininess]
            }
            SetTexture [_MainTex] { Combine primary * texture Double, primary * texture }
        }
        Pass
        {
            Name "Caster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_shadowcaster
            #define CUTOUT
            #include "LegacyCaster.cginc"
            ENDCG
        }
    }
}
