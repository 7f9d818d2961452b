"""Attributes, programs and the choice of a technique."""

import pytest

import shaderun
from shaderun.diagnostics import Error
from tests.support.ogre_scenes import assert_color, codes, draw, load, png, with_pass, with_program

PROGRAMS = """
    fragment_program Gl glsl { source a.glsl }
    tessellation_hull_program Hull glsl { source a.glsl }
    fragment_program Asm asm { source a.asm; syntax ps_1_4 }
    mesh_program Mesh cg { source a.cg }
    fragment_program Cg cg { source a.cg; default_params { param_named color float4 0 1 0 1 } }
    fragment_program Inner unified { delegate Gl; delegate Gone; delegate Outer; delegate Cg }
    fragment_program Outer unified { delegate Asm; delegate Inner
                                     default_params { param_named color float 1 } }
"""
FILES = {
    "a.cg": "float4 main(uniform float4 color) : COLOR { return color; }",
    "p.program": PROGRAMS,
}


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("ambient 0.5, .25, 1e-1f", "ambient", (0.5, 0.25, 0.1, 1)),
        ("specular 1 0 0 20", "shininess", 20),
        ("specular 1 0 0 0.5 20", "specular", (1, 0, 0, 0.5)),
        ("specular vertexcolour 8", "vertex_colors", {"specular"}),
        ("separate_scene_blend add modulate", "alpha_blend", ("dest_colour", "zero")),
        ("iteration 2 per_n_lights 3 spot", "iteration", (2, 3, "spot")),
        ("fog_override true exp 1 0 0 0.5", "fog_override", ("exp", (1, 0, 0), 0.5, 0, 1)),
        ("fog_override false linear", "fog_override", None),
        ("depth_bias 200 [2]", "depth_bias", (200, 0)),
        ("depth_bias 1 2", "depth_bias", (1, 2)),
        ("lighting off; lighting yes", "lighting", True),
    ],
)
def test_attributes(tmp_path, line, field, value):
    material = with_pass(tmp_path, line)
    assert getattr(material.techniques[0].passes[0].settings, field) == value
    assert not material.warnings


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ambient 0 0 0", "unknown-attribute"),
        ("texture_units { }", "unknown-attribute"),
        ("ambient 0 0", "bad-argument"),
        ("ambient 0 0 0 0 0", "bad-argument"),
        ("lighting of", "bad-argument"),
        ("vertex_program_ref Name", "bad-argument"),
        ("vertex_program_ref Gone { }", "missing-program"),
        ("rtshader_system { integrated_pssm4 1 2 }", "unsupported"),
    ],
)
def test_a_bad_line_is_logged_and_the_material_survives(tmp_path, line, code):
    material = with_pass(tmp_path, f"emissive 0 0 0.5;{line};")
    assert [(each.code, each.span.line) for each in material.warnings] in ([(code, 2)], [(code, 3)])
    assert_color(draw(material, ambient=(0.25, 0, 0)), (0.25, 0, 0.5))


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("fragment_program_ref Cg { use_linear_colours true }", ["unsupported"]),
        ("fragment_program_ref Cg { use_linear_colours false }", []),
        ("fragment_program_ref Cg { default_params { } }", ["unknown-attribute"]),
        (
            "fragment_program Own cg { source a.cg; default_param { param_named color float 1 } }",
            ["unknown-attribute", "unset-uniform"],
        ),
    ],
)
def test_parameters_that_have_no_effect_are_reported(tmp_path, block, expected):
    assert codes(with_pass(tmp_path, block, FILES).warnings) == expected


@pytest.mark.parametrize(
    ("line", "mode"),
    [
        ("point_sprites on", "points"),
        ("point_size_attenuation on", "points"),
        ("line_width 3", "wireframe"),
    ],
)
def test_what_changes_only_points_or_lines_is_refused_for_those(tmp_path, line, mode):
    material = with_pass(tmp_path, f"emissive 0 0 1;{line};")
    assert_color(draw(material), (0, 0, 1))
    assert not material.warnings
    with pytest.raises(Error, match=f"unsupported.*{line.split()[0]}"):
        draw(with_pass(tmp_path, f"polygon_mode {mode};{line};"))


def test_a_unified_program_takes_its_first_delegate_in_cg(tmp_path):
    assert_color(draw(with_pass(tmp_path, "fragment_program_ref Outer { }", FILES)), (1, 1, 0))


def test_the_first_technique_that_runs_is_drawn(tmp_path):
    script = """material Test {
        technique { scheme Other; pass { emissive 1 0 0 } }
        technique { pass { } pass { fragment_program_ref Asm { } } }
        technique { pass { fragment_program Lost unified { delegate Gone } } }
        technique { gpu_vendor_rule include ati; pass { emissive 1 1 1 } }
        technique { lod_index 1; pass { emissive 0 0 1 } }
        technique { pass { emissive 0 1 0 } } }"""
    material = load(tmp_path, script, FILES)
    assert_color(draw(material), (0, 1, 0))
    material.scheme = "Other"
    assert_color(draw(material), (1, 0, 0))
    material.scheme = "Absent"
    assert_color(draw(material), (0, 1, 0))
    material.keywords = {"Other", "Absent"}
    assert_color(draw(material), (1, 0, 0))
    assert codes(material.warnings) == ["unknown-scheme"]
    material.keywords = set()
    assert codes(material.warnings) == ["skipped-technique"] * 2


@pytest.mark.parametrize(
    ("body", "feature"),
    [
        ("tessellation_hull_program_ref Hull { }", "tessellation programs in GLSL"),
        ("fragment_program_ref Asm { }", "assembly programs"),
        ("mesh_program_ref Mesh { }", "mesh programs"),
        ("texture_unit { content_type compositor A b }", "outside its chain"),
    ],
)
def test_what_cannot_run_is_named(tmp_path, body, feature):
    with pytest.raises(shaderun.Error, match=feature) as raised:
        draw(with_pass(tmp_path, body, FILES))
    assert codes(raised.value.diagnostics) == ["unsupported"]


@pytest.mark.parametrize(
    "line",
    [
        "compile_arguments -O3 -DA=0.25 -D B",
        "preprocessor_defines A=0.25,B",
        "preprocessor_defines A=0.25 B=1",
    ],
)
def test_defines_and_includes(tmp_path, line):
    files = {
        "a.cg": '#include "B.inc"\nfloat4 shade() : COLOR { return float4(A, B, C, 1); }',
        "elsewhere/b.inc": "#if defined(OGRE_CG) && OGRE_FRAGMENT_SHADER\n#define C 0.5\n#endif",
    }
    declared = f"fragment_program P cg {{ source a.cg; entry_point shade; {line} }}"
    assert_color(draw(with_pass(tmp_path, declared, files)), (0.25, 1, 0.5))


@pytest.mark.parametrize(
    "body",
    [
        "iteration 1000000",
        "texture_unit { anim_texture a.png 1000000 1 }",
        "texture_unit { }" * 100,
        "} pass {" * 100,
        "fragment_program_ref Cg {" + "param_named color float 1;" * 2000 + "}",
        "fragment_program U unified {" + "delegate Cg;" * 100 + "}",
        "fragment_program_ref Cg { param_named color float99999999999 1 }",
        "fragment_program_ref Cg { param_named_auto color light_position_array 99999999 }",
    ],
    ids=lambda body: body[:30],
)
def test_limits(tmp_path, body):
    with pytest.raises(shaderun.Error) as raised:
        with_pass(tmp_path, body, FILES)
    assert codes(raised.value.diagnostics) == ["limit-exceeded"]


def test_the_headers_that_ogre_installs_are_built_in(tmp_path):
    source = """#include <OgreUnifiedShader.h>
        SAMPLER2D(flat, 1);
        SAMPLER2DARRAY(layers, 1);
        SAMPLER2DSHADOW(shadow, 0);
        OGRE_UNIFORMS(uniform vec2 unread;)
        MAIN_PARAMETERS
        IN(vec2 uv, TEXCOORD0)
        MAIN_DECLARATION
        {
            vec3 read = vec3(texture2DLod(flat, uv, 0).r, texture2DArray(layers, vec3(uv, 0)).g, 0);
            read.b = shadow2D(shadow, vec3_splat(0.5)) * mod(-0.25, 1.0);
            gl_FragColor = vec4(read, 1);
        }"""
    body = """fragment_program P glsl hlsl { source a.frag }
              texture_unit { content_type shadow } texture_unit { texture a.png }"""
    material = with_pass(tmp_path, body, {"a.frag": source, "a.png": png((51, 102, 0))})
    assert_color(draw(material), (0.2, 0.4, 0.75))


def test_an_uncalled_cg_function_may_call_an_undefined_one(tmp_path):
    source = "float left() { return gone(1); } float4 main() : COLOR { return @; }"
    assert_color(draw(with_program(tmp_path, source.replace("@", "0.5"))), (0.5, 0.5, 0.5))
    with pytest.raises(shaderun.Error, match="gone"):
        draw(with_program(tmp_path / "called", source.replace("@", "left()")))


@pytest.mark.parametrize(
    ("line", "wrong", "meant"),
    [
        ("texture a.png gama 0", "gama", "gamma"),
        ("texture a.png Cubic", "Cubic", "cubic"),
        ("texture a.png PF_BYTE_RBGA", "PF_BYTE_RBGA", "PF_BYTE_RGBA"),
        ("cubic_texture a.png combinedUWV", "combinedUWV", "combinedUVW"),
    ],
)
def test_a_misspelt_option_of_a_texture_is_reported_and_the_texture_stays(
    tmp_path, line, wrong, meant
):
    material = with_pass(tmp_path, f"texture_unit {{ {line} }}")
    [found] = (each for each in material.warnings if each.code == "bad-argument")
    assert f"'{wrong}'" in found.message
    assert meant in found.notes[0]
    assert material.technique.passes[0].texture_units[0].texture == "a.png"


def test_a_texture_with_five_options_is_ignored(tmp_path):
    material = with_pass(tmp_path, "texture_unit { texture a.png 2d 3 alpha PF_L8 gamma }")
    assert "bad-argument" in [each.code for each in material.warnings]
    assert material.technique.passes[0].texture_units[0].is_empty
