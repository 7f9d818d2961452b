// Percentage-closer filters. A kernel gives each texel near the receiver a weight. One bilinear
// comparison covers two texels along each axis, when it is placed between them by their weights.

// The integral up to `x` of a tent filter of radius 1
float2 shaderun_TentBefore(float2 x)
{
    x = clamp(x, -1, 1);
    return 0.5 + x - 0.5 * x * abs(x);
}

// The weight, along each axis, of texel number `texel` out of 2 * `taps`, for a receiver that is
// `offset` texels from their middle
float2 shaderun_ShadowWeight(int texel, int taps, float2 offset, bool tent)
{
    if (tent)
    {
        float2 start = texel - taps - offset;
        float radius = taps - 0.5;
        return shaderun_TentBefore((start + 1) / radius) - shaderun_TentBefore(start / radius);
    }
    // The kernels 1 2 1 and 1 3 4 3 1, padded with zeros and interpolated by the offset
    const float narrow[5] = {0, 1, 2, 1, 0}, wide[7] = {0, 1, 3, 4, 3, 1, 0};
    float2 before = taps == 2 ? narrow[min(texel, 4)] / 4 : wide[min(texel, 6)] / 12;
    float2 after = taps == 2 ? narrow[min(texel + 1, 4)] / 4 : wide[min(texel + 1, 6)] / 12;
    return lerp(after, before, offset + 0.5);
}

float shaderun_CompareNear(float2 center, float2 texels, float depth, float3 slope)
{
    float2 shift = texels * _ShadowMapTexture_TexelSize.xy;
    float3 coord = UnityCombineShadowcoordComponents(center, shift, depth, slope);
    return UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord);
}

// Makes `taps` comparisons along each axis, at most 4.
float shaderun_FilterShadow(float3 coord, float3 slope, int taps, bool tent)
{
    float2 inTexels = coord.xy * _ShadowMapTexture_TexelSize.zw;
    float2 middle = floor(inTexels + 0.5);
    float origin = tent ? 0 : -0.5;  // Where the receiver's slope is measured from
    float2 weights[4], offsets[4];
    [unroll] for (int tap = 0; tap < taps; tap++)
    {
        float2 second = shaderun_ShadowWeight(2 * tap + 1, taps, inTexels - middle, tent);
        weights[tap] = second + shaderun_ShadowWeight(2 * tap, taps, inTexels - middle, tent);
        offsets[tap] = 2 * tap - taps + 0.5 + second / weights[tap] - origin;
    }
    float2 center = (middle + origin) * _ShadowMapTexture_TexelSize.xy;
    float visible = 0;
    [unroll] for (int row = 0; row < taps; row++)
        [unroll] for (int column = 0; column < taps; column++)
            visible += weights[column].x * weights[row].y * shaderun_CompareNear(
                center, float2(offsets[column].x, offsets[row].y), coord.z, slope);
    return visible;
}

float shaderun_AverageShadow(float3 coord, float3 slope)
{
    float visible = 0;
    [unroll] for (int tap = 0; tap < 9; tap++)
        visible += shaderun_CompareNear(coord.xy, float2(tap % 3, tap / 3) - 1, coord.z, slope);
    return visible / 9;
}
