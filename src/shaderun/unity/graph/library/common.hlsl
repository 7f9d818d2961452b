// Helpers that several nodes share. Two rules hold for the whole folder:
// - A shader gets only the paragraphs that define what it uses. So a definition holds no empty
//   line, and comes after those that it uses.
// - A translated graph must compile in Unity, with the built-in pipeline or any version of URP.
//   So the nodes have their own colour conversions and hashes, although URP has the same formulas.

// A colour as it was picked, in the project's colour space.
float3 FromSRGB(float3 picked) { return IsGammaSpace() ? picked : SRGBToLinear(picked); }
float4 FromSRGB(float4 picked) { return float4(FromSRGB(picked.rgb), picked.a); }

// A linear colour, in the project's colour space.
float4 FromLinear(float4 value) { return IsGammaSpace() ? float4(LinearToSRGB(value.rgb), value.a) : value; }

float4 ScreenUV(Inputs IN) { return float4(IN.screenPosition.xy / IN.screenPosition.w, 0, 0); }

float4 TiledScreenUV(Inputs IN)
{
    return float4(frac((ScreenUV(IN).xy * 2 - 1) * float2(_ScreenParams.x / _ScreenParams.y, 1)), 0, 0);
}

float3x3 TangentFrame(Inputs IN) { return float3x3(IN.tangentWS, IN.bitangentWS, IN.normalWS); }

float SineHash(float2 seed) { return frac(sin(dot(seed, float2(12.9898, 78.233))) * 43758.5453); }

// Compilers may assume that no number is NaN, so this looks at the bits.
bool IsNaNNode(float value) { return (asuint(value) & 0x7fffffffu) > 0x7f800000u; }

float InstanceIDNode()
{
    #if UNITY_ANY_INSTANCING_ENABLED || defined(UNITY_INSTANCING_ENABLED)
    return unity_InstanceID;
    #else
    return 0;
    #endif
}
