"""ShaderLab as people write it, and as they get it wrong."""

import random

import pytest

from shaderun.diagnostics import Error, Source
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.shader import Shader
from shaderun.unity.shaderlab import parse, tree
from shaderun.unity.shaderlab.parser import MAX_BLOCKS, MAX_CATEGORY_DEPTH, MAX_PROGRAMS
from tests.support.failures import first_error

EVERYTHING = """\ufeff// A comment with Shader "Not/This"
SHADER "Group/Name" {
  properties {
    [Header(Look #1, feel and 'more')] [Space]
    [HDR]_Color("Tint", color) = (1, .5, 0)
    _Amount ("How much", Range(-1, 2.)) = -.25
    _Count\xa0("", Int) = 3
    _Way ("", Vector) = (1e1, +2, 3f, 4);
    _Sky ("", CUBE) = "" { TexGen CubeReflect }
    _MainTex ("", 2D) = "white"
  }
  #LINE 12
  CGINCLUDE /* ENDCG */ shared ENDCG
  Category {
    Tags { "Queue" = "Transparent+1", "LightMode"="ForwardBase" }
    cull off Blend SrcAlpha One, [_From] Zero
    SubShader {
      LOD 100
      ZTest GEqual Offset -1, [_Units] ColorMask RB -1
      Stencil { Ref 3 Comp equal PassBack IncrWrap }
      GrabPass { "_Behind" }
      UsePass "Other/PASS"
      Pass {
        Name "First" Cull Front Blend 1 One One
        Material { Diffuse [_Color] Shininess 0.5 } Lighting On AlphaTest Greater [_Amount]
        Fog { Mode Off } BindChannels { Bind "texcoord1", texcoord0 }
        SetTexture [_MainTex] {
          constantColor (0, 0, 0, [_Amount])
          combine one - texture alpha * primary +- constant DOUBLE, texture lerp(constant) previous
        }
      }
      Pass { GpuProgramID 7 HLSLPROGRAM own ENDHLSL }
    }
  }
  Dependency "A" = "B" CustomEditor "Editor" FallBack "Diffuse", 1
}"""


def parsed(text):
    return parse(Source("Test.shader", text))


def test_properties():
    properties = parsed(EVERYTHING).properties
    assert {name: (each.type, each.default) for name, each in properties.items()} == {
        "_Color": ("color", (1, 0.5, 0, 1)),
        "_Amount": ("float", (-0.25,)),
        "_Count": ("float", (3,)),
        "_Way": ("vector", (10, 2, 3, 4)),
        "_Sky": ("cube", ""),
        "_MainTex": ("2d", "white"),
    }
    assert properties["_Amount"].range == (-1, 2)
    assert [each.name for each in properties["_Color"].attributes] == ["header", "space", "hdr"]


def test_a_label_may_run_over_several_lines():
    text = 'Shader "A" { Properties { _A ("one\n  two", Vector, 2) = (1, 2) _B ("", Float) = 3 } }'
    first, second = parsed(text).properties.values()
    assert (first.label, first.default, second.span.line) == ("one\n  two", (1, 2, 0, 1), 2)


def test_structure():
    file = parsed(EVERYTHING)
    grab, link, _, program = file.subshaders[0].blocks
    assert (file.name, file.fallback.name, file.warnings) == ("Group/Name", "Diffuse", ())
    assert file.includes[0].text.text == " /* ENDCG */ shared "
    assert (grab.texture, link.name) == ("_Behind", "Other/PASS")
    assert (program.program.language, program.program.text.text) == ("HLSL", " own ")


def test_state_and_tags_are_inherited_and_overridden():
    first, second = parsed(EVERYTHING).subshaders[0].blocks[2:]
    assert (first.state["cull"], second.state["cull"]) == ((1,), (0,))
    assert first.tags == {"queue": "transparent+1", "lightmode": "forwardbase"}
    assert first.state["blend.source"] == (5,)  # `Blend 1` is for a second target.
    assert first.state["blend.alpha_source"].name == "_From"
    assert first.state["color_mask"] == (8 + 2,)
    assert first.state["stencil.back.pass"] == (6,)
    assert "stencil.front.pass" not in first.state


def test_a_command_affects_only_the_programs_after_it():
    text = 'Shader "" { SubShader { CGPROGRAM ENDCG Cull Front CGPROGRAM ENDCG } }'
    assert [each.state for each in parsed(text).subshaders[0].blocks] == [{}, {"cull": (1,)}]


def test_combiners():
    stage = parsed(EVERYTHING).subshaders[0].blocks[2].textures[0]
    sources = tree.Operand("texture", True, True), tree.Operand("primary"), tree.Operand("constant")
    assert stage.color == tree.Combination("*+-", sources, 2)
    assert stage.alpha.operators == "lerp"
    assert stage.constant[3].name == "_Amount"


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ('Shader "A" { SubShader { Pass { ZWirte Off } } }', "ZWirte", "did you mean 'ZWrite'"),
        ('Shader "A" { SubShader { Blend SrcAlfa One } }', "SrcAlfa", "did you mean 'SrcAlpha'"),
        ('Shader "A" { Properties { _A ("", Colour) = 1 } }', "Colour", "did you mean 'Color'"),
        ('Shader "A" { Properties { _A ("", 2D) = 1 } }', "1", "double quotes"),
        ('Shader "A" { SubShader { Pass { CGPROGRAM } } }', "CGPROGRAM", "has no ENDCG"),
        ('Shader "A" { SubShader { Pass { } }', "{", "never closed"),
        ('Shader "A" { SubShader { ColorMask RGX } }', "RGX", "R, G, B and A"),
        ('Shader "A" { Properties { _A ("a, Int) = 1\n _B ("b", Int) = 1 } }', '"', "not to be"),
        ('Shader "A" { Properties { [Toggle _A ("", Int) = 1 } }', "[", "never closed"),
        ('Shader "A" { SubShader { PackageRequirements { "a": "[1.0" } } }', '"[1.0"', "range"),
        ("float4 frag();", "float4", "expected 'Shader'"),
    ],
)
def test_mistakes_are_marked(text, marked, words):
    found = first_error(parsed, text)
    assert (found.code, found.span.text) == ("syntax-error", marked)
    assert words in str(found)


def test_text_after_the_shader_is_a_warning():
    assert [each.span.text for each in parsed('Shader "A" { } }').warnings] == ["}"]


@pytest.mark.parametrize(
    "body",
    [
        "Category {" * (MAX_CATEGORY_DEPTH + 1),
        "SubShader {" + "Pass {}" * MAX_BLOCKS,
        "SubShader {" + "CGPROGRAM ENDCG " * (MAX_PROGRAMS + 1),
    ],
    ids=["categories", "blocks", "programs"],
)
def test_limits(body):
    assert first_error(parsed, f'Shader "A" {{ {body}').code == "limit-exceeded"


def test_damaged_files_give_a_shader_or_a_diagnostic():
    chance, words, outcomes = random.Random(1), EVERYTHING.split(" "), set()
    for _ in range(400):
        damaged = list(words)
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(damaged))
            damaged[start : start + chance.randrange(3)] = chance.sample(words, chance.randrange(2))
        try:
            outcomes.add(
                Shader(Source("Test.shader", " ".join(damaged)), BUILT_IN, Search(Files())).name
            )
        except Error as problem:
            assert problem.diagnostics[0].span
            outcomes.add(None)
    assert {"Group/Name", None} <= outcomes
