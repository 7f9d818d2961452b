// A vertex-lit surface, blended by alpha. It casts no shadow.

Shader "Legacy Shaders/Transparent/VertexLit"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _SpecColor ("Specular colour", Color) = (1, 1, 1, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _Emission ("Emission", Color) = (0, 0, 0, 0)
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask RGB
            ZWrite Off
            Lighting On
            SeparateSpecular On
            Material
            {
                Ambient [_Color] Diffuse [_Color] Emission [_Emission]
                Specular [_SpecColor] Shininess [_Shininess]
            }
            SetTexture [_MainTex] { Combine primary * texture Double, primary * texture }
        }
    }
}
