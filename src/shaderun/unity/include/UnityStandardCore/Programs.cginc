// Standard's vertex and fragment programs for the base, additive and deferred passes.

#define SHADERUN_CARRIED(frame) float3(frame[0].w, frame[1].w, frame[2].w)

#if UNITY_PACK_WORLDPOS_WITH_TANGENT
    #define SHADERUN_WORLD_VARYING(slot)
    #define IN_WORLDPOS(from) SHADERUN_CARRIED(from.tangentToWorldAndPackedData)
#else
    #define SHADERUN_WORLD_VARYING(slot) float3 posWorld : TEXCOORD##slot;
    #define IN_WORLDPOS(from) from.posWorld
#endif
#define IN_WORLDPOS_FWDADD(from) from.posWorld
#define IN_LIGHTDIR_FWDADD(from) SHADERUN_CARRIED(from.tangentToWorldAndLightDir)

#ifdef _PARALLAXMAP
    #define IN_VIEWDIR4PARALLAX(from) \
        NormalizePerPixelNormal(SHADERUN_CARRIED(from.tangentToWorldAndPackedData))
    #define IN_VIEWDIR4PARALLAX_FWDADD(from) NormalizePerPixelNormal(from.viewDirForParallax)
    float3 shaderun_TangentView(VertexInput v)
    {
        TANGENT_SPACE_ROTATION;
        return mul(rotation, ObjSpaceViewDir(v.vertex));
    }
#else
    #define IN_VIEWDIR4PARALLAX(from) (float3)0
    #define IN_VIEWDIR4PARALLAX_FWDADD IN_VIEWDIR4PARALLAX
#endif

// These declare a surface from the varyings, which must be named `i`.
#define FRAGMENT_SETUP(surface) FragmentCommonData surface = FragmentSetup( \
    i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(surface) FragmentCommonData surface = FragmentSetup( \
    i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, i.posWorld);

void shaderun_MakeFrame(VertexInput v, float3 carried, out float4 frame[3])
{
    float3 n = UnityObjectToWorldNormal(v.normal);
#if _TANGENT_TO_WORLD
    float3 tangent = UnityObjectToWorldDir(v.tangent.xyz);
    float3x3 axes = CreateTangentToWorldPerVertex(n, tangent, v.tangent.w);
#else
    float3x3 axes = {(float3)0, (float3)0, n};
#endif
    frame[0] = float4(axes[0], carried.x);
    frame[1] = float4(axes[1], carried.y);
    frame[2] = float4(axes[2], carried.z);
}

float4 shaderun_ShadeCommon(FragmentCommonData surface, UnityLight direct, UnityIndirect ambient)
{
    return UNITY_BRDF_PBS(
        surface.diffColor, surface.specColor, surface.oneMinusReflectivity, surface.smoothness,
        surface.normalWorld, -surface.eyeVec, direct, ambient);
}

// The light that the base and deferred passes share: one direct light, ambient light and emission
float4 shaderun_ShadeBase(
    FragmentCommonData surface, float2 uv, float4 ambient, float atten, UnityLight direct,
    bool reflects)
{
    UnityGI gi = FragmentGI(surface, Occlusion(uv), ambient, atten, direct, reflects);
    float4 shaded = shaderun_ShadeCommon(surface, gi.light, gi.indirect);
    return float4(shaded.rgb + Emission(uv), shaded.a);
}

// Sets the varyings that both forward passes have. The w of `eyeVec` carries the fog.
#define SHADERUN_FORWARD_VARYINGS(to, world) \
    to.pos = UnityObjectToClipPos(v.vertex); \
    to.tex = TexCoords(v); \
    to.eyeVec.xyz = NormalizePerVertexNormal(world - _WorldSpaceCameraPos); \
    UNITY_TRANSFER_LIGHTING(to, v.uv1) \
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(to, to.pos)

// The base pass

struct VertexOutputForwardBase
{
    float4 pos : SV_POSITION, tex : TEXCOORD0, eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2, ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    SHADERUN_WORLD_VARYING(8)
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

VertexOutputForwardBase vertForwardBase(VertexInput v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    VertexOutputForwardBase to = (VertexOutputForwardBase)0;
    UNITY_TRANSFER_INSTANCE_ID(v, to);
    float3 world = shaderun_WorldPosition(v.vertex);
    SHADERUN_FORWARD_VARYINGS(to, world);
#ifdef _PARALLAXMAP
    shaderun_MakeFrame(v, shaderun_TangentView(v), to.tangentToWorldAndPackedData);
#else
    shaderun_MakeFrame(v, world, to.tangentToWorldAndPackedData);
#endif
#if !UNITY_PACK_WORLDPOS_WITH_TANGENT
    to.posWorld = world;
#endif
    to.ambientOrLightmapUV = VertexGIForward(v, world, to.tangentToWorldAndPackedData[2].xyz);
    return to;
}

float4 fragForwardBaseInternal(VertexOutputForwardBase i)
{
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(surface)
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_LIGHT_ATTENUATION(atten, i, surface.posWorld)
    float4 shaded =
        shaderun_ShadeBase(surface, i.tex.xy, i.ambientOrLightmapUV, atten, MainLight(), true);
    UNITY_APPLY_FOG(i.eyeVec.w, shaded);
    return OutputForward(shaded, surface.alpha);
}
float4 fragForwardBase(VertexOutputForwardBase from) : SV_Target
{
    return fragForwardBaseInternal(from);
}

// The additive pass

struct VertexOutputForwardAdd
{
    float4 pos : SV_POSITION, tex : TEXCOORD0, eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    float3 viewDirForParallax : TEXCOORD8;
    UNITY_VERTEX_OUTPUT_STEREO
};

VertexOutputForwardAdd vertForwardAdd(VertexInput v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    VertexOutputForwardAdd to = (VertexOutputForwardAdd)0;
    to.posWorld = shaderun_WorldPosition(v.vertex);
    SHADERUN_FORWARD_VARYINGS(to, to.posWorld);
    float3 toLight = NormalizePerVertexNormal(UnityWorldSpaceLightDir(to.posWorld));
    shaderun_MakeFrame(v, toLight, to.tangentToWorldAndLightDir);
#ifdef _PARALLAXMAP
    to.viewDirForParallax = shaderun_TangentView(v);
#endif
    return to;
}

float4 fragForwardAddInternal(VertexOutputForwardAdd i)
{
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP_FWDADD(surface)
    UNITY_LIGHT_ATTENUATION(atten, i, surface.posWorld)
    UnityLight direct = AdditiveLight(IN_LIGHTDIR_FWDADD(i), atten);
    float4 shaded = shaderun_ShadeCommon(surface, direct, ZeroIndirect());
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, shaded, (float4)0);
    return OutputForward(shaded, surface.alpha);
}
float4 fragForwardAdd(VertexOutputForwardAdd from) : SV_Target
{
    return fragForwardAddInternal(from);
}

// The deferred pass, which copies of Standard have but which is not drawn

struct VertexOutputDeferred
{
    float4 pos : SV_POSITION, tex : TEXCOORD0;
    float3 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2, ambientOrLightmapUV : TEXCOORD5;
    SHADERUN_WORLD_VARYING(6)
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

VertexOutputDeferred vertDeferred(VertexInput v)
{
    VertexOutputForwardBase base = vertForwardBase(v);
    VertexOutputDeferred to = (VertexOutputDeferred)0;
    to.pos = base.pos;
    to.tex = base.tex;
    to.eyeVec = base.eyeVec.xyz;
    to.tangentToWorldAndPackedData = base.tangentToWorldAndPackedData;
    to.ambientOrLightmapUV = base.ambientOrLightmapUV;
#if !UNITY_PACK_WORLDPOS_WITH_TANGENT
    to.posWorld = base.posWorld;
#endif
    return to;
}

void fragDeferred(
    VertexOutputDeferred i, out float4 diffuse : SV_Target0, out float4 specular : SV_Target1,
    out float4 normal : SV_Target2, out float4 emission : SV_Target3)
{
    FRAGMENT_SETUP(surface)
    UnityStandardData stored = {
        surface.diffColor, Occlusion(i.tex.xy), surface.specColor, surface.smoothness,
        surface.normalWorld};
    UnityStandardDataToGbuffer(stored, diffuse, specular, normal);
    emission = shaderun_ShadeBase(surface, i.tex.xy, i.ambientOrLightmapUV, 1, DummyLight(), false);
#ifndef UNITY_HDR_ON
    emission.rgb = exp2(-emission.rgb);
#endif
}
