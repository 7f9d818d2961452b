// The leaves of a Tree Creator tree.

Shader "Nature/Tree Creator Leaves"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Colour", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _GlossMap ("Gloss (A)", 2D) = "black" {}
        _TranslucencyMap ("Translucency (R)", 2D) = "white" {}
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        _Wind ("Wind (XYZ), turbulence (W)", Vector) = (0, 0, 0, 0)
        _TranslucencyColor ("Translucency colour", Color) = (0, 0, 0, 0)
        _TranslucencyViewDependency ("View dependency", Range(0, 1)) = 0
        _ShadowStrength ("Strength of the sun's shadow", Range(0, 1)) = 0
        [HideInInspector] _TreeInstanceColor ("This tree's tint", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("This tree's size", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashPlaneNormal ("Billboard plane", Vector) = (0, 0, 0, 0)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "TreeLeaf" }
        CGPROGRAM
        #pragma surface Surface TreeLeaf vertex:TreeVertLeaf alphatest:_Cutoff addshadow noforwardadd
        #define LEAVES
        #include "TreeSurface.cginc"
        ENDCG
    }
}
