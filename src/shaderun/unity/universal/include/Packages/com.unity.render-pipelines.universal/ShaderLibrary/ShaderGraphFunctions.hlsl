// What Shader Graph's nodes ask of the pipeline.
// A graph defines a REQUIRE_ macro for each of the camera's textures that it reads.

#ifndef UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#define UNITY_GRAPHFUNCTIONS_LW_INCLUDED

#ifdef REQUIRE_DEPTH_TEXTURE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth((uv).xy)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) 0.0
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor((uv).xy)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) float3(0, 0, 0)
#endif
#ifdef REQUIRE_NORMAL_TEXTURE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
    #define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) SampleSceneNormals((uv).xy)
#else
    #define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) float3(0, 0, 0)
#endif

#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION shadergraph_URPMainLightDirection
#define SHADERGRAPH_BAKED_GI shadergraph_LWBakedGI
#define SHADERGRAPH_REFLECTION_PROBE shadergraph_LWReflectionProbe
#define SHADERGRAPH_FOG shadergraph_LWFog

float shadergraph_LWSampleSceneDepth(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv); }
float3 shadergraph_LWSampleSceneColor(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_COLOR(uv); }
float3 shadergraph_LWSampleSceneNormals(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv); }
float3 shadergraph_URPMainLightDirection() { return -_MainLightPosition.xyz; }

float3 shadergraph_LWBakedGI(
    float3 world, float3 normal, float2 baked, float2 realTime, bool isTiled)
{
#ifdef LIGHTMAP_ON
    return SampleLightmap(isTiled ? baked * unity_LightmapST.xy + unity_LightmapST.zw : baked,
        isTiled ? realTime * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw : realTime,
        normal);
#else
    return SampleSH(normal);
#endif
}
float3 shadergraph_LWBakedGI(
    float3 world, float3 normal, uint2 pixel, float2 baked, float2 realTime, bool isTiled)
{
    return shadergraph_LWBakedGI(world, normal, baked, realTime, isTiled);
}

float3 shadergraph_LWReflectionProbe(float3 view, float3 normal, float lod)
{
    float4 texel = unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-view, normal), lod);
    return DecodeHDREnvironment(texel, unity_SpecCube0_HDR);
}

// The density is the fog's share of the final colour, found by mixing white fog into black.
void shadergraph_LWFog(float3 vertex, out float4 color, out float density)
{
    color = unity_FogColor;
    density = MixFogColor(
        0, 1, shaderun_FogFactorAt(GetVertexPositionInputs(vertex).positionVS.z)).r;
}

float3x3 BuildTangentToWorld(float4 tangent, float3 normal)
{
    return CreateTangentToWorld(normal, tangent.xyz, tangent.w > 0 ? 1 : -1) / length(normal);
}

#include "Packages/com.unity.shadergraph/ShaderGraphLibrary/Functions.hlsl"

#endif
