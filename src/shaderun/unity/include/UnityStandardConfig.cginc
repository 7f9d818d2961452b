// Switches of the Standard model. A shader may define them first.

#ifndef UNITY_STANDARD_CONFIG_INCLUDED
#define UNITY_STANDARD_CONFIG_INCLUDED

// GGX highlights; 0 gives normalised Blinn-Phong.
#if !defined(UNITY_BRDF_GGX)
    #define UNITY_BRDF_GGX 1
#endif

// Diffuse light loses what is reflected: by the strongest channel, or else channel by channel.
#if !defined(UNITY_CONSERVE_ENERGY)
    #define UNITY_CONSERVE_ENERGY 1
#endif
#if !defined(UNITY_CONSERVE_ENERGY_MONOCHROME)
    #define UNITY_CONSERVE_ENERGY_MONOCHROME 1
#endif

// The mipmap level of a reflection probe that holds the roughest reflection
#if !defined(UNITY_SPECCUBE_LOD_STEPS)
    #define UNITY_SPECCUBE_LOD_STEPS 6
#endif
#if !defined(UNITY_SPECCUBE_LOD_EXPONENT)
    #define UNITY_SPECCUBE_LOD_EXPONENT 1.5
#endif

#if !defined(UNITY_SAMPLE_FULL_SH_PER_PIXEL)
    #define UNITY_SAMPLE_FULL_SH_PER_PIXEL 0
#endif
#if !defined(UNITY_TANGENT_ORTHONORMALIZE)
    #define UNITY_TANGENT_ORTHONORMALIZE 0
#endif
#if !defined(UNITY_STANDARD_SIMPLE)
    #define UNITY_STANDARD_SIMPLE 0
#endif

#if SHADER_TARGET < 30
    #undef _PARALLAXMAP
    #undef UNITY_ENABLE_DETAIL_NORMALMAP
    #undef UNITY_SPECCUBE_BLENDING
    #undef UNITY_SPECCUBE_BOX_PROJECTION
    #undef UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS
#endif

// The world position is packed into the tangent frame's w, unless parallax needs that.
#define UNITY_REQUIRE_FRAG_WORLDPOS (!UNITY_STANDARD_SIMPLE)
#ifdef _PARALLAXMAP
    #define UNITY_PACK_WORLDPOS_WITH_TANGENT 0
#else
    #define UNITY_PACK_WORLDPOS_WITH_TANGENT UNITY_REQUIRE_FRAG_WORLDPOS
#endif

#endif
