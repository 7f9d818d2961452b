"""A ``.shader`` file as written, with each block's inherited tags and state filled in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from shaderun.diagnostics import Diagnostic, Span
from shaderun.unity.versions import VersionRange

PropertyType = Literal["float", "color", "vector", "2d", "2d_array", "3d", "cube"]
Language = Literal["CG", "HLSL", "GLSL"]
Tags = Mapping[str, str]
"""Names and values in lower case."""

EDITOR = "unity"
"""What ``PackageRequirements`` calls Unity itself."""
COMPANION_SUFFIXES = ("_ST", "_TexelSize", "_HDR")
"""A uniform with a texture's name and one of these suffixes describes that texture."""


class Attribute(NamedTuple):
    """``[Name(argument, ...)]`` before a property. The name is in lower case."""

    name: str
    arguments: tuple[str, ...]


class Property(NamedTuple):
    """``default`` is numbers, or for a texture the name of a built-in one."""

    name: str
    label: str
    type: PropertyType
    default: tuple[float, ...] | str
    range: tuple[float, float] | None
    attributes: tuple[Attribute, ...]
    span: Span
    written_type: str
    """The type's word in lower case, which tells ``Int`` from ``Float`` and ``Any`` from ``2D``."""

    @property
    def is_integer(self) -> bool:
        """``Int`` is not: it is a float that is shown as a whole number."""
        return self.written_type == "integer"

    @property
    def is_whole(self) -> bool:
        return self.written_type in ("int", "integer")

    @property
    def is_texture(self) -> bool:
        return isinstance(self.default, str)

    def attribute(self, *names: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name in names), None)


class Reference(NamedTuple):
    """The name of a property in ``[_Name]``, a shader in ``Fallback`` or a pass in ``UsePass``."""

    name: str
    span: Span


Setting = tuple[float | Reference, ...] | Reference
State = Mapping[str, Setting]
"""What the commands set, one entry for each argument: ``cull``, ``stencil.ref``, and so on.
A word is held as the number that Unity's scripting enumerations give it. A command that names a
colour target sets a key such as ``color_mask@1``; for target 0 it also sets the plain key."""


class Operand(NamedTuple):
    """``source`` is ``texture``, ``previous``, ``primary`` or ``constant``."""

    source: str
    alpha: bool = False
    inverted: bool = False


class Combination(NamedTuple):
    """``operators`` are those between the operands, run together: ``*``, ``*+``, ``lerp``."""

    operators: str
    operands: tuple[Operand, ...]
    scale: int = 1


class SetTexture(NamedTuple):
    texture: Reference
    color: Combination
    alpha: Combination
    constant: Setting | None


class Snippet(NamedTuple):
    """The text between ``CGPROGRAM`` or ``CGINCLUDE`` and ``ENDCG``, and that opening word."""

    language: Language
    text: Span
    keyword: Span


class Requirement(NamedTuple):
    """A package, or ``EDITOR``, in one of these versions. Without any, every version will do."""

    name: str
    versions: tuple[VersionRange, ...]
    span: Span


class PassBlock(NamedTuple):
    """A pass with a program, or else a fixed-function pass."""

    name: str
    tags: Tags
    state: State
    program: Snippet | None
    textures: tuple[SetTexture, ...]
    span: Span
    requirements: tuple[Requirement, ...]

    @property
    def has_fixed_lighting(self) -> bool:
        """Whether it is a fixed-function pass with ``Lighting On``, and so is vertex-lit."""
        return not self.program and self.state.get("lighting", (0,)) != (0,)


class SurfaceBlock(NamedTuple):
    """A program that stands directly in a SubShader."""

    state: State
    program: Snippet


class GrabPass(NamedTuple):
    """Without ``texture``, the screen is grabbed for each object, as ``_GrabTexture``."""

    name: str
    tags: Tags
    texture: str | None
    span: Span


Block = PassBlock | SurfaceBlock | GrabPass | Reference


class SubShaderBlock(NamedTuple):
    tags: Tags
    blocks: tuple[Block, ...]
    includes: tuple[Snippet, ...]
    span: Span
    requirements: tuple[Requirement, ...]


class ShaderFile(NamedTuple):
    """``includes`` are the ``CGINCLUDE`` blocks outside any SubShader."""

    name: str
    properties: Mapping[str, Property]
    subshaders: tuple[SubShaderBlock, ...]
    includes: tuple[Snippet, ...]
    fallback: Reference | None
    warnings: tuple[Diagnostic, ...]
    span: Span
    has_inspector: bool
    """Whether it names a ``CustomEditor``."""
