// Numbers and normals in the channels of 8-bit textures.

// A number in [0, 1) as digits in base 255, the most significant first

#define SHADERUN_DIGITS float4(1, 255, 255 * 255, 255 * 255 * 255)

float4 EncodeFloatRGBA(float number)
{
    float4 tails = frac(number * SHADERUN_DIGITS);
    return tails - tails.yzww * (1.0 / 255);
}
float2 EncodeFloatRG(float number)
{
    return float2(EncodeFloatRGBA(number).x, frac(number * 255));
}
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / SHADERUN_DIGITS); }
float DecodeFloatRG(float2 digits) { return dot(digits, 1 / SHADERUN_DIGITS.xy); }

// A view-space normal by stereographic projection, reaching a little past the silhouette

#define SHADERUN_STEREOGRAPHIC_RADIUS 1.7777

float2 EncodeViewNormalStereo(float3 normal)
{
    return 0.5 + normal.xy / (1 + normal.z) * (0.5 / SHADERUN_STEREOGRAPHIC_RADIUS);
}
float3 DecodeViewNormalStereo(float4 texel)
{
    float2 plane = (2 * texel.xy - 1) * SHADERUN_STEREOGRAPHIC_RADIUS;
    return float3(plane, 1) * (2 / (1 + dot(plane, plane))) - float3(0, 0, 1);
}

float4 EncodeDepthNormal(float depth01, float3 viewNormal)
{
    return float4(EncodeViewNormalStereo(viewNormal), EncodeFloatRG(depth01));
}
void DecodeDepthNormal(float4 texel, out float depth01, out float3 viewNormal)
{
    viewNormal = DecodeViewNormalStereo(texel);
    depth01 = DecodeFloatRG(texel.ba);
}

// Normal maps store x and y. x is in red or in alpha, and the other of the two is 1.

float3 UnpackNormalWithScale(half4 texel, float strength)
{
#ifndef UNITY_NO_DXT5nm
    texel.r *= texel.a;
#endif
    return shaderun_NormalFromTexel(texel.rg, strength);
}
float3 UnpackNormalmapRGorAG(half4 texel)
{
    return shaderun_NormalFromTexel(float2(texel.r * texel.a, texel.g), 1);
}
float3 UnpackNormalDXT5nm(half4 texel) { return shaderun_NormalFromTexel(texel.ag, 1); }
float3 UnpackNormal(half4 texel)
{
#ifdef UNITY_NO_DXT5nm
    return 2 * texel.rgb - 1;
#else
    return UnpackNormalmapRGorAG(texel);
#endif
}

// Height maps have 16 bits in one channel, or else a low byte in red and a high one in green.

#if defined(SHADER_API_GLES) || defined(SHADER_API_GLES3) || defined(SHADER_API_VULKAN)
    #define API_HAS_GUARANTEED_R16_SUPPORT 0
    float4 PackHeightmap(float elevation)
    {
        uint2 bytes = (uint)(65535 * elevation) / uint2(1, 256) % 256;
        return float4(bytes / 255.0, 0, 0);
    }
    float UnpackHeightmap(float4 texel) { return dot(texel.rg, float2(1, 256)) / 257; }
#else
    #define API_HAS_GUARANTEED_R16_SUPPORT 1
    float4 PackHeightmap(float elevation) { return elevation; }
    float UnpackHeightmap(float4 texel) { return texel.r; }
#endif
