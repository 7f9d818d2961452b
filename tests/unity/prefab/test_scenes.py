"""A scene's camera, lights and settings, and the commands that take prefabs."""

import json
from pathlib import Path

import numpy as np
import pytest

import shaderun
from tests.support.prefabs import (
    QUAD,
    QUARTER_TURN,
    SKYBOX,
    camera,
    component,
    document,
    empty,
    instance,
    link,
    prefab_text,
    solid,
    vector,
    write_prefab,
)
from tests.support.projects import reference, write, write_asset, write_mat
from tests.support.urp_scenes import shader_text, urp_pass, write_urp_project
from tests.support.workspace import BLUE, FILES, GREEN, RED, center, pixels_of, render

ORTHOGRAPHIC = {"orthographic": 1, "orthographic size": 2, "m_ClearFlags": 2}
DIFFUSE = "{fileID: 10302, guid: 0000000000000000f000000000000000, type: 0}"
UNTILED = "m_Scale: {x: 1, y: 1}, m_Offset: {x: 0, y: 0}"


def color(*values):
    return vector((*values, 1), "rgba")


def settings(**fields):
    return document(104, 2, **fields)


def test_the_main_camera_sees_each_object_in_its_place(assets):
    path = write_prefab(
        assets / "A.unity",
        camera(10, (0, 90, 0), tag="Untagged"),
        camera(20, **ORTHOGRAPHIC, m_BackGroundColor=color(0, 0, 1)),
        solid(30, "Right", at=(1.5, 0.5, 0)),
    )
    expected = np.full((4, 4, 4), BLUE)
    expected[1, 3] = RED
    assert render(path, size=(4, 4)).pixels.tolist() == expected.tolist()


def test_the_camera_leaves_out_the_layers_that_it_masks(assets):
    lens = camera(10, m_CullingMask={"m_Bits": 1})
    hidden = solid(20, "Hidden", at=(0, 0, -2), m_Layer=5)
    path = write_prefab(assets / "A.unity", lens, hidden, solid(30, "Shown", "Green.mat"))
    assert center(render(path)) == GREEN


def test_an_object_keeps_its_layer(assets):
    path = write_prefab(assets / "A.unity", camera(10), solid(20, "Ball", m_Layer=5))
    assert [each.layer for each in shaderun.make_scene(path).objects] == [5]


def test_a_light_shines_along_its_z(assets):
    fields = {"m_Type": 0, "m_Range": 7, "m_SpotAngle": 40, "m_Shadows": {"m_Type": 2}}
    owner = empty(10, "Lamp", (1, 2, 3), transform={"m_LocalRotation": QUARTER_TURN})
    off = empty(20, "Off", m_IsActive=0) + component(108, 20)
    path = write_prefab(assets / "A.unity", owner, component(108, 10, **fields), off)
    (light,) = shaderun.make_scene(path).lights
    assert (light.type, light.range, light.angle, light.shadows) == ("spot", 7, 40, True)
    assert [*light.position, *light.direction] == pytest.approx([1, 2, 3, 1, 0, 0], abs=1e-6)


def test_sun_ambient_light_and_fog_add_up(assets):
    fog = {"m_Fog": 1, "m_FogMode": 1, "m_FogColor": color(0, 0, 1), "m_LinearFogEnd": 20}
    path = write_prefab(
        assets / "A.unity",
        settings(m_AmbientMode=3, m_AmbientSkyColor=color(0, 0.4, 0), **fog),
        camera(10, **{"near clip plane": 0.01}),
        empty(20, "Sun") + component(108, 20, m_Color=color(1, 0, 0), m_Intensity=0.8),
        solid(30, "Wall", DIFFUSE, mesh=QUAD),
    )
    clear = 1 - 5 / 20
    expected = 255 * np.array([0.8 * clear, 0.4 * clear, 1 - clear, 1])
    assert center(render(path)) == pytest.approx(expected, abs=1.5)


def test_a_gradient_lights_the_top_and_the_bottom_apart(assets):
    shades = {"Sky": (1, 0, 0), "Equator": (0, 0, 0), "Ground": (0, 0, 1)}
    fields = {f"m_Ambient{name}Color": color(*each) for name, each in shades.items()}
    ball = solid(20, "Ball", DIFFUSE, mesh=QUAD.replace("10210", "10207"))
    lens = camera(10, **ORTHOGRAPHIC | {"orthographic size": 0.5})
    path = write_prefab(assets / "A.unity", settings(m_AmbientMode=1, **fields), lens, ball)
    top, bottom = render(path).pixels[[1, -2], 16].astype(int)
    assert top[0] > top[2] + 100 and top[[0, 2]] == pytest.approx(bottom[[2, 0]], abs=1)


@pytest.mark.parametrize(("clear_flags", "is_drawn"), [(1, True), (2, False)])
def test_the_camera_says_whether_the_skybox_is_drawn(assets, clear_flags, is_drawn):
    parts = settings(m_SkyboxMaterial=SKYBOX), camera(10, m_ClearFlags=clear_flags)
    scene = shaderun.make_scene(write_prefab(assets / "A.unity", *parts))
    assert (scene.skybox is not None) == is_drawn


def test_a_camera_may_have_a_skybox_of_its_own(assets):
    own = component(45, 10, 4, m_CustomSkybox=link("Green.mat"))
    path = write_prefab(assets / "A.unity", settings(m_SkyboxMaterial=SKYBOX), camera(10), own)
    assert shaderun.make_scene(path).skybox.name == "Green"


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "  \n").encode(),
        lambda text: text.replace(", guid", ",\n      guid").encode(),
        lambda text: text.replace("Thing", "물건").encode("cp949"),
    ],
)
def test_a_file_is_read_however_it_was_saved(assets, encode):
    path = assets / "A.prefab"
    path.write_bytes(encode(prefab_text(solid(10, "Thing", "Green.mat"))))
    assert center(render(path)) == GREEN


def test_a_merge_conflict_is_named_at_its_line(assets, command):
    text = prefab_text(solid(10, "A")).replace("  m_Name", "<<<<<<< HEAD\n  m_Name")
    result = command(["check", write(assets / "A.prefab", text)])
    assert "A.prefab:5:1: error[bad-asset]: the file has a merge conflict" in result.out


def test_a_merge_conflict_in_a_material_is_named_too(assets, command):
    text = "Material:\n<<<<<<< HEAD\n  m_Name: A\n=======\n  m_Name: B\n>>>>>>> other\n"
    result = command(["check", write(assets / "A.mat", text)])
    assert "A.mat:2:1: error[bad-material]: the file has a merge conflict" in result.out


def test_check_finds_each_kind_of_broken_reference(assets, command):
    write_asset(assets / "Textured.shader", FILES["Textured.shader"])
    textures = {"_MainTex": f"{{m_Texture: {link('gone.png')}, {UNTILED}}}"}
    write_mat(assets / "Bare.mat", "Textured.shader", m_TexEnvs=textures)
    write_mat(assets / "Orphan.mat", "Gone.shader")
    path = write_prefab(
        assets / "A.unity",
        solid(10, "A", "Gone.mat", m_IsActive=0),
        solid(20, "B", "Bare.mat", "Orphan.mat", mesh=link("Gone.fbx")),
        instance(30, "Gone.prefab"),
        component(199, 10, 4, m_Materials=[link("Sparks.mat"), "{fileID: 0}"]),
    )
    result = command(["check", path, "--format", "json"])
    found = [(Path(x["file"]).name, x["code"]) for x in json.loads(result.out)["diagnostics"]]
    assert result.status == 1
    assert sorted(found) == [
        *[("A.unity", "broken-reference")] * 4,
        ("Bare.mat", "missing-texture"),
        ("Orphan.mat", "missing-shader"),
    ]


def test_a_texture_that_git_lfs_has_not_fetched_is_a_missing_one(assets):
    write_asset(assets / "Textured.shader", FILES["Textured.shader"])
    write_asset(assets / "a.png", "version https://git-lfs.github.com/spec/v1\n")
    textures = {"_MainTex": f"{{m_Texture: {link('a.png')}, {UNTILED}}}"}
    path = write_mat(assets / "Bare.mat", "Textured.shader", m_TexEnvs=textures)
    with pytest.warns(shaderun.ShaderWarning, match="missing-texture.*only a Git LFS pointer"):
        assert center(render(path)) == [255] * 4


def test_a_saved_scene_file_draws_the_same(assets, command):
    sun = empty(20, "Sun") + component(108, 20)
    parts = settings(m_SkyboxMaterial=SKYBOX), camera(10), sun, solid(30, "A", DIFFUSE)
    path, saved = write_prefab(assets / "A.unity", *parts), assets / "a.scene.toml"
    command(["render", path, "--size", "32", "--save-scene", saved, "-o", "a.png"])
    assert render(saved).pixels.tolist() == pixels_of("a.png").tolist()


def test_a_gallery_draws_prefabs_and_scenes_with_their_own_meshes(assets, command):
    write_prefab(assets / "A.prefab", solid(10, "A"), component(198, 10, 4))
    write_prefab(assets / "B.unity", instance(1, "A.prefab"), camera(10))
    write(Path("none.obj"), "v 0 0 0\nf 1 1 1")
    options = ["--size", "16", "--mesh", "none.obj", "--set", "_Color=0,0,1", "--threads", "1"]
    assert command(["gallery", assets, "-o", "out", *options]).status == 0
    rows = {x["name"]: x for x in json.loads(Path("out/report.json").read_text())["materials"]}
    assert [center(Path("out", rows[name]["image"])) for name in "AB"] == [BLUE, BLUE]
    assert rows["A"]["not_drawn"] == "1 particle system"


@pytest.mark.parametrize(("index", "expected"), [(-1, RED), (0, RED), (1, GREEN), (7, RED)])
def test_a_camera_chooses_its_urp_renderer(tmp_path, command, index, expected):
    assets = write_urp_project(tmp_path)
    asset = assets / "URP.asset"
    write(asset, f"{asset.read_text('utf-8')}  - {reference('2D.asset')}\n")
    renderer_2d = "{fileID: 11500000, guid: 11145981673336645838492a2d98e247}"
    write_asset(assets / "2D.asset", document(114, 11400000, m_Script=renderer_2d))
    passes = urp_pass("float4(1, 0, 0, 1)"), urp_pass("float4(0, 1, 0, 1)", "Universal2D")
    write_asset(assets / "Both.shader", shader_text(*passes))
    write_mat(assets / "Both.mat", "Both.shader")
    script = "{fileID: 11500000, guid: a79441f348de89743a2939f4d699eac1}"
    choice = component(114, 10, 4, m_Script=script, m_RendererIndex=index)
    scene = write_prefab(assets / "A.unity", camera(10), choice, solid(20, "Box", "Both.mat"))
    assert center(shaderun.render(scene, size=(32, 32))) == expected
    saved = tmp_path / "A.scene.toml"
    assert command(["render", scene, "--size", "32", "--save-scene", saved]).status == 0
    assert center(shaderun.render(saved)) == expected


def test_a_problem_in_a_nested_prefab_is_shown_from_the_current_folder(assets, monkeypatch):
    write_prefab(assets / "Inner.prefab", solid(10, "Box", "Gone.mat"))
    write_prefab(assets / "Outer.prefab", instance(10, "Inner.prefab"))
    monkeypatch.chdir(assets)
    (said,) = shaderun.make_scene("Outer.prefab").warnings
    assert str(said).startswith("Inner.prefab:")
