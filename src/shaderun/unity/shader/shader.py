"""A shader, and which of its passes are drawn: SubShader choice, ``UsePass`` and ``Fallback``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from shaderun.configuration import PlatformName
from shaderun.diagnostics import (
    Diagnostic,
    Error,
    Source,
    Span,
    error,
    limit_exceeded,
    suggest,
    unsupported,
    warning,
)
from shaderun.files import Files, packaged_source
from shaderun.lookup import Search
from shaderun.unity.project import Project
from shaderun.unity.project.builtin_ids import feature_of_shader
from shaderun.unity.project.shader_meta import ShaderTextures, read_shader_textures
from shaderun.unity.shader.glsl_code import GlslCode
from shaderun.unity.shader.include_path import IncludePath, is_in_pipeline_package
from shaderun.unity.shader.passes import Pass, Role, SubShader
from shaderun.unity.shader.pipeline import RenderPipeline
from shaderun.unity.shader.platforms import D3D11, Platform, drawn_platform
from shaderun.unity.shader.subshaders import Expander
from shaderun.unity.shader.upgrade import upgrade
from shaderun.unity.shaderlab import parse, tree
from shaderun.unity.shaderlab.enumerations import QUEUE
from shaderun.unity.shaderlab.parser import MAX_BLOCKS

MAX_LINKED_SHADERS = 64

_EDITORS_TERRAIN_PASSES = "Hidden/Nature/Terrain/Utilities"  # They are for picking and selecting.


class Shader:
    """``parent`` is the shader whose ``UsePass`` or ``Fallback`` led to this one.

    ``project`` is the one that uses it, which a shader in a package need not lie in.
    ``platform`` is the one that its programs are drawn for.
    """

    def __init__(
        self,
        source: Source,
        pipeline: RenderPipeline,
        search: Search,
        parent: Shader | None = None,
        project: Project | None = None,
        platform: Platform = D3D11,
    ) -> None:
        self.source = upgrade(source) if "CGPROGRAM" in source.text else source
        self.path, self.pipeline, self.search = Path(source.name), pipeline, search
        self.includes = IncludePath(self.path, pipeline.includes, search, project)
        self.project = self.includes.project
        self._file = file = parse(self.source)
        self.name, self.properties, self.fallback = file.name, file.properties, file.fallback
        self.has_inspector = file.has_inspector
        self.has_pipeline_inspector = source.origin == "library"
        self._chain: tuple[str, ...] = (*(parent._chain if parent else ()), self.name)
        self._linked: list[Shader] = parent._linked if parent else []
        """The project's shaders loaded so far, counted over the whole chain."""
        self._by_name: dict[str, Shader | None] = {}
        self._platform, self._ports = platform, dict[Platform, Shader]()
        if platform != D3D11:
            pipeline = replace(pipeline, defines=platform.for_drawing(pipeline.defines))
        expander = Expander(file, pipeline, self.includes)
        self.subshaders = tuple(map(expander.subshader, file.subshaders))

    def for_platform(self, name: PlatformName | None) -> Shader:
        """The same shader with that platform's defines, and so with its pragmas and SubShader."""
        return self._ported(drawn_platform(name))

    def _ported(self, platform: Platform) -> Shader:
        if platform == self._platform:
            return self
        if platform not in self._ports:
            same = self.source, self.pipeline, self.search
            self._ports[platform] = Shader(*same, project=self.project, platform=platform)
        return self._ports[platform]

    @cached_property
    def warnings(self) -> tuple[Diagnostic, ...]:
        found = list(self._file.warnings)
        for subshader in self.subshaders:
            if self.pipeline.unsupported_feature(subshader):
                continue  # Another pipeline has light modes and pragmas of its own.
            found += [note for each in subshader.passes for note in each.warnings]
            if (name := subshader.tags.get("queue")) and _queue(name) is None:
                message = f"there is no queue '{name}', so Geometry is used"
                found.append(warning("unknown-tag", message, subshader.span, *suggest(name, QUEUE)))
        return tuple(dict.fromkeys(found))

    @cached_property
    def active(self) -> SubShader:
        """The first SubShader that the pipeline can draw, or else the fallback's.

        One that excludes the platform by a pragma is still preferred to the fallback, since it
        gives the picture that its author saw.
        """
        obstacles: list[Error] = []
        last_resorts: list[SubShader] = []
        for subshader in self.subshaders:
            try:
                subshader = self._resolve(subshader)
            except Error as obstacle:
                obstacles.append(obstacle)
                continue
            if not any(each.role.draws_color for each in subshader.passes):
                continue
            if not any(map(self._is_excluded, subshader.passes)):
                return subshader
            last_resorts.append(subshader)
        if last_resorts:
            return last_resorts[0]
        if obstacles:
            raise obstacles[0]
        if self.fallback:
            return self._require(self.fallback).active
        if unmet := [each for subshader in self.subshaders for each in subshader.unmet]:
            message = f"no pass is left to draw, since '{self.project.root}' lacks this requirement"
            raise error("missing-subshader", message, unmet[0].span)
        if not self.subshaders:
            raise error("missing-subshader", "the shader has no SubShader", self._file.span)
        return self._resolve(self.subshaders[0])

    @cached_property
    def queue(self) -> int:
        named = _queue(self.active.tags.get("queue", ""))
        return QUEUE["Geometry"] if named is None else named

    @cached_property
    def caster(self) -> Pass | None:
        """The pass that draws shadow maps and the depth texture."""
        own = next((each for each in self.active.passes if each.role is Role.SHADOW_CASTER), None)
        if own or not self.fallback:
            return own
        fallback = self.linked(self.fallback)
        return fallback.caster if fallback else None

    @property
    def drawing_warnings(self) -> Iterator[Diagnostic]:
        """Those about the active SubShader, whatever a material's values are."""
        passes, link = self.active.passes, self.fallback
        if link and not (
            any(each.role is Role.SHADOW_CASTER for each in passes)
            or self.pipeline.find_shader(link.name)
            or self.project.find_shader(link.name)
        ):
            message = f"there is no shader '{link.name}', so this one casts no shadows"
            yield warning("missing-shader", message, link.span)
        for each in passes:
            if isinstance(each.code, GlslCode) and self._platform == D3D11:
                continue  # With no platform given, GLSL asks for OpenGL by itself.
            if each.code and each.role.draws_color and self._is_excluded(each):
                api = "Direct3D 11" if self._platform == D3D11 else self._platform.renderer
                message = f"Unity would not run this on {api}, but it is drawn all the same"
                pragma = each.code.pragmas.excludes
                yield warning("excluded-renderer", message, pragma.name if pragma else each.span)

    def _is_excluded(self, pass_: Pass) -> bool:
        if isinstance(pass_.code, GlslCode):
            return self._platform.family not in ("gl", "gles")
        return pass_.code is not None and not self._platform.builds(pass_.code.pragmas)

    @cached_property
    def setting_names(self) -> tuple[str, ...]:
        names = (name for each in self.active.passes for name in each.setting_names)
        return tuple(dict.fromkeys(names))

    def with_variable(self, name: str) -> Shader:
        """As ``Material.with_variable``."""
        return self

    def stored_textures(self) -> tuple[Path, ShaderTextures]:
        """The textures that it gives its materials, and the file that names them."""
        meta = Path(f"{self.path}.meta")
        return meta, read_shader_textures(meta, self.search.files)

    def _resolve(self, subshader: SubShader) -> SubShader:
        """Replace links by passes. Raises ``Error`` if the SubShader is not for this pipeline."""
        if feature := self.pipeline.unsupported_feature(subshader):
            raise unsupported(feature, subshader.span)
        passes: list[Pass] = []
        for entry in subshader.entries:
            passes += [entry] if isinstance(entry, Pass) else self.used_passes(entry)
            if len(passes) > MAX_BLOCKS:
                raise limit_exceeded("the number of passes", MAX_BLOCKS, entry.span)
        drawn = [each for each in passes if each.role.draws_color]
        for name, _, span in () if drawn else subshader.unmet:
            if feature := self.pipeline.includes.unsupported_feature(name):
                raise unsupported(feature, span)
        for each in drawn or passes:
            if each.light_mode.needs:
                raise unsupported(each.light_mode.needs, each.span)
        return subshader._replace(entries=tuple(passes))

    def used_passes(self, link: tree.Reference) -> list[Pass]:
        owner, _, name = link.name.rpartition("/")
        if owner == _EDITORS_TERRAIN_PASSES:
            return []
        if owner == self.name:
            passes = [each for subshader in self.subshaders for each in subshader.passes]
        else:
            passes = list(self._require(link._replace(name=owner))._lent_passes(name))
        found = [each for each in passes if each.name.upper() == name.upper()]
        # Deferred and lightmap passes are not generated, and would not be drawn.
        if not found and name.upper() not in ("DEFERRED", "PREPASS", "META"):
            names = ", ".join(dict.fromkeys(each.name.upper() for each in passes if each.name))
            note = f"its named passes are {names}" if names else "none of its passes has a Name"
            raise error("missing-pass", f"'{owner}' has no pass '{name}'", link.span, note)
        return found

    def _lent_passes(self, name: str) -> tuple[Pass, ...]:
        """Those that ``UsePass`` picks from. A shader may lend passes without being drawable."""
        for subshader in self.subshaders:
            named = [each for each in subshader.passes if each.name.upper() == name.upper()]
            is_excluded = any(map(self._is_excluded, named))
            if named and not is_excluded and not self.pipeline.unsupported_feature(subshader):
                return subshader.passes
        return self.active.passes

    def _require(self, link: tree.Reference) -> Shader:
        name, span = link
        if shader := self._replacement(link) or self.linked(link):
            return shader
        if name in self._chain:
            raise error("missing-shader", f"'{name}' leads back to itself", span)
        if feature := feature_of_shader(name):
            raise unsupported(feature, span)
        message = f"there is no shader '{name}' in '{self.project.root}' or built in"
        raise error("missing-shader", message, span, *suggest(name, self.pipeline.shaders))

    def linked(self, link: tree.Reference) -> Shader | None:
        """The shader that a ``UsePass`` or ``Fallback`` names, if there is one."""
        own = builtin_shader(link.name, self.pipeline, self.search)
        return own._ported(self._platform) if own else self._in_project(link)

    def _replacement(self, link: tree.Reference) -> Shader | None:
        """A Unity project's own shader, which wins over a built-in one of the same name.

        Finding it reads every shader of the project. That is too slow for a fallback's shadow
        caster, which nearly every shader takes, so that one comes from ``linked``.
        """
        if self.source.origin != "user" or not self.project.has_assets:
            return None
        path = self.project.find_shader(link.name)
        return self._in_project(link) if path and not is_in_pipeline_package(path) else None

    def _in_project(self, link: tree.Reference) -> Shader | None:
        if link.name not in self._by_name:
            self._by_name[link.name] = self._load(link)
        return self._by_name[link.name]

    def _load(self, link: tree.Reference) -> Shader | None:
        if link.name in self._chain:
            return None
        if len(self._linked) >= MAX_LINKED_SHADERS:
            raise limit_exceeded("the number of linked shaders", MAX_LINKED_SHADERS, link.span)
        path = self.project.find_shader(link.name)
        if path is None:
            return None
        source = read_shader(self.search.files, path, link.span)
        shader = Shader(source, self.pipeline, self.search, self, self.project, self._platform)
        self._linked.append(shader)
        return shader


def read_shader(files: Files, path: Path, named_at: Span | None = None) -> Source:
    return files.read_source(path, named_at, "library" if is_in_pipeline_package(path) else "user")


def builtin_shader(name: str, pipeline: RenderPipeline, search: Search) -> Shader | None:
    """One of the pipeline's own. Runs share it, unless it may read the user's include files."""
    path = pipeline.find_shader(name)
    if path and search.include_dirs:
        return Shader(packaged_source(path), pipeline, search)
    return packaged_shader(path, pipeline) if path else None


@cache
def packaged_shader(path: Path, pipeline: RenderPipeline) -> Shader:
    return Shader(packaged_source(path), pipeline, Search(Files()))


def _queue(tag: str) -> int | None:
    """A name with an optional offset, such as ``geometry+1``, or a number."""
    match = re.fullmatch(r"([a-z]*)([-+]?[0-9]{1,9})?", "".join(tag.split()))
    starts = {"": 0} | {name.lower(): start for name, start in QUEUE.items()}
    if not tag or not match or match[1] not in starts:
        return None
    return starts[match[1]] + int(match[2] or 0)
