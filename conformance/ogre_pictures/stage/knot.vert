#version 410
uniform mat4 worldView;
uniform mat4 projection;
in vec4 vertex;
in vec3 normal;
layout(location = 0) out vec3 viewPosition;
layout(location = 1) out vec3 viewNormal;

void main()
{
    viewPosition = (worldView * vertex).xyz;
    viewNormal = mat3(worldView) * normal;
    gl_Position = projection * vec4(viewPosition, 1.0);
}
