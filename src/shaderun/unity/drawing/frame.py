"""Lays out a frame: shadow maps and depth textures, the objects and sky, then image effects.

A shadow map or depth texture is drawn only if some program turns out to read it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, cast

from shaderun.pipeline import (
    Address,
    Binding,
    Clear,
    Color,
    Copy,
    Dispatch,
    Draw,
    Filter,
    Format,
    Frame,
    Pass,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from shaderun.rendering import Renderer, UniformGroup
from shaderun.rendering.full_screen import copy_pass
from shaderun.scene import Camera, SceneDescription
from shaderun.unity.compute.shader import ComputeShader
from shaderun.unity.drawing import effects, frame_uniforms
from shaderun.unity.drawing.compute import compute_steps
from shaderun.unity.drawing.draws import Batch, DrawContext, sorted_batches
from shaderun.unity.drawing.environment_lighting import environment_lighting
from shaderun.unity.drawing.sky import backdrop_material, sky_draws
from shaderun.unity.drawing.view import main_view
from shaderun.unity.material import Material
from shaderun.unity.material.binding import DrawVariant, FrameSettings, MaterialState
from shaderun.unity.material.colors import in_project_space
from shaderun.unity.shader import RenderPipeline

_UNFILTERED = Sampler(Filter.POINT, Filter.POINT, None, (Address.CLAMP,) * 3)


class FrameBuilder(ABC):
    """Builds one frame. What outlasts it is kept by the renderer.

    A pipeline says how batches are drawn, and sets ``_context`` to what every draw is given.
    ``sun`` is the main light as a sky reads it.
    """

    _blitter: ClassVar[effects.Blitter] = effects.Blitter()
    _context: DrawContext

    def __init__(
        self,
        renderer: Renderer,
        pipeline: RenderPipeline,
        scene: SceneDescription,
        camera: Camera,
        trace: bool,
        sun: UniformGroup,
    ) -> None:
        self._renderer, self._pipeline, self._scene, self._sun = renderer, pipeline, scene, sun
        linear = scene.color_space == "linear"
        keywords = [f"FOG_{scene.fog.mode.upper()}"] if scene.fog else []
        keywords += ["UNITY_HDR_ON"] if scene.hdr else []
        self._settings = FrameSettings(
            scene.size, linear, trace, frozenset(keywords), scene.platform
        )
        self._view = renderer.recent(main_view, camera, scene.size)
        skybox = self._state(scene.skybox) if scene.skybox else None
        lighting = environment_lighting(renderer, pipeline, scene, skybox, sun)
        self._environment, self._reflections = lighting
        self._frame_uniforms = (
            renderer.recent(frame_uniforms.environment_uniforms, *lighting, scene.fog, linear),
            renderer.recent(frame_uniforms.time_uniforms, scene.time),
        )
        self._batches = sorted_batches(renderer, scene, self._settings, self._view)
        self._prepasses: list[Pass] = []
        self._steps: list[Pass | Copy] = []
        self._draws: list[Draw] = []
        self._textures: dict[str, Binding | None] = {}
        self._final_format = Format.SRGB8 if linear else Format.RGBA8
        self._working_format = Format.RGBA16F if scene.hdr else self._final_format
        self._target = RenderTarget(*scene.size, self._working_format, scene.samples)
        image = scene.input_image
        self._input: Binding | None = None
        if image:
            self._input = renderer.recent(effects.input_binding, image, scene.size, linear)

    def build(self) -> Frame:
        scene, image = self._scene, self._scene.input_image
        if image and (source := self._input):
            needs_copy = not scene.effects or (image.width, image.height) != scene.size
            finishing = self._finishing_passes(source, needs_copy)
        else:
            opaque = [batch for batch in self._batches if batch.material.is_opaque]
            self._draw_batches(opaque)
            self._draw_sky()
            self._draw_batches(self._batches[len(opaque) :])
            source = effects.target_binding(self._target)
            finishing = self._finishing_passes(source, scene.hdr and not scene.effects)
            self._end_pass()
        output = cast(Pass, finishing[-1]).target if finishing else self._target
        steps = (*self._prepasses, *self._steps, *finishing)
        return Frame(steps, output, opaque=not scene.alpha, upside_down=True)

    @abstractmethod
    def _draw_batches(self, batches: list[Batch]) -> None:
        """Add their draws to ``_draws``."""

    @abstractmethod
    def _drawn_texture(self, name: str) -> Binding | None:
        """Add the steps that make the texture of this name, if it is one that is drawn."""

    def _state(self, material: object) -> MaterialState:
        return cast(Material, material).state(self._settings)

    def _draw_sky(self) -> None:
        sky, backdrop = self._scene.skybox, self._environment.backdrop
        if backdrop and not sky:
            sky = self._renderer.recent(backdrop_material, backdrop, self._pipeline)
        if sky:
            context = self._context_with(self._sun)
            self._draws += sky_draws(self._state(sky), self._view, context, DrawVariant())

    def _finishing_passes(self, source: Binding, needs_copy: bool) -> list[Pass | Dispatch]:
        """Those that lead from the scene, or the input image, to the picture. A pass is last."""
        scene = self._scene
        steps: list[Pass | Dispatch] = []
        if needs_copy:
            stored = self._working_format if scene.effects else self._final_format
            target = RenderTarget(*scene.size, stored)
            steps.append(copy_pass(self._renderer, source, target))
            source = effects.target_binding(target)
        if not scene.effects:
            return steps
        chain = [self._state(each) for each in scene.effects if isinstance(each, Material)]
        context, variant = self._effect_inputs(chain)
        for number, effect in enumerate(scene.effects, 1):
            stored = self._final_format if number == len(scene.effects) else self._working_format
            target = RenderTarget(*scene.size, stored)
            if isinstance(effect, ComputeShader):
                steps += compute_steps(effect, source, target, self._settings, context)
            else:
                state, view = self._state(effect), self._view
                steps.append(self._blitter.blit(state, source, target, view, context, variant))
            source = effects.target_binding(target)
        return steps

    def _effect_inputs(self, chain: list[MaterialState]) -> tuple[DrawContext, DrawVariant]:
        return self._context_with(self._sun), DrawVariant(is_effect=True)

    def _context_with(self, *groups: UniformGroup) -> DrawContext:
        return self._context.adding(*groups)._replace(find_texture=self._find_texture)

    def _find_texture(self, name: str) -> Binding | None:
        if name not in self._textures:
            self._textures[name] = self._drawn_texture(name) or self._context.find_texture(name)
        return self._textures[name]

    def _end_pass(self, count: int | None = None) -> None:
        """The pass takes all the draws so far, or the first ``count`` of them."""
        scene, clear = self._scene, None
        if not self._steps:
            background = in_project_space(scene.background, self._settings.linear)
            color = (*background, float(not scene.alpha))
            clear = Clear(cast(Color, color[:4]), depth=0.0)
        self._steps.append(Pass(self._target, tuple(self._draws[:count]), clear, "scene"))
        del self._draws[:count]


def unfiltered(target: RenderTarget, aspect: Literal["color", "depth"]) -> Binding:
    return Binding(TargetTexture((target,), aspect), _UNFILTERED)
