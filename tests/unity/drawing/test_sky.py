"""Skyboxes, and an environment that is shown as one."""

import numpy as np
import pytest

import shaderun
from shaderun import assets
from shaderun.scene import Camera
from tests.support.unity_scenes import (
    assert_color,
    centre,
    flat,
    picture,
    quad,
    showing,
    with_values,
)

PHOTO = np.random.default_rng(0).integers(0, 256, (9, 9, 4), np.uint8)


def test_a_skybox_is_given_directions_and_stays_behind_everything():
    sky = showing(
        "float4(normalize(i.world - _WorldSpaceCameraPos) / 2 + 0.5, 1)", commands="ZWrite Off"
    )
    camera = Camera((5, 0, 0), (5, 3, 4))
    assert_color(centre(camera=camera, skybox=sky), (0.5, 0.8, 0.9))
    distant = quad(flat((1, 0, 0, 1)), 990, scale=(500, 500, 1))
    assert_color(centre(distant, camera=Camera((0, 0, -1)), skybox=sky), (1, 0, 0))


@pytest.mark.parametrize(("name", "ahead"), [("_FrontTex", (0, 0, 1)), ("_LeftTex", (1, 0, 0))])
def test_each_side_of_a_six_sided_sky_is_upright(name, ahead):
    sky = with_values(shaderun.load("builtin:Skybox/6 Sided"), **{name: PHOTO})
    assert_color(
        picture(camera=Camera((0, 0, 0), ahead, fov=90), skybox=sky), PHOTO[..., :3] / 255, 2
    )


@pytest.mark.parametrize("color_space", ["gamma", "linear"])
def test_a_panorama_is_the_backdrop(tmp_path, color_space):
    path = tmp_path / "panorama.png"
    path.write_bytes(assets.encode_png(np.full((8, 16, 3), (51, 102, 153), np.uint8)))
    assert_color(picture(environment=path, color_space=color_space), (0.2, 0.4, 0.6))
