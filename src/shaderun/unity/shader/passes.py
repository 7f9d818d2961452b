"""Passes and SubShaders."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from shaderun.diagnostics import Diagnostic, Span
from shaderun.unity.shader.code import Code
from shaderun.unity.shaderlab import tree


class Role(Enum):
    """What a render pipeline does with a pass. It goes by the pass's ``LightMode``."""

    UNLIT = auto()
    BASE = auto()
    """Drawn once, with the main light and the ambient light."""
    ADDITIVE = auto()
    """Drawn once for each further light."""
    VERTEX_LIT = auto()
    """Drawn once with several lights, if the shader has no base pass."""
    SHADOW_CASTER = auto()
    NOT_DRAWN = auto()

    @property
    def draws_color(self) -> bool:
        return self not in (Role.SHADOW_CASTER, Role.NOT_DRAWN)


@dataclass(frozen=True, eq=False)
class Pass:
    """A pass with ``code``, a ``grab`` of the screen, or else a fixed-function pass."""

    name: str
    tags: tree.Tags
    light_mode: str
    role: Role
    span: Span
    state: tree.State
    code: Code | None = None
    grab: tree.GrabPass | None = None
    textures: tuple[tree.SetTexture, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, eq=False)
class SubShader:
    """``entries`` are the passes, and the links of ``UsePass``, in order."""

    tags: tree.Tags
    entries: tuple[Pass | tree.Link, ...]
    span: Span

    @property
    def passes(self) -> tuple[Pass, ...]:
        return tuple(each for each in self.entries if isinstance(each, Pass))
