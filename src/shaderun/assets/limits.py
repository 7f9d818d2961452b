"""How large a mesh or an image may be. Readers ask before they allocate."""

from __future__ import annotations

from shaderun.diagnostics import limit_exceeded

MAX_XML_BYTES = 1 << 27
MAX_TEXTURE_SIDE = 16384
MAX_TEXELS = 1 << 26
MAX_VERTICES = 1 << 24
MAX_INDICES = 3 << 24
MAX_VERTEX_ATTRIBUTES = 1 << 27
MAX_SUBMESHES = 1 << 14
MAX_VERTEX_ELEMENTS = 64
MAX_IMPORT_SECONDS = 15
IMPORT_BYTES_PER_EXTRA_SECOND = 2 << 20
MAX_IMPORT_MEMORY = 3 << 30
MAX_ANIMATION_PIXELS = 1 << 29


def require_at_most(name: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise limit_exceeded(f"the number of {things}", limit, name)


def require_texture_size(name: str, layers: int, height: int, width: int) -> None:
    require_at_most(name, max(layers, height, width), MAX_TEXTURE_SIDE, "texels along one side")
    require_at_most(name, layers * height * width, MAX_TEXELS, "texels")


def require_mesh_size(name: str, vertices: int, attributes: int, indices: int) -> None:
    require_at_most(name, vertices, MAX_VERTICES, "vertices")
    require_at_most(name, attributes, MAX_VERTEX_ATTRIBUTES, "attributes of all vertices")
    require_at_most(name, indices, MAX_INDICES, "indices")


def require_animation_size(frames: int, height: int, width: int) -> None:
    if frames * height * width > MAX_ANIMATION_PIXELS:
        quantity = "the number of pixels in an animation"
        advice = "write numbered PNG files, or fewer or smaller frames"
        raise limit_exceeded(quantity, MAX_ANIMATION_PIXELS, None, advice)
