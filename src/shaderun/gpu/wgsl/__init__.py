"""Writes WGSL from the IR. Nothing here needs a device.

``vertex`` and ``fragment`` write a whole shader around a program's ``body``, which takes its
arithmetic from ``operations`` and its texture reads from ``sampling``.
"""

from shaderun.gpu.wgsl.fragment import fragment_shader as fragment_shader
from shaderun.gpu.wgsl.sampling import (
    BoundTexture as BoundTexture,
    TextureUnit as TextureUnit,
    texture_units as texture_units,
)
from shaderun.gpu.wgsl.stage import (
    HEADER as HEADER,
    UNIFORM_WINDOW as UNIFORM_WINDOW,
    BoundProgram as BoundProgram,
    DeviceFeatures as DeviceFeatures,
    Varyings as Varyings,
)
from shaderun.gpu.wgsl.vertex import (
    Attribute as Attribute,
    VertexLayout as VertexLayout,
    vertex_shader as vertex_shader,
)
