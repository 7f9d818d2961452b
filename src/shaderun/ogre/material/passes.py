"""A pass of a material, as users change it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy
from typing import Self

from shaderun.diagnostics import limit_exceeded
from shaderun.fixed_function import MAX_STAGES, Description
from shaderun.ogre.declarations.materials import PassDeclaration
from shaderun.ogre.locations import SearchPath
from shaderun.ogre.material.fixed_passes import describe_pass
from shaderun.ogre.material.linking import LinkedPass, link
from shaderun.ogre.material.parameters import ProgramParameters
from shaderun.ogre.material.textures import TextureUnit


class Pass:
    """``settings`` has the attributes of the script, and is changed by replacing it."""

    def __init__(self, declaration: PassDeclaration, search: SearchPath) -> None:
        self.name = declaration.name
        self.span = declaration.span
        self.settings = declaration.settings
        self.programs = {kind: use.program for kind, use in declaration.programs.items()}
        runnable = {kind: use for kind, use in declaration.programs.items() if use.program.can_run}
        self.vertex_parameters = ProgramParameters(runnable.get("vertex"))
        self.fragment_parameters = ProgramParameters(runnable.get("fragment"))
        self._links: dict[Hashable, LinkedPass] = {}
        """The compiled forms of the pass, which its clones share."""
        self.texture_units = tuple(TextureUnit(each, search) for each in declaration.units)

    @property
    def stages(self) -> tuple[ProgramParameters, ProgramParameters]:
        return self.vertex_parameters, self.fragment_parameters

    @property
    def batch_key(self) -> Hashable:
        """Equal for clones that differ only in the values of their constants."""
        layouts = self.vertex_parameters.layout, self.fragment_parameters.layout
        return id(self.settings), layouts, *[id(unit.settings) for unit in self.texture_units]

    def fixed_function(
        self,
        light_types: Sequence[str] = ("directional",),
        fog: str = "none",
        has_colors: bool = False,
    ) -> Description:
        """What stands in for the stages that have no program."""
        if all(each.use for each in self.stages):
            return Description()
        units, textured = self.texture_units, self.fragment_parameters.use is None
        if textured and len(units) > MAX_STAGES:
            quantity = "the number of texture units without a fragment program"
            raise limit_exceeded(quantity, MAX_STAGES, self.span)
        return describe_pass(self.settings, units, textured, light_types, fog, has_colors)

    def link(self, description: Description | None = None, trace: bool = False) -> LinkedPass:
        key = description or self.fixed_function(), self.settings.alpha_rejection[0], trace
        if key not in self._links:
            vertex, fragment = (each.use.program if each.use else None for each in self.stages)
            self._links[key] = link(vertex, fragment, *key)
        return self._links[key]

    def clone(self) -> Self:
        clone = copy(self)
        clone.vertex_parameters, clone.fragment_parameters = map(copy, self.stages)
        clone.texture_units = tuple(map(copy, self.texture_units))
        return clone

    def __repr__(self) -> str:
        return f"<ogre.Pass {self.name!r} at {self.span.location}>"
