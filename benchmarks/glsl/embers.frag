// The embers graph: Voronoi cells that glow and tilt the normal, under URP's model for one sun.
uniform float _Density;
uniform vec4 _Glow, _Rock;
in vec2 uv;
in vec3 world, normal;
out vec4 result;

vec2 cellHash(vec2 cell)
{
    uvec2 key = uvec2(ivec2(cell));
    uint salted = key.y ^ 0x41c64e6du, product = (key.x + salted) * salted;
    uint first = (product ^ (product >> 5)) * 0x27d4eb2du;
    return vec2(uvec2(first, salted ^ (first << 3)) >> 8) / 16777215.0;
}

float voronoi(vec2 position)
{
    float nearest = 64.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
        {
            vec2 angles = 6.0 * cellHash(floor(position) + vec2(x, y));
            vec2 site = vec2(x, y) + 0.5 + 0.5 * vec2(sin(angles.y), cos(angles.x));
            vec2 away = site - fract(position);
            nearest = min(nearest, dot(away, away));
        }
    return sqrt(nearest);
}

void main()
{
    float height = voronoi(uv * vec2(2, 1) * _Density);
    vec3 n = normalize(normal), v = normalize(eye - world), h = normalize(toSun + v);
    vec3 alongX = cross(dFdy(world), n), alongY = cross(n, dFdx(world));
    n = normalize(n + 0.02 * (dFdx(height) * alongX + dFdy(height) * alongY) / dot(dFdx(world), alongX));

    const float roughness = 0.45 * 0.45, squared = roughness * roughness;
    float nh = saturate(dot(n, h)), lh = saturate(dot(toSun, h)), edge = 1.0 - saturate(dot(n, v));
    float d = nh * nh * (squared - 1.0) + 1.00001;
    float highlight = squared / (d * d * max(0.1, lh * lh) * (4.0 * roughness + 2.0));
    vec3 diffuse = 0.96 * _Rock.rgb;
    vec3 color = ambient * (diffuse + mix(0.04, 0.59, edge * edge * edge * edge) / (squared + 1.0));
    color += lightColor * (diffuse + 0.04 * highlight) * saturate(dot(n, toSun));
    result = vec4(color + _Glow.rgb * smoothstep(0.35, 0.95, height), 1);
}
