// The two programs of a fixed-function pass. The uniforms of its lighting are in lighting.hlsl.
//
// EACH_STAGE expands to one call for each texture stage, and STAGE is defined anew for each use:
//     STAGE(index, coordinate function, input semantic, sampler type, read function, colour, alpha)

float4x4 objectToWorld;
float4x4 objectToClip;
float4x4 worldToClip;  // Used in place of objectToClip under THROUGH_WORLD.
float4x4 worldToView;  // The view looks down -Z.
float4 baseColor;  // The primary colour without lighting.
float3 fogColor;
float4 fogTerms;  // Density, start, end, and 1 / (end - start).
float4x4 textureMatrix[STAGE_COUNT];
float4 stageConstant[STAGE_COUNT][3];

#define STAGE(n, generate, semantic, type, read, color, alpha) type stageTexture##n;
EACH_STAGE
#undef STAGE

#ifdef FLAT_SHADING
#define SHADING nointerpolation
#else
#define SHADING
#endif

struct Vertex
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR0;
#define STAGE(n, generate, semantic, type, read, color, alpha) float4 uv##n : semantic;
    EACH_STAGE
#undef STAGE
};

struct Varyings
{
    float4 position : SV_Position;
    SHADING float4 primary : COLOR0;
    SHADING float4 specular : COLOR1;
#ifndef FOG_NONE
    float fogDistance : FOG0;
#endif
#ifdef LIGHTING_PER_PIXEL
    float3 worldPosition : WORLDPOSITION0;
    float3 normal : NORMAL0;
    float4 tangent : TANGENT0;
#endif
#define STAGE(n, generate, semantic, type, read, color, alpha) float4 coordinates##n : TEXCOORD##n;
    EACH_STAGE
#undef STAGE
};

// Texture coordinate generation. The position and the normal are in world space.

float4 uv_coordinates(float3 position, float3 normal, float4 uv) { return uv; }

float4 view_normal_coordinates(float3 position, float3 normal, float4 uv)
{
    return float4(mul((float3x3)worldToView, normal), 1);
}

float4 world_reflection_coordinates(float3 position, float3 normal, float4 uv)
{
    return float4(reflect(normalize(position - eyePosition), normal), 1);
}

float4 sphere_map_coordinates(float3 position, float3 normal, float4 uv)
{
    float3 inWorld = world_reflection_coordinates(position, normal, uv).xyz;
    float3 reflected = mul((float3x3)worldToView, inWorld);
    return float4(reflected.xy / (2 * length(reflected + float3(0, 0, 1))) + 0.5, 0, 1);
}

// The cofactors are the inverse transpose times the determinant, whose size normalising removes.
float3 normal_to_world(float3 normal)
{
    float3x3 m = (float3x3)objectToWorld;
    float3x3 cofactors = float3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return normalize(mul(cofactors, normal) * (dot(m[0], cofactors[0]) < 0 ? -1 : 1));
}

Varyings transform(Vertex vertex)
{
    float4 inWorld = mul(objectToWorld, vertex.position);
    float4 inView = mul(worldToView, inWorld);
    float3 normal = normal_to_world(vertex.normal);

    Varyings result;
#ifdef THROUGH_WORLD
    result.position = mul(worldToClip, mul(objectToWorld, float4(vertex.position.xyz, 1.0)));
#else
    result.position = mul(objectToClip, vertex.position);
#endif

#if defined(LIGHTING_PER_VERTEX)
    compute_lighting(inWorld.xyz, normal, vertex.color, result.primary, result.specular);
#elif defined(LIGHTING_PER_PIXEL)
    result.primary = vertex.color;
    result.specular = 0;
    result.worldPosition = inWorld.xyz;
    result.normal = normal;
    result.tangent = float4(mul((float3x3)objectToWorld, vertex.tangent.xyz), vertex.tangent.w);
#elif defined(VERTEX_COLOR)
    result.primary = saturate(baseColor * vertex.color);
    result.specular = 0;
#else
    result.primary = saturate(baseColor);
    result.specular = 0;
#endif

#ifndef FOG_NONE
    result.fogDistance = -inView.z;
#endif

#define STAGE(n, generate, semantic, type, read, color, alpha) \
    result.coordinates##n = mul(textureMatrix[n], generate(inWorld.xyz, normal, vertex.uv##n));
    EACH_STAGE
#undef STAGE
    return result;
}

#ifdef LIGHTING_PER_PIXEL
float3 surface_normal(Varyings varyings, float4 texels[STAGE_COUNT])
{
    float3 normal = normalize(varyings.normal);
#if defined(NORMAL_MAP_TANGENT)
    float3 mapped = texels[NORMAL_MAP_TANGENT].xyz * 2 - 1;
    float3 tangent = normalize(varyings.tangent.xyz);
    float3 bitangent = cross(normal, tangent) * varyings.tangent.w;
    normal = normalize(mapped.x * tangent + mapped.y * bitangent + mapped.z * normal);
#elif defined(NORMAL_MAP_OBJECT)
    normal = normal_to_world(texels[NORMAL_MAP_OBJECT].xyz * 2 - 1);
#endif
    return normal;
}
#endif

#ifndef FOG_NONE
// The share of a surface's own colour that fog leaves.
float visibility(Varyings varyings)
{
#ifdef HAS_FOG0
    float depth = abs(varyings.fogDistance);
#else
    float depth = varyings.position.w;
#endif
#if defined(FOG_LINEAR)
    return saturate((fogTerms.z - depth) * fogTerms.w);
#elif defined(FOG_EXP)
    return saturate(exp(-fogTerms.x * depth));
#else
    return saturate(exp(-(fogTerms.x * depth) * (fogTerms.x * depth)));
#endif
}
#endif

float4 shade(Varyings varyings) : SV_Target
{
    float4 texels[STAGE_COUNT];
#define STAGE(n, generate, semantic, type, read, color, alpha) \
    texels[n] = read(stageTexture##n, varyings.coordinates##n);
    EACH_STAGE
#undef STAGE

    float4 primary = saturate(baseColor);
    float4 specular = 0;
#ifdef LIGHTING_PER_PIXEL
    float3 normal = surface_normal(varyings, texels);
    compute_lighting(varyings.worldPosition, normal, varyings.primary, primary, specular);
#else
#ifdef HAS_COLOR0
    primary = varyings.primary;
#endif
#ifdef HAS_COLOR1
    specular = varyings.specular;
#endif
#endif

    float4 previous = primary;
#define STAGE(n, generate, semantic, type, read, color, alpha) \
    { float4 texel = texels[n]; previous = saturate(float4((color).rgb, (alpha).a)); }
    EACH_STAGE
#undef STAGE

    float3 color = saturate(previous.rgb + specular.rgb);
#ifndef FOG_NONE
    color = lerp(fogColor, color, visibility(varyings));
#endif
    return float4(color, previous.a);
}
