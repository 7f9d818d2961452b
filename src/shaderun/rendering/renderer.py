"""The object that builds frames, and caches what later frames can use again."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from shaderun.pipeline import Frame, Pixels, emulate_system_values
from shaderun.pipeline.color_targets import showing_color_target
from shaderun.rendering.batch_cache import BatchCache
from shaderun.rendering.geometry import GeometryCache, MeshConventions
from shaderun.scene import Camera, SceneDescription

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

DrawFrame = Callable[[Frame], Pixels]

_FRAMES_KEPT = 4


class Renderer(ABC):
    """Scenes and threads can share one, since each cached value is keyed by all of its inputs.

    ``draw`` is a back end, for the pictures that have to be baked before a frame can be built.
    """

    def __init__(self, conventions: MeshConventions, draw: DrawFrame) -> None:
        self.geometry = GeometryCache(conventions)
        self.batches = BatchCache()
        self._draw = draw
        self._constants: dict[Hashable, Any] = {}
        self._newer: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}
        self._frames = 0

    def build_frame(self, scene: SceneDescription, camera: Camera, trace: bool = False) -> Frame:
        """Later changes to the scene leave the frame as it is. ``trace`` is for the debugger."""
        self._frames += 1
        if self._frames % _FRAMES_KEPT == 0:
            self._older, self._newer = self._newer, {}
        with np.errstate(all="ignore"):  # An infinite position gives NaN, which is not drawn.
            frame = self._build(scene, camera, trace)
        if scene.color_target:
            frame = showing_color_target(frame, scene.color_target)
        return emulate_system_values(frame)

    def bake(self, frame: Frame) -> Pixels:
        return self._draw(emulate_system_values(frame))

    def recent(self, make: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """``make(*arguments)``, which is kept for as long as one of the last few frames used it."""
        key = make, arguments
        result: Result | None = self._newer.get(key)
        if result is None:
            result = self._older.get(key)
            result = self._newer[key] = make(*arguments) if result is None else result
        return result

    def constant(self, make: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """``make(*arguments)``, which is kept for good. The arguments must have few values."""
        key = make, arguments
        if key not in self._constants:
            self._constants[key] = make(*arguments)
        result: Result = self._constants[key]
        return result

    @abstractmethod
    def _build(self, scene: SceneDescription, camera: Camera, trace: bool) -> Frame: ...
