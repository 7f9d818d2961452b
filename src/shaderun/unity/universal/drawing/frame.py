"""Draws objects as URP's forward renderer does: each in one pass, with all its lights."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import cast

from shaderun import ir
from shaderun.pipeline import Binding, Copy, Draw, Format, Geometry, Pass, RenderTarget
from shaderun.rendering import Renderer, UniformGroup
from shaderun.rendering.full_screen import SCREEN_QUAD, copy_pass
from shaderun.scene import Camera, SceneDescription
from shaderun.unity import shader
from shaderun.unity.drawing.draws import Batch, DrawContext, draw_batch
from shaderun.unity.drawing.effects import Blitter, target_binding
from shaderun.unity.drawing.frame import FrameBuilder, unfiltered
from shaderun.unity.drawing.lights import light_data
from shaderun.unity.drawing.view import FAR
from shaderun.unity.environment.probe import Environment
from shaderun.unity.material import Material
from shaderun.unity.material.binding import DrawVariant, MaterialState
from shaderun.unity.material.textures import default_binding
from shaderun.unity.universal import passes
from shaderun.unity.universal.drawing import frame_uniforms
from shaderun.unity.universal.drawing.atlas import Casters
from shaderun.unity.universal.drawing.features import feature_passes, with_state_of
from shaderun.unity.universal.drawing.lights import Lights, main_light_uniforms
from shaderun.unity.universal.drawing.shadows import AdditionalShadows, MainShadows, ShadowAtlas
from shaderun.unity.universal.render_objects import Event
from shaderun.unity.universal.settings import UniversalSettings

_REFLECTIONS = ("unity_SpecCube0", "unity_SpecCube1", "_GlossyEnvironmentCubeMap")
# What the textures of the features that are left out hold where they have no effect.
_NEUTRAL = {
    "_ScreenSpaceOcclusionTexture": "white",
    "_ScreenSpaceShadowmapTexture": "white",
    "_MotionVectorTexture": "black",
}
_CLIP_SPACE_QUAD = Geometry(
    {**SCREEN_QUAD.attributes, "POSITION0": 2 * SCREEN_QUAD.attributes["POSITION0"] - 1},
    SCREEN_QUAD.indices,
)


class UniversalFrame(FrameBuilder):
    # A Full Screen Pass feature draws one pass. Features of older versions used the other names.
    _blitter = Blitter(
        frozenset(["_BlitTexture", "_MainTex", "_SourceTex", "_CameraColorTexture"]),
        most_passes=1,
        unprojected_quad=_CLIP_SPACE_QUAD,
    )

    def __init__(
        self,
        renderer: Renderer,
        leader: Material,
        scene: SceneDescription,
        camera: Camera,
        trace: bool,
        load_material: Callable[[Path], Material],
    ) -> None:
        """The scene has the pipeline and the settings of ``leader``."""
        options = self._options = cast(UniversalSettings, leader.pipeline_settings)
        linear, self._load_material = scene.color_space == "linear", load_material
        lights = light_data(renderer, scene.lights, linear)
        self._lights = renderer.recent(Lights, lights, options, linear)
        sun = renderer.recent(main_light_uniforms, self._lights.main, linear)
        super().__init__(renderer, leader.shader.pipeline, scene, camera, trace, sun)
        groups = (
            *self._frame_uniforms,
            renderer.recent(frame_uniforms.camera_uniforms, self._view, self._environment),
            renderer.recent(frame_uniforms.time_uniforms, scene.time),
            renderer.recent(frame_uniforms.opaque_texture_uniforms, self._opaque_sizes()[-1]),
            self._lights,
            sun,
        )
        self._context = DrawContext(renderer, groups, partial(_fixed_texture, self._reflections))
        self._shadows: dict[str, MainShadows | AdditionalShadows] = {}
        """By the name of each one's texture."""
        self._atlases: dict[str, ShadowAtlas] = {}
        self._array_lengths = self._lights.array_lengths(self._plan_shadows())
        self._opaque_draws: int | None = None
        """How many draws the opaque objects and the sky took, once they are done."""

    def _plan_shadows(self) -> int:
        """Gives the number of the additional lights' slices."""
        settings = self._options.shadows
        batches = [x for x in self._batches if x.casts_shadows and x.material.casts_shadows]
        casters = Casters(batches, settings, self._view, self._context)
        if batches and settings.main_size and self._lights.main.shadows:
            main = MainShadows(self._lights.main, casters, self._batches)
            self._shadows["_MainLightShadowmapTexture"] = main
        lights = self._lights.additional if batches and settings.additional_size else ()
        additional = AdditionalShadows(lights, casters)
        if additional.slice_count:
            self._shadows["_AdditionalLightsShadowmapTexture"] = additional
        return additional.slice_count

    def _lit_variant(self, is_shadowed: bool) -> DrawVariant:
        keywords = [each.keyword for each in self._shadows.values() if is_shadowed]
        if keywords and (softness := self._options.shadows.softness):
            # The second lets our headers compile only the filter that is used.
            keywords += "_SHADOWS_SOFT", f"SHADERUN_SHADOWS_{softness.name}"
        return DrawVariant(self._lights.keywords.union(keywords), array_lengths=self._array_lengths)

    def _draw_batches(self, batches: list[Batch]) -> None:
        is_opaque = self._opaque_draws is None
        self._draw_features(Event.BEFORE_OPAQUES if is_opaque else Event.BEFORE_TRANSPARENTS)
        own = (x for x in batches if not self._options.leaves_to_features(is_opaque, x.layer))
        parts = ((x, each) for x in own for each in passes.for_objects(x.material.passes))
        self._draws += self._lit_draws(parts, is_opaque)
        self._draw_features(Event.BEFORE_SKY if is_opaque else Event.AFTER_TRANSPARENTS)

    def _draw_features(self, event: Event) -> None:
        for feature in (each for each in self._options.render_objects if each.event is event):
            batches = [x for x in self._batches if feature.draws(x.material.is_opaque, x.layer)]
            path = feature.material if batches else None
            override = self._state(self._load_material(path)) if path else None
            parts = (each for batch in batches for each in feature_passes(feature, batch, override))
            draws = self._lit_draws(parts, feature.is_opaque)
            self._draws += [with_state_of(feature, each) for each in draws]

    def _lit_draws(self, parts: Iterable[tuple[Batch, shader.Pass]], is_opaque: bool) -> list[Draw]:
        recent = self._renderer.recent
        variant = self._lit_variant(is_opaque or self._options.shadows.reach_transparents)
        stage = recent(frame_uniforms.stage_uniforms, is_opaque, self._scene.samples > 1)
        shared, draws = self._context_with(self._view, self._environment, stage), []
        for batch, each in parts:
            own = self._lights.reaching(batch), batch.latest(frame_uniforms.bounds_uniforms)
            shadows = self._shadow_uniforms(batch.material.bind(each, variant).requests)
            draws.append(draw_batch(batch, each, variant, shared.adding(*own, *shadows)))
        return draws

    def _effect_inputs(self, chain: list[MaterialState]) -> tuple[DrawContext, DrawVariant]:
        """Fog and light shafts march through the scene, so an effect has its lights and shadows."""
        variant = self._lit_variant(is_shadowed=True)._replace(is_effect=True)
        bound = (
            effect.bind(each, variant) for effect in chain for each in self._blitter.drawn(effect)
        )
        shadows = self._shadow_uniforms({name for each in bound for name in each.requests})
        return self._context_with(self._environment, self._lights.everywhere, *shadows), variant

    def _draw_sky(self) -> None:
        super()._draw_sky()
        self._opaque_draws = len(self._draws)
        self._textures.clear()

    def _shadow_uniforms(self, textures: Collection[str]) -> list[UniformGroup]:
        return [self._atlas(name).uniforms for name in self._shadows if name in textures]

    def _atlas(self, name: str) -> ShadowAtlas:
        if name not in self._atlases:
            self._atlases[name] = self._shadows[name].draw()
            self._prepasses.append(self._atlases[name].drawn)
        return self._atlases[name]

    def _drawn_texture(self, name: str) -> Binding | None:
        """What comes after the opaque objects reads their own depth. They need a prepass for it."""
        match name:
            case "_CameraDepthTexture" | "_CameraDepthAttachment" | "_InputDepthTexture":
                if self._opaque_draws is None:
                    return self._prepass(passes.DEPTH, None, "depth texture")
                self._end_opaque_pass()
                return unfiltered(self._target, "depth")
            case "_CameraNormalsTexture":
                return self._prepass(passes.NORMALS, Format.RGBA16F, "normals texture")
            case "_CameraOpaqueTexture" if self._opaque_draws is not None:
                return self._opaque_texture()
            case "_CameraOpaqueTexture":
                return self._input
        return self._atlas(name).binding if name in self._shadows else None

    def _prepass(self, modes: tuple[str, ...], stored: Format | None, label: str) -> Binding:
        context = self._context.adding(self._view)
        draws = tuple(
            draw_batch(batch, each, DrawVariant(), context)
            for batch in self._batches
            if batch.material.is_opaque
            and (each := passes.first_of(batch.material.enabled_passes, modes))
        )
        target = RenderTarget(*self._scene.size, stored)
        self._prepasses.append(Pass(target, draws, FAR, label))
        return unfiltered(target, "color" if stored else "depth")

    def _opaque_texture(self) -> Binding:
        self._end_opaque_pass()
        source = self._target
        for size in self._opaque_sizes():
            copy = RenderTarget(*size, self._working_format)
            if size == self._scene.size:
                self._steps.append(Copy(source, copy))
            else:
                self._steps.append(copy_pass(self._renderer, target_binding(source), copy))
            source = copy
        return target_binding(source)

    def _opaque_sizes(self) -> list[tuple[int, int]]:
        """Halving twice gives the box of four by four that the smallest settings average."""
        width, height = self._scene.size
        divisors = {1: [1], 2: [2], 4: [2, 4]}[self._options.opaque_downsampling]
        sizes = ((max(width // each, 1), max(height // each, 1)) for each in divisors)
        return list(dict.fromkeys(sizes))

    def _end_opaque_pass(self) -> None:
        if not self._steps:
            self._end_pass(self._opaque_draws)


def _fixed_texture(reflections: Environment, name: str) -> Binding | None:
    if name in _NEUTRAL:
        return default_binding(_NEUTRAL[name], ir.Dimension.TEX_2D, linear=False)
    return reflections.binding if name in _REFLECTIONS else None
