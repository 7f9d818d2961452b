// Instancing is as in the built-in pipeline. Entities Graphics (DOTS) is left out.

#ifndef SHADERUN_URP_INSTANCING_INCLUDED
#define SHADERUN_URP_INSTANCING_INCLUDED

#include "UnityInstancing.cginc"

#if defined(UNITY_INSTANCING_ENABLED) || defined(UNITY_PROCEDURAL_INSTANCING_ENABLED)
    #define UNITY_ANY_INSTANCING_ENABLED 1
#else
    #define UNITY_ANY_INSTANCING_ENABLED 0
#endif

// A pass for the editor's picking declares _SelectionID itself.
#define unity_SelectionID _SelectionID

#define UNITY_DOTS_INSTANCING_START(group)
#define UNITY_DOTS_INSTANCING_END(group)
#define UNITY_DOTS_INSTANCED_PROP(type, property)
#define UNITY_ACCESS_DOTS_INSTANCED_PROP(type, property) property
#define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, property) property
#define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_CUSTOM_DEFAULT(type, property, otherwise) property
#define UNITY_ACCESS_DOTS_AND_TRADITIONAL_INSTANCED_PROP(type, group, property) \
    UNITY_ACCESS_INSTANCED_PROP(group, property)

#endif
