"""Picture files give the texels that were put into them."""

import struct
import zlib

import imagecodecs
import numpy as np
import pytest
from PIL import Image

from shaderun import assets
from shaderun.diagnostics import Error
from tests.support import asset_files as files

TEXELS = files.random_texels(5, 7, 4)


def decoded(data):
    return assets.decode_image("a.picture", data).levels[0][0]


@pytest.mark.parametrize(
    "data",
    [
        files.saved(TEXELS, "PNG"),
        files.saved(TEXELS, "TGA", rle=True),
        files.saved(TEXELS, "TIFF", compression="tiff_lzw"),
        files.saved(TEXELS, "WEBP", lossless=True, exact=True),
        files.psd(TEXELS),
        imagecodecs.png_encode(TEXELS.astype(np.uint16) * 257),
        imagecodecs.tiff_encode(TEXELS, photometric="rgb", extrasample=0),
    ],
    ids=["png", "tga", "tiff", "webp", "psd", "16-bit png", "tiff with unmarked alpha"],
)
def test_colour_and_alpha(data):
    assert np.array_equal(decoded(data), TEXELS)


@pytest.mark.parametrize("kind", ["BMP", "JPEG"])
def test_without_alpha_is_opaque(kind):
    data = files.saved(Image.new("RGB", (8, 8), (200, 100, 50)), kind, quality=100)
    assert np.allclose(decoded(data), (200, 100, 50, 255), atol=1)


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_palette_with_a_clear_entry(kind):
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette([10, 20, 30, 40, 50, 60])
    texels = decoded(files.saved(image, kind, transparency=1))
    assert texels.tolist() == [[[10, 20, 30, 255], [40, 50, 60, 0]]]


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    texels = decoded(files.saved(np.array([[0, 257 * 100, 65535]], np.uint16), "PNG"))
    assert texels[0, :, 1].tolist() == [0, 100, 255]


@pytest.mark.parametrize(("resolution", "step"), [(b"-Y %d +X %d", 1), (b"+Y %d +X %d", -1)])
def test_radiance(resolution, step):
    rgbe = np.array([[(128, 64, 32, 131)], [(128, 128, 128, 128)]], np.uint8)
    expected = np.array([[(4, 2, 1, 1)], [(0.5, 0.5, 0.5, 1)]])[::step]
    assert np.allclose(decoded(files.radiance(rgbe, resolution)), expected, rtol=0.02)


def test_exr():
    values = TEXELS.astype(np.float16) / 8
    assert np.array_equal(decoded(files.exr({"RGBA": values})), values)
    assert decoded(files.exr({"Y": np.full((1, 1), 3, np.float32)})).tolist() == [[[3, 3, 3, 1]]]
    assert decoded(files.exr({"Y": np.full((1, 1), np.inf, np.float16)})).max() == 65504


@pytest.mark.parametrize(
    "data",
    [b"", b"text", files.saved(TEXELS, "PNG")[:90], files.exr({"RGBA": TEXELS.astype("f2")})[:-9]],
    ids=["empty", "text", "png", "exr"],
)
def test_a_broken_picture_is_named(data, capfd):
    with pytest.raises(Error, match=r"bad-picture.*a\.picture"):
        decoded(data)
    assert not capfd.readouterr().out


@pytest.mark.parametrize("size", [(20000, 1), (9000, 9000), (16000, 16000)])
def test_a_size_past_the_limits_is_refused_before_decoding(size):
    data = bytearray(files.saved(TEXELS, "PNG"))
    struct.pack_into(">II", data, 16, *size)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    with pytest.raises(Error, match="limit-exceeded"):
        decoded(bytes(data))
