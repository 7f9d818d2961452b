"""The previewed scene: read again when its files change, with the user's changes laid over it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from shaderun.api.options import Options
from shaderun.api.scene import Scene
from shaderun.api.targets import open_scene
from shaderun.assets import Mesh
from shaderun.diagnostics import Diagnostic, Error, error
from shaderun.files import Files, Name
from shaderun.scene import Camera
from shaderun.tools.failures import as_error
from shaderun.tools.files import Job

_DEFAULT_SIZE = (768, 768)
_UNDO_STEPS = 64


@dataclass
class Changes:
    """Materials and objects are identified by their index in the scene, which rarely changes."""

    mesh: str | None = None
    values: dict[tuple[int, str], object] = field(default_factory=dict)
    painted: dict[int, Mesh] = field(default_factory=dict)
    undo_stack: list[dict[int, Mesh]] = field(default_factory=list)


class Session:
    """``scene`` is the last one that could be drawn. ``errors`` are those of the latest reload."""

    def __init__(self, target: Name, options: Options, folder: Path) -> None:
        self.target, self.path, self.options = target, Job.of(target).path, options
        self.folder = folder
        """Where dropped images and painted meshes are kept."""
        self.changes = Changes()
        self.scene: Scene | None = None
        self.errors: tuple[Diagnostic, ...] = ()
        self.version = 0
        self.reload()

    def reload(self) -> None:
        self._read()
        self.version += 1

    def reload_if_saved(self) -> None:
        """A new file in a searched folder makes a new version only if the scene now reads it."""
        if self._files.has_changed():
            inputs = self._files.inputs
            self._read()
            self.version += self._files.inputs != inputs

    def drawable(self) -> Scene:
        if self.scene is None:
            raise Error(*self.errors)
        return self.scene

    def set_value(self, material: int, name: str, value: object) -> None:
        """None restores the file's value."""
        if value is None:
            self.changes.values.pop((material, name), None)
            self.reload()
        else:
            self.drawable().materials[material][name] = value
            self.changes.values[material, name] = value

    def set_mesh(self, name: str | None) -> None:
        self.changes = Changes(name, self.changes.values)
        self.reload()

    def begin_stroke(self) -> None:
        self.changes.undo_stack.append(dict(self.changes.painted))
        del self.changes.undo_stack[:-_UNDO_STEPS]

    def undo_stroke(self) -> None:
        if self.changes.undo_stack:
            self.changes.painted = self.changes.undo_stack.pop()

    def viewed(self, view: dict[str, Any]) -> Scene:
        """A copy of the scene with the paint, and with the page's camera, light, time and size."""
        scene = self.drawable().copy()
        scene.size, scene.time = view.get("size", scene.size), view.get("time", scene.time)
        scene.camera = rest = scene.view()
        if view.get("camera"):
            scene.camera = _moved(rest, view["camera"])
        if view.get("light") and scene.lights:
            light, toward = scene.lights[0], view["light"]
            x, y, z = (float(each) for each in toward)
            light.direction = -x, -y, -z
            if light.type != "directional":
                light.position = rest.look_at[0] + x, rest.look_at[1] + y, rest.look_at[2] + z
        for number, mesh in self.changes.painted.items():
            for placed in scene.objects[number : number + 1]:
                placed.mesh = mesh
        return scene

    def _read(self) -> None:
        self._files = Files()
        try:
            self.scene, self.errors = self._open(), ()
        except Exception as exception:
            self.errors = as_error(exception, self.path).diagnostics
            self._files.listing(self.path.parent)  # What is missing may arrive under any name.

    def _open(self) -> Scene:
        options = replace(self.options, mesh=self.changes.mesh or self.options.mesh)
        scene = open_scene(self.target, options, self._files)
        if not ("size" in options.scene or scene.path or scene.input is not None):
            scene.size = _DEFAULT_SIZE
        materials = scene.materials
        for (number, name), value in self.changes.values.items():
            if number < len(materials) and name in materials[number].parameters:
                materials[number][name] = value
        scene.frame()  # Compiles whatever the picture needs.
        return scene


def _moved(rest: Camera, to: dict[str, Any]) -> Camera:
    """The near and far planes move too, so that nothing that was in view gets clipped."""
    if not {"position", "look_at"} <= to.keys():
        raise error("bad-value", "a camera needs a position and a point to look at")
    position, look_at = tuple(to["position"]), tuple(to["look_at"])
    zoom = math.dist(position, look_at) / math.dist(rest.position, rest.look_at)
    return replace(
        rest,
        position=position,
        look_at=look_at,
        ortho_size=to.get("ortho_size"),
        near=rest.near * min(zoom, 1) ** 2,
        far=rest.far + math.dist(position, rest.position),
    )
