// The noise nodes. Each has the integer hash of Unity 2022, and a legacy one from before.

// Tchou's hash of a cell, as two numbers from 0 to 1.
float2 WholeCellHash(uint2 key)
{
    uint salted = key.y ^ 0x41c64e6du, product = (key.x + salted) * salted;
    uint first = (product ^ (product >> 5)) * 0x27d4eb2du;
    return (uint2(first, salted ^ (first << 3)) >> 8) * (1.0 / 0xffffff);
}
float2 CellHash(float2 cell) { return WholeCellHash((int2)round(cell)); }

float CellValue(float2 cell, bool isLegacy) { return isLegacy ? SineHash(cell) : CellHash(cell).x; }
float SimpleNoiseNode(float2 position, bool isLegacy)
{
    float sum = 0;
    [unroll] for (int size = 1; size <= 4; size *= 2)
    {
        float2 cell = floor(position / size), weight = smoothstep(0, 1, frac(position / size));
        float2 below = float2(CellValue(cell, isLegacy), CellValue(cell + float2(1, 0), isLegacy));
        float2 above = float2(CellValue(cell + float2(0, 1), isLegacy), CellValue(cell + 1, isLegacy));
        float2 sides = lerp(below, above, weight.y);
        sum += lerp(sides.x, sides.y, weight.x) * size / 8;
    }
    return sum;
}

float Permute289(float x) { return fmod((34 * x + 1) * x, 289); }
// The gradient at one corner of the cell, dotted with the offset from that corner.
float CornerSlope(float2 position, float2 corner, bool isLegacy)
{
    float2 cell = floor(position) + corner, wrapped = fmod(cell, 289);
    float hash = isLegacy ? 2 * frac(Permute289(Permute289(wrapped.x) + wrapped.y) / 41) - 1 : CellHash(cell).x;
    return dot(normalize(float2(hash - floor(hash + 0.5), abs(hash) - 0.5)), frac(position) - corner);
}
float GradientNoiseNode(float2 position, bool isLegacy)
{
    float2 t = frac(position), weight = t * t * t * (10 + t * (6 * t - 15));
    float2 below = float2(CornerSlope(position, float2(0, 0), isLegacy), CornerSlope(position, float2(1, 0), isLegacy));
    float2 above = float2(CornerSlope(position, float2(0, 1), isLegacy), CornerSlope(position, float2(1, 1), isLegacy));
    float2 sides = lerp(below, above, weight.y);
    return lerp(sides.x, sides.y, weight.x) + 0.5;
}

// The distance to the nearest cell's point, and a number for that cell.
float2 VoronoiNode(float2 position, float angle, bool isLegacy)
{
    float2 own = floor(position), within = frac(position), nearest = float2(64, 0);
    int2 key = own;
    for (uint index = 0; index < 9; index++)
    {
        int2 neighbor = int2(index % 3, index / 3) - 1;
        float2 hash = isLegacy ? frac(sin(mul(own + neighbor, float2x2(15.27, 47.63, 99.41, 89.98)))) : WholeCellHash(key + neighbor);
        float2 site = 0.5 + 0.5 * float2(sin(hash.y * angle), cos(hash.x * angle));
        float2 away = neighbor + site - within;
        nearest = dot(away, away) < nearest.x ? float2(dot(away, away), site.x) : nearest;
    }
    return float2(sqrt(nearest.x), nearest.y);
}
