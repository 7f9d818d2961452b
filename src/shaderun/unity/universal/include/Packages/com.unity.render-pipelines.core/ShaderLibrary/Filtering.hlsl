// B-spline filters, each made of four bilinear taps. A `size` has a texture's dimensions, and then
// their reciprocals.

#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

float2 BSpline2Left(float2 t) { return t * t / 2; }
float2 BSpline2Right(float2 t) { return BSpline2Left(1 - t); }
float2 BSpline2Middle(float2 t) { return 0.5 + t * (1 - t); }
float2 BSpline3Leftmost(float2 t) { return t * t * t / 6; }
float2 BSpline3Rightmost(float2 t) { return BSpline3Leftmost(1 - t); }
float2 BSpline3MiddleRight(float2 t) { return 2.0 / 3 + t * t * (t / 2 - 1); }
float2 BSpline3MiddleLeft(float2 t) { return BSpline3MiddleRight(1 - t); }

// On each axis, the weights of two taps and their offsets in texels.
void BicubicFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    weights[0] = BSpline3Rightmost(t) + BSpline3MiddleRight(t);
    weights[1] = 1 - weights[0];
    offsets[0] = BSpline3MiddleRight(t) / weights[0] - 1;
    offsets[1] = BSpline3Leftmost(t) / weights[1] + 1;
}
void BiquadraticFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    weights[0] = 0.25 + t / 2;
    weights[1] = 0.75 - t / 2;
    offsets[0] = 0.5 - BSpline2Left(t) / weights[0];
    offsets[1] = 0.5 + BSpline2Right(t) / weights[1];
}

// A filter's taps: two corners of a rectangle, and the weight of the second on each axis.
struct shaderun_FourTaps
{
    float2 low, high, share;
};

shaderun_FourTaps shaderun_BicubicTaps(float2 uv, float4 size, float2 limit)
{
    float2 texel = uv * size.xy - 0.5, center = floor(texel) + 0.5, weights[2], offsets[2];
    BicubicFilter(frac(texel), weights, offsets);
    shaderun_FourTaps taps = {
        min((center + offsets[0]) * size.zw, limit), min((center + offsets[1]) * size.zw, limit),
        weights[1]};
    return taps;
}

shaderun_FourTaps shaderun_BiquadraticTaps(float2 uv, float4 size)
{
    float2 texel = uv * size.xy, corner = floor(texel), weights[2], offsets[2];
    BiquadraticFilter(1 - frac(texel), weights, offsets);
    shaderun_FourTaps taps = {
        min((corner + offsets[0]) * size.zw, 1), min((corner + offsets[1]) * size.zw, 1),
        weights[1]};
    return taps;
}

// Returns the weighted sum of the four taps. `Read` is an expression that samples at `at`.
#define SHADERUN_RETURN_FILTERED(fourTaps, Read) \
    shaderun_FourTaps taps = fourTaps; \
    float4 total = 0; \
    [unroll] for (int corner = 0; corner < 4; corner++) \
    { \
        bool2 isHigh = corner & int2(1, 2); \
        float2 at = isHigh ? taps.high : taps.low, \
            weight = isHigh ? taps.share : 1 - taps.share; \
        total += weight.x * weight.y * Read; \
    } \
    return total;

float4 SampleTexture2DBiquadratic(Texture2D map, SamplerState state, float2 uv, float4 size)
{
    SHADERUN_RETURN_FILTERED(shaderun_BiquadraticTaps(uv, size), map.SampleLevel(state, at, 0))
}
float4 SampleTexture2DBicubic(
    Texture2D map, SamplerState state, float2 uv, float4 size, float2 limit, uint eye)
{
    SHADERUN_RETURN_FILTERED(shaderun_BicubicTaps(uv, size, limit), map.SampleLevel(state, at, 0))
}
float4 SampleTexture2DBicubic(
    Texture2DArray map, SamplerState state, float2 uv, float4 size, float2 limit, uint eye)
{
    SHADERUN_RETURN_FILTERED(
        shaderun_BicubicTaps(uv, size, limit), map.SampleLevel(state, float3(at, eye), 0))
}

#endif
