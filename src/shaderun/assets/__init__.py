"""Meshes, textures and pictures: their types, readers, writers and built-in examples."""

from shaderun.assets.mesh import Mesh, Submesh, Topology
from shaderun.assets.meshes.load import MESH_SUFFIXES, load_mesh, read_mesh
from shaderun.assets.meshes.painting import painted
from shaderun.assets.meshes.ply import encode_ply
from shaderun.assets.meshes.primitives import PRIMITIVES, primitive
from shaderun.assets.meshes.tangents import with_normals, with_tangents
from shaderun.assets.meshes.transform import mirrored, with_uv_origin
from shaderun.assets.pictures.cubes import cube_directions, cube_from_panorama
from shaderun.assets.pictures.load import PICTURE_SUFFIXES, decode_picture, load_picture
from shaderun.assets.pictures.patterns import COLOR_PATTERNS, PATTERNS, pattern
from shaderun.assets.pictures.textures import make_texture, shared_texture, stack_pictures
from shaderun.assets.pictures.write import (
    ANIMATION_SUFFIXES,
    SIGNATURE,
    WRITTEN_SUFFIXES,
    encode_animation,
    encode_picture,
    encode_png,
)
from shaderun.assets.texture import CUBE_FACES, Texels, Texture, TextureKind
from shaderun.assets.values import as_numbers, as_picture

__all__ = [
    "ANIMATION_SUFFIXES",
    "COLOR_PATTERNS",
    "CUBE_FACES",
    "MESH_SUFFIXES",
    "PATTERNS",
    "PICTURE_SUFFIXES",
    "PRIMITIVES",
    "SIGNATURE",
    "WRITTEN_SUFFIXES",
    "Mesh",
    "Submesh",
    "Texels",
    "Texture",
    "TextureKind",
    "Topology",
    "as_numbers",
    "as_picture",
    "cube_directions",
    "cube_from_panorama",
    "decode_picture",
    "encode_animation",
    "encode_picture",
    "encode_ply",
    "encode_png",
    "load_mesh",
    "load_picture",
    "make_texture",
    "mirrored",
    "painted",
    "pattern",
    "primitive",
    "read_mesh",
    "shared_texture",
    "stack_pictures",
    "with_normals",
    "with_tangents",
    "with_uv_origin",
]
