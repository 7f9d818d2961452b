// What nodes ask of URP.

float3 ToCamera(Inputs IN) { return GetWorldSpaceNormalizeViewDir(IN.positionWS); }

float SceneDepthNode(float2 uv) { return SampleSceneDepth(uv); }

float Linear01DepthNode(float depth) { return Linear01Depth(depth, _ZBufferParams); }

float PerspectiveDepth(float depth) { return LinearEyeDepth(depth, _ZBufferParams); }

float3 SceneColorNode(float2 uv) { return SampleSceneColor(uv); }

float4 SceneNormalNode(float2 uv) { return float4(SampleSceneNormals(uv), 0); }

TEXTURE2D_X(_BlitTexture);
float4 BlitSourceNode(float2 uv) { return LOAD_TEXTURE2D_X_LOD(_BlitTexture, uint2(uv * _ScreenSize.xy), 0); }

float3 BakedGINode(float3 normal) { return SampleSH(normal); }

float3 MainLightDirectionNode() { return -_MainLightPosition.xyz; }

float3 ReflectionProbeNode(float3 direction, float level)
{
    float4 texel = SAMPLE_TEXTURECUBE_LOD(unity_SpecCube0, samplerunity_SpecCube0, direction, level);
    return DecodeHDREnvironment(texel, unity_SpecCube0_HDR);
}

float FogDensityNode(float3 positionOS)
{
    float4 fog;
    float density;
    SHADERGRAPH_FOG(positionOS, fog, density);
    return density;
}

float3 BoundsMinNode() { return unity_RendererBounds_Min.xyz; }

float3 BoundsMaxNode() { return unity_RendererBounds_Max.xyz; }
