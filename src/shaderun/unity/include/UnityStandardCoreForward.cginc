// The entry points that Standard's forward passes name.

#ifndef UNITY_STANDARD_CORE_FORWARD_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_INCLUDED

#include "UnityStandardCore.cginc"

VertexOutputForwardBase vertBase(VertexInput v) { return vertForwardBase(v); }
VertexOutputForwardAdd vertAdd(VertexInput v) { return vertForwardAdd(v); }
float4 fragBase(VertexOutputForwardBase from) : SV_Target { return fragForwardBase(from); }
float4 fragAdd(VertexOutputForwardAdd from) : SV_Target { return fragForwardAdd(from); }

#endif
