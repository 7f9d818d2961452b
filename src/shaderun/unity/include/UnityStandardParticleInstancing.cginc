// Instanced mesh particles. A scene has no particle systems, so these do nothing.

#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

void vertInstancingSetup() {}
void vertInstancingColor(inout half4 tint) {}
void vertInstancingUVs(float2 uv, out float2 frame) { frame = 0; }
void vertInstancingUVs(float2 uv, out float2 frame, out float3 next) { frame = 0; next = 0; }

#endif
