"""Creates the pipeline for each draw and dispatch, and keeps it while its programs live."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shaderun import ir
from shaderun.assets import Topology
from shaderun.gpu import states
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.resources import VIEW_DIMENSIONS
from shaderun.gpu.states import Descriptor
from shaderun.gpu.storage import buffer_entries
from shaderun.gpu.surfaces import Attachments
from shaderun.gpu.wgsl.compute import compute_shader
from shaderun.gpu.wgsl.deferred import BINDINGS, deferred_shader, visibility_shader
from shaderun.gpu.wgsl.fragment import Rasterization, fragment_shader
from shaderun.gpu.wgsl.sampling import BoundTexture, TextureUnit, texture_units
from shaderun.gpu.wgsl.stage import BoundProgram, Varyings
from shaderun.gpu.wgsl.vertex import VertexLayout, vertex_shader
from shaderun.pipeline import Binding, Draw, RenderState, Shading, TargetTexture

_READ_BUFFER = {"buffer": {"type": "read-only-storage"}}


class _Unit(NamedTuple):
    """``view`` indexes the pipeline's textures: the vertex stage's, then the fragment stage's."""

    bindings: tuple[int, int]
    view: int
    sampler: Handle


@dataclass(frozen=True, eq=False)
class Pipeline:
    native: Handle
    layout: Handle
    """The layout of bind group 1."""
    units: tuple[_Unit, ...]
    shading: Pipeline | None = None
    """For a deferred draw, the compute pipeline that follows this one."""
    vertex_size: int = 0
    """The bytes of each vertex that a deferred draw stores."""

    def resources(
        self, own: Sequence[Handle], views: Sequence[Handle]
    ) -> Iterator[tuple[int, object]]:
        """What goes at each binding of group 1. ``own`` has what is not the programs'."""
        yield from zip(BINDINGS, own, strict=False)
        for unit in self.units:
            yield from zip(unit.bindings, (views[unit.view], unit.sampler), strict=True)


class _StageKey(NamedTuple):
    """What a stage's shader depends on, besides its program."""

    instances_differ: bool
    textures: tuple[BoundTexture, ...]

    @classmethod
    def of(cls, shading: Shading) -> _StageKey:
        return cls(len(shading.uniforms) > 1, tuple(map(_bound_texture, shading.textures)))


class _Key(NamedTuple):
    vertex: _StageKey
    fragment: _StageKey
    state: RenderState
    topology: Topology
    layout: VertexLayout
    attachments: Attachments
    deferred: bool


_ByFragment = WeakKeyDictionary[ir.Program, dict[_Key, Pipeline]]


class Pipelines:
    def __init__(self, device: Device, frame_layout: Handle) -> None:
        self._device = device
        self._frame_layout = frame_layout
        self._made: WeakKeyDictionary[ir.Program, _ByFragment] = WeakKeyDictionary()
        self._kernels: WeakKeyDictionary[ir.Program, dict[_StageKey, Pipeline]] = (
            WeakKeyDictionary()
        )
        self._samplers: dict[tuple[object, ...], Handle] = {}

    def find(
        self, draw: Draw, layout: VertexLayout, attachments: Attachments, deferred: bool
    ) -> Pipeline:
        vertex, fragment = draw.vertex.program, draw.fragment.program
        stages = _StageKey.of(draw.vertex), _StageKey.of(draw.fragment)
        key = _Key(*stages, draw.state, draw.geometry.topology, layout, attachments, deferred)
        try:
            return self._made[vertex][fragment][key]
        except KeyError:
            variants = self._made.setdefault(vertex, _ByFragment()).setdefault(fragment, {})
        variants[key] = self._make(vertex, fragment, key)
        return variants[key]

    def find_compute(self, shading: Shading) -> Pipeline:
        variants, key = self._kernels.setdefault(shading.program, {}), _StageKey.of(shading)
        return variants.get(key) or variants.setdefault(
            key, self._make_compute(shading.program, key)
        )

    def _make_compute(self, program: ir.Program, key: _StageKey) -> Pipeline:
        _check_group(self._device, program)
        bound = self._bind(program, key, 0)
        return self._compute_pipeline(bound, compute_shader(bound), [])

    def _compute_pipeline(self, bound: BoundProgram, code: str, own: list[Descriptor]) -> Pipeline:
        native = self._device.native
        entries = _own_entries(own, "COMPUTE") + self._entries(bound, "COMPUTE")
        layout = native.create_bind_group_layout(entries=entries)
        pipeline = native.create_compute_pipeline(
            layout=native.create_pipeline_layout(bind_group_layouts=[self._frame_layout, layout]),
            compute={"module": native.create_shader_module(code=code)},
        )
        return Pipeline(pipeline, layout, tuple(self._units(bound, 0)))

    def _entries(self, bound: BoundProgram, visibility: str) -> list[Descriptor]:
        buffers = buffer_entries(self._device, bound.program, visibility)
        return [*_texture_entries(bound, visibility), *buffers]

    def _make(
        self, vertex_program: ir.Program, fragment_program: ir.Program, key: _Key
    ) -> Pipeline:
        vertex = self._bind(vertex_program, key.vertex, 0)
        fragment = self._bind(fragment_program, key.fragment, len(vertex.units))
        varyings = Varyings(vertex_program, fragment, not key.state.depth_clip, key.deferred)
        limit = "max-inter-stage-shader-variables"
        self._device.check(limit, len(varyings), "the number of a shader's interpolators")
        if key.deferred:
            return self._make_deferred(vertex, fragment, varyings, key)
        pulled = [] if key.topology == "triangles" else [_READ_BUFFER] * 2
        entries = _own_entries(pulled, "VERTEX") + self._entries(fragment, "FRAGMENT")
        state = self._fragment_state(fragment, varyings, key)
        units = *self._units(vertex, 0), *self._units(fragment, len(vertex_program.textures))
        return Pipeline(*self._render_pipeline(vertex, varyings, key, state, entries), units)

    def _make_deferred(
        self, vertex: BoundProgram, fragment: BoundProgram, varyings: Varyings, key: _Key
    ) -> Pipeline:
        color = key.attachments.color
        assert color is not None
        code = visibility_shader(fragment, varyings)
        state = {
            "module": self._device.native.create_shader_module(code=code),
            "targets": [{"format": states.VISIBILITY_FORMAT}],
        }
        entries = _own_entries([{"buffer": {"type": "storage"}}], "VERTEX")
        native, layout = self._render_pipeline(vertex, varyings, key, state, entries)
        textures = (
            {"storage_texture": {"format": states.VISIBILITY_FORMAT, "access": "read-write"}},
            {"storage_texture": {"format": states.STORAGE_FORMATS[color]}},
        )
        code = deferred_shader(fragment, varyings, color)
        shading = self._compute_pipeline(fragment, code, [_READ_BUFFER, _READ_BUFFER, *textures])
        vertex_size = 16 * (1 + len(varyings))
        return Pipeline(native, layout, tuple(self._units(vertex, 0)), shading, vertex_size)

    def _render_pipeline(
        self,
        vertex: BoundProgram,
        varyings: Varyings,
        key: _Key,
        fragment_state: Descriptor,
        other_entries: list[Descriptor],
    ) -> tuple[Handle, Handle]:
        """Also gives the layout of group 1."""
        native, entries = self._device.native, self._entries(vertex, "VERTEX") + other_entries
        layout = native.create_bind_group_layout(entries=entries)
        groups = [self._frame_layout, layout] if entries else [self._frame_layout]
        pipeline = native.create_render_pipeline(
            layout=native.create_pipeline_layout(bind_group_layouts=groups),
            vertex=self._vertex_state(vertex, varyings, key),
            fragment=fragment_state,
            primitive=states.primitive(key.state, key.topology),
            depth_stencil=states.depth_stencil(key.state, key.topology, key.attachments.depth),
            multisample={"count": key.attachments.samples},
        )
        return pipeline, layout

    def _units(self, bound: BoundProgram, first_view: int) -> Iterator[_Unit]:
        for unit in bound.units:
            view = first_view + bound.program.textures.index(unit.slot)
            yield _Unit(unit.bindings, view, self._sampler(unit))

    def _bind(self, program: ir.Program, key: _StageKey, first_unit: int) -> BoundProgram:
        units = texture_units(program, key.textures, first_unit)
        what = f"the number of a {program.stage} program's textures"
        for limit in ("max-sampled-textures-per-shader-stage", "max-samplers-per-shader-stage"):
            self._device.check(limit, len(units), what)
        return BoundProgram(program, key.instances_differ, units, self._device.shader_features)

    def _vertex_state(self, bound: BoundProgram, varyings: Varyings, key: _Key) -> Descriptor:
        if bound.program.loops:
            self._device.require("vertex-writable-storage", "way to bound a vertex program's loops")
        code = vertex_shader(bound, varyings, key.layout, key.topology, key.attachments.samples)
        return {
            "module": self._device.native.create_shader_module(code=code),
            "entry_point": key.topology,
            "buffers": [_vertex_buffer(key.layout, bound.program)] * (key.topology == "triangles"),
        }

    def _fragment_state(self, bound: BoundProgram, varyings: Varyings, key: _Key) -> Descriptor:
        color, bias = key.attachments.color, (key.state.depth_bias, key.state.slope_bias)
        rasterization = Rasterization(
            has_color=color is not None,
            has_depth=key.attachments.depth is not None,
            has_faces=key.topology == "triangles",
            alpha_to_coverage=key.state.alpha_to_coverage and key.attachments.samples > 1,
            bias=bias if key.topology == "triangles" else (0, 0),
        )
        code = fragment_shader(bound, varyings, rasterization)
        return {
            "module": self._device.native.create_shader_module(code=code),
            "targets": [states.color_target(key.state, color)] if color else [],
        }

    def _sampler(self, unit: TextureUnit) -> Handle:
        """Equal samplers are shared, since a device has only a few thousand."""
        descriptor = states.sampler(unit.sampler, unit.device_compares)
        key = tuple(descriptor.values())
        if key not in self._samplers:
            self._samplers[key] = self._device.native.create_sampler(**descriptor)
        return self._samplers[key]


def _check_group(device: Device, program: ir.Program) -> None:
    size, what = program.group_size, "the number of threads in a group"
    device.check("max-compute-invocations-per-workgroup", math.prod(size), what)
    for axis, threads in zip("xyz", size, strict=True):
        device.check(f"max-compute-workgroup-size-{axis}", threads, f"{what} along {axis}")
    shared = sum(4 * each.stride * (each.shared_length or 0) for each in program.shared)
    device.check("max-compute-workgroup-storage-size", shared, "group-shared memory in bytes")


def _bound_texture(binding: Binding) -> BoundTexture:
    texture, sampler = binding.texture, binding.sampler
    if isinstance(texture, TargetTexture):
        return BoundTexture(sampler, texture.aspect == "depth", None)
    mipmapped = sampler.mip_filter is not None and len(texture.levels) > 1
    return BoundTexture(sampler, False, texture.levels[0].shape[2::-1] if mipmapped else None)


def _vertex_buffer(layout: VertexLayout, program: ir.Program) -> Descriptor:
    attributes = [
        {
            "format": f"float32x{each.width}" if each.width > 1 else "float32",
            "offset": 4 * each.start,
            "shader_location": location,
        }
        for location, each in enumerate(layout.read_by(program))
    ]
    return {"array_stride": 4 * layout.stride, "attributes": attributes}


def _own_entries(kinds: Sequence[Descriptor], visibility: str) -> list[Descriptor]:
    numbered = zip(BINDINGS, kinds, strict=False)
    return [{"binding": binding, "visibility": visibility, **kind} for binding, kind in numbered]


def _texture_entries(bound: BoundProgram, visibility: str) -> Iterator[Descriptor]:
    for unit in bound.units:
        texture = {
            "sample_type": "depth" if unit.depth else "float",
            "view_dimension": VIEW_DIMENSIONS[unit.slot.dimension],
        }
        sampler = {"type": "comparison" if unit.device_compares else "filtering"}
        yield {"binding": unit.bindings[0], "visibility": visibility, "texture": texture}
        yield {"binding": unit.bindings[1], "visibility": visibility, "sampler": sampler}
