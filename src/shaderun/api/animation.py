"""The successive scenes of an animation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from shaderun import exact
from shaderun.api.image import DEFAULT_FRAME_RATE
from shaderun.api.scene import Scene
from shaderun.scene import Vector


def animate(
    scene: Scene, frames: int, *, fps: float = DEFAULT_FRAME_RATE, turntable: bool = False
) -> Iterator[Scene]:
    """A copy of the scene for each frame, as time runs on. A turntable makes one whole turn."""
    scene = scene.copy()
    scene.camera = scene.view()
    for index in range(frames):
        moment = scene.copy()
        moment.time = scene.time + index / fps
        if turntable:
            _orbit(moment, 360 * index / frames)
        yield moment


def _orbit(scene: Scene, degrees: float) -> None:
    """The camera goes round with the lights, which looks like the objects turning under them.

    The objects stay where they are, since many shaders depend on their place in the world.
    """
    sine, cosine = exact.sin_cos_degrees(degrees)
    camera = scene.view()

    def turned(point: Vector, about: Vector = (0.0, 0.0, 0.0)) -> Vector:
        x, z = point[0] - about[0], point[2] - about[2]
        return about[0] + x * cosine + z * sine, point[1], about[2] + z * cosine - x * sine

    position = turned(camera.position, camera.look_at)
    scene.camera = replace(camera, position=position, up=turned(camera.up))
    for light in scene.lights if scene.objects else ():
        light.position = turned(light.position, camera.look_at)
        light.direction = turned(light.direction)
