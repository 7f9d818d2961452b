// The filters of a bloom pyramid.

#ifndef UNITY_POSTFX_SAMPLING
#define UNITY_POSTFX_SAMPLING

#include "Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl"

// The mean of four reads, `radius` away along both axes
float4 shaderun_Corners(Texture2D map, SamplerState state, float2 uv, float2 radius)
{
    float4 total = 0;
    [unroll] for (int tap = 0; tap < 4; tap++)
        total += map.Sample(state, saturate(uv + radius * (2 * float2(tap % 2, tap / 2) - 1)));
    return total / 4;
}

// Nine reads, `radius` apart, weighted 1 2 1 along each axis
float4 shaderun_Tent(Texture2D map, SamplerState state, float2 uv, float2 radius)
{
    float4 total = 0;
    [unroll] for (int tap = 0; tap < 9; tap++)
    {
        float2 offset = float2(tap % 3, tap / 3) - 1, weight = 2 - abs(offset);
        total += weight.x * weight.y * map.Sample(state, saturate(uv + radius * offset));
    }
    return total / 16;
}

float4 DownsampleBox4Tap(Texture2D map, SamplerState state, float2 uv, float2 texel)
{
    return shaderun_Corners(map, state, uv, texel);
}
float4 DownsampleBox13Tap(Texture2D map, SamplerState state, float2 uv, float2 texel)
{
    return (shaderun_Corners(map, state, uv, texel / 2) + shaderun_Tent(map, state, uv, texel)) / 2;
}
float4 UpsampleBox(Texture2D map, SamplerState state, float2 uv, float2 texel, float4 spread)
{
    return shaderun_Corners(map, state, uv, texel * spread.xy / 2);
}
float4 UpsampleTent(Texture2D map, SamplerState state, float2 uv, float2 texel, float4 spread)
{
    return shaderun_Tent(map, state, uv, texel * spread.xy);
}

#endif
