// The vertex programs of shaders that fill a texture. Here the texture is the screen, and the
// one update zone covers all of it.

#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

#define _CustomRenderTextureInfo float4(_ScreenParams.xy, 1, 0)
#define _CustomRenderTextureWidth _ScreenParams.x
#define _CustomRenderTextureHeight _ScreenParams.y
#define _CustomRenderTextureDepth 1.0
#define _CustomRenderTextureCubeFace 0.0
#define _CustomRenderTexture3DSlice 0.0

// What the texture held before this update
sampler2D _SelfTexture2D;
sampler3D _SelfTexture3D;
samplerCUBE _SelfTextureCube;

float2 CustomRenderTextureRotate2D(float2 uv, float turn)
{
    return cos(turn) * uv + sin(turn) * float2(-uv.y, uv.x);
}

// The texture counts as a cube's first face, +X.
float3 CustomRenderTextureComputeCubeDirection(float2 uv)
{
    return normalize(float3(1, 1 - 2 * uv.yx));
}

struct appdata_customrendertexture { float2 texcoord : TEXCOORD0; };
struct v2f_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0, globalTexcoord : TEXCOORD1;
    uint primitiveID : TEXCOORD2;
    float3 direction : TEXCOORD3;
};

float4 shaderun_CoverTarget(float2 uv)
{
    return float4((2 * uv - 1) * float2(1, _ProjectionParams.x), 0.5, 1);
}

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v)
{
    float3 uv = {v.texcoord, 0};
    v2f_customrendertexture to = {
        shaderun_CoverTarget(uv.xy), uv, uv, 0, CustomRenderTextureComputeCubeDirection(uv.xy)};
    return to;
}

struct appdata_init_customrendertexture { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_init_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0, direction : TEXCOORD1;
};

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(
    appdata_init_customrendertexture v)
{
    v2f_init_customrendertexture to = {
        UnityObjectToClipPos(v.vertex), v.texcoord, 0,
        CustomRenderTextureComputeCubeDirection(v.texcoord)};
    return to;
}

#endif
