"""Projects as people save them give what clean ones do, in every command."""

import json
import os
import re
import sys
import unicodedata
from pathlib import Path

import pytest

import shaderun
from shaderun.api.scene_writer import SceneWriter
from tests.support.asset_files import gltf
from tests.support.workspace import GREEN, center, ogre_material, save_plain, unity_shader
from tests.unity.project.test_mat_file import PICTURE_GUID, SHADER_GUID, mat_text

# NOTE stands for a comment's words. A name between < and > is that of a file.
_SCENE = """# NOTE
size = [8, 8]
{}
[camera]
position = [0, 0, 3]
ortho_size = 0.2
[[object]]
mesh = '<Models/Sheet.obj>' # NOTE
"""
PROJECT = {
    "Tinted.shader": "// NOTE\n"
    + unity_shader(
        "tinted(tex2D(_MainTex, i.uv))",
        '// NOTE\n _MainTex ("NOTE", 2D) = "white" {}',
        '/* NOTE */ sampler2D _MainTex;\n#include "<Shared/Tint.cginc>"',
        "Cull Off",
    ),
    "Tinted.shader.meta": f"fileFormatVersion: 2\nguid: {SHADER_GUID}\n",
    "Shared/Tint.cginc": """#define KEEP(c) \\
    c.rgba // NOTE
float4 tinted(float4 c) { return KEEP(c); } // NOTE
""",
    "Art/Green.png.meta": f"guid: {PICTURE_GUID}\nTextureImporter:\n  filterMode: 0\n",
    "Wall.mat": mat_text(),
    "Models/Sheet.obj": "# NOTE\no NOTE\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    "unity.scene.toml": _SCENE.format("") + "material = '<Wall.mat>'\n",
    "resources.cfg": "# NOTE\n[General]\nFileSystem = <./Art>\nFileSystem=<./Shared>\n",
    "Shared/Base.material": "// NOTE\nabstract " + ogre_material("Base", "1 0 0"),
    "Shared/Paint.cg": """// NOTE
#include "<Tint.cginc>"
float4 main(uniform sampler2D map) : COLOR { return tinted(tex2D(map, float2(0, 0))); }
""",
    "Wall.material": """import * from "<Base.material>" // NOTE
fragment_program Paint cg // NOTE
{
    source <Paint.cg> // NOTE
    profiles ps_2_0 arbfp1
}
material Wall : Base
{
    technique { pass {
        fragment_program_ref Paint { }
        texture_unit { texture <Green.png>
        }
    } }
}
""",
    "ogre.scene.toml": _SCENE.format("resources = ['<resources.cfg>']")
    + "material = '<Wall.material>'\n",
}


def _pasted(text):
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def save(folder, note="plain", encoding="utf-8", newline="\n", naming=str, edit=str):
    """Unity writes ``.mat`` and ``.meta`` files itself, so only Git's changes reach them."""
    for name, template in PROJECT.items():
        text = re.sub("<(.*?)>", lambda found: naming(found[1]), template).replace("NOTE", note)
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            text if name.endswith((".mat", ".meta")) else edit(text), encoding, newline=newline
        )
    save_plain(folder / "Art/Green.png", GREEN)
    return folder


HABITS = {
    "clean": {},
    "bom": {"encoding": "utf-8-sig"},
    "crlf": {"newline": "\r\n"},
    "cr": {"newline": "\r"},
    "cp949": {"encoding": "cp949", "note": "흑백 셰이더 똠"},
    "gbk": {"encoding": "gbk", "note": "顏色 淺 診"},  # The last two end in a backslash's byte.
    "shift-jis": {"encoding": "shift_jis", "note": "表示 ソ 機能"},  # So do three of these.
    "no-break spaces": {"edit": _pasted},
    "wrong case": {"naming": str.swapcase},
    "backslashes": {"naming": lambda name: name.replace("/", "\\")},
}
FOLDERS = ["my shaders (2) [old] #1 & 100%", "새 폴더", unicodedata.normalize("NFD", "새 폴더")]


def check_commands(command, folder):
    def output(*words):
        outcome = command(words)
        assert (outcome.status, "warning[" in outcome.out + outcome.err) == (0, False), outcome
        return outcome.out

    for name in ("unity.scene.toml", "ogre.scene.toml"):
        output(
            "render", folder / name, "-o", folder / "out.png", "--save-scene", "saved.scene.toml"
        )
        assert center(folder / "out.png") == GREEN
        output("render", "saved.scene.toml", "-o", "again.png")
        assert center("again.png") == GREEN
        output("test", folder / name, "--update")
        assert "1 passed" in output("test", folder / name)
        assert "tinted" in output("explain", folder / name, "--pixel", "4,4")
    for name in ("Tinted.shader", "Wall.mat", "Wall.material"):
        output("check", folder / name)
        assert json.loads(output("inspect", folder / name, "--format", "json"))
    for name in ("Wall.mat", "Wall.material"):
        output("gallery", folder / name, "-o", "gallery", "--size", "8x8")
        (entry,) = json.loads(Path("gallery/report.json").read_bytes())["materials"]
        assert center(Path("gallery", entry["image"])) == GREEN


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_saving_changes_nothing(habit, command, tmp_path):
    check_commands(command, save(tmp_path / "project", **HABITS[habit]))


@pytest.mark.parametrize("name", FOLDERS)
def test_the_name_of_the_folder_changes_nothing(name, command, tmp_path):
    check_commands(command, save(tmp_path / name))


@pytest.mark.parametrize("name", [name for name in PROJECT if not name.endswith(".meta")])
def test_utf16_is_named_as_the_cause(name, command, tmp_path):
    path = save(tmp_path / "project") / name
    path.write_text(path.read_text(), "utf-16")
    scenes = sorted(tmp_path.glob("project/*.scene.toml"))
    errors = "".join(command(["render", scene, "-o", "out.png"]).err for scene in scenes)
    assert "UTF-16" in errors
    assert path.name in errors


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep names in Unicode")
def test_a_folder_that_was_unpacked_with_a_cp949_name(tmp_path):
    folder = save(tmp_path / os.fsdecode("셰이더".encode("cp949")))
    (folder / "a.gltf").write_bytes(gltf()[0])
    assert shaderun.load_mesh(folder / "a.gltf").submeshes
    for name in ("unity.scene.toml", "ogre.scene.toml"):
        scene = shaderun.Scene.load(folder / name)
        assert center(scene.render()) == GREEN
        assert "Sheet.obj" in SceneWriter(scene, folder).text()
        with pytest.raises(shaderun.Error, match="not UTF-8"):
            SceneWriter(scene, tmp_path).text()


@pytest.mark.parametrize(
    ("name", "slot"), [("Tinted.shader", "_MainTex"), ("Wall.material", "map")]
)
def test_a_texture_in_another_spelling_is_the_same_file(name, slot, tmp_path):
    material = shaderun.load(save(tmp_path) / name)
    save_plain(tmp_path / "Art/Other.png", GREEN)
    material[slot] = f"{tmp_path}/art\\other.PNG"
    assert any(map((tmp_path / "Art/Other.png").samefile, material.search.files.inputs))
