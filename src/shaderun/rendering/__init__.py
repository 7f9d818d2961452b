"""What all engines share in turning a scene into a frame.

An engine subclasses ``Renderer``, and decides the order of draws and what their uniforms mean.
Batching, meshes, full-screen copies and the fitting of shadow maps are here.
"""

from shaderun.rendering.batches import (
    Batch as Batch,
    back_to_front as back_to_front,
    make_batches as make_batches,
)
from shaderun.rendering.full_screen import SCREEN_QUAD as SCREEN_QUAD, copy_draw as copy_draw
from shaderun.rendering.geometry import (
    MeshConventions as MeshConventions,
    live_attributes as live_attributes,
)
from shaderun.rendering.renderer import Renderer as Renderer
from shaderun.rendering.uniform_groups import UniformGroup as UniformGroup, Uniforms as Uniforms
