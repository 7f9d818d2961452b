"""Damages the small files around a shader. Each must be used, or refused at a place."""

import random
import re
import warnings
import zipfile

import shaderun
from shaderun import ogre, unity
from shaderun.engine import CheckOptions
from shaderun.files import Files
from shaderun.lookup import Search
from tests.support import asset_fuzzing, prefab_samples, projects, workspace
from tests.support.graphs import Graph, Slot
from tests.support.ogre_scenes import check
from tests.unity.project.test_binary_assets import asset, unity_4_asset
from tests.unity.project.test_mat_file import LAYOUTS, PICTURE_GUID, SHADER_GUID, mat_text

_SHARED_SCENE = """size = [16, 16] # A comment.
background = [0, 0, 1, 1]
ambient = "#203040"
time = 1.5
samples = 1
hdr = false
resources = ["resources.cfg"]
[camera]
position = [0, 1, -2]
look_at = [0, 0, 0]
up = [0, 1, 0]
fov = 45
near = 0.1
far = 50
[[light]]
type = "spot"
position = [1, 2, -2]
direction = [-1, -2, 2]
range = 9
angle = 50
intensity = 2
attenuation = [1, 0, 0]
[fog]
mode = "linear"
start = 1
end = 9
[tolerance]
level = 2
[[object]]
name = 'first'
mesh = "quad"
rotation = [0, 30, 0]
scale = 2
vertex_colors = "a.png"
"""
_UNITY_SCENE = """material = "Textured.shader"
keywords = ["A"]
set = { _MainTex = "a.png", _MainTex_ST = [2, 2, 0, 0] }
[[effect]]
material = "Invert.shader"
set = { pass = 0 }
[skybox]
material = "Flat.shader"
set._Color = "#ff8800"
"""
_OGRE_SCENE = 'material = ["Two.material#Set/Green"]\nset = { emissive = [1, 0, 0] }\n'
_META = f"""fileFormatVersion: 2
guid: {PICTURE_GUID}
TextureImporter:
  mipmaps:
    enableMipMap: 1
    sRGBTexture: 1
  bumpmap:
    convertToNormalMap: 1
    heightScale: 0.25
  maxTextureSize: 2
  textureSettings:
    filterMode: 2
    wrapU: 1
  alphaUsage: 2
  textureType: 1
"""
_PASS_HEAD = 'PackageRequirements { "com.me.a": "[1.0,2.0);3.0" "unity": "2021.2" } ZClip Off'
_DIRECTIVES = """#include_with_pragmas "Packages/com.me.a/A.hlsl"
#if UNITY_VERSION >= 202100 && defined(SHADER_API_DESKTOP)
#pragma dynamic_branch _ RED
#endif"""
_FIELDS = """m_Parent: {fileID: 1, guid: %s}
  m_ModifiedSerializedProperties: 16
  m_LockedProperties: _Color _Amount
  m_InvalidKeywords: [RED]"""
_GAME = {
    "shader": (
        "Assets/A.shader",
        workspace.unity_shader(
            "RED + A", '[Toggle(A)] _A ("", Integer) = 1', _DIRECTIVES, _PASS_HEAD
        ),
    ),
    "shader-meta": (
        "Assets/A.shader.meta",
        f"guid: {SHADER_GUID}\nnonModifiableTextures:\n- _A: {projects.reference('a.png')}\n",
    ),
    "variant": ("Assets/Leaf.mat", mat_text(fields=_FIELDS % projects.guid_of("Root.mat"))),
    "manifest": (
        "Packages/manifest.json",
        '{"dependencies": {"com.me.a": "file:../a", "b": "1.0"}}',
    ),
    "lock": ("Packages/packages-lock.json", '{"dependencies": {"b": {"version": "1.0.0-pre.1"}}}'),
    "package": ("a/package.json", '{"name": "com.me.a", "version": "1.5.0", "unity": "2021.3"}'),
    "version": (
        "ProjectSettings/ProjectVersion.txt",
        "m_EditorVersion: 6000.0.52f1\nm_EditorVersionWithRevision: 6000.0.52f1 (9e40)",
    ),
}
_COLOR_META = f"""guid: {PICTURE_GUID}
TextureImporter:
  serializedVersion: 12
  mipmaps:
    mipMapMode: 1
    sRGBTexture: 1
    fadeOut: 1
    borderMipMap: 1
    mipMapsPreserveCoverage: 1
    alphaTestReferenceValue: 0.5
    mipMapFadeDistanceStart: 0
    mipMapFadeDistanceEnd: 3
  textureSettings:
    aniso: 16
    mipBias: 1
  nPOTScale: 2
  alphaIsTransparency: 1
  textureShape: 4
  flipbookRows: 2
  flipbookColumns: 1
  swizzle: 50331906
  platformSettings:
  - buildTarget: Standalone
    maxTextureSize: 2
    textureFormat: 27
    overridden: 1
"""
_CONFIGURATION = "# Media\n[General]\nFileSystem = .\nFileSystem=./gone\n[More]\nZip=pack.zip\n"
_ODD_WORDS = (
    *("0", "-1", "1", "2", "0.5", "1e30", "-1e30", "1e-30", "1e999", "9" * 400, "nan", "inf"),
    *("true", "[]", "{}", '""', '"\\u0000"', '"\\\\"', '"."', '"#"', '"builtin:"', '"sky"', "\0"),
    *("[[1]]", '[1, "a"]', "[0, 0, 0]", "1979-05-27", "x" * 300, f'"{"x" * 300}"', "한", "\xa0"),
)
_ODD_JSON = ("0", "1", "2", "3", "5", "-1", "99", "0.5", "1e999", "NaN", "null", "true", "[]", "{}")
_JSON_NUMBER = re.compile(r"(?<=: )[\w.+-]+")
_JSON_TEXT = re.compile(r'(?:(?<=: ")|(?<=: \\"))[\w.]+')
_WORD = re.compile(r'"[^"\n]*"|[\w.+-]+')


def _draw(target):
    shaderun.render(target, size=(8, 8), threads=1)


def _draw_variant(path):
    _draw(next(each for each in path.parents if each.name == "game") / "Assets/Leaf.mat")


def _open_level(path):
    level = path.with_name("Level.unity")
    unity.check_file(Search(Files()), level, None, CheckOptions())
    _draw(level)


def _search(configuration):
    resources = ogre.Resources(configuration)
    check(configuration.with_name("Two.material"), configuration)
    assert resources.material("Zipped", configuration.with_name("pack.material")).parameters


def _nodes(graph):
    """Returns the last of some nodes that have nearly every kind of slot and setting."""
    image = Slot("Texture2DInput", graph.property("Texture2D", "_Map", {}))
    state = Slot("SamplerState", graph.node("SamplerState", (), "SamplerState", m_wrap=1))
    sample = graph.node("SampleTexture2D", {1: image, 2: Slot("UV"), 3: state}, {0: "Vector4"})
    picked = graph.node("Swizzle", [sample], "Vector3", convertedMask="zyx", m_SGVersion=1)
    moved = graph.node("Transform", [picked], "Vector3", m_Conversion={"from": 3, "to": 1})
    level = Slot("Vector1", graph.property("Vector1", "_Level", 0.5))
    own = graph.custom("Own", "Out = In0;", [level])
    return graph.node("Multiply", [moved, own])


def _graphs():
    """One of each format, and the sub-graph of the first."""
    new, old, inner = Graph(), Graph(), Graph()
    color = new.sub_graph("B.shadersubgraph", {"_Level": Slot("Vector3", _nodes(new))})
    new.block("Position", new.node("Position", (), "Vector3"), "Position", "VertexDescription")
    new.showing(color, m_SurfaceType=1, m_AlphaMode=2, m_AllowMaterialOverride=False)
    old.node("UnlitMaster", [Slot("ColorRGB", _nodes(old))], {})
    return new.text(), old.old_text(), inner.returning(_nodes(inner)).text()


def _draw_graph(path):
    _draw(path.with_name("A.shadergraph"))


*_GRAPHS, _SUB_GRAPH = _graphs()
READERS = {
    "scene": ("a.scene.toml", [_SHARED_SCENE + _UNITY_SCENE, _SHARED_SCENE + _OGRE_SCENE], _draw),
    "cfg": ("resources.cfg", [_CONFIGURATION], _search),
    "meta": ("a.png.meta", [_META, _COLOR_META], lambda path: _draw(path.with_name("a.mat"))),
    "mat": ("b.mat", [mat_text(layout) for layout in LAYOUTS], _draw),
    "binary": ("b.mat", [unity_4_asset(), *map(asset, (14, 15, 17, 21, 22))], shaderun.load),
    "graph": ("A.shadergraph", _GRAPHS, _draw),
    "sub-graph": ("B.shadersubgraph", [_SUB_GRAPH], _draw_graph),
    **{name: (f"game/{file}", [text], _draw_variant) for name, (file, text) in _GAME.items()},
    **{
        name: (f"level/Assets/{file}", [text], _open_level)
        for name, (file, text) in prefab_samples.FILES.items()
    },
}
"""For each reader: the file that is damaged, its sound contents, and what is done with it."""


def write_project(folder):
    workspace.write_files(folder)
    workspace.save_plain(folder / "a.png", workspace.GREEN)
    with zipfile.ZipFile(folder / "pack.zip", "w") as archive:
        archive.writestr("base.material", workspace.ogre_material("Base", "1 0 0"))
    (folder / "pack.material").write_text("import * from base.material\nmaterial Zipped : Base {}")
    (folder / "resources.cfg").write_text(_CONFIGURATION)
    (folder / "Textured.shader.meta").write_text(f"guid: {SHADER_GUID}\n")
    (folder / "a.mat").write_text(mat_text())
    projects.write(folder / "A.shadergraph", _GRAPHS[0])
    projects.write_asset(folder / "B.shadersubgraph", _SUB_GRAPH)
    for file, text in _GAME.values():
        projects.write(folder / "game" / file, text)
    projects.write(folder / "game/a/A.hlsl", "#pragma shader_feature A")
    projects.write_asset(folder / "game/Assets/Root.mat", mat_text())
    prefab_samples.write_level(folder / "level")


def damaged(sound, chance):
    if isinstance(sound, bytes):
        return asset_fuzzing.damaged(sound, chance)
    if chance.random() < 0.3:
        return asset_fuzzing.damaged(sound.encode(), chance)
    if sound.startswith("{") and chance.random() < 0.8:
        return _with_other_values(sound, chance).encode()
    for _ in range(chance.choice((1, 1, 2, 4))):
        words = list(_WORD.finditer(sound))
        word = chance.choice(words)
        other = chance.choice((chance.choice(words)[0], chance.choice(_ODD_WORDS)))
        sound = sound[: word.start()] + other + sound[word.end() :]
    return sound.encode()


def _with_other_values(text, chance):
    """It stays JSON, as does the JSON in its strings, so that the damage gets past the parser."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        found = list(chance.choice((_JSON_NUMBER, _JSON_TEXT)).finditer(text))
        if found:
            value = chance.choice(found)
            other = chance.choice((chance.choice(found)[0], chance.choice(_ODD_JSON)))
            text = text[: value.start()] + other + text[value.end() :]
    return text


def try_damaged(folder, reader, seed):
    """Whether the file was refused."""
    name, contents, use = READERS[reader]
    chance = random.Random(seed)
    (folder / name).write_bytes(damaged(chance.choice(contents), chance))
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            warnings.simplefilter("ignore", shaderun.ShaderWarning)
            use(folder / name)
    except shaderun.Error as failure:
        assert folder.name in str(failure), str(failure)
        return True
    return False
