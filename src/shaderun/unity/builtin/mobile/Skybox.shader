// A sky from six textures, without tint or exposure.

Shader "Mobile/Skybox"
{
    Properties
    {
        _FrontTex ("+Z", 2D) = "white" {}
        _BackTex ("-Z", 2D) = "white" {}
        _LeftTex ("+X", 2D) = "white" {}
        _RightTex ("-X", 2D) = "white" {}
        _UpTex ("+Y", 2D) = "white" {}
        _DownTex ("-Y", 2D) = "white" {}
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
            #define MOBILE
            #include "../skybox/SkyboxPass.cginc"
            #include "../skybox/SixSides.cginc"
            ENDCG
        }
    }
}
