// Tent filters for shadow maps. Each texel weighs as much as the tent's area above it, and one
// bilinear tap covers two texels each way. So a tent of 5x5 texels takes 3x3 taps.

#ifndef SHADOW_SAMPLING_TENT_INCLUDED
#define SHADOW_SAMPLING_TENT_INCLUDED

// The share of a tent's area that lies before the edge of a texel. The edges are numbered from the
// one nearest to the peak, which is `offset` past it. The tent reaches `radius` texels each way.
float2 shaderun_TentShare(float2 offset, int edge, float radius)
{
    if (abs(edge) > radius) return edge > 0;
    if (edge == 0) return 0.5 + offset * (1 / radius - abs(offset) * (0.5 / (radius * radius)));
    float scale = sqrt(0.5) / radius;
    float2 tail = (radius - abs(edge)) * scale - sign(edge) * scale * offset;
    return edge < 0 ? tail * tail : 1 - tail * tail;
}

// On each axis, the weights and the coordinates of `count` taps.
// `size` has the reciprocals of the map's dimensions, and then the dimensions.
void shaderun_TentTaps(
    float4 size, float2 uv, int count, out float2 weights[4], out float2 coords[4])
{
    weights = coords = (float2[4])0;
    float2 peak = uv * size.zw, center = floor(peak + 0.5), offset = center - peak, start = 0;
    [unroll] for (int tap = 0; tap < count; tap++)
    {
        int edge = 2 * tap - count;
        float2 middle = shaderun_TentShare(offset, edge + 1, count - 0.5);
        float2 end = shaderun_TentShare(offset, edge + 2, count - 0.5);
        weights[tap] = end - start;
        coords[tap] = (center + (edge + 0.5) + (end - middle) / weights[tap]) * size.xy;
        start = end;
    }
}

#define SHADERUN_TENT(Name, count) \
    void Name(float4 size, float2 uv, out float weights[count * count], \
        out float2 coords[count * count]) \
    { \
        float2 shares[4], at[4]; \
        shaderun_TentTaps(size, uv, count, shares, at); \
        [unroll] for (int tap = 0; tap < count * count; tap++) \
        { \
            weights[tap] = shares[tap % count].x * shares[tap / count].y; \
            coords[tap] = float2(at[tap % count].x, at[tap / count].y); \
        } \
    }
SHADERUN_TENT(SampleShadow_ComputeSamples_Tent_3x3, 2)
SHADERUN_TENT(SampleShadow_ComputeSamples_Tent_5x5, 3)
SHADERUN_TENT(SampleShadow_ComputeSamples_Tent_7x7, 4)

#define SampleShadow_ComputeSamples_Tent_Filter_5x5(type, size, uv, weights, coords) \
    SampleShadow_ComputeSamples_Tent_5x5(size, (uv).xy, weights, coords);
#define SampleShadow_ComputeSamples_Tent_Filter_7x7(type, size, uv, weights, coords) \
    SampleShadow_ComputeSamples_Tent_7x7(size, (uv).xy, weights, coords);

#endif
