"""What a user may ask for on top of a target, from the command line or from Python."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shaderun.configuration import Device, PipelineName
from shaderun.files import DISK, Files, Store
from shaderun.lookup import Search

SCENE_OPTIONS = (
    *("size", "time", "color_space", "platform", "samples", "color_target"),
    *("environment", "input"),
)
"""The settings of a scene that are options too."""


@dataclass(frozen=True)
class Options:
    """None leaves the choice to the scene file, or to the default scene of a bare material."""

    material: str | None = None
    values: Mapping[str, object] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    resources: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    allow: tuple[Path, ...] = ()
    ignore: tuple[str, ...] = ()
    """The codes of warnings to leave out."""
    pipeline: PipelineName | None = None
    mesh: Any = None
    rotation: tuple[float, float, float] | None = None
    vertex_colors: Any = None
    scene: Mapping[str, Any] = field(default_factory=dict)
    """The ``SCENE_OPTIONS`` that were given."""
    device: Device = "cpu"
    threads: int | None = None
    force: bool = False
    """Whether an output may replace a file that shaderun did not write."""
    time_limit: float | None = None
    """Seconds for each file or picture."""
    store: Store = DISK
    """Where the inputs are read from."""
    trees: tuple[Path, ...] = ()
    """The folders among a command's paths."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Options:
        """From a mapping of option names to values, in which None means not given."""
        chosen = {name: value for name, value in given.items() if value is not None}
        scene = {name: chosen.pop(name) for name in SCENE_OPTIONS if name in chosen}
        return cls(**chosen, scene=scene)

    def search(self, files: Files | None = None) -> Search:
        """Raises if a folder is missing. Without ``files``, it starts a new run."""
        searched = (*self.resources, *self.include_dirs)
        files = (files or Files(self.store)).opened_up(searched, self.allow)
        files.require((*searched, *self.allow))
        folders = tuple(self.resources), tuple(self.include_dirs)
        return Search(files, *folders, pipeline=self.pipeline, trees=self.trees)

    def as_arguments(self) -> list[str]:
        """The command-line options that ask for the same scene."""
        given = {"material": self.material, "mesh": self.mesh, "vertex_colors": self.vertex_colors}
        given["pipeline"] = self.pipeline
        pairs: list[tuple[str, Any]] = [("set", f"{name}={x}") for name, x in self.values.items()]
        pairs += [("keyword", each) for each in self.keywords]
        pairs += [("resources", each) for each in self.resources]
        pairs += [("include-dir", each) for each in self.include_dirs]
        pairs += [("allow", each) for each in self.allow]
        pairs += [("ignore", each) for each in self.ignore]
        pairs += [pair for pair in {**given, **self.scene}.items() if pair[1] is not None]
        words = []
        for name, value in pairs:
            text = "{}x{}".format(*value) if name == "size" else str(value)
            words += [f"--{name.replace('_', '-')}", text]
        return words + (["--rotation={},{},{}".format(*self.rotation)] if self.rotation else [])


OPTION_NAMES = (*(name for name in Options.__annotations__ if name != "scene"), *SCENE_OPTIONS)
COMMAND_OPTIONS = ("force", "time_limit", "store", "trees")
"""The options that only commands take, and Python's functions do not."""
