// The trunk and branches of a Tree Creator tree.

Shader "Nature/Tree Creator Bark"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _GlossMap ("Gloss (A)", 2D) = "black" {}
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
        _Wind ("Wind (XYZ), turbulence (W)", Vector) = (0, 0, 0, 0)
        [HideInInspector] _TreeInstanceColor ("This tree's tint", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("This tree's size", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashPlaneNormal ("Billboard plane", Vector) = (0, 0, 0, 0)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "TreeBark" }
        CGPROGRAM
        #pragma surface Surface BlinnPhong vertex:TreeVertBark addshadow
        #include "TreeSurface.cginc"
        ENDCG
    }
}
