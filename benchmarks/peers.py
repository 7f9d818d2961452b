"""Draws a benchmark's scene with OpenGL, in the same passes as the engine that it is written for.

shaderun's scene supplies the meshes, textures and numbers, once. No frame runs any of its code.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from itertools import groupby
from typing import Any

import moderngl
import numpy as np

import shaderun
from benchmarks import opengl
from benchmarks.opengl import Array, Batch, Canvas, Drawing, compile_program
from shaderun import assets
from shaderun.pipeline import Pass
from shaderun.scene import object_matrices

_SHADOW_REACH = 7.5
_SHADOW_SLOT = 7


class Peer:
    """One pass over the objects. ``draw`` leaves the picture in ``canvas.output``."""

    def __init__(
        self,
        context: moderngl.Context,
        scene: shaderun.Scene,
        program: str,
        flags: int = moderngl.CULL_FACE,
        pictures: Mapping[str, object] | None = None,
    ) -> None:
        """``pictures`` are for samplers that the material does not know by name."""
        self.context, self.scene, self.flags = context, scene, flags
        self.left_handed = scene.engine.INFO.left_handed
        self.canvas = Canvas(context, scene.size, scene.samples)
        self.batches = _batches(scene, pictures or {})
        self.textures: dict[int, moderngl.Texture] = {}
        self.drawing = Drawing(compile_program(context, program), self.batches, self.textures)
        self.lighting: dict[str, Any] = {"ambient": scene.ambient}
        if scene.lights:
            self.lighting |= _light_values(scene.lights[0])

    def frame(self, camera: shaderun.Camera, time: float) -> Array:
        self.draw(camera, time)
        return self.canvas.read()

    def draw(self, camera: shaderun.Camera, time: float) -> None:
        lens = opengl.perspective(camera.fov, self.scene.size, camera.near, camera.far)
        matrix = opengl.view_projection(camera.position, camera.look_at, lens, self.left_handed)
        self.context.enable_only(moderngl.DEPTH_TEST | self.flags)
        self.context.depth_func = "<="
        self.context.front_face = "ccw" if self.left_handed else "cw"  # Upside down, both swap.
        self.passes(
            {**self.lighting, "viewProjection": matrix, "eye": camera.position, "time": time}
        )
        self.canvas.resolve()

    def passes(self, values: dict[str, Any]) -> None:
        self.canvas.clear(self.scene.background)
        if self.flags & moderngl.BLEND:
            self.context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
            self.canvas.target.depth_mask = False
        self.drawing.draw(values)


class ShadowedPeer(Peer):
    """The sun's shadow map, the sun's pass, and an added pass for each point light."""

    def __init__(self, context: moderngl.Context, scene: shaderun.Scene) -> None:
        super().__init__(context, scene, "bumped")
        self.casters = Drawing(compile_program(context, "depth"), self.batches)
        self.added = Drawing(
            compile_program(context, "bumped", "POINT"), self.batches, self.textures
        )
        passes = (step for step in scene.frame().steps if isinstance(step, Pass))
        like = next(each.target for each in passes if each.target.format is None)
        self.depths = context.depth_texture((like.width, like.height))
        self.depths.compare_func = "<="
        self.shadow_target = context.framebuffer(depth_attachment=self.depths)
        self.points = [_light_values(light) for light in scene.lights[1:]]
        lens = np.diag([1 / _SHADOW_REACH, 1 / _SHADOW_REACH, -0.5 / _SHADOW_REACH, 1])
        self.from_sun = opengl.view_projection(self.lighting["toSun"], (0, 0, 0), lens, True)

    def passes(self, values: dict[str, Any]) -> None:
        self.shadow_target.use()
        self.shadow_target.clear()
        self.context.polygon_offset = 3, 2000
        self.casters.draw({"viewProjection": self.from_sun})
        self.context.polygon_offset = 0, 0
        self.depths.use(_SHADOW_SLOT)
        super().passes({**values, "worldToShadow": self.from_sun, "shadowMap": _SHADOW_SLOT})
        self.context.enable(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE
        self.canvas.target.depth_mask = False
        for light in self.points:
            self.added.draw(values | light)


class BlurPeer(Peer):
    """The scene's input picture, blurred across and then down."""

    def __init__(self, context: moderngl.Context, scene: shaderun.Scene) -> None:
        super().__init__(context, scene, "blur")
        self.triangle = context.vertex_array(compile_program(context, "blur"), [])
        halfway = context.texture(scene.size, 4)
        source = context.texture(scene.size, 4, assets.as_picture(scene.input).levels[0])
        self.steps = [
            (source, context.framebuffer(halfway), (1 / scene.size[0], 0)),
            (halfway, self.canvas.target, (0, 1 / scene.size[1])),
        ]
        for texture in (source, halfway):
            texture.repeat_x = texture.repeat_y = False

    def passes(self, values: dict[str, Any]) -> None:
        self.context.enable_only(moderngl.NOTHING)
        spread = 1.5 + 0.4 * math.sin(values["time"])
        for source, target, (across, down) in self.steps:
            target.use()
            source.use(0)
            self.triangle.program["stride"] = across * spread, down * spread
            self.triangle.render(vertices=3)


def _light_values(light: shaderun.Light) -> dict[str, Any]:
    return {
        "toSun": -opengl.unit(np.array(light.direction)),
        "lightColor": np.multiply(light.color, light.intensity),
        "lightPosition": light.position,
        "lightRange": light.range,
    }


def _batches(scene: shaderun.Scene, pictures: Mapping[str, object]) -> list[Batch]:
    batches = []
    for (mesh, (material,)), run in groupby(scene.objects, lambda o: (o.mesh, o.materials)):
        placed = assets.mirrored(mesh) if scene.engine.INFO.left_handed else mesh
        (part,) = assets.with_uv_origin(placed, "bottom").submeshes
        value_of = partial(_value_of, material, pictures)
        batches.append(Batch(part.attributes, part.indices, object_matrices(list(run)), value_of))
    return batches


def _value_of(
    material: shaderun.Material, pictures: Mapping[str, object], name: str
) -> Array | None:
    parameter = dict(material.parameters).get(name)  # Ogre lists no auto-constants.
    if name in pictures or (parameter and parameter.kind == "texture"):
        picture = assets.as_picture(pictures[name] if name in pictures else material[name])
        return np.asarray(picture.levels[0][0, ::-1])
    return assets.as_numbers(material[name]) if parameter else None
