// Fog. The factor is the share of a colour that is left: 1 at the camera, 0 in thick fog.
// On phones and below shader model 3 it is computed at the vertex, and otherwise at the pixel.

#if SHADER_TARGET >= 30 && !defined(SHADER_API_MOBILE)
    #define SHADERUN_FOG_PER_PIXEL
#endif

#if defined(UNITY_PASS_SHADOWCASTER) || defined(UNITY_PASS_DEFERRED) \
        || defined(UNITY_PASS_PREPASSBASE)
    #undef FOG_EXP
    #undef FOG_EXP2
    #undef FOG_LINEAR
#endif

float shaderun_FogFactor(float depth)
{
#if defined(FOG_LINEAR)
    return unity_FogParams.z * depth + unity_FogParams.w;
#elif defined(FOG_EXP)
    return exp2(-unity_FogParams.y * depth);
#elif defined(FOG_EXP2)
    float thickness = unity_FogParams.x * depth;
    return exp2(-thickness * thickness);
#else
    return 0;
#endif
}

// Reversed clip-space z falls from `near` at the near plane to 0 at the far one. OpenGL's rises
// from -near to far, which is close enough to the range that is wanted.
#ifdef UNITY_REVERSED_Z
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) \
        max(0, _ProjectionParams.z * (1 - (depth) / _ProjectionParams.y))
#else
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) (depth)
#endif

#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = shaderun_FogFactor(depth)
#define UNITY_CALC_FOG_FACTOR(depth) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth))
#define UNITY_FOG_LERP_COLOR(color, fog, factor) \
    color.rgb = lerp((fog).rgb, (color).rgb, saturate(factor))
#define UNITY_FOG_COORDS_PACKED(slot, type) type fogCoord : TEXCOORD##slot;

#if !defined(FOG_LINEAR) && !defined(FOG_EXP) && !defined(FOG_EXP2)
    #define UNITY_FOG_COORDS(slot)
    #define UNITY_APPLY_FOG_COLOR(varying, color, fog)
    #define SHADERUN_SEND_FOG(varying, clipPos)
    #define SHADERUN_RECEIVE_FOG(varying)
#else
    #define UNITY_FOG_COORDS(slot) float1 fogCoord : TEXCOORD##slot;
    #define SHADERUN_RECEIVE_FOG(varying) float _unity_fogCoord = varying
    #ifdef SHADERUN_FOG_PER_PIXEL
        #define SHADERUN_SEND_FOG(varying, clipPos) varying = (clipPos).z
        #define UNITY_APPLY_FOG_COLOR(varying, color, fog) \
            UNITY_CALC_FOG_FACTOR((varying).x); UNITY_FOG_LERP_COLOR(color, fog, unityFogFactor)
    #else
        #define SHADERUN_SEND_FOG(varying, clipPos) \
            UNITY_CALC_FOG_FACTOR((clipPos).z); varying = unityFogFactor
        #define UNITY_APPLY_FOG_COLOR(varying, color, fog) \
            UNITY_FOG_LERP_COLOR(color, fog, (varying).x)
    #endif
#endif

// An additive pass fades to black, or the fog's colour would be added once for each light.
#ifdef UNITY_PASS_FORWARDADD
    #define UNITY_APPLY_FOG(varying, color) UNITY_APPLY_FOG_COLOR(varying, color, (float4)0)
#else
    #define UNITY_APPLY_FOG(varying, color) UNITY_APPLY_FOG_COLOR(varying, color, unity_FogColor)
#endif

// The fog travels in a varying of its own, or in a spare component of another.
#define UNITY_TRANSFER_FOG(to, clipPos) SHADERUN_SEND_FOG(to.fogCoord.x, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(to, clipPos) \
    SHADERUN_SEND_FOG(to.eyeVec.w, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(to, clipPos) \
    SHADERUN_SEND_FOG(to.worldPos.w, clipPos)
#define UNITY_EXTRACT_FOG(from) SHADERUN_RECEIVE_FOG(from.fogCoord)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(from) SHADERUN_RECEIVE_FOG(from.eyeVec.w)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(from) SHADERUN_RECEIVE_FOG(from.worldPos.w)

// In a tangent frame, the fog replaces the binormal's z. With fog per vertex, the tangent's sign
// replaces its y, and the fragment program rebuilds it from the tangent, the normal and that sign.
#define UNITY_EXTRACT_FOG_FROM_TSPACE(from) SHADERUN_RECEIVE_FOG(from.tSpace2.y)
#if !defined(FOG_LINEAR) && !defined(FOG_EXP) && !defined(FOG_EXP2)
    #define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos)
    #define UNITY_RECONSTRUCT_TBN UNITY_EXTRACT_TBN
#else
    #ifdef SHADERUN_FOG_PER_PIXEL
        #define SHADERUN_SEND_SIGN(varying)
    #else
        #define SHADERUN_SEND_SIGN(varying) varying = tangentSign;
    #endif
    #define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos) \
        SHADERUN_SEND_SIGN(to.tSpace1.y) SHADERUN_SEND_FOG(to.tSpace2.y, clipPos)
    #define UNITY_RECONSTRUCT_TBN(from) \
        UNITY_EXTRACT_TBN(from); shaderun_RebuildBinormal(_unity_tbn_0, _unity_tbn_1, _unity_tbn_2)
    void shaderun_RebuildBinormal(inout float3 xs, inout float3 ys, inout float3 zs)
    {
        float3 binormal = ys.y * cross(float3(xs.z, ys.z, zs.z), float3(xs.x, ys.x, zs.x));
        xs.y = binormal.x;
        ys.y = binormal.y;
        zs.y = binormal.z;
    }
#endif
