// The falloff of lights, occlusion, wrapped lighting and frames around a normal.

#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED

bool IsMatchingLightLayer(uint layers, uint otherLayers) { return HasFlag(layers, otherLayers); }
float ConvertEvToLuminance(float exposure) { return exp2(exposure) / 8; }
float ConvertLuminanceToEv(float luminance) { return log2(8 * luminance); }

// Cubes and spheres

float3 MapCubeToSphere(float3 p)
{
    float3 next = Sq(p.yzx), last = Sq(p.zxy);
    return p * sqrt(1 - (next + last) / 2 + next * last / 3);
}
float ComputeCubeToSphereMapSqMagnitude(float3 p)
{
    float3 room = 1 - Sq(p);
    return 1 - room.x * room.y * room.z;
}
float ComputeCubemapTexelSolidAngle(float3 direction, float area)
{
    return area * pow(shaderun_Max(abs(direction)), 3);
}
float ComputeCubemapTexelSolidAngle(float2 onFace) { return pow(1 + dot(onFace, onFace), -1.5); }

// Falloff. A window takes a light smoothly to nothing at its range, which `scale` and `bias` give.

#define PUNCTUAL_LIGHT_THRESHOLD 0.01

float DistanceWindowing(float squared, float scale, float bias)
{
    return saturate(bias - Sq(scale * squared));
}
float SmoothDistanceWindowing(float squared, float scale, float bias)
{
    return Sq(DistanceWindowing(squared, scale, bias));
}
float SmoothWindowedDistanceAttenuation(float squared, float reciprocal, float scale, float bias)
{
    return Sq(min(reciprocal, 1 / PUNCTUAL_LIGHT_THRESHOLD))
        * SmoothDistanceWindowing(squared, scale, bias);
}

float AngleAttenuation(float cosine, float scale, float offset)
{
    return saturate(scale * cosine + offset);
}
float SmoothAngleAttenuation(float cosine, float scale, float offset)
{
    return Sq(AngleAttenuation(cosine, scale, offset));
}

// `distances` has the distance, its square, its reciprocal, and its part along the light's axis.
float PunctualLightAttenuation(
    float4 distances, float scale, float bias, float coneScale, float coneOffset)
{
    return SmoothWindowedDistanceAttenuation(distances.y, distances.z, scale, bias)
        * SmoothAngleAttenuation(distances.w * distances.z, coneScale, coneOffset);
}

float EllipsoidalDistanceAttenuation(float3 toLight, float3 squeeze, float scale, float bias)
{
    return SmoothDistanceWindowing(Length2(toLight * squeeze), scale, bias);
}
float EllipsoidalDistanceAttenuation(
    float3 toLight, float3 axis, float squeeze, float scale, float bias)
{
    float3 squeezed = toLight + (squeeze - 1) * dot(toLight, axis) * axis;
    return SmoothDistanceWindowing(Length2(squeezed), scale, bias);
}
float BoxDistanceAttenuation(float3 toLight, float3 squeeze, float scale, float bias)
{
    float3 inBox = toLight * squeeze;
    if (any(abs(inBox) > 1)) return 0;
    return SmoothDistanceWindowing(ComputeCubeToSphereMapSqMagnitude(inBox), scale, bias);
}

// Occlusion

// A reflection must not come from under the mesh's own surface.
float GetHorizonOcclusion(float3 view, float3 normal, float3 meshNormal, float strength)
{
    return Sq(saturate(1 + strength * dot(reflect(-view, normal), meshNormal)));
}

// Lagarde and de Rousiers's fit.
float GetSpecularOcclusionFromAmbientOcclusion(float nv, float ao, float roughness)
{
    return saturate(ao - 1 + PositivePow(nv + ao, exp2(-1 - 16 * roughness)));
}

// Jimenez's fit to the light that bounces around in a crease.
float3 GTAOMultiBounce(float ao, float3 albedo)
{
    float3 powers = ao * float3(Sq(ao), ao, 1);
    float gain = dot(powers, float3(2.0404, -4.7951, 2.7552));
    return max(gain * albedo + dot(powers, float3(-0.3324, 0.6417, 0.6903)), ao);
}

// Oat and Sander's estimate, from the cosines of two caps' radii and of the angle between them.
float SphericalCapIntersectionSolidArea(float cap, float otherCap, float between)
{
    float2 radii = float2(FastACos(cap), FastACos(otherCap));
    float nested = abs(radii.x - radii.y), apart = radii.x + radii.y;
    float overlap = 1 - saturate((FastACos(between) - nested) / max(apart - nested, 1e-4));
    return TWO_PI * (1 - max(cap, otherCap)) * smoothstep(0, 1, overlap);
}
float GetSpecularOcclusionFromBentAO_ConeCone(
    float3 view, float3 bent, float3 normal, float ao, float roughness)
{
    float lobe = pow(10, -Sq(max(roughness, 0.01)));
    float seen = SphericalCapIntersectionSolidArea(
        sqrt(1 - ao), lobe, dot(bent, reflect(-view, normal)));
    return seen / (TWO_PI * (1 - lobe));
}

float ComputeMicroShadowing(float ao, float nl, float strength)
{
    return lerp(1, saturate(nl - 1 + 2 * Sq(ao)), strength);
}

// `onlyPenumbra` tints a shadow's edge, and leaves its middle black.
float3 ComputeShadowColor(float3 lit, float3 tint, float onlyPenumbra)
{
    return lerp(lerp(tint, 1, lit), lit * lerp(Sq(lit), 1, tint), onlyPenumbra);
}
float3 ComputeShadowColor(float lit, float3 tint, float onlyPenumbra)
{
    return ComputeShadowColor(lit.xxx, tint, onlyPenumbra);
}

// Light that wraps around to the far side, without adding energy

float ComputeWrappedDiffuseLighting(float nl, float wrap)
{
    return saturate((nl + wrap) / Sq(1 + wrap));
}
float ComputeWrappedPowerDiffuseLighting(float nl, float wrap, float power)
{
    return pow(saturate((nl + wrap) / (1 + wrap)), power) * (1 + power) / (2 + 2 * wrap);
}
float3 ComputeWrappedNormal(float3 normal, float3 light, float wrap)
{
    float sine = wrap * (1 - saturate((dot(normal, light) + wrap) / (1 + wrap)));
    return normalize(sqrt(1 - Sq(sine)) * normal + sine * cross(cross(normal, light), normal));
}

// Cosines and frames

float ClampNdotV(float nv) { return max(nv, 1e-4); }

// The cosines of the halfway vector, which is `scale` times the sum of the two directions.
void GetBSDFAngle(float3 view, float3 light, float nl, float nv,
    out float lv, out float nh, out float lh, out float scale)
{
    lv = dot(light, view);
    scale = rsqrt(max(2 * (1 + lv), FLT_EPS));
    nh = saturate(scale * (nl + nv));
    lh = saturate(scale * (1 + lv));
}

// A normal that faces away is mirrored to face the viewer.
float3 GetViewReflectedNormal(float3 normal, float3 view, out float nv)
{
    nv = abs(dot(normal, view));
    return normal + 2 * saturate(-dot(normal, view)) * view;
}

float3x3 GetLocalFrame(float3 z, float3 x) { return float3x3(x, cross(z, x), z); }

// Duff and others' frame, which has no singularity.
float3x3 GetLocalFrame(float3 z)
{
    float side = FastSign(z.z);
    float3 slope = float3(z.xy / (side + z.z), 1);
    return float3x3(side * z.x * slope - float3(1, 0, 0), z.y * slope - float3(0, side, 0), z);
}

float3x3 GetOrthoBasisViewNormal(
    float3 view, float3 normal, float nv, bool mayBeHeadOn = SHADERUN_URP >= 1500)
{
    if (mayBeHeadOn && abs(1 - nv) <= FLT_EPS) return GetLocalFrame(normal);
    return GetLocalFrame(normal, normalize(view - nv * normal));
}

#endif
