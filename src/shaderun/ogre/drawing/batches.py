"""Objects that are alike enough to be drawn as repeats of one draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.assets import Mesh
from shaderun.exact import Array
from shaderun.ogre.drawing.lights import length, nearest_first
from shaderun.ogre.drawing.view import View
from shaderun.pipeline import PerInstance
from shaderun.world import Object, object_matrices

if TYPE_CHECKING:
    from shaderun.ogre.material import Material

_PRODUCTS = {"worldview": "view", "worldviewproj": "viewproj"}


class Batch:
    """Objects with one mesh, like materials, one handedness, and lights of the same types in order.

    ``lights`` has indices into the world's lights: a row for each object, or one row for all.
    """

    def __init__(
        self, view: View, objects: Sequence[Object], world: Array, lights: NDArray[np.intp]
    ) -> None:
        self.view = view
        self.objects = objects
        self.names = tuple([each.name for each in objects])
        self.lights = lights
        self.light_types = [view.world.lights[index].type for index in lights[0].tolist()]
        x, y, z = objects[0].scale
        self.mirrored = x * y * z < 0
        self._matrices = {**view.matrices, "world": world}

    def materials(self, submesh: int) -> list[Material]:
        """The material of each object, or just one if they all have the same."""
        used = [each.material for each in self.objects]
        used = used[:1] if used.count(used[0]) == len(used) else used
        return cast(
            "list[Material]",
            [each[submesh % len(each)] if isinstance(each, tuple) else each for each in used],
        )

    def part(self, rows: Sequence[int]) -> Batch:
        lights = self.lights if len(self.lights) == 1 else self.lights[rows]
        objects = [self.objects[row] for row in rows]
        return Batch(self.view, objects, self._matrices["world"][rows], lights)

    def matrix(self, space: str, inverse: bool = False, transpose: bool = False) -> PerInstance:
        matrices = self._matrix(f"inverse {space}" if inverse else space)
        return PerInstance(matrices.swapaxes(1, 2) if transpose else matrices)

    @cached_property
    def camera_position(self) -> PerInstance:
        """In each object's space."""
        eye = np.array((*self.view.camera.position, 1.0))
        return PerInstance(exact.dot(self._matrix("inverse world"), eye))

    @property
    def distances(self) -> Array:
        """From the camera to each object's origin."""
        return length(self._matrices["world"][:, :3, 3] - self.view.camera.position)

    def bones(self, form: str, size: int) -> PerInstance:
        """``size`` numbers of an array of bones. In the bind pose each is the object's own."""
        world = self._matrices["world"]
        if form.startswith("dualquaternion"):
            bone = self._dual_quaternions()
        elif form.startswith("scale_shear"):
            bone = np.eye(3, 4) * np.array([each.scale for each in self.objects])[:, :, None]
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

    def _dual_quaternions(self) -> Array:
        """Each as w, x, y, z of the rotation, and then of half the translation times that."""
        halves = np.array([each.rotation for each in self.objects], float).T / 2
        (sin_x, sin_y, sin_z), (cos_x, cos_y, cos_z) = exact.sin_cos_degrees(halves)
        real = cos_y * cos_x * cos_z + sin_y * sin_x * sin_z
        axis = np.stack(
            [
                cos_y * sin_x * cos_z + sin_y * cos_x * sin_z,
                sin_y * cos_x * cos_z - cos_y * sin_x * sin_z,
                cos_y * cos_x * sin_z - sin_y * sin_x * cos_z,
            ],
            axis=1,
        )
        shift = self._matrices["world"][:, :3, 3] / 2
        dual_axis = real[:, None] * shift + exact.cross(shift, axis)
        return np.column_stack([real, axis, -exact.dot(shift, axis), dual_axis])


def make_batches(view: View) -> Iterator[Batch]:
    lights = view.world.lights
    is_same_for_all = all(light.type == "directional" for light in lights)
    for objects in _groups(view.world.objects):
        world = object_matrices(objects)
        if is_same_for_all:
            yield Batch(view, objects, world, np.arange(len(lights))[None])
        else:
            yield from _split_by_lights(view, objects, world)


def _groups(objects: Iterable[Object]) -> Iterable[list[Object]]:
    same: dict[tuple[Mesh, object, bool], list[Object]] = {}
    for each in objects:
        x, y, z = each.scale
        same.setdefault((each.mesh, each.material, x * y * z < 0), []).append(each)
    if len(same) == 1:
        return same.values()
    alike: dict[object, list[Object]] = {}
    for (mesh, used, mirrored), members in same.items():
        materials = cast("tuple[Material, ...]", used if isinstance(used, tuple) else (used,))
        likeness = [tuple([one.likeness for one in each.technique.passes]) for each in materials]
        alike.setdefault((mesh, mirrored, *likeness), []).extend(members)
    return alike.values()


def _split_by_lights(view: View, objects: list[Object], world: Array) -> Iterator[Batch]:
    lights = view.world.lights
    scales = length(world[:, :3, :3].swapaxes(1, 2))
    radius = length(np.abs(objects[0].mesh.bounds).max(axis=0))
    chosen = nearest_first(lights, world[:, :3, 3], radius * scales.max(axis=1))
    initials = np.array([*(ord(light.type[0]) for light in lights), 0], np.uint8)[chosen]
    alike: dict[bytes, list[int]] = {}
    for row, types in enumerate(initials.view(f"S{len(lights)}").ravel().tolist()):
        alike.setdefault(types, []).append(row)
    for types, rows in alike.items():
        indices = chosen[rows, : len(types)]
        shared = indices[:1] if (indices == indices[0]).all() else indices
        yield Batch(view, [objects[row] for row in rows], world[rows], shared)
