// Colour spaces and grading, without the ACES transforms and the package's own tone curves.

#ifndef UNITY_POSTFX_COLOR
#define UNITY_POSTFX_COLOR

#include "Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl"

float3 SRGBToLinear(float3 level)
{
    return level > 0.04045 ? pow((level + 0.055) / 1.055, 2.4) : level / 12.92;
}
float3 LinearToSRGB(float3 light)
{
    return light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : light * 12.92;
}
float SRGBToLinear(float level) { return SRGBToLinear((float3)level).r; }
float LinearToSRGB(float light) { return LinearToSRGB((float3)light).r; }
float4 SRGBToLinear(float4 level) { return float4(SRGBToLinear(level.rgb), level.a); }
float4 LinearToSRGB(float4 light) { return float4(LinearToSRGB(light.rgb), light.a); }

// The logarithmic curve by which grading tables are indexed
float3 LinearToLogC(float3 light) { return 0.386036 + 0.244161 * log10(0.047996 + light / 0.18); }
float3 LogCToLinear(float3 code)
{
    return 0.18 * (pow(10, (code - 0.386036) / 0.244161) - 0.047996);
}
#define LUT_SPACE_ENCODE LinearToLogC
#define LUT_SPACE_DECODE LogCToLinear

float Luminance(float3 light) { return dot(float3(0.2126729, 0.7151522, 0.072175), light); }
float Luminance(float4 light) { return Luminance(light.rgb); }

float shaderun_Brightest(float3 color) { return Max3(color.r, color.g, color.b); }

// Hue runs from 0 to 1, starting at red.
float3 RgbToHsv(float3 color)
{
    float value = shaderun_Brightest(color), chroma = value - Min3(color.r, color.g, color.b);
    float3 hues = float3(0, 1, 2) / 3 + (color.gbr - color.brg) / (6 * chroma + EPSILON);
    float hue = value == color.r ? hues.r : value == color.g ? hues.g : hues.b;
    return float3(hue < 0 ? hue + 1 : hue, chroma / (value + EPSILON), value);
}
float3 HsvToRgb(float3 hsv)
{
    float3 pure = saturate(abs(6 * frac(hsv.x + float3(3, 2, 1) / 3) - 3) - 1);
    return lerp(1, pure, hsv.y) * hsv.z;
}
float RotateHue(float hue, float least, float turn)
{
    return hue + (hue < least ? turn : hue > turn ? -turn : 0);
}

float3 RgbToYCbCr(float3 color)
{
    return mul(float3x3(0.299, 0.587, 0.114,  -0.169, -0.331, 0.5,  0.5, -0.419, -0.081), color);
}

// Keeps what is over a threshold, with a soft knee of (start, width, curvature).
float4 QuadraticThreshold(float4 light, float least, float3 knee)
{
    float peak = shaderun_Brightest(light.rgb), into = clamp(peak - knee.x, 0, knee.y);
    return light * max(peak - least, knee.z * into * into) / max(EPSILON, peak);
}

// A tone curve that can be undone
float3 FastTonemap(float3 light, float gain = 1)
{
    return gain * light / (1 + shaderun_Brightest(light));
}
float4 FastTonemap(float4 light, float gain = 1)
{
    return float4(FastTonemap(light.rgb, gain), light.a);
}
float3 FastTonemapInvert(float3 toned) { return toned / (1 - shaderun_Brightest(toned)); }
float4 FastTonemapInvert(float4 toned) { return float4(FastTonemapInvert(toned.rgb), toned.a); }

// Hable's filmic curve, scaled so that 5.3 comes to white
float3 shaderun_Filmic(float3 x)
{
    return ((0.2 * x + 0.0696) * x + 0.00544) / ((0.2 * x + 0.29) * x + 0.0816) - 1.0 / 15;
}
float3 NeutralTonemap(float3 light)
{
    float3 white = shaderun_Filmic(5.3);
    return shaderun_Filmic(light / white) / white;
}

float3 Saturation(float3 color, float amount) { return lerp(Luminance(color), color, amount); }
float3 Contrast(float3 color, float pivot, float amount) { return lerp(pivot, color, amount); }
float3 ChannelMixer(float3 color, float3 toRed, float3 toGreen, float3 toBlue)
{
    return mul(float3x3(toRed, toGreen, toBlue), color);
}
float3 LiftGammaGainHDR(float3 color, float3 black, float3 exponent, float3 slope)
{
    float3 moved = black + slope * color;
    return sign(moved) * pow(abs(moved), exponent);
}
float3 LiftGammaGainLDR(float3 color, float3 black, float3 exponent, float3 white)
{
    return lerp(black, white, saturate(PositivePow(saturate(color), exponent)));
}

// Grading tables. `size` is (1 / n, n - 1) for a volume, and (1 / nn, 1 / n, n - 1) for a strip.
float3 ApplyLut3D(Texture3D table, SamplerState state, float3 color, float2 size)
{
    return table.Sample(state, size.x * (0.5 + size.y * color)).rgb;
}
float3 ApplyLut2D(Texture2D table, SamplerState state, float3 color, float3 size)
{
    float3 cell = size.z * color;
    float2 slice = {size.y, 0}, uv = size.xy * (0.5 + cell.xy) + floor(cell.z) * slice;
    return lerp(table.Sample(state, uv), table.Sample(state, uv + slice), frac(cell.z)).rgb;
}

#endif
