// A diffuse sprite.

Shader "Sprites/Diffuse"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [HideInInspector] _RendererColor ("The renderer's tint", Color) = (1, 1, 1, 1)
        [HideInInspector] _Flip ("Signs of x and y", Vector) = (1, 1, 1, 1)
        [Toggle] PixelSnap ("Snap to pixels", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Blend One OneMinusSrcAlpha
        Cull Off
        ZWrite Off
        CGPROGRAM
        #pragma surface Surface Lambert vertex:Flip keepalpha nofog
        #pragma multi_compile_local _ PIXELSNAP_ON
        #include "UnitySprites.cginc"

        struct Input { float2 uv_MainTex; float4 color : COLOR; };

        void Flip(inout appdata_full v)
        {
            v.vertex = UnityFlipSprite(v.vertex.xyz, _Flip);
        #ifdef PIXELSNAP_ON  // As in Unity, this rounds the position in object space.
            v.vertex = UnityPixelSnap(v.vertex);
        #endif
        }

        void Surface(Input IN, inout SurfaceOutput surface)
        {
            float4 tinted = _Color * _RendererColor * IN.color * tex2D(_MainTex, IN.uv_MainTex);
            surface.Alpha = tinted.a;
            surface.Albedo = tinted.rgb * tinted.a;
        }
        ENDCG
    }
}
