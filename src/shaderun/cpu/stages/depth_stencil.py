"""The depth and stencil tests. They run early in the rasteriser, or late in the output merger."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

from shaderun.cpu import layout
from shaderun.cpu.jit.arithmetic import maximum, minimum, select
from shaderun.cpu.jit.builder import Value
from shaderun.cpu.jit.kinds import BOOL, F32, I32
from shaderun.cpu.jit.records import Record
from shaderun.cpu.stages.quads import TilePixels
from shaderun.cpu.variants import DepthStencil
from shaderun.pipeline import Compare, StencilFace, StencilOp

COMPARISONS: Mapping[Compare, Callable[[Value, Value], Value]] = {
    Compare.NEVER: lambda _, b: b.function.constant(BOOL.of(b.kind.lanes), 0),
    Compare.LESS: operator.lt,
    Compare.EQUAL: Value.equals,
    Compare.LESS_EQUAL: operator.le,
    Compare.GREATER: operator.gt,
    Compare.NOT_EQUAL: Value.differs,
    Compare.GREATER_EQUAL: operator.ge,
    Compare.ALWAYS: lambda _, b: b.function.constant(BOOL.of(b.kind.lanes), 1),
}

_STENCIL_OPS: Mapping[StencilOp, Callable[[Value, Value], Value]] = {
    StencilOp.KEEP: lambda stored, _: stored,
    StencilOp.ZERO: lambda stored, _: stored & 0,
    StencilOp.REPLACE: lambda stored, reference: reference.splat(stored.kind.lanes),
    StencilOp.INCREMENT_SATURATE: lambda stored, _: minimum(stored + 1, 255),
    StencilOp.DECREMENT_SATURATE: lambda stored, _: maximum(stored - 1, 0),
    StencilOp.INVERT: lambda stored, _: stored ^ 255,
    StencilOp.INCREMENT_WRAP: lambda stored, _: stored + 1 & 255,
    StencilOp.DECREMENT_WRAP: lambda stored, _: stored - 1 & 255,
}


class TestResult(NamedTuple):
    """``passed`` is the covered lanes that passed both tests. The rest is for the debugger."""

    passed: Value
    passed_stencil: Value
    passed_depth: Value
    depth: Value
    stored_depth: Value


class DepthStencilTest:
    def __init__(self, test: DepthStencil, samples: int, draw: Record, is_back: Value) -> None:
        self._test, self._draw, self._is_back = test, draw, is_back
        self._depth_offset, self._stencil_offset, _ = layout.tile_offsets(samples)

    def run(self, pixels: TilePixels, sample: int, depth: Value, covered: Value) -> TestResult:
        """Test and update one sample of some pixels."""
        test, layer = self._test, sample * layout.TILE_LAYER
        stored = pixels.load(self._depth_offset + layer, F32)
        by_depth = COMPARISONS[test.compare](depth, stored)
        by_stencil = depth.function.constant(by_depth.kind, 1)
        if test.faces:
            offset = self._stencil_offset + layer
            by_stencil = self._stencil(test.faces, pixels, offset, by_depth, covered)
        passed = covered & by_stencil & by_depth
        if test.write:
            pixels.store(self._depth_offset + layer, passed, depth)
        return TestResult(passed, by_stencil, by_depth, depth, stored)

    def _stencil(
        self,
        faces: tuple[StencilFace, StencilFace],
        pixels: TilePixels,
        offset: int,
        depth_passed: Value,
        covered: Value,
    ) -> Value:
        stored, writable = pixels.load(offset, I32), self._draw.stencil_write_mask
        front, back = (self._face(face, stored, depth_passed) for face in faces)
        passed, updated = (select(self._is_back, b, a) for a, b in zip(front, back, strict=True))
        pixels.store(offset, covered, (updated & writable) | (stored & ~writable))
        return passed

    def _face(self, face: StencilFace, stored: Value, depth_passed: Value) -> tuple[Value, Value]:
        reference, readable = self._draw.stencil_reference, self._draw.stencil_read_mask
        passed = COMPARISONS[face.compare](reference & readable, stored & readable)
        on_pass, on_depth_fail, on_fail = (
            _STENCIL_OPS[op](stored, reference)
            for op in (face.on_pass, face.on_depth_fail, face.on_fail)
        )
        return passed, select(passed, select(depth_passed, on_pass, on_depth_fail), on_fail)
