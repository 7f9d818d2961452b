// Rotations, distances and the intersections of rays.

#ifndef UNITY_GEOMETRICTOOLS_INCLUDED
#define UNITY_GEOMETRICTOOLS_INCLUDED

// Rodrigues's formula.
float3x3 RotationFromAxisAngle(float3 axis, float sine, float cosine)
{
    float3x3 onto = float3x3(axis.x * axis, axis.y * axis, axis.z * axis);
    float3x3 around = float3x3(0, -axis.z, axis.y, axis.z, 0, -axis.x, -axis.y, axis.x, 0);
    return cosine * k_identity3x3 + (1 - cosine) * onto + sine * around;
}
float3 Rotate(float3 pivot, float3 position, float3 axis, float angle)
{
    return pivot + mul(
        RotationFromAxisAngle(normalize(axis), sin(angle), cos(angle)), position - pivot);
}

float DistanceFromPlane(float3 position, float4 plane)
{
    return dot(position, plane.xyz) + plane.w;
}
float DistancePointBox(float3 position, float3 low, float3 high)
{
    return length(max(Max3(low - position, position - high, 0.0), 0));
}
float3 ProjectPointOnPlane(float3 position, float3 onPlane, float3 normal)
{
    return position + dot(onPlane - position, normal) * normal;
}
bool IntersectSphereAABB(float3 center, float radius, float3 low, float3 high)
{
    return Length2(max(min(center, high), low) - center) < Sq(radius);
}

// The smaller root comes first.
bool SolveQuadraticEquation(float a, float b, float c, out float2 roots)
{
    float discriminant = b * b - 4 * a * c;
    roots = (float2(-1, 1) * sign(a) * sqrt(discriminant) - b) / (2 * a);
    return discriminant >= 0;
}

// Rays. The "simple" forms start inside a shape, and give the distance to its wall.

bool IntersectRayAABB(
    float3 origin, float3 direction, float3 low, float3 high, float first, float last,
    out float entry, out float exit)
{
    float3 reciprocal = clamp(1 / direction, -1 / FLT_EPS, 1 / FLT_EPS);
    float3 toLow = (low - origin) * reciprocal, toHigh = (high - origin) * reciprocal;
    entry = max(shaderun_Max(min(toLow, toHigh)), first);
    exit = min(shaderun_Min(max(toLow, toHigh)), last);
    return entry < exit;
}
float IntersectRayAABBSimple(float3 origin, float3 direction, float3 low, float3 high)
{
    return shaderun_Min(((direction > 0 ? high : low) - origin) / direction);
}

// The sphere is about the origin.
bool IntersectRaySphere(float3 origin, float3 direction, float radius, out float2 distances)
{
    return SolveQuadraticEquation(
        Length2(direction), 2 * dot(origin, direction), Length2(origin) - Sq(radius), distances);
}
float IntersectRaySphereSimple(float3 origin, float3 direction, float radius)
{
    float past = dot(origin, direction);
    return abs(sqrt(Sq(past) + Sq(radius) - Length2(origin)) - past);
}

float3 IntersectRayPlane(float3 origin, float3 direction, float3 onPlane, float3 normal)
{
    return origin + direction * (dot(onPlane - origin, normal) / dot(direction, normal));
}
bool IntersectRayPlane(
    float3 origin, float3 direction, float3 onPlane, float3 normal, out float t)
{
    float approach = dot(direction, normal);
    t = abs(approach) > 1e-5 ? dot(onPlane - origin, normal) / approach : -1;
    return t >= 0;
}

// Culling triangles

bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count)
{
    for (int index = 0; index < count; index++)
        if (all(mul(float3x4(a, 1, b, 1, c, 1), planes[index]) < margin)) return true;
    return false;
}
bool CullTriangleBackFaceView(
    float3 a, float3 b, float3 c, float margin, float3 view, float winding)
{
    float3 normal = cross(b - a, c - a);
    return winding * dot(normal, view) < margin * length(normal) * length(view);
}
bool CullTriangleBackFace(float3 a, float3 b, float3 c, float margin, float3 eye, float winding)
{
    return CullTriangleBackFaceView(a, b, c, margin, eye - a, winding);
}

#endif
