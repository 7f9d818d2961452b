// The programs of the two standard particle shaders: one unlit, and one a Standard surface.

#ifndef UNITY_STANDARD_PARTICLES_INCLUDED
#define UNITY_STANDARD_PARTICLES_INCLUDED

#include "ShaderunCommon.cginc"
#include "UnityPBSLighting.cginc"
#include "UnityStandardParticleInstancing.cginc"

// Materials store these two switches under keywords borrowed from other shaders.
#ifdef _REQUIRE_UV2
    #define _FLIPBOOK_BLENDING 1
#endif
#ifdef EFFECT_BUMP
    #define _DISTORTION_ON 1
#endif

sampler2D _MainTex, _BumpMap, _EmissionMap, _MetallicGlossMap, _CameraDepthTexture, _GrabTexture;
float4 _Color, _MainTex_ST, _ColorAddSubDiff;
float4 _SoftParticleFadeParams, _CameraFadeParams;  // Each is (start, 1 / length).
float3 _EmissionColor;
float _BumpScale, _Metallic, _Glossiness, _Cutoff, _DistortionStrengthScaled, _DistortionBlend;

// A flipbook has two frames' coordinates in `texcoords`, and their mix in `texcoordBlend`.
struct appdata_particles
{
    float4 vertex : POSITION, color : COLOR, texcoords : TEXCOORD0;
    float3 normal : NORMAL;
#if _NORMALMAP
    float4 tangent : TANGENT;
#endif
#if _FLIPBOOK_BLENDING
    float texcoordBlend : TEXCOORD1;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#define SHADERUN_PARTICLE_VARYINGS \
    float4 color : COLOR; \
    float2 texcoord : TEXCOORD1; \
    float3 texcoord2AndBlend : TEXCOORD2; \
    float4 projectedPosition : TEXCOORD3, grabPassPosition : TEXCOORD4;

struct Input { SHADERUN_PARTICLE_VARYINGS };
struct VertexOutput
{
    SHADERUN_PARTICLE_VARYINGS
    float4 vertex : SV_POSITION;
    UNITY_FOG_COORDS(0)
    UNITY_VERTEX_OUTPUT_STEREO
};

void vert(inout appdata_particles v, out Input to)
{
    float4 clipPos = UnityObjectToClipPos(v.vertex);
    to = (Input)0;  // The colour comes by its semantic.
#if _FLIPBOOK_BLENDING
    to.texcoord = v.texcoords.xy;
    to.texcoord2AndBlend = float3(v.texcoords.zw, v.texcoordBlend);
#else
    to.texcoord = TRANSFORM_TEX(v.texcoords, _MainTex);
#endif
    to.grabPassPosition = ComputeGrabScreenPos(clipPos);
    to.projectedPosition = ComputeScreenPos(clipPos);
    COMPUTE_EYEDEPTH(to.projectedPosition.z);
}

float4 readTexture(sampler2D map, Input from)
{
    float4 texel = tex2D(map, from.texcoord);
#if _FLIPBOOK_BLENDING
    texel = lerp(texel, tex2D(map, from.texcoord2AndBlend.xy), from.texcoord2AndBlend.z);
#endif
    return texel;
}
float4 readTexture(sampler2D map, VertexOutput from) { return readTexture(map, (Input)from); }

#ifdef _COLORCOLOR_ON
// Hue is a share of a turn, on which red, green and blue lie a third apart.
float3 RGBtoHSV(half3 color)
{
    float value = shaderun_Max3(color), chroma = value + shaderun_Max3(-color);
    float3 hues = float3(0, 1, 2) / 3 + (color.gbr - color.brg) / (6 * chroma + 1e-10);
    float hue = value == color.r ? hues.r : value == color.g ? hues.g : hues.b;
    return float3(frac(hue), chroma / (value + 1e-10), value);
}
float3 HSVtoRGB(half3 hsv)
{
    float3 turnsAway = abs(frac(hsv.x - float3(0, 1, 2) / 3 + 0.5) - 0.5);
    return hsv.z * lerp(1, saturate(2 - 6 * turnsAway), hsv.y);
}
#endif

float3 shaderun_TintParticle(float3 base, float3 tint)
{
#if defined(_COLOROVERLAY_ON)
    return base <= 0.5 ? 2 * base * tint : 1 - 2 * (1 - base) * (1 - tint);
#elif defined(_COLORCOLOR_ON)
    return HSVtoRGB(float3(RGBtoHSV(tint).xy, shaderun_Max3(base)));
#elif defined(_COLORADDSUBDIFF_ON)
    float3 sum = base + _ColorAddSubDiff.x * tint;
    return lerp(sum, abs(sum), _ColorAddSubDiff.y);
#else
    return base * tint;
#endif
}

// Particles fade near the camera, and soft ones also near what is behind them.
float shaderun_ParticleFade(float4 screen)
{
    float fade = 1;
#ifdef _FADING_ON
    fade = saturate(_CameraFadeParams.y * (screen.z - _CameraFadeParams.x));
    #ifdef SOFTPARTICLES_ON
        float gap = LinearEyeDepth(tex2Dproj(_CameraDepthTexture, screen).r) - screen.z;
        if (any(_SoftParticleFadeParams.xy > 0))
            fade *= saturate(_SoftParticleFadeParams.y * (gap - _SoftParticleFadeParams.x));
    #endif
#endif
    return fade;
}

float3 shaderun_ParticleNormal(Input from)
{
#ifdef _NORMALMAP
    return normalize(UnpackScaleNormal(readTexture(_BumpMap, from), _BumpScale));
#else
    return float3(0, 0, 1);
#endif
}

// The colour and opacity of a particle before it is lit, and its emission
float4 shaderun_Particle(Input from, out float3 emission)
{
    float4 base = _Color * readTexture(_MainTex, from);
    float fade = shaderun_ParticleFade(from.projectedPosition);
    float3 color = shaderun_TintParticle(base.rgb, from.color.rgb);
    float opacity = base.a * from.color.a * fade;
#ifdef _ALPHAPREMULTIPLY_ON
    color *= fade;
#endif
#if _DISTORTION_ON
    float4 behind = from.grabPassPosition;
    behind.xy += opacity * _DistortionStrengthScaled * shaderun_ParticleNormal(from).xy;
    color = lerp(tex2Dproj(_GrabTexture, behind).rgb, color, saturate(opacity - _DistortionBlend));
#endif
#ifdef _ALPHAMODULATE_ON
    color = lerp(1, color, opacity);
#endif
#ifdef _ALPHATEST_ON
    clip(opacity + 0.0001 - _Cutoff);
#endif
#if !(defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON) || defined(_ALPHAOVERLAY_ON))
    opacity = 1;
#endif
    emission = 0;
#ifdef _EMISSION
    emission = fade * _EmissionColor * readTexture(_EmissionMap, from).rgb;
#endif
    return float4(color, opacity);
}

void surf(Input from, inout SurfaceOutputStandard surface)
{
    float4 particle = shaderun_Particle(from, surface.Emission);
    surface.Albedo = particle.rgb;
    surface.Alpha = particle.a;
#ifdef _METALLICGLOSSMAP
    float2 metallicGloss = readTexture(_MetallicGlossMap, from).ra;
#else
    float2 metallicGloss = {_Metallic, 1};
#endif
    surface.Metallic = metallicGloss.x;
    surface.Smoothness = metallicGloss.y * _Glossiness;
#ifdef _NORMALMAP
    surface.Normal = shaderun_ParticleNormal(from);
#endif
}

void vertParticleUnlit(appdata_particles v, out VertexOutput to)
{
    UNITY_SETUP_INSTANCE_ID(v);
    Input common;
    vert(v, common);
    to = (VertexOutput)0;
    to.vertex = UnityObjectToClipPos(v.vertex);
    to.color = v.color;
    to.texcoord = common.texcoord;
    to.texcoord2AndBlend = common.texcoord2AndBlend;
    to.projectedPosition = common.projectedPosition;
    to.grabPassPosition = common.grabPassPosition;
    UNITY_TRANSFER_FOG(to, to.vertex);
}

float4 fragParticleUnlit(VertexOutput from) : SV_Target
{
    float3 emission;
    float4 particle = shaderun_Particle((Input)from, emission);
    particle.rgb += emission;
    UNITY_APPLY_FOG_COLOR(from.fogCoord, particle, (float4)0);
    return particle;
}

#endif
