import numpy as np

from shaderun.unity.forward import textures


def red(texture):
    return texture.levels[0][..., 0]


def test_the_highlight_table_is_normalised_blinn_phong_in_sixteenths():
    table = red(textures.highlight_table())[0]
    alignment, perceptual = ((np.arange(count) + 0.5) / count for count in table.shape[::-1])
    half_angle = np.arccos(alignment**0.25) / 2
    exponent = 2 / np.maximum(perceptual[:, None] ** 4, 1e-4) - 2
    expected = np.minimum((exponent + 2) / 8 * np.cos(half_angle) ** exponent, 16)
    np.testing.assert_allclose(16 * table, expected, rtol=1e-5, atol=1e-7)


def test_falloff_follows_its_formula_and_then_fades_to_nothing():
    table = red(textures.falloff_table())[0, 0]
    squared = (np.arange(len(table)) + 0.5) / len(table)
    near = squared < 0.64
    np.testing.assert_allclose(table[near], 1 / (1 + 25 * squared[near]), rtol=1e-6)
    assert (np.diff(table) < 0).all()
    assert table[-1] == 0


def test_the_spot_cookie_is_full_in_the_middle_and_dark_all_round_its_border():
    cookie = textures.spot_cookie().levels[0][0, ..., 3]
    assert (cookie[32:96, 32:96] == 1).all()
    assert not cookie[[0, -1]].any()
    assert not cookie[:, [0, -1]].any()


def test_each_dither_pattern_adds_pixels_to_the_last_from_empty_to_full():
    patterns = red(textures.dither_mask_3d())
    assert (np.diff(patterns, axis=0) >= 0).all()
    coverage = patterns.mean(axis=(1, 2))
    assert (coverage[0], coverage[-1]) == (0, 1)
    np.testing.assert_allclose(coverage, np.arange(16) / 15, atol=1 / 16)
    np.testing.assert_array_equal(red(textures.dither_mask_2d())[0], np.vstack(patterns))
