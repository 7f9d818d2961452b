"""Reading by windows gives the very texels that reading lane by lane does."""

import numpy as np
import pytest

from shaderun.assets import Texture
from shaderun.cpu.machine import chosen_machine
from shaderun.cpu.renderer import Renderer
from shaderun.cpu.tiers import Tiers
from shaderun.pipeline import Address, Binding, Filter, Sampler
from tests.support.back_ends import computed, shading
from tests.support.pixel_shaders import pixel_shader

pytestmark = pytest.mark.skipif(not chosen_machine().has_masks, reason="needs AVX-512")


@pytest.mark.parametrize("address", [Address.WRAP, Address.BORDER])
@pytest.mark.parametrize("mip_filter", [None, Filter.POINT, Filter.LINEAR])
def test_windows_change_no_pixel(monkeypatch, tmp_path, address, mip_filter):
    monkeypatch.setenv("SHADERUN_CACHE", str(tmp_path))
    random = np.random.default_rng(0)
    levels = [random.integers(0, 256, (1, 64 >> n, 128 >> n, 4), np.uint8) for n in range(7)]
    binding = Binding(Texture(levels), Sampler(mip_filter=mip_filter, address=(address,) * 3))
    body = "return tex2D(image, mul(turn, position.xy) / (1 + position.y / 200) / 128 - 0.1);"
    program = pixel_shader(body, "sampler2D image; float2x2 turn;")
    turns = random.normal(size=(24, 2, 2)) * random.choice([0.2, 0.7, 2], (24, 1, 1))
    frames = [computed(shading(program, binding, turn=turn), (128, 64)) for turn in turns]
    # The shared renderer may already have loaded optimised code in place of the unoptimised.
    renderer, pictures = Renderer(chosen_machine()), []
    for optimizes in (False, True):  # Unoptimised code has no windows.
        monkeypatch.setattr(Tiers, "optimizes", lambda *_, answer=optimizes: answer)
        pictures.append([renderer.render(each, 1) for each in frames])
    assert np.array_equal(*pictures)
