"""What the rest of shaderun knows of an engine.

An engine is a package that provides the members of ``Engine``. It exports them lazily, so that
checking a file does not import what drawing needs.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from shaderun.configuration import PlatformName
from shaderun.diagnostics import Diagnostic
from shaderun.lookup import Search

if TYPE_CHECKING:
    from shaderun.assets import Mesh
    from shaderun.engine.arrangement import Arrangement
    from shaderun.engine.dependencies import Dependencies
    from shaderun.engine.editing import Editor
    from shaderun.engine.inspection import FileSummary
    from shaderun.files import Files
    from shaderun.rendering import DrawFrame, Renderer
    from shaderun.scene import Material

Purpose = Literal["object", "effect", "skybox"]
Variants = Literal["used", "pairs", "all"]
MaterialKeywords = tuple[tuple[str, ...], ...]
"""The keywords of each of some materials."""
EngineVersion = tuple[int, ...]


def read_version(written: object) -> EngineVersion:
    """Raises ``ValueError`` with what was expected. A float will not do, since 1.10 is not 1.1."""
    text = str(written) if isinstance(written, str | int) else ""
    if not re.fullmatch(r"(1\.[0-9]{1,2}|1[3-9]|[2-9][0-9])(\.[0-9]{1,3}){0,2}", text):
        raise ValueError("a version such as '1.12' or '14'")
    return tuple(map(int, text.split(".")))


class EngineInfo(NamedTuple):
    """What is known of an engine without loading it. Suffixes are in lower case."""

    name: str
    left_handed: bool
    """Y is up in every engine. A left-handed one negates the X of a mesh when it imports it."""
    material_suffixes: tuple[str, ...]
    searched_suffixes: tuple[str, ...]
    """The files that ``check`` finds in a folder."""
    other_suffixes: tuple[str, ...]
    """Further files that ``check`` accepts when they are named."""
    name_prefix: str
    """Goes before the name of a material that the engine finds without being given a file."""
    mesh_suffixes: tuple[str, ...] = ()
    """Meshes that name their own materials, and are found among the engine's resources."""
    prefab_suffixes: tuple[str, ...] = ()
    """Files of objects with their materials, which a gallery draws too."""
    level_suffixes: tuple[str, ...] = ()
    """The engine's own scenes, which have lights and a camera as well."""
    model_suffixes: tuple[str, ...] = ()
    """Meshes that it imports as prefabs."""
    has_scripts: bool = False
    """Whether a file may hold several materials."""
    has_specular_color: bool = False
    """Whether a light makes highlights only with a ``specular`` colour."""
    generated_folders: Mapping[str, tuple[str, ...]] = {}
    """A folder that marks a project's root, and the folders beside it that the editor generates."""
    sidecar_suffixes: tuple[str, ...] = ()
    """What is added to a file's name for the file that holds its import settings."""

    @property
    def arranged_suffixes(self) -> tuple[str, ...]:
        return self.prefab_suffixes + self.level_suffixes + self.model_suffixes


class CheckOptions(NamedTuple):
    """Without ``platforms``, they are Direct3D 11 and those that a shader names.

    With ``materials``, only the variants of those keywords are checked, as a ``Link`` asks.
    With ``cores``, a long check is handed back as a ``Remainder`` that suits so many.
    """

    platforms: tuple[PlatformName, ...] = ()
    variants: Variants = "pairs"
    stereo: bool = False
    materials: MaterialKeywords = ()
    cores: int | None = None
    ogre_version: EngineVersion | None = None


USUAL_CHECK = CheckOptions()


class Link(NamedTuple):
    """Another file that must be checked: as usual, or in the variants of ``materials``."""

    path: Path
    materials: MaterialKeywords = ()


class CheckResult(NamedTuple):
    """What was found in ``tried`` of the ``possible`` variants."""

    diagnostics: Sequence[Diagnostic]
    tried: int = 0
    possible: int = 0
    links: tuple[Link, ...] = ()
    remainder: Remainder | None = None


class Remainder(NamedTuple):
    """Work that other processes can share, so all of it can be pickled.

    ``join`` takes the results of the ``parts``, or of some of them if the run was cut short.
    """

    parts: Sequence[Callable[[Search], Any]]
    join: Callable[[Search, Sequence[Any]], CheckResult]


class SceneHints(NamedTuple):
    """What the default scene has to supply for a material to show what it does."""

    purpose: Purpose = "object"
    patterns: Mapping[str, str] = {}
    """A built-in image for each texture that would show nothing if it were left empty."""
    wall: Material | None = None
    """The material of a wall to put behind an object that shows what lies behind it."""
    stage: Path | None = None
    """A scene file for an image effect to work on."""
    is_flat: bool = False
    """Whether an object should be a quad, as a sprite is, rather than a sphere."""
    settings: Mapping[str, object] = {}
    """Values for the scene's own settings, such as ``hdr``, that the material's project has."""
    restage: Callable[[Material], Material] = lambda material: material
    """Gives the counterpart of one of the stage's materials that can be drawn with this one."""
    effects: Sequence[Material] = ()
    """The image effects whose textures the material reads."""


class Catalog(Protocol):
    """Finds an engine's materials and meshes by name."""

    def names_in(self, path: Path) -> list[str]:
        """The names of a file's materials."""

    def passed_over(self, path: Path) -> list[tuple[str, Diagnostic]]:
        """The name of each part of a file that the engine does not understand, with the reason."""

    def material(self, path: Path | None, name: str | None) -> Material:
        """A file's only material, one of a file's by name, or one that is found by name alone."""

    def mesh(self, name: str, material: Material | None) -> Mesh:
        """A mesh whose name is not a path, to be drawn with ``material``."""

    def materials_for(self, mesh: Mesh) -> tuple[Material, ...]:
        """What a mesh is drawn with when no material is given."""

    def arrangement(self, path: Path, material: Material | None) -> Arrangement | None:
        """What a prefab, a level or a model holds, perhaps all with one ``material``.

        It is None for a model that is no more than its mesh.
        """


class Engine(Hashable, Protocol):
    @property
    def INFO(self) -> EngineInfo: ...  # noqa: N802 (A package's constant.)

    @property
    def Catalog(self) -> Callable[[Search], Catalog]: ...  # noqa: N802 (A package's class.)

    @property
    def Renderer(self) -> Callable[[DrawFrame], Renderer]: ...  # noqa: N802

    @property
    def Dependencies(self) -> Callable[[Files], Dependencies]: ...  # noqa: N802

    @property
    def Editor(self) -> Callable[[Search], Editor]: ...  # noqa: N802

    def check_file(
        self, search: Search, path: Path, name: str | None, options: CheckOptions = USUAL_CHECK
    ) -> CheckResult:
        """The problems of a file, or of its material of this name. Shaders must need no NumPy."""

    def summarize(self, search: Search, path: Path, name: str | None) -> FileSummary:
        """What a file declares, or what its material of this name does."""

    def scene_hints(self, material: Material, purpose: Purpose | None) -> SceneHints:
        """``purpose`` is what the user has asked for. Without one, the engine guesses."""
