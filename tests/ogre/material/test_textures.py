"""What texture units bind."""

import numpy as np
import pytest

import shaderun
from tests.support.ogre_scenes import assert_color, codes, draw, png, with_pass

HALVES = {"a.png": png([[(0, 0, 0), (255, 255, 255)]])}


def unlit(folder, lines, files=HALVES):
    return with_pass(folder, f"lighting off; texture_unit {{ {lines} }}", files)


@pytest.mark.parametrize(
    ("mode", "row"),
    [("wrap", "10101010"), ("clamp", "00001111"), ("mirror", "11001100"), ("border", "rrr01rrr")],
)
def test_addressing(tmp_path, mode, row):
    lines = f"tex_address_mode {mode}; tex_border_colour 1 0 0; filtering none"
    colors = {"0": [0, 0, 0], "1": [255, 255, 255], "r": [255, 0, 0]}
    pixels = draw(unlit(tmp_path, f"texture a.png; scale 0.25 1; {lines}"))
    assert pixels[4, :, :3].tolist() == [colors[each] for each in row]


@pytest.mark.parametrize(
    ("lines", "is_blurred"),
    [
        ("texture a.png; mipmap_bias 9", True),
        ("texture a.png -1; mipmap_bias 9", True),
        ("texture a.png 2d 0; mipmap_bias 9", False),
        ("texture a.png; mipmap_bias 9; filtering linear linear none", False),
    ],
)
def test_mipmaps(tmp_path, lines, is_blurred):
    assert (np.ptp(draw(unlit(tmp_path, lines))[4, :, 0]) == 0) == is_blurred


@pytest.mark.parametrize(
    ("option", "texel", "expected"),
    [
        ("gamma", (188, 0, 255), (0.503, 0, 1, 1)),
        ("alpha", (51, 51, 51), (0, 0, 0, 0.2)),
        ("alpha", (51, 0, 0), (0.2, 0, 0, 1)),
        ("PF_L8", (51, 102, 153, 51), (0.2, 0.2, 0.2, 1)),
        ("PF_X8R8G8B8", (51, 102, 153, 51), (0.2, 0.4, 0.6, 1)),
        ("pf_r8g8b8", (51, 102, 153, 51), (0.2, 0.4, 0.6, 1)),
        ("PF_R8G8B9", (51, 102, 153, 51), (0.2, 0.4, 0.6, 0.2)),
        ("PF_L8 gama", (51, 102, 153, 51), (0.2, 0.4, 0.6, 0.2)),
        ("PF_FLOAT16_R", (51, 102, 153, 51), (0.2, 0, 0, 1)),
        ("PF_BYTE_BGRA", (51, 102, 153, 51), (0.2, 0.4, 0.6, 0.2)),
        ("PF_DXT5", (51, 102, 153, 51), (0.2, 0.4, 0.6, 0.2)),
    ],
)
def test_options(tmp_path, option, texel, expected):
    material = unlit(tmp_path, f"texture a.png {option}", {"a.png": png(texel)})
    assert_color(draw(material, alpha=True), expected)


@pytest.mark.parametrize("named", ["f.png 3", "f_0.png f_1.png f_2.png"])
def test_frames_share_the_duration(tmp_path, named):
    files = {f"f_{index}.png": png((index, 0, 0)) for index in range(3)}
    material = unlit(tmp_path, f"anim_texture {named} 6", files)
    assert [draw(material, time=time)[0, 0, 0] for time in (0, 2.5, 5, 6.5, -1)] == [0, 1, 2, 0, 2]


@pytest.mark.parametrize(
    ("lines", "code"), [("texture x.png", "missing-texture"), ("", "unset-uniform")]
)
def test_a_unit_without_a_picture_shows_stripes(tmp_path, lines, code):
    material = unlit(tmp_path, lines)
    assert np.unique(draw(material)[..., :3].reshape(-1, 3), axis=0).tolist() == [
        [0, 0, 0],
        [255, 255, 0],
    ]
    assert codes(material.warnings) == [code]


def test_a_sky_box_with_flat_coordinates_shows_its_front(tmp_path):
    faces = ("bk", "lf", "fr", "rt", "up", "dn")
    files = {f"sky_{face}.png": png((index, 0, 0)) for index, face in enumerate(faces)}
    assert draw(unlit(tmp_path, "cubic_texture sky.png separateUV", files))[4, 4, 0] == 2


def test_a_damaged_picture_is_an_error(tmp_path):
    with pytest.raises(shaderun.Error, match=r"a\.png"):
        draw(unlit(tmp_path, "texture a.png", {"a.png": HALVES["a.png"][:30]}))


def test_a_texture_is_set_by_resource_name_path_or_array(tmp_path):
    material = unlit(tmp_path, "texture a.png", {**HALVES, "deep/b.png": png((0, 255, 0))})
    for value in ("B.png", tmp_path / "deep/b.png", np.array([[(0, 255, 0)]], np.uint8)):
        clone = material.clone()
        clone["texture0"] = value
        assert_color(draw(clone), (0, 1, 0))
    assert material["texture0"] == "a.png"
    with pytest.raises(shaderun.Error, match=r"gone\.png"):
        material["texture0"] = "gone.png"


def test_a_1d_texture_is_the_image_s_top_row(tmp_path):
    files = {"a.png": png([[(255, 0, 0)], [(0, 255, 0)]])}
    assert (draw(unlit(tmp_path, "texture a.png 1d", files))[..., :3] == (255, 0, 0)).all()


@pytest.mark.parametrize(
    ("lines", "is_blurred"),
    [
        ("filtering anisotropic", True),
        ("filtering anisotropic; max_anisotropy 8", False),
        ("filtering trilinear; max_anisotropy 99", False),
    ],
)
def test_anisotropy(tmp_path, lines, is_blurred):
    files = {"a.png": png([[(0, 0, 0), (255, 255, 255)] * 4] * 64)}
    pixels = draw(unlit(tmp_path, f"texture a.png; {lines}", files))
    assert np.ptp(pixels[4, :, 0]) == (0 if is_blurred else 255)


@pytest.mark.parametrize("is_assigned", [False, True])
def test_a_clone_reads_a_rewritten_file(tmp_path, is_assigned):
    material = unlit(tmp_path, "texture a.png", {"a.png": png((255, 0, 0))})
    if is_assigned:
        material["texture0"] = tmp_path / "a.png"
    first = material.clone()
    draw(first)
    (tmp_path / "a.png").write_bytes(png((0, 255, 0)) + b"longer")
    assert_color(draw(material.clone()), (0, 1, 0))
    assert_color(draw(first), (1, 0, 0))
