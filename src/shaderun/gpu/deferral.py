"""Cuts a pass into runs of draws, and decides which runs are shaded from a visibility buffer.

A deferred run is rasterized first, to find the triangle that is seen at each pixel. A dispatch for
each draw then shades its pixels. That gives the picture of the fragment path only for draws that
replace the colour outright, and it is faster only for heavy programs, on a card whose compute
shaders have many more cores than its fragment shaders.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shaderun import ir
from shaderun.gpu.device import Deferral
from shaderun.gpu.wgsl.hoisting import derivatives_are_defined
from shaderun.ir import nodes
from shaderun.pipeline import Blend, Clear, Draw, Pass, RenderTarget

# Costs are in operations of a fragment shader, of which an H100 does about a million in 1 us.
_SAMPLE_COST = 50
_STEPS_OF_A_LOOP = 8
_PIXEL_COST = 100
"""What a fragment shader does while the card writes a pixel."""
_VERTEX_COST = 2000
_DRAW_COST = 40_000_000
_RUN_COST = 400_000_000
"""Recording a run, and what the card can do while Python builds the next frame."""

_MOST_VERTICES, _MOST_INDICES, _MOST_INPUTS = 1 << 18, 1 << 25, 100
"""Of a draw, so that its buffers can be bound and there is a varying to spare for the instance."""
_MOST_TRIANGLES = 1 << 30
"""Of a run. The visibility buffer has 31 bits for a triangle's number."""


class Run(NamedTuple):
    """Draws that share a render pass. Each has primitives."""

    draws: list[Draw]
    deferred: bool
    clear: Clear | None


class Planner:
    def __init__(self) -> None:
        self._costs: WeakKeyDictionary[ir.Program, int | None] = WeakKeyDictionary()

    def runs(self, step: Pass, deferral: Deferral) -> list[Run]:
        """At least one, since the first run clears."""
        draws, target = [x for x in step.draws if len(x.geometry.indices)], step.target
        if not self._may_gain(target, deferral, draws):
            return [Run(draws, False, step.clear)]
        runs: list[Run] = []
        for can_defer, group in groupby(draws, self._can_defer):
            alike = list(group)
            deferred = can_defer and self._is_worthwhile(target, deferral, alike)
            if runs and not (deferred or runs[-1].deferred):
                runs[-1].draws.extend(alike)
            else:
                runs.append(Run(alike, deferred, None if runs else step.clear))
        return runs

    def _may_gain(self, target: RenderTarget, deferral: Deferral, draws: Sequence[Draw]) -> bool:
        """A quick test, which most passes fail."""
        if deferral is Deferral.NEVER or target.format is None or target.samples > 1 or not draws:
            return False
        highest = max(self._cost(draw.fragment.program) or 0 for draw in draws)
        return deferral is Deferral.ALWAYS or _saving(target, highest) > _RUN_COST

    def _can_defer(self, draw: Draw) -> bool:
        state = draw.state
        return (
            state.color_blend == state.alpha_blend == Blend()
            and all(state.color_mask)
            and state.depth_clip
            and state.depth_bias == state.slope_bias == 0
            and draw.geometry.topology == "triangles"
            and vertex_count(draw) <= _MOST_VERTICES
            and len(draw.geometry.indices) <= _MOST_INDICES
            and self._cost(draw.fragment.program) is not None
        )

    def _is_worthwhile(
        self, target: RenderTarget, deferral: Deferral, draws: Sequence[Draw]
    ) -> bool:
        """What the draws cover is unknown, so they are taken to share the target equally."""
        if sum(map(triangle_count, draws)) > _MOST_TRIANGLES:
            return False
        cost = sum(self._cost(draw.fragment.program) or 0 for draw in draws) // len(draws)
        added = _RUN_COST + sum(_DRAW_COST + _VERTEX_COST * vertex_count(x) for x in draws)
        return deferral is Deferral.ALWAYS or _saving(target, cost) > added

    def _cost(self, program: ir.Program) -> int | None:
        """For one pixel, or None if only a fragment shader can run the program."""
        try:
            return self._costs[program]
        except KeyError:
            steers_tests = program.discards or ir.Port(ir.DEPTH) in program.outputs
            is_plain = not (steers_tests or program.written) and len(program.inputs) <= _MOST_INPUTS
            can_defer = is_plain and derivatives_are_defined(program)
            return self._costs.setdefault(program, _body_cost(program.body) if can_defer else None)


def triangle_count(draw: Draw) -> int:
    """In all instances."""
    return len(draw.geometry.indices) // 3 * len(draw.objects)


def vertex_count(draw: Draw) -> int:
    """In all instances."""
    return draw.geometry.vertex_count * len(draw.objects)


def _saving(target: RenderTarget, cost: int) -> int:
    return target.width * target.height * (cost - _PIXEL_COST)


@ir.room_for_nesting
def _body_cost(body: nodes.Body) -> int:
    cost = 0
    for statement in body:
        steps = _STEPS_OF_A_LOOP if isinstance(statement, nodes.Loop) else 1
        cost += _SAMPLE_COST if isinstance(statement, nodes.Sample) else 1
        cost += steps * sum(map(_body_cost, statement.bodies))
    return cost
