"""Programs, their samplers and attributes, and fixed function beside them."""

import pytest

from shaderun import assets
from shaderun.scene import Object
from tests.support.ogre_scenes import (
    QUAD,
    VERTEX_PROGRAM,
    assert_color,
    draw,
    png,
    with_pass,
    with_program,
)

FILES = {"0.png": png((0, 0, 0)), "1.png": png((51, 51, 51)), "2.png": png((102, 102, 102))}
UNITS = """texture_unit B { texture 0.png } texture_unit A { texture 1.png }
           texture_unit { texture 2.png }"""


def with_vertex_program(folder, inputs, color, body="", declared="cg { "):
    source = f"""void main(float4 position : POSITION, {inputs}, uniform float4x4 toClip,
                           out float4 clip : POSITION, out float4 color : COLOR)
                 {{ clip = mul(toClip, position); color = {color}; }}"""
    constants = "default_params { param_named_auto toClip worldviewproj_matrix }"
    program = f"vertex_program V {declared} source v.cg; {constants} }}"
    return with_pass(folder, f"{program}; {body}", {"v.cg": source})


@pytest.mark.parametrize(
    ("language", "registers", "expected"),
    [
        ("cg", ("", "", ""), (0.2, 0.4, 0)),
        ("cg", (": register(s2)", ": TEXUNIT0", ""), (0.4, 0, 0.2)),
        ("hlsl", ("", "", ""), (0, 0.2, 0.4)),
        ("hlsl", ("", "", ": register(s0)"), (0.2, 0.4, 0)),
    ],
)
def test_samplers_bind_by_number(tmp_path, language, registers, expected):
    source = """sampler2D A {}; sampler2D B {}; sampler2D C {};
        float4 main(float2 uv : TEXCOORD0) : COLOR
        {{ float c = tex2D(C, uv).r; return float4(tex2D(A, uv).r, tex2D(B, uv).r, c, 1); }}"""
    material = with_program(tmp_path, source.format(*registers), "", UNITS, FILES, language)
    assert_color(draw(material), expected)


def test_fixed_function_lights_and_moves_coordinates_for_a_fragment_program(tmp_path):
    source = (
        "float4 main(float4 c : COLOR, float2 uv : TEXCOORD1) : COLOR { return float4(uv, c.ba); }"
    )
    body = "emissive 0 0 0.5; texture_unit { } texture_unit { scroll 0.25 0 }"
    assert_color(draw(with_program(tmp_path, source, body=body)), (4.5 / 8 + 0.25, 4.5 / 8, 0.5))


def test_texture_stages_follow_a_vertex_program_that_writes_no_color(tmp_path):
    body = """vertex_program V cg { source v.cg; entry_point place
                  default_params { param_named_auto toClip worldviewproj_matrix } }
              texture_unit { texture 2.png }"""
    assert_color(draw(with_pass(tmp_path, body, {"v.cg": VERTEX_PROGRAM, **FILES})), [0.4] * 3)


@pytest.mark.parametrize(
    ("declared", "expected"), [("cg {", 0.4375), ("hlsl { target vs_3_0;", 0.875)]
)
def test_colors_are_clamped_before_they_are_interpolated(tmp_path, declared, expected):
    material = with_vertex_program(tmp_path, "float2 uv : TEXCOORD0", "uv.x * 2", declared=declared)
    assert_color(draw(material), [expected] * 3, at=(3, 4))


@pytest.mark.parametrize(
    ("semantic", "expected"),
    [
        ("NORMAL", (0, 0, 1, 1)),
        ("ATTR2", (0, 0, 1, 1)),
        ("TANGENT", (1, 0, 0, 1)),
        ("BINORMAL", (0, 1, 0, 1)),
        ("COLOR", (1, 1, 1, 1)),
        ("BLENDWEIGHT", (1, 0, 0, 0)),
        ("TEXCOORD5", (0, 0, 0, 1)),
    ],
)
def test_attributes_that_the_mesh_lacks(tmp_path, semantic, expected):
    material = with_vertex_program(tmp_path, f"float4 value : {semantic}", "value")
    assert_color(draw(material, alpha=True), expected)


def test_meshes_of_other_formats_show_pictures_the_right_way_up(tmp_path):
    files = {"a.png": png([[(255, 0, 0)], [(0, 255, 0)]])}
    material = with_pass(
        tmp_path, "lighting off; texture_unit { texture a.png; filtering none }", files
    )
    turned = Object(assets.primitive("quad"), material, rotation=(0, 180, 0), scale=(2, 2, 2))
    for each in (turned, Object(QUAD, material)):
        assert_color(draw([each]), (1, 0, 0), at=(4, 1))


def test_nothing_is_in_shadow(tmp_path):
    source = """float4 main(uniform sampler2D map, uniform float4x4 toMap) : COLOR {
        float4 at = mul(toMap, float4(300, -200, 900, 1));
        return at.z / at.w <= tex2Dproj(map, at).r; }"""
    auto = "param_named_auto toMap texture_viewproj_matrix"
    unit = "texture_unit { content_type shadow; tex_address_mode border }"
    assert_color(draw(with_program(tmp_path, source, auto, unit)), (1, 1, 1))
