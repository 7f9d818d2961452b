// The platform's capabilities, and the macros that make shaders portable between platforms.
// SHADERUN_BUILD marks a variant that is only checked.
//
// Names that start with `shaderun_` or `SHADERUN_`, here and in the other headers, are private.
// All others are Unity's public names, include guards too, since shaders test them.

#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

// Conventions and capabilities

#if defined(SHADER_API_GLCORE) || defined(SHADER_API_GLES3) || defined(SHADER_API_GLES)
    #define UNITY_NEAR_CLIP_VALUE (-1.0)
#else
    #define UNITY_REVERSED_Z 1
    #define UNITY_UV_STARTS_AT_TOP 1
    #define UNITY_NEAR_CLIP_VALUE 1.0
#endif
#ifndef SHADER_API_D3D11
    #define UNITY_COMPILER_HLSLCC
#endif
#ifndef SHADER_API_GLES
    #define UNITY_CAN_COMPILE_TESSELLATION 1
    #define UNITY_SUPPORT_DEPTH_FETCH 1
#endif
#if defined(SHADER_API_GLES3) || defined(SHADER_API_GLES)
    #define UNITY_ALLOWED_MRT_COUNT 4
    #define UNITY_USE_RGBA_FOR_POINT_SHADOWS
#else
    #define UNITY_ALLOWED_MRT_COUNT 8
    #if SHADER_TARGET >= 30
        #define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
    #endif
#endif
#ifdef SHADER_API_MOBILE
    #define UNITY_SM40_PLUS_PLATFORM 0
#else
    #define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#endif
#define UNITY_COMPILER_HLSL
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define SHADOWS_NATIVE
#define UNITY_FIXED_IS_HALF 1

// How far a phone's screen is turned, in quarters. It is upright here.
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_0 0
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_90 1
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_180 2
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_270 3
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_0

// Single-pass stereo that draws each eye to a layer of a texture array
#if defined(SHADERUN_BUILD) && defined(STEREO_INSTANCING_ON)
    #define UNITY_STEREO_INSTANCING_ENABLED
    #define SHADERUN_LAYERED_STEREO
#elif defined(SHADERUN_BUILD) && defined(STEREO_MULTIVIEW_ON)
    #define UNITY_STEREO_MULTIVIEW_ENABLED
    #define SHADERUN_LAYERED_STEREO
#endif

// Keywords of older Unity releases, derived from the current ones

#ifndef LIGHTMAP_ON
    #define LIGHTMAP_OFF 1
#endif
#ifndef DYNAMICLIGHTMAP_ON
    #define DYNAMICLIGHTMAP_OFF 1
#endif
#ifndef DIRLIGHTMAP_COMBINED
    #define DIRLIGHTMAP_OFF 1
#endif
#ifdef UNITY_COLORSPACE_GAMMA
    #define UNITY_NO_LINEAR_COLORSPACE 1
#endif
#ifdef UNITY_HDR_ON
    #define HDR_LIGHT_PREPASS_ON 1
#endif

// Declarations, semantics and attributes

#define CBUFFER_START(title) cbuffer title {
#define CBUFFER_END };
#define GLOBAL_CBUFFER_START CBUFFER_START
#define GLOBAL_CBUFFER_END CBUFFER_END
#define CBUFFER_START_WITH_BINDING(title, group, slot) CBUFFER_START(title)
#define DECL_WITH_BINDING(type, variable, group, slot) type variable
#define SAMPLER_UNIFORM
#define UNITY_REQUIRE_ADVANCED_BLEND(equation)
#define UNITY_INITIALIZE_OUTPUT(layout, variable) variable = (layout)0;

#define UNITY_POSITION(member) float4 member : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define WPOS VPOS
#define FOGC FOG
#define SV_Depth DEPTH
#define SV_Target COLOR
#define SV_Target0 COLOR0
#define SV_Target1 COLOR1
#define SV_Target2 COLOR2
#define SV_Target3 COLOR3

#define UNITY_BRANCH [branch]
#define UNITY_FASTOPT [fastopt]
#define UNITY_FLATTEN [flatten]
#define UNITY_LOOP [loop]
#define UNITY_UNROLL [unroll]
#define UNITY_domain domain
#define UNITY_outputcontrolpoints outputcontrolpoints
#define UNITY_outputtopology outputtopology
#define UNITY_partitioning partitioning
#define UNITY_patchconstantfunc patchconstantfunc

// A precision on a texture's type means nothing here: every read gives 32-bit floats.

#define sampler1D_float sampler1D
#define sampler2D_float sampler2D
#define sampler3D_float sampler3D
#define samplerCUBE_float samplerCUBE
#define Texture2D_float Texture2D
#define Texture2DArray_float Texture2DArray
#define Texture2DMS_float Texture2DMS
#define Texture3D_float Texture3D
#define TextureCube_float TextureCube
#define TextureCubeArray_float TextureCubeArray
#define sampler1D_half sampler1D_float
#define sampler2D_half sampler2D_float
#define sampler3D_half sampler3D_float
#define samplerCUBE_half samplerCUBE_float
#define Texture2D_half Texture2D_float
#define Texture2DArray_half Texture2DArray_float
#define Texture2DMS_half Texture2DMS_float
#define Texture3D_half Texture3D_float
#define TextureCube_half TextureCube_float
#define TextureCubeArray_half TextureCubeArray_float

#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTbias tex2Dbias
#define texRECTlod tex2Dlod
#define texRECTproj tex2Dproj

// Texture objects. The sampler of a texture `map` is named `sampler##map`; the _SAMPLER forms
// use the sampler of another texture, `owner`.

#define SHADERUN_TEXTURE(type, map) type map; SamplerState sampler##map
#define SHADERUN_TEXTURE_PARAMETER(type, map) type map, SamplerState sampler##map
#define SHADERUN_SAMPLE_WITH(map, owner, coord) map.Sample(sampler##owner, coord)
#define SHADERUN_SAMPLE_LOD_WITH(map, owner, coord, level) \
    map.SampleLevel(sampler##owner, coord, level)
#define SHADERUN_SAMPLE(map, coord) SHADERUN_SAMPLE_WITH(map, map, coord)
#define SHADERUN_SAMPLE_LOD(map, coord, level) SHADERUN_SAMPLE_LOD_WITH(map, map, coord, level)

#define UNITY_DECLARE_TEX2D(map) SHADERUN_TEXTURE(Texture2D, map)
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER(map) Texture2D map
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(map) Texture2D<int4> map
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(map) Texture2D<uint4> map
#define UNITY_SAMPLE_TEX2D SHADERUN_SAMPLE
#define UNITY_SAMPLE_TEX2D_LOD SHADERUN_SAMPLE_LOD
#define UNITY_SAMPLE_TEX2D_SAMPLER SHADERUN_SAMPLE_WITH
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD SHADERUN_SAMPLE_LOD_WITH

#define UNITY_DECLARE_TEX3D(map) SHADERUN_TEXTURE(Texture3D, map)
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_NOSAMPLER(map) Texture3D map
#define UNITY_SAMPLE_TEX3D SHADERUN_SAMPLE
#define UNITY_SAMPLE_TEX3D_LOD SHADERUN_SAMPLE_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER SHADERUN_SAMPLE_WITH
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD SHADERUN_SAMPLE_LOD_WITH

#define UNITY_DECLARE_TEXCUBE(map) SHADERUN_TEXTURE(TextureCube, map)
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(map) TextureCube map
#define UNITY_ARGS_TEXCUBE(map) SHADERUN_TEXTURE_PARAMETER(TextureCube, map)
#define UNITY_PASS_TEXCUBE(map) map, sampler##map
#define UNITY_PASS_TEXCUBE_SAMPLER(map, owner) map, sampler##owner
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(map, owner, level) map, sampler##owner, level
#define UNITY_ARGS_TEXCUBE_NOSAMPLER UNITY_DECLARE_TEXCUBE_NOSAMPLER
#define UNITY_PASS_TEXCUBE_NOSAMPLER(map) map
#define UNITY_SAMPLE_TEXCUBE SHADERUN_SAMPLE
#define UNITY_SAMPLE_TEXCUBE_LOD SHADERUN_SAMPLE_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER SHADERUN_SAMPLE_WITH
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD SHADERUN_SAMPLE_LOD_WITH
#define SampleCubeReflection SHADERUN_SAMPLE_LOD

#define UNITY_DECLARE_TEX2DARRAY(map) SHADERUN_TEXTURE(Texture2DArray, map)
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(map) Texture2DArray map
#define UNITY_DECLARE_TEX2DARRAY_MS(map) SHADERUN_TEXTURE(Texture2DMSArray<float>, map)
#define UNITY_DECLARE_TEX2DARRAY_MS_NOSAMPLER(map) Texture2DArray<float> map
#define UNITY_ARGS_TEX2DARRAY(map) SHADERUN_TEXTURE_PARAMETER(Texture2DArray, map)
#define UNITY_PASS_TEX2DARRAY UNITY_PASS_TEXCUBE
#define UNITY_ARGS_TEX2DARRAY_NOSAMPLER UNITY_DECLARE_TEX2DARRAY_NOSAMPLER
#define UNITY_PASS_TEX2DARRAY_NOSAMPLER(map) map
#define UNITY_SAMPLE_TEX2DARRAY SHADERUN_SAMPLE
#define UNITY_SAMPLE_TEX2DARRAY_LOD SHADERUN_SAMPLE_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER SHADERUN_SAMPLE_WITH
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD SHADERUN_SAMPLE_LOD_WITH

#define UNITY_DECLARE_TEXCUBEARRAY(map) SHADERUN_TEXTURE(TextureCubeArray, map)
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(map) TextureCubeArray map
#define UNITY_ARGS_TEXCUBEARRAY(map) SHADERUN_TEXTURE_PARAMETER(TextureCubeArray, map)
#define UNITY_PASS_TEXCUBEARRAY UNITY_PASS_TEXCUBE
#define UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER
#define UNITY_PASS_TEXCUBEARRAY_NOSAMPLER(map) map
#define UNITY_SAMPLE_TEXCUBEARRAY SHADERUN_SAMPLE
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD SHADERUN_SAMPLE_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER SHADERUN_SAMPLE_WITH
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD SHADERUN_SAMPLE_LOD_WITH

// Shadow maps. The last component of `coord` is the depth to compare with.

#define SHADERUN_COMPARE(map, coord, depth) map.SampleCmpLevelZero(sampler##map, coord, depth)
#define UNITY_DECLARE_SHADOWMAP(map) Texture2D map; SamplerComparisonState sampler##map
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(map) TextureCube map; SamplerComparisonState sampler##map
#define UNITY_SAMPLE_SHADOW(map, coord) SHADERUN_COMPARE(map, (coord).xy, (coord).z)
#define UNITY_SAMPLE_SHADOW_PROJ(map, coord) UNITY_SAMPLE_SHADOW(map, (coord).xyz / (coord).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(map, coord) SHADERUN_COMPARE(map, (coord).xyz, (coord).w)

// Textures that cover the screen

#ifdef SHADERUN_LAYERED_STEREO
    #define SHADERUN_AT_EYE(uv) float3(uv, unity_StereoEyeIndex)
    #define UNITY_DECLARE_DEPTH_TEXTURE UNITY_DECLARE_TEX2DARRAY
    #define UNITY_DECLARE_DEPTH_TEXTURE_MS UNITY_DECLARE_TEX2DARRAY_MS
    #define UNITY_DECLARE_SCREENSPACE_TEXTURE UNITY_DECLARE_TEX2DARRAY
    #define SAMPLE_RAW_DEPTH_TEXTURE(map, coord) SHADERUN_SAMPLE(map, SHADERUN_AT_EYE((coord).xy))
    #define SAMPLE_RAW_DEPTH_TEXTURE_LOD(map, coord) \
        SHADERUN_SAMPLE_LOD(map, SHADERUN_AT_EYE((coord).xy), (coord).w)
    #define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(map, coord) \
        SAMPLE_RAW_DEPTH_TEXTURE(map, (coord).xy / (coord).w)
#else
    #define UNITY_DECLARE_DEPTH_TEXTURE(map) sampler2D map
    #define UNITY_DECLARE_DEPTH_TEXTURE_MS(map) Texture2DMS<float> map;
    #define UNITY_DECLARE_SCREENSPACE_TEXTURE(map) sampler2D map;
    #define SAMPLE_RAW_DEPTH_TEXTURE tex2D
    #define SAMPLE_RAW_DEPTH_TEXTURE_LOD tex2Dlod
    #define SAMPLE_RAW_DEPTH_TEXTURE_PROJ tex2Dproj
#endif
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP UNITY_DECLARE_DEPTH_TEXTURE
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE SAMPLE_RAW_DEPTH_TEXTURE
#define UNITY_SAMPLE_SCREEN_SHADOW SAMPLE_DEPTH_TEXTURE_PROJ
#define SAMPLE_DEPTH_TEXTURE(map, coord) SAMPLE_RAW_DEPTH_TEXTURE(map, coord).x
#define SAMPLE_DEPTH_TEXTURE_LOD(map, coord) SAMPLE_RAW_DEPTH_TEXTURE_LOD(map, coord).x
#define SAMPLE_DEPTH_TEXTURE_PROJ(map, coord) SAMPLE_RAW_DEPTH_TEXTURE_PROJ(map, coord).x
#define SAMPLE_DEPTH_CUBE_TEXTURE(map, coord) texCUBE(map, coord).x
#define UNITY_SAMPLE_DEPTH(texel) (texel).x
#define UNITY_PROJ_COORD(coord) coord

// Where one-channel textures keep their value

#define UNITY_ALPHA_CHANNEL a
#define UNITY_ATTEN_CHANNEL r
#define UNITY_SAMPLE_1CHANNEL(map, coord) tex2D(map, coord).UNITY_ALPHA_CHANNEL

#endif
