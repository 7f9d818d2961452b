"""Draws a scene through its chain of compositors.

Each compositor first draws to its own textures, in order. Its output is not a texture but a list
of passes, which are drawn wherever the next one asks for ``input previous``. Before the first
compositor stands the scene itself, and the last one's output is the picture.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from shaderun import assets, exact
from shaderun.assets import Mesh, Submesh
from shaderun.diagnostics import limit_exceeded
from shaderun.ogre.compositor import Compositor, as_compositor
from shaderun.ogre.declarations.compositors import (
    ALL_BUFFERS,
    CompositionPass,
    TargetPass,
    TextureDefinition,
    unknown_texture,
)
from shaderun.ogre.declarations.texture_units import TextureReference
from shaderun.ogre.drawing.queues import quad_draws, scene_draws
from shaderun.ogre.drawing.surfaces import Recorder, Surface
from shaderun.ogre.drawing.view import View, missing_compositor
from shaderun.ogre.material.state import stencil_state
from shaderun.pipeline import (
    MAX_TARGET_SIZE,
    Address,
    Binding,
    Clear,
    Color,
    Draw,
    Filter,
    Format,
    Frame,
    RenderTarget,
    Sampler,
    Stencil,
    TargetTexture,
)
from shaderun.rendering.full_screen import copy_draw, copy_pass
from shaderun.scene import Camera

MAX_CHAIN_PASSES = 1024

_UNFILTERED = Sampler(Filter.POINT, Filter.POINT, None)
_CLAMPED = Sampler(address=(Address.CLAMP,) * 3)
_FLOAT_FORMATS = {16: Format.RGBA16F, 32: Format.RGBA32F}
_CORNERS = np.array([(-1, 1, -1), (-1, -1, -1), (1, 1, -1), (1, -1, -1)], np.float32)


class Chain:
    """Builds one frame. The linear colour space is what Ogre calls hardware gamma."""

    def __init__(self, view: View) -> None:
        self._view, self._scene = view, view.scene
        platform = self._scene.platform
        self._chain = [as_compositor(each).for_platform(platform) for each in self._scene.effects]
        self._stored = Format.SRGB8 if self._scene.color_space == "linear" else Format.RGBA8
        self._working = Format.RGBA16F if self._scene.hdr else self._stored
        self._recorder = Recorder(view.renderer)
        self._surfaces: dict[tuple[int, str], Surface] = {}
        self._stencil: Stencil | None = None
        self._passes = 0

    def frame(self) -> Frame:
        scene, recorder = self._scene, self._recorder
        target = RenderTarget(*scene.size, self._working, scene.samples)
        shown = window = Surface("scene", (target,), ("rgba",))
        for position, compositor in enumerate(self._chain):
            for each in compositor.technique.targets:
                assert each.texture
                shown = self._surface(position, TextureReference("", each.texture))
                self._draw_target(position, each, shown)
        if self._chain and not self._chain[-1].technique.has_output:
            self._show(shown, window)
        else:
            self._draw_output(len(self._chain) - 1, window)
        recorder.begin(window)
        if scene.hdr:
            source = Binding(TargetTexture((target,)), _UNFILTERED)
            target = RenderTarget(*scene.size, self._stored)
            recorder.steps.append(copy_pass(self._view.renderer, source, target))
        return Frame(tuple(recorder.steps), target, opaque=not scene.alpha)

    def _show(self, surface: Surface, window: Surface) -> None:
        """A chain that ends without an output shows the last texture that it drew to."""
        if surface is not window:
            span = self._chain[-1].declaration.span
            source = Binding(self._recorder.texture(surface, 0, window, span), _CLAMPED)
            self._recorder.draw(window, [copy_draw(self._view.renderer, source)])

    def _draw_output(self, position: int, surface: Surface, visibility_mask: int = -1) -> None:
        """That of the compositor at ``position``. At -1 it is the scene's own."""
        if position >= 0:
            output = self._chain[position].technique.output
            visibility_mask &= output.visibility_mask
            self._draw_target(position, output._replace(visibility_mask=visibility_mask), surface)
            return
        self._recorder.clear(surface, Clear(self._background), ALL_BUFFERS)
        if image := self._scene.input_image:
            is_srgb = self._stored is Format.SRGB8
            source = self._view.renderer.recent(_input_binding, image, is_srgb)
            self._recorder.draw(surface, [copy_draw(self._view.renderer, source)])
        elif visibility_mask:
            self._draw(surface, scene_draws(self._view_of(position, surface)), shares_depth=True)

    def _draw_target(self, position: int, target: TargetPass, surface: Surface) -> None:
        self._passes += 1 + len(target.passes)
        if self._passes > MAX_CHAIN_PASSES:
            raise limit_exceeded("the number of passes in a chain of compositors", MAX_CHAIN_PASSES)
        if target.input == "previous":
            self._draw_output(position - 1, surface, target.visibility_mask)
        view = self._view_of(position, surface)
        for each in target.passes:
            match each.type:
                case "clear":
                    red, green, blue, alpha = each.colour_value or self._background
                    depth, stencil = min(max(each.depth_value, 0.0), 1.0), each.stencil_value & 255
                    clear = Clear((red, green, blue, alpha), depth, stencil)
                    self._recorder.clear(surface, clear, each.buffers)
                case "stencil":
                    self._stencil = stencil_state(each)
                case "render_scene" if target.visibility_mask:
                    queues = range(each.first_render_queue, each.last_render_queue + 1)
                    scheme = each.material_scheme or target.material_scheme
                    self._draw(surface, scene_draws(view, queues, scheme), shares_depth=True)
                case "render_quad" if each.material:
                    material = self._chain[position].material_of(each)
                    draws = quad_draws(view, self._quad(each), material)
                    self._draw(surface, draws, shares_depth=bool(self._stencil))

    def _draw(self, surface: Surface, draws: Iterable[Draw], shares_depth: bool) -> None:
        if stencil := self._stencil:
            draws = (replace(each, state=replace(each.state, stencil=stencil)) for each in draws)
        self._recorder.draw(surface, draws, shares_depth)

    def _view_of(self, position: int, surface: Surface) -> View:
        if not self._chain:
            return self._view
        return self._view.on_target(surface.size, partial(self._texture, position, surface))

    def _texture(self, position: int, drawn: Surface, wanted: TextureReference) -> TargetTexture:
        surface = self._surface(position, wanted)
        return self._recorder.texture(surface, wanted.attachment, drawn, wanted.texture.span)

    def _surface(self, position: int, wanted: TextureReference) -> Surface:
        """``position`` is that of the compositor that asks."""
        if not wanted.compositor:
            wanted = self._chain[position].technique.references.get(wanted.texture.text, wanted)
        if wanted.compositor:
            position = self._position_of(wanted, position)
        compositor, name = self._chain[position], wanted.texture.text
        textures = compositor.technique.textures
        if name not in textures:
            raise unknown_texture(compositor.name, wanted.texture, textures)
        if (position, name) not in self._surfaces:
            self._surfaces[position, name] = self._new_surface(compositor, name, textures[name])
        return self._surfaces[position, name]

    def _position_of(self, wanted: TextureReference, asking: int) -> int:
        named = [n for n, each in enumerate(self._chain) if each.name == wanted.compositor]
        if not named:
            raise missing_compositor(wanted)
        return max((each for each in named if each <= asking), default=named[0])

    def _new_surface(self, owner: Compositor, name: str, texture: TextureDefinition) -> Surface:
        """A texture that the scene is drawn to takes over the picture's samples and gamma."""
        width, height = self._scene.size
        size = texture.width.pixels(width), texture.height.pixels(height)
        if max(size) > MAX_TARGET_SIZE:
            raise limit_exceeded("a texture's width or height", MAX_TARGET_SIZE, texture.span)
        has_scene = any(
            (each.input == "previous" and owner is self._chain[0])
            or any(one.type == "render_scene" for one in each.passes)
            for each in owner.technique.targets
            if each.texture and each.texture.text == name
        )
        in_bytes = Format.SRGB8 if texture.gamma else self._stored if has_scene else Format.RGBA8
        colors = [each for each in texture.formats if each.channels]
        formats: list[Format | None] = [
            _FLOAT_FORMATS.get(each.bits, in_bytes) if each.bits else self._working
            for each in colors
        ]
        is_multisampled = has_scene and texture.fsaa and Format.RGBA32F not in formats
        samples = self._scene.samples if is_multisampled else 1
        return Surface(
            f"{owner.name}, {name}",
            tuple(RenderTarget(*size, each, samples) for each in formats or [None]),
            tuple(each.channels for each in colors) or ("rgba",),
            texture.depth_pool,
            has_depth_texture=len(colors) < len(texture.formats),
        )

    @property
    def _background(self) -> Color:
        scene = self._scene
        red, green, blue, alpha = (*scene.background, float(not scene.alpha))[:4]
        if scene.color_space == "linear":
            red, green, blue = exact.srgb_to_linear((red, green, blue)).tolist()
        return red, green, blue, alpha

    def _quad(self, quad: CompositionPass) -> Mesh:
        if not quad.quad_normals:
            return self._view.renderer.constant(_rectangle, ((0.0, 0.0, 1.0),) * 4)
        corners = _far_corners(self._view.camera, self._scene.size)
        if quad.quad_normals.endswith("world_space"):
            to_world = exact.inverse(self._view.matrices["view"])
            points = np.pad(corners, ((0, 0), (0, 1)), constant_values=1)
            corners = exact.dot(to_world, points[:, None])
        normals = tuple(tuple(each) for each in corners[:, :3].tolist())
        return self._view.renderer.recent(_rectangle, normals)


def _input_binding(image: assets.Texture, is_srgb: bool) -> Binding:
    return Binding(assets.make_texture(image, srgb=is_srgb), _CLAMPED)


def _far_corners(camera: Camera, size: tuple[int, int]) -> exact.Array:
    """In view space."""
    half = camera.ortho_size or camera.far * exact.tan_degrees(camera.fov / 2)
    corners: exact.Array = _CORNERS * np.array([half * size[0] / size[1], half, camera.far])
    return corners


def _rectangle(normals: tuple[tuple[float, ...], ...]) -> Mesh:
    """Ogre's ``Rectangle2D``, which lies on the near plane of OpenGL's clip space."""
    uvs = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], np.float32)
    attributes = {"POSITION0": _CORNERS, "NORMAL0": np.array(normals, np.float32), "TEXCOORD0": uvs}
    return Mesh("quad", (Submesh(attributes, np.array([0, 1, 2, 2, 1, 3], np.uint32)),), "top")
