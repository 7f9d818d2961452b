// What the forward passes of particles share. Include it after the material's properties.

#ifndef SHADERUN_PARTICLE_PASS_INCLUDED
#define SHADERUN_PARTICLE_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl"

VaryingsParticle shaderun_ParticleVertex(AttributesParticle vertex)
{
    SHADERUN_BEGIN_VERTEX(VaryingsParticle, vertex);
    VertexPositionInputs positions = GetVertexPositionInputs(vertex.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(vertex.normalOS, vertex.tangentOS);
    result.clipPos = positions.positionCS;
    result.positionWS.xyz = positions.positionWS;
    SHADERUN_SEND_STREAMS(result, vertex);
    SHADERUN_SEND_PARTICLE_FRAME(result, axes, GetWorldSpaceNormalizeViewDir(positions.positionWS));
#ifndef SHADERUN_UNLIT_PARTICLES
    result.vertexSH = SampleSHVertex(axes.normalWS);
#endif
#ifdef SHADERUN_PARTICLE_ON_SCREEN
    result.projectedPosition = positions.positionNDC;
#endif
#ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    result.shadowCoord = GetShadowCoord(positions);
#endif
    return result;
}

void InitializeInputData(VaryingsParticle from, half3 normalTS, out InputData pixel)
{
    float3 view = SafeNormalize(SHADERUN_PARTICLE_VIEW(from));
    pixel = shaderun_Pixel(
        from.clipPos, from.positionWS.xyz, SHADERUN_PARTICLE_NORMAL(from, normalTS), view);
    pixel.bakedGI = SampleSHPixel(from.vertexSH, pixel.normalWS);
#ifdef _NORMALMAP
    pixel.tangentToWorld = SHADERUN_SENT_FRAME(from);
#endif
    pixel.shadowCoord = SHADERUN_SHADOW_COORD(from);
}

// `Read` makes a surface from a ParticleParams, and `Shade` lights it.
#define SHADERUN_PARTICLE_PROGRAM(Name, Read, Shade) \
    half4 Name(VaryingsParticle from) : SV_Target \
    { \
        SHADERUN_BEGIN_FRAGMENT(from); \
        ParticleParams particle; \
        SurfaceData surface; \
        InputData pixel; \
        InitParticleParams(from, particle); \
        Read(particle, surface); \
        InitializeInputData(from, surface.normalTS, pixel); \
        return shaderun_OutputColor(Shade(pixel, surface), pixel.fogCoord, _Surface); \
    }

#endif
