// A sky lit by the scene's sun.

Shader "Skybox/Procedural"
{
    Properties
    {
        [KeywordEnum(None, Simple, High Quality)] _SunDisk ("Sun", Float) = 2
        _SunSize ("Size of the sun", Range(0, 1)) = 0.04
        _SunSizeConvergence ("Sharpness of the sun", Range(1, 10)) = 5
        _AtmosphereThickness ("Atmosphere thickness", Range(0, 5)) = 1
        _SkyTint ("Sky tint", Color) = (0.5, 0.5, 0.5, 1)
        _GroundColor ("Colour of the ground", Color) = (0.369, 0.349, 0.341, 1)
        _Exposure ("Exposure", Range(0, 8)) = 1.3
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
            #pragma multi_compile_local _SUNDISK_NONE _SUNDISK_SIMPLE _SUNDISK_HIGH_QUALITY
            #include "Atmosphere.cginc"
            ENDCG
        }
    }
}
