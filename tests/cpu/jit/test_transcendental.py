import numpy as np
import pytest

from shaderun import cpu
from shaderun.assets import Texture
from shaderun.pipeline import Binding
from tests.support.back_ends import computed, shading
from tests.support.pixel_shaders import pixel_shader

SIN, COS, EXP2, LOG2 = range(4)


def evaluate(arguments):
    body = (
        "float x = values.Load(int3(pixel, 0)).r; return float4(sin(x), cos(x), exp2(x), log2(x));"
    )
    texels = np.repeat(np.float32(arguments).reshape(1, 1, -1, 1), 4, axis=3)
    program = shading(pixel_shader(body, "Texture2D values;"), Binding(Texture((texels,))))
    results = cpu.render(computed(program, size=(len(arguments), 1)))[0]
    return results, np.float64(texels[0, 0, :, 0])


@pytest.mark.parametrize("reach", [1e-3, 4, 1e3, 1e5])
def test_sine_and_cosine(reach):
    results, x = evaluate(np.random.default_rng(0).uniform(-reach, reach, 8192))
    np.testing.assert_allclose(results[:, SIN], np.sin(x), rtol=0, atol=3e-7 * min(reach, 1))
    np.testing.assert_allclose(results[:, COS], np.cos(x), rtol=0, atol=3e-7)


def test_huge_angles_stay_in_range():
    results, _ = evaluate(10.0 ** np.linspace(6, 38, 999))
    assert np.abs(results[:, :2]).max() < 1 + 1e-6


def test_exp2():
    results, x = evaluate(np.random.default_rng(0).uniform(-126, 127, 8192))
    np.testing.assert_allclose(results[:, EXP2], np.exp2(x), rtol=2.0**-21)


def test_log2():
    random = np.random.default_rng(0)
    results, x = evaluate(np.r_[2 ** random.uniform(-126, 127, 4096), random.uniform(0.5, 2, 4096)])
    np.testing.assert_allclose(results[:, LOG2], np.log2(x), rtol=2.0**-21)


def test_whole_powers_of_two_are_exact():
    powers = np.arange(-126, 128)
    assert np.array_equal(evaluate(powers)[0][:, EXP2], 2.0**powers)
    assert np.array_equal(evaluate(2.0**powers)[0][:, LOG2], powers)


def test_special_values():
    results, x = evaluate([0, -0.0, np.inf, -np.inf, np.nan])
    with np.errstate(all="ignore"):
        expected = np.stack([np.sin(x), np.cos(x), np.exp2(x), np.log2(x)], axis=1)
    np.testing.assert_array_equal(results, expected)
    assert np.isnan(evaluate([-1])[0][0, LOG2])
