"""A shader with values for its properties, and the keywords that pick its variants."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from shaderun import scene
from shaderun.assets import PATTERNS, as_numbers
from shaderun.assets.buffers import as_array
from shaderun.configuration import ColorSpace
from shaderun.diagnostics import Diagnostic, error, suggest, warning
from shaderun.exact import Array
from shaderun.hlsl import Unit
from shaderun.lookup import MaterialName, Search
from shaderun.rendering.buffers import BufferValue
from shaderun.unity.info import INFO
from shaderun.unity.material.binding import FrameSettings, MaterialOverrides, MaterialState
from shaderun.unity.material.binding_warnings import binding_warnings
from shaderun.unity.material.inspector import (
    choices_of,
    keywords_of,
    parameter_of,
    parameters_of,
)
from shaderun.unity.material.saved_textures import saved_textures
from shaderun.unity.material.script_values import script_parameters
from shaderun.unity.material.textures import Image, holds_normals
from shaderun.unity.material.usage import Usage
from shaderun.unity.material.values import Value, Values, as_given
from shaderun.unity.project import Project
from shaderun.unity.project.mat_file import MatFile
from shaderun.unity.shader import Shader
from shaderun.unity.shader.pipeline import MaterialChanges
from shaderun.unity.shader.pipeline_settings import PipelineSettings
from shaderun.unity.shaderlab.tree import Property
from shaderun.unity.textures.sampling import AnisotropicFiltering, anisotropic_filtering

_LENGTHS = {"float": (1,), "color": (1, 3, 4), "vector": (1, 2, 3, 4)}


class Material(scene.Material):
    """Besides properties, ``X_ST`` (a texture's tiling and offset) and the uniforms that a script
    would set can be given. Setting a property has the effect that it has in Unity's inspector.
    """

    engine = INFO.name

    def __init__(
        self, shader: Shader, path: Path | None, search: Search, project: Project | None = None
    ) -> None:
        self.shader, self.name, self.path, self.search = shader, shader.name, path, search
        self.project = project or (Project(path, search.files) if path else None)
        self.keywords: set[str] = set()
        self.assigned: dict[str, object] = {}
        self.custom_queue: int | None = None
        self.render_type: str | None = None
        self.disabled_passes: frozenset[str] = frozenset()
        self.saved_keywords: frozenset[str] = frozenset()
        self.missing_textures: dict[str, Diagnostic] = {}
        self.pipeline_warnings: tuple[Diagnostic, ...] = ()
        self._values: dict[str, Value] = {}
        self._parameters: dict[frozenset[str], Mapping[str, scene.Parameter]] = {}
        self._latest: tuple[object, MaterialState] | None = None
        controls = [(each, self._controlled(each)) for each in shader.properties.values()]
        self._controls = [declared for declared, keywords in controls if keywords]
        self._keyword_enums = [declared for declared, keywords in controls if len(keywords) > 1]
        self._follow_controls()

    def __repr__(self) -> str:
        return f"<unity.Material {self.name!r}>"

    @property
    def reference(self) -> MaterialName:
        return MaterialName(self.path, None if self.path else INFO.name_prefix + self.shader.name)

    @cached_property
    def color_space(self) -> ColorSpace | None:
        of_project = self._home.color_space if self._home else None
        return super().color_space or of_project or self.pipeline_settings.color_space

    @cached_property
    def pipeline_settings(self) -> PipelineSettings:
        return self.shader.pipeline.read_settings(self._home, self.search.files)

    @cached_property
    def _quality(self) -> AnisotropicFiltering:
        return anisotropic_filtering(self._home.root if self._home else None, self.search.files)

    @cached_property
    def _home(self) -> Project | None:
        """A built-in shader belongs to the project of the file that named it."""
        if self.project is None and (folder := self.search.folder) is not None:
            return Project(folder / self.shader.path.name, self.search.files)
        return self.project

    @property
    def queue(self) -> int:
        return self.shader.queue if self.custom_queue is None else self.custom_queue

    @queue.setter
    def queue(self, queue: int) -> None:
        self.custom_queue = queue

    @property
    def parameters(self) -> Mapping[str, scene.Parameter]:
        keywords = self.enabled_keywords()
        if keywords not in self._parameters:
            found = parameters_of(self.shader.properties.values())
            usage = self.usage()
            scripts = script_parameters(self.shader, usage.keywords, usage.read)
            extra = {name: each for name, each in scripts.items() if name not in found}
            self._parameters[keywords] = found | extra
        return self._parameters[keywords]

    def __getitem__(self, name: str) -> object:
        value = self._values.get(name)
        if value is None:
            return self._parameter(name).default
        return as_given(value, self.assigned.get(name))

    def __setitem__(self, name: str, value: object) -> None:
        declared = self.shader.properties.get(name)
        if declared and not declared.is_texture:
            self.store(name, _property_numbers(declared, value))
            self._apply(MaterialChanges(self._controlled(declared)))
        elif (parameter := self._parameter(name)).kind == "texture":
            is_data = bool(declared and holds_normals(declared))
            self.store(name, Image(value, self.search.files.for_user(), is_data))
        elif parameter.kind == "buffer":
            self.store(name, BufferValue(as_array(value, name, self.search.files.for_user())))
        else:
            self.store(name, _other_numbers(parameter, value))
        self.assigned[name] = value
        if self.shader.has_pipeline_inspector:
            for changes in self.shader.pipeline.shader_gui(name, self._read):
                self._apply(changes)

    def supply(self, name: str, value: object) -> None:
        """Which uniforms are read depends on the keywords, so each is kept in case it is."""
        if name in self.shader.properties:
            self[name] = value
        elif isinstance(value, Path) or (isinstance(value, str) and value in PATTERNS):
            self.store(name, Image(value, self.search.files))
        else:
            self.store(name, as_numbers(value, f"'{name}'"))

    def store(self, name: str, value: Value) -> None:
        """Set a value as a ``.mat`` file does, with no checks and no effect on keywords."""
        self._values = {**self._values, name: value}  # States and clones share the old one.
        self._latest = None

    def empty(self, name: str, reason: Diagnostic) -> None:
        """Leave a texture empty, whose image turned out to be unreadable."""
        self._values = {key: each for key, each in self._values.items() if key != name}
        self.assigned.pop(name, None)
        self.missing_textures, self._latest = {**self.missing_textures, name: reason}, None

    def detach(self) -> None:
        """Count all its values as assigned to its bare shader, since it has no file of its own."""
        self.path = None if self.shader.source.origin == "library" else self.shader.path
        self.assigned = {name: self[name] for name in self._values if self[name] is not None}

    def restore(self, mat: MatFile) -> None:
        """Take all that a file has saved, but for its textures."""
        self.name, self.keywords, self.saved_keywords = mat.name, set(mat.keywords), mat.keywords
        self.custom_queue, self.render_type = mat.queue, mat.render_type
        self.disabled_passes = mat.disabled_passes
        declared = self.shader.properties.values()
        saved = {each.name + "_ST" * each.is_texture: mat.numbers(each) for each in declared}
        self._values = {name: as_numbers(each) for name, each in saved.items() if each}
        # A parent may have changed since its variant was saved, and Unity then does this too.
        if mat.parent.file_id:
            self._follow_controls()

    def restore_textures(self, names: Iterable[str], mat: MatFile | None = None) -> None:
        """Take the images for some properties from a file, or else from the shader's settings."""
        project = self.project or self.shader.project
        for name, found in saved_textures(names, self.shader, mat, project, self.search.files):
            if isinstance(found, Image):
                self.store(name, found)
            else:
                self.missing_textures = {**self.missing_textures, name: found}

    def clone(self, name: str | None = None) -> Self:
        clone = copy.copy(self)
        clone.name = name or self.name
        clone.keywords, clone.assigned = set(self.keywords), dict(self.assigned)
        for slot, value in self._values.items():
            if isinstance(value, Image) and (current := value.refreshed()) is not value:
                clone.store(slot, current)
        return clone

    def for_renderer(self, index: int) -> Self:
        """This material for a camera that chooses the pipeline asset's renderer of this index."""
        if not self._home:
            return self
        settings = self.pipeline_settings.for_renderer(index, self._home, self.search.files)
        if settings == self.pipeline_settings:
            return self
        clone = self.clone()
        clone.pipeline_settings, clone._parameters, clone._latest = settings, {}, None
        return clone

    def with_variable(self, name: str) -> Self:
        if (shader := self.shader.with_variable(name)) is self.shader:
            return self
        clone = self.clone()
        clone.shader, clone._parameters, clone._latest = shader, {}, None
        clone.restore_textures(x for x in shader.properties if x not in self.shader.properties)
        return clone

    def state(self, frame: FrameSettings) -> MaterialState:
        """The same object for as long as nothing changes, so that its work is done once."""
        others = self.custom_queue, self.render_type, self.disabled_passes
        latest = self._latest
        if latest is None or latest[0] != (frame, self.name, self.keywords, others):
            values = Values(self.shader.properties, self._values, frame.linear, self._quality)
            keywords, settings = self.enabled_keywords(), self.pipeline_settings
            overrides = MaterialOverrides(self.name, keywords, *others, settings)
            shader = self.shader.for_platform(frame.platform)
            key = frame, self.name, set(self.keywords), others
            latest = self._latest = key, MaterialState(shader, values, overrides, frame)
        return latest[1]

    def usage(self) -> Usage:
        """Programs are compiled for the project's colour space, which a frame most likely has."""
        values = Values(self.shader.properties, self._values, self.color_space == "linear")
        shader = self.shader.for_platform(self.platform)
        drawn = self.pipeline_settings.color_passes(values.enabled(shader, self.disabled_passes))
        return Usage(shader, values, self.enabled_keywords(), drawn)

    @property
    def vertex_inputs(self) -> frozenset[str]:
        return self.usage().vertex_inputs

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        usage = self.usage()
        missing = (
            each
            for name, each in self.missing_textures.items()
            # A shader's .meta file has textures for all its features, whether or not they are on.
            if name not in self._values and (each.place == self.path or name in usage.textures)
        )
        found = (*self.shader.warnings, *self.pipeline_warnings, *missing, *binding_warnings(usage))
        return (*found, *self._unknown_keywords(), *self.pipeline_settings.warnings(usage.textures))

    def sources(self) -> Iterator[tuple[str, Unit]]:
        for number, each in enumerate(self.shader.for_platform(self.platform).active.passes):
            if each.code:
                variant = each.code.variant(self.enabled_keywords())
                entries = ", ".join(f"{entry.stage} {entry.name}" for entry in variant.entries)
                title = f"{self.shader.name}, pass {each.name or number} ({each.light_mode.key})"
                yield f"{title}: {entries}", variant.unit

    def _unknown_keywords(self) -> Iterator[Diagnostic]:
        """Keywords from a file or a property may be left over, so only the user's are reported."""
        passes = [each for subshader in self.shader.subshaders for each in subshader.passes]
        codes = [each.code for each in (*passes, *self.shader.active.passes) if each.code]
        sets = [each for code in codes for each in code.pragmas.keyword_sets]
        known = {keyword for each in sets for keyword in each.keywords}
        controlled = [name for each in self._controls for name in self._controlled(each)]
        for keyword in sorted(self.keywords.difference(known, controlled, self.saved_keywords)):
            message = f"no multi_compile or shader_feature has '{keyword}', so it has no effect"
            yield warning("unknown-keyword", message, self.path, *suggest(keyword, known))

    def enabled_keywords(self) -> frozenset[str]:
        """A keyword that the user enables wins over the current choice of a KeywordEnum."""
        enabled = set(self.keywords)
        for declared in self._keyword_enums:
            controlled = self._controlled(declared)
            if any(name in enabled and not is_on for name, is_on in controlled.items()):
                enabled -= {name for name, is_on in controlled.items() if is_on}
        return frozenset(enabled)

    def _follow_controls(self) -> None:
        for declared in self._controls:
            self._apply(MaterialChanges(self._controlled(declared)))

    def _controlled(self, declared: Property) -> Mapping[str, bool]:
        if declared.type != "float" or not declared.attributes:
            return {}
        return keywords_of(declared, self._read(declared.name)[0])

    def _read(self, name: str) -> Sequence[float]:
        if not (declared := self.shader.properties.get(name)):
            return ()
        if declared.is_texture:
            return (name in self._values,)
        return Values(self.shader.properties, self._values, linear=False).setting(name)

    def _apply(self, changes: MaterialChanges) -> None:
        for keyword, is_on in changes.keywords.items():
            (self.keywords.add if is_on else self.keywords.discard)(keyword)
        for name, number in changes.numbers.items():
            if name in self.shader.properties:
                self.store(name, as_numbers(number))
        for mode, is_on in changes.passes.items():
            self.disabled_passes = self.disabled_passes - {mode} | (set() if is_on else {mode})
        if changes.queue is not None:
            self.queue = changes.queue

    def _parameter(self, name: str) -> scene.Parameter:
        if name in self.shader.properties:
            return parameter_of(self.shader.properties[name])
        known = self.parameters
        if name not in known:
            listed = f"it has {', '.join(known)}" if known else "it has none"
            message = f"'{self.name}' has no property or uniform '{name}'"
            raise error("unknown-property", message, self.path, *suggest(name, known), listed)
        return known[name]


def _numbers(name: str, value: object, choices: Mapping[str, float] | None) -> Array:
    """The name of a choice stands for its number."""
    if choices and isinstance(value, str):
        value = {each.lower(): choices[each] for each in choices}.get(value.lower(), value)
    return as_numbers(value, f"'{name}'")


def _other_numbers(parameter: scene.Parameter, value: object) -> Array:
    numbers = _numbers(parameter.name, value, parameter.choices)
    if parameter.choices and numbers.flat[0] not in parameter.choices.values():
        message = f"'{parameter.name}' must be one of {', '.join(parameter.choices)}"
        raise error("bad-value", message)
    return numbers


def _property_numbers(declared: Property, value: object) -> Array:
    numbers = _numbers(declared.name, value, choices_of(declared)).ravel()
    if len(numbers) not in _LENGTHS[declared.type]:
        wanted = {"float": "one number", "color": "3 or 4 numbers"}.get(declared.type, "up to 4")
        message = f"'{declared.name}' is a {declared.type}, of {wanted}, not {len(numbers)}"
        raise error("bad-value", message, declared.span)
    if declared.type == "color" and len(numbers) < 4:
        return np.append(np.resize(numbers, 3), 1)
    return np.append(numbers, [0] * (4 - len(numbers))) if declared.type == "vector" else numbers
