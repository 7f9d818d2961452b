"""A material's images in a process that outlives their files."""

import numpy as np
import pytest

from shaderun import assets
from tests.support.projects import write
from tests.support.unity_scenes import assert_color, centre, showing

RED, GREEN = (1, 0, 0), (0, 1, 0)


@pytest.fixture
def path(tmp_path):
    return save(tmp_path / "a.png", RED)


def save(path, color):
    """The size differs with the colour, so that a coarse clock cannot hide the change."""
    path.write_bytes(assets.encode_png(np.full((1, 1, 3), color, float)) + bytes(color[1]))
    return path


def textured(**values):
    return showing("tex2D(_Map, i.uv)", "sampler2D _Map;", **values)


@pytest.mark.parametrize("draws_between", [False, True])
@pytest.mark.parametrize("assigns_again", [False, True])
def test_each_clone_has_the_file_as_it_was_then(path, draws_between, assigns_again):
    original = textured(_Map=path)
    first = original.clone()
    if draws_between:
        centre(first)
    save(path, GREEN)
    second = original.clone()
    if assigns_again:
        second["_Map"] = path
    assert_color(centre(second), GREEN)
    assert_color(centre(first), RED)


def test_a_meta_file_that_arrives_later(path):
    before = textured(_Map=path)
    assert_color(centre(before), RED)
    write(path.with_name("a.png.meta"), f"TextureImporter:\n  swizzle: {0x03020001}\n")
    assert_color(centre(textured(_Map=path)), GREEN)
    assert_color(centre(before.clone()), GREEN)


def test_a_file_that_is_deleted_is_kept(path):
    made = textured(_Map=path)
    path.unlink()
    assert_color(centre(made.clone()), RED)


def test_sixteen_bits_reach_the_shader():
    heights = np.array([[30010]], np.uint16)
    made = showing("(tex2D(_Map, i.uv) * 65535 - 30000) / 50", "sampler2D _Map;", _Map=heights)
    assert_color(centre(made), [0.2] * 3)


@pytest.mark.parametrize("sampler", ["samplerMap", "sampler_Map", "sampler_map"])
def test_a_sampler_has_the_state_of_the_texture_that_it_is_named_after(tmp_path, sampler):
    image = tmp_path / "a.png"
    image.write_bytes(assets.encode_png(np.array([[RED, GREEN]], float)))
    write(tmp_path / "a.png.meta", "TextureImporter:\n  filterMode: 0\n  wrapU: 1\n")
    declarations = f"Texture2D Map; SamplerState {sampler};"
    made = showing(f"Map.Sample({sampler}, float2(1.25, 0.5))", declarations, Map=image)
    assert_color(centre(made), GREEN)


def test_the_texel_size_of_a_cube_is_that_of_a_face():
    strip = np.zeros((4, 24, 3), np.uint8)
    declarations, properties = "float4 _Cube_TexelSize;", '_Cube ("", Cube) = "" {}'
    made = showing("_Cube_TexelSize", declarations, properties, _Cube=strip)
    assert_color(centre(made), (0.25, 0.25, 1))
