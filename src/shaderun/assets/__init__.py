"""Meshes, textures and pictures: their types, readers, writers and built-in examples."""

from shaderun.assets.mesh import Mesh as Mesh, Submesh as Submesh, Topology as Topology
from shaderun.assets.meshes.load import (
    MESH_SUFFIXES as MESH_SUFFIXES,
    load_mesh as load_mesh,
    read_mesh as read_mesh,
)
from shaderun.assets.meshes.painting import painted as painted
from shaderun.assets.meshes.ply import encode_ply as encode_ply
from shaderun.assets.meshes.primitives import PRIMITIVES as PRIMITIVES, primitive as primitive
from shaderun.assets.meshes.tangents import (
    with_normals as with_normals,
    with_tangents as with_tangents,
)
from shaderun.assets.meshes.transform import mirrored as mirrored, with_uv_origin as with_uv_origin
from shaderun.assets.pictures.cubes import cube_directions as cube_directions
from shaderun.assets.pictures.load import (
    PICTURE_SUFFIXES as PICTURE_SUFFIXES,
    decode_picture as decode_picture,
    load_picture as load_picture,
)
from shaderun.assets.pictures.patterns import (
    COLOR_PATTERNS as COLOR_PATTERNS,
    PATTERNS as PATTERNS,
    pattern as pattern,
)
from shaderun.assets.pictures.textures import (
    make_texture as make_texture,
    shared_texture as shared_texture,
    stack_pictures as stack_pictures,
)
from shaderun.assets.pictures.write import (
    ANIMATION_SUFFIXES as ANIMATION_SUFFIXES,
    SIGNATURE as SIGNATURE,
    WRITTEN_SUFFIXES as WRITTEN_SUFFIXES,
    encode_animation as encode_animation,
    encode_picture as encode_picture,
    encode_png as encode_png,
)
from shaderun.assets.texture import (
    CUBE_FACES as CUBE_FACES,
    Texels as Texels,
    Texture as Texture,
    TextureKind as TextureKind,
)
from shaderun.assets.values import as_numbers as as_numbers, as_picture as as_picture
