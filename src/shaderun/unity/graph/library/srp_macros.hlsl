// The names of the scriptable pipelines' library that graphs use, for the built-in pipeline.
// A translated graph has to compile in Unity without URP or shaderun, so it can include neither.

#define PI UNITY_PI

#define UNITY_MATRIX_I_M unity_WorldToObject

// By the cross products of its columns.
float4x4 InverseMatrix(float4x4 m)
{
    float3 a = m._m00_m10_m20, b = m._m01_m11_m21, c = m._m02_m12_m22, d = m._m03_m13_m23;
    float3 ab = cross(a, b), cd = cross(c, d), left = a * m._m31 - b * m._m30, right = c * m._m33 - d * m._m32;
    float4x4 adjugate = {
        cross(b, right) + cd * m._m31, -dot(b, cd), cross(right, a) - cd * m._m30, dot(a, cd),
        cross(d, left) + ab * m._m33, -dot(d, ab), cross(left, c) - ab * m._m32, dot(c, ab)};
    return adjugate / (dot(ab, right) + dot(cd, left));
}

#define UNITY_MATRIX_I_P InverseMatrix(UNITY_MATRIX_P)

#define UNITY_MATRIX_I_VP InverseMatrix(UNITY_MATRIX_VP)

#define SAMPLER(name) SamplerState name

#define TEXTURE2D(name) Texture2D name

#define TEXTURE2D_ARRAY(name) Texture2DArray name

#define TEXTURE3D(name) Texture3D name

#define TEXTURECUBE(name) TextureCube name

#define SAMPLE_TEXTURE2D(map, state, uv) (map).Sample(state, uv)

#define SAMPLE_TEXTURE2D_LOD(map, state, uv, level) (map).SampleLevel(state, uv, level)

#define SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) (map).SampleBias(state, uv, bias)

#define SAMPLE_TEXTURE2D_GRAD(map, state, uv, dx, dy) (map).SampleGrad(state, uv, dx, dy)

#define SAMPLE_TEXTURE2D_ARRAY(map, state, uv, layer) (map).Sample(state, float3(uv, layer))

#define SAMPLE_TEXTURE2D_ARRAY_LOD(map, state, uv, layer, level) (map).SampleLevel(state, float3(uv, layer), level)

#define SAMPLE_TEXTURE2D_ARRAY_BIAS(map, state, uv, layer, bias) (map).SampleBias(state, float3(uv, layer), bias)

#define SAMPLE_TEXTURE2D_ARRAY_GRAD(map, state, uv, layer, dx, dy) (map).SampleGrad(state, float3(uv, layer), dx, dy)

#define SAMPLE_TEXTURE3D(map, state, uvw) (map).Sample(state, uvw)

#define SAMPLE_TEXTURE3D_LOD(map, state, uvw, level) (map).SampleLevel(state, uvw, level)

#define SAMPLE_TEXTURECUBE_LOD(map, state, direction, level) (map).SampleLevel(state, direction, level)

struct UnitySamplerState { SamplerState samplerstate; };

UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state)
{
    UnitySamplerState wrapped;
    wrapped.samplerstate = state;
    return wrapped;
}

struct UnityTexture2D
{
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize, scaleTranslate;
    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
    float4 Sample(SamplerState state, float2 uv) { return tex.Sample(state, uv); }
    float4 Sample(UnitySamplerState state, float2 uv) { return tex.Sample(state.samplerstate, uv); }
    float4 SampleLevel(SamplerState state, float2 uv, float level) { return tex.SampleLevel(state, uv, level); }
    float4 SampleLevel(UnitySamplerState state, float2 uv, float level) { return tex.SampleLevel(state.samplerstate, uv, level); }
};
UnityTexture2D WithSampler(Texture2D map, SamplerState state, float4 texelSize, float4 tiling)
{
    UnityTexture2D whole;
    whole.tex = map;
    whole.samplerstate = state;
    whole.texelSize = texelSize;
    whole.scaleTranslate = tiling;
    return whole;
}
float4 tex2D(UnityTexture2D map, float2 uv) { return map.tex.Sample(map.samplerstate, uv); }
#define UnityBuildTexture2DStruct(map) WithSampler(map, sampler##map, map##_TexelSize, map##_ST)
#define UnityBuildTexture2DStructNoScale(map) WithSampler(map, sampler##map, map##_TexelSize, float4(1, 1, 0, 0))

#define DECLARE_PAIR(Kind) \
    struct Unity##Kind { Kind tex; SamplerState samplerstate; }; \
    Unity##Kind Pair##Kind(Kind map, SamplerState state) { Unity##Kind pair; pair.tex = map; pair.samplerstate = state; return pair; }

DECLARE_PAIR(Texture2DArray)
#define UnityBuildTexture2DArrayStruct(map) PairTexture2DArray(map, sampler##map)

DECLARE_PAIR(Texture3D)
#define UnityBuildTexture3DStruct(map) PairTexture3D(map, sampler##map)

DECLARE_PAIR(TextureCube)
#define UnityBuildTextureCubeStruct(map) PairTextureCube(map, sampler##map)

// Each key ends with its time. Type 0 blends between keys, and type 1 steps.
struct Gradient
{
    int type, colorsLength, alphasLength;
    float4 colors[8];
    float2 alphas[8];
};
Gradient NewGradient(int type, int colorCount, int alphaCount,
    float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5, float4 c6, float4 c7,
    float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7)
{
    Gradient keys = {type, colorCount, alphaCount, c0, c1, c2, c3, c4, c5, c6, c7, a0, a1, a2, a3, a4, a5, a6, a7};
    return keys;
}

float3 SRGBToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow(abs(c + 0.055) / 1.055, 2.4); }

float3 LinearToSRGB(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055; }

float GetOddNegativeScale() { return unity_WorldTransformParams.w; }

float3 TransformObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1)).xyz; }

float3 TransformWorldToObject(float3 position) { return mul(unity_WorldToObject, float4(position, 1)).xyz; }

#define TransformWorldToHClip UnityWorldToClipPos

#define TransformObjectToWorldDir UnityObjectToWorldDir

#define TransformWorldToObjectDir UnityWorldToObjectDir

#define TransformObjectToWorldNormal UnityObjectToWorldNormal
