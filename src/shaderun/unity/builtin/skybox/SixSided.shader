// A sky from six textures.

Shader "Skybox/6 Sided"
{
    Properties
    {
        [NoScaleOffset] _FrontTex ("+Z", 2D) = "grey" {}
        [NoScaleOffset] _BackTex ("-Z", 2D) = "grey" {}
        [NoScaleOffset] _LeftTex ("+X", 2D) = "grey" {}
        [NoScaleOffset] _RightTex ("-X", 2D) = "grey" {}
        [NoScaleOffset] _UpTex ("+Y", 2D) = "grey" {}
        [NoScaleOffset] _DownTex ("-Y", 2D) = "grey" {}
        _Tint ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Degrees about Y", Range(0, 360)) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Background" "Queue" = "Background" "PreviewType" = "Skybox" }
        Pass
        {
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "SkyboxPass.cginc"
            #include "SixSides.cginc"
            ENDCG
        }
    }
}
