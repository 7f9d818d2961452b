"""A scene that users build, change, draw and animate."""

from __future__ import annotations

import copy
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from shaderun import engines, exact
from shaderun.api import devices
from shaderun.api.image import DEFAULT_FRAME_RATE, Image
from shaderun.api.loader import Loader, Object
from shaderun.api.scene_file import read_scene
from shaderun.api.warnings import issue_warnings, warnings_of
from shaderun.assets import Mesh
from shaderun.configuration import Device, unknown_key
from shaderun.diagnostics import Diagnostic, error
from shaderun.diagnostics.silencing import is_silenced
from shaderun.diagnostics.source_map import errors_traced_back
from shaderun.engine import Engine
from shaderun.files import Name, as_paths
from shaderun.pipeline import Frame
from shaderun.pipeline.color_targets import UNSHOWN_TARGET
from shaderun.rendering import Renderer
from shaderun.scene import Camera, Material, SceneDescription, Vector, frame_objects
from shaderun.scene.settings import read_setting, settings_of

_PLACEMENT = {name: each for name, each in settings_of(Object).items() if not each.holds}


class Scene(SceneDescription):
    """The attributes are the keys of a scene file, and each may be changed between pictures.

    Nothing is implicit, except that the camera frames the objects, and the colour space and the
    platform are those of the materials' project, unless they are set.
    """

    def __init__(self, **settings: Any) -> None:
        self._is_built = False
        self._quiet: WeakKeyDictionary[Material, object] = WeakKeyDictionary()
        super().__init__(**settings)
        self._has_color_space = "color_space" in settings
        self._adopt_project_settings(self.materials)
        self._is_built = True

    @classmethod
    def load(cls, path: Name, *, allow: Name | Iterable[Name] = ()) -> Self:
        """Read a scene file. It may name files outside its own repository only under ``allow``."""
        scene = cls(allow=as_paths(allow))
        read_scene(scene, Path(path))
        return scene

    def add(
        self,
        mesh: Mesh | Name,
        material: Material | Name | Sequence[Material | Name],
        **placement: Any,
    ) -> Object:
        """Place a mesh, with one material or with one for each submesh.

        The keyword arguments are the object's other attributes, such as ``position``.
        """
        if unknown := placement.keys() - _PLACEMENT.keys():
            raise unknown_key(min(unknown), _PLACEMENT)
        loader = Loader(self.search)
        materials = read_setting(settings_of(Object), "material", loader.materials(material))
        if isinstance(mesh, str | os.PathLike):
            first = materials[0] if isinstance(materials, tuple) else materials
            mesh = loader.mesh(mesh, first)
        added = Object(mesh, materials, **placement)
        self.objects.append(added)
        self._adopt_project_settings(added.materials)
        return added

    def render(self, *, device: Device = "cpu", threads: int | None = None) -> Image:
        """Issues each of ``warnings`` as a ``ShaderWarning``."""
        return Image(devices.draw(self.frame(), device, threads).pixels, self.warn())

    def copy(self) -> Self:
        """A scene with objects and lights of its own, which shares the meshes and materials."""
        copied = copy.copy(self)
        copied.objects = [copy.copy(each) for each in self.objects]
        copied.lights = [copy.copy(each) for each in self.lights]
        for name in ("effects", "resources", "include_dirs", "notes", "problems"):
            setattr(copied, name, list(getattr(self, name)))
        return copied

    @property
    def materials(self) -> list[Material]:
        """Each material in use, once. A name that was appended to ``effects`` is loaded now."""
        if not all(isinstance(each, Material) for each in self.effects):
            self.effects = self.effects  # Assignment loads and checks them.
        try:
            return super().materials
        except AttributeError:  # There may be too many objects to check at every frame.
            read_setting(settings_of(Scene), "objects", self.objects)
            raise

    @property
    def engine(self) -> Engine:
        names = {material.engine for material in self.materials}
        if len(names) > 1:
            both = " and ".join(name for name in engines.ENGINES if name in names)
            message = f"this scene has both {both} materials, and one scene uses one engine"
            raise error("mixed-engines", message, self.path)
        return engines.ENGINES[names.pop()] if names else engines.DEFAULT_ENGINE

    @property
    def warnings(self) -> list[Diagnostic]:
        """Problems that the engine would log, but that do not stop it from drawing."""
        found, materials = list(self.problems), self.materials
        for material in materials:
            # A new value brings no new warning, so a quiet material is asked once, not each frame.
            if self._quiet.get(material) != (material.keywords, self.platform):
                works_on = materials if material in self.effects else None
                own = warnings_of(material.for_platform(self.platform), works_on)
                found += own
                if not own:
                    self._quiet[material] = set(material.keywords), self.platform
        if self.color_target or any(each.reads_color_targets for each in self.effects):
            found = [each for each in found if each.code != UNSHOWN_TARGET]
        return [each for each in dict.fromkeys(found) if not is_silenced(each, self.ignored)]

    def warn(self) -> list[Diagnostic]:
        """Issue ``warnings`` through Python's module of that name, and return them."""
        issue_warnings(found := self.warnings)
        return found

    def view(self) -> Camera:
        """The camera if it is set, or else one that frames the objects."""
        width, height = self.size
        return self.camera or frame_objects(
            self.objects, self.engine.INFO.left_handed, width / height, self.seen_from
        )

    @errors_traced_back()
    def frame(self, trace: bool = False) -> Frame:
        """The scene as a back end takes it. Later changes to the scene leave it as it is."""
        read_setting(settings_of(Scene), "lights", self.lights)  # Appending checks nothing.
        return _renderer_of(self.engine).build_frame(self, self.view(), trace)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("skybox", "effects"):
            value = Loader(self.search).materials(value)
        super().__setattr__(name, value)
        if name == "color_space":
            self._has_color_space = True
        elif name in ("objects", "skybox", "effects") and self._is_built:
            self._adopt_project_settings(self.materials)

    def _adopt_project_settings(self, materials: Sequence[Material]) -> None:
        platforms = (material.platform for material in materials)
        if not self.platform and (platform := next(filter(None, platforms), None)):
            self.platform = platform
        if not self._has_color_space:
            spaces = filter(None, (material.color_space for material in materials))
            if found := next(spaces, None):
                self.color_space = found

    def __repr__(self) -> str:
        counts = f"{len(self.objects)} objects, {len(self.lights)} lights"
        return f"<shaderun.Scene {self.size[0]}x{self.size[1]}, {counts}>"


def render_frames(
    scenes: Iterable[Scene], *, device: Device = "cpu", threads: int | None = None
) -> Iterator[Image]:
    """A picture of each scene in turn, with one frame's work overlapping the next one's.

    A generator may change one scene and yield it again and again.
    """
    warnings: deque[list[Diagnostic]] = deque()

    def frames() -> Iterator[Frame]:
        for scene in scenes:
            frame = scene.frame()
            warnings.append(scene.warn())
            yield frame

    images = devices.draw_all(frames(), device, threads)
    return (Image(image.pixels, warnings.popleft()) for image in images)


def animate(
    scene: Scene, frames: int, *, fps: float = DEFAULT_FRAME_RATE, turntable: bool = False
) -> Iterator[Scene]:
    """A copy of the scene for each frame, as time runs on. A turntable makes one whole turn."""
    scene = scene.copy()
    scene.camera = scene.view()
    for index in range(frames):
        current = scene.copy()
        current.time = scene.time + index / fps
        if turntable:
            _orbit(current, 360 * index / frames)
        yield current


def _orbit(scene: Scene, degrees: float) -> None:
    """The camera goes round with the lights, which looks like the objects turning under them.

    The objects stay where they are, since many shaders depend on world position.
    """
    sine, cosine = exact.sin_cos_degrees(degrees)
    camera = scene.view()

    def rotated(point: Vector, about: Vector = (0.0, 0.0, 0.0)) -> Vector:
        x, z = point[0] - about[0], point[2] - about[2]
        return about[0] + x * cosine + z * sine, point[1], about[2] + z * cosine - x * sine

    position = rotated(camera.position, camera.look_at)
    scene.camera = replace(camera, position=position, up=rotated(camera.up))
    for light in scene.lights if scene.objects else ():
        light.position = rotated(light.position, camera.look_at)
        light.direction = rotated(light.direction)


@cache
def _renderer_of(engine: Engine) -> Renderer:
    """One renderer serves all scenes, so that they share converted meshes and textures.

    It bakes on the CPU, so that a frame is the same whichever device draws it.
    """
    return engine.Renderer(lambda frame: devices.draw(frame).pixels)
