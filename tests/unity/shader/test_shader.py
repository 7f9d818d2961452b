"""Which passes are drawn, where includes come from, and what is reported as unsupported."""

import subprocess
import sys
from pathlib import Path

import pytest

import shaderun
from tests.support.failures import first_error
from tests.support.unity_scenes import assert_color, centre, material, program_pass, showing

RED, GREEN = "float4(1, 0, 0, 1)", "float4(0, 1, 0, 1)"


def write(path, name, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'Shader "{name}" {{ {body} }}')
    return path


def failure(make):
    return first_error(lambda: centre(make()))


def test_use_pass_and_fallback_find_shaders_in_the_project(tmp_path):
    passes = program_pass(RED, 'Name "Red"') + program_pass(GREEN, 'Name "Green"')
    write(tmp_path / "Assets/a/Both.shader", "Group/Both", f"SubShader {{ {passes} }}")
    user = write(tmp_path / "Assets/b/A.shader", "A", 'SubShader { UsePass "Group/Both/RED" }')
    empty = write(tmp_path / "Assets/b/B.shader", "B", 'Fallback "Group/Both"')
    assert_color(centre(shaderun.load(user)), (1, 0, 0))
    assert_color(centre(shaderun.load(empty)), (0, 1, 0))
    assert str(tmp_path / "Assets/a/Both.shader") in shaderun.make_scene(user).files.inputs


def test_broken_links(tmp_path):
    first = write(tmp_path / "A.shader", "A", 'Fallback "B"')
    write(tmp_path / "B.shader", "B", 'Fallback "A"')
    assert "leads back to itself" in failure(lambda: shaderun.load(first)).message
    found = failure(lambda: material('UsePass "Diffuse/OUTLINE"'))
    assert (found.code, found.notes) == ("missing-pass", ("its named passes are FORWARD",))


def test_a_subshader_for_another_pipeline_or_platform_is_passed_over():
    urp = f'Tags {{ "RenderPipeline" = "UniversalPipeline" }} {program_pass(RED)}'
    mobile = program_pass(RED, declarations="#pragma only_renderers gles")
    rest = f"SubShader {{ {mobile} }} SubShader {{ {program_pass(GREEN)} }}"
    assert_color(centre(material(urp, rest=rest)), (0, 1, 0))
    alone = material(mobile)
    assert_color(centre(alone), (1, 0, 0))
    assert [each.code for each in alone.warnings] == ["excluded-renderer"]


@pytest.mark.parametrize(
    ("subshader", "feature"),
    [
        ('Tags { "RenderPipeline" = "UniversalPipeline" } Pass { }', "URP"),
        ('Tags { "RenderPipeline" = "HDRenderPipeline" } Pass { }', "HDRP"),
        ('Pass { Tags { "LightMode" = "UniversalForward" } }', "URP"),
        ('Pass { Tags { "LightMode" = "Deferred" } }', "deferred"),
        ('Pass { Tags { "LightMode" = "VertexLM" } }', "lightmaps"),
        ("Pass { GLSLPROGRAM\n#ifdef HULL\n#endif\nENDGLSL }", "tessellation in GLSL"),
        (program_pass("UNITY_SAMPLE_TEX2D(unity_Lightmap, i.uv.xy)"), "lightmaps"),
        (program_pass(RED, declarations="#pragma raytracing a"), "ray tracing"),
        (
            program_pass(RED, "", '#include "Packages/com.unity.render-pipelines.universal/a"'),
            "URP",
        ),
    ],
)
def test_unsupported_features_are_named_and_do_not_fall_back(subshader, feature):
    found = failure(lambda: material(subshader, rest='Fallback "Diffuse"'))
    assert found.code == "unsupported"
    assert feature in found.message


def test_cginclude_comes_first_wherever_it_stands():
    made = material(
        program_pass("shade()"), rest=f"CGINCLUDE float4 shade() {{ return {GREEN}; }} ENDCG"
    )
    assert_color(centre(made), (0, 1, 0))


def test_includes_are_found_in_any_case_and_from_the_project_root(tmp_path):
    lines = '#include "unitycg.CGINC"\n#include "Assets\\lib\\A.cginc"\n#include "Given.cginc"'
    body = program_pass("float4(A, B, GIVEN, 1)", declarations=lines)
    path = write(tmp_path / "Assets/shaders/Test.shader", "Test", f"SubShader {{ {body} }}")
    files = {
        tmp_path / "Assets/Lib/a.cginc": '#define A 0.2\n#include "b.cginc"',
        tmp_path / "Assets/Lib/b.cginc": "#define B 0.4",
        tmp_path / "given/Given.cginc": "#define GIVEN 0.6",
    }
    for file, text in files.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    made = shaderun.load(path, include_dirs=[tmp_path / "given"])
    assert_color(centre(made), (0.2, 0.4, 0.6))
    assert set(map(Path, made.search.files.inputs)) == {path, *files}


def test_old_names_are_upgraded():
    made = showing(
        "float4(_Object2World[0][0] * 0.2, _World2Object[0][0] * 0.4, unity_Scale.w * 0.6, 1)",
        "uniform float4x4 _Object2World;",
        vertex="o.pos = mul(UNITY_MATRIX_MVP, v.vertex.xyz);",
    )
    assert_color(centre(made), (0.2, 0.4, 0.6))


def test_each_stage_is_told_which_it_is():
    lines = "#ifdef SHADER_STAGE_VERTEX\n#define WHICH 0.2\n#else\n#define WHICH 0.6\n#endif"
    made = showing("float4(i.color.r, WHICH, 0, 1)", lines, vertex="o.color = WHICH;")
    assert_color(centre(made), (0.2, 0.6, 0))


def test_generating_code_does_not_load_numpy(tmp_path):
    program = (
        "#pragma surface s Lambert\nstruct I { int a; }; void s(I i, inout SurfaceOutput o) {}"
    )
    path = write(tmp_path / "A.shader", "A", f"SubShader {{ CGPROGRAM\n{program}\nENDCG }}")
    script = (
        "import sys; from shaderun import cli; cli.run(['inspect', sys.argv[1]]);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 0


def test_a_missing_fallback_is_a_warning():
    made = material(program_pass(RED), rest='Fallback "No/Such Shader"')
    assert [(each.code, each.severity) for each in made.warnings] == [("missing-shader", "warning")]


def test_conservative_rasterization_is_refused_only_when_it_is_on():
    assert failure(lambda: material(program_pass(RED, "Conservative True"))).code == "unsupported"
    assert_color(centre(material(program_pass(RED, "Conservative False"))), (1, 0, 0))


@pytest.mark.parametrize(
    "body", ['Fallback "Standard"', 'SubShader { UsePass "Standard/FORWARD" }']
)
def test_a_projects_shader_wins_over_a_builtin_one(tmp_path, body):
    green = program_pass(GREEN, 'Name "FORWARD"')
    write(tmp_path / "Assets/Own.shader", "Standard", f"SubShader {{ {green} }}")
    assert_color(centre(shaderun.load(write(tmp_path / "Assets/A.shader", "A", body))), (0, 1, 0))


def test_a_replacement_can_fall_back_on_the_builtin_shader(tmp_path):
    path = write(tmp_path / "Assets/Own.shader", "Unlit/Color", 'Fallback "Unlit/Color"')
    assert shaderun.load(path).shader.active.span.source.origin == "library"


def test_a_project_is_searched_again_when_it_changes(tmp_path):
    path = write(tmp_path / "A.shader", "A", 'Fallback "B"')
    assert failure(lambda: shaderun.load(path)).code == "missing-shader"
    write(tmp_path / "later/B.shader", "B", f"SubShader {{ {program_pass(RED)} }}")
    assert_color(centre(shaderun.load(path)), (1, 0, 0))


def test_a_shader_lends_a_pass_that_it_would_not_draw_itself(tmp_path):
    caster = program_pass("1", 'Name "Cast" Tags { "LightMode" = "ShadowCaster" }')
    write(tmp_path / "B.shader", "B", f'SubShader {{ {caster} }} Fallback "Diffuse"')
    user = f'SubShader {{ {program_pass(RED)} UsePass "B/CAST" }}'
    assert shaderun.load(write(tmp_path / "A.shader", "A", user)).shader.caster.name == "Cast"


def test_another_pipelines_light_modes_bring_no_warning():
    other = program_pass(RED, 'Tags { "LightMode" = "DepthNormalsOnly" }')
    subshaders = f'Tags {{ "RenderPipeline" = "UniversalPipeline" }} {other} }} SubShader {{'
    assert material(subshaders + program_pass(RED)).warnings == ()
