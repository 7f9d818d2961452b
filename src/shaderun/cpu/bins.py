"""Allocates the memory for a job's vertex streams and tile lists.

The size is not known until the triangles have been clipped and binned, so it starts as an estimate.
A job that runs out stops before it draws any tile, and is run again with more.
"""

from __future__ import annotations

from shaderun.cpu import layout
from shaderun.cpu.buffers import Buffer, Buffers
from shaderun.cpu.jobs import DrawTable
from shaderun.cpu.layout import CHUNK, CHUNKS_PER_CLAIM, VERTEX_SIZE, Job, Status
from shaderun.diagnostics import limit_exceeded

MAX_VERTICES = 1 << 25
MAX_ENTRIES = 1 << layout.ENTRY_BITS
"""The most entries in a job's tile lists. A triangle has one for each tile that it may touch."""

_SPARE_VERTICES = 4096
_CLAIM_SIZE = CHUNKS_PER_CLAIM * CHUNK * layout.ENTRY_SIZE
_LINE = 64 // VERTEX_SIZE


class Bins:
    def __init__(self, buffers: Buffers, job: Job, table: DrawTable) -> None:
        self._buffers = buffers
        self._streams = layout.FIRST_VARYING_STREAM + table.varying_streams
        self._vertices = table.vertices + 4 * table.widened_primitives + _SPARE_VERTICES
        chunks = 2 * (table.primitives // CHUNK + job.parts * job.tiles)
        self._claims = chunks // CHUNKS_PER_CLAIM + job.parts + 1

    def attach(self, job: Job) -> list[Buffer]:
        """Point the job at its buffers. If an earlier job enlarged them, it uses all the room."""
        if self._vertices > MAX_VERTICES:
            raise limit_exceeded("the number of vertices in a draw, after clipping", MAX_VERTICES)
        most_claims = MAX_ENTRIES // (CHUNKS_PER_CLAIM * CHUNK)
        vertices = self._buffers.get("vertices", self._streams * self._vertices * VERTEX_SIZE)
        entries = self._buffers.get("entries", min(self._claims, most_claims) * _CLAIM_SIZE)
        room = min(len(vertices.data) // self._streams // VERTEX_SIZE, MAX_VERTICES)
        # An odd number of cache lines makes the streams fall into different cache sets.
        job.vertex_capacity = (room // _LINE - 1 | 1) * _LINE
        job.chunk_capacity = min(len(entries.data) // _CLAIM_SIZE, most_claims) * CHUNKS_PER_CLAIM
        links = self._buffers.get("links", 4 * job.chunk_capacity)
        lists = self._buffers.get("lists", job.parts * (job.tiles + 1) * layout.LIST_SIZE)
        job.vertices, job.stream_size = vertices.address, job.vertex_capacity * VERTEX_SIZE
        job.entries, job.links, job.lists = entries.address, links.address, lists.address
        job.next_vertex = job.vertex_count
        return [vertices, entries, links, lists]

    def grow(self, job: Job) -> None:
        """Make room for what this job ran out of."""
        if job.status == Status.OUT_OF_VERTICES:
            self._vertices = job.vertex_capacity + 4 * (job.vertex_capacity - job.vertex_count)
        elif job.chunk_capacity * CHUNK < MAX_ENTRIES:
            self._claims = 4 * job.chunk_capacity // CHUNKS_PER_CLAIM
        else:
            quantity = f"the overlap of triangles with the picture's {layout.TILE}-pixel tiles"
            raise limit_exceeded(quantity, MAX_ENTRIES, None, "draw fewer large triangles")
