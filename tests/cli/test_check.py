"""``shaderun check``."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.projects import write
from tests.support.workspace import unity_shader

WARNED = "float4 f() { return 1 / 2; }"


def reported(command, line):
    found = json.loads(command(f"check {line} --format json").out)["diagnostics"]
    return [
        (each["code"], each["severity"], Path(each["file"]).name, each["line"]) for each in found
    ]


def test_a_clean_file_of_each_kind(command):
    outcome = command("check Flat.shader Two.material flat.scene.toml --threads 1")
    assert outcome[:2] == (0, "Checked 3 files: no problems\n")


def test_a_folder_is_searched(command):
    outcome = command("check .")
    assert outcome.status == 1
    assert outcome.out.startswith("Broken.shader:13:")
    assert outcome.out.endswith("Checked 7 files: 1 error\n")


def test_a_folder_without_shaders_is_an_error(command):
    Path("empty").mkdir()
    assert command("check empty").status == 1


@pytest.mark.parametrize(("name", "start"), [("github", "::error file=Broken"), ("sarif", "{")])
def test_only_the_report_goes_to_standard_output(command, name, start):
    outcome = command(f"check Broken.shader --format {name}")
    assert outcome.out.startswith(start)
    assert outcome.err == "Checked 1 file: 1 error\n"


def test_an_error_in_a_shared_include_is_told_once(command):
    Path("common.cginc").write_text("\nfloat f() { return missing; }")
    for name in "AB":
        Path(f"{name}.shader").write_text(unity_shader("1", "", '#include "common.cginc"'))
    expected = [("undefined-name", "error", "common.cginc", 2)]
    assert reported(command, "A.shader B.shader") == expected
    assert reported(command, "common.cginc") == expected


def test_a_syntax_error_does_not_hide_the_others(command):
    code = "float a = 1\nfloat f() { return 1 +; }\nfloat g() { return b; }"
    Path("A.shader").write_text(unity_shader("f()", "", code))
    assert [found[::3] for found in reported(command, "A.shader")] == [
        ("syntax-error", 8),
        ("syntax-error", 9),
        ("undefined-name", 10),
    ]


def test_what_cannot_be_run_is_a_warning_and_is_counted(command):
    write(Path("A.shader"), unity_shader("1", "", "#pragma raytracing g"))
    assert reported(command, "A.shader Flat.shader") == [("unsupported", "warning", "A.shader", 8)]
    status, out, _ = command("check A.shader Flat.shader")
    assert status == 0
    assert out.endswith("Checked 1 of 2 files: 1 warning. 1 file could not be checked\n")
    assert command("check A.shader Flat.shader --strict").status == 1


def test_it_is_a_failure_if_no_file_could_be_checked(command):
    waves = "#pragma kernel Main\n[numthreads(1, 1, 1)] void Main() { WaveActiveSum(1); }"
    write(Path("new/a.compute"), waves)
    write(Path("new/b.compute"), waves)
    status, out, _ = command("check new --format json")
    report = json.loads(out)
    assert (status, report["files"]) == (1, {"whole": 0, "partial": 0, "unchecked": 2})
    assert report["diagnostics"][-1]["code"] == "nothing-checked"
    assert command("check new --ignore unsupported").status == 1
    assert command("check new --ignore nothing-checked").status == 0


def test_a_shader_with_a_subshader_for_another_pipeline_is_checked_in_part(command):
    other = 'SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass {} } SubShader'
    write(Path("A.shader"), unity_shader("1").replace("SubShader", other))
    assert command("check A.shader").out.endswith("1 warning. 1 file only in part\n")


@pytest.mark.parametrize("name", ["text", "json", "sarif", "github"])
def test_an_interrupted_run_prints_what_it_found(command, monkeypatch, name):
    def stop_after_one(function, items, *_):
        yield function(items[0])
        raise KeyboardInterrupt

    monkeypatch.setattr("shaderun.tools.check.run_all", stop_after_one)
    status, out, err = command(f"check Broken.shader Flat.shader --format {name}")
    assert status == 130
    assert "_Nothing" in out
    assert "Interrupted. Checked 1 of 2 files: 1 error" in out + err


def test_an_unknown_platform_is_refused(command):
    status, _, err = command("check Flat.shader --platform gles,ps5")
    assert status == 2
    assert "d3d11, gl, gles, metal, vulkan" in err


@pytest.mark.parametrize("member", ["a.material", "media/a.material"])
def test_a_script_in_a_zip_is_checked(command, member):
    with zipfile.ZipFile("pack.zip", "w") as pack:
        pack.writestr(member, "material A { technique { pass { ambeint 1 1 1 } } }")
    expected = [("unknown-attribute", "warning", "a.material", 1)]
    assert reported(command, f"pack.zip/{member}") == expected


def test_a_scene_is_checked_for_what_drawing_reports_and_not_for_our_shaders(command):
    write(Path("Scripted.shader"), unity_shader("_Tint", "", "float4 _Tint;"))
    objects = (f'[[object]]\nmaterial = "{x}"\n' for x in ("builtin:Standard", "Scripted.shader"))
    write(Path("a.scene.toml"), "".join(f'{each}mesh = "quad"\n' for each in objects))
    assert reported(command, "a.scene.toml") == [("unset-uniform", "warning", "Scripted.shader", 8)]


def test_partial_coverage_is_stated(command):
    pragmas = "".join(f"#pragma shader_feature K{n}\n" for n in range(7))
    Path("A.shader").write_text(unity_shader("1", "", pragmas))
    assert (
        "of 128 variants, which cover each keyword and each pair" in command("check A.shader").out
    )


def test_the_entry_points_of_a_bare_program_are_found(command):
    Path("a.cg").write_text(
        "void v(out float4 p : POSITION,\nout float f : FOG) { p = float4(1); }"
    )
    assert reported(command, "a.cg") == [("unwritten-output", "warning", "a.cg", 2)]


@pytest.mark.parametrize(
    ("code", "option", "is_silent"),
    [
        (WARNED, "", False),
        (WARNED, "--ignore unused-result,integer-division", True),
        (f"{WARNED} // shaderun: ignore", "", True),
        (f"{WARNED} // shaderun: ignore[unused-result]", "", False),
        (f"// shaderun: ignore[integer-division]\n{WARNED}", "", True),
        (f"int a; // shaderun: ignore\n{WARNED}", "", False),
        (f"{WARNED}\n\n/* shaderun: ignore-file[integer-division] */", "", True),
        ("float4 f() { return b; } // shaderun: ignore", "", False),
    ],
)
def test_silencing(command, code, option, is_silent):
    Path("A.shader").write_text(unity_shader("f()", "", code))
    assert (not reported(command, f"A.shader {option}")) == is_silent


@pytest.mark.parametrize("file", ["Flat.shader", "Two.material"])
def test_checking_loads_no_heavy_library(workspace, file):
    script = (
        f"from shaderun import cli; import sys; cli.run(['check', '{file}']); print(*sys.modules)"
    )
    words = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "problems" in words
    assert not {"numpy", "llvmlite"} & set(words)


def test_a_scene_file_is_checked_with_its_own_include_folders(command, workspace):
    (workspace / "shared").mkdir()
    (workspace / "shared/Tint.cginc").write_text("float2 tint() { return 1; }")
    shader = unity_shader("tint().xyxy", declarations='#include "Tint.cginc"')
    (workspace / "Tinted.shader").write_text(shader)
    scene = 'include_dirs = ["shared"]\n[[object]]\nmesh = "quad"\nmaterial = "Tinted.shader"'
    (workspace / "a.scene.toml").write_text(scene)
    assert command("check a.scene.toml").status == 0
    (workspace / "shared/Tint.cginc").write_text("float2 tint() { return gone; }")
    assert "Tint.cginc:1" in command("check a.scene.toml").out


@pytest.mark.parametrize(
    ("name", "code"), [("Nature/SpeedTree8", "unsupported"), ("Nobody/Knows", "missing-shader")]
)
def test_a_shader_of_unitys_that_we_lack_is_unsupported(command, name, code):
    _, _, err = command(f"render builtin:{name} -o a.png")
    assert f"error[{code}]" in err
