// From object space to clip space. Every CGPROGRAM includes this implicitly.

#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

// A vertex's own w is ignored.
float4 UnityObjectToClipPos(float3 position)
{
    float4 world = mul(unity_ObjectToWorld, float4(position, 1));
    return mul(UNITY_MATRIX_VP, world);
}
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }

// Omni-directional stereo sees each point along a tangent of a circle round the camera.
// This returns the offset that makes an ordinary camera see the point in that direction.
float3 ODSOffset(float3 world, float radius)
{
    const float tiny = 1.0 / 4096;
    float3 away = world - _WorldSpaceCameraPos;
    float far = sqrt(max(dot(away, away), tiny));
    float3 sideways = float3(-away.z, 0, away.x) / far;
    if (dot(sideways, sideways) < tiny)
        return 0;
    float tangent = sqrt(max(far * far - radius * radius, tiny));
    return radius / far * (tangent * normalize(sideways) - radius * away / far);
}

// Omni-directional stereo is never drawn, so this adds no offset.
float4 UnityObjectToClipPosODS(float3 position) { return UnityObjectToClipPos(position); }

#endif
