"""The little renderer that the peer's GLSL runs in. It uses nothing of shaderun's.

It does what an OpenGL programmer would for speed: everything is uploaded once, similar objects
are instances of one draw, and pictures are drawn upside down, so that readback needs no flip.
"""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Size = tuple[int, int]

_GLSL = Path(__file__).with_name("glsl")
GL_SRGB8_ALPHA8, _GL_FRAMEBUFFER_SRGB = 0x8C43, 0x8DB9


class Batch(NamedTuple):
    """A mesh in the scene's axes, drawn at each of ``models``.

    ``value_of`` gives a uniform's numbers, a sampler's RGBA rows from v = 0 on, or None.
    """

    attributes: Mapping[str, Array]
    indices: Array
    models: Array
    value_of: Callable[[str], Array | None]


def llvmpipe_context(threads: int | None = None) -> moderngl.Context:
    os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe")
    if threads:  # It counts helper threads; with none, the calling thread does all the work.
        os.environ["LP_NUM_THREADS"] = str(threads if threads > 1 else 0)
    context = egl_context()
    if "llvmpipe" not in context.info["GL_RENDERER"]:
        raise SystemExit(f"EGL chose {context.info['GL_RENDERER']}, and not llvmpipe")
    return context


def egl_context(**options: Any) -> moderngl.Context:
    libraries: dict[str, Any] = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    context = moderngl.create_context(standalone=True, **libraries, **options)
    context.gc_mode = "auto"
    return context


def compile_program(context: moderngl.Context, name: str, define: str = "") -> moderngl.Program:
    head = (_GLSL / "common.glsl").read_text() + (f"#define {define}\n" if define else "")
    own, geometry = _GLSL / f"{name}.vert", _GLSL / f"{name}.geom"
    return context.program(
        vertex_shader=head + (own if own.exists() else _GLSL / "object.vert").read_text(),
        geometry_shader=head + geometry.read_text() if geometry.exists() else None,
        fragment_shader=head + (_GLSL / f"{name}.frag").read_text(),
    )


def view_projection(
    position: Sequence[float], look_at: Sequence[float], lens: Array, left_handed: bool
) -> Array:
    back = unit(np.subtract(position, look_at))
    right = unit(np.cross((0, 1, 0), back))
    view = np.identity(4)
    view[:3, :3] = -right if left_handed else right, np.cross(right, back), back  # Y points down.
    view[:3, 3] = -view[:3, :3] @ position
    return lens @ view


def perspective(fov: float, size: Size, near: float, far: float) -> Array:
    zoom = 1 / math.tan(math.radians(fov) / 2)
    depth = (0, 0, (near + far) / (near - far), 2 * near * far / (near - far))
    return np.array([(zoom * size[1] / size[0], 0, 0, 0), (0, zoom, 0, 0), depth, (0, 0, -1, 0)])


def unit(vector: Array) -> Array:
    return vector / math.hypot(*vector)


class Canvas:
    """Where a picture is drawn. ``output`` holds it once it is resolved."""

    def __init__(self, context: moderngl.Context, size: Size, samples: int = 1) -> None:
        count = samples if samples > 1 else 0
        self.target = context.framebuffer(
            context.renderbuffer(size, samples=count),
            context.depth_renderbuffer(size, samples=count),
        )
        self.output = context.framebuffer(context.renderbuffer(size)) if count else self.target
        self._pixels = np.empty((size[1], size[0], 4), np.uint8)

    def clear(self, color: Sequence[float], depth: float = 1) -> None:
        self.target.use()
        self.target.depth_mask = True
        self.target.clear(color[0], color[1], color[2], 1, depth)

    def resolve(self) -> None:
        if self.output is not self.target:
            self.output.ctx.copy_framebuffer(self.output, self.target)

    def read(self) -> Array:
        """The picture, in an array that the next read overwrites."""
        self.output.read_into(self._pixels, components=4)
        return self._pixels


class SrgbCanvas(Canvas):
    """Programs write linear light, and it stores sRGB."""

    def __init__(self, context: moderngl.Context, size: Size) -> None:
        super().__init__(context, size)
        colors = context.texture(size, 4, internal_format=GL_SRGB8_ALPHA8)
        self.target = self.output = context.framebuffer(colors, self.target.depth_attachment)

    def clear(self, color: Sequence[float], depth: float = 1) -> None:
        super().clear(color, depth)
        self.target.ctx.enable_direct(_GL_FRAMEBUFFER_SRGB)

    def resolve(self) -> None:
        self.target.ctx.disable_direct(_GL_FRAMEBUFFER_SRGB)


class Drawing:
    """A program, and the batches that it draws."""

    def __init__(
        self,
        program: moderngl.Program,
        batches: Sequence[Batch],
        uploaded: dict[int, moderngl.Texture] | None = None,
        srgb: str = "",
    ) -> None:
        """Drawings that are given one ``uploaded`` share textures. ``srgb`` names a sampler."""
        self._program, self._srgb = program, srgb
        self._uploaded = {} if uploaded is None else uploaded
        self._uniforms = {
            n: each for n in program if isinstance(each := program[n], moderngl.Uniform)
        }
        self._batches = [
            (self._vertex_array(batch), len(batch.models), *self._material(batch))
            for batch in batches
        ]

    def draw(self, values: Mapping[str, Any]) -> None:
        for name in values.keys() & self._uniforms.keys():
            value, uniform = values[name], self._uniforms[name]
            uniform.value = value if np.isscalar(value) else tuple(np.ravel(value, "F"))
        for vertex_array, count, numbers, textures in self._batches:
            for uniform, data in numbers:
                uniform.write(data)
            for slot, texture in enumerate(textures):
                texture.use(slot)
            vertex_array.render(instances=count)

    def _vertex_array(self, batch: Batch) -> moderngl.VertexArray:
        context = self._program.ctx
        columns = np.swapaxes(batch.models, 1, 2).astype(np.float32, order="C")
        content = [(context.buffer(columns), "16f/i", "model")]
        for name, values in batch.attributes.items():
            if self._program.get(name, None):
                buffer = context.buffer(np.ascontiguousarray(values))
                content.append((buffer, f"{values.shape[1]}f", name))
        return context.vertex_array(self._program, content, context.buffer(batch.indices))

    def _material(self, batch: Batch) -> tuple[list[Any], list[Any]]:
        numbers = []
        textures: list[moderngl.Texture] = []
        for name, uniform in self._uniforms.items():
            value = batch.value_of(name)
            if value is not None and value.ndim == 3:
                uniform.value = len(textures)
                textures.append(self._texture(value, name == self._srgb))
            elif value is not None:
                numbers.append((uniform, value.astype(np.float32).tobytes()))
        return numbers, textures

    def _texture(self, texels: Array, srgb: bool) -> moderngl.Texture:
        key = hash(texels.tobytes())
        if key not in self._uploaded:
            size, stored = texels.shape[1::-1], GL_SRGB8_ALPHA8 if srgb else None
            texture = self._program.ctx.texture(size, 4, texels.tobytes(), internal_format=stored)
            texture.build_mipmaps()
            # The engines' default.
            texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
            self._uploaded[key] = texture
        return self._uploaded[key]
