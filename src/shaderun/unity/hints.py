"""What the default scene has to supply for a Unity material."""

from __future__ import annotations

import re
from pathlib import Path

from shaderun import assets, scene
from shaderun.engine import Purpose, SceneHints
from shaderun.unity.catalog import Catalog
from shaderun.unity.material import Material
from shaderun.unity.material.purpose import guess_purpose
from shaderun.unity.material.textures import holds_normals
from shaderun.unity.material.usage import Usage
from shaderun.unity.shaderlab.tree import Property

_STAGE = Path(__file__).parent / "internal/effect_stage.scene.toml"
_WALL = {"_MainTex": "bricks", "_MainTex_ST": (12, 12, 0, 0)}
_PATTERNS_BY_NAME = {
    "ramp": re.compile("(?i)ramp|gradient"),
    "noise": re.compile("(?i)noise|dissolve"),
}
_OTHER_DATA = re.compile(
    r"height|parallax|metal|gloss|rough|smooth|occlusion|detail.*mask|emiss|(?-i:AO)",
    re.IGNORECASE,
)


def scene_hints(material: scene.Material, purpose: Purpose | None) -> SceneHints:
    assert isinstance(material, Material)
    usage = material.usage()
    guess = guess_purpose(usage)
    wall = None
    if usage.sees_behind:
        wall = Catalog(material.search).material(None, "Legacy Shaders/Diffuse").configured(_WALL)
    # The empty textures of a .mat file are left empty, since its author chose them.
    is_bare = material.path is not None and material.path.suffix.lower() == ".shader"
    patterns = _patterns(material, usage, "effect" in (purpose, guess)) if is_bare else {}
    color_space = material.project.color_space if material.project else None
    return SceneHints(purpose or guess, color_space or "gamma", patterns, wall, _STAGE)


def _patterns(material: Material, usage: Usage, is_effect: bool) -> dict[str, str]:
    """A pattern for each empty colour texture that is read, since white would show nothing."""
    supplied = {*usage.values.given, *usage.grabbed, "_MainTex" if is_effect else None}
    slots = [each for each in material.shader.properties.values() if each.is_texture]
    colors = assets.COLOR_PATTERNS
    filled: dict[str, str] = {}
    for index, slot in enumerate(slots):
        name = slot.name
        is_empty = name not in supplied and not material.shader.pipeline.is_builtin(name)
        if slot.default == "bump" and name not in material.assigned and usage.sees_behind:
            filled[name] = "bumps"  # Glass with a flat normal map bends nothing, and is invisible.
        elif is_empty and name in usage.textures and _holds_colors(slot):
            # The slot's index picks its pattern, so that editing the shader does not shuffle them.
            choices = [each for each, words in _PATTERNS_BY_NAME.items() if words.search(name)]
            choices += [colors[(index + step) % len(colors)] for step in range(len(colors))]
            filled[name] = min(choices, key=list(filled.values()).count)
    return filled


def _holds_colors(declared: Property) -> bool:
    """An empty detail map is gray or clear, and changes nothing. A white one would show."""
    is_neutral = "detail" in declared.name.lower() and declared.default != "white"
    return not (is_neutral or holds_normals(declared) or _OTHER_DATA.search(declared.name))
