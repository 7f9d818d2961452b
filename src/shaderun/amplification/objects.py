"""Takes one object of a draw through its stages."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from shaderun import ir
from shaderun.amplification import kernels, tables
from shaderun.amplification.assembly import Indices, assemble
from shaderun.amplification.chain import Link
from shaderun.amplification.limits import require_few_vertices
from shaderun.amplification.results import joined_strips, possible_primitives, tessellated
from shaderun.amplification.tables import Table
from shaderun.ir.primitives import GeometryLayout, HullLayout
from shaderun.pipeline import Buffer, Dispatch, Geometry, Shading

Item = TypeVar("Item")

_derived: WeakKeyDictionary[Geometry, dict[Hashable, Any]] = WeakKeyDictionary()
"""What is made from a mesh alone, for as long as it lives."""


@dataclass(frozen=True, eq=False)
class StageRun:
    """One stage's dispatch. ``work`` has a row for each primitive, point or vertex."""

    link: Link
    dispatch: Dispatch
    work: Indices
    source: Buffer
    output: Buffer
    strips: Buffer
    """What goes in ``kernels.STRIPS``."""

    @property
    def threads(self) -> int:
        """With the spare ones."""
        return self.dispatch.groups[0] * kernels.GROUP_SIZE


class Amplified(NamedTuple):
    """The primitives to rasterize. Their vertices are in the last run's output."""

    geometry: Geometry
    runs: list[StageRun]
    pending: list[Dispatch]
    """Those that must still run before the draw."""


Progress = Generator[list[Dispatch], None, Amplified | None]
"""Yields dispatches whenever it needs their results. Ends with None if there is nothing to draw."""


def amplify_object(
    geometry: Geometry, links: tuple[Link, ...], stages: list[Shading], in_frame: bool
) -> Progress:
    """``stages`` has the object's data for each link, with one row of uniforms."""
    runs: list[StageRun] = []
    first, last = links[1].program.layout, links[-1].program.layout
    assert first

    def add(work: _Work, is_scratch: bool, instances: int = 1, slots: int = 1) -> StageRun:
        link, shading = links[len(runs)], stages[len(runs)]
        source = runs[-1].output if runs else _of_mesh(geometry, _attributes, link.source)
        runs.append(_stage_run(link, shading, work, source, instances, slots, is_scratch))
        return runs[-1]

    work = _of_mesh(geometry, _primitives, first)
    if not len(work.rows):
        return None
    vertices = _of_mesh(geometry, _vertex_numbers)
    if isinstance(first, HullLayout):
        # The tessellator reads the factors, so these two never run in the frame.
        vertex, hull = add(vertices, is_scratch=False), add(work, is_scratch=False)
        yield [vertex.dispatch, hull.dispatch]
        patches = tessellated(_factors(hull, first), work.rows[:, -1], first)
        if patches is None:
            return None
        vertices = _Work.of(patches.points)
        if isinstance(last, GeometryLayout):
            work = _Work.of(patches.primitives(last.input_points))
    pending = [add(vertices, in_frame).dispatch]
    if isinstance(last, GeometryLayout):
        pending.append(add(work, in_frame, last.instances, last.most_vertices).dispatch)
    if not in_frame:
        yield pending
        pending = []
    if not isinstance(last, GeometryLayout):
        assert patches
        return Amplified(patches.geometry, runs, pending)
    strips = _strips(runs[-1], last, in_frame)
    return Amplified(strips, runs, pending) if strips else None


class _Work(NamedTuple):
    rows: Indices
    buffer: Buffer

    @classmethod
    def of(cls, rows: Indices) -> _Work:
        return cls(rows, Buffer(rows.ravel(), contents="constant"))


def _stage_run(
    link: Link,
    shading: Shading,
    work: _Work,
    source: Buffer,
    instances: int,
    slots: int,
    is_scratch: bool,
) -> StageRun:
    """Each row of the work has ``instances`` threads, and each thread outputs ``slots`` items."""
    require_few_vertices(len(work.rows) * instances * slots)
    groups = -(-len(work.rows) * instances // kernels.GROUP_SIZE)
    items = groups * kernels.GROUP_SIZE * slots
    output = link.output.allocate(items, is_scratch)
    strips = tables.zeros(items * (link.program.stage is ir.Stage.GEOMETRY), is_scratch)
    added = {
        tables.READ.name: source,
        tables.WRITTEN.name: output,
        kernels.WORK: work.buffer,
        kernels.STRIPS.name: strips,
    }
    dispatch = Dispatch(shading.with_program(link.kernel, added), (groups, 1, 1))
    return StageRun(link, dispatch, work.rows, source, output, strips)


def _factors(hull: StageRun, layout: HullLayout) -> Indices:
    columns = [hull.link.output.column(hull.output, port) for port in layout.domain.factor_ports]
    return np.column_stack(columns)[: len(hull.work)]


def _strips(run: StageRun, layout: GeometryLayout, in_frame: bool) -> Geometry | None:
    threads = len(run.work) * layout.instances
    if in_frame:
        return possible_primitives(threads, layout)
    return joined_strips(run.strips.words.reshape(-1, run.threads), threads, layout.topology)


def _of_mesh(geometry: Geometry, make: Callable[..., Item], *arguments: Hashable) -> Item:
    known, key = _derived.setdefault(geometry, {}), (make, *arguments)
    if key not in known:
        known[key] = make(geometry, *arguments)
    item: Item = known[key]
    return item


def _primitives(geometry: Geometry, layout: GeometryLayout | HullLayout) -> _Work:
    return _Work.of(assemble(geometry, layout))


def _vertex_numbers(geometry: Geometry) -> _Work:
    return _Work.of(np.arange(geometry.vertex_count, dtype=np.uint32)[:, None])


def _attributes(geometry: Geometry, table: Table) -> Buffer:
    buffer = table.allocate(geometry.vertex_count)
    for port in table.ports:
        table.column(buffer, port).view(np.float32)[:] = _attribute(geometry, port)
    return replace(buffer, contents="constant")


def _attribute(geometry: Geometry, port: ir.Port) -> Any:
    values = geometry.attributes.get(port.semantic)
    if values is None or port.component >= values.shape[1]:
        return port.component == 3
    return values[:, port.component]
