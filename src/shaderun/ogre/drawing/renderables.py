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
        self._matrices = {**view.matrices, "world": batch.matrices}

    def singly(self) -> list[Renderables]:
        lights = np.broadcast_to(self.lights, (len(self.batch.objects), self.lights.shape[1]))
        parts = zip(self.batch.singly(), lights, strict=True)
        return [Renderables(self.view, part, row[None]) for part, row in parts]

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
            bone = _dual_quaternions(world)
        elif form.startswith("scale_shear"):
            stretch = exact.matmul(rotations(world).swapaxes(1, 2), world[:, :3, :3])
            bone = np.pad(stretch, ((0, 0), (0, 0), (0, 1)))
        else:
            bone = world[:, :3] if form.endswith("3x4") else world
        flat = bone.reshape(len(world), -1)
        return PerInstance(np.tile(flat, -(-size // flat.shape[1])))

    def _matrix(self, name: str) -> Array:
        if name not in self._matrices:
            if name in _PRODUCTS:
                made = exact.matmul(self._matrices[_PRODUCTS[name]], self._matrices["world"])
            else:
                made = exact.inverse(self._matrix(name.removeprefix("inverse ")))
            self._matrices[name] = made
        return self._matrices[name]


def with_lights(view: View, batch: Batch[Material], keep_order: bool) -> Iterator[Renderables]:
    """Splits a batch where its objects' lights differ in type or in number."""
    lights = view.scene.lights
    if all(light.type == "directional" for light in lights):
        yield Renderables(view, batch, np.arange(len(lights))[None])
        return
    radius = exact.length(np.abs(batch.mesh.bounds).max(axis=0))
    radii = radius * axis_lengths(batch.matrices).max(axis=1)
    chosen = nearest_first(lights, batch.matrices[:, :3, 3], radii)
    # Each object's light types as a string of their initials, which a zero ends.
    initials = np.array([*(ord(light.type[0]) for light in lights), 0], np.uint8)[chosen]
    for types, rows in grouped(initials.view(f"S{len(lights)}").ravel().tolist(), keep_order):
        indices = chosen[rows, : len(types)]
        shared = indices[:1] if (indices == indices[0]).all() else indices
        yield Renderables(view, batch.part(rows), shared)


def _dual_quaternions(matrices: Array) -> Array:
    """Each as w, x, y, z of the rotation, and then of half the translation times that."""
    turn, shift = rotation_quaternions(rotations(matrices)), matrices[:, :3, 3] / 2
    real, axis = turn[:, :1], turn[:, 1:]
    return np.column_stack([turn, -exact.dot(shift, axis), real * shift + exact.cross(shift, axis)])
