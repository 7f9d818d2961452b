// What a texture stage can do: read its texture, and combine up to three colours.

#define SAMPLER_TEX_2D sampler2D
#define SAMPLER_TEX_3D sampler3D
#define SAMPLER_TEX_CUBE samplerCUBE

float4 read_tex_2d(sampler2D map, float4 at) { return tex2D(map, at.xy); }
float4 read_tex_3d(sampler3D map, float4 at) { return tex3D(map, at.xyz); }
float4 read_tex_cube(samplerCUBE map, float4 at) { return texCUBE(map, at.xyz); }

float4 replace(float4 a) { return a; }
float4 modulate(float4 a, float4 b) { return a * b; }
float4 add(float4 a, float4 b) { return a + b; }
float4 add_signed(float4 a, float4 b) { return a + b - 0.5; }
float4 add_smooth(float4 a, float4 b) { return a + b - a * b; }
float4 subtract(float4 a, float4 b) { return a - b; }
float4 dot3(float4 a, float4 b) { return dot(a.rgb * 2 - 1, b.rgb * 2 - 1); }
float4 interpolate(float4 a, float4 b, float4 c) { return lerp(b, a, c); }
float4 multiply_add(float4 a, float4 b, float4 c) { return a * b + c; }
float4 multiply_add_signed(float4 a, float4 b, float4 c) { return a * b + c - 0.5; }
float4 multiply_subtract(float4 a, float4 b, float4 c) { return a * b - c; }
