"""The memory that Python and the generated code share.

Shaded vertices are kept in *streams*: arrays with four floats for each vertex. The target is cut
into *tiles*, a tile into 4x4 *blocks* in row order, and a block into four 2x2 *quads*, so that a
block fills one vector and a quad is four neighbouring lanes. A tile's storage is a stack of
*layers*, each with one word for every pixel. A running program keeps values in *spill slots*,
each with one word for every pixel or vertex of a batch.
"""

from __future__ import annotations

import math
from ctypes import Structure, c_float, c_int32, c_int64, c_void_p, sizeof
from enum import IntEnum

from shaderun import ir

LANES = 16
WIDE_LANES = 32
"""Programs with divergent loops run this many lanes at once, to hide the latency of arithmetic."""
BATCH = 256
"""Pixels or vertices that go through each step of a program before the next step starts."""
SPILL_SLOT_SIZE = 4 * BATCH + 64
"""In bytes. The extra cache line makes neighbouring slots fall into different cache sets."""

TILE_SHIFT = 6
TILE = 1 << TILE_SHIFT
BLOCKS_ACROSS = TILE // 4
TILE_LAYER = 4 * TILE * TILE
"""The size of a layer in bytes."""

SUBPIXEL_BITS = 8
SUBPIXELS = 1 << SUBPIXEL_BITS
GUARD_BAND = 16384
"""How far from the target's centre, in pixels, a vertex may lie without being clipped."""
SAMPLE_OFFSETS = {1: ((0, 0),), 4: ((-32, -96), (96, -32), (-96, 32), (32, 96))}
"""Direct3D's standard pattern, in subpixels from the pixel's centre."""

SCREEN_STREAM, CLIP_STREAM, FIRST_VARYING_STREAM = range(3)
"""For a vertex that clipping made, the clip stream holds the numbers of the original vertices."""
VERTEX_SIZE = 16
VERTICES_PER_TASK = 2048
CLIPPED_VERTICES = 16
"""The most vertices that clipping makes of one primitive."""

TRIPLE_SIZE = 12
"""A primitive's three indices."""
ENTRY_SIZE = 16
"""A triangle in a tile's list: the byte offsets of three vertices, clockwise, and its instance."""
BACK_FACING = 1 << 31
"""Set in the instance word of an entry."""
CHUNK = LANES
"""A tile's list is a linked list of chunks, each of this many entries."""
CHUNKS_PER_CLAIM = 16
LIST_SIZE = 8
"""A list is the number of its first chunk, then that of its next free entry. Both start as 0."""
ENTRY_BITS = 24
MAX_SEGMENTS = 127
"""A sample of the visibility buffer holds an entry's number in its low ``ENTRY_BITS``, and a
segment's number above. A segment is a run of entries that belong to one instance."""

QUADS_BEFORE_SHADING = 256
QUAD_PADDING = WIDE_LANES // 4
QUAD_CAPACITY = CHUNK * TILE * TILE // 4 + QUADS_BEFORE_SHADING + 2 * LANES
COVERAGE_SHIFT = 16
"""A quad's header has its number in the tile and, from this bit, four coverage bits a sample."""

MAX_SAMPLES = 4
MAX_COLOR_WORDS = 4


def tile_offsets(samples: int) -> tuple[int, int, int]:
    """Where depth, stencil and colour start in a tile's storage. Each sample has its own layers."""
    return 0, samples * TILE_LAYER, 2 * samples * TILE_LAYER


def tile_size(samples: int, color_words: int) -> int:
    return (2 + color_words) * samples * TILE_LAYER


def batch_lanes(program: ir.Program) -> int:
    """A group whose threads cooperate is one batch, so that they reach each step together."""
    return -(-math.prod(program.group_size) // LANES) * LANES if program.cooperates else BATCH


class Status(IntEnum):
    RUNNING = 0
    OUT_OF_VERTICES = 1
    OUT_OF_ENTRIES = 2
    VERTEX_LOOP = 3
    FRAGMENT_LOOP = 4
    COMPUTE_LOOP = 5
    CANCELLED = 6


class Progress(IntEnum):
    """Why the scheduler returned to Python."""

    DONE = 0
    WORKING = 1
    WAITING = 2
    """For other threads to finish their tasks."""


class Topology(IntEnum):
    TRIANGLES = 0
    LINES = 1
    POINTS = 2


class ShadingOrder(IntEnum):
    """When a draw's pixels are shaded."""

    NEVER = 0
    DEFERRED = 1
    """After later draws have had the chance to hide them."""
    IMMEDIATE = 2


LOG_WORDS = 1 << 22
EVENT_HEADER = 4
"""Words before an event's data: the instance, the subject, the event, and the data's length."""
MAX_EVENT_WORDS = 256
FRAGMENT_SUBJECT = 1 << 30
"""An event's subject is a vertex's number in its mesh, or this plus a fragment's entry number."""


class Event(IntEnum):
    INPUTS = 0
    OUTPUTS = 1
    PRIMITIVE = 2
    """The three vertices' numbers in their mesh, and whether the triangle faces away."""
    SAMPLE = 3
    """Its number; whether it passed discard, stencil and depth; its depth and the stored one;
    and the colour before and after."""
    FIRST_TRACE = 4


class QuadList(Structure):
    """Quads that wait to be shaded: the entry that covers each, and its header."""

    _fields_ = (("entries", c_int32 * QUAD_CAPACITY), ("headers", c_int32 * QUAD_CAPACITY))


class Worker(Structure):
    """One thread's memory. The spill slots of the running program follow it."""

    _fields_ = (
        ("own_storage", c_int32 * (tile_size(MAX_SAMPLES, MAX_COLOR_WORDS) // 4)),
        ("visibility", c_int32 * (MAX_SAMPLES * TILE * TILE)),  # All zero between tiles.
        ("quads", QuadList),
        ("selected_quads", QuadList),
        ("segment_instances", c_int32 * (MAX_SEGMENTS + 1)),
        ("storage", c_void_p),
        ("x", c_int32),
        ("y", c_int32),
        ("quad_count", c_int32),
    )


WORKER_SIZE = -(-sizeof(Worker) // 64) * 64


class Image(Structure):
    """A destination for rows of pixels. Nothing is written if the address is null."""

    _fields_ = (("address", c_void_p), ("pitch", c_int64))


class Counters(Structure):
    """A task counter for each phase of a job, padded to avoid false sharing."""

    _fields_ = (
        ("vertex_tasks", c_int32),
        ("parts", c_int32),
        ("tiles", c_int32),
        ("compute_tasks", c_int32),
        ("padding", c_int32 * 28),
    )


class Job(Structure):
    """Draws to one target. Its tasks are runs of vertices, then of primitives, then tiles.

    A dispatch is a job too. It has its own record, and uses the fields from the debugger's on.
    A helper may arrive after the last task, when only the job and its counters still exist. So a
    scheduler follows no other pointer until it has taken a task.
    """

    _fields_ = (
        ("dispatch", c_void_p),
        ("compute_tasks", c_int32),
        ("draws", c_void_p),
        ("draw_count", c_int32),
        ("vertex_count", c_int32),
        ("vertex_tasks", c_int32),
        ("primitive_count", c_int32),
        ("primitives_per_part", c_int32),
        ("parts", c_int32),
        ("tiles", c_int32),
        ("tiles_across", c_int32),
        ("width", c_int32),
        ("height", c_int32),
        # Working memory
        ("vertices", c_void_p),
        ("stream_size", c_int64),
        ("entries", c_void_p),
        ("links", c_void_p),  # The chunk that follows each chunk.
        ("lists", c_void_p),  # For each part and tile: the first chunk, and the next free entry.
        ("vertex_capacity", c_int32),
        ("chunk_capacity", c_int32),
        # The target
        ("begin_tile", c_void_p),
        ("finish_tile", c_void_p),
        ("storage", c_void_p),  # Tiles that a later job continues; null if there are none.
        ("clears", c_int32),
        ("uses_stencil", c_int32),
        ("clear_color", c_float * 4),
        ("clear_depth", c_float),
        ("clear_stencil", c_int32),
        ("opaque", c_int32),
        ("picture", Image),
        ("color_texture", Image),
        ("depth_texture", Image),
        ("tile_versions", c_void_p),  # For each tile, the version of the last job that drew in it.
        ("version", c_int32),
        ("exported_version", c_int32),  # The three images have every tile up to this version.
        # The debugger
        ("log", c_void_p),
        ("probe_x", c_int32),
        ("probe_y", c_int32),
        # Threads
        ("threads", c_int32),
        ("counters", c_void_p),  # The tasks taken from each thread's share, then those finished.
        ("status", c_int32),
        ("padding", c_int32 * 32),  # What follows changes often, so it has its own cache line.
        ("next_vertex", c_int32),
        ("next_chunk", c_int32),
        ("log_size", c_int32),
        ("log_is_cut", c_int32),
        ("failed_loop", c_int64),  # The instance in the high half, the loop's number in the low.
    )


class Mailbox(Structure):
    """How a helper thread gets its jobs. Python fills it in only while ``is_busy`` is clear."""

    _fields_ = (
        ("number", c_int32),
        ("lock", c_void_p),  # Python releases it once for each job.
        ("acquire_lock", c_void_p),
        ("job", c_void_p),
        ("scheduler", c_void_p),
        ("memory", c_void_p),
        ("is_busy", c_int32),
        ("has_begun", c_int32),  # Whether the helper has woken for this job.
    )


class StageBindings(Structure):
    """What one program of a draw or dispatch reads and writes."""

    _fields_ = (
        ("uniforms", c_void_p),
        ("uniform_stride", c_int64),
        ("textures", c_void_p),
        ("buffers", c_void_p),
    )


class DispatchRecord(Structure):
    """Batches are numbered through all layers of groups, and a task is a run of them."""

    _fields_ = (
        ("groups_across", c_int32),
        ("groups_down", c_int32),
        ("lanes_per_layer", c_int32),
        ("batches_per_layer", c_int32),
        ("batches", c_int32),
        ("batches_per_task", c_int32),
        ("watched_layer", c_int32),  # For the debugger.
        ("watched_lane", c_int32),
        ("buffer_stride", c_int64),  # From one task's buffer records to the next's, in bytes.
        ("bindings", StageBindings),
    )


class BufferRecord(Structure):
    """Loads read ``source``, which is ``words`` or a copy of it. Sizes count elements."""

    _fields_ = (
        ("words", c_void_p),
        ("source", c_void_p),
        ("count", c_int32),
        ("width", c_int32),
        ("height", c_int32),
        ("depth", c_int32),
    )


class DrawRecord(Structure):
    """Instances, vertices and primitives are numbered through the whole job."""

    _fields_ = (
        ("shade_vertices", c_void_p),
        ("rasterize", c_void_p),
        ("shade_quads", c_void_p),
        ("order", c_int32),
        ("smooth_streams", c_int32),
        ("varying_streams", c_int32),  # Those after the smooth ones are flat.
        ("keeps_clockwise", c_int32),
        ("keeps_counterclockwise", c_int32),
        ("front_clockwise", c_int32),
        ("clips_depth", c_int32),
        ("left", c_int32),  # The scissor rectangle, with inclusive bounds.
        ("right", c_int32),
        ("top", c_int32),
        ("bottom", c_int32),
        ("depth_bias", c_float),
        ("slope_bias", c_float),
        ("stencil_reference", c_int32),
        ("stencil_read_mask", c_int32),
        ("stencil_write_mask", c_int32),
        ("point_size", c_float),
        ("topology", c_int32),
        ("vertices_each", c_int32),
        ("primitives_each", c_int32),
        ("attributes", c_void_p),  # An address for each input of the vertex program.
        ("indices", c_void_p),  # Three for each primitive, whatever the topology.
        ("watched_vertices", c_void_p),  # For the debugger: each vertex's number, or -1.
        ("first_instance", c_int32),
        ("first_vertex", c_int32),
        ("first_primitive", c_int32),
        ("vertex", StageBindings),
        ("fragment", StageBindings),
    )


class TextureRecord(Structure):
    """A texture, and the routine that reads it in one way. ``sampling.atlas`` has the layout."""

    _fields_ = (
        ("read", c_void_p),
        ("texels", c_void_p),
        ("width", c_int32),
        ("height", c_int32),
        ("layers", c_int32),
        ("last_level", c_int32),
        ("row_pitch", c_int32),  # In texels, like the layer pitch.
        ("layer_pitch", c_int32),
        ("level_bias", c_float),
        ("max_anisotropy", c_float),
    )


# The numbers of a read's operands. A sampler routine is told the spill slot of each.
COORDINATES, DETAIL, REFERENCE, OFFSETS = 0, 3, 9, 10
REQUEST_OPERANDS = 13
