"""What a scene holds. Coordinates are in the axes of the engine that draws it.

Each field that is annotated with a ``Setting`` is an attribute in Python and a key of a scene file.
The checks, the reader and the writer all follow from these classes. Their annotations are read at
run time, so they must not be postponed.
"""

import struct
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from shaderun import assets, exact
from shaderun.assets import Mesh, Texture
from shaderun.diagnostics import error
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.scene import settings
from shaderun.scene.material import Material
from shaderun.scene.settings import (
    Checked,
    Matrix,
    Setting,
    Vector,
    between,
    instance_of,
    list_of,
    one_of,
    optional,
    read_part,
)

Number = Annotated[float, Setting(settings.number)]
Length = Annotated[float | None, Setting(optional(settings.positive))]
Angle = Annotated[float, Setting(settings.angle)]
Flag = Annotated[bool, Setting(settings.flag)]
Triple = Annotated[Vector, Setting(settings.vector)]
Direction = Annotated[Vector, Setting(settings.direction)]
Color = Annotated[Vector, Setting(settings.color)]
Paths = Annotated[list[Path], Setting(list_of(settings.path), Path)]
Picture = Annotated[object, Setting(settings.anything, Texture)]

_material = instance_of(Material, "a material, or the path of one")


@dataclass(frozen=True)
class Camera:
    """``fov`` is vertical, in degrees. With ``ortho_size``, half the height, it is not used."""

    position: Triple
    look_at: Triple = (0.0, 0.0, 0.0)
    up: Direction = (0.0, 1.0, 0.0)
    fov: Angle = 45.0
    ortho_size: Length = None
    near: Number = 0.3
    far: Number = 1000.0


@dataclass
class Light(Checked):
    """``direction`` is the way the light travels; ``angle`` is a spot's full cone, in degrees."""

    type: Annotated[
        Literal["directional", "point", "spot"], Setting(one_of("directional", "point", "spot"))
    ] = "directional"
    direction: Direction = (0.0, 0.0, 1.0)
    position: Triple = (0.0, 0.0, 0.0)
    color: Color = (1.0, 1.0, 1.0)
    intensity: Number = 1.0
    range: Length = None
    """None is the engine's default."""
    angle: Angle = 30.0
    shadows: Flag = False
    specular: Color = (0.0, 0.0, 0.0)
    attenuation: Triple = (1.0, 0.0, 0.0)


@dataclass(frozen=True)
class Fog:
    mode: Annotated[Literal["linear", "exp", "exp2"], Setting(one_of("linear", "exp", "exp2"))] = (
        "linear"
    )
    color: Color = (0.5, 0.5, 0.5)
    start: Number = 0.0
    end: Number = 300.0
    density: Number = 0.01


@dataclass(frozen=True)
class Tolerance:
    """A pixel differs when a channel is off by more than ``level``; ``share`` of them may."""

    level: Annotated[float, Setting(between(0, 255, "a number of levels from 0 to 255"))] = 0
    share: Annotated[float, Setting(between(0, 1, "a share of the pixels from 0 to 1"))] = 0


def _materials(value: object) -> object:
    is_list = isinstance(value, list | tuple)
    return tuple(list_of(_material)(value)) if is_list and value else _material(value)


@dataclass(eq=False)
class Object(Checked):
    """A mesh in a place. ``material`` is one for all submeshes, or one for each."""

    mesh: Annotated[Mesh, Setting(instance_of(Mesh, "a mesh, or the name or path of one"), Mesh)]
    material: Annotated[Material | tuple[Material, ...], Setting(_materials, Material)]
    name: Annotated[str, Setting(settings.text)] = ""
    position: Triple = (0.0, 0.0, 0.0)
    rotation: Triple = (0.0, 0.0, 0.0)
    """Degrees about X, Y and Z, applied in the order Z, X, Y."""
    scale: Annotated[Vector, Setting(settings.scale)] = (1.0, 1.0, 1.0)
    matrix: Annotated[Matrix | None, Setting(optional(settings.matrix))] = None
    """Any affine transform, applied after the scale, rotation and position, as a parent's is."""
    vertex_colors: Picture = field(default=None, init=False)
    """The picture that ``paint`` took the mesh's colours from."""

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
        return bool(
            x * y * z * (exact.determinant(np.array(self.matrix)) if self.matrix else 1) < 0
        )

    def paint(self, picture: object, files: Files | None = None) -> None:
        """Take the mesh's vertex colours from a picture, through its UVs."""
        self.mesh = assets.painted(self.mesh, assets.as_picture(picture, files))
        self.vertex_colors = picture

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        for derived in ("placement", "is_mirrored", *["vertex_colors"] * (name == "mesh")):
            vars(self).pop(derived, None)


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
    """What an engine turns into a frame.

    Nothing is implicit, except that the camera frames the objects unless it is set.
    """

    files: Files = field(default_factory=Files)
    """Whatever the scene names is read through these."""
    size: Annotated[tuple[int, int], Setting(settings.size)] = (512, 512)
    background: Annotated[tuple[float, ...], Setting(settings.color_and_alpha)] = (0.0, 0.0, 0.0)
    alpha: Flag = False
    ambient: Color = (0.0, 0.0, 0.0)
    color_space: Annotated[Literal["gamma", "linear"], Setting(one_of("gamma", "linear"))] = "gamma"
    time: Number = 0.0
    environment: Annotated[
        Literal["sky"] | Path | None, Setting(optional(settings.environment), Texture)
    ] = None
    samples: Annotated[Literal[1, 4], Setting(one_of(1, 4))] = 1
    hdr: Flag = False
    input: Picture = None
    """A picture that the effects start from, in place of the objects."""
    resources: Paths = field(default_factory=list)
    include_dirs: Paths = field(default_factory=list)
    camera: Annotated[Camera | None, Setting(optional(_camera), Camera)] = None
    fog: Annotated[Fog | None, Setting(optional(lambda fog: read_part(Fog, fog)), Fog)] = None
    tolerance: Annotated[Tolerance, Setting(lambda each: read_part(Tolerance, each), Tolerance)] = (
        Tolerance()
    )
    skybox: Annotated[Material | None, Setting(optional(_material), Material)] = None
    lights: Annotated[
        list[Light],
        Setting(list_of(instance_of(Light, "a list of shaderun.Light")), Light, "light"),
    ] = field(default_factory=list)
    objects: Annotated[
        list[Object],
        Setting(list_of(instance_of(Object, "objects from Scene.add")), Object, "object"),
    ] = field(default_factory=list)
    effects: Annotated[list[Material], Setting(list_of(_material), Material, "effect")] = field(
        default_factory=list
    )
    path: Path | None = None
    """The scene file that this was read from."""
    notes: list[str] = field(default_factory=list)
    """What was filled in, if this is the default scene of a bare material."""

    @property
    def input_picture(self) -> Texture | None:
        """``input`` as it was when it was set, with row 0 at the top."""
        return self._input

    @property
    def search(self) -> Search:
        """Where the names that are given to the scene are looked for."""
        return Search(self.files, tuple(self.resources), tuple(self.include_dirs))

    @property
    def materials(self) -> list[Material]:
        """Each material in use, once."""
        found: list[Material] = []
        for used in dict.fromkeys([each.material for each in self.objects]):
            found += used if isinstance(used, tuple) else [used]
        found += [self.skybox] if self.skybox else []
        return list(dict.fromkeys(found + self.effects))

    def __setattr__(self, name: str, value: object) -> None:
        if name == "input":
            self._input = None if value is None else assets.as_picture(value, self.files)
        super().__setattr__(name, value)
