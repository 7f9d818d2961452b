"""Pictures as textures of each kind, cubes above all."""

import numpy as np
import pytest

from shaderun import assets
from shaderun.assets.images.cubes import cube_from_panorama
from shaderun.diagnostics import Error
from tests.support.asset_files import random_texels


def test_flipping_turns_a_flat_picture_over_and_leaves_a_cube():
    texels = random_texels(6, 2, 2, 4)
    flat, cube = assets.Texture((texels[:1],)), assets.Texture((texels,), "cube")
    assert np.array_equal(assets.make_texture(flat, flip=True).levels[0], texels[:1, ::-1])
    assert np.array_equal(assets.make_texture(cube, flip=True).levels[0], texels)


def test_directions_follow_direct3d():
    top_left = np.sign(assets.cube_directions(2)[:, 0, 0]).tolist()
    assert top_left == [[1, 1, 1], [-1, 1, -1], [-1, 1, -1], [-1, -1, 1], [-1, 1, 1], [1, 1, -1]]


@pytest.mark.parametrize("size", [16, 100])
def test_a_panorama_of_directions_gives_a_cube_of_them(size):
    longitude = (np.arange(256) + 0.5 - 128) / 128 * np.pi
    latitude = (64 - np.arange(128)[:, None] - 0.5) / 128 * np.pi
    x, z = np.cos(latitude) * np.sin(longitude), np.cos(latitude) * np.cos(longitude)
    panorama = assets.as_picture(np.dstack([x, np.sin(latitude) + 0 * x, z]))
    faces = cube_from_panorama(panorama, size).levels[0]
    assert np.allclose(faces[..., :3], assets.cube_directions(size), atol=0.01)


@pytest.mark.parametrize(
    "layout",
    [
        [[1, 2, 3, 4, 5, 6]],
        [[1], [2], [3], [4], [5], [6]],
        [[0, 3, 0, 0], [2, 5, 1, 6], [0, 4, 0, 0]],
        [[0, 3, 0], [2, 5, 1], [0, 4, 0], [0, 6, 0]],
    ],
)
def test_strips_and_crosses(layout):
    cube = assets.make_texture(assets.as_picture(np.array(layout)), kind="cube")
    assert cube.levels[0][:, 0, 0, 0].tolist() == [1, 2, 3, 4, 5, 6]


def test_a_plain_colour_serves_as_any_kind():
    for kind, layers in [("cube", 6), ("3d", 1), ("2d_array", 1)]:
        texture = assets.make_texture(assets.pattern("white"), kind=kind)
        assert (texture.kind, texture.levels[0].shape) == (kind, (layers, 1, 1, 4))


def test_stacked_faces_must_match():
    white, floats = assets.pattern("white"), assets.as_picture(np.ones((1, 1)))
    assert (assets.stack_images([white, floats] * 3, "cube").levels[0] == 1).all()
    with pytest.raises(Error, match="six square"):
        assets.stack_images([white] * 5, "cube")
    with pytest.raises(Error, match="1x1, 512x512"):
        assets.stack_images([white, assets.pattern("checker")], "2d_array")
