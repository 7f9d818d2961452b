// The attenuation of the pass's light: its shadow, falloff and cookie.
//
// These are macros because they declare and fill members of the shader's own struct of varyings.
// As in Unity, they expect the vertex input to be named `v`, and the clip position `pos`.

#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "ShaderunCommon.cginc"
#include "UnityShadowLibrary.cginc"

#if !(defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(SPOT) \
        || defined(POINT) || defined(POINT_COOKIE))
    #define DIRECTIONAL
#endif

#define SHADERUN_WORLD_VERTEX mul(unity_ObjectToWorld, v.vertex)

// Shadows. Each kind defines the shadow coordinate of a world position, and how to sample it.

#if defined(SHADOWS_SCREEN) && !defined(UNITY_NO_SCREENSPACE_SHADOWS)
    // A build for desktops gathers the sun's shadow in a texture that covers the screen.
    UNITY_DECLARE_SCREENSPACE_SHADOWMAP(_ShadowMapTexture);

    float unitySampleShadow(float4 coord)
    {
        return UNITY_SAMPLE_SCREEN_SHADOW(_ShadowMapTexture, coord);
    }

    #define SHADERUN_SCREEN_SPACE_SHADOW
    #define SHADERUN_SHADOW_TYPE float4
    #define SHADERUN_SHADOW_AT ComputeScreenPos
    #define SHADERUN_SAMPLE_SHADOW unitySampleShadow
    #define SHADERUN_RECEIVER(varyings) varyings.pos
#elif defined(SHADOWS_SCREEN)
    UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);

    #ifdef SHADERUN_CASCADES
        #include "UnityShadowLibrary/Cascades.cginc"
    #else
        #define shaderun_SampleCascades(coord) UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord)
    #endif

    float unitySampleShadow(float4 coord)
    {
        return shaderun_ShadowStrength(shaderun_SampleCascades(coord.xyz));
    }

    // A shader that was written for desktops may have no `v` and no correct world position. To
    // draw it, the world position is recovered from the clip position.
    float4 shaderun_Unproject(float4 clipPos)
    {
        float4x4 p = UNITY_MATRIX_P;
        float z = p._m33 ? (clipPos.z - p._m23) / p._m22 : -clipPos.w;
        float2 xy = (clipPos.xy - z * p._m02_m12 - p._m03_m13) / p._m00_m11;
        return mul(UNITY_MATRIX_I_V, float4(xy, z, 1));
    }

    #define SHADERUN_SHADOW_TYPE float4
    #define SHADERUN_SHADOW_AT(world) mul(unity_WorldToShadow[0], world)
    #define SHADERUN_SAMPLE_SHADOW unitySampleShadow
    #ifdef SHADERUN_BUILD
        #define SHADERUN_RECEIVER(varyings) SHADERUN_WORLD_VERTEX
    #else
        #define SHADERUN_RECEIVER(varyings) shaderun_Unproject(varyings.pos)
    #endif
#elif defined(SHADERUN_SPOT_SHADOW)
    #define SHADERUN_SHADOW_TYPE float4
    #define SHADERUN_SHADOW_AT(world) mul(unity_WorldToShadow[0], world)
    #define SHADERUN_SAMPLE_SHADOW UnitySampleShadowmap
    #define SHADERUN_RECEIVER(varyings) SHADERUN_WORLD_VERTEX
#elif defined(SHADOWS_CUBE)
    #define SHADERUN_SHADOW_TYPE float3
    #define SHADERUN_SHADOW_AT(world) (world.xyz - _LightPositionRange.xyz)
    #define SHADERUN_SAMPLE_SHADOW UnitySampleShadowmap
    #define SHADERUN_RECEIVER(varyings) SHADERUN_WORLD_VERTEX
#endif

// A point light's three components may go into the float4 of UNITY_SHADOW_COORDS.
#ifdef SHADOWS_CUBE
    #define SHADERUN_SHADOW_MEMBER _ShadowCoord.xyz
#else
    #define SHADERUN_SHADOW_MEMBER _ShadowCoord
#endif

#ifdef SHADERUN_SHADOW_TYPE
    #define SHADOW_COORDS(slot) SHADERUN_SHADOW_TYPE _ShadowCoord : TEXCOORD##slot;
    #define TRANSFER_SHADOW(varyings) \
        varyings.SHADERUN_SHADOW_MEMBER = SHADERUN_SHADOW_AT(SHADERUN_RECEIVER(varyings));
    #define TRANSFER_SHADOW_WPOS(varyings, world) \
        varyings.SHADERUN_SHADOW_MEMBER = SHADERUN_SHADOW_AT(float4(world.xyz, 1));
    #define SHADOW_ATTENUATION(varyings) SHADERUN_SAMPLE_SHADOW(varyings._ShadowCoord)
    #define READ_SHADOW_COORDS(varyings) shaderun_Homogeneous(varyings._ShadowCoord)
    float4 shaderun_Homogeneous(float4 coord) { return coord; }
    float4 shaderun_Homogeneous(float3 coord) { return float4(coord, 1); }
#else
    #define SHADOW_COORDS(slot)
    #define TRANSFER_SHADOW(varyings)
    #define TRANSFER_SHADOW_WPOS(varyings, world)
    #define SHADOW_ATTENUATION(varyings) 1.0
    #define READ_SHADOW_COORDS(varyings) 0
#endif

float shaderun_FadeShadow(float visible, float baked, float3 world)
{
    float depth = dot(UNITY_MATRIX_V[2].xyz, _WorldSpaceCameraPos - world);
    float fade = UnityComputeShadowFade(UnityComputeShadowFadeDistance(world, depth));
    return UnityMixRealtimeAndBakedShadows(visible, baked, fade);
}

float UnityComputeForwardShadows(float2 lightmapUV, float3 world, float4 screenPos)
{
#if defined(SHADERUN_SCREEN_SPACE_SHADOW)
    float visible = unitySampleShadow(screenPos);
#elif defined(SHADERUN_SHADOW_TYPE)
    float visible = SHADERUN_SAMPLE_SHADOW(SHADERUN_SHADOW_AT(float4(world, 1)));
#else
    float visible = 1;
#endif
    return shaderun_FadeShadow(visible, UnitySampleBakedOcclusion(lightmapUV, world), world);
}

// The UNITY_ forms fade with distance. Their varying carries the shadow mask's coordinate, or the
// sun's shadow coordinate, or both. Where neither is needed, it is declared but not written.

#define UNITY_SHADOW_COORDS(slot) float4 _ShadowCoord : TEXCOORD##slot;
#define UNITY_READ_SHADOW_COORDS(varyings) 0
#define UNITY_SHADOW_W(w) w
#define SHADERUN_MASK_UV(uv) (uv * unity_LightmapST.xy + unity_LightmapST.zw)
#if defined(SHADERUN_SHADOWS) || UNITY_LIGHT_PROBE_PROXY_VOLUME
    #define SHADERUN_IF_NEEDED(world) world
#else
    #define SHADERUN_IF_NEEDED(world) 0
#endif

#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV) TRANSFER_SHADOW(varyings)
    #define UNITY_SHADOW_ATTENUATION(varyings, world) SHADOW_ATTENUATION(varyings)
#elif defined(SHADOWS_SHADOWMASK) && defined(SHADERUN_SCREEN_SPACE_SHADOW)
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV) { varyings._ShadowCoord \
        = float4(SHADERUN_MASK_UV(lightmapUV), ComputeScreenPos(varyings.pos).xy); }
    #define UNITY_SHADOW_ATTENUATION(varyings, world) UnityComputeForwardShadows( \
        varyings._ShadowCoord.xy, world, float4(varyings._ShadowCoord.zw, 0, varyings.pos.w));
#elif defined(SHADOWS_SHADOWMASK)
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV) \
        varyings._ShadowCoord.xy = SHADERUN_MASK_UV(lightmapUV.xy);
    #define UNITY_SHADOW_ATTENUATION(varyings, world) \
        UnityComputeForwardShadows(varyings._ShadowCoord.xy, SHADERUN_IF_NEEDED(world), 0)
#elif defined(SHADERUN_SCREEN_SPACE_SHADOW) || (defined(SHADOWS_SCREEN) && !defined(SHADERUN_BUILD))
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV) TRANSFER_SHADOW(varyings)
    #define UNITY_SHADOW_ATTENUATION(varyings, world) \
        shaderun_FadeShadow(SHADOW_ATTENUATION(varyings), 1, world)
#elif defined(SHADERUN_SHADOWS) || UNITY_LIGHT_PROBE_PROXY_VOLUME
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV)
    #define UNITY_SHADOW_ATTENUATION(varyings, world) UnityComputeForwardShadows(0, world, 0)
#else
    #define UNITY_TRANSFER_SHADOW(varyings, lightmapUV)
    #define UNITY_SHADOW_ATTENUATION(varyings, world) 1.0
#endif

// Falloff and cookies. In light space a light's range is 1, and the falloff table is read by the
// square of the distance. Each kind of light defines its attenuation in that space.

#define SHADERUN_FALLOFF(table, coord) tex2D(table, (float2)dot(coord, coord)).r

#if defined(POINT)
    sampler2D _LightTexture0;
    #define SHADERUN_LIGHT_TYPE float3
    float shaderun_Attenuation(float3 coord) { return SHADERUN_FALLOFF(_LightTexture0, coord); }
#elif defined(POINT_COOKIE)
    samplerCUBE _LightTexture0;
    sampler2D _LightTextureB0;
    #define SHADERUN_LIGHT_TYPE float3
    float shaderun_Attenuation(float3 coord)
    {
        return texCUBE(_LightTexture0, coord).a * SHADERUN_FALLOFF(_LightTextureB0, coord);
    }
#elif defined(SPOT)
    sampler2D _LightTexture0, _LightTextureB0;
    #define SHADERUN_LIGHT_TYPE float4
    float UnitySpotCookie(float4 uv) { return tex2D(_LightTexture0, 0.5 + uv.xy / uv.w).a; }
    float UnitySpotAttenuate(float3 coord) { return SHADERUN_FALLOFF(_LightTextureB0, coord); }
    float shaderun_Attenuation(float4 coord)
    {
        return coord.z > 0 ? UnitySpotCookie(coord) * UnitySpotAttenuate(coord.xyz) : 0;
    }
#elif defined(DIRECTIONAL_COOKIE)
    sampler2D _LightTexture0;
    #define SHADERUN_LIGHT_TYPE float2
    float shaderun_Attenuation(float2 coord) { return tex2D(_LightTexture0, coord).a; }
#endif

#ifdef SHADERUN_LIGHT_TYPE
    float4x4 unity_WorldToLight;
    #define SHADERUN_LIGHT_AT(world) (SHADERUN_LIGHT_TYPE)mul(unity_WorldToLight, world)

    #define DECLARE_LIGHT_COORDS(slot) SHADERUN_LIGHT_TYPE _LightCoord : TEXCOORD##slot;
    #define COMPUTE_LIGHT_COORDS(varyings) \
        varyings._LightCoord = SHADERUN_LIGHT_AT(SHADERUN_WORLD_VERTEX);
    #define LIGHT_ATTENUATION(varyings) \
        (shaderun_Attenuation(varyings._LightCoord) * SHADOW_ATTENUATION(varyings))

    // Shaders read the `lightCoord` and `shadow` that these declare.
    #define DECLARE_LIGHT_COORD(varyings, world) \
        SHADERUN_LIGHT_TYPE lightCoord = SHADERUN_LIGHT_AT(float4(world, 1))
    #define UNITY_LIGHT_ATTENUATION(result, varyings, world) \
        DECLARE_LIGHT_COORD(varyings, world); \
        float shadow = UNITY_SHADOW_ATTENUATION(varyings, world); \
        float result = shadow * shaderun_Attenuation(lightCoord);
#else
    #define DECLARE_LIGHT_COORDS(slot)
    #define COMPUTE_LIGHT_COORDS(varyings)
    #define LIGHT_ATTENUATION SHADOW_ATTENUATION
    #define UNITY_LIGHT_ATTENUATION(result, varyings, world) \
        float result = UNITY_SHADOW_ATTENUATION(varyings, world);
#endif

// Light and shadow together

#define LIGHTING_COORDS(lightSlot, shadowSlot) \
    DECLARE_LIGHT_COORDS(lightSlot) SHADOW_COORDS(shadowSlot)
#define UNITY_LIGHTING_COORDS(lightSlot, shadowSlot) \
    DECLARE_LIGHT_COORDS(lightSlot) UNITY_SHADOW_COORDS(shadowSlot)
#define TRANSFER_VERTEX_TO_FRAGMENT(varyings) \
    COMPUTE_LIGHT_COORDS(varyings) TRANSFER_SHADOW(varyings)
#define UNITY_TRANSFER_LIGHTING(varyings, lightmapUV) \
    COMPUTE_LIGHT_COORDS(varyings) UNITY_TRANSFER_SHADOW(varyings, lightmapUV)

#endif
