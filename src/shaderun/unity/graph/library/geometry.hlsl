// The nodes that work on normals, directions and UVs.

float3 ObjectScaleNode()
{
    float3x3 axes = transpose((float3x3)UNITY_MATRIX_M);
    return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}

// For an orthographic camera, the vector ends at the nearest point of the camera's plane.
float3 ViewVectorNode(Inputs IN)
{
    float3 toCamera = _WorldSpaceCameraPos - IN.positionWS, backward = UNITY_MATRIX_V[2].xyz;
    return unity_OrthoParams.w ? backward * dot(toCamera, backward) : toCamera;
}

float EyeDepthNode(float depth)
{
    #if UNITY_REVERSED_Z
    float along = 1 - depth;
    #else
    float along = depth;
    #endif
    return unity_OrthoParams.w ? lerp(_ProjectionParams.y, _ProjectionParams.z, along) : PerspectiveDepth(depth);
}

// Unity measures a position from the world's origin, which is the camera only under HDRP.
float EyeDifferenceNode(float depth, float3 position)
{
    #if UNITY_REVERSED_Z
    return PerspectiveDepth(depth) - length(position);
    #else
    return length(position) - PerspectiveDepth(depth);
    #endif
}

// As in Unity, `along` is the distance times the near plane, less the far one: nearly always 0.
float Linear01DifferenceNode(float depth, float3 position)
{
    float along = saturate(length(position) * _ProjectionParams.y - _ProjectionParams.z);
    #if UNITY_REVERSED_Z
    return Linear01DepthNode(depth) - along;
    #else
    return along - Linear01DepthNode(depth);
    #endif
}

float RawDifferenceNode(float depth, float3 position)
{
    float4 clipped = mul(UNITY_MATRIX_VP, float4(position, 1));
    #if UNITY_REVERSED_Z
    return clipped.z / clipped.w - depth;
    #else
    return depth - clipped.z / clipped.w;
    #endif
}

// Screen space has x and y from 0 to 1, and the depth buffer's z.
float3 ClipToScreenNode(float4 clipped)
{
    float3 device = clipped.xyz / clipped.w;
    #if UNITY_UV_STARTS_AT_TOP
    device.y = -device.y;
    #endif
    return float3(device.xy * 0.5 + 0.5, device.z);
}

// A position has a w of 1, and a direction one of 0.
float3 ScreenToWorldNode(float3 screen, float w)
{
    float3 device = float3(screen.xy * 2 - 1, screen.z);
    #if UNITY_UV_STARTS_AT_TOP
    device.y = -device.y;
    #endif
    float4 world = mul(UNITY_MATRIX_I_VP, float4(device, w));
    return world.xyz / (w ? world.w : 1);
}

float3 NormalBlendNode(float3 a, float3 b)
{
    float3 blended = float3(a.xy + b.xy, a.z * b.z);
    return blended * rsqrt(max(dot(blended, blended), 1.175494e-38));
}

float3 ReorientedNormalNode(float3 base, float3 detail)
{
    float3 halfway = base + float3(0, 0, 1), mirrored = float3(-detail.xy, detail.z);
    return halfway * dot(halfway, mirrored) / halfway.z - mirrored;
}

// Tilts the normal against the height's gradient along the surface, in world space.
float3 NormalFromHeightNode(Inputs IN, float height, float strength)
{
    float3 alongX = cross(ddy(IN.positionWS), IN.normalWS), alongY = cross(IN.normalWS, ddx(IN.positionWS));
    float area = dot(ddx(IN.positionWS), alongX);
    float3 slope = (ddx(height) * alongX + ddy(height) * alongY) / max(abs(area), 1.192093e-15);
    return normalize(IN.normalWS - strength * (area < 0 ? -slope : slope));
}

float3 RotateAboutAxisNode(float3 value, float3 axis, float angle)
{
    axis = normalize(axis);
    return lerp(axis * dot(axis, value), value, cos(angle)) + cross(axis, value) * sin(angle);
}

float2 RotateNode(float2 offset, float angle)
{
    return offset * cos(angle) + float2(offset.y, -offset.x) * sin(angle);
}

float2 PolarCoordinatesNode(float2 offset) { return float2(2 * length(offset), atan2(offset.x, offset.y) / 6.28); }

float2 RadialShearNode(float2 offset) { return float2(offset.y, -offset.x) * dot(offset, offset); }

float2 SpherizeNode(float2 offset) { return offset * dot(offset, offset) * dot(offset, offset); }

float2 FlipbookNode(float2 uv, float2 counts, float tile, float2 inverted)
{
    tile = floor(fmod(tile + 1e-5, counts.x * counts.y));
    float row = floor((tile + 0.5) / counts.x);
    float2 cell = float2(tile - row * counts.x, row);
    return (uv + lerp(cell, counts - 1 - cell, inverted)) / counts;
}

// The amplitude is in centimetres.
float2 ParallaxNode(Inputs IN, float height, float amplitude)
{
    float3 view = normalize(mul(TangentFrame(IN), ToCamera(IN)));
    return (height - 0.5) * amplitude * 0.01 * view.xy / (view.z + 0.42);
}

// Past the critical angle, a safe ray grazes the surface and any other is reflected.
float3 RefractNode(float3 incident, float3 normal, float ratio, bool isSafe)
{
    float facing = -dot(incident, normal), squared = 1 - ratio * ratio * (1 - facing * facing);
    float3 bent = ratio * incident + (ratio * facing - sqrt(max(squared, 0))) * normal;
    return isSafe || squared >= 0 ? bent : reflect(incident, normal);
}

// The share of light that is transmitted into a denser medium, or reflected when leaving one.
float RefractIntensityNode(float3 incident, float3 normal, float ratio, bool isSafe)
{
    float facing = -dot(incident, normal), squared = 1 - ratio * ratio * (1 - facing * facing);
    float headOn = (1 - ratio) / (1 + ratio), grazing = 1 - facing, bent = sqrt(max(squared, 0));
    if (ratio <= 1)
        return saturate((1 - headOn * headOn) * (1 - grazing * grazing * grazing * grazing * grazing));
    float2 polarized = float2(ratio * facing - bent, facing - ratio * bent) / float2(ratio * facing + bent, facing + ratio * bent);
    return squared >= 0 ? saturate(dot(polarized, polarized) / 2) : !isSafe;
}
