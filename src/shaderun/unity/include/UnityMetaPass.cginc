// The Meta pass, which gives a lightmapper a surface's colours, laid out as its lightmap is.
// It is never drawn, and the editor's visualisations are left out.

#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#define EDITORVIZ_PBR_VALIDATION_ALBEDO 0
#define EDITORVIZ_PBR_VALIDATION_METALSPECULAR 1
#define EDITORVIZ_TEXTURE 2
#define EDITORVIZ_SHOWLIGHTMASK 3

bool4 unity_MetaVertexControl;    // x: the baked lightmap's layout; y: the realtime one's
bool4 unity_MetaFragmentControl;  // x: albedo is wanted; y: emission is
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;
int unity_VisualizationMode, unity_EditorViz_UVIndex;
float4 unity_EditorViz_Texture_ST;
float4x4 unity_EditorViz_WorldToLight;

struct UnityMetaInput { float3 Albedo, Emission, SpecularColor; float2 VizUV; float4 LightCoord; };

float2 UnityMetaVizUV(int which, float2 first, float2 second, float2 third, float4 tiling)
{
    return (which == 0 ? first : which == 1 ? second : third) * tiling.xy + tiling.zw;
}

float4 UnityMetaVertexPosition(
    float4 position, float2 baked, float2 realtime, float4 bakedTiling, float4 realtimeTiling)
{
    float2 uv = unity_MetaVertexControl.y ? realtime : baked;
    float4 tiling = unity_MetaVertexControl.y ? realtimeTiling : bakedTiling;
    if (any(unity_MetaVertexControl.xy))
        position.xyz = float3(uv * tiling.xy + tiling.zw, 1e-4 * (position.z > 0));
    return UnityWorldToClipPos(position.xyz);
}

float4 UnityMetaFragment(UnityMetaInput given)
{
    float3 emission = unity_UseLinearSpace ? given.Emission : GammaToLinearSpace(given.Emission);
    if (unity_MetaFragmentControl.y)
        return float4(emission, 1);
    float3 boosted = pow(given.Albedo, saturate(unity_OneOverOutputBoost));
    return unity_MetaFragmentControl.x ? float4(clamp(boosted, 0, unity_MaxOutputValue), 1) : 0;
}

#endif
