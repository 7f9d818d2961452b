"""Joins a material's values to the programs of its passes, once for any number of frames."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from shaderun import ir
from shaderun.assets import TextureKind
from shaderun.configuration import PlatformName
from shaderun.diagnostics import unsupported
from shaderun.ir.arrays import ArrayLengths, resize_arrays
from shaderun.pipeline import (
    Binding,
    Compare,
    RenderState,
    Sampler,
    UniformValue,
    pack_uniforms,
)
from shaderun.rendering.buffers import BufferValue
from shaderun.unity.material import opengl
from shaderun.unity.material.render_state import Settings, render_state
from shaderun.unity.material.values import PASS, Values
from shaderun.unity.shader import Shader
from shaderun.unity.shader.passes import Pass, Role
from shaderun.unity.shader.pipeline_settings import PipelineSettings
from shaderun.unity.shader.platforms import is_opengl
from shaderun.unity.textures.sampling import inline_sampler

_LAST_OPAQUE_QUEUE = 2500
_DEFAULT_TEXTURE_SIZE = 4


class FrameSettings(NamedTuple):
    """The settings of a frame that affect its materials. ``keywords`` are for fog and HDR."""

    size: tuple[int, int] = (1, 1)
    linear: bool = False
    trace: bool = False
    keywords: frozenset[str] = frozenset()
    platform: PlatformName | None = None


class DrawVariant(NamedTuple):
    """The settings of one draw. ``lights`` counts directional and other vertex lights.

    ``array_lengths`` replace those that the pipeline's headers declare.
    """

    keywords: frozenset[str] = frozenset()
    lights: tuple[int, int] = (0, 0)
    is_effect: bool = False
    array_lengths: ArrayLengths = ()


class BoundProgram(NamedTuple):
    """A program with the uniforms and textures that the material gives it.

    ``builtins`` names the uniforms that the engine sets, which are zero in ``uniforms``.
    ``requests`` lists the textures that the frame may replace: the index, the name, and the
    sampler if the program declares an inline one. One that ``is_opengl`` needs the engine's
    uniforms converted.
    """

    program: ir.Program
    uniforms: NDArray[np.uint32]
    builtins: frozenset[str]
    textures: tuple[Binding, ...]
    requests: tuple[tuple[int, str, Sampler | None], ...]
    is_opengl: bool = False
    buffers: tuple[BufferValue | None, ...] = ()
    """Their arrays may change from frame to frame."""


class BoundPass:
    """``stages`` has all its programs, from the vertex program to the fragment program."""

    def __init__(self, stages: list[BoundProgram], state: RenderState, label: str) -> None:
        self.stages, self.state, self.label = stages, state, label
        self.attributes = frozenset(each.port.semantic for each in stages[0].program.inputs)
        self.requests = frozenset(name for each in stages for _, name, _ in each.requests)

    @cached_property
    def mirrored_state(self) -> RenderState:
        return replace(self.state, front_clockwise=not self.state.front_clockwise)


class MaterialOverrides(NamedTuple):
    """What a material holds besides its values. None means that the shader's tag applies."""

    name: str
    keywords: frozenset[str]
    queue: int | None
    render_type: str | None
    disabled_passes: frozenset[str]
    pipeline_settings: PipelineSettings


class MaterialState:
    """A material as it was at one moment, for frames with the same settings."""

    def __init__(
        self, shader: Shader, values: Values, overrides: MaterialOverrides, frame: FrameSettings
    ) -> None:
        self.shader, self.values, self.frame = shader, values, frame
        self._overrides = overrides
        self.name, self._keywords, queue, render_type, disabled, settings = overrides
        self.pipeline_settings = settings
        self.queue = shader.queue if queue is None else queue
        self.is_opaque = self.queue <= _LAST_OPAQUE_QUEUE
        self.render_type = render_type or shader.active.tags.get("rendertype", "")
        self._bound: dict[tuple[Pass, DrawVariant], BoundPass] = {}

        self.enabled_passes = values.enabled(shader, disabled)
        self.passes = tuple(settings.color_passes(self.enabled_passes))
        self.adds_lights = any(each.role is Role.ADDITIVE for each in self.passes)

    @property
    def unlit_passes(self) -> list[Pass]:
        """Those that draw a sky or an image effect."""
        return [each for each in self.passes if not each.grab and each.role != Role.ADDITIVE]

    @property
    def caster(self) -> Pass | None:
        caster, disabled = self.shader.caster, self._overrides.disabled_passes
        return None if caster and caster.light_mode.key in disabled else caster

    @property
    def casts_shadows(self) -> bool:
        return self.shader.active.tags.get("forcenoshadowcasting") != "true" and bool(self.caster)

    @cached_property
    def can_instance(self) -> bool:
        """Whether the picture stays the same if each pass draws all objects before the next."""
        first, *others = self.passes or (None,)
        if first is None or any(each.grab for each in self.passes):
            return False
        state = render_state(Settings(first.state, self.values.setting))
        is_solid = state == RenderState(state.cull, False, Compare.GREATER_EQUAL)
        return not others or (is_solid and all(each.role is Role.ADDITIVE for each in others))

    @cached_property
    def batch_key(self) -> Hashable:
        """Equal for materials that differ in their uniforms alone."""
        images = {name: self.values.image(name) for name in self.values.given}
        textures = frozenset((name, image.source) for name, image in images.items() if image)
        settings = tuple(map(self.values.setting, (PASS, *self.shader.setting_names)))
        buffers = frozenset((x, y) for x in self.values.given if (y := self.values.buffer(x)))
        return self.shader, self._overrides[1:], textures, buffers, settings

    def bind(self, pass_: Pass, variant: DrawVariant) -> BoundPass:
        bound = self._bound.get((pass_, variant))
        if bound is None:
            bound = self._bound[pass_, variant] = self._bind(pass_, variant)
        return bound

    def _bind(self, pass_: Pass, variant: DrawVariant) -> BoundPass:
        settings = Settings(pass_.state, self.values.setting)
        if settings.number("conservative"):
            raise unsupported("conservative rasterization", pass_.span)
        keywords = self._keywords | self.frame.keywords | variant.keywords
        keywords |= self.pipeline_settings.keywords
        numbers: Callable[[str], UniformValue | None]
        for_opengl = pass_.code is not None and is_opengl(pass_.code.defines)
        if pass_.code:
            programs = pass_.code.compile(keywords, self.frame.trace, self.frame.linear)
            programs = tuple(resize_arrays(each, variant.array_lengths) for each in programs)
            if for_opengl:
                programs = tuple(opengl.adapted_program(x, x is programs[-2]) for x in programs)
            names = [[slot.name for slot in program.textures] for program in programs]
            blitted = ["_MainTex"] if variant.is_effect else []
            numbers = partial(self._numbers, set(chain(*names, blitted)))
        else:
            # The generator is slow to import, and most shaders have no fixed-function pass.
            from shaderun.unity.material import fixed_passes  # noqa: PLC0415

            trace = self.frame.trace
            programs = fixed_passes.fixed_programs(pass_, settings, keywords, variant.lights, trace)
            names = [fixed_passes.stage_textures(pass_, each) for each in programs]
            numbers = fixed_passes.fixed_uniforms(pass_, self.values.setting).get
        stages = [
            self._bound_program(program, textures, numbers, variant.is_effect)._replace(
                is_opengl=for_opengl
            )
            for program, textures in zip(programs, names, strict=True)
        ]
        passes = self.shader.active.passes
        title = pass_.name or (passes.index(pass_) if pass_ in passes else pass_.light_mode.key)
        return BoundPass(stages, render_state(settings), f"{self.name}, pass {title}")

    def _numbers(self, textures: set[str], name: str) -> UniformValue | None:
        return None if self.values.lacks_tiling(name, textures) else self.values.numbers(name)

    def _bound_program(
        self,
        program: ir.Program,
        names: list[str],
        numbers: Callable[[str], UniformValue | None],
        is_effect: bool,
    ) -> BoundProgram:
        def value_of(uniform: ir.Uniform) -> UniformValue | None:
            if uniform.name in builtins:
                return None
            if uniform.name.endswith("_TexelSize") and uniform.name not in self.values.given:
                width, height = self._size_of(uniform.name.removesuffix("_TexelSize"), is_effect)
                return 1 / width, 1 / height, width, height
            return numbers(uniform.name)

        builtins = frozenset(
            each.name for each in program.uniforms if self.shader.pipeline.is_builtin(each.name)
        )
        textures = tuple(map(self._binding, names, program.textures))
        requests = (
            (index, name, self._inline_sampler(slot))
            for index, (name, slot) in enumerate(zip(names, program.textures, strict=True))
            if self._is_requested(name, is_effect)
        )
        uniforms = pack_uniforms(program, value_of)
        buffers = tuple(self.values.buffer(slot.name) for slot in program.buffers)
        return BoundProgram(program, uniforms, builtins, textures, tuple(requests), buffers=buffers)

    def _is_requested(self, texture: str, is_effect: bool) -> bool:
        if is_effect and texture == "_MainTex":
            return True
        if texture in self.values.given:
            return False
        is_grabbed = any(each.grab and each.grab.texture == texture for each in self.passes)
        is_builtin = self.shader.pipeline.is_builtin(texture)
        return is_grabbed or is_builtin or texture not in self.values.properties

    def _size_of(self, texture: str, is_effect: bool) -> tuple[int, int]:
        if self._is_requested(texture, is_effect):
            return self.frame.size
        if not (image := self.values.image(texture)):
            return _DEFAULT_TEXTURE_SIZE, _DEFAULT_TEXTURE_SIZE
        declared = self.values.properties.get(texture)
        kind = cast(TextureKind, declared.type) if declared else "2d"
        texels = image.texture(kind, self.values.linear)
        return texels.width, texels.height

    def _binding(self, name: str, slot: ir.TextureSlot) -> Binding:
        if feature := self.shader.pipeline.unsupported_textures.get(name):
            raise unsupported(feature, self.shader.path, f"it reads {name}")
        binding = self.values.binding(name, slot.dimension)
        if slot.sampler is None:
            return binding
        sampler = self._inline_sampler(slot) or self.values.sampler(slot.sampler)
        return Binding(binding.texture, sampler or Sampler())

    def _inline_sampler(self, slot: ir.TextureSlot) -> Sampler | None:
        name = slot.sampler or ""
        belongs_to_texture = name.removeprefix("sampler") in self.values.properties
        return None if belongs_to_texture else inline_sampler(name)
