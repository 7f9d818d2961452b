from dataclasses import replace

import numpy as np
import pytest

from shaderun import cpu
from shaderun.cpu import jobs, layout, pipelines
from shaderun.cpu.machine import chosen_machine
from shaderun.cpu.renderer import Renderer
from shaderun.pipeline import Blend, BlendFactor, Compare, Stencil, StencilFace, StencilOp
from tests.support.back_ends import BOTH_SIDES, draw, frame, scattered, shading
from tests.support.pixel_shaders import pixel_shader

SIZE = (150, 100)


def mixed_frame(samples):
    """More draws than the visibility buffer has segments, with every kind of draw among them."""
    plain = shading(pixel_shader("return color + ddx(color * color) * 9;"))
    holed = shading(pixel_shader("clip(color.r - 0.4); return color.bgra;"))
    fade = Blend(BlendFactor.SOURCE_ALPHA, BlendFactor.ONE_MINUS_SOURCE_ALPHA)
    counted = StencilFace(Compare.GREATER, StencilOp.INCREMENT_WRAP)
    kinds = [
        (plain, replace(BOTH_SIDES, color_blend=fade, depth_write=False)),
        (holed, BOTH_SIDES),
        (plain, replace(BOTH_SIDES, color_mask=(False,) * 4)),
        (plain, replace(BOTH_SIDES, depth_compare=Compare.ALWAYS)),
        (plain, replace(BOTH_SIDES, stencil=Stencil(2, front=counted, back=counted))),
    ]
    draws = [draw(scattered(n, 9), plain) for n in range(2 * layout.MAX_SEGMENTS)]
    draws += [draw(scattered(1000 + n, 9), *kinds[n * n % 7 % 5]) for n in range(30)]
    draws += [draw(scattered(2000 + n, 6), *kind) for n, kind in enumerate(kinds)]
    return frame(*draws, size=SIZE, samples=samples)


@pytest.mark.parametrize("samples", [1, 4])
def test_the_visibility_buffer_changes_nothing(samples, monkeypatch):
    drawn = mixed_frame(samples)
    deferred = cpu.render(drawn)
    monkeypatch.setattr(pipelines, "shading_order", lambda *_: layout.ShadingOrder.IMMEDIATE)
    assert np.array_equal(Renderer(chosen_machine()).render(drawn, None), deferred)


def test_cutting_a_pass_into_jobs_changes_nothing(monkeypatch):
    drawn = mixed_frame(1)
    whole = cpu.render(drawn)
    monkeypatch.setattr(jobs, "VERTICES_PER_JOB", 500)
    assert np.array_equal(cpu.render(drawn), whole)


def test_threads_change_nothing():
    drawn = mixed_frame(1)
    alone = cpu.render(drawn, threads=1)
    for threads in (2, 3, 16):
        assert np.array_equal(cpu.render(drawn, threads=threads), alone)


def test_memory_grows_for_many_large_clipped_triangles():
    shape = scattered(3, 9000, reach=900)
    halves = [replace(shape, indices=part) for part in np.split(shape.indices, 20)]
    together = cpu.render(frame(draw(shape), size=(400, 300)))
    assert np.array_equal(together, cpu.render(frame(*map(draw, halves), size=(400, 300))))
