"""Warnings reach every interface, and a picture that lacks an input is not stored."""

import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest

import shaderun
from tests.support.workspace import FILES, textured_material, unity_shader, write_files

SCENE = FILES["flat.scene.toml"]
WINDY = unity_shader("_Wind", declarations="float4 _Wind;")
LACKING = {
    "unset-uniform": SCENE.replace("Flat", "Windy"),
    "unknown-keyword": SCENE + 'keywords = ["GLOSSS"]',
    "missing-texture": SCENE.replace("Flat.shader", "Textured.material"),
}


@pytest.fixture(autouse=True)
def shaders(workspace):
    Path("Windy.shader").write_text(WINDY, encoding="utf-8")
    Path("Textured.material").write_text(textured_material("gone.png"), encoding="utf-8")


@pytest.mark.parametrize(
    "draw",
    [
        lambda scene: shaderun.render(scene),
        lambda scene: scene.render(),
        lambda scene: list(shaderun.render_frames([scene])),
        lambda scene: shaderun.render_many([scene]),
        lambda scene: shaderun.explain(scene, (4, 4)),
        lambda scene: shaderun.show(scene, "nan"),
    ],
)
def test_python_warns_at_the_callers_line(draw):
    with pytest.warns(shaderun.ShaderWarning, match="_Wind") as caught:
        draw(shaderun.make_scene("Windy.shader", size=(8, 8)))
    (only,) = caught
    assert (only.message.diagnostic.code, only.filename) == ("unset-uniform", __file__)


def test_warnings_follow_a_changing_scene():
    scene = shaderun.make_scene("Windy.shader", size=(8, 8))
    (material,) = scene.materials
    material["_Wind"] = 1
    with warnings.catch_warnings(action="error"):
        assert not scene.render().warnings
    material.keywords.add("GLOSSS")
    with pytest.warns(shaderun.ShaderWarning, match="GLOSSS"):
        scene.render()


@pytest.mark.parametrize("code", LACKING)
def test_a_picture_that_lacks_an_input_is_not_stored(command, code):
    Path("a.scene.toml").write_text(LACKING[code], encoding="utf-8")
    status, out, err = command("test a.scene.toml --update --force")
    assert (status, "[incomplete-picture]" in out, f"[{code}]" in err) == (1, True, True)
    assert not Path("a.png").exists()


def test_a_passing_test_still_tells_its_warnings(command):
    Path("a.scene.toml").write_text(LACKING["unset-uniform"], encoding="utf-8")
    command("render a.scene.toml -o a.png")
    status, _, err = command("test a.scene.toml --report out --junit out.xml")
    assert status == 0
    junit = ElementTree.parse("out.xml").findtext(".//system-err")
    assert all("_Wind" in x for x in (err, junit, Path("out/index.html").read_text("utf-8")))


@pytest.mark.parametrize("line", ["render", "explain", "gallery -o out --time-limit 0"])
def test_commands_tell_a_warning_once(command, line):
    with warnings.catch_warnings(action="error"):
        assert command(f"{line} Windy.shader --size 8").err.count("warning") == 1


def test_a_warning_that_a_comment_silences_keeps_nothing_back(command):
    Path("Windy.shader").write_text(f"{WINDY}// shaderun: ignore-file[unset-uniform]", "utf-8")
    Path("a.scene.toml").write_text(LACKING["unset-uniform"], encoding="utf-8")
    assert command("test a.scene.toml --update")[::2] == (0, "")


def test_the_fixture_warns_and_keeps_what_it_must(pytester):
    write_files(pytester.path)
    pytester.makefile(".shader", Windy=WINDY)
    pytester.makefile(".png", flat="made by hand")
    pytester.makepyfile("""
        import shaderun
        def test_file(assert_picture): assert_picture("Windy.shader", size=(8, 8))
        def test_image(assert_picture): assert_picture(shaderun.render("Windy.shader", size=(8, 8)))
        def test_scene(assert_picture): assert_picture("flat.scene.toml")
    """)
    pytester.runpytest_subprocess("--shaderun-update").assert_outcomes(failed=3, warnings=2)
    result = pytester.runpytest_subprocess("--shaderun-update", "--shaderun-force")
    result.assert_outcomes(passed=1, failed=2)
    assert not (pytester.path / "pictures").exists()
