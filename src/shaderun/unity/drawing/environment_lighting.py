"""Picks the sources of ambient light and reflections, and bakes the skybox if it is one."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from shaderun import assets, exact
from shaderun.configuration import ColorSpace
from shaderun.pipeline import Format, Frame, Pass, RenderTarget
from shaderun.rendering import Renderer, UniformGroup
from shaderun.scene import Camera, Fog, SceneDescription, Vector
from shaderun.unity.drawing import frame_uniforms
from shaderun.unity.drawing.draws import DrawContext
from shaderun.unity.drawing.sky import builtin_skybox, sky_draws
from shaderun.unity.drawing.view import FAR, main_view
from shaderun.unity.environment.probe import (
    PROBE_SIZE,
    Environment,
    dimmed,
    flat_environment,
    graded_environment,
    panorama_environment,
)
from shaderun.unity.material.binding import DrawVariant, FrameSettings, MaterialState
from shaderun.unity.shader import RenderPipeline

# The sun is a light of its own, so its disk would count twice.
_WITHOUT_SUN = DrawVariant(frozenset(["_SUNDISK_NONE"]))
# That of a new scene, at Euler angles (50, -30, 0). Only the disk would need its colour.
_DEFAULT_SUN = UniformGroup({"_WorldSpaceLightPos0": (0.3214, 0.766, -0.5567, 0)})


class EnvironmentLighting(NamedTuple):
    ambient: Environment
    reflections: Environment


def environment_lighting(
    renderer: Renderer,
    pipeline: RenderPipeline,
    scene: SceneDescription,
    skybox: MaterialState | None,
    sun: UniformGroup,
) -> EnvironmentLighting:
    """Both come from ``environment``, or else the skybox, or else the flat ``ambient``.

    An ``ambient`` that is not black overrides the skybox's light, as Unity's Color source does.
    """

    def environment_from(source: Vector | str | Path | MaterialState) -> Environment:
        match source:
            case MaterialState():
                return renderer.recent(_baked, renderer, source, sun, scene.ambient, scene.fog)
            case tuple():
                return renderer.recent(flat_environment, source, scene.color_space)
            case "sky":
                return renderer.constant(_default_sky, renderer, pipeline, scene.color_space)
        image = assets.as_picture(source, scene.files)
        return renderer.recent(panorama_environment, image, scene.color_space)

    lit_sky = skybox if scene.objects else None
    ambient = scene.environment or (None if any(scene.ambient) else lit_sky) or scene.ambient
    reflections = scene.reflections or scene.environment or lit_sky or scene.ambient
    if not scene.environment and (scene.ambient_equator or scene.ambient_ground):
        equator, ground = (
            x or scene.ambient for x in (scene.ambient_equator, scene.ambient_ground)
        )
        colors = scene.ambient, equator, ground
        light = renderer.recent(graded_environment, *colors, scene.color_space)
    else:
        light = environment_from(ambient)
    if scene.ambient_intensity != 1:
        light = renderer.recent(dimmed, light, scene.ambient_intensity, scene.color_space)
    return EnvironmentLighting(light, environment_from(reflections))


def _default_sky(renderer: Renderer, pipeline: RenderPipeline, space: ColorSpace) -> Environment:
    skybox = builtin_skybox("Procedural", pipeline).state(FrameSettings(linear=space == "linear"))
    return _baked(renderer, skybox, _DEFAULT_SUN, (0, 0, 0), None)


def _baked(
    renderer: Renderer, skybox: MaterialState, sun: UniformGroup, ambient: Vector, fog: Fog | None
) -> Environment:
    """The sky as it is at time 0. Unity too bakes it once, and does not follow its animation."""
    linear = skybox.frame.linear
    space: ColorSpace = "linear" if linear else "gamma"
    flat = flat_environment(ambient, space)
    uniforms = frame_uniforms.environment_uniforms(flat, flat, fog, linear)
    groups = uniforms, frame_uniforms.time_uniforms(0), sun
    context = DrawContext(renderer, groups, find_texture=lambda _: None)
    faces = []
    for ahead, _, down in assets.CUBE_FACES:
        camera = Camera((0, 0, 0), tuple(ahead), tuple(-down), fov=90)
        view = main_view(camera, (PROBE_SIZE, PROBE_SIZE))
        draws = tuple(sky_draws(skybox, view, context, _WITHOUT_SUN))
        target = RenderTarget(*view.size, Format.RGBA16F)
        faces.append(renderer.bake(Frame((Pass(target, draws, FAR),), target, upside_down=True)))
    colors = np.stack(faces)
    light = colors if linear else exact.srgb_to_linear(colors).astype(np.float32)
    return panorama_environment(assets.Texture((light,), "cube"), space)
