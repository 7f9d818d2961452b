"""What a project's settings for its render pipeline mean outside that pipeline's own renderer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from shaderun.configuration import ColorSpace
from shaderun.diagnostics import Diagnostic
from shaderun.files import Files
from shaderun.unity.project import Project
from shaderun.unity.shader.passes import Pass, Role


@dataclass(frozen=True)
class PipelineSettings:
    """A pipeline with an asset extends this. ``path`` is that asset, if the project has one."""

    path: Path | None = None
    color_space: ColorSpace | None = None
    """That of a shader whose project does not say."""
    hdr: bool = False
    multisamples: bool = False
    keywords: frozenset[str] = frozenset()
    """They are enabled for each of the project's materials."""

    @property
    def scene_options(self) -> dict[str, object]:
        """What they amount to among the fields of a scene."""
        return {"hdr": self.hdr, "samples": 4 if self.multisamples else 1}

    def for_renderer(self, index: int, project: Project, files: Files) -> PipelineSettings:
        """The settings for a camera that chooses the asset's renderer of this index."""
        return self

    def color_passes(self, passes: Sequence[Pass]) -> list[Pass]:
        """Those that draw colour, in order. Vertex-lit ones are for shaders with no base pass."""
        skipped = Role.VERTEX_LIT if any(each.role is Role.BASE for each in passes) else None
        return [each for each in passes if each.role.draws_color and each.role != skipped]

    def warnings(self, textures: Collection[str]) -> Iterator[Diagnostic]:
        """How Unity's picture would differ, for a material that reads these textures."""
        yield from ()
