// How far a point moved on the screen since the last frame. Such passes are checked, and not drawn.

#ifndef UNIVERSAL_PIPELINE_MOTIONVECTORSCOMMON_INCLUDED
#define UNIVERSAL_PIPELINE_MOTIONVECTORSCOMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/FoveatedRendering.hlsl"

// The pass is never drawn, so its depth needs no bias.
void ApplyMotionVectorZBias(inout float4 position) {}

float3 CalcAswNdcMotionVectorFromCsPositions(float4 now, float4 before)
{
    return shaderun_DivideByW(now) - shaderun_DivideByW(before);
}
float2 CalcNdcMotionVectorFromCsPositions(float4 now, float4 before)
{
    float2 moved = CalcAswNdcMotionVectorFromCsPositions(now, before).xy * SHADERUN_CLIP_AXES / 2;
    return unity_MotionVectorsParams.y != 0 ? moved : 0;
}

#endif
