"""Draws shaderun's frames of one pass in OpenGL, with each program written as GLSL."""

from __future__ import annotations

from functools import cache

import moderngl
import numpy as np

from benchmarks.glsl_writer import attributes_of, write_glsl
from benchmarks.opengl import GL_SRGB8_ALPHA8, Array, Canvas, SrgbCanvas
from shaderun import assets, exact, ir
from shaderun.pipeline import (
    Address,
    Binding,
    Blend,
    BlendFactor,
    Compare,
    Cull,
    Filter,
    Format,
    Frame,
    Geometry,
    Pass,
    RenderState,
)

_Texture = moderngl.Texture | moderngl.TextureArray | moderngl.Texture3D | moderngl.TextureCube
_COMPARISONS = dict(zip(Compare, ("0", "<", "==", "<=", ">", "!=", ">=", "1"), strict=True))
_FACTORS = {
    each: getattr(moderngl, each.name.replace("SOURCE", "SRC").replace("DESTINATION", "DST"), 0)
    for each in BlendFactor
}
_MINIFYING = {
    None: moderngl.LINEAR,
    Filter.POINT: moderngl.LINEAR_MIPMAP_NEAREST,
    Filter.LINEAR: moderngl.LINEAR_MIPMAP_LINEAR,
}


class Replay:
    """Everything is uploaded once. It has no stencil, and blends only by adding."""

    def __init__(self, context: moderngl.Context, first: Frame) -> None:
        self._context, target = context, first.output
        canvas = SrgbCanvas if target.format is Format.SRGB8 else Canvas
        self._canvas = canvas(context, (target.width, target.height))
        self._vertex_array, self._texture = cache(self._vertex_array_of), cache(self._texture_of)

    def draw(self, frame: Frame) -> Array:
        step, *others = frame.steps
        if others or not isinstance(step, Pass) or not step.clear:
            raise NotImplementedError("several passes")
        self._canvas.target.color_mask = (True,) * 4
        color, is_srgb = step.clear.color, isinstance(self._canvas, SrgbCanvas)
        self._canvas.clear(
            exact.linear_to_srgb(color).tolist() if is_srgb else color, step.clear.depth
        )
        for draw in step.draws:
            if draw.stages:
                raise NotImplementedError("a geometry or tessellation program")
            self._set_state(draw.state)
            array = self._vertex_array(draw.geometry, draw.vertex.program, draw.fragment.program)
            stages, unit = {"vertex": draw.vertex, "fragment": draw.fragment}, 0
            for name, stage in stages.items():
                for number, binding in enumerate(stage.textures):
                    if sampler := array.program.get(f"{name}{number}", None):
                        sampler.value = unit = unit + 1
                        self._texture(binding).use(unit)
            for row in range(len(draw.objects)):
                for name, stage in stages.items():
                    if block := array.program.get(name, None):
                        words = stage.uniforms[row % len(stage.uniforms)]
                        block.write(words.tobytes().ljust(size := 16 * block.array_length)[:size])
                array.render()
        self._canvas.resolve()
        return self._canvas.read()[:: -1 if frame.upside_down else 1]

    def _set_state(self, state: RenderState) -> None:
        context, blends = self._context, (state.color_blend, state.alpha_blend)
        flags = moderngl.DEPTH_TEST | moderngl.CULL_FACE * (state.cull is not Cull.NONE)
        context.enable_only(flags | moderngl.BLEND * (blends != (Blend(), Blend())))
        context.front_face = "ccw" if state.front_clockwise else "cw"
        context.cull_face = "front" if state.cull is Cull.FRONT else "back"
        context.depth_func = _COMPARISONS[state.depth_compare]
        context.blend_func = tuple(_FACTORS[x] for y in blends for x in (y.source, y.destination))
        self._canvas.target.depth_mask = state.depth_write
        self._canvas.target.color_mask = state.color_mask

    def _vertex_array_of(
        self, geometry: Geometry, vertex: ir.Program, fragment: ir.Program
    ) -> moderngl.VertexArray:
        context, content = self._context, []
        program = context.program(*write_glsl(vertex, fragment))
        for semantic in attributes_of(vertex):
            values = np.tile(np.float32([0, 0, 0, 1]), (geometry.vertex_count, 1))
            if (given := geometry.attributes.get(semantic)) is not None:
                values[:, : given.shape[1]] = given
            content.append((context.buffer(values), "4f", f"in_vertex_{semantic}"))
        indices = context.buffer(np.ascontiguousarray(geometry.indices))
        return context.vertex_array(program, content, indices, skip_errors=True)

    def _texture_of(self, binding: Binding) -> _Texture:
        """OpenGL makes the mipmaps."""
        source, sampler = binding
        assert isinstance(source, assets.Texture)
        texels = np.ascontiguousarray(source.levels[0])
        dtype = {"uint8": "f1", "uint16": "nu2", "float32": "f4"}[texels.dtype.name]
        context, size = self._context, (source.width, source.height)
        texture: _Texture
        if source.kind in ("3d", "2d_array"):
            layered = context.texture3d if source.kind == "3d" else context.texture_array
            texture = layered((*size, len(texels)), 4, texels, dtype=dtype)
        else:
            create = context.texture_cube if source.kind == "cube" else context.texture
            stored = GL_SRGB8_ALPHA8 if source.srgb else None
            texture = create(size, 4, texels, dtype=dtype, internal_format=stored)
        texture.build_mipmaps()
        texture.filter = _MINIFYING[sampler.mip_filter], moderngl.LINEAR
        if not isinstance(texture, moderngl.TextureCube):
            texture.repeat_x, texture.repeat_y = (x is Address.WRAP for x in sampler.address[:2])
        return texture
