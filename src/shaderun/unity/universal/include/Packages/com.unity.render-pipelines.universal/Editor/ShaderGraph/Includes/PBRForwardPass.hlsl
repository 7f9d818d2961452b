// The forward pass of a Lit graph.

#ifndef SHADERUN_GRAPH_FORWARD_INCLUDED
#define SHADERUN_GRAPH_FORWARD_INCLUDED

#define SHADERUN_GRAPH_IS_FORWARD
#include "Shaderun/Graph.hlsl"

void InitializeInputData(Varyings from, SurfaceDescription graph, out InputData pixel)
{
    float3 world = from.positionWS, view = GetWorldSpaceNormalizeViewDir(world);
    pixel = shaderun_Pixel(from.positionCS, world, SHADERUN_GRAPH_NORMAL(from, graph), view);
    pixel.fogCoord = InitializeInputDataFog(float4(world, 1), from.fogFactorAndVertexLight.x);
    pixel.vertexLighting = from.fogFactorAndVertexLight.yzw;
    pixel.shadowMask = SAMPLE_SHADOWMASK(from.staticLightmapUV);
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    pixel.shadowCoord = TransformWorldToShadowCoord(world);
#endif
#ifdef DYNAMICLIGHTMAP_ON
    pixel.bakedGI = SAMPLE_GI(
        from.staticLightmapUV, from.dynamicLightmapUV.xy, from.sh, pixel.normalWS);
#else
    pixel.bakedGI = SAMPLE_GI(from.staticLightmapUV, from.sh, pixel.normalWS);
#endif
}

SurfaceData shaderun_GraphSurface(SurfaceDescription graph)
{
    SurfaceData surface = (SurfaceData)0;
    surface.alpha = saturate(SHADERUN_GRAPH_ALPHA(graph));
    surface.albedo = shaderun_Modulated(graph.BaseColor, surface.alpha);
    surface.emission = graph.Emission;
    surface.occlusion = graph.Occlusion;
    surface.smoothness = saturate(graph.Smoothness);
#ifdef _SPECULAR_SETUP
    surface.specular = graph.Specular;
#else
    surface.metallic = saturate(graph.Metallic);
#endif
#ifdef _CLEARCOAT
    surface.clearCoatMask = saturate(graph.CoatMask);
    surface.clearCoatSmoothness = saturate(graph.CoatSmoothness);
#endif
    return surface;
}

half4 shaderun_Shade(Varyings from, SurfaceDescription graph)
{
    SurfaceData surface = shaderun_GraphSurface(graph);
    InputData pixel;
    InitializeInputData(from, graph, pixel);
#ifdef _DBUFFER
    ApplyDecalToSurfaceData(from.positionCS, surface, pixel);
#endif
    half4 lit = UniversalFragmentPBR(pixel, surface);
    return half4(MixFog(lit.rgb, pixel.fogCoord), shaderun_GraphOutputAlpha(lit.a));
}

#endif
