"""Passes, copies, and targets read as textures."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from shaderun import gpu, ir
from shaderun.ir import Access, Dimension
from shaderun.pipeline import (
    Address,
    Binding,
    Clear,
    Compare,
    Copy,
    Filter,
    Format,
    Frame,
    Pass,
    RenderTarget,
    Sampler,
    TargetTexture,
)
from tests.support.back_ends import (
    ANY_DEPTH,
    assert_agree,
    draw,
    frame,
    number,
    program,
    read,
    scattered,
    screen,
    shading,
)

SIZE = (32, 32)
CLEAR = Clear((0.1, 0.7, 0.3, 0.5))


@cache
def reader(dimension, compare):
    def build(builder):
        at = read(builder, "TEXCOORD0")
        slot, level = ir.TextureSlot("target", dimension), [number(builder, 0)]
        reference = at[3] if compare else None
        return builder.sample(slot, Access.LEVEL, at[: dimension.coordinates], level, reference)

    return program(build)


def painted(target, seed=0):
    return Pass(target, (draw(scattered(seed, 12, size=SIZE), state=ANY_DEPTH),), CLEAR)


def showing(texture, sampler=None, compare=False, side=1):
    dimension = Dimension.TEX_2D if len(texture.targets) == 1 else Dimension.TEX_CUBE
    corners = [(-0.71, -0.93, -0.9, 0.2), (1.2, -0.83, 0.4, 0.5), (-0.8, 1.1, 0.1, 0.6)]
    corners.append(np.add(corners[1], corners[2]) - corners[0])
    fragment = shading(reader(dimension, compare), Binding(texture, sampler or Sampler()))
    return draw(screen(0, TEXCOORD0=np.array(corners) * (side, side, side, 1)), fragment)


def ending_with(last_draw, *steps):
    output = RenderTarget(*SIZE)
    return Frame((*steps, Pass(output, (last_draw,), Clear())), output, opaque=False)


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("opaque", [False, True])
@pytest.mark.parametrize("color_format", Format)
def test_pictures_of_each_format(color_format, opaque, upside_down):
    shape = screen(COLOR0=[(0, 0, 2, 1), (1, 0, 0, 0), (0, 1, -1, 0.5), (1, 1, 0, 0)])
    drawn = frame(draw(shape), size=(37, 5), color_format=color_format)
    picture = assert_agree(replace(drawn, opaque=opaque, upside_down=upside_down))
    assert picture.flags.c_contiguous
    assert picture.flags.writeable


@pytest.mark.parametrize("size", [(1, 1), (4097, 3), (3, 1025)])
def test_odd_sizes(size):
    assert_agree(frame(draw(screen(COLOR0=np.eye(4)[[0, 1, 2, 2]])), size=size))


@pytest.mark.parametrize(
    ("color_format", "samples"),
    [(each, 1) for each in Format] + [(Format.RGBA8, 4), (Format.SRGB8, 4)],
)
def test_a_target_read_as_a_texture(color_format, samples):
    source = RenderTarget(*SIZE, color_format, samples)
    assert_agree(ending_with(showing(TargetTexture((source,))), painted(source)), 3)


@pytest.mark.parametrize("compare", [False, True])
@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize(
    "sampler",
    [
        Sampler(),
        Sampler(Filter.POINT, Filter.POINT, compare=Compare.GREATER),
        Sampler(address=(Address.BORDER,) * 3, border_color=(1, 1, 1, 1)),
    ],
    ids=["linear", "point", "border"],
)
def test_depth_read_as_a_texture(sampler, samples, compare):
    source = RenderTarget(*SIZE, None, samples)
    last = showing(TargetTexture((source,), "depth"), sampler, compare)
    assert_agree(ending_with(last, painted(source)), 2, 0.004)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    ("aspect", "compare"), [("color", False), ("depth", False), ("depth", True)]
)
def test_six_targets_make_a_cube(aspect, compare, side):
    faces = tuple(RenderTarget(*SIZE) for _ in range(6))
    last = showing(TargetTexture(faces, aspect), compare=compare, side=side)
    assert_agree(ending_with(last, *map(painted, faces, range(6))), 3, 0.004)


@pytest.mark.parametrize("aspect", ["color", "depth"])
def test_a_pass_reads_its_own_target_as_it_was(aspect):
    target = RenderTarget(*SIZE)
    again = (
        draw(scattered(9, 6, size=SIZE), state=ANY_DEPTH),
        showing(TargetTexture((target,), aspect)),
    )
    steps = painted(target), Pass(target, again), Pass(target, again)
    assert_agree(Frame(steps, target), 3)


@pytest.mark.parametrize("samples", [1, 4])
def test_a_copy_keeps_the_colour_of_its_moment(samples):
    target, kept = RenderTarget(*SIZE, samples=samples), RenderTarget(*SIZE)
    steps = painted(target, 1), Copy(target, kept), painted(target, 2)
    assert_agree(ending_with(showing(TargetTexture((kept,))), *steps), 3)


@pytest.mark.parametrize("samples", [1, 4])
def test_a_pass_continues_with_the_colour_and_depth_of_the_last(samples):
    target = RenderTarget(*SIZE, samples=samples)
    steps = painted(target), Pass(target, (draw(scattered(3, 12, size=SIZE)),))
    assert_agree(Frame(steps, target), 2, 0.004)


def test_nothing_is_left_over_from_the_frame_before():
    first, second = RenderTarget(*SIZE), RenderTarget(*SIZE)
    gpu.render(Frame((painted(first),), first))
    assert not gpu.render(Frame((Pass(second, ()),), second, opaque=False)).any()
