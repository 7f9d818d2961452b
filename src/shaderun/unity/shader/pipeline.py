"""What a render pipeline decides about shaders. How it draws them is in ``unity.renderer``."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shaderun.files import Files, packaged_source
from shaderun.unity.project import shader_name
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.include_path import IncludeLibrary
from shaderun.unity.shader.passes import LightMode, Pass, SubShader
from shaderun.unity.shaderlab.tree import State


class MaterialChanges(NamedTuple):
    """``keywords`` says whether each is to be enabled."""

    keywords: Mapping[str, bool] = {}
    numbers: Mapping[str, float] = {}
    queue: int | None = None


@dataclass(frozen=True, eq=False)
class RenderPipeline:
    unsupported_tags: Mapping[str, str]
    """Patterns for the ``RenderPipeline`` tags of other pipelines, with the name of each."""
    light_modes: Mapping[str, LightMode]
    """By their keys. A pass without a LightMode has the first."""
    defines: Mapping[str, str]
    includes: IncludeLibrary
    shader_folders: tuple[Path, ...]
    """They hold the shaders that it ships with."""
    shader_gui: Callable[[str, Callable[[str], float | None]], MaterialChanges]
    """What its shaders' inspector does when a property is set, given the material's numbers."""
    surface_passes: Callable[[RenderPipeline, Code, State], Iterable[Pass]]
    """Expands a program that has ``#pragma surface``, given its SubShader's commands."""
    is_builtin: Callable[[str], bool]
    """Whether it sets the uniform or texture of this name, which a material then does not."""
    screen_textures: Collection[str]
    """Those of its textures that show what lies behind an object."""
    unsupported_textures: Mapping[str, str]
    """Those that we do not make, with the feature that each belongs to."""
    main_light_keywords: frozenset[str]
    """The keywords that it enables for an object under one directional light."""

    def unsupported_feature(self, subshader: SubShader) -> str | None:
        """What a SubShader needs, if it is for another pipeline."""
        tag, features = subshader.tags.get("renderpipeline", ""), self.unsupported_tags
        return next((features[pattern] for pattern in features if re.match(pattern, tag)), None)

    def defines_for(self, mode: LightMode) -> Mapping[str, str]:
        return {**self.defines, mode.define: "1"} if mode.define else self.defines

    @cached_property
    def shaders(self) -> Mapping[str, Path]:
        """Its own shaders' files, by the name of each shader."""
        trees = (Files().walk(top, lambda _: ()) for top in self.shader_folders)
        paths = (folder / name for tree in trees for folder, names in tree for name in names)
        own = (path for path in paths if path.suffix == ".shader")
        return {str(shader_name(packaged_source(path).text)): path for path in own}

    def find_shader(self, name: str) -> Path | None:
        """Unity 5 moved the older shaders to "Legacy Shaders/", and still knows their old names."""
        return self.shaders.get(name) or self.shaders.get(f"Legacy Shaders/{name}")
