"""Geometry, tessellation and instances give the CPU's pictures."""

from pathlib import Path

import numpy as np
import pytest

from shaderun import Scene, gpu
from tests.support.back_ends import assert_agree
from tests.support.stages import geometry_material, patchwork, placed
from tests.support.unity_scenes import scene_of

MEADOW = Path(__file__).parents[2] / "examples/meadow/meadow.scene.toml"


@pytest.mark.parametrize("domain", ["tri", "quad"])
def test_patches_are_watertight(domain):
    frame = scene_of(patchwork(domain, "fractional_odd", 1), size=(200, 200)).frame()
    assert (assert_agree(frame, tolerance=0, share=0.001)[..., 0] % 2 == 1).all()


RAGGED = """[maxvertexcount(9)] [instance(2)]
    void geom(point Point p[1], uint run : SV_GSInstanceID, inout %sStream<Pixel> s)
    {
        for (int n = 0; n < 3 * p[0].number + run; n++)
        {
            if (n == p[0].number + 1) s.RestartStrip();
            float2 step = float2(n / 2 + 6 * run, n %% 2) / 32;
            s.Append(pixel(p[0].at + float3(step, 0), float4(n / 8.0, run, 1, 1)));
        }
    }"""


@pytest.mark.parametrize(
    ("stream", "commands"),
    [
        ("Point", "ZClip Off"),
        ("Line", ""),
        ("Triangle", "Cull Back"),
        ("Triangle", "Cull Front"),
    ],
)
def test_strips_that_restart_and_end_early_are_joined_on_the_card(stream, commands, monkeypatch):
    monkeypatch.delattr(gpu.renderer.Renderer, "run")
    made = geometry_material(RAGGED % stream, commands)
    starts = [(-0.403, n / 8 - 0.301) for n in range(5)]
    frame = scene_of(placed(made, starts, topology="points"), size=(128, 128)).frame()
    assert np.count_nonzero(assert_agree(frame)[..., 2] == 255) > 30


@pytest.mark.parametrize("instances", [None, 2])
def test_grass_from_all_five_stages(instances):
    scene = Scene.load(MEADOW)
    scene.objects[0].instances = instances
    assert_agree(scene.frame(), tolerance=2, share=0.01)
