// The ShadowCaster pass. Every kind of light keeps its shadow in a depth texture, so the pass
// only has to place vertices.
// The formulas are from Unity's MIT-licensed built-in shaders; see NOTICE.
//
// unity_LightShadowBias is (bias in depth, 1 to flatten casters onto the near plane, bias along
// the normal).

#define SHADOWS_CUBE_IN_DEPTH_TEX

#ifdef UNITY_USE_RGBA_FOR_POINT_SHADOWS
    float4 UnityEncodeCubeShadowDepth(float depth) { return EncodeFloatRGBA(min(depth, 0.999)); }
    float UnityDecodeCubeShadowDepth(float4 texel) { return DecodeFloatRGBA(texel); }
#else
    float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
    float UnityDecodeCubeShadowDepth(float4 texel) { return texel.x; }
#endif

// Normal bias shrinks a caster most where the light grazes it, since it would shadow itself there.
float3 shaderun_InsetCaster(float3 world, float3 n)
{
    float nl = dot(n, normalize(UnityWorldSpaceLightDir(world)));
    return world - unity_LightShadowBias.z * sqrt(saturate(1 - nl * nl)) * n;
}

float4 UnityClipSpaceShadowCasterPos(float4 position, float3 objectNormal)
{
    float4 world = mul(unity_ObjectToWorld, position);
    float3 inset = shaderun_InsetCaster(world.xyz, UnityObjectToWorldNormal(objectNormal));
    return mul(UNITY_MATRIX_VP, float4(unity_LightShadowBias.z ? inset : world.xyz, world.w));
}
float4 UnityClipSpaceShadowCasterPos(float3 position, float3 objectNormal)
{
    return UnityClipSpaceShadowCasterPos(float4(position, 1), objectNormal);
}

float4 UnityApplyLinearShadowBias(float4 clipPos)
{
    const float nearer = UNITY_NEAR_CLIP_VALUE;  // The direction along z, 1 or -1.
    float depth = clipPos.z;
#ifndef SHADOWS_CUBE  // A point light's bias is applied when its map is read.
    depth -= nearer * saturate(-nearer * unity_LightShadowBias.x / clipPos.w);
#endif
    depth = lerp(depth, nearer * min(nearer * depth, clipPos.w), unity_LightShadowBias.y);
    return float4(clipPos.xy, depth, clipPos.w);
}

#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define TRANSFER_SHADOW_CASTER_NOPOS(varyings, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(varyings, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(varyings) TRANSFER_SHADOW_CASTER_NOPOS(, varyings.pos)
#define TRANSFER_SHADOW_CASTER(varyings) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(, varyings.pos)
#define SHADOW_CASTER_FRAGMENT(varyings) return 0;

// Unity has not drawn ShadowCollector passes since version 5, so they only have to compile.
#ifdef SHADOW_COLLECTOR_PASS
    #define V2F_SHADOW_COLLECTOR V2F_SHADOW_CASTER
    #define TRANSFER_SHADOW_COLLECTOR(varyings) varyings.pos = UnityObjectToClipPos(v.vertex);
    #define SHADOW_COLLECTOR_FRAGMENT(varyings) return 1;
#endif
