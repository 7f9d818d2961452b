"""What all engines share in turning a scene into a frame.

An engine subclasses ``Renderer``, and decides the order of draws and what their uniforms mean.
Batching, meshes, full-screen copies and the fitting of shadow maps are here.
"""

from shaderun.rendering.batches import Batch, back_to_front, make_batches
from shaderun.rendering.full_screen import SCREEN_QUAD, copy_draw
from shaderun.rendering.geometry import MeshConventions, live_attributes
from shaderun.rendering.renderer import Renderer
from shaderun.rendering.uniform_groups import UniformGroup, Uniforms

__all__ = [
    "SCREEN_QUAD",
    "Batch",
    "MeshConventions",
    "Renderer",
    "UniformGroup",
    "Uniforms",
    "back_to_front",
    "copy_draw",
    "live_attributes",
    "make_batches",
]
