"""The numbers and names of Unity's built-in shaders."""

from __future__ import annotations


def _run(first: int, prefix: str, names: str) -> dict[int, str]:
    return {first + index: prefix + name for index, name in enumerate(names.split("|")) if name}


_LEGACY = "Legacy Shaders/"
_LIT = "Diffuse|Bumped Diffuse|Specular|Bumped Specular"
_PARALLAX = "Parallax Diffuse|Parallax Specular"

SHADER_NAMES = {
    **_run(1, _LEGACY, "Diffuse|Bumped Diffuse|Specular|Bumped Specular|Diffuse Detail"),
    **_run(6, _LEGACY, f"VertexLit|Diffuse|{_PARALLAX}"),
    **_run(10, f"{_LEGACY}Self-Illumin/", f"{_LIT}|VertexLit|{_PARALLAX}"),
    **_run(20, f"{_LEGACY}Reflective/", f"{_LIT}|VertexLit|Bumped Unlit|Bumped VertexLit"),
    **_run(27, f"{_LEGACY}Reflective/", _PARALLAX),
    **_run(30, f"{_LEGACY}Transparent/", f"{_LIT}|VertexLit|{_PARALLAX}"),
    **_run(40, f"{_LEGACY}Lightmapped/", f"VertexLit|{_LIT}"),
    **_run(45, "", "Standard (Specular setup)|Standard|Autodesk Interactive"),
    **_run(50, f"{_LEGACY}Transparent/Cutout/", f"VertexLit|{_LIT}"),
    **_run(100, "", f"{_LEGACY}Decal|FX/Flare"),
    **_run(103, "Skybox/", "Cubemap|6 Sided||Procedural||Panoramic"),
    **_run(200, f"{_LEGACY}Particles/", "Additive|~Additive-Multiply|Additive (Soft)"),
    **_run(203, f"{_LEGACY}Particles/", "Alpha Blended|Blend|Multiply|Multiply (Double)"),
    **_run(207, f"{_LEGACY}Particles/", "Alpha Blended Premultiply|VertexLit Blended"),
    **_run(210, "Particles/", "Standard Surface|Standard Unlit"),
    10101: "GUI/Text Shader",
    10505: "Nature/Terrain/Diffuse",
    **_run(10509, "Nature/Tree Soft Occlusion ", "Bark||Leaves"),
    10512: f"{_LEGACY}Transparent/Cutout/Soft Edge Unlit",
    **_run(10600, "Nature/Tree Creator ", "Bark|Leaves"),
    10623: "Nature/Terrain/Standard",
    **_run(10700, "Mobile/", "Skybox|VertexLit||Diffuse|Bumped Diffuse|Bumped Specular"),
    **_run(10706, "Mobile/", "Bumped Specular (1 Directional Light)"),
    **_run(10707, "Mobile/", "VertexLit (Only Directional Lights)|Unlit (Supports Lightmap)"),
    **_run(10720, "Mobile/Particles/", "Additive|Alpha Blended|VertexLit Blended|Multiply"),
    **_run(10750, "Unlit/", "Transparent|Transparent Cutout|Texture|||Color"),
    10753: "Sprites/Default",
    10760: "UI/Unlit/Transparent",
    10770: "UI/Default",
    10782: "UI/Default Font",
    10800: "Sprites/Diffuse",
    **_run(14000, "Nature/", "SpeedTree|SpeedTree Billboard"),
}

_FAMILIES = (
    *("Nature/SpeedTree", "Nature/Terrain/", "Nature/Tree "),
    *("Hidden/Nature/", "Hidden/TerrainEngine/", "Hidden/Internal-"),
    *("UI/Lit/", "UI/Unlit/", "VR/SpatialMapping/"),
)
"""How the names of further built-in shaders start, whose IDs are not listed above."""


def feature_of_shader(name: str) -> str | None:
    """What to call the shader of this name, if it comes with Unity or with URP."""
    if {name, _LEGACY + name} & set(SHADER_NAMES.values()) or name.startswith(_FAMILIES):
        return f"Unity's built-in shader '{name}'"
    is_urps = name.removeprefix("Hidden/").startswith("Universal Render Pipeline/")
    return f"URP's shader '{name}'" if is_urps else None


_HDRP_SHADERS = (
    "6e4ae4064600d784cac1e41a9e6f2e59",  # Lit
    "756bac9090102564582875f4c7e30202",  # LitTessellation
    "eb607f5e8fc16e140b732f33d26c8c31",  # TerrainLit
    "1d64af84bdc970c4fae0c1e06dd95b73",  # Decal
)
PACKAGE_SHADERS = dict.fromkeys(_HDRP_SHADERS, "HDRP shaders")
"""The GUIDs of shaders in Unity's packages, with the feature that each needs."""
