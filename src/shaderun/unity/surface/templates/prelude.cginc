// What comes before the user's code in every pass of a surface shader.
#include "ShaderunCommon.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
#ifdef SURF_PHYSICAL
    #include "UnityPBSLighting.cginc"
#endif
#ifndef UNITY_PASS_SHADOWCASTER
    #include "AutoLight.cginc"
#endif

#ifdef SURF_WRITES_NORMAL
    #define INTERNAL_DATA half3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2;
    #define WorldNormalVector(data, normal) mul(float3x3( \
        data.internalSurfaceTtoW0, data.internalSurfaceTtoW1, data.internalSurfaceTtoW2), \
        (float3)(normal))
    #define WorldReflectionVector(data, normal) \
        reflect(data.worldRefl, WorldNormalVector(data, normal))
#else
    #define INTERNAL_DATA
    #define WorldNormalVector(data, normal) (normal)
    #define WorldReflectionVector(data, normal) data.worldRefl
#endif

// The values at one pixel that fill the members of Input.
struct point_surf
{
    float3 worldPos;
    float3 worldNormal;
    float3 worldRefl;
    float3 viewDir;
    float4 screenPos;
    float3x3 tangentToWorld;
    float facing;
};
