// Copies a picture, with or without its depth.

#ifndef UNITY_CORE_BLIT_COLOR_AND_DEPTH_INCLUDED
#define UNITY_CORE_BLIT_COLOR_AND_DEPTH_INCLUDED

#include "Shaderun/BlitVertex.hlsl"

Texture2D _BlitTexture, _InputDepthTexture;

struct PixelData
{
    float4 color : SV_Target;
    float depth : SV_Depth;
};

float4 FragColorOnly(Varyings pixel) : SV_Target
{
    return _BlitTexture.SampleLevel(sampler_LinearClamp, pixel.texcoord, _BlitMipLevel);
}

PixelData FragColorAndDepth(Varyings pixel)
{
    float2 uv = pixel.texcoord;
    float depth = _InputDepthTexture.SampleLevel(sampler_PointClamp, uv, _BlitMipLevel).r;
    PixelData copy = {FragColorOnly(pixel), depth};
    return copy;
}

#endif
