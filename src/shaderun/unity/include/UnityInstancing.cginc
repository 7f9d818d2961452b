// Instancing and stereo. Each object is drawn with its own uniforms and for one eye, so an
// instanced property is an ordinary uniform and the rest expands to nothing.

#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#if defined(INSTANCING_ON) || defined(PROCEDURAL_INSTANCING_ON)
    static uint unity_InstanceID = 0;
#endif

#define UNITY_INSTANCING_BUFFER_START(group)
#define UNITY_INSTANCING_BUFFER_END(group)
#define UNITY_DEFINE_INSTANCED_PROP(type, property) type property;
#define UNITY_ACCESS_INSTANCED_PROP(group, property) property
#define UNITY_INSTANCING_CBUFFER_SCOPE_BEGIN CBUFFER_START
#define UNITY_INSTANCING_CBUFFER_SCOPE_END CBUFFER_END

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(source)
#define UNITY_TRANSFER_INSTANCE_ID(source, destination)

#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(destination)
#define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(destination)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(source, destination)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(source)

// Shaders that redefine the macros above call these from their own versions.
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(source)
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define DEFAULT_UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(destination)
#define DEFAULT_UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(destination)
#define DEFAULT_UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(source, destination)
#define DEFAULT_UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(source)

#endif
