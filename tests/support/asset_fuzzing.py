"""Damages meshes and images. Each must give a sound asset, or an error that names the file."""

import random
import warnings

import numpy as np
from PIL import Image

from shaderun import assets
from shaderun.diagnostics import Error
from tests.support import asset_files as files, image_files

_TELLING_VALUES = [
    b"\0",
    b"\xff",
    b"\xff\xff\xff\x7f",
    b"\0\0\0\0",
    b"-1",
    b"nan",
    b"9" * 12,
    b"\n",
]


def samples():
    """Sound files to damage, by name."""
    import imagecodecs

    texels = files.random_texels(8, 12, 4)
    body = files.random_texels(2000)
    return {
        "little.mesh": files.ogre_mesh("<"),
        "big.mesh": files.ogre_mesh(">", shared=True, operation=5),
        "a.mesh.xml": files.ogre_xml(),
        "a.obj": files.OBJ,
        "text.ply": files.TEXT_PLY,
        "binary.ply": assets.encode_ply(assets.primitive("cube")),
        "a.gltf": files.gltf()[0],
        "a.glb": files.glb(),
        "a.stl": files.STL,
        "a.fbx": files.FBX,
        "a.dae": files.COLLADA,
        "cube.dds": files.dds(8, 8, body, four_cc=b"DXT5", levels=4, cube=True),
        "volume.dds": files.dds(4, 4, body, masks=(0x40, 16, 0xF800, 0x7E0, 0x1F, 0), depth=4),
        "array.dds": files.dds(6, 5, body, dx10=(95, 3), levels=2),
        "a.hdr": imagecodecs.rgbe_encode(texels[..., :3] // 128 * np.float32(3), header=True),
        "a.exr": files.exr({"RGBA": texels.astype(np.float16)}),
        "a.psd": files.psd(texels),
        "a.tif": files.saved(texels, "TIFF", compression="tiff_lzw"),
        "deep.png": imagecodecs.png_encode(texels * np.uint16(257)),
        "packed.psd": image_files.psd(texels * np.uint16(257), packed=True),
        "float.tif": image_files.tiff(texels / np.float32(9), extra=1),
        "packed.tga": files.saved(texels[..., :3] // 128, "TGA", rle=True),
        "layers.exr": image_files.exr_parts(*({each: np.ones((8, 12), "f2")} for each in "ZR")),
        "palette.tga": files.saved(Image.fromarray(texels[..., :3]).convert("P"), "TGA"),
        "a.jpg": files.saved(texels[..., :3], "JPEG"),
        **{f"a.{kind}": files.saved(texels, kind) for kind in ("png", "tga", "bmp", "gif", "webp")},
    }


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randrange(min(len(data), chance.choice([160, len(data)])) + 1)
        match chance.randrange(6):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + chance.randint(1, 16)]
            case 2:
                data[at:at] = data[chance.randint(0, at) : at]
            case 3:
                value = chance.choice(_TELLING_VALUES)
                data[at : at + len(value)] = value
            case _:
                data[at : at + 1] = chance.randbytes(1)
    return bytes(data)


def try_damaged(path, data, seed):
    """Whether the file was refused."""
    path.write_bytes(damaged(data, random.Random(seed)))
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            (_use_mesh if path.name.endswith(assets.MESH_SUFFIXES) else _use_picture)(path)
    except Error as failure:
        assert path.name in str(failure)
        return True
    finally:
        path.unlink()
    return False


def _use_mesh(path):
    mesh = assets.load_mesh(path)
    for part in (*mesh.submeshes, *assets.mirrored(assets.with_tangents(mesh)).submeshes):
        count = len(part.attributes["POSITION0"])
        assert part.indices.dtype == np.uint32
        assert (part.indices < count).all()
        for values in part.attributes.values():
            assert values.dtype == np.float32
            assert values.shape in [(count, width) for width in range(1, 5)]
    assert np.isfinite(mesh.bounds).all()


def _use_picture(path):
    texture = assets.make_texture(assets.load_image(path), flip=True)
    for index, level in enumerate(texture.levels):
        sides = [max(1, side >> index) for side in (texture.height, texture.width)]
        assert level.size
        assert level.shape[1:] == (*sides, 4)
        assert level.dtype in (np.uint8, np.uint16, np.float32)
