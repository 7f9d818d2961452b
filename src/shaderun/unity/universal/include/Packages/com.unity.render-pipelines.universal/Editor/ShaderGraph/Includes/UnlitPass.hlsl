// The forward pass of an Unlit graph.

#ifndef SHADERUN_GRAPH_UNLIT_INCLUDED
#define SHADERUN_GRAPH_UNLIT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"
#define SHADERUN_GRAPH_IS_FORWARD
#include "Shaderun/Graph.hlsl"

half4 shaderun_Shade(Varyings from, SurfaceDescription graph)
{
    float alpha = SHADERUN_GRAPH_ALPHA(graph);
    float3 color = shaderun_Modulated(graph.BaseColor, alpha);
#ifdef _DBUFFER
    ApplyDecalToBaseColor(from.positionCS, color);
#endif
    if (SHADERUN_URP >= 1400 && !SHADERUN_GRAPH_IS_TRANSPARENT)
    {
        float2 onScreen = GetNormalizedScreenSpaceUV(from.positionCS);
        color *= GetScreenSpaceAmbientOcclusion(onScreen).directAmbientOcclusion;
    }
    half4 shown = UniversalFragmentUnlit((InputData)0, color, alpha);
    return half4(shown.rgb, shaderun_GraphOutputAlpha(shown.a));
}

#endif
