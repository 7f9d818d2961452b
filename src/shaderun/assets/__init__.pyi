from .images.cubes import cube_directions as cube_directions
from .images.load import (
    IMAGE_SUFFIXES as IMAGE_SUFFIXES,
    decode_image as decode_image,
    load_image as load_image,
)
from .images.patterns import (
    COLOR_PATTERNS as COLOR_PATTERNS,
    PATTERNS as PATTERNS,
    pattern as pattern,
)
from .images.texels import (
    quantized as quantized,
    to_bytes as to_bytes,
    to_floats as to_floats,
)
from .images.textures import (
    make_texture as make_texture,
    shared_texture as shared_texture,
    stack_images as stack_images,
)
from .images.write import (
    ANIMATION_SUFFIXES as ANIMATION_SUFFIXES,
    WRITTEN_SUFFIXES as WRITTEN_SUFFIXES,
    encode_animation as encode_animation,
    encode_image as encode_image,
    encode_png as encode_png,
)
from .mesh import Mesh as Mesh, Submesh as Submesh, Topology as Topology
from .meshes.load import (
    MESH_SUFFIXES as MESH_SUFFIXES,
    load_mesh as load_mesh,
    read_mesh as read_mesh,
)
from .meshes.normals import with_normals as with_normals
from .meshes.painting import finely_divided as finely_divided, painted as painted
from .meshes.ply import encode_ply as encode_ply
from .meshes.primitives import PRIMITIVES as PRIMITIVES, primitive as primitive
from .meshes.procedural import is_procedural as is_procedural
from .meshes.tangents import with_tangents as with_tangents
from .meshes.transform import mirrored as mirrored, with_uv_origin as with_uv_origin
from .texture import (
    CUBE_FACES as CUBE_FACES,
    Texels as Texels,
    Texture as Texture,
    TextureKind as TextureKind,
)
from .values import as_numbers as as_numbers, as_picture as as_picture
