// Screen positions, depth, and the vertex program of image effects.

#define V2F_SCREEN_TYPE float4

// After division by w, xy runs from 0 to 1 across the target.
float4 shaderun_ScreenPosition(float4 clipPos, float upward)
{
    return float4(0.5 * (clipPos.xy * float2(1, upward) + clipPos.w), clipPos.zw);
}
float4 ComputeScreenPos(float4 clipPos)
{
    return shaderun_ScreenPosition(clipPos, _ProjectionParams.x);
}
float4 ComputeNonStereoScreenPos(float4 clipPos) { return ComputeScreenPos(clipPos); }
#ifdef UNITY_UV_STARTS_AT_TOP
    float4 ComputeGrabScreenPos(float4 clipPos) { return shaderun_ScreenPosition(clipPos, -1); }
#else
    float4 ComputeGrabScreenPos(float4 clipPos) { return shaderun_ScreenPosition(clipPos, 1); }
#endif

float4 UnityPixelSnap(float4 clipPos)
{
    float2 halfSize = _ScreenParams.xy / 2;
    float2 snapped = round(clipPos.xy / clipPos.w * halfSize);
    return float4(snapped / halfSize * clipPos.w, clipPos.zw);
}

// From the depth buffer's value to linear depth: in 0..1, and in world units
float Linear01Depth(float stored) { return 1 / (stored * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float stored) { return 1 / (stored * _ZBufferParams.z + _ZBufferParams.w); }

#define SHADERUN_EYE_DEPTH (-UnityObjectToViewPos(v.vertex).z)
#define COMPUTE_EYEDEPTH(destination) destination = SHADERUN_EYE_DEPTH
#define COMPUTE_DEPTH_01 (SHADERUN_EYE_DEPTH * _ProjectionParams.w)
#define DECODE_EYEDEPTH LinearEyeDepth
#define UNITY_TRANSFER_DEPTH(destination)
#define UNITY_OUTPUT_DEPTH(source) return 0

// There is no stereo, so these leave screen coordinates as they are.
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define UnityStereoClamp(uv, tiling) uv
#define UnityStereoScreenSpaceUVAdjust UnityStereoScreenSpaceUVAdjustInternal
float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 tiling)
{
    return uv * tiling.xy + tiling.zw;
}
float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uvs, float4 tiling)
{
    return uvs * tiling.xyxy + tiling.zwzw;
}

struct appdata_img
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct v2f_img
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

v2f_img vert_img(appdata_img v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    v2f_img result = (v2f_img)0;
    result.pos = UnityObjectToClipPos(v.vertex);
    result.uv = v.texcoord;
    return result;
}

// The dithered cross-fade between levels of detail

#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(slot)
#define UNITY_TRANSFER_DITHER_CROSSFADE(varyings, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(varyings, clipPos)
#ifndef LOD_FADE_CROSSFADE
    #define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#else
    #define UNITY_APPLY_DITHER_CROSSFADE UnityApplyDitherCrossFade
    sampler2D unity_DitherMask;
    void UnityApplyDitherCrossFade(float2 pixel)
    {
        float threshold = tex2D(unity_DitherMask, pixel / 4).a;
        clip(unity_LODFade.x + (unity_LODFade.x > 0 ? -threshold : threshold));
    }
#endif
