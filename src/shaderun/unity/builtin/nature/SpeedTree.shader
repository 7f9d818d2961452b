// A part of a SpeedTree 7 model, at its finest level of detail and with no wind.
// The vertex colour's red is ambient occlusion, and an alpha of 0 marks a card or a seam.

Shader "Nature/SpeedTree"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _HueVariation ("Other hue (RGB), its largest share (A)", Color) = (1, 0.5, 0, 0.1)
        _MainTex ("Colour", 2D) = "white" {}
        _DetailTex ("Detail", 2D) = "black" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.333
        _Cull ("Faces to cull", Float) = 2
        _WindQuality ("Wind quality", Range(0, 5)) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "TransparentCutout" }
        Cull [_Cull]
        CGPROGRAM
        #pragma surface Surface Lambert vertex:Vertex addshadow fullforwardshadows nolightmap
        #pragma target 3.0
        #pragma shader_feature GEOM_TYPE_BRANCH GEOM_TYPE_BRANCH_DETAIL GEOM_TYPE_FROND GEOM_TYPE_LEAF GEOM_TYPE_MESH
        #pragma shader_feature EFFECT_BUMP
        #pragma shader_feature EFFECT_HUE_VARIATION

        sampler2D _MainTex, _DetailTex, _BumpMap;
        float4 _Color, _HueVariation;
        float _Cutoff;

        struct Input
        {
            float4 coordinates; // Of the colour, and of the detail.
            float4 shares;      // Occlusion, the other hue, a seam's blend, and whether it is one.
        };

        void Vertex(inout appdata_full v, out Input o)
        {
            bool isMarked = v.color.a == 0;
            float perTree = frac(dot(unity_ObjectToWorld._14_24_34, 1));
            float perVertex = frac(v.vertex.x + v.normal.x + v.normal.y);
            float hue = saturate(_HueVariation.a * (perTree + 0.5 * perVertex - 0.3));
            o.coordinates = float4(v.texcoord.xy, v.texcoord2.xy);
            o.shares = float4(v.color.r, hue, v.texcoord2.z, isMarked);
        #ifdef GEOM_TYPE_LEAF
            // A card turns about its anchor to face the camera.
            float3 anchor = v.texcoord1.xyz, arm = v.vertex.xyz - anchor;
            if (isMarked)
                v.vertex.xyz = anchor + length(arm) * normalize(mul(arm, (float3x3)UNITY_MATRIX_IT_MV));
        #endif
        }

        void Surface(Input IN, inout SurfaceOutput surface)
        {
            float4 texel = tex2D(_MainTex, IN.coordinates.xy);
            float3 normal = UnpackNormal(tex2D(_BumpMap, IN.coordinates.xy));
        #if defined(GEOM_TYPE_FROND) || defined(GEOM_TYPE_LEAF)
            clip(texel.a * _Color.a - _Cutoff);
        #elif defined(GEOM_TYPE_BRANCH_DETAIL)
            float4 detail = tex2D(_DetailTex, IN.coordinates.zw);
            float share = IN.shares.w > 0.5 ? saturate(IN.shares.z) : detail.a;
            texel.rgb = lerp(texel.rgb, detail.rgb, share);
            normal = lerp(normal, UnpackNormal(tex2D(_BumpMap, IN.coordinates.zw)), share);
        #endif
        #ifdef EFFECT_HUE_VARIATION
            // The other hue changes the brightness by half as much as a plain blend would.
            float3 blend = lerp(texel.rgb, _HueVariation.rgb, IN.shares.y);
            float restoring = shaderun_Max3(texel.rgb) / shaderun_Max3(blend);
            texel.rgb = saturate(blend * lerp(1, restoring, 0.5));
        #endif
        #ifdef EFFECT_BUMP
            surface.Normal = normal;
        #endif
            surface.Albedo = texel.rgb * _Color.rgb * IN.shares.x;
        }
        ENDCG
    }
}
