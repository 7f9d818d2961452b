"""A batch with its lights, and the matrices that programs can ask of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.exact import Array
from shaderun.ogre.drawing.lights import nearest_first
from shaderun.ogre.drawing.view import View
from shaderun.ogre.material import Material
from shaderun.pipeline import PerInstance
from shaderun.rendering import Batch
from shaderun.rendering.batches import grouped
from shaderun.scene.transforms import axis_lengths, rotation_quaternions, rotations

_PRODUCTS = {"worldview": "view", "worldviewproj": "viewproj"}


class Renderables:
    """Objects of one batch whose lights are of the same types, in the same order.

    ``lights`` has indices into the scene's lights: a row for each object, or one row for all.
    """

    def __init__(self, view: View, batch: Batch[Material], lights: NDArray[np.intp]) -> None:
        self.view, self.batch, self.lights = view, batch, lights
        self.passes = batch.material.technique.passes
        self.light_types = [view.scene.lights[index].type for index in lights[0].tolist()]
        self.is_opengl = any(each.is_opengl for each in self.passes)
        camera = view.opengl_matrices if self.is_opengl else view.matrices
        self._matrices = {**camera, "world": batch.matrices}

    def part(self, rows: list[int]) -> Renderables:
        lights = self.lights if len(self.lights) == 1 else self.lights[rows]
        return Renderables(self.view, self.batch.part(rows), lights)

    def singly(self) -> list[Renderables]:
        return [self.part([row]) for row in range(len(self.batch.objects))]

    @property
    def distances(self) -> Array:
        """From the camera to each object's origin."""
        return exact.length(self.batch.matrices[:, :3, 3] - self.view.camera.position)

    def matrix(self, space: str, inverse: bool = False, transpose: bool = False) -> PerInstance:
        matrices = self._matrix(f"inverse {space}" if inverse else space)
        return PerInstance(matrices.swapaxes(1, 2) if transpose else matrices)

    @cached_property
    def camera_position(self) -> PerInstance:
        """In each object's space."""
        eye = np.array((*self.view.camera.position, 1.0))
        return PerInstance(exact.dot(self._matrix("inverse world"), eye))

    def bones(self, form: str, size: int) -> PerInstance:
        """``size`` numbers of an array of bones. In the bind pose each is the object's own."""
        world = self.batch.matrices
        if form.startswith("dualquaternion"):
            bone = _dual_quaternions(self._rotations(), world[:, :3, 3])
        elif form.startswith("scale_shear"):
            stretch = exact.matmul(self._rotations().swapaxes(1, 2), world[:, :3, :3])
            bone = np.pad(stretch, ((0, 0), (0, 0), (0, 1)))
        else:
            bone = world[:, :3] if form.endswith("3x4") else world
        flat = bone.reshape(len(world), -1)
        return PerInstance(np.tile(flat, -(-size // flat.shape[1])))

    def _rotations(self) -> Array:
        """A negative scale is undone first, or it would be taken for a half turn."""
        signs = np.copysign(1, [each.scale for each in self.batch.objects])
        return rotations(self.batch.matrices[:, :3, :3] * signs[:, None])

    def _matrix(self, name: str) -> Array:
        if name not in self._matrices:
            if name in _PRODUCTS:
                made = exact.matmul(self._matrices[_PRODUCTS[name]], self._matrices["world"])
            elif name == "inverse world":
                made = self.batch.latest(_inverse_world)
            else:
                made = exact.inverse(self._matrix(name.removeprefix("inverse ")))
            self._matrices[name] = made
        return self._matrices[name]


def split_by_lights(view: View, submeshes: list[Batch[Material]]) -> Iterator[Renderables]:
    """Splits the batches of some objects wherever their lights differ in type or in number."""
    lights, first = view.scene.lights, submeshes[0]
    if all(light.type == "directional" for light in lights):
        yield from (Renderables(view, each, np.arange(len(lights))[None]) for each in submeshes)
        return
    radius = exact.length(np.abs(first.mesh.bounds).max(axis=0))
    radii = radius * axis_lengths(first.matrices).max(axis=1)
    chosen = nearest_first(lights, first.matrices[:, :3, 3], radii)
    # Each object's light types as a string of their initials, which a zero ends.
    initials = np.array([*(ord(light.type[0]) for light in lights), 0], np.uint8)[chosen]
    for types, rows in grouped(initials.view(f"S{len(lights)}").ravel().tolist(), keep_order=False):
        indices = chosen[rows, : len(types)]
        shared = indices[:1] if (indices == indices[0]).all() else indices
        yield from (Renderables(view, each.part(rows), shared) for each in submeshes)


def _inverse_world(batch: Batch[Material]) -> Array:
    return exact.inverse(batch.matrices)


def _dual_quaternions(rotation: Array, translation: Array) -> Array:
    """Each as w, x, y, z of the rotation, and then of half the translation times that."""
    real, half = rotation_quaternions(rotation), translation / 2
    w, axis = real[:, :1], real[:, 1:]
    return np.column_stack([real, -exact.dot(half, axis), w * half + exact.cross(half, axis)])
