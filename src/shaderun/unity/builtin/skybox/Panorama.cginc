// `SampleSky` for a sky in one texture.

#include "SkyboxPass.cginc"

sampler2D _MainTex;
float4 _MainTex_TexelSize;
float _ImageType, _MirrorOnBack, _Layout;

#ifdef _MAPPING_6_FRAMES_LAYOUT
float3 SampleSky(float3 d)
{
    // Faces are numbered +X, -X, +Y, -Y, +Z, -Z, and `across` runs from -1 to 1 over one.
    float3 extent = abs(d);
    float major = max(extent.x, max(extent.y, extent.z));
    int axis = major == extent.x ? 0 : major == extent.y ? 1 : 2;
    float side = sign(d[axis]);
    int face = 2 * axis + (side < 0);
    float2 across = axis == 0 ? float2(-side * d.z, d.y)
        : axis == 1 ? float2(d.x, -side * d.z) : float2(side * d.x, d.y);

    const float2 inCross[6] = {2, 1,  0, 1,  1, 2,  1, 0,  1, 1,  3, 1};
    float aspect = _MainTex_TexelSize.z / _MainTex_TexelSize.w;
    float2 grid = {4, 3}, cell = inCross[face];
    if (aspect > 3 || aspect < 0.5)
    {
        grid = aspect > 1 ? float2(6, 1) : float2(1, 6);
        cell = aspect > 1 ? float2(face, 0) : float2(0, 5 - face);
    }
    else if (aspect <= 1)  // An upright cross has -Z at the bottom, upside down.
    {
        grid = float2(3, 4);
        cell = face == 5 ? float2(1, 0) : cell + float2(0, 1);
        across *= face == 5 ? -1 : 1;
    }
    float2 limit = 1 - grid * _MainTex_TexelSize.xy;
    float2 uv = (cell + 0.5 + 0.5 * clamp(across / major, -limit, limit)) / grid;
    return tex2Dlod(_MainTex, float4(uv, 0, 0)).rgb;  // Smaller levels mix neighbouring faces.
}
#else
float3 SampleSky(float3 d)
{
    float2 uv = {0.5 - atan2(d.z, d.x) / UNITY_TWO_PI, 1 - acos(normalize(d).y) / UNITY_PI};
    bool uncovered = _ImageType && !_MirrorOnBack && uv.x > 0.5;
    uv.x *= _ImageType ? 2 : 1;

    // u jumps by 1 at the seam. Taking that out of the derivatives keeps the right mipmap level.
    float4 steps = {ddx(uv), ddy(uv)};
    steps -= round(steps);
    float2 eye = _Layout == 1 ? float2(0.5, 1) : _Layout ? float2(1, 0.5) : 1;
    uv = float2(frac(uv.x), uv.y) * eye + float2(0, 1 - eye.y);
    return uncovered ? 0 : tex2Dgrad(_MainTex, uv, steps.xy * eye, steps.zw * eye).rgb;
}
#endif
