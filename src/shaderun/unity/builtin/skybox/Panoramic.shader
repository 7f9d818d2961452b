// A sky from one texture: longitude and latitude, or six faces in a strip or a cross.

Shader "Skybox/Panoramic"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Sky", 2D) = "grey" {}
        _Tint ("Tint, doubled", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Degrees about Y", Range(0, 360)) = 0
        [KeywordEnum(6 Frames Layout, Latitude Longitude Layout)] _Mapping ("Layout", Float) = 1
        _ImageType ("Covers half the turn", Float) = 0
        _MirrorOnBack ("That half repeats behind", Float) = 0
        _Layout ("Two eyes: 1 side by side, 2 one above the other", Float) = 0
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
            #pragma multi_compile_local _ _MAPPING_6_FRAMES_LAYOUT
            #include "Panorama.cginc"
            ENDCG
        }
    }
}
