"""What the default scene has to supply for a Unity material."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from shaderun import scene
from shaderun.engine import Purpose, SceneHints
from shaderun.unity.catalog import Catalog
from shaderun.unity.material import Material
from shaderun.unity.material.patterns import default_patterns
from shaderun.unity.material.purpose import guess_purpose, is_flat

_STAGE = Path(__file__).parent / "internal/effect_stage.scene.toml"
_WALL = {"_MainTex": "bricks", "_MainTex_ST": (12, 12, 0, 0)}
_BASE_NAMES = {"_MainTex": "_BaseMap", "_MainTex_ST": "_BaseMap_ST", "_Color": "_BaseColor"}


def scene_hints(material: scene.Material, purpose: Purpose | None) -> SceneHints:
    if isinstance(material, scene.ComputeShader):
        return SceneHints("effect", stage=_STAGE if material.reads_picture else None)
    assert isinstance(material, Material)
    usage = material.usage()
    guess = guess_purpose(usage)
    wall = _diffuse_beside(material, _WALL) if usage.sees_behind else None
    # The empty textures of a .mat file are left empty, since its author chose them.
    is_bare = material.path is not None and material.path.suffix.lower() != ".mat"
    return SceneHints(
        purpose or guess,
        default_patterns(usage, "effect" in (purpose, guess)) if is_bare else {},
        wall,
        _STAGE,
        is_flat(material.shader),
        material.pipeline_settings.scene_options,
        lambda staged: _diffuse_beside(material, staged.assigned),
    )


def _diffuse_beside(material: Material, values: Mapping[str, object]) -> Material:
    """A plain material of the same pipeline. ``values`` have the built-in pipeline's names."""
    diffuse = Catalog(material.search).drawn_material(None, material.shader.pipeline.diffuse_shader)
    names = _BASE_NAMES if "_BaseMap" in diffuse.shader.properties else {}
    return diffuse.configured({names.get(name, name): value for name, value in values.items()})
