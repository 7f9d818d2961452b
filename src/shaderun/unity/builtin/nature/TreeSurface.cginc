// The surface function of bark, and with LEAVES that of leaves.

#include "UnityBuiltin3xTreeLibrary.cginc"

sampler2D _MainTex, _BumpMap, _GlossMap, _TranslucencyMap;
float _Shininess;

#ifdef LEAVES
    #define TREE_SURFACE LeafSurfaceOutput
#else
    #define TREE_SURFACE SurfaceOutput
#endif

// The vertex colour's alpha is ambient occlusion.
struct Input { float2 uv_MainTex; float4 vertexColor : COLOR; };

void Surface(Input IN, inout TREE_SURFACE surface)
{
    float4 texel = tex2D(_MainTex, IN.uv_MainTex);
    surface.Albedo = IN.vertexColor.a * IN.vertexColor.rgb * texel.rgb;
    surface.Alpha = texel.a;
    surface.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
    surface.Gloss = tex2D(_GlossMap, IN.uv_MainTex).a;
    surface.Specular = _Shininess;
#ifdef LEAVES
    surface.Translucency = tex2D(_TranslucencyMap, IN.uv_MainTex).r;
#endif
}
