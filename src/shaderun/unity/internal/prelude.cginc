// What every CGPROGRAM starts with.
#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
