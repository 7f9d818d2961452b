// Copies a texture over the whole target. Row 0 of the one becomes row 0 of the other.

sampler2D source;

float4 place(float2 corner : POSITION, out float2 uv : TEXCOORD0) : SV_POSITION
{
    uv = corner;
    return float4(2 * corner.x - 1, 1 - 2 * corner.y, 0, 1);
}

float4 copy(float2 uv : TEXCOORD0) : SV_Target
{
    return tex2D(source, uv);
}
