"""What a change reaches, and what it leaves alone."""

from pathlib import Path

import pytest

from shaderun.api.options import Options
from shaderun.files.revisions import Repository
from shaderun.tools.diff.pairs import find_pairs
from tests.support import prefabs
from tests.support.projects import guid_of, reference, write, write_asset, write_mat, write_project
from tests.support.repositories import commit, needs_git
from tests.support.urp_scenes import write_urp_project
from tests.support.workspace import unity_shader

pytestmark = needs_git

SCRIPT = """import * from "base.material"
set $glow "1 0 0"
material Child : Base { }
material Flame { technique { pass { texture_unit { anim_texture flame.png 2 1 } } } }
material Coded { technique { pass { fragment_program_ref Shade { } } } }
"""
UNITY = {"Water.shader", "User.shader", "Graph.shadergraph", "Rock.shader"}
UNITY |= {"Sea.mat", "Lake.mat", "Stone.mat", "unity.scene.toml"}
WATER = {"Water.shader", "User.shader", "Sea.mat", "Lake.mat", "unity.scene.toml"}


@pytest.fixture
def root(tmp_path, monkeypatch):
    assets = write_project(tmp_path / "unity")
    water = unity_shader(1, declarations='#include "물 Waves.txt"').replace(
        "Tests/Small", "A/Water"
    )
    write_asset(assets / "Water.shader", water)
    write_asset(assets / "물 Waves.txt", '#include "../.hidden/NOISE.cginc"')
    write(tmp_path / "unity/.hidden/Noise.cginc", "#include <Hash.hlsl>")
    write_asset(assets / "Hash.hlsl", "")
    write_asset(assets / "User.shader", 'Shader "B" { SubShader { UsePass "A/Water/MAIN" } }')
    write_asset(assets / "Rock.shader", unity_shader(1))
    write_asset(
        assets / "Graph.shadergraph",
        rf'{{"HexNode": "{{\"guid\":\"{guid_of("S.shadersubgraph")}\"}}"}}',
    )
    write_asset(assets / "S.shadersubgraph", "{}")
    write_asset(assets / "moss.png", "")
    write_asset(assets / "Script.cs", "")
    write_asset(assets / "HexNode.cs", "")
    write_mat(assets / "Sea.mat", "Water.shader")
    write_mat(assets / "Lake.mat", None, parent="Sea.mat")
    write_mat(assets / "Stone.mat", "Rock.shader", m_TexEnvs={"_MainTex": reference("moss.png")})
    write(assets / "unity.scene.toml", "[[object]]\nmaterial = 'Lake.mat'")
    write(tmp_path / "ogre/all.material", SCRIPT)
    write(tmp_path / "ogre/base.material", "abstract material Base { receive_shadows on }")
    write(tmp_path / "ogre/all.program", "fragment_program Shade cg\n{\nsource shade.cg\n}")
    write(tmp_path / "ogre/shade.cg", '#include "common.h"')
    write(tmp_path / "ogre/common.h", "")
    write(tmp_path / "ogre/flame_1.png", "")
    write(tmp_path / "ogre/torch.mesh", "\0\x40\x99\0\0\0Flame\n\0\0")
    write(tmp_path / "ogre/ogre.scene.toml", "[[object]]\nmesh = 'torch.mesh'")
    commit(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pairs_in(root, *paths):
    repository = Repository(root)
    return find_pairs(repository, *repository.revisions("HEAD"), paths, Options())[0]


def reached(root, *paths):
    return {pair.latest.material or pair.path.name for pair in pairs_in(root, *paths)}


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("unity/Assets/Hash.hlsl", WATER),
        ("unity/Assets/S.shadersubgraph", {"Graph.shadergraph"}),
        ("unity/Assets/Sea.mat", {"Sea.mat", "Lake.mat", "unity.scene.toml"}),
        ("unity/Assets/moss.png", {"Stone.mat"}),
        ("unity/Assets/moss.png.meta", {"Stone.mat"}),
        ("unity/Assets/Script.cs", set()),
        ("unity/Assets/HexNode.cs", {"Graph.shadergraph"}),
        ("unity/ProjectSettings/ProjectVersion.txt", UNITY | {"ogre.scene.toml"}),
        ("ogre/common.h", {"Coded"}),
        ("ogre/flame_1.png", {"Flame", "ogre.scene.toml"}),
    ],
)
def test_a_changed_or_deleted_file_reaches_what_depends_on_it(root, file, expected):
    write(root / file, "changed")
    assert reached(root) == expected
    (root / file).unlink()
    assert reached(root) == expected


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("all.material", "flame.png 2 1", "flame.png 2 3", {"Flame", "ogre.scene.toml"}),
        ("all.material", "material Child", "// A comment\nmaterial   Child", set()),
        ("all.material", "1 0 0", "0 1 0", {"Child", "Flame", "Coded", "ogre.scene.toml"}),
        ("base.material", " on", " off", {"Child"}),
        ("all.program", "shade.cg", "other.cg", {"Coded"}),
    ],
)
def test_each_block_of_a_script_changes_by_itself(root, file, old, new, expected):
    path = root / "ogre" / file
    write(path, path.read_text().replace(old, new))
    assert reached(root) == expected


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Blue.mat", {"Blue.mat", "Box.prefab", "Boxes.prefab", "Level.unity"}),
        ("Box.prefab", {"Box.prefab", "Boxes.prefab", "Level.unity"}),
        ("Hut.fbx.meta", {"Level.unity"}),
        ("Green.mat", {"Green.mat", "Level.unity"}),
        ("Kit_Wood.mat", {"Kit_Wood.mat", "Level.unity"}),
        ("planks.mat", {"planks.mat", "Level.unity"}),
        ("planks.png", {"Level.unity"}),
        ("Red.mat", {"Red.mat"}),
    ],
)
def test_a_change_reaches_through_prefabs_and_models(tmp_path, monkeypatch, file, expected):
    """The model names a material by its GUID, by its name, and by its texture."""
    assets = prefabs.write_game(tmp_path)
    prefabs.write_prefab(assets / "Box.prefab", prefabs.solid(10, "Box", "Blue.mat"))
    prefabs.write_prefab(assets / "Boxes.prefab", prefabs.instance(1, "Box.prefab"))
    parts = prefabs.instance(1, "Boxes.prefab"), prefabs.instance(2, "Hut.fbx")
    prefabs.write_prefab(assets / "Level.unity", *parts)
    model = "\0Kit:Wood\0\1Material\0FileNameS\0\0C:\\art\\planks.pngJ\0"
    remapped = [{"second": reference("Green.mat")}]
    prefabs.write_imported(assets / "Hut.fbx", model, "ModelImporter", externalObjects=remapped)
    for name in ("Kit_Wood.mat", "planks.mat", "planks.png"):
        write_asset(assets / name, "")
    commit(tmp_path)
    monkeypatch.chdir(tmp_path)
    write(assets / file, (assets / file).read_text() + "# Changed")
    assert reached(tmp_path) == expected


@pytest.mark.parametrize(
    ("file", "reaches_all"),
    [
        ("Override.mat", True),
        ("Blur.mat", False),
        ("Included.shader", False),
        ("Renderer.asset", True),
    ],
)
def test_only_what_a_renderer_draws_with_reaches_every_picture(
    tmp_path, monkeypatch, file, reaches_all
):
    """Render Objects draws with its override. No other feature is run."""
    features = f"""--- !u!114 &1\nMonoBehaviour:\n  passMaterial: {reference("Blur.mat")}
--- !u!114 &2\nMonoBehaviour:\n  settings:\n    overrideMaterial: {reference("Override.mat")}\n"""
    listed = "m_RendererFeatures: [{fileID: 1}, {fileID: 2}]"
    assets = write_urp_project(tmp_path, listed, features.replace(" guid", "\n      guid"))
    targets = {"Override.mat", "Blur.mat", "Included.shader"}
    for name in targets:
        write_asset(assets / name, "")
    graphics = tmp_path / "ProjectSettings/GraphicsSettings.asset"
    included = f"\n  m_AlwaysIncludedShaders:\n  - {reference('Included.shader')}\n"
    write(graphics, graphics.read_text() + included)
    commit(tmp_path)
    monkeypatch.chdir(tmp_path)
    write(assets / file, (assets / file).read_text() + "# Changed")
    assert reached(tmp_path) == (targets if reaches_all else {file})


@pytest.mark.parametrize(
    ("file", "expected"),
    [("ShaderLibrary/Core.hlsl", UNITY | {"ogre.scene.toml"}), ("Samples~/Blit.hlsl", set())],
)
def test_an_embedded_library_reaches_everything_but_its_samples_do_not(root, file, expected):
    write(root / "unity/Packages/com.unity.render-pipelines.universal" / file, "new")
    assert reached(root) == expected


def test_paths_choose_targets_and_changes(root):
    write(root / "unity/Assets/Hash.hlsl", "changed")
    write(root / "ogre/common.h", "changed")
    assert reached(root, Path("ogre")) == {"Coded"}
    assert reached(root, Path("unity/Assets/Sea.mat")) == {"Sea.mat"}
    assert reached(root, Path("unity/Assets/Hash.hlsl")) == WATER


def test_a_moved_file_is_compared_with_its_old_self(root):
    (root / "unity/Assets/Stone.mat").rename(root / "unity/Stone.mat")
    (pair,) = pairs_in(root)
    assert [job.path for job in pair] == [Path("unity/Assets/Stone.mat"), Path("unity/Stone.mat")]
