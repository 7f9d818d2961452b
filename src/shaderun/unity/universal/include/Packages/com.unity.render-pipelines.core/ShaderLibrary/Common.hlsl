// The base of URP's shader library: types, the graphics API's macros, and common mathematics.
//
// One set of headers serves URP 12 to 17, and has the names of all of them. Where a formula
// changed, SHADERUN_URP picks it: 1201 is version 12.1. An older project gets the formulas of 12,
// but keeps its own floor on roughness. Names that start with `shaderun_` or `SHADERUN_` are
// private, as is the folder Shaderun. All others are Unity's, include guards too.

#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

// `real` is the cheapest type that is precise enough. We compute every type in 32 bits.
#ifndef real
    #define real float
    #define real2 float2
    #define real3 float3
    #define real4 float4
    #define real2x2 float2x2
    #define real2x3 float2x3
    #define real2x4 float2x4
    #define real3x2 float3x2
    #define real3x3 float3x3
    #define real3x4 float3x4
    #define real4x3 float4x3
    #define real4x4 float4x4
#endif
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define HAS_HALF 0
#define REAL_IS_HALF 0
#define HALF_IS_FLOAT 1
#ifndef PREFER_HALF
    #define PREFER_HALF 1
#endif

#include "Shaderun/Platform.hlsl"
#include "Shaderun/TextureMacros.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Macros.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Random.hlsl"
#include "Shaderun/Numbers.hlsl"
#include "Shaderun/Screen.hlsl"

#endif
