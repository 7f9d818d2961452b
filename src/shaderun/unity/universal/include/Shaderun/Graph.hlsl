// What the passes of code that Shader Graph generated share. The fragment program comes from the
// function `shaderun_Shade`, which the includer defines. Only a forward pass has alpha to coverage.

#ifndef SHADERUN_GRAPH_INCLUDED
#define SHADERUN_GRAPH_INCLUDED

half4 shaderun_Shade(Varyings from, SurfaceDescription graph);

PackedVaryings vert(Attributes vertex) { return PackVaryings(BuildVaryings(vertex)); }

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings from = UnpackVaryings(packed);
    SHADERUN_BEGIN_FRAGMENT(from);
    SurfaceDescription graph = BuildSurfaceDescription(from);
#if defined(_ALPHATEST_ON) && defined(SHADERUN_GRAPH_IS_FORWARD)
    graph.Alpha = AlphaDiscard(graph.Alpha, graph.AlphaClipThreshold);
#elif defined(_ALPHATEST_ON)
    clip(graph.Alpha - graph.AlphaClipThreshold);
#endif
#if USE_UNITY_CROSSFADE
    shaderun_CrossFade(from.positionCS);
#endif
    return shaderun_Shade(from, graph);
}

#ifdef _SURFACE_TYPE_TRANSPARENT
    #define SHADERUN_GRAPH_IS_TRANSPARENT true
#else
    #define SHADERUN_GRAPH_IS_TRANSPARENT false
#endif

#if defined(_ALPHATEST_ON) || defined(_SURFACE_TYPE_TRANSPARENT)
    #define SHADERUN_GRAPH_ALPHA(graph) graph.Alpha
#else
    #define SHADERUN_GRAPH_ALPHA(graph) 1
#endif

// Version 12 writes the alpha of an opaque surface too.
float shaderun_GraphOutputAlpha(float alpha)
{
    return OutputAlpha(alpha, SHADERUN_GRAPH_IS_TRANSPARENT || SHADERUN_URP < 1300);
}

#define SHADERUN_GRAPH_FRAME(from) shaderun_TangentFrame(from.normalWS, \
    float4(from.tangentWS.xyz, (from.tangentWS.w > 0 ? 1 : -1) * GetOddNegativeScale()))

#if !defined(_NORMALMAP)
    #define SHADERUN_GRAPH_NORMAL(from, graph) from.normalWS
#elif _NORMAL_DROPOFF_TS
    #define SHADERUN_GRAPH_NORMAL(from, graph) mul(graph.NormalTS, SHADERUN_GRAPH_FRAME(from))
#elif _NORMAL_DROPOFF_OS
    #define SHADERUN_GRAPH_NORMAL(from, graph) TransformObjectToWorldNormal(graph.NormalOS)
#else
    #define SHADERUN_GRAPH_NORMAL(from, graph) graph.NormalWS
#endif

#endif
