// A vertex-lit surface that reflects a cube map.

Shader "Legacy Shaders/Reflective/VertexLit"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "" {}
        _ReflectColor ("Reflection tint", Color) = (1, 1, 1, 0.5)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Name "BASE"
            Tags { "LightMode" = "Vertex" }
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            samplerCUBE _Cube;
            float4 _MainTex_ST, _Color, _ReflectColor;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 ray : TEXCOORD1, light : TEXCOORD2;
                UNITY_FOG_COORDS(3)
            };

            Varyings Vertex(appdata_base v)
            {
                Varyings to;
                to.position = UnityObjectToClipPos(v.vertex);
                to.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                float3 normal = UnityObjectToWorldNormal(v.normal);
                to.ray = reflect(-WorldSpaceViewDir(v.vertex), normal);
                to.light = _Color.rgb * ShadeVertexLightsFull(v.vertex, v.normal, 4, true);
                UNITY_TRANSFER_FOG(to, to.position);
                return to;
            }

            float4 Fragment(Varyings from) : SV_Target
            {
                float4 texel = tex2D(_MainTex, from.uv);
                float3 mirrored = texel.a * _ReflectColor.rgb * texCUBE(_Cube, from.ray).rgb;
                float4 color = {texel.rgb * from.light + mirrored, 1};
                UNITY_APPLY_FOG(from.fogCoord, color);
                return color;
            }
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
