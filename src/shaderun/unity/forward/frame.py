"""Lays out a frame: shadow maps and depth textures, the objects and sky, then image effects.

A shadow map or depth texture is drawn only if some program turns out to read it.
"""

from __future__ import annotations

from functools import lru_cache
from typing import cast

import numpy as np

from shaderun import ir
from shaderun.pipeline import (
    Address,
    Binding,
    Clear,
    Color,
    Copy,
    Draw,
    Filter,
    Format,
    Frame,
    Pass,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from shaderun.unity import passes
from shaderun.unity.binding import Conditions, Mode
from shaderun.unity.colors import in_project_space
from shaderun.unity.forward import depth, effects, minor_lights
from shaderun.unity.forward.batches import Batch, batches_of
from shaderun.unity.forward.drawing import Supplies, draw_batch
from shaderun.unity.forward.illumination import Illumination, illuminate, main_lamp
from shaderun.unity.forward.lamps import Lamp, lamps_of
from shaderun.unity.forward.scope import Scope
from shaderun.unity.forward.shadows import SHADOW_KEYWORDS, Shadow, draw_shadow
from shaderun.unity.forward.sky import backdrop_material, sky_draws
from shaderun.unity.forward.surroundings import (
    environment_of,
    surrounding_texture,
    surroundings_scope,
    time_scope,
)
from shaderun.unity.forward.view import main_view
from shaderun.unity.material import Material
from shaderun.unity.textures import default_binding
from shaderun.world import World

_UNFILTERED = Sampler(Filter.POINT, Filter.POINT, None, (Address.CLAMP,) * 3)
_DEPTH_TEXTURES = {
    "_CameraDepthTexture": depth.depth_pass,
    "_LastCameraDepthTexture": depth.depth_pass,
    "_CameraDepthNormalsTexture": depth.depth_normals_pass,
}


def build_frame(world: World, trace: bool = False) -> Frame:
    with np.errstate(all="ignore"):  # An infinite position draws nothing, and is no news.
        return _Builder(world, trace).build()


class _Builder:
    def __init__(self, world: World, trace: bool) -> None:
        self._world = world
        linear = world.color_space == "linear"
        width, height = world.size
        keywords = _frame_keywords(world.fog and world.fog.mode, world.hdr)
        self._mode = Mode((width, height), linear, trace, keywords)
        self._view = main_view(world.camera, (width, height))
        self._lamps = lamps_of(world.lights, linear)
        self._environment = environment_of(world)
        self._shared = (
            surroundings_scope(self._environment, world.fog, linear),
            time_scope(world.time),
        )
        self._batches = batches_of(world.objects, self._mode, self._view)

        self._preparations: list[Pass] = []
        self._steps: list[Pass | Copy] = []
        self._draws: list[Draw] = []
        self._shadows: dict[Lamp, Shadow] = {}
        self._textures: dict[str, Binding | None] = {}
        self._final_format = Format.SRGB8 if linear else Format.RGBA8
        working_format = Format.RGBA16F if world.hdr else self._final_format
        self._target = RenderTarget(width, height, working_format, world.samples)

    def build(self) -> Frame:
        world, mode = self._world, self._mode
        chain = [cast(Material, each).snapshot(mode) for each in world.effects]
        if world.input:
            source = effects.input_binding(world.input, mode.size, mode.linear)
            if not chain or (world.input.width, world.input.height) != mode.size:
                chain.insert(0, effects.copy_effect(mode))
        else:
            self._draw_scene()
            source = effects.target_binding(self._target)
            if world.hdr and not chain:
                chain.append(effects.copy_effect(mode))
        output = self._target
        if chain:
            formats = self._target.format or self._final_format, self._final_format
            blits = list(effects.effect_passes(chain, source, formats, self._view, self._sunlit()))
            self._steps += blits
            output = blits[-1].target
        steps = (*self._preparations, *self._steps)
        return Frame(steps, output, opaque=not world.alpha, upside_down=True)

    def _draw_scene(self) -> None:
        """The sky goes after the opaque objects and before the others."""
        opaque = [batch for batch in self._batches if batch.material.is_opaque]
        self._draw_batches(opaque)
        sky, backdrop = cast(Material | None, self._world.skybox), self._environment.backdrop
        if backdrop and not sky:
            sky = backdrop_material(backdrop)
        if sky:
            self._draws += sky_draws(sky.snapshot(self._mode), self._view, self._sunlit())
        self._draw_batches(self._batches[len(opaque) :])
        self._end_pass()

    def _draw_batches(self, batches: list[Batch]) -> None:
        for whole in batches:
            for batch, lights in illuminate(whole, self._lamps):
                for each in batch.material.passes:
                    self._draw_pass(batch, each, lights)

    def _draw_pass(self, batch: Batch, pass_: passes.Pass, lights: Illumination) -> None:
        if pass_.grab:
            self._grab(pass_.grab.texture)
        elif pass_.light_mode == "forwardadd":
            for lamp in lights.per_pixel:
                self._draw_lit(batch, pass_, lamp, (lamp.type.upper(),), ())
        elif pass_.light_mode == "vertex":
            scopes = (lights.main, minor_lights.vertex_pass_lights(lights.strongest, self._view))
            supplies = Supplies((*self._shared, self._view, *scopes), self._find_texture)
            self._draws.append(draw_batch(batch, pass_, _vertex_lit(lights.strongest), supplies))
        else:
            keywords: tuple[str, ...] = ("DIRECTIONAL", "LIGHTPROBE_SH")
            others = [minor_lights.harmonics(self._environment, lights.as_harmonics, batch)]
            if lights.per_vertex:
                keywords += ("VERTEXLIGHT_ON",)
                others.append(minor_lights.base_vertex_lights(lights.per_vertex))
            self._draw_lit(batch, pass_, lights.main, keywords, tuple(others))

    def _draw_lit(
        self,
        batch: Batch,
        pass_: passes.Pass,
        lamp: Lamp,
        keywords: tuple[str, ...],
        scopes: tuple[Scope, ...],
    ) -> None:
        is_shadowed = lamp.shadows and batch.material.is_opaque
        conditions = _pixel_lit(keywords, lamp.type if is_shadowed else None)
        shadow = None
        if is_shadowed and "_ShadowMapTexture" in batch.material.bind(pass_, conditions).requests:
            shadow = self._shadow(lamp)
            scopes += (shadow.scope,)

        def find_texture(name: str) -> Binding | None:
            if shadow and name == "_ShadowMapTexture":
                return shadow.binding
            return lamp.texture(name) or self._find_texture(name)

        label = "" if pass_.light_mode == "always" else lamp.label
        supplies = Supplies((*self._shared, self._view, lamp, *scopes), find_texture, label)
        self._draws.append(draw_batch(batch, pass_, conditions, supplies))

    def _sunlit(self) -> Supplies:
        """For the engine's own draws, which bring their own views."""
        return Supplies((*self._shared, main_lamp(self._lamps)), self._find_texture)

    def _shadow(self, lamp: Lamp) -> Shadow:
        if lamp not in self._shadows:
            supplies = Supplies(self._shared, self._constant_texture)
            self._shadows[lamp] = draw_shadow(lamp, self._batches, self._view, supplies)
            self._preparations += self._shadows[lamp].passes
        return self._shadows[lamp]

    def _constant_texture(self, name: str) -> Binding | None:
        """Those that no pass draws, which are all that the preparations can read."""
        if name == "_CameraMotionVectorsTexture":
            return default_binding("black", ir.Dimension.TEX_2D, self._mode.linear)
        return surrounding_texture(name, self._environment)

    def _find_texture(self, name: str) -> Binding | None:
        if name not in self._textures:
            self._textures[name] = self._depth_texture(name) or self._constant_texture(name)
        return self._textures[name]

    def _depth_texture(self, name: str) -> Binding | None:
        if name not in _DEPTH_TEXTURES:
            return None
        scopes = (*self._shared, self._view, main_lamp(self._lamps))
        supplies = Supplies(scopes, self._constant_texture)
        drawn = _DEPTH_TEXTURES[name](self._batches, self._mode.size, supplies)
        self._preparations.append(drawn)
        texture = TargetTexture((drawn.target,), "color" if drawn.target.format else "depth")
        return Binding(texture, _UNFILTERED)

    def _grab(self, name: str | None) -> None:
        """A named texture is grabbed once a frame, for the first object that asks."""
        if name and self._textures.get(name):
            return
        self._end_pass()
        copy = RenderTarget(*self._mode.size, self._target.format)
        self._steps.append(Copy(self._target, copy))
        self._textures[name or "_GrabTexture"] = effects.target_binding(copy)

    def _end_pass(self) -> None:
        world = self._world
        clear = _clear(tuple(world.background), world.alpha, self._mode.linear)
        first_clear = None if self._steps else clear
        self._steps.append(Pass(self._target, tuple(self._draws), first_clear, "scene"))
        self._draws.clear()


@lru_cache(maxsize=4)
def _clear(background: tuple[float, ...], see_through: bool, linear: bool) -> Clear:
    color = (*in_project_space(background, linear), 0.0 if see_through else 1.0)
    return Clear(cast(Color, color[:4]), depth=0.0)


@lru_cache
def _frame_keywords(fog_mode: str | None, hdr: bool) -> frozenset[str]:
    keywords = [fog_mode and f"FOG_{fog_mode.upper()}", "UNITY_HDR_ON" if hdr else None]
    return frozenset(filter(None, keywords))


@lru_cache
def _pixel_lit(keywords: tuple[str, ...], shadow_type: str | None) -> Conditions:
    return Conditions(frozenset(keywords).union(SHADOW_KEYWORDS.get(shadow_type or "", ())))


def _vertex_lit(lamps: tuple[Lamp, ...]) -> Conditions:
    types = [lamp.type for lamp in lamps]
    widest = [each.upper() for each in ("spot", "point") if each in types][:1]
    directional = types.count("directional")
    return Conditions(frozenset(widest), (directional, len(types) - directional))
