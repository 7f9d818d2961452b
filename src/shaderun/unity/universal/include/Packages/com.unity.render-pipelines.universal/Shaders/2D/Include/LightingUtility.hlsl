// The 2D renderer draws its lights into one texture for each of four blend styles.
// SHAPE_LIGHT declares a style's texture, its multiplied and added shares, and its masks.

#define SHAPE_LIGHT(style) \
    Texture2D _ShapeLightTexture##style; \
    SamplerState sampler_ShapeLightTexture##style; \
    half2 _ShapeLightBlendFactors##style; \
    half4 _ShapeLightMaskFilter##style, _ShapeLightInvertedFilter##style;

// This is the 2D renderer's macro. The built-in pipeline has another of the same name.
#define SHADOW_COORDS(slot) float2 shadowUV : slot;
