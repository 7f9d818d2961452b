// A self-illuminated vertex-lit surface.

Shader "Legacy Shaders/Self-Illumin/VertexLit"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (1, 1, 1, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _Illum ("Self-illumination (A)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Name "BASE"
            Lighting On
            SeparateSpecular On
            Material
            {
                Diffuse [_Color]
                Specular [_SpecColor] Shininess [_Shininess]
            }
            SetTexture [_Illum]
            {
                ConstantColor [_Color]
                Combine constant Lerp(texture) previous
            }
            SetTexture [_MainTex]
            {
                ConstantColor (1, 1, 1, 1)
                Combine previous * texture, constant
            }
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
