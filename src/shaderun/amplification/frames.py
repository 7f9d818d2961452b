"""Replaces each draw that has geometry or tessellation stages with draws that have none."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from shaderun.amplification.chain import link_stages
from shaderun.amplification.limits import require_little_memory
from shaderun.amplification.objects import Amplified, Progress, StageRun, amplify_object
from shaderun.amplification.polygon_modes import in_polygon_mode
from shaderun.amplification.tables import READ
from shaderun.diagnostics import Error
from shaderun.pipeline import Buffer, Dispatch, Draw, Frame, Pass, Shading, Step
from shaderun.pipeline.system_values import with_system_values

RunSteps = Callable[[Sequence[Step]], None]
"""A back end's ``run``."""

_OBJECTS_AT_ONCE = 64


class Amplifier:
    """With ``keeps_runs``, ``runs`` has the stages behind each new draw, for the debugger."""

    def __init__(
        self, frame: Frame, run: RunSteps, keeps_runs: bool = False, in_frame: bool = False
    ) -> None:
        self.runs: dict[Draw, list[StageRun]] = {}
        self.earlier: dict[Draw, list[Step]] = {}
        """The steps whose results those stages may read."""
        self._frame, self._run, self._keeps_runs = frame, run, keeps_runs
        self._in_frame = in_frame
        self._steps: list[Step] = []
        self._bytes = 0

    def amplified_frame(self) -> Frame:
        for step in self._frame.steps:
            if isinstance(step, Pass):
                draws = (x for each in step.draws for x in self._draws(each))
                step = replace(step, draws=tuple(draws))
            self._steps.append(step)
        return replace(self._frame, steps=tuple(self._steps))

    def _draws(self, draw: Draw) -> Iterator[Draw]:
        if not draw.stages:
            yield draw
            return
        try:
            yield from self._amplified_draws(draw)
        except Error as failure:
            note = f"in drawing {draw.label}"
            noted = (replace(each, notes=(*each.notes, note)) for each in failure.diagnostics)
            raise Error(*noted) from None

    def _amplified_draws(self, draw: Draw) -> Iterator[Draw]:
        stages, geometry = (draw.vertex, *draw.stages), draw.geometry
        programs = tuple(each.program for each in stages)
        in_frame = self._in_frame and draw.polygon_mode == "solid"
        chain = link_stages(
            programs, draw.fragment.program, geometry.vertices_per_primitive, in_frame
        )
        written = self._frame.written
        looks_back = any(x.target_textures or not written.isdisjoint(x.buffers) for x in stages)
        earlier = list(self._steps) if looks_back else []
        for first in range(0, len(draw.objects), _OBJECTS_AT_ONCE):
            rows = range(len(draw.objects))[first : first + _OBJECTS_AT_ONCE]
            started = [
                amplify_object(geometry, chain.links, [x.of_object(row) for x in stages], in_frame)
                for row in rows
            ]
            for row, result in sorted(self._finish(dict(zip(rows, started, strict=True)), earlier)):
                last = result.runs[-1]
                self._bytes += last.output.words.nbytes
                require_little_memory(self._bytes)
                self._steps += result.pending
                buffers = tuple(
                    last.output if x == READ else last.strips for x in chain.fetching.buffers
                )
                plain = replace(
                    draw,
                    geometry=in_polygon_mode(result, draw),
                    vertex=Shading(chain.fetching, np.zeros((1, 0), np.uint32), (), buffers),
                    stages=(),
                    fragment=draw.fragment.of_object(row),
                    objects=draw.objects[row : row + 1],
                )
                plain = with_system_values(plain)
                if self._keeps_runs:
                    self.runs[plain], self.earlier[plain] = result.runs, earlier
                yield plain

    def _finish(
        self, objects: dict[int, Progress], earlier: list[Step]
    ) -> Iterator[tuple[int, Amplified]]:
        """Runs the objects side by side, so that the back end is called once for each phase."""
        while objects:
            dispatches: list[Dispatch] = []
            for row, progress in list(objects.items()):
                try:
                    dispatches += next(progress)
                except StopIteration as end:
                    del objects[row]
                    if end.value:
                        yield row, end.value
            if dispatches:
                self._run(self._on_copies([*earlier, *dispatches]) if earlier else dispatches)

    def _on_copies(self, steps: list[Step]) -> list[Step]:
        """Running the earlier steps again must leave the frame's buffers as they are."""
        copies: dict[Buffer, Buffer] = {
            each: replace(each, words=each.words.copy()) for each in self._frame.written
        }

        def rebound(shading: Shading) -> Shading:
            return replace(shading, buffers=tuple(copies.get(x, x) for x in shading.buffers))

        frame = replace(self._frame, steps=tuple(steps)).map_draws(
            lambda draw: replace(draw, vertex=rebound(draw.vertex), fragment=rebound(draw.fragment))
        )
        return [
            replace(step, shading=rebound(step.shading)) if isinstance(step, Dispatch) else step
            for step in frame.steps
        ]
