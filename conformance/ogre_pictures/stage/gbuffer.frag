#version 410
uniform float far;
layout(location = 0) in vec3 viewPosition;
layout(location = 1) in vec3 viewNormal;
layout(location = 0) out vec4 normalAndDepth;
layout(location = 1) out vec4 position;

void main()
{
    normalAndDepth = vec4(normalize(viewNormal), length(viewPosition) / far);
    position = vec4(viewPosition, 0.0);
}
