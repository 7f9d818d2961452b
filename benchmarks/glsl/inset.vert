// URP's shadow caster: it moves away from the light, and inwards where the light grazes it.
uniform vec4 light;  // A direction, or with w = 1 a position.
uniform float inset;
in vec3 POSITION0, NORMAL0;
in mat4 model;

void main()
{
    vec3 world = (model * vec4(POSITION0, 1)).xyz, n = normalize(mat3(model) * NORMAL0);
    vec3 l = normalize(light.xyz - light.w * world);
    gl_Position = viewProjection * vec4(world - inset * (l + (1.0 - saturate(dot(n, l))) * n), 1);
}
