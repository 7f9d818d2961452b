// The programs of the Standard shader, and their steps, which other shaders rearrange.
// The formulas are from Unity's MIT-licensed built-in shaders; see NOTICE.

#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "ShaderunCommon.cginc"
#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"

#include "UnityStandardCore/Steps.cginc"
#include "UnityStandardCore/Programs.cginc"

#endif
