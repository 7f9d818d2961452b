"""What a scene holds. Coordinates are in the axes of the engine that draws it.

The fields are both the attributes in Python and the keys of a scene file. The checks, the reader
and the writer all follow from their types. Those are read at run time, so they are not postponed.
"""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path, PurePath
from typing import Annotated, Literal

import numpy as np

from shaderun import assets, exact
from shaderun.assets import Mesh, Texture
from shaderun.configuration import ColorSpace, PipelineName, PlatformName
from shaderun.diagnostics import Diagnostic, error
from shaderun.files import Files, Name, as_paths
from shaderun.lookup import Search
from shaderun.scene import settings
from shaderun.scene.material import Material
from shaderun.scene.settings import (
    NOT_A_SETTING,
    Checked,
    Matrix,
    Setting,
    Vector,
    between,
    instance_of,
    list_of,
    read_part,
)

Positive = Annotated[float, Setting(settings.positive)]
Angle = Annotated[float, Setting(settings.angle)]
Direction = Annotated[Vector, Setting(settings.direction)]
Color = Annotated[Vector, Setting(settings.color)]
Paths = Annotated[list[Path], Setting(settings.paths, Path)]
ImageSetting = Annotated[object, Setting(settings.anything, Texture)]

NOT_DRAWN_NOTE = "not drawn: "

_UNKNOWN_BOUNDS = (100.0, 100.0, 100.0)
"""For instances and procedural meshes, which only their programs place."""

_material = instance_of(Material, "a material, or the path of one")
_Material = Annotated[Material, Setting(_material, Material)]


@dataclass(frozen=True)
class Camera:
    """``fov`` is vertical, in degrees. ``ortho_size`` is half an orthographic view's height."""

    position: Vector
    look_at: Vector = (0.0, 0.0, 0.0)
    up: Direction = (0.0, 1.0, 0.0)
    fov: Angle = 45.0
    ortho_size: Positive | None = None
    near: float = 0.3
    far: float = 1000.0


@dataclass(repr=False)
class Light(Checked):
    """``direction`` is the way the light travels; ``angle`` is a spot's full cone, in degrees."""

    type: Literal["directional", "point", "spot"] = "directional"
    direction: Direction = (0.0, 0.0, 1.0)
    position: Vector = (0.0, 0.0, 0.0)
    color: Color = (1.0, 1.0, 1.0)
    intensity: float = 1.0
    range: Positive | None = None
    """None is the engine's default."""
    angle: Angle = 30.0
    shadows: bool = False
    specular: Color = (0.0, 0.0, 0.0)
    attenuation: Vector = (1.0, 0.0, 0.0)

    def __repr__(self) -> str:
        """Only what differs from the defaults."""
        given = (x.name for x in fields(self) if getattr(self, x.name) != x.default)
        return f"Light({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


@dataclass(frozen=True)
class Fog:
    mode: Literal["linear", "exp", "exp2"] = "linear"
    color: Color = (0.5, 0.5, 0.5)
    start: float = 0.0
    end: float = 300.0
    density: float = 0.01


@dataclass(frozen=True)
class Tolerance:
    """A ``share`` of the pixels may have a channel that is off by more than ``level``."""

    level: Annotated[float, Setting(between(0, 255, "a number of levels from 0 to 255"))] = 0
    share: Annotated[float, Setting(between(0, 1, "a share of the pixels from 0 to 1"))] = 0


def _materials(value: object) -> object:
    is_list = isinstance(value, list | tuple)
    return tuple(list_of(_material)(value)) if is_list and value else _material(value)


@dataclass(eq=False, repr=False)
class Object(Checked):
    """A mesh with a transform, and with one material for all submeshes or one for each."""

    mesh: Annotated[Mesh, Setting(instance_of(Mesh, "a mesh, or the name or path of one"), Mesh)]
    material: Annotated[Material | tuple[Material, ...], Setting(_materials, Material)]
    name: str = ""
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    """Degrees about X, Y and Z, applied in the order Z, X, Y."""
    scale: Annotated[Vector, Setting(settings.scale)] = (1.0, 1.0, 1.0)
    matrix: Annotated[Matrix, Setting(settings.matrix)] | None = None
    """Any affine transform, applied after the scale, rotation and position, as a parent's is."""
    casts_shadows: bool = True
    sorting_order: float = 0
    """Transparent objects are drawn from the lowest to the highest, whatever their distance."""
    layer: Annotated[int, Setting(settings.layer)] = 0
    """URP's Render Objects features pick objects by it."""
    instances: Annotated[int, Setting(settings.count)] | None = None
    """With a number, the mesh is drawn that often in one instanced draw."""
    bounds: Annotated[Vector, Setting(settings.scale)] | None = None
    """The size of a box around the origin, for all that the object's programs draw."""
    vertex_colors: ImageSetting = field(default=None, init=False)
    """The image that ``paint`` took the mesh's colours from."""

    def __repr__(self) -> str:
        name, material = self.name or PurePath(self.mesh.name).name, self.materials[0].name
        position = self.position
        if self.matrix:
            moved = exact.dot(np.array(self.matrix)[:3], np.array([*position, 1]))
            position = tuple((moved.round(6) + 0).tolist())  # Adding 0 clears the sign of -0.
        return f"<shaderun.Object {name!r} with {material!r} at {position}>"

    @property
    def materials(self) -> tuple[Material, ...]:
        return self.material if isinstance(self.material, tuple) else (self.material,)

    @cached_property
    def placement(self) -> bytes:
        """Position, rotation and scale as nine doubles, so that many join into an array quickly."""
        return struct.pack("9d", *self.position, *self.rotation, *self.scale)

    @cached_property
    def is_mirrored(self) -> bool:
        x, y, z = self.scale
        determinant = exact.determinant(np.array(self.matrix)) if self.matrix else 1
        return bool(x * y * z * determinant < 0)

    @cached_property
    def batch_key(self) -> tuple[object, ...]:
        """Objects with equal keys can share a draw. The material comes first."""
        flags = self.is_mirrored, self.casts_shadows, self.sorting_order, self.layer
        return self.material, self.mesh, *flags, self.instances, self.bounds

    @cached_property
    def revision(self) -> object:
        """A token that every assignment replaces."""
        return object()

    @property
    def box(self) -> exact.Array:
        """The lowest and highest corner of what it may cover, in the mesh's space."""
        if not self.bounds and not self.instances and not assets.is_procedural(self.mesh.name):
            return self.mesh.bounds
        half = np.abs(self.bounds or _UNKNOWN_BOUNDS) / 2
        return np.array([-half, half])

    def paint(self, image: object, files: Files | None = None) -> None:
        """Take the mesh's vertex colours from an image, through its UVs."""
        self.mesh = assets.painted(self.mesh, assets.as_picture(image, files))
        vars(self)["vertex_colors"] = image

    def __setattr__(self, name: str, value: object) -> None:
        if name == "vertex_colors":
            raise error("bad-value", "'vertex_colors' is set by calling paint(image)")
        super().__setattr__(name, value)
        outdated = ("vertex_colors",) if name == "mesh" else ("placement", "is_mirrored")
        for derived in (*outdated, "batch_key", "revision"):
            vars(self).pop(derived, None)


def materials_of(objects: Sequence[Object]) -> list[Material]:
    found: list[Material] = []
    for used in dict.fromkeys([each.material for each in objects]):
        found += used if isinstance(used, tuple) else [used]
    return found


_Light = Annotated[Light, Setting(instance_of(Light, "a list of shaderun.Light"), Light)]
_Object = Annotated[Object, Setting(instance_of(Object, "objects from Scene.add"), Object)]


def _camera(value: object) -> Camera:
    camera = read_part(Camera, value)
    if camera.position == camera.look_at:
        raise error("bad-value", "the camera's 'position' and 'look_at' are the same point")
    if camera.far <= camera.near:
        raise error("bad-value", "the camera's 'far' must be greater than its 'near'")
    if camera.near <= 0 and camera.ortho_size is None:
        raise error("bad-value", "a perspective camera's 'near' must be above 0")
    return camera


@dataclass(eq=False, repr=False, kw_only=True)
class SceneDescription(Checked):
    """What an engine turns into a frame. Without a camera, the view frames the objects."""

    files: Files = field(default_factory=Files, metadata=NOT_A_SETTING)
    """Reads the files that the scene names."""
    allow: Sequence[Name] = field(default=(), metadata=NOT_A_SETTING)
    """Folders whose files the scene's inputs may name, although they lie outside its project."""
    size: Annotated[tuple[int, int], Setting(settings.size)] = (512, 512)
    background: Annotated[tuple[float, ...], Setting(settings.color_and_alpha)] = (0.0, 0.0, 0.0)
    alpha: bool = False
    ambient: Color = (0.0, 0.0, 0.0)
    ambient_equator: Color | None = None
    ambient_ground: Color | None = None
    """With either, ambient light is a gradient, of which ``ambient`` is the top."""
    ambient_intensity: Annotated[float, Setting(between(0, 8, "a number from 0 to 8"))] = 1.0
    color_space: ColorSpace = "gamma"
    platform: PlatformName | None = None
    """The graphics API whose defines and conventions the shaders see. None is Direct3D 11."""
    time: float = 0.0
    environment: Annotated[str | Path, Setting(settings.environment, Texture)] | None = None
    """``"sky"``, or the path of a panorama."""
    reflections: Annotated[Vector | str | Path, Setting(settings.reflections, Texture)] | None = (
        None
    )
    """A colour, ``"sky"`` or a panorama, which surfaces reflect in place of the ambient source."""
    samples: Literal[1, 4] = 1
    hdr: bool = False
    color_target: Literal[0, 1, 2, 3, 4, 5, 6, 7] = 0
    """Which of the colour targets that programs write is shown."""
    input: ImageSetting = None
    """An image that the effects start from, in place of the objects."""
    resources: Paths = field(default_factory=list)
    include_dirs: Paths = field(default_factory=list)
    pipeline: PipelineName | None = None
    """That of the shaders which the scene opens by name. By default each has its project's."""
    renderer: Annotated[int, Setting(settings.index)] | None = None
    """Which renderer of the project's pipeline asset those shaders get. None is its default."""
    camera: Annotated[Camera, Setting(_camera, Camera)] | None = None
    fog: Fog | None = None
    tolerance: Tolerance = Tolerance()
    skybox: _Material | None = None
    lights: list[_Light] = field(default_factory=list)
    objects: list[_Object] = field(default_factory=list)
    effects: list[_Material] = field(default_factory=list)
    path: Path | None = field(default=None, metadata=NOT_A_SETTING)
    """The scene file that this was read from."""
    untrusted: tuple[Path, ...] = field(default=(), metadata=NOT_A_SETTING)
    """The ``resources`` and ``include_dirs`` that a scene file listed. They open up nothing."""
    notes: list[str] = field(default_factory=list, metadata=NOT_A_SETTING)
    """What the default scene filled in, and then what the picture of a prefab lacks."""
    problems: list[Diagnostic] = field(default_factory=list, metadata=NOT_A_SETTING)
    """Warnings of the pieces that were missing from the prefab that this was read from."""
    ignored: tuple[str, ...] = field(default=(), metadata=NOT_A_SETTING)
    """The codes of warnings to leave out, besides those of each material's project."""
    seen_from: Vector | None = field(default=None, metadata=NOT_A_SETTING)
    """The side from which the objects are framed, as a unit vector, if it is not the usual one."""

    @property
    def filled_in(self) -> list[str]:
        return [each for each in self.notes if not each.startswith(NOT_DRAWN_NOTE)]

    @property
    def not_drawn(self) -> str | None:
        """The counts of what a prefab holds besides meshes and lights, such as particles."""
        lacking = (each for each in self.notes if each.startswith(NOT_DRAWN_NOTE))
        return next((each.removeprefix(NOT_DRAWN_NOTE) for each in lacking), None)

    @property
    def input_image(self) -> Texture | None:
        """``input`` as it was when it was set, with row 0 at the top."""
        return self._input

    @property
    def search(self) -> Search:
        """Where the names that are given to the scene are looked for."""
        given = [x for x in (*self.resources, *self.include_dirs) if x not in self.untrusted]
        files = self.files.opened_up(given, as_paths(self.allow))
        folders = tuple(self.resources), tuple(self.include_dirs)
        anchor = self.path.parent if self.path and self.untrusted else None
        return Search(
            files, *folders, pipeline=self.pipeline, renderer=self.renderer, anchor=anchor
        )

    @property
    def materials(self) -> list[Material]:
        """Each material in use, once."""
        skybox = [self.skybox] if self.skybox else []
        return list(dict.fromkeys(materials_of(self.objects) + skybox + self.effects))

    def replace_materials(self, new: Mapping[Material, Material]) -> None:
        """``new`` has a replacement for each of ``materials``."""
        for each in self.objects:
            swapped = tuple(new[material] for material in each.materials)
            each.material = swapped if isinstance(each.material, tuple) else swapped[0]
        self.effects = [new[material] for material in self.effects]
        self.skybox = self.skybox and new[self.skybox]

    def __setattr__(self, name: str, value: object) -> None:
        if name == "input":
            self._input = None if value is None else assets.as_picture(value, self.files)
        super().__setattr__(name, value)
        if name in ("environment", "reflections") and isinstance(path := getattr(self, name), Path):
            # It is read at each frame, when the current folder may be another.
            vars(self)[name] = self.files.absolute(self.files.locate(path))
