// The mathematics of Common.hlsl: bits, scalars, vectors and directions.

// Bits

uint BitFieldExtract(uint bits, uint first, uint count)
{
    return bits >> first & (1u << count) - 1;
}
uint BitFieldInsert(uint mask, uint inside, uint outside)
{
    return outside ^ (outside ^ inside) & mask;
}
int BitFieldExtractSignExtend(int bits, uint first, uint count)
{
    int field = BitFieldExtract(bits >> first, 0, count);
    return field | -(field & 1 << count - 1);
}

bool HasFlag(uint bits, uint flag) { return (bits & flag) != 0; }
bool IsBitSet(uint bits, uint index) { return HasFlag(bits, 1u << index); }
void SetBit(inout uint bits, uint index) { bits |= 1u << index; }
void ClearBit(inout uint bits, uint index) { bits &= ~(1u << index); }
void ToggleBit(inout uint bits, uint index) { bits ^= 1u << index; }
bool IsPower2(uint number) { return !HasFlag(number, number - 1); }
uint FastLog2(uint number) { return firstbithigh(number); }

// Infinities and NaN. These look at the bits, which no compiler optimises away.

#define SHADERUN_INFINITE_BITS 0x7f800000u
uint shaderun_MagnitudeBits(float x) { return asuint(x) << 1 >> 1; }

bool IsNaN(float x) { return shaderun_MagnitudeBits(x) > SHADERUN_INFINITE_BITS; }
bool IsInf(float x) { return shaderun_MagnitudeBits(x) == SHADERUN_INFINITE_BITS; }
bool IsFinite(float x) { return shaderun_MagnitudeBits(x) < SHADERUN_INFINITE_BITS; }
bool IsPositiveFinite(float x) { return asuint(x) < SHADERUN_INFINITE_BITS; }
bool AnyIsNaN(float2 v) { return IsNaN(v.x) || IsNaN(v.y); }
bool AnyIsNaN(float3 v) { return AnyIsNaN(v.xy) || IsNaN(v.z); }
bool AnyIsNaN(float4 v) { return AnyIsNaN(v.xy) || AnyIsNaN(v.zw); }
bool AnyIsInf(float2 v) { return IsInf(v.x) || IsInf(v.y); }
bool AnyIsInf(float3 v) { return AnyIsInf(v.xy) || IsInf(v.z); }
bool AnyIsInf(float4 v) { return AnyIsInf(v.xy) || AnyIsInf(v.zw); }
float SanitizeFinite(float x) { return IsFinite(x) ? x : 0; }
float SanitizePositiveFinite(float x) { return IsPositiveFinite(x) ? x : 0; }

// The limits of a precision, by the suffix that Shader Graph gives a node's function.
float Eps_float() { return FLT_EPS; }
float Min_float() { return FLT_MIN; }
float Max_float() { return FLT_MAX; }
half Eps_half() { return HALF_EPS; }
half Min_half() { return HALF_MIN; }
half Max_half() { return HALF_MAX; }

// Functions of each component

TEMPLATE_1_FLT(Sq, x, return x * x)
TEMPLATE_1_INT(Sq, x, return x * x)
TEMPLATE_3_FLT(Min3, x, y, z, return min(x, min(y, z)))
TEMPLATE_3_INT(Min3, x, y, z, return min(x, min(y, z)))
TEMPLATE_3_FLT(Max3, x, y, z, return max(x, max(y, z)))
TEMPLATE_3_INT(Max3, x, y, z, return max(x, max(y, z)))
TEMPLATE_3_FLT(Avg3, x, y, z, return (x + y + z) / 3)
TEMPLATE_2_FLT(PositivePow, x, y, return pow(abs(x), y))
TEMPLATE_2_FLT(SafePositivePow, x, y, return pow(max(abs(x), FLT_EPS), y))
TEMPLATE_2_FLT(SafePositivePow_float, x, y, return SafePositivePow(x, y))
TEMPLATE_2_HALF(SafePositivePow_half, x, y, return pow(max(abs(x), HALF_EPS), y))
TEMPLATE_1_FLT(ClampToFloat16Max, x, return min(x, HALF_MAX))
TEMPLATE_3_FLT(Remap01, x, slope, start, return saturate(slope * x - start))
TEMPLATE_3_FLT(Remap10, x, slope, end, return saturate(end - slope * x))
TEMPLATE_3_FLT(RangeRemap, low, high, x, return saturate((x - low) / (high - low)))
TEMPLATE_3_FLT(RangeRemapFrom01, low, high, x, return lerp(low, high, x))

#define SHADERUN_SWAP(T) void Swap(inout T x, inout T y) { T old = x; x = y; y = old; }
SHADERUN_SWAP(float) SHADERUN_SWAP(float2) SHADERUN_SWAP(float3) SHADERUN_SWAP(float4)
SHADERUN_SWAP(int) SHADERUN_SWAP(uint) SHADERUN_SWAP(bool)

float shaderun_Min(float3 v) { return Min3(v.x, v.y, v.z); }
float shaderun_Max(float3 v) { return Max3(v.x, v.y, v.z); }

// Scalars

float Pow4(float x) { return Sq(Sq(x)); }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float SafeDiv(float above, float below) { return above == below ? 1 : above / below; }
bool NearlyEqual(float x, float y, float share) { return abs(x - y) / (abs(x) + abs(y)) < share; }
float Smoothstep01(float t) { return t * t * (3 - 2 * t); }
float Smootherstep01(float t) { return t * t * t * (10 + t * (6 * t - 15)); }
float Smootherstep(float low, float high, float x)
{
    return Smootherstep01(RangeRemap(low, high, x));
}
float Remap(float low, float high, float newLow, float newHigh, float x)
{
    return lerp(newLow, newHigh, (x - low) / (high - low));
}

float CopySign(float magnitude, float signed_, bool zeroIsPositive = true)
{
    bool isNegative = zeroIsPositive ? !(signed_ >= 0) : asint(signed_) < 0;
    return isNegative ? -abs(magnitude) : abs(magnitude);
}
float FastSign(float x, bool zeroIsPositive = true) { return CopySign(1, x, zeroIsPositive); }

// Angles. The fast inverses are Lagarde's polynomial fits, and are good to about 0.005.

float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float SinFromCos(float cosine) { return sqrt(saturate(1 - Sq(cosine))); }

float FastACosPos(float x)
{
    float size = abs(x);
    return sqrt(1 - size) * (1.570796 + size * (0.0468878 * size - 0.203471));
}
float FastACos(float x) { return x < 0 ? PI - FastACosPos(x) : FastACosPos(x); }
float FastASin(float x) { return HALF_PI - FastACos(x); }

float shaderun_SmallATan(float x) { return x * (1 + x * x * (0.0872929 * x * x - 0.301895)); }
float FastATanPos(float x)
{
    return x < 1 ? shaderun_SmallATan(x) : HALF_PI - shaderun_SmallATan(1 / x);
}
float FastATan(float x) { return CopySign(FastATanPos(abs(x)), x); }
float FastAtan2(float y, float x) { return FastATan(y / x) + (x < 0 ? CopySign(PI, y) : 0); }

// Vectors and matrices

float Length2(float3 v) { return dot(v, v); }
float3 SafeNormalize(float3 v) { return v * rsqrt(max(Length2(v), FLT_MIN)); }
bool IsNormalized(float3 v) { return abs(length(v) - 1) < 0.0001; }
float3 NLerp(float3 from, float3 to, float t) { return normalize(lerp(from, to, t)); }
float3 Orthonormalize(float3 v, float3 axis) { return normalize(v - dot(v, axis) * axis); }
float3 shaderun_NormalizeIf(float3 v, bool isWanted) { return isWanted ? normalize(v) : v; }
float3 shaderun_SafeNormalizeIf(float3 v, bool isWanted) { return isWanted ? SafeNormalize(v) : v; }

static const float3x3 k_identity3x3 = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
static const float4x4 k_identity4x4 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// The vector that is at right angles to three others, in four dimensions.
float4 shaderun_Cross4(float4 a, float4 b, float4 c)
{
    float3 ab = cross(a.xyz, b.xyz), bc = cross(b.xyz, c.xyz), ca = cross(c.xyz, a.xyz);
    return float4(a.w * bc + b.w * ca + c.w * ab, -dot(ab, c.xyz));
}

float4x4 Inverse(float4x4 m)
{
    float4x4 cofactors = float4x4(
        shaderun_Cross4(m[1], m[2], m[3]), shaderun_Cross4(m[2], m[0], m[3]),
        shaderun_Cross4(m[0], m[1], m[3]), shaderun_Cross4(m[1], m[0], m[2]));
    return transpose(cofactors) / dot(m[0], cofactors[0]);
}

// Porter and Duff's "over", for premultiplied colours.
float4 CompositeOver(float4 front, float4 back) { return front + back * (1 - front.a); }
void CompositeOver(float3 front, float3 frontAlpha, float3 back, float3 backAlpha,
    out float3 color, out float3 alpha)
{
    color = front + back * (1 - frontAlpha);
    alpha = lerp(backAlpha, 1, frontAlpha);
}

float4 PackHeightmap(float height) { return float4(height, 0, 0, 0); }
float UnpackHeightmap(float4 texel) { return texel.r; }

// Directions

#define CUBEMAPFACE_POSITIVE_X 0
#define CUBEMAPFACE_NEGATIVE_X 1
#define CUBEMAPFACE_POSITIVE_Y 2
#define CUBEMAPFACE_NEGATIVE_Y 3
#define CUBEMAPFACE_POSITIVE_Z 4
#define CUBEMAPFACE_NEGATIVE_Z 5

// A tie goes to the later axis.
float CubeMapFaceID(float3 direction)
{
    float3 size = abs(direction), faces = float3(0, 2, 4) + (direction < 0);
    return size.z >= max(size.x, size.y) ? faces.z : size.y >= size.x ? faces.y : faces.x;
}

float2 OrientationToDirection(float angle) { return float2(cos(angle), sin(angle)); }

// The cosine between two directions, each given by its polar cosine and its azimuth.
float SphericalDot(float cosine, float azimuth, float otherCosine, float otherAzimuth)
{
    float across = SinFromCos(cosine) * SinFromCos(otherCosine);
    return cosine * otherCosine + across * cos(azimuth - otherAzimuth);
}

float2 DirectionToLatLongCoordinate(float3 direction)
{
    float longitude = atan2(direction.x, -direction.z), latitude = asin(normalize(direction).y);
    return float2(1 - longitude / TWO_PI, 0.5 + latitude / PI);
}

float3 LatlongToDirectionCoordinate(float2 uv)
{
    float height = -cos(PI * uv.y);
    float2 around = -SinFromCos(height) * OrientationToDirection(TWO_PI * uv.x);
    return float3(around.y, height, around.x);
}

// Past an edge, an octahedral map is mirrored about the middle of that edge.
float2 RepeatOctahedralUV(float u, float v)
{
    float2 uv = float2(u, v), tile = clamp(floor(uv), -1, 1);
    return (tile.x == 0) == (tile.y == 0) ? uv - tile : 1 - (uv - tile);
}
