"""What a render pipeline decides about shaders. How it draws them is in ``unity.renderer``."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shaderun.diagnostics import Diagnostic
from shaderun.files import Files, packaged_source
from shaderun.unity.project import shader_name
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.include_path import IncludeLibrary
from shaderun.unity.shader.passes import Role
from shaderun.unity.shaderlab.tree import State


class LightMode(NamedTuple):
    """``define`` is set in its programs. ``needs`` names the unsupported feature that it is for."""

    name: str
    role: Role = Role.NOT_DRAWN
    define: str = ""
    needs: str = ""


class GeneratedPass(NamedTuple):
    name: str
    state: State
    code: Code
    warnings: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class RenderPipeline:
    tags: Collection[str]
    """The values of a SubShader's ``RenderPipeline`` tag that it takes. No tag is ``""``."""
    light_modes: tuple[LightMode, ...]
    """A pass without a LightMode has the first of these."""
    defines: Mapping[str, str]
    includes: IncludeLibrary
    shader_folders: tuple[Path, ...]
    """They hold the shaders that it ships with."""
    surface_passes: Callable[[Code], Iterable[GeneratedPass]]
    """Expands a program that has ``#pragma surface``."""
    is_builtin: Callable[[str], bool]
    """Whether it sets the uniform or texture of this name, which a material then does not."""
    screen_textures: Collection[str]
    """Those of its textures that show what lies behind an object."""
    unsupported_textures: Mapping[str, str]
    """Those that we do not make, with the feature that each belongs to."""
    sunlit_keywords: frozenset[str]
    """The keywords that it enables for an object under one directional light."""

    def light_mode(self, name: str) -> LightMode | None:
        return next((each for each in self.light_modes if each.name.lower() == name), None)

    def light_mode_for(self, role: Role) -> LightMode | None:
        return next((each for each in self.light_modes if each.role is role), None)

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
