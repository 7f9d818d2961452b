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

BARE_SIZE = (768, 768)
_UNDO_STEPS = 64


@dataclass
class Changes:
    """Materials and objects are known by their place in the scene, which an edit rarely moves."""

    mesh: str | None = None
    values: dict[tuple[int, str], object] = field(default_factory=dict)
    painted: dict[int, Mesh] = field(default_factory=dict)
    earlier_paint: list[dict[int, Mesh]] = field(default_factory=list)


class Session:
    """``scene`` is the last one that could be drawn, and ``errors`` says why no later one can."""

    def __init__(self, target: Name, options: Options, folder: Path) -> None:
        self.target, self.path, self.options = target, Job.of(target).path, options
        self.folder = folder
        """Where dropped pictures and painted meshes are kept."""
        self.changes = Changes()
        self.scene: Scene | None = None
        self.errors: tuple[Diagnostic, ...] = ()
        self.version = 0
        self.reload()

    def reload(self) -> None:
        self._files = Files()
        try:
            self.scene, self.errors = self._open(), ()
        except Exception as exception:
            self.errors = as_error(exception, self.path).diagnostics
            self._files.listing(self.path.parent)  # What is missing may arrive under any name.
        self.version += 1

    def reload_if_saved(self) -> None:
        if self._files.has_changed():
            self.reload()

    def drawable(self) -> Scene:
        if self.scene is None:
            raise Error(*self.errors)
        return self.scene

    def set_value(self, material: int, name: str, value: object) -> None:
        """None goes back to the file's value."""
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
        earlier = self.changes.earlier_paint
        earlier[:] = [*earlier[1 - _UNDO_STEPS :], dict(self.changes.painted)]

    def undo_stroke(self) -> None:
        if self.changes.earlier_paint:
            self.changes.painted = self.changes.earlier_paint.pop()

    def staged(self, view: dict[str, Any]) -> Scene:
        """The scene with its paint, as the page's camera, light, time and size have it."""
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

    def _open(self) -> Scene:
        options = replace(self.options, mesh=self.changes.mesh or self.options.mesh)
        scene = open_scene(self.target, options, self._files)
        if not ("size" in options.scene or scene.path or scene.input is not None):
            scene.size = BARE_SIZE
        materials = scene.materials
        for (number, name), value in self.changes.values.items():
            if number < len(materials) and name in materials[number].parameters:
                materials[number][name] = value
        scene.frame()  # Compiles whatever the picture needs.
        return scene


def _moved(rest: Camera, to: dict[str, Any]) -> Camera:
    """The near and far planes give way, so that what was in view stays in view."""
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
