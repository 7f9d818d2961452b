// The nodes that sample a texture several times, or decode what they sampled.

float4 TangentNormalNode(float4 texel) { return float4(UnpackNormal(texel), texel.a); }

float4 ObjectNormalNode(float4 texel) { return float4(texel.rgb * 2 - 1, texel.a); }

// With virtual texturing off, as it is outside HDRP, each layer is a plain texture.
struct VirtualTexture { UnityTexture2D layer0, layer1, layer2, layer3; int4 encodings; };
VirtualTexture NewVirtualTexture(UnityTexture2D a, UnityTexture2D b, UnityTexture2D c, UnityTexture2D d, int4 encodings)
{
    VirtualTexture stack;
    stack.layer0 = a;
    stack.layer1 = b;
    stack.layer2 = c;
    stack.layer3 = d;
    stack.encodings = encodings;
    return stack;
}

float4 LayerNode(float4 texel, int encoding)
{
    return encoding == 1 ? TangentNormalNode(texel) : encoding == 2 ? ObjectNormalNode(texel) : texel;
}

// Follows the view ray down from height 1 until it is under the height map, and then closes in on
// the crossing by secants. Gives the UV there, and how far behind the surface that lies.
float3 ParallaxOcclusionNode(Inputs IN, UnityTexture2D map, SamplerState state, int channel, float2 uv,
    float2 tiling, float2 size, float centimeters, float steps, float level, float fadeLevel)
{
    float3x3 toObject = (float3x3)UNITY_MATRIX_I_M;
    float3 view = mul(TangentFrame(IN), ToCamera(IN)) * float3(length(toObject[0]), length(toObject[2]), 1);
    float thickness = 0.02 * centimeters / (abs(tiling.x) + abs(tiling.y));
    float2 start = map.GetTransformedUV(uv), across = -view.xy / view.z * thickness * tiling / size;
    int count = clamp(steps, 1, 256);
    // Both points hold a depth along the ray, from 0 to 1, and the ray's height over the map there.
    float2 below = float2(0, 1 - SAMPLE_TEXTURE2D_LOD(map.tex, state, start, level)[channel]), above = below;
    for (int taken = 1; taken <= count + 1; taken++)
    {
        above = below;
        below.x = (float)taken / count;
        below.y = 1 - below.x - SAMPLE_TEXTURE2D_LOD(map.tex, state, start + below.x * across, level)[channel];
        if (below.y < 0)
            break;
    }
    float depth = 0, height = 1;
    for (int secant = 0; secant < 3; secant++)
    {
        depth = lerp(above.x, below.x, above.y / (above.y - below.y));
        height = SAMPLE_TEXTURE2D_LOD(map.tex, state, start + depth * across, level)[channel];
        float2 found = float2(depth, 1 - depth - height);
        if (abs(found.y) <= 0.01)
            break;
        above = found.y < 0 ? above : found;
        below = found.y < 0 ? found : below;
    }
    float2 shift = depth * across * (1 - saturate(level - fadeLevel));
    return float3(start + shift, thickness * (1 - height) / max(view.z, 1e-4));
}

UnityTexture2D WithoutTilingNode(UnityTexture2D map)
{
    map.scaleTranslate = float4(1, 1, 0, 0);
    return map;
}

float3 NormalFromTextureNode(UnityTexture2D map, SamplerState state, float2 uv, float offset, float strength)
{
    uv = map.GetTransformedUV(uv);
    float2 reach = float2(0.1 * offset * offset * offset, 0);
    float2 beside = float2(SAMPLE_TEXTURE2D(map.tex, state, uv + reach).r, SAMPLE_TEXTURE2D(map.tex, state, uv + reach.yx).r);
    return normalize(float3((SAMPLE_TEXTURE2D(map.tex, state, uv).r - beside) * strength, 1));
}

float3 TriplanarWeights(float3 normal, float sharpness)
{
    float3 weights = pow(max(abs(normal), 1e-6), sharpness);
    return weights / (weights.x + weights.y + weights.z);
}

float4 TriplanarNode(UnityTexture2D map, SamplerState state, float3 position, float3 normal, float sharpness)
{
    float3 weights = TriplanarWeights(normal, sharpness);
    return weights.x * SAMPLE_TEXTURE2D(map.tex, state, position.zy)
        + weights.y * SAMPLE_TEXTURE2D(map.tex, state, position.xz)
        + weights.z * SAMPLE_TEXTURE2D(map.tex, state, position.xy);
}

// Blends one projection's normal map with the surface's normal. In both, z is its axis.
float3 PlanarNormal(UnityTexture2D map, SamplerState state, float2 uv, float3 normal)
{
    float3 bump = UnpackNormal(SAMPLE_TEXTURE2D(map.tex, state, uv));
    return float3(normal.xy + bump.xy, normal.z * abs(bump.z));
}
float3 TriplanarNormalNode(UnityTexture2D map, SamplerState state, float3 position, float3 normal, float sharpness)
{
    float3 weights = TriplanarWeights(normal, sharpness);
    return normalize(weights.x * PlanarNormal(map, state, position.zy, normal.zyx).zyx
        + weights.y * PlanarNormal(map, state, position.xz, normal.xzy).xzy
        + weights.z * PlanarNormal(map, state, position.xy, normal));
}
