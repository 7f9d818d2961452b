// A sky from a cube map.

Shader "Skybox/Cubemap"
{
    Properties
    {
        [NoScaleOffset] _Tex ("Sky", Cube) = "grey" {}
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

            samplerCUBE _Tex;

            float3 SampleSky(float3 direction) { return texCUBE(_Tex, direction).rgb; }
            ENDCG
        }
    }
}
