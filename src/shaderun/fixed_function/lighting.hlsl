// Blinn-Phong lighting in world space, with a local viewer.

float3 eyePosition;

#ifdef LIGHTS

float4 materialAmbient;
float4 materialDiffuse;
float4 materialSpecular;
float4 materialEmissive;
float materialShininess;  // The exponent itself.
float3 ambientLight;

#if LIGHTS > 0
float3 lightPosition[LIGHTS];  // Of a directional light: the unit vector toward it.
float3 lightDiffuse[LIGHTS];
float3 lightSpecular[LIGHTS];
float4 lightAttenuation[LIGHTS];  // The range, then the constant, linear and quadratic terms.
float3 lightDirection[LIGHTS];  // The unit vector along a spot light's axis.
// With c the cosine of the angle from the axis, the light is saturate(c * y + z) where c >= x,
// and nothing elsewhere; it is squared if w is 1. A point light has (-2, 0, 1, 0).
float4 lightCone[LIGHTS];
#endif

#ifdef AMBIENT_FROM_VERTEX
#define materialAmbient vertexColor
#endif
#ifdef DIFFUSE_FROM_VERTEX
#define materialDiffuse vertexColor
#endif
#ifdef SPECULAR_FROM_VERTEX
#define materialSpecular vertexColor
#endif
#ifdef EMISSIVE_FROM_VERTEX
#define materialEmissive vertexColor
#endif

#if LIGHTS > 0
// The share of a point or spot light that reaches a point.
float falloff(int light, float3 toLight, float distanceToLight)
{
    float4 terms = lightAttenuation[light];
    float4 cone = lightCone[light];
    float cosine = -dot(toLight, lightDirection[light]);
    float attenuation = 1 / (terms.y + distanceToLight * (terms.z + distanceToLight * terms.w));
    bool reached = distanceToLight <= terms.x && cosine >= cone.x;
    float spot = saturate(cosine * cone.y + cone.z);
    return reached ? attenuation * spot * lerp(1, spot, cone.w) : 0;
}

void add_light(
    int light, float3 position, float3 normal, inout float3 diffuse, inout float3 specular)
{
    float3 toLight = lightPosition[light];
    float strength = 1;
    if (light >= DIRECTIONAL_LIGHTS)
    {
        float distanceToLight = distance(toLight, position);
        toLight = (toLight - position) / distanceToLight;
        strength = falloff(light, toLight, distanceToLight);
    }
    float facing = dot(normal, toLight);
    diffuse += lightDiffuse[light] * (strength * max(facing, 0));
#if HIGHLIGHTS
    float3 halfway = normalize(toLight + normalize(eyePosition - position));
    float highlight = pow(max(dot(normal, halfway), 1e-20), materialShininess);
    specular += lightSpecular[light] * (facing > 0 ? strength * highlight : 0);
#endif
}
#endif

void compute_lighting(
    float3 position, float3 normal, float4 vertexColor, out float4 primary, out float4 specular)
{
    float3 diffuseLight = 0;
    float3 specularLight = 0;
#if LIGHTS > 0
    [unroll] for (int light = 0; light < LIGHTS; light++)
        add_light(light, position, normal, diffuseLight, specularLight);
#endif
    float3 color = materialEmissive.rgb + materialAmbient.rgb * ambientLight
        + materialDiffuse.rgb * diffuseLight;
    float3 highlights = materialSpecular.rgb * specularLight;
    primary = saturate(float4(color, materialDiffuse.a));
    specular = float4(saturate(highlights), 0);
}

#endif
