"""What the rest of shaderun knows of a material, whichever engine it belongs to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from shaderun.configuration import ColorSpace, PlatformName
from shaderun.diagnostics import Diagnostic
from shaderun.hlsl import Unit
from shaderun.lookup import MaterialName, Search

ParameterKind = Literal[
    "number", "toggle", "choice", "color", "vector", "matrix", "texture", "buffer"
]


@dataclass(frozen=True)
class Parameter:
    """A property, constant or texture that a user can set.

    The flags say how an inspector shows it: in whole steps, with a colour above 1, or not at all.
    """

    name: str
    kind: ParameterKind
    default: object
    label: str = ""
    range: tuple[float, float] | None = None
    choices: Mapping[str, float] | None = None
    is_whole: bool = False
    is_hdr: bool = False
    is_hidden: bool = False


class Material(ABC):
    """Values are numbers, sequences and arrays of numbers, or ``#rrggbb`` colours. A texture is a
    path, the name of a built-in pattern, a NumPy array, a Pillow image or a ``Texture``. A buffer
    is a NumPy array, which is not copied, or else a path or a list of numbers.
    """

    engine: str
    """The name of its engine."""
    name: str
    path: Path | None
    search: Search
    """Where its files were found, and where more are looked for."""
    keywords: set[str]
    assigned: Mapping[str, object]
    """What was set through ``material[name] = value``, as it was given."""

    @property
    @abstractmethod
    def parameters(self) -> Mapping[str, Parameter]: ...

    @abstractmethod
    def __getitem__(self, name: str) -> object: ...

    @abstractmethod
    def __setitem__(self, name: str, value: object) -> None:
        """Raises ``Error``, listing the known names, if there is no such parameter."""

    def __contains__(self, name: str) -> bool:
        return name in self.parameters

    def __iter__(self) -> Iterator[str]:
        return iter(self.parameters)

    @abstractmethod
    def clone(self, name: str | None = None) -> Self:
        """A copy that starts with the current values, and is independent afterwards."""

    @property
    @abstractmethod
    def vertex_inputs(self) -> frozenset[str]:
        """The semantics of the attributes that affect the picture, such as ``COLOR0``."""

    @property
    @abstractmethod
    def reference(self) -> MaterialName:
        """The name that loads this material again, without its assigned values."""

    @property
    @abstractmethod
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Problems that the engine would log, but that do not stop it from drawing."""

    @abstractmethod
    def sources(self) -> Iterator[tuple[str, Unit]]:
        """A label and the source code for each program that is drawn."""

    def warnings_as_effect(self, materials: Sequence[Material]) -> tuple[Diagnostic, ...]:
        """Its ``warnings`` as an image effect of a scene that has these materials."""
        return self.warnings

    @property
    def reads_color_targets(self) -> bool:
        """Whether it is an effect that takes several colour targets from the scene's programs."""
        return False

    def find_resource(self, name: str) -> Path | None:
        """The file, or a cube's first, that its engine finds by a name that need not be a path."""
        return None

    @cached_property
    def color_space(self) -> ColorSpace | None:
        """That of its project, if it lies in one that says."""
        return self.search.configuration.color_space

    @cached_property
    def platform(self) -> PlatformName | None:
        """The one that its warnings, inputs and sources are for. A scene draws it for its own."""
        return self.search.configuration.platform

    def for_platform(self, platform: PlatformName | None) -> Self:
        """A clone, unless it has that platform or none is given."""
        if platform in (None, self.platform):
            return self
        clone = self.clone()
        clone.platform = platform
        return clone

    def for_renderer(self, index: int) -> Self:
        """Itself, or a clone for the renderer that has this index in its project's pipeline."""
        return self

    def with_variable(self, name: str) -> Self:
        """Itself, or a clone whose generated code has a variable that it otherwise leaves out."""
        return self

    def take_stand_ins(self) -> None:
        """Set what the project's configuration says that the game supplies."""
        configuration = self.search.configuration
        for name, value in configuration.supplied.items():
            with configuration.at("supplied", name):
                self.supply(name, value)

    def supply(self, name: str, value: object) -> None:
        """Set a texture or uniform as the game would. One that is not used has no effect."""
        if name in self.parameters:
            self[name] = value

    def is_texture(self, name: str) -> bool:
        parameter = self.parameters.get(name)
        return parameter is not None and parameter.kind == "texture"

    def takes_file(self, name: str) -> bool:
        parameter = self.parameters.get(name)
        return parameter is not None and parameter.kind in ("texture", "buffer")

    def configured(self, values: Mapping[str, object], keywords: Collection[str] = ()) -> Self:
        """The material with these values and keywords: a clone, unless there are none."""
        if not values and not keywords:
            return self
        clone = self.clone()
        clone.keywords.update(keywords)
        for name, value in values.items():
            clone[name] = value
        return clone


def distribute(
    values: Mapping[str, object], materials: Sequence[Material]
) -> list[dict[str, object]]:
    """For each material, the values that it has a parameter for.

    A name that no material has is given to all of them, so that setting it raises the usual error.
    """
    if len(materials) == 1 or not values:
        return [dict(values) for _ in materials]
    known = [material.parameters.keys() & values.keys() for material in materials]
    unknown = set(values).difference(*known)
    return [{name: values[name] for name in values if name in own | unknown} for own in known]
