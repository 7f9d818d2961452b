"""Every setting of the fixed stages gives the CPU's picture."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from shaderun import ir
from shaderun.ir import Op, Port
from shaderun.pipeline import (
    Blend,
    BlendFactor,
    BlendOp,
    Clear,
    Compare,
    Cull,
    Format,
    RenderState,
    Scissor,
    Stencil,
    StencilFace,
    StencilOp,
)
from tests.support.back_ends import (
    ANY_DEPTH,
    BOTH_SIDES,
    assert_agree,
    draw,
    frame,
    geometry,
    number,
    ports,
    program,
    read,
    scattered,
    screen,
    shading,
)

CROSSINGS = 0.001
"""The share of pixels at which two triangles may be too close in depth to tell apart."""


def flat(color, depth=0.5):
    return screen(depth, COLOR0=[color] * 4)


@pytest.mark.parametrize("clockwise", [True, False])
@pytest.mark.parametrize("cull", Cull)
def test_culling(cull, clockwise):
    state = RenderState(cull, clockwise)
    assert_agree(frame(draw(scattered(1, 36), state=state)), share=CROSSINGS)


@pytest.mark.parametrize("write", [True, False])
@pytest.mark.parametrize("compare", Compare)
def test_depth_tests(compare, write):
    state = replace(BOTH_SIDES, depth_compare=compare, depth_write=write)
    draws = draw(flat((1, 0, 0, 1)), state=state), draw(scattered(2, 18), state=state)
    assert_agree(frame(*draws, clear=Clear(depth=0.5)), share=CROSSINGS)


@pytest.mark.parametrize(
    ("bias", "slope", "wins"), [(0, 0, False), (-16, 0, True), (16, -1, True), (-16, 1, False)]
)
@pytest.mark.parametrize("clips", [True, False])
def test_depth_bias(bias, slope, wins, clips):
    corners = [(-1, 1, 0.3, 1), (3, 1, 0.9, 1), (-1, -3, 0.4, 1)]
    state = RenderState(depth_compare=Compare.LESS, depth_bias=bias, slope_bias=slope)
    white = geometry(corners, COLOR0=[(1, 1, 1, 1)] * 3)
    below = draw(geometry(corners), state=RenderState(depth_clip=clips))
    picture = assert_agree(frame(below, draw(white, state=replace(state, depth_clip=clips))))
    assert (picture[..., 0] == 255 * wins).all()


@pytest.mark.parametrize("behind_the_eye", [False, True])
def test_without_depth_clipping_each_fragments_depth_is_clamped(behind_the_eye):
    """The depth is x + 0.5. The second shape reaches the guard band, and w = 0."""
    corners = np.array([(-1, 1, 0, 1), (3, 1, 0, 1), (-1, -3, 0, 1)], float)
    if behind_the_eye:
        corners[1] = (4, 0, 0, -0.5)
        corners[:, 1] = (9, 0, -9)
    corners[:, 2] = corners[:, 0] + corners[:, 3] / 2
    depth = shading(program(lambda builder: read(builder, ir.POSITION)[2:3]))
    clamped = draw(geometry(corners), depth, replace(BOTH_SIDES, depth_clip=False))
    picture = assert_agree(frame(clamped, color_format=Format.RGBA32F))
    expected = np.clip((np.arange(64) + 0.5) / 32 - 0.5, 0, 1)
    np.testing.assert_allclose(picture[..., 0], np.tile(expected, (64, 1)), atol=1e-3)


@pytest.mark.parametrize("state", [BOTH_SIDES, ANY_DEPTH], ids=["tested", "not tested"])
def test_a_program_may_write_depth(state):
    def build(builder):
        color = read(builder, "COLOR0")
        depth = builder.apply(Op.FMA, color[0], number(builder, 3), number(builder, -1))
        return ports(ir.COLOR, color) | {Port(ir.DEPTH): depth}

    assert_agree(frame(draw(scattered(3, 24), shading(program(build)), state)), share=CROSSINGS)


def blended(color, alpha, **target):
    state = replace(ANY_DEPTH, color_blend=color, alpha_blend=alpha)
    corners = np.random.default_rng(4).uniform(-0.2, 1.2, (2, 4, 4))
    below, above = (screen(COLOR0=each) for each in corners)
    return frame(draw(below), draw(above, state=state), size=(16, 16), **target)


@pytest.mark.parametrize(
    ("source", "destination"), list(itertools.pairwise([*BlendFactor, BlendFactor.ZERO]))
)
def test_blend_factors(source, destination):
    assert_agree(blended(Blend(source, destination), Blend(destination, source)), 2)


@pytest.mark.parametrize(("color", "alpha"), list(itertools.pairwise([*BlendOp, BlendOp.ADD])))
def test_blend_operations(color, alpha):
    factors = BlendFactor.SOURCE_ALPHA, BlendFactor.DESTINATION_COLOR
    assert_agree(blended(Blend(*factors, color), Blend(*factors, alpha)), 2)


@pytest.mark.parametrize("color_format", Format)
def test_blending_in_each_format(color_format):
    over = Blend(BlendFactor.SOURCE_ALPHA, BlendFactor.ONE_MINUS_SOURCE_ALPHA)
    assert_agree(blended(over, over, color_format=color_format), 2)


@pytest.mark.parametrize("mask", [(True, False, False, True), (False, True, True, False)])
def test_color_masks(mask):
    assert_agree(frame(draw(scattered(5, 9), state=replace(ANY_DEPTH, color_mask=mask))))


def showing_stencil(*draws, start):
    """The draws, then a band of colour for each bit of the stencil."""
    add = Blend(BlendFactor.ONE, BlendFactor.ONE)
    shown = []
    for bit in range(8):
        stencil = Stencil(255, 1 << bit, 0, StencilFace(Compare.EQUAL))
        color = np.roll([(85 << bit % 2) / 255, 0, 0, 0], bit // 2)
        state = replace(ANY_DEPTH, stencil=stencil, color_blend=add, alpha_blend=add)
        shown.append(draw(flat(color), state=state))
    return frame(*draws, *shown, clear=Clear(stencil=start))


def stencilled(stencil):
    state = replace(BOTH_SIDES, stencil=stencil, color_mask=(False,) * 4)
    return draw(scattered(6, 30), state=state)


@pytest.mark.parametrize("index", range(len(StencilOp)))
@pytest.mark.parametrize("start", [1, 254])
def test_stencil_operations(index, start):
    operations = [*StencilOp, *StencilOp][index:]
    front = StencilFace(Compare.NOT_EQUAL, *operations[:3])
    back = StencilFace(Compare.ALWAYS, *operations[3:6])
    drawn = showing_stencil(stencilled(Stencil(5, 3, 255, front, back)), start=start)
    assert_agree(drawn, share=CROSSINGS)


@pytest.mark.parametrize("compare", Compare)
def test_stencil_tests_and_masks(compare):
    face = StencilFace(compare, StencilOp.INCREMENT_WRAP, StencilOp.INVERT, StencilOp.REPLACE)
    drawn = showing_stencil(stencilled(Stencil(0x52, 0x0F, 0x37, face, face)), start=0xA2)
    assert_agree(drawn, share=CROSSINGS)


@pytest.mark.parametrize("color_format", [Format.RGBA8, Format.SRGB8, Format.RGBA16F])
def test_multisampling(color_format):
    drawn = frame(draw(scattered(7, 18), state=ANY_DEPTH), samples=4, color_format=color_format)
    assert_agree(drawn, 2)


def test_each_sample_has_its_own_depth():
    assert_agree(frame(draw(scattered(8, 18)), samples=4), 2, 4 * CROSSINGS)


@pytest.mark.parametrize("samples", [1, 4])
def test_alpha_to_coverage(samples):
    ramp = screen(COLOR0=[(1, 1, 1, -0.1), (1, 1, 1, 1.1)] * 2)
    state = RenderState(alpha_to_coverage=True)
    picture = assert_agree(frame(draw(ramp, state=state), samples=samples, clear=Clear()), 2)
    assert len(np.unique(picture[..., 0])) == (5 if samples == 4 else 1)


def test_nothing_is_drawn_outside_the_scissor():
    corners = [(-1, 1, 0.5, 1), (3, 1, 0.5, 1), (-1, -3, 0.5, 1)]
    white = draw(geometry(corners, COLOR0=[(1, 1, 1, 1)] * 3))
    corner = geometry(
        [(-1, -1, 0, 1), (-1, -0.5, 0, 1), (-0.5, -1, 0, 1)], COLOR0=[(0, 1, 0, 1)] * 3
    )
    inside = replace(white, scissor=Scissor(12, 4, 100, 72))
    picture = assert_agree(frame(inside, draw(corner), size=(160, 128), clear=Clear()))
    expected = np.zeros((128, 160))
    expected[4:76, 12:112] = 255
    assert (picture[..., 0] == expected).all()
    assert picture[-2, 1, 1] == 255
