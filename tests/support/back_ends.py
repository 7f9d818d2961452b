"""Frames built by hand, and comparisons of what the two back ends make of them."""

from functools import cache

import numpy as np

from shaderun import cpu, gpu, ir
from shaderun.ir import Port, Type
from shaderun.pipeline import (
    Clear,
    Compare,
    Cull,
    Draw,
    Format,
    Frame,
    Geometry,
    Pass,
    RenderState,
    RenderTarget,
    Shading,
    pack_uniforms,
)

BOTH_SIDES = RenderState(cull=Cull.NONE)
ANY_DEPTH = RenderState(cull=Cull.NONE, depth_compare=Compare.ALWAYS)


def read(builder, semantic, count=4, *how):
    return [builder.input(Port(semantic, component), *how) for component in range(count)]


def ports(semantic, values):
    return {Port(semantic, component): value for component, value in enumerate(values)}


def number(builder, value):
    return builder.constant(value, Type.FLOAT)


def pixel(builder):
    """The fragment's column and row, as integers."""
    return [builder.convert(each, Type.INT) for each in read(builder, ir.POSITION, 2)]


def program(build, stage=ir.Stage.FRAGMENT):
    """``build`` gives the outputs, or for a fragment program just the colour's channels."""
    builder = ir.Builder(stage)
    outputs = build(builder)
    if not isinstance(outputs, dict):
        channels = [builder.convert(each, Type.FLOAT) for each in outputs]
        outputs = ports(ir.COLOR, [*channels, *[number(builder, 0)] * 3][:4])
    built = builder.finish(outputs)
    ir.validate(built)
    return built


@cache
def pass_through():
    def build(builder):
        outputs = ports(ir.POSITION, read(builder, "POSITION0"))
        for semantic in ("COLOR0", "TEXCOORD0"):
            outputs |= ports(semantic, read(builder, semantic))
        return outputs

    return program(build, ir.Stage.VERTEX)


@cache
def vertex_color():
    return program(lambda builder: read(builder, "COLOR0"))


def shading(built, *textures, **uniforms):
    return Shading(built, pack_uniforms(built, lambda uniform: uniforms[uniform.name]), textures)


def geometry(positions, topology="triangles", indices=None, **attributes):
    arrays = {"POSITION0": positions, **attributes}
    return Geometry(
        {name: np.array(values, np.float32) for name, values in arrays.items()},
        np.array(range(len(positions)) if indices is None else indices, np.uint32),
        topology,
    )


def screen(depth=0.5, **attributes):
    """Two clockwise triangles. The corners are top left, top right, bottom left, bottom right."""
    corners = [(x, y, depth, 1) for y in (1, -1) for x in (-1, 1)]
    return geometry(corners, indices=[0, 1, 2, 2, 1, 3], **attributes)


def scattered(seed, count, topology="triangles", reach=1.0, size=(64, 64), perspective=False):
    """Vertices of random colours. They lie on sixteenths of a pixel, so no device rounds them."""
    random = np.random.default_rng(seed)
    steps = 8 * np.array(size)
    places = np.round(random.uniform(-reach, reach, (count, 2)) * steps) / steps
    positions = np.column_stack([places, random.uniform(0.1, 0.9, count), np.ones(count)])
    if perspective:
        positions *= 2.0 ** random.integers(0, 3, (count, 1))
    return geometry(positions, topology, COLOR0=random.random((count, 4)))


def draw(shape, fragment=None, state=BOTH_SIDES, vertex=None, instances=1):
    vertex, fragment = vertex or shading(pass_through()), fragment or shading(vertex_color())
    return Draw(shape, vertex, fragment, state, ("",) * instances)


def frame(*draws, size=(64, 64), color_format=Format.RGBA8, samples=1, clear=None):
    target = RenderTarget(*size, color_format, samples)
    clear = clear or Clear((0.2, 0.4, 0.6, 0.8))
    return Frame((Pass(target, draws, clear),), target, opaque=False)


def computed(fragment, size=(8, 8), **attributes):
    """A frame that holds what a fragment program gives at each pixel, as floats."""
    return frame(draw(screen(**attributes), fragment), size=size, color_format=Format.RGBA32F)


def assert_agree(drawn, tolerance=1.0, share=0.0):
    """At most ``share`` of the pixels differ by more than ``tolerance`` 255ths. Gives the GPU's."""
    on_cpu, on_gpu = cpu.render(drawn), gpu.render(drawn)
    assert (on_gpu.shape, on_gpu.dtype) == (on_cpu.shape, on_cpu.dtype)
    scale = 1 if on_cpu.dtype == np.uint8 else 255
    near = np.abs(on_cpu.astype(np.float64) - on_gpu) * scale <= tolerance
    wrong = np.argwhere(~near.all(axis=2))
    if len(wrong) > share * near[..., 0].size:
        y, x = wrong[len(wrong) // 2]
        raise AssertionError(
            f"{len(wrong)} pixels differ. ({x}, {y}) is {on_cpu[y, x]} on the CPU,"
            f" and {on_gpu[y, x]} on {gpu.adapter_name()}"
        )
    return on_gpu
