"""The one definition of a scene: cameras, lights, objects and materials, as engines see them."""

from shaderun.scene.description import Camera, Fog, Light, Object, SceneDescription, Tolerance
from shaderun.scene.framing import frame_objects
from shaderun.scene.material import Material, Parameter
from shaderun.scene.settings import Vector
from shaderun.scene.transforms import (
    inverse_matrices,
    object_matrices,
    projection_matrix,
    rigid_inverse,
    view_matrix,
)

__all__ = [
    "Camera",
    "Fog",
    "Light",
    "Material",
    "Object",
    "Parameter",
    "SceneDescription",
    "Tolerance",
    "Vector",
    "frame_objects",
    "inverse_matrices",
    "object_matrices",
    "projection_matrix",
    "rigid_inverse",
    "view_matrix",
]
