"""Geometry, textures and constant buffers on the device. Each stays while its object lives."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import wgpu
from numpy.typing import NDArray

from shaderun.assets import Texture, to_floats
from shaderun.gpu.device import Device, Handle
from shaderun.gpu.wgsl.vertex import Attribute, VertexLayout
from shaderun.pipeline import Buffer, Geometry

VIEW_DIMENSIONS = {"2d": "2d", "2d_array": "2d-array", "3d": "3d", "cube": "cube"}
_STORAGE = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST


@dataclass(frozen=True, eq=False)
class GeometryBuffers:
    vertices: Handle
    indices: Handle
    count: int
    layout: VertexLayout
    widened: bool
    """Whether the vertex shader reads the buffers itself, to make triangles of points or lines."""


class Resources:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._geometry: WeakKeyDictionary[Geometry, GeometryBuffers] = WeakKeyDictionary()
        self._views: WeakKeyDictionary[Texture, Handle] = WeakKeyDictionary()
        self._constants: WeakKeyDictionary[Buffer, Handle] = WeakKeyDictionary()

    def buffers(self, geometry: Geometry) -> GeometryBuffers:
        known = self._geometry
        return known.get(geometry) or known.setdefault(geometry, self._upload_geometry(geometry))

    def view(self, texture: Texture) -> Handle:
        known = self._views
        return known.get(texture) or known.setdefault(texture, self._upload_texture(texture))

    def constant(self, buffer: Buffer) -> Handle:
        known = self._constants
        return known.get(buffer) or known.setdefault(buffer, self.upload(buffer))

    def upload(self, buffer: Buffer) -> Handle:
        """A new copy, which is not kept."""
        words = buffer.words if len(buffer.words) else np.zeros(1, np.uint32)
        self._check_storage(words.nbytes)
        return self._device.native.create_buffer_with_data(data=words, usage=_STORAGE)

    def new_storage(self, size: int) -> Handle:
        self._check_storage(size)
        return self._device.native.create_buffer(size=size, usage=_STORAGE)

    def _check_storage(self, size: int) -> None:
        self._device.check("max-storage-buffer-binding-size", size, "the size of a buffer in bytes")

    def _upload_geometry(self, geometry: Geometry) -> GeometryBuffers:
        arrays, widened = list(geometry.attributes.values()), geometry.topology != "triangles"
        widths = [array.shape[1] for array in arrays]
        attributes = map(Attribute, geometry.attributes, accumulate(widths, initial=0), widths)
        primitives = len(geometry.indices) // geometry.vertices_per_primitive
        return GeometryBuffers(
            self._buffer(np.concatenate(arrays, axis=1, dtype=np.float32), "VERTEX", widened),
            self._buffer(geometry.indices, "INDEX|STORAGE", widened),
            primitives * (6 if widened else 3),  # widen.wgsl makes two triangles of each.
            VertexLayout(tuple(attributes), sum(widths)),
            widened,
        )

    def _buffer(self, data: NDArray[Any], usage: str, widened: bool) -> Handle:
        limit = "max-storage-buffer-binding-size" if widened else "max-buffer-size"
        self._device.check(limit, data.nbytes, "the size of a mesh in bytes")
        return self._device.native.create_buffer_with_data(
            data=np.ascontiguousarray(data), usage="STORAGE" if widened else usage
        )

    def _upload_texture(self, texture: Texture) -> Handle:
        device, size = self._device, texture.levels[0].shape[2::-1]
        dimension = "3d" if texture.kind == "3d" else "2d"
        sides = size if texture.kind == "3d" else size[:2]
        device.check(f"max-texture-dimension-{dimension}", max(sides), "the side of a texture")
        if texture.kind == "2d_array":
            device.check("max-texture-array-layers", size[2], "the number of layers in a texture")
        native = device.native.create_texture(
            size=size,
            dimension=dimension,
            mip_level_count=len(texture.levels),
            format=self._format(texture),
            usage=wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST,
        )
        for level, stored in enumerate(texture.levels):
            # WebGPU has no 16-bit format of whole numbers that can be filtered.
            texels = stored if stored.dtype == np.uint8 else to_floats(stored)
            device.queue.write_texture(
                {"texture": native, "mip_level": level},
                np.ascontiguousarray(texels),
                {"bytes_per_row": texels[0, 0].nbytes, "rows_per_image": texels.shape[1]},
                texels.shape[2::-1],
            )
        return native.create_view(dimension=VIEW_DIMENSIONS[texture.kind])

    def _format(self, texture: Texture) -> str:
        if texture.levels[0].dtype == np.uint8:
            return "rgba8unorm-srgb" if texture.srgb else "rgba8unorm"
        self._device.require("float32-filterable", "filtering of float and 16-bit textures")
        return "rgba32float"
