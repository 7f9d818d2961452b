"""Draws a benchmark's scene with OpenGL, in the same passes as the engine that it is written for.

shaderun's scene supplies the meshes, textures and numbers, once. No frame runs any of its code.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import moderngl
import numpy as np
from numpy.typing import ArrayLike

import shaderun
from benchmarks import opengl
from benchmarks.opengl import Array, Batch, Canvas, Drawing, SrgbCanvas, compile_program
from shaderun import assets, exact
from shaderun.pipeline import Pass, RenderTarget
from shaderun.scene import object_matrices

_SHADOW_REACH = 7.5
_SHADOW_SLOT = 7
_SOFT_TEXELS = 2.5
_INNER_CONE = 46 / 64


class Peer:
    """One pass over the objects. ``draw`` leaves the picture in ``canvas.output``."""

    def __init__(
        self,
        context: moderngl.Context,
        scene: shaderun.Scene,
        program: str,
        flags: int = moderngl.CULL_FACE,
        pictures: Mapping[str, object] | None = None,
        srgb: str = "",
    ) -> None:
        """``pictures`` are for samplers that the material does not know by name.

        ``srgb`` names the sampler that a scene in linear colour decodes.
        """
        self.context, self.scene, self.flags = context, scene, flags
        self.left_handed = scene.engine.INFO.left_handed
        self.canvas = (
            SrgbCanvas(context, scene.size)
            if scene.color_space == "linear"
            else Canvas(context, scene.size, scene.samples)
        )
        self.batches = _batches(scene, pictures or {})
        self.textures: dict[int, moderngl.Texture] = {}
        self.drawing = Drawing(compile_program(context, program), self.batches, self.textures, srgb)
        self.lighting: dict[str, Any] = {"ambient": _color(scene, scene.ambient)}
        if scene.lights:
            self.lighting |= _light_values(scene, scene.lights[0])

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


class ShadowMap:
    """A map of the same size as one of shaderun's, and the pass that draws it.

    ``inset`` has the uniforms of ``inset.vert``, if the casters are to use it.
    """

    def __init__(self, peer: Peer, like: RenderTarget, from_light: Array, **inset: Any) -> None:
        context = self._context = peer.context
        self._casters = Drawing(
            compile_program(context, "inset" if inset else "depth"), peer.batches
        )
        self._values = {"viewProjection": from_light, **inset}
        self._depths = context.depth_texture((like.width, like.height))
        self._depths.compare_func = "<="
        self._depths.repeat_x = self._depths.repeat_y = False
        self._target = context.framebuffer(depth_attachment=self._depths)
        self.from_light = from_light

    def draw(self, slot: int) -> None:
        self._target.use()
        self._target.clear()
        self._context.polygon_offset = 3, 2000
        self._casters.draw(self._values)
        self._context.polygon_offset = 0, 0
        self._depths.use(slot)


class ShadowedPeer(Peer):
    """The sun's shadow map, the sun's pass, and an added pass for each point light."""

    def __init__(self, context: moderngl.Context, scene: shaderun.Scene) -> None:
        super().__init__(context, scene, "bumped")
        self.added = Drawing(
            compile_program(context, "bumped", "POINT"), self.batches, self.textures
        )
        self.shadow = ShadowMap(self, _shadow_maps(scene)[0], _from_sun(self.lighting["toSun"]))
        self.lighting |= {"worldToShadow": self.shadow.from_light, "shadowMap": _SHADOW_SLOT}
        self.points = [_light_values(scene, light) for light in scene.lights[1:]]

    def passes(self, values: dict[str, Any]) -> None:
        self.shadow.draw(_SHADOW_SLOT)
        super().passes(values)
        self.context.enable(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE
        self.canvas.target.depth_mask = False
        for light in self.points:
            self.added.draw(values | light)


class LitPeer(Peer):
    """The shadow maps of a sun and a spot light, then one pass with those and a point light."""

    def __init__(self, context: moderngl.Context, scene: shaderun.Scene) -> None:
        super().__init__(context, scene, "lit", srgb="_BaseMap")
        _, spot, point = scene.lights
        assert spot.range
        assert point.range
        lens = opengl.perspective(spot.angle, (1, 1), 0.1, spot.range)
        aim = np.add(spot.position, spot.direction)
        views = (
            _from_sun(self.lighting["toSun"]),
            opengl.view_projection(spot.position, aim, lens, True),
        )
        half = math.radians(spot.angle / 2)
        lights = (*self.lighting["toSun"], 0), (*spot.position, 1)
        widths = 2 * _SHADOW_REACH, spot.range * math.tan(half)
        self.shadows = [
            ShadowMap(self, like, view, light=light, inset=_SOFT_TEXELS * width / like.width)
            for like, view, light, width in zip(
                _shadow_maps(scene), views, lights, widths, strict=True
            )
        ]
        inner, outer = math.cos(math.atan(_INNER_CONE * math.tan(half))), math.cos(half)
        self.lighting |= {
            "spotColor": _color(scene, spot.color) * spot.intensity,
            "pointColor": _color(scene, point.color) * point.intensity,
            "spotPosition": spot.position,
            "pointPosition": point.position,
            "spotAxis": -opengl.unit(np.array(spot.direction)),
            "spotCone": (1 / (inner - outer), -outer / (inner - outer)),
            "inverseSquaredRanges": (spot.range**-2, point.range**-2),
            "worldToShadow": views[0],
            "worldToSpot": views[1],
            "shadowMap": _SHADOW_SLOT,
            "spotShadowMap": _SHADOW_SLOT + 1,
        }

    def passes(self, values: dict[str, Any]) -> None:
        for slot, shadow in enumerate(self.shadows, _SHADOW_SLOT):
            shadow.draw(slot)
        super().passes(values)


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


def _shadow_maps(scene: shaderun.Scene) -> list[RenderTarget]:
    passes = (step for step in scene.frame().steps if isinstance(step, Pass))
    return [each.target for each in passes if each.target.format is None]


def _from_sun(to_sun: Sequence[float]) -> Array:
    lens = np.diag([1 / _SHADOW_REACH, 1 / _SHADOW_REACH, -0.5 / _SHADOW_REACH, 1])
    return opengl.view_projection(to_sun, (0, 0, 0), lens, True)


def _color(scene: shaderun.Scene, color: ArrayLike) -> Array:
    return exact.srgb_to_linear(color) if scene.color_space == "linear" else np.asarray(color)


def _light_values(scene: shaderun.Scene, light: shaderun.Light) -> dict[str, Any]:
    return {
        "toSun": -opengl.unit(np.array(light.direction)),
        "lightColor": _color(scene, light.color) * light.intensity,
        "lightPosition": light.position,
        "lightRange": light.range,
    }


def _batches(scene: shaderun.Scene, pictures: Mapping[str, object]) -> list[Batch]:
    batches = []
    for (mesh, (material,)), run in groupby(scene.objects, lambda o: (o.mesh, o.materials)):
        placed = assets.mirrored(mesh) if scene.engine.INFO.left_handed else mesh
        (part,) = assets.with_uv_origin(placed, "bottom").submeshes
        value_of = partial(_value_of, scene, material, pictures)
        batches.append(Batch(part.attributes, part.indices, object_matrices(list(run)), value_of))
    return batches


def _value_of(
    scene: shaderun.Scene, material: shaderun.Material, pictures: Mapping[str, object], name: str
) -> Array | None:
    parameter = dict(material.parameters).get(name)  # Ogre lists no auto-constants.
    if name in pictures or (parameter and parameter.kind == "texture"):
        picture = assets.as_picture(pictures[name] if name in pictures else material[name])
        return np.asarray(picture.levels[0][0, ::-1])
    if parameter is None:
        return None
    numbers = assets.as_numbers(material[name])
    return _color(scene, numbers) if parameter.kind == "color" else numbers
