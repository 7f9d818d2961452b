"""The textures behind a frame's targets, and the commands that draw to them and copy them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from string import Template
from typing import NamedTuple

import wgpu

from shaderun.gpu.device import Device, Handle
from shaderun.gpu.states import COLOR_FORMATS, STORAGE_FORMATS, VISIBILITY_FORMAT, Descriptor
from shaderun.gpu.wgsl.snippets import snippet
from shaderun.pipeline import Clear, Format

DEPTH_ONLY = "depth32float"
DEPTH_AND_STENCIL = "depth32float-stencil8"

_READABLE = wgpu.TextureUsage.RENDER_ATTACHMENT | wgpu.TextureUsage.TEXTURE_BINDING
_COPYABLE = _READABLE | wgpu.TextureUsage.COPY_SRC | wgpu.TextureUsage.COPY_DST


class Attachments(NamedTuple):
    """What a pipeline must know of the target that it draws to."""

    color: Format | None
    depth: str | None
    samples: int


class Surface:
    """Each texture is made when it is first used: the destination of a copy never needs depth.

    ``has_deferred`` says whether any deferred run draws to it.
    """

    def __init__(
        self, device: Device, size: tuple[int, int], attachments: Attachments, has_deferred: bool
    ) -> None:
        device.check("max-texture-dimension-2d", max(size), "the side of a picture")
        if attachments.depth == DEPTH_AND_STENCIL:
            device.require(DEPTH_AND_STENCIL, "stencil beside 32-bit float depth")
        self._device, self._has_deferred = device, has_deferred
        self.size = (*size, 1)
        self.attachments = attachments

    @cached_property
    def color(self) -> Handle:
        """A single-sampled view. Every pass resolves a multisampled target into it."""
        if not self._has_deferred:
            return self._color_view(1, _COPYABLE)
        return self.stored_color.texture.create_view(format=self.color_format, usage=_COPYABLE)

    @property
    def color_format(self) -> str:
        assert self.attachments.color is not None
        return COLOR_FORMATS[self.attachments.color]

    @cached_property
    def stored_color(self) -> Handle:
        """The view of ``color`` that compute shaders write."""
        assert self.attachments.color is not None
        usage = _COPYABLE | wgpu.TextureUsage.STORAGE_BINDING
        return self._view(STORAGE_FORMATS[self.attachments.color], 1, usage, self.color_format)

    @cached_property
    def visibility(self) -> Handle:
        return self._view(VISIBILITY_FORMAT, 1, _READABLE | wgpu.TextureUsage.STORAGE_BINDING)

    @cached_property
    def depth(self) -> Handle:
        """A view of the depth aspect, to read."""
        texture = self._depth_stencil.texture
        return texture.create_view(format=DEPTH_ONLY, aspect="depth-only")

    def begin_pass(self, encoder: Handle, clear: Clear | None, deferred: bool) -> Handle:
        """A deferred run's pass leaves the colour to its dispatches, which also clear it."""
        load, values = ("clear", clear) if clear else ("load", Clear())
        colors = []
        if deferred:
            colors = [{"view": self.visibility, "load_op": "load", "store_op": "store"}]
        elif self.attachments.color:
            color = {"load_op": load, "store_op": "store", "clear_value": values.color}
            if self.attachments.samples > 1:
                colors = [{**color, "view": self._color_samples, "resolve_target": self.color}]
            else:
                colors = [{**color, "view": self.color}]
        if self.attachments.depth is None:
            return encoder.begin_render_pass(color_attachments=colors)
        depth = _depth_attachment(self._depth_stencil, load, values.depth)
        if self.attachments.depth == DEPTH_AND_STENCIL:
            depth["stencil_load_op"], depth["stencil_store_op"] = load, "store"
            depth["stencil_clear_value"] = values.stencil
        return encoder.begin_render_pass(color_attachments=colors, depth_stencil_attachment=depth)

    def copy_color(self, encoder: Handle, destination: Handle, layer: int = 0) -> None:
        copy_target = {"texture": destination, "origin": (0, 0, layer)}
        encoder.copy_texture_to_texture({"texture": self.color.texture}, copy_target, self.size)

    def copy_depth(self, encoder: Handle, destination: Handle) -> None:
        """``destination`` is a view of one layer."""
        pipeline, source = self._depth_copier
        depth = _depth_attachment(destination, "clear", 1)
        commands = encoder.begin_render_pass(color_attachments=[], depth_stencil_attachment=depth)
        commands.set_pipeline(pipeline)
        commands.set_bind_group(0, source)
        commands.draw(3)
        commands.end()

    @cached_property
    def _color_samples(self) -> Handle:
        return self._color_view(self.attachments.samples, wgpu.TextureUsage.RENDER_ATTACHMENT)

    @cached_property
    def _depth_stencil(self) -> Handle:
        assert self.attachments.depth is not None
        return self._view(self.attachments.depth, self.attachments.samples, _READABLE)

    @cached_property
    def _depth_copier(self) -> tuple[Handle, Handle]:
        native = self._device.native
        kind = "multisampled_2d" if self.attachments.samples > 1 else "2d"
        code = Template(snippet("depth")).substitute(texture_type=f"texture_depth_{kind}")
        module = native.create_shader_module(code=code)
        pipeline = native.create_render_pipeline(
            layout="auto",
            vertex={"module": module},
            fragment={"module": module, "targets": []},
            depth_stencil={"format": DEPTH_ONLY, "depth_write_enabled": True},
        )
        layout = pipeline.get_bind_group_layout(0)
        return pipeline, self._device.bind_group(layout, [(0, self.depth)])

    def _color_view(self, samples: int, usage: int) -> Handle:
        return self._view(self.color_format, samples, usage)

    def _view(self, own_format: str, samples: int, usage: int, *others: str) -> Handle:
        return self._device.native.create_texture(
            size=self.size,
            format=own_format,
            sample_count=samples,
            usage=usage,
            view_formats=others,
        ).create_view()


class Snapshot:
    """A copy to sample from: of a cube's faces, multisampled depth, or the target being drawn."""

    def __init__(self, device: Device, like: Surface, layers: int, depth: bool) -> None:
        self._texture = device.native.create_texture(
            size=(*like.size[:2], layers),
            format=DEPTH_ONLY if depth else like.color_format,
            usage=_COPYABLE,
        )
        self._depth_layers = [
            self._texture.create_view(base_array_layer=layer) for layer in range(layers * depth)
        ]
        self.view: Handle = self._texture.create_view(dimension="cube" if layers > 1 else "2d")

    def fill(self, encoder: Handle, sources: Sequence[Surface]) -> None:
        for layer, source in enumerate(sources):
            if self._depth_layers:
                source.copy_depth(encoder, self._depth_layers[layer])
            else:
                source.copy_color(encoder, self._texture, layer)


def _depth_attachment(view: Handle, load: str, clear_value: float) -> Descriptor:
    return {
        "view": view,
        "depth_load_op": load,
        "depth_store_op": "store",
        "depth_clear_value": clear_value,
    }
