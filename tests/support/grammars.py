"""Grammars of the languages that we parse, and random sentences of them, whole or damaged.

A rule is a list of alternatives in which ``<name>`` stands for another rule. The first alternative
must lead to an end, since it is the one taken when a sentence has grown deep enough.
"""

import re

HLSL = {
    "start": [
        "<prelude>\n<globals>\nfloat4 main(S s) : COLOR { <locals>\n<statements> return a; }"
    ],
    "prelude": [
        "struct S { float4 p : TEXCOORD0; float2 q : TEXCOORD1; };\nsampler2D t; float4x4 m;\n"
        "#define ONE 1\n#define TWICE(x) ((x) + (x))\n#define GLUE(x, y) x##y\n"
        "float4 f(float4 x, inout float4 y) { y += x; return y; }"
    ],
    "globals": ["", "<global>\n<globals>"],
    "global": [
        "<modifier> <type> <fresh> = <number>;",
        "float2 <fresh>[2] : register(c<digit>), <fresh>;",
        "typedef <type> <fresh>[3];",
        "cbuffer <fresh> { <type> <fresh>; }",
        "struct <fresh> { <type> x; float get() { return 1; } };",
        "void <fresh>(S s, out float4 o, <type> d = 1) { <locals> o = a; <statements> }",
        "#if <condition>\n<globals>\n#elif <condition>\n<globals>\n#else\n<globals>\n#endif",
        "#ifndef <fresh>\n#pragma <fresh>\n<globals>\n#endif",
        "sampler <fresh> = sampler_state { Filter = Linear; };",
        "/* <number> */ // <type>",
    ],
    "condition": ["ONE", "defined(TWICE)", "!<condition>", "(<condition> <compare> <condition>)"],
    "locals": ["float4 a = s.p, b = 1; float4 c[2] = {a, b}; int i = 0;"],
    "statements": ["<statement>", "<statement>\n<statements>", "<statement> <statements>"],
    "statement": [
        "<target> <assign> <value>;",
        "<type> <fresh> = (<value>).x;",
        "{ <statements> }",
        "if (<test>) <statement>",
        "[branch] if (<test>) { <statements> } else <statement>",
        "for (i = 0; i < <digit>; i++) { <exit> <statements> if (<test>) <jump>; }",
        "while (<test>) { <statements> break; }",
        "do { <exit> <statements> } while (<test>);",
        "switch (i) { case 0: case 1: { <statements> } break; default: break; }",
        "if (<test>) discard;",
        "clip(<value>);",
        ";",
    ],
    "jump": ["break", "continue"],
    "exit": ["if (s.q.x > 0) break;"],  # A loop that provably never ends is an error.
    "target": ["a", "b.wzyx", "c[i & 1]", "c[1]", "s.p"],
    "assign": ["=", "+=", "*=", "/="],
    "test": ["i <compare> <digit>", "any(<value> <compare> <value>)", "!(<test>) && <test>"],
    "value": [
        "<target>",
        "(float4)<number>",
        "<value> <operator> <value>",
        "-(<value>)",
        "(<test> ? <value> : <value>)",
        "float4(s.q, <number>, (<value>).y)",
        "TWICE(<value>)",
        "GLUE(satu, rate)(<value>)",
        "lerp(<value>, <value>, <number>)",
        "mul(m, <value>)",
        "tex2Dlod(t, <value>)",
        "f(<value>, <target>)",
        "m[<digit>]",
        "m._m00_m11_m22_m33",
        "(b++)",
    ],
    "operator": ["+", "-", "*", "/", "%"],
    "compare": ["==", "!=", "< ", ">="],
    "modifier": ["", "static", "static const", "uniform"],
    "type": ["float", "half3", "int2", "uint", "bool", "fixed4", "float3x3", "vector<float, 2>"],
    "number": ["1", "0.5", "2.f", "1e-3h", "0x1F", "3u", "true", "ONE"],
    "digit": ["0", "1", "2", "3"],
}

GLSL = {
    "start": ["<prelude>\n<globals>\nvoid main() { <locals>\n<statements> color = a; }"],
    "prelude": [
        "#version 330\n#extension GL_ARB_texture_gather : enable\nprecision highp float;\n"
        "struct S { vec4 p; vec2 q; };\nuniform S s; uniform sampler2D t; uniform mat4 m;\n"
        "in vec4 v; flat in int n; layout(location = 0) out vec4 color;\n"
        "#define ONE 1\n#define TWICE(x) ((x) + (x))\n"
        "vec4 f(vec4 x, inout vec4 y) { y += x; return y; }"
    ],
    "globals": ["", "<global>\n<globals>"],
    "global": [
        "<modifier> <type> <fresh>;",
        "const float[2] <fresh> = float[](<number>, 1.0), <fresh> = float[2](0, 1);",
        "layout(std140) uniform <fresh> { <type> <fresh>[2]; } <fresh>;",
        "in <fresh> { noperspective vec2 <fresh>; };",
        "struct <fresh> { <type> x, y[2]; } <fresh>;",
        "<type> <fresh>(const in float, out <type>[2]);",
        "void <fresh>(out vec4 o) { <locals> o = a; <statements> }",
        "#if <condition>\n<globals>\n#elif <condition>\n<globals>\n#else\n<globals>\n#endif",
        "/* <number> */ // <type>",
    ],
    "condition": ["ONE", "defined(GL_ES)", "!<condition>", "(__VERSION__ <compare> 130)"],
    "locals": ["vec4 a = v, b = s.p; vec4 c[2] = vec4[](a, b); int i = n;"],
    "statements": ["<statement>", "<statement>\n<statements>", "<statement> <statements>"],
    "statement": [
        "<target> <assign> <value>;",
        "{ <type> <fresh>; <statements> }",
        "if (<test>) { <statements> } else <statement>",
        "for (i = 0; i < <digit>; i++) { <statements> if (<test>) <jump>; }",
        "while (<test>) { <statements> break; }",
        "do { <statements> } while (<test>);",
        "switch (i) { case 0: case 1: { <statements> } default: break; }",
        "if (<test>) discard;",
        "i = (i << <digit>) % 3 ^ c.length();",
        ";",
    ],
    "jump": ["break", "continue"],
    "target": ["a", "b.wzyx", "c[i]", "c[1].stpq"],
    "assign": ["=", "+=", "*=", "/="],
    "test": [
        "i <compare> <digit>",
        "any(lessThan(<value>, <value>))",
        "(<value> == <value>)",
        "!(<test>) <logical> <test>",
    ],
    "value": [
        "<target>",
        "vec4(<number>)",
        "<value> <operator> <value>",
        "-(<value>)",
        "(<test> ? <value> : <value>)",
        "vec4(s.q, <number>, <value>)",
        "TWICE(<value>)",
        "mix(<value>, <value>, <number>)",
        "(m * mat4(mat3(m)) * <value>)",
        "textureLod(t, (<value>).xy, <number>)",
        "texelFetch(t, ivec2(gl_FragCoord), i)",
        "f(<value>, <target>)",
        "S(<value>, s.q).p",
        "m[<digit>]",
        "(b++)",
    ],
    "operator": ["+", "-", "*", "/"],
    "logical": ["&&", "||", "^^"],
    "compare": ["==", "!=", "< ", ">="],
    "modifier": ["", "uniform", "mediump"],
    "type": ["float", "vec3", "ivec2", "uint", "mat3x2", "S"],
    "number": ["1.0", "0.5", "2.f", "1e-3", "0x1F", "3u", "ONE"],
    "digit": ["0", "1", "2", "3"],
}

SHADERLAB = {
    "start": ['Shader "A/B" { Properties { <properties> }\n<subshaders>\n<ending> }'],
    "properties": ["", "<attribute> <fresh> <property>\n<properties>"],
    "attribute": ["", "[HDR]", "[Toggle(ON)]", "[Header(A title)] [Space]", "[Enum(A, 0, B, 1)]"],
    "property": [
        '("F", Float) = <number>',
        '("R", Range(<number>, 9)) = <number>',
        '("C", Color) = (<number>, 1, 1, 1)',
        '("V", Vector) = (0, <number>, 0)',
        '("T", 2D) = "white" {}',
        '("T", Cube) = "" {}',
    ],
    "subshaders": ["SubShader { <commands> <passes> }", "Category { <commands> <subshaders> }"],
    "passes": ["<pass>", "<pass>\n<passes>"],
    "pass": [
        'Pass { Name "N" <commands> <program> }',
        "Pass { <commands> Lighting On Material { Diffuse (1, 1, 1, 1) } <textures> }",
        'GrabPass { "_Grab" }',
        "<surface>",
    ],
    "textures": ["", "SetTexture [_T] { constantColor (1, 1, 1, 1) combine <combine> } <textures>"],
    "combine": [
        "texture",
        "previous * texture double, constant",
        "texture lerp (primary) previous",
    ],
    "commands": ["", "<command>\n<commands>", "<command> <commands>"],
    "command": [
        "Cull Off",
        "ZWrite [_Z]",
        "ZTest LEqual",
        "Blend SrcAlpha OneMinusSrcAlpha",
        "Blend One One, Zero One",
        "BlendOp Max",
        "ColorMask RGB",
        "Offset <number>, <number>",
        "LOD 100",
        "Stencil { Ref 1 Comp Equal Pass Replace }",
        'Tags { "Queue" = "Transparent+1" "LightMode" = "ForwardBase" }',
        "Fog { Mode Off }",
        "/* } */",
    ],
    "program": [
        "\nCGPROGRAM\n#pragma vertex v\n#pragma fragment f\n<pragma>\n"
        "float4 v(float4 p : POSITION) : SV_POSITION { return p; }\n"
        "float4 f() : SV_Target { return <number>; }\nENDCG\n"
    ],
    "surface": [
        "\nCGPROGRAM\n#pragma surface s Lambert noforwardadd <option>\n"
        "struct Input { float3 worldPos; };\n"
        "void s(Input i, inout SurfaceOutput o) { o.Albedo = <number>; }\nENDCG\n"
    ],
    "pragma": ["", "#pragma target 3.0", "#pragma shader_feature <fresh>"],
    "option": ["", "noambient", "alpha:fade"],
    "ending": ["", "Fallback Off", 'FallBack "Diffuse"', 'CustomEditor "E"'],
    "number": ["1", "0.5", "-2", ".25"],
}

OGRE_SCRIPT = {
    "start": [
        "abstract pass Base\n{\ndiffuse $colour\n}\n"
        "fragment_program P cg\n{\nsource p.cg\nentry_point main\nprofiles ps_2_0\n"
        "default_params\n{\n<parameters>\n}\n}\nmaterial First\n{\n<techniques>\n}\n<materials>"
    ],
    "materials": ["", "material <fresh><parent>\n{\n<techniques>\n}\n<materials>"],
    "parent": ["", " : First"],
    "techniques": ["technique\n{\n<passes>\n}", "technique <fresh> {\n<passes>\n}\n<techniques>"],
    "passes": [
        "pass\n{\n<attributes>\n}",
        'pass <fresh> : Base {\nset $colour "<colour>"\n<attributes>\n}\n<passes>',
    ],
    "attributes": ["", "<attribute>\n<attributes>", "<attribute> // }\n<attributes>"],
    "attribute": [
        "ambient <colour>",
        "specular <colour> <number>",
        "scene_blend alpha_blend",
        "scene_blend one one_minus_src_colour",
        "depth_write off",
        "alpha_rejection greater 128",
        "cull_hardware none",
        "iteration once_per_light point",
        "fog_override true exp <colour> 0.1 1 2",
        "texture_unit\n{\n<layer>\n<layer>\n}",
        "fragment_program_ref P\n{\n<parameters>\n}",
    ],
    "layer": [
        "texture a.png",
        "tex_address_mode clamp",
        "filtering linear linear point",
        "colour_op_ex modulate src_texture src_manual <colour>",
        "scroll_anim <number> <number>",
        "wave_xform scale_x sine 1 <number> 0 1",
        "anim_texture a.png 3 <number>",
        "env_map spherical",
    ],
    "parameters": ["", "<parameter>\n<parameters>"],
    "parameter": [
        "param_named tint float4 <colour> 1",
        "param_named_auto tint light_diffuse_colour 0",
        "param_indexed 0 float4 <colour> 1",
    ],
    "colour": ["<number> <number> <number>"],
    "number": ["1", "0", "0.5", "1e-1"],
}

_INTRUDERS = [
    *'{}()[]<>"#\\;:,.=-$\n\0\u00a0\ufffd\u00b2\u0663',
    "/*",
    "##",
    "1e999",
    "9" * 30,
    "-1",
]


def sentence(grammar, chance, depth=9):
    count = 0

    def expand(name, room):
        nonlocal count
        if name == "fresh":
            count += 1
            return f"name{count}"
        alternative = chance.choice(grammar[name]) if room > 0 else grammar[name][0]
        return re.sub(r"<(\w+)>", lambda match: expand(match[1], room - 1), alternative)

    return expand("start", depth)


def damaged(text, chance):
    """The text with a few tokens dropped, repeated or replaced, or with its end cut off."""
    pieces = re.findall(r"\w+ *|\W", text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces) + 1)
        other = chance.choice(pieces or [""])
        start, end, new = chance.choice(
            [
                (at, at + 1, []),
                (at, at + 1, [other]),
                (at, at + 1, [other]),
                (at, at, [other]),
                (at, at + chance.randint(0, 1), [chance.choice(_INTRUDERS)]),
                (at, at + chance.choice([5, 20, len(pieces)]), []),
                (at, at, pieces[at : at + 12]),
            ]
        )
        pieces[start:end] = new
    return "".join(pieces)
