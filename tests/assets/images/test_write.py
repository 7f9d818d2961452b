"""Written pictures and animations, as Pillow reads them back."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import PngInfo

from shaderun import assets
from shaderun.diagnostics import Error
from shaderun.files.seals import is_untouched
from tests.support.asset_files import random_texels


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("suffix", [".png", ".PNG", ".webp", ".tga", ".tif"])
@pytest.mark.parametrize("shape", [(1, 1, 4), (9, 14, 4), (3, 4097, 3)])
def test_lossless_formats(suffix, shape):
    pixels = random_texels(*shape)[::-1]
    assert np.array_equal(opened(assets.encode_image(pixels, suffix)), pixels)


def test_a_large_picture_is_the_same_file_on_any_number_of_cores(monkeypatch):
    pixels = np.tile(random_texels(100, 100, 4), (11, 12, 1))
    data = assets.encode_png(pixels)
    assert np.array_equal(opened(data), pixels)
    assert np.array_equal(assets.decode_image("a.png", data).levels[0][0], pixels)
    assert is_untouched(data)
    monkeypatch.setattr("shaderun.assets.images.write.available_cores", lambda: 7)
    assert assets.encode_png(pixels) == data


def test_floats_are_clamped():
    pixels = np.array([[[-1, 0.2, 7, np.nan]]], np.float32)
    assert opened(assets.encode_png(pixels)).getpixel((0, 0)) == (0, 51, 255, 0)


@pytest.mark.parametrize("suffix", sorted({*assets.WRITTEN_SUFFIXES} - {".webp"}))
def test_our_output_can_be_told_from_an_edited_copy(suffix):
    data = assets.encode_image(random_texels(64, 64, 3), suffix)
    image, text, edited = opened(data), PngInfo(), io.BytesIO()
    text.add_text("Software", "drawn by shaderun")
    image.rotate(90).save(edited, image.format, pnginfo=text)  # It keeps what comments it can.
    assert is_untouched(data)
    assert not is_untouched(edited.getvalue())
    assert not is_untouched(data + b"more")


@pytest.mark.parametrize("suffix", assets.ANIMATION_SUFFIXES)
def test_an_animation_keeps_its_frames_and_its_length(suffix):
    colors = [(40 * index, 255 - 40 * index, 90, 255) for index in range(6)]
    data = assets.encode_animation((np.full((4, 4, 4), c, "u1") for c in colors), suffix, 30)
    frames = [frame.convert("RGBA") for frame in ImageSequence.Iterator(opened(data))]
    assert [frame.getpixel((1, 1)) for frame in frames] == colors
    assert sum(frame.info["duration"] for frame in frames) == 200


def test_a_gif_keeps_the_colour_of_a_small_detail():
    pixels = np.broadcast_to(np.arange(256, dtype=np.uint8)[:, None], (256, 256, 3)).copy()
    pixels[0, 0] = (255, 0, 0)
    image = opened(assets.encode_image(pixels, ".gif")).convert("RGB")
    assert image.getpixel((0, 0)) == (255, 0, 0)


def test_an_unknown_suffix_lists_the_known_ones():
    with pytest.raises(Error, match=r"\.png, \.jpg"):
        assets.encode_image(random_texels(1, 1, 4), ".mp4")
