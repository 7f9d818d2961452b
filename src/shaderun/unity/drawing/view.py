"""The uniforms of a point of view.

Unity flips the projection when it draws to a texture on Direct3D, so that row 0 is the bottom of
the picture, as it is in every other texture. We do so for all targets but a cube's faces.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import Clear
from shaderun.rendering import UniformGroup, Uniforms
from shaderun.scene import Camera, projection_matrix, rigid_inverse, view_matrix

FAR = Clear(depth=0.0)
"""Depth is reversed: the far plane is at 0."""

_FLIP_Y = np.array([[1.0], [-1.0], [1.0], [1.0]])
_FLIP_Z: Array = np.array([[1.0], [1.0], [-1.0], [1.0]])


class View(UniformGroup):
    """``eye`` and ``size`` are the scene's, even when the matrices are a light's."""

    def __init__(
        self, eye: Camera, size: tuple[int, int], view: Array, projection: Array, flipped: bool
    ) -> None:
        super().__init__(_UNIFORMS)
        self.eye, self.size, self.view, self.flipped = eye, size, view, flipped
        self.projection = projection * _FLIP_Y if flipped else projection
        self.aspect = size[0] / size[1]

    @cached_property
    def view_projection(self) -> Array:
        return exact.matmul(self.projection, self.view)

    @cached_property
    def camera_projection(self) -> Array:
        """The scene camera's, by OpenGL's conventions on every platform."""
        projection = projection_matrix(self.eye, self.aspect)
        projection[2] = 2 * projection[2] - projection[3]
        return projection


def camera_matrices(camera: Camera, aspect: float) -> tuple[Array, Array]:
    """The view and the projection."""
    projection = projection_matrix(camera, aspect, reversed_depth=True)
    return view_matrix(camera, left_handed=True), projection


def main_view(camera: Camera, size: tuple[int, int]) -> View:
    return View(camera, size, *camera_matrices(camera, size[0] / size[1]), flipped=True)


def world_to_local(camera: Camera) -> Array:
    """To the space of a Unity transform, which looks down +Z."""
    return view_matrix(camera, left_handed=True) * _FLIP_Z


def _depth_parameters(view: View) -> tuple[float, ...]:
    near, far = view.eye.near, view.eye.far
    ratio = far / near - 1 if near else 0
    return ratio, 1, ratio / far, 1 / far


def _ortho_parameters(view: View) -> tuple[float, ...]:
    half_height = view.eye.ortho_size or 5  # A perspective camera keeps the default size.
    return half_height * view.aspect, half_height, 0, view.eye.ortho_size is not None


def _clip_planes(view: View) -> Array:
    """Left, right, bottom, top, near and far, each facing inward."""
    *axes, w = exact.matmul(view.camera_projection, view_matrix(view.eye, left_handed=True))
    planes: Array = np.array([w + sign * axis for axis in axes for sign in (1, -1)])
    return planes / exact.length(planes[:, :3])[:, None]


_UNIFORMS: Uniforms = {
    "unity_MatrixV": lambda view: view.view,
    "unity_MatrixInvV": lambda view: rigid_inverse(view.view),
    "unity_MatrixVP": lambda view: view.view_projection,
    "glstate_matrix_projection": lambda view: view.projection,
    "unity_CameraProjection": lambda view: view.camera_projection,
    "unity_CameraInvProjection": lambda view: exact.inverse(view.camera_projection),
    "unity_WorldToCamera": lambda view: world_to_local(view.eye),
    "unity_CameraToWorld": lambda view: rigid_inverse(world_to_local(view.eye)),
    "unity_CameraWorldClipPlanes": _clip_planes,
    "unity_OrthoParams": _ortho_parameters,
    "_WorldSpaceCameraPos": lambda view: view.eye.position,
    "_ProjectionParams": lambda view: (
        -1 if view.flipped else 1,
        view.eye.near,
        view.eye.far,
        1 / view.eye.far,
    ),
    "_ScreenParams": lambda view: (*view.size, 1 + 1 / view.size[0], 1 + 1 / view.size[1]),
    "_ZBufferParams": _depth_parameters,
}
