"""The built-in images."""

from itertools import combinations

import numpy as np
import pytest

from shaderun import assets


def colors(name):
    return assets.pattern(name).levels[0][0, ..., :3].astype(float)


def test_colour_patterns_differ_even_from_far_away():
    means = [colors(name).mean(axis=(0, 1)) for name in assets.COLOR_PATTERNS]
    assert len(means) >= 8
    assert min(np.abs(a - b).max() for a, b in combinations(means, 2)) > 25


@pytest.mark.parametrize("name", ["grass", "water", "sand", "lava", "stones", "bumps", "noise"])
@pytest.mark.parametrize("axis", [0, 1])
def test_the_edges_meet_like_any_other_neighbours(name, axis):
    steps = np.abs(colors(name) - np.roll(colors(name), 1, axis)).mean(axis=(1 - axis, 2))
    assert steps[0] <= 1.2 * steps[1:].max()


def test_the_normal_map_holds_unit_vectors():
    lengths = np.linalg.norm(colors("bumps") / 127.5 - 1, axis=-1)
    assert np.allclose(lengths, 1, atol=0.01)
