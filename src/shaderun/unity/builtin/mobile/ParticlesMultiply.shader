// Untinted particles that darken.

Shader "Mobile/Particles/Multiply"
{
    Properties
    {
        _MainTex ("Colour", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        UsePass "Legacy Shaders/Particles/Multiply/MULTIPLY"
    }
}
