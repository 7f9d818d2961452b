"""Shading from a visibility buffer gives the pictures of fragment shaders, and of the CPU."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from shaderun import Scene, gpu, ir
from shaderun.assets import Texture
from shaderun.diagnostics import Error
from shaderun.ir import Interpolation, Op, Port, Type
from shaderun.pipeline import (
    Binding,
    Blend,
    BlendFactor,
    Clear,
    Compare,
    Copy,
    Format,
    Frame,
    Pass,
    PerInstance,
    RenderTarget,
    Scissor,
    Stencil,
    StencilFace,
    StencilOp,
    TargetTexture,
)
from tests.support.back_ends import (
    ANY_DEPTH,
    BOTH_SIDES,
    assert_agree,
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
from tests.support.machine import lacking
from tests.support.pixel_shaders import pixel_shader

deferral = pytest.importorskip("shaderun.gpu.deferral")

EXAMPLES = Path(__file__).parents[2] / "examples"
ADDING = replace(BOTH_SIDES, color_blend=Blend(BlendFactor.ONE, BlendFactor.ONE))
MARCHING = """float sum = 0;
    [loop] for (int step = 0; step < pixel.x; step++) sum += %s;
    return sum;"""


@pytest.fixture(autouse=True)
def device(monkeypatch):
    from shaderun.gpu.renderer import Renderer

    device = Renderer.shared().device
    if not {"primitive-index", "subgroup"} <= device.features:
        lacking(f"{device.name} cannot defer, which takes subgroups and primitive indices")
    monkeypatch.setattr(device, "deferral", deferral.Deferral.ALWAYS)
    return device


def plan(drawn, setting="always"):
    """For each run of the last pass, its number of draws and whether it is deferred."""
    runs = deferral.Planner().runs(drawn.steps[-1], deferral.Deferral(setting))
    return [(len(run.draws), run.deferred) for run in runs]


@pytest.fixture
def check(device):
    def check(drawn, tolerance=1, share=0.0, share_on_cpu=None):
        assert any(deferred for _, deferred in plan(drawn))
        picture = assert_agree(drawn, tolerance, share if share_on_cpu is None else share_on_cpu)
        device.deferral = deferral.Deferral.NEVER
        gap = np.abs(gpu.render(drawn).astype(float) - picture).max(axis=2)
        assert np.mean(~(gap * (1 if picture.dtype == np.uint8 else 255) <= tolerance)) <= share
        return picture

    return check


def reading(texture, at):
    def build(builder):
        return builder.sample(ir.TextureSlot("a"), ir.Access.IMPLICIT, read(builder, at, 2))

    return shading(program(build), Binding(texture))


@pytest.mark.parametrize("interpolation", Interpolation)
def test_interpolation(check, interpolation):
    fragment = program(lambda builder: read(builder, "COLOR0", 4, Type.FLOAT, interpolation))
    check(frame(draw(scattered(1, 30, perspective=True), shading(fragment), ANY_DEPTH)))


@pytest.mark.parametrize("seed", range(3))
def test_triangles_that_cross_the_near_plane_and_the_eye(check, seed):
    random = np.random.default_rng(seed)
    positions = random.uniform((-3, -3, -1, -0.5), (3, 3, 2, 2), (30, 4))
    assert (positions[:, 3] < 0).any()
    shape = geometry(positions, COLOR0=random.random((30, 4)))
    check(frame(draw(shape, state=ANY_DEPTH)), 2, 0.004)


def test_a_fragments_position_and_face(check):
    def build(builder):
        x, y, z, w = read(builder, ir.POSITION)
        front = builder.input(Port(ir.FRONT_FACING), Type.BOOL)
        return [builder.apply(Op.SUBTRACT, x, y), z, w, front]

    each = draw(scattered(2, 18, perspective=True), shading(program(build)), ANY_DEPTH)
    assert set(check(frame(each, color_format=Format.RGBA32F))[..., 3].flat) > {0, 1}


@pytest.mark.parametrize("op", [Op.DDX, Op.DDY, Op.DDX_FINE, Op.DDY_FINE])
def test_derivatives_in_quads_that_several_triangles_share(check, op):
    fragment = program(lambda builder: [builder.apply(op, x) for x in read(builder, "COLOR0")])
    each = draw(scattered(3, 300, perspective=True), shading(fragment), ANY_DEPTH)
    check(frame(each, color_format=Format.RGBA32F), 0.1, 0.002)


def test_mipmap_levels_at_the_edges_of_triangles(check):
    levels = tuple(np.full((1, 256 >> n, 256 >> n, 4), 25 * n, np.uint8) for n in range(9))
    each = draw(scattered(4, 150, perspective=True), reading(Texture(levels), "COLOR0"), ANY_DEPTH)
    assert len(np.unique(check(frame(each), share=0.001)[..., 0])) > 5


def test_instances_of_several_draws_hide_each_other(check):
    def move(builder):
        offset = [builder.uniform(ir.Uniform("offset", Type.FLOAT, (4,)), n) for n in range(4)]
        corner = zip(read(builder, "POSITION0"), offset, strict=True)
        return ports(ir.POSITION, [builder.apply(Op.ADD, *each) for each in corner])

    offsets = PerInstance(np.array([(n / 8, -n / 16, -n / 64, 0) for n in range(5)]))
    vertex = shading(program(move, ir.Stage.VERTEX), offset=offsets)
    grey = program(lambda builder: [builder.uniform(ir.Uniform("grey", Type.FLOAT))])
    greys = (shading(grey, grey=PerInstance(np.arange(n, 10, 2) / 10)) for n in range(2))
    draws = (draw(scattered(n, 6), x, vertex=vertex, instances=5) for n, x in enumerate(greys))
    assert len(np.unique(check(frame(*draws), share=0.001)[..., 0])) > 8


@pytest.mark.parametrize("color_format", Format)
def test_each_format_at_an_odd_size(check, color_format):
    shape = screen(COLOR0=[(0, 0, 2, 1), (1, 0, 0, 0), (0, 1, -1, 0.5), (1, 1, 0, 0)])
    check(frame(draw(shape), size=(37, 5), color_format=color_format))


@pytest.mark.parametrize("color_format", [Format.RGBA8, Format.SRGB8])
def test_nan_is_stored_as_zero(check, color_format):
    fragment = pixel_shader("return sqrt(position.x - 8);")
    picture = check(frame(draw(screen(), shading(fragment)), color_format=color_format))
    assert picture[0, [0, -1], 0].tolist() == [0, 255]


@pytest.mark.parametrize(
    "between",
    [ADDING, replace(ANY_DEPTH, color_mask=(True, False, True, False))],
    ids=["blending", "colour mask"],
)
def test_other_draws_keep_their_place_between_deferred_runs(check, between):
    states = BOTH_SIDES, BOTH_SIDES, between, between, BOTH_SIDES
    draws = (draw(scattered(seed, 9), state=each) for seed, each in enumerate(states))
    drawn = frame(*draws, color_format=Format.SRGB8)
    assert plan(drawn) == [(2, True), (2, False), (1, True)]
    check(drawn, 2, 0.002)


@pytest.mark.parametrize("clear", [Clear((0.3, 0.02, 1, 0.6)), None])
def test_nothing_is_left_of_the_frame_before(check, clear):
    gpu.render(frame(draw(screen(0.1, COLOR0=np.ones((4, 4)))), color_format=Format.SRGB8))
    target = RenderTarget(64, 64, Format.SRGB8)
    draws = draw(scattered(1, 3)), draw(scattered(2, 3))
    check(Frame((Pass(target, draws, clear),), target, opaque=False))


def test_scissor_and_stencil(check):
    marks = replace(ANY_DEPTH, stencil=Stencil(1, front=StencilFace(on_pass=StencilOp.REPLACE)))
    tests = replace(ANY_DEPTH, stencil=Stencil(1, front=StencilFace(Compare.EQUAL)))
    first = replace(draw(screen(), state=marks), scissor=Scissor(8, 4, 20, 32))
    picture = check(frame(first, draw(screen(COLOR0=np.ones((4, 4))), state=tests)))
    assert np.argwhere(picture[..., 0] == 255)[[0, -1]].tolist() == [[4, 8], [35, 27]]


@pytest.mark.parametrize("grabs", [True, False])
def test_reading_what_was_drawn_before(check, grabs):
    drawn = frame(draw(scattered(5, 30), state=ANY_DEPTH), color_format=Format.SRGB8)
    target = drawn.output
    source = RenderTarget(64, 64, Format.SRGB8) if grabs else target
    mirrored = screen(0, TEXCOORD0=[(1, 0), (0, 0), (1, 1), (0, 1)])
    again = Pass(target, (draw(mirrored, reading(TargetTexture((source,)), "TEXCOORD0")),))
    check(replace(drawn, steps=(*drawn.steps, *[Copy(target, source)] * grabs, again)), 2)


def test_only_a_fragment_that_is_drawn_overruns_the_loop_budget(check):
    def endless_from(column):
        body = f"float n = 0; [loop] while (pixel.x >= {column}) n += 1; return n;"
        left_half = geometry([(-9, 3, 0.5, 1), (0, 3, 0.5, 1), (0, -9, 0.5, 1)])
        return frame(draw(left_half, shading(pixel_shader(body))), size=(2, 2))

    with pytest.raises(Error, match="loop"):
        gpu.render(endless_from(0))
    assert check(endless_from(1))[0, :, 0].tolist() == [0, 51]


@pytest.mark.parametrize("name", ["terrain", "embers", "meadow"])
def test_examples(check, name):
    from shaderun.amplification import amplify

    scene = Scene.load(EXAMPLES / name / f"{name}.scene.toml")
    scene.size, scene.samples, scene.effects = (160, 120), 1, []
    check(amplify(scene.frame(), gpu.run, in_frame=True), 3, 0.01, share_on_cpu=0.02)


@pytest.mark.parametrize(
    ("body", "changes"),
    [
        ("clip(position.x - 3); return 1;", {}),
        (MARCHING % "ddx(sum + position.x)", {}),
        ("return 1;", {"depth_bias": 1}),
        ("return 1;", {"depth_clip": False}),
    ],
    ids=["discard", "undefined derivative", "depth bias", "depth clamp"],
)
def test_what_stays_in_fragment_shaders(body, changes):
    each = draw(screen(), shading(pixel_shader(body)), replace(BOTH_SIDES, **changes))
    assert plan(frame(each)) == [(1, False)]


def test_by_default_only_heavy_work_is_deferred():
    steps = " + ".join(f"sin(sum * {n}.5)" for n in range(40))
    light, heavy = draw(screen()), draw(screen(), shading(pixel_shader(MARCHING % steps)))
    large = (1920, 1080)
    assert plan(frame(heavy, size=large), "heavy") == [(1, True)]
    assert plan(frame(heavy, size=large), "never") == [(1, False)]
    assert plan(frame(heavy, size=large, samples=4), "heavy") == [(1, False)]
    assert plan(frame(heavy, size=(64, 64)), "heavy") == [(1, False)]
    assert plan(frame(light, size=large), "heavy") == [(1, False)]


def test_the_card_or_the_environment_chooses(monkeypatch):
    from shaderun.gpu.device import choose_deferral

    monkeypatch.delenv("SHADERUN_GPU_DEFER", raising=False)
    assert choose_deferral("NVIDIA H100 80GB HBM3 (DiscreteGPU) via Vulkan") == "heavy"
    assert choose_deferral("NVIDIA GeForce RTX 4090 (DiscreteGPU) via Vulkan") == "never"
    monkeypatch.setenv("SHADERUN_GPU_DEFER", "always")
    assert choose_deferral("llvmpipe") == "always"
    monkeypatch.setenv("SHADERUN_GPU_DEFER", "yes")
    with pytest.raises(Error, match="never, heavy, always"):
        choose_deferral("llvmpipe")
