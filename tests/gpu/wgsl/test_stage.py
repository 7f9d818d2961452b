"""From vertices to fragments: rasterising, interpolation, system values and instances."""

from dataclasses import replace

import numpy as np
import pytest

from shaderun import ir
from shaderun.ir import Interpolation, Op, Port, Type
from shaderun.pipeline import Compare, Format, PerInstance, RenderState
from tests.support.back_ends import (
    ANY_DEPTH,
    assert_agree,
    computed,
    draw,
    frame,
    geometry,
    ports,
    program,
    read,
    scattered,
    screen,
    shading,
)


@pytest.mark.parametrize("seed", range(3))
def test_triangles_cover_the_same_pixels(seed):
    assert_agree(frame(draw(scattered(seed, 90), state=ANY_DEPTH)))


@pytest.mark.parametrize("interpolation", Interpolation)
def test_interpolation(interpolation):
    fragment = program(lambda builder: read(builder, "COLOR0", 4, Type.FLOAT, interpolation))
    assert_agree(frame(draw(scattered(1, 30, perspective=True), shading(fragment), ANY_DEPTH)))


@pytest.mark.parametrize("topology", ["triangles", "lines", "points"])
@pytest.mark.parametrize("seed", range(3))
def test_clipping(seed, topology):
    """Devices round the vertices that clipping makes, each in its own way."""
    random = np.random.default_rng(seed)
    positions = random.uniform((-3, -3, -1, -0.5), (3, 3, 2, 2), (30, 4))
    shape = geometry(positions, topology, COLOR0=random.random((30, 4)))
    assert_agree(frame(draw(shape, state=ANY_DEPTH)), 2, 0.004)


def test_a_fragments_position_and_face():
    def build(builder):
        x, y, z, w = read(builder, ir.POSITION)
        return [
            builder.apply(Op.SUBTRACT, x, y),
            z,
            w,
            builder.input(Port(ir.FRONT_FACING), Type.BOOL),
        ]

    each = draw(scattered(2, 18, perspective=True), shading(program(build)), ANY_DEPTH)
    assert_agree(frame(each, color_format=Format.RGBA32F), 0.1)


def test_what_nothing_supplies_reads_as_0001():
    def build(builder):
        return [*read(builder, "TEXCOORD0")[1:], builder.input(Port("TEXCOORD5", 3))]

    picture = assert_agree(computed(shading(program(build)), TEXCOORD0=[(5, 6)] * 4), 0.01)
    assert picture[0, 0].tolist() == pytest.approx([6, 0, 1, 1])


@pytest.mark.parametrize("topology", ["triangles", "points"])
def test_vertex_numbers_reach_the_fragment_as_integers(topology):
    def vertex(builder):
        numbers = [builder.input(Port(name), Type.UINT) for name in (ir.VERTEX_ID, ir.INSTANCE_ID)]
        return ports(ir.POSITION, read(builder, "POSITION0")) | ports("TEXCOORD0", numbers)

    shape = scattered(3, 12, topology)
    shape = replace(shape, indices=shape.indices[::-1])
    fragment = shading(program(lambda builder: read(builder, "TEXCOORD0", 2, Type.UINT)))
    each = draw(shape, fragment, ANY_DEPTH, shading(program(vertex, ir.Stage.VERTEX)), instances=2)
    assert assert_agree(frame(each, color_format=Format.RGBA32F), 0)[..., 0].max() == 11


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("size", [1, 2, 5.5])
def test_points(size, samples):
    points = scattered(4, 60, "points", reach=1.05, perspective=True)
    state = RenderState(front_clockwise=False, point_size=size)
    assert_agree(frame(draw(points, state=state), samples=samples))


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("interpolation", Interpolation)
def test_lines(interpolation, samples):
    fragment = program(lambda builder: read(builder, "COLOR0", 4, Type.FLOAT, interpolation))
    lines = scattered(5, 41, "lines", size=(64, 32), perspective=True)
    state = RenderState(depth_compare=Compare.ALWAYS, point_size=3)
    assert_agree(frame(draw(lines, shading(fragment), state), size=(64, 32), samples=samples), 2)


@pytest.mark.parametrize("colors_differ", [True, False])
@pytest.mark.parametrize("places_differ", [True, False])
def test_instances_have_their_own_uniforms(places_differ, colors_differ):
    def vertex(builder):
        position, shift = read(builder, "POSITION0"), ir.Uniform("shift", Type.FLOAT, (2,))
        for axis in (0, 1):
            position[axis] = builder.apply(Op.ADD, position[axis], builder.uniform(shift, axis))
        return ports(ir.POSITION, position)

    def fragment(builder):
        return [builder.uniform(ir.Uniform("color", Type.FLOAT, (3,)), each) for each in range(3)]

    random = np.random.default_rng(6)
    shifts, colors = random.integers(-24, 24, (9, 2)) / 32, random.random((9, 3))
    each = draw(
        scattered(6, 3, reach=0.4),
        shading(program(fragment), color=PerInstance(colors) if colors_differ else colors[0]),
        ANY_DEPTH,
        shading(
            program(vertex, ir.Stage.VERTEX),
            shift=PerInstance(shifts) if places_differ else shifts[0],
        ),
        instances=9,
    )
    assert_agree(frame(draw(screen()), each))


def test_positions_that_are_not_finite_draw_nothing():
    corners = [(-1, 1, 0.5, 1), (1, 1, 0.5, 1)]
    positions = [each for bad in (np.nan, np.inf) for each in (*corners, (bad, bad, bad, bad))]
    assert len(np.unique(assert_agree(frame(draw(geometry(positions))))[..., 0])) == 1
