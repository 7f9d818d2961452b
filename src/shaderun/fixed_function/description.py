"""The settings that decide a fixed-function pass's code. Colours and matrices are uniforms."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from shaderun import ir

MAX_STAGES = 16


class Source(StrEnum):
    """What a stage can combine."""

    TEXEL = auto()
    PREVIOUS = auto()
    """The result of the stage before, which for the first is ``PRIMARY``."""
    PRIMARY = auto()
    """The lit colour, or without lighting the vertex or base colour."""
    SPECULAR = auto()
    CONSTANT = auto()
    """This and the next two are the stage's three elements of the uniform ``stageConstant``."""
    SECOND_CONSTANT = auto()
    THIRD_CONSTANT = auto()


class Operand(NamedTuple):
    """``alpha`` copies the source's alpha to every channel. ``inverted`` subtracts it from 1."""

    source: Source
    alpha: bool = False
    inverted: bool = False


class Operation(StrEnum):
    """A function of ``combiners.hlsl``, of the operands a, b and c."""

    REPLACE = auto()
    """a"""
    MODULATE = auto()
    """a * b"""
    ADD = auto()
    """a + b"""
    ADD_SIGNED = auto()
    """a + b - 0.5"""
    ADD_SMOOTH = auto()
    """a + b - a * b"""
    SUBTRACT = auto()
    """a - b"""
    DOT3 = auto()
    """The dot product of a and b, each stretched from 0..1 to -1..1."""
    INTERPOLATE = auto()
    """a * c + b * (1 - c)"""
    MULTIPLY_ADD = auto()
    """a * b + c"""
    MULTIPLY_ADD_SIGNED = auto()
    """a * b + c - 0.5"""
    MULTIPLY_SUBTRACT = auto()
    """a * b - c"""


class Combiner(NamedTuple):
    """The result is multiplied by ``scale``, then clamped to 0..1."""

    operation: Operation = Operation.MODULATE
    operands: tuple[Operand, ...] = (Operand(Source.TEXEL), Operand(Source.PREVIOUS))
    scale: int = 1


class Coordinates(StrEnum):
    """What a stage's ``textureMatrix`` is applied to."""

    UV = auto()
    SPHERE_MAP = auto()
    """As in OpenGL, (0, 0) is at the bottom left of the view."""
    WORLD_REFLECTION = auto()
    VIEW_NORMAL = auto()


class TextureStage(NamedTuple):
    color: Combiner = Combiner()
    alpha: Combiner = Combiner()
    coordinates: Coordinates = Coordinates.UV
    uv_set: int = 0
    dimension: ir.Dimension = ir.Dimension.TEX_2D


class NormalMap(NamedTuple):
    """A stage whose texels are normals. Its combiners are still applied."""

    stage: int
    space: Literal["tangent", "object"] = "tangent"


class Lighting(NamedTuple):
    """The first elements of the light arrays are directional; point and spot lights follow.

    ``vertex_colors`` names those of ambient, diffuse, specular and emissive that come from the
    mesh. A normal map implies ``per_pixel``.
    """

    directional_lights: int = 0
    local_lights: int = 0
    vertex_colors: frozenset[str] = frozenset()
    specular: bool = True
    per_pixel: bool = False
    normal_map: NormalMap | None = None


class Description(NamedTuple):
    """Without ``lighting`` the primary colour is ``baseColor``, times the mesh's if asked.

    ``through_world`` transforms by ``objectToWorld`` and then ``worldToClip``, in place of
    ``objectToClip``. Set it if the engine's shaders do so: all passes must round depth alike.
    """

    stages: tuple[TextureStage, ...] = ()
    lighting: Lighting | None = None
    vertex_color: bool = False
    fog: Literal["linear", "exp", "exp2"] | None = None
    flat: bool = False
    through_world: bool = False
