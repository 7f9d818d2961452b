// `SampleSky` for a sky of six separate textures. Front is +Z, and the one named left is at +X.

sampler2D _FrontTex, _BackTex, _LeftTex, _RightTex, _UpTex, _DownTex;

// `direction` is in the face's own axes: right, up and into the texture.
float3 Face(sampler2D face, float3 direction)
{
    return tex2D(face, 0.5 + 0.5 * direction.xy / direction.z).rgb;
}

float3 SampleSky(float3 d)
{
    float3 extent = abs(d);
    if (extent.y >= max(extent.x, extent.z))
        return d.y > 0 ? Face(_UpTex, float3(d.x, -d.z, d.y)) : Face(_DownTex, float3(d.xz, -d.y));
    if (extent.x >= extent.z)
        return d.x > 0 ? Face(_LeftTex, float3(-d.z, d.yx)) : Face(_RightTex, float3(d.zy, -d.x));
    return d.z > 0 ? Face(_FrontTex, d) : Face(_BackTex, float3(-d.x, d.y, -d.z));
}
