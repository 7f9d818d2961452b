#version 410
uniform vec4 toLight;
uniform vec4 lightColour;
layout(location = 0) in vec3 viewPosition;
layout(location = 1) in vec3 viewNormal;
out vec4 colour;

void main()
{
    vec3 albedo = 0.6 + 0.4 * sin(viewPosition * 1.5);
    float diffuse = max(dot(normalize(viewNormal), normalize(toLight.xyz)), 0.0);
    colour = vec4(albedo * (0.25 + diffuse * lightColour.rgb), 1.0);
}
