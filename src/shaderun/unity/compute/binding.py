"""Joins a compute shader's values to one of its kernels."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

import numpy as np

from shaderun import ir
from shaderun.assets import Texture
from shaderun.assets.images.texels import pad_channels
from shaderun.diagnostics import error, unsupported
from shaderun.pipeline import Binding, Buffer, Shading, UniformValue, pack_uniforms
from shaderun.rendering.buffers import BufferValue, Transfer, with_channels
from shaderun.unity.material.textures import CLAMPED
from shaderun.unity.material.values import Values
from shaderun.unity.textures.sampling import inline_sampler

_LARGEST_EXACT_FLOAT = 1 << 24


class KernelBinding:
    """``integer_textures`` are those whose texels the source declares as integers."""

    def __init__(
        self, program: ir.Program, values: Values, integer_textures: Collection[str]
    ) -> None:
        self.program, self.values, self._integers = program, values, integer_textures
        self._transfers: dict[object, Transfer] = {}
        self._written = [x for slot in program.written if (x := values.buffer(slot.name))]
        self._finishers: list[Callable[[], None]] = []

    def shading(
        self, textures: Mapping[ir.TextureSlot, Binding], buffers: Mapping[ir.BufferSlot, Buffer]
    ) -> Shading:
        """The arguments stand in for what has not been set. Anything else is an error."""
        program = self.program
        bindings = {x: textures.get(x) or self._texture(x) for x in program.textures}
        sampled = tuple(self._with_sampler(*each) for each in bindings.items())
        bound = tuple(buffers.get(slot) or self._buffer(slot) for slot in program.buffers)
        return Shading(program, pack_uniforms(program, self._uniform), sampled, bound)

    def finish(self) -> None:
        for each in dict.fromkeys(self._finishers):
            each()

    def _uniform(self, uniform: ir.Uniform) -> UniformValue | None:
        is_set = uniform.name in self.values.given
        return self.values.numbers(uniform.name) if is_set else uniform.default

    def _texture(self, slot: ir.TextureSlot) -> Binding:
        self._require_set(slot)
        if value := self.values.buffer(slot.name):
            return Binding(_array_texture(value, slot, slot.name in self._integers), CLAMPED)
        return self.values.binding(slot.name, slot.dimension)

    def _with_sampler(self, slot: ir.TextureSlot, binding: Binding) -> Binding:
        name = slot.sampler or ""
        sampler = self.values.sampler(name) or inline_sampler(name)
        return binding._replace(sampler=sampler or binding.sampler)

    def _buffer(self, slot: ir.BufferSlot) -> Buffer:
        """Slots that read one array in one way get one buffer, so that back ends see the alias."""
        self._require_set(slot)
        value = self.values.buffer(slot.name)
        assert value
        is_written = slot in self.program.written
        if slot.kind is ir.BufferKind.COUNTER and value.count is None:
            value.count = self._first_count(slot, value)
        key = value, slot.kind, slot.words
        transfer = self._transfers.setdefault(key, value.transfer(slot, is_written))
        if is_written:
            self._finishers.append(transfer.finish)
        elif any(
            x is not value and np.may_share_memory(x.array, value.array) for x in self._written
        ):
            return replace(transfer.buffer, words=transfer.buffer.words.copy())
        return transfer.buffer

    def _first_count(self, counter: ir.BufferSlot, value: BufferValue) -> int:
        """A buffer that is consumed starts full, and any other empty."""
        named = (x for x in self.program.buffers if x.name == counter.name and not x.writable)
        consumed = next(named, None)
        return value.transfer(consumed, False).buffer.size(consumed)[0] if consumed else 0

    def _require_set(self, slot: ir.TextureSlot | ir.BufferSlot) -> None:
        if slot.name not in self.values.given:
            note = f'give it an array first: shader["{slot.name}"] = ...'
            message = f"the kernel uses '{slot.name}', which has not been set"
            raise error("bad-value", message, slot.span, note)


def _array_texture(value: BufferValue, slot: ir.TextureSlot, is_integer: bool) -> Texture:
    """It is like a render texture: data without mipmaps, whose row 0 is at y = 0."""
    view = with_channels(value.array, slot.name, slot.dimension.coordinates)
    if is_integer and view.size and np.abs(view.astype(float)).max() > _LARGEST_EXACT_FLOAT:
        note = f"declare '{slot.name}' as a read-write texture, which holds any integer"
        raise unsupported(f"integers above {_LARGEST_EXACT_FLOAT:,} in a texture", slot.span, note)
    if is_integer or view.dtype not in (np.uint8, np.uint16):
        view = view.astype(np.float32, copy=False)
    is_cube = slot.dimension is ir.Dimension.TEX_CUBE
    if not view.size or (is_cube and view.shape[:2] != (6, view.shape[2])):
        message = f"'{slot.name}' cannot be made of an array in the shape {value.array.shape}"
        raise error("bad-value", message, slot.span)
    texels = np.ascontiguousarray(view) if view.shape[-1] == 4 else pad_channels(view)
    return Texture((texels.reshape(-1, *texels.shape[-3:]),), slot.dimension.value)
