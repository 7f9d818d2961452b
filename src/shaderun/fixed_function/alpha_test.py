"""Appends the alpha test to a fragment program, whether generated or the user's."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from shaderun import ir
from shaderun.ir.rewrite import Rewriter
from shaderun.pipeline import Compare

ALPHA_REFERENCE = ir.Uniform("alpha reference", ir.Type.FLOAT)
"""What alpha is compared with, in 0..1. No source can declare a uniform of this name."""

# The operation that holds for a fragment that fails, and whether its operands are swapped.
_FAILURES = {
    Compare.LESS: (ir.Op.LESS_EQUAL, True),
    Compare.LESS_EQUAL: (ir.Op.LESS, True),
    Compare.EQUAL: (ir.Op.NOT_EQUAL, False),
    Compare.NOT_EQUAL: (ir.Op.EQUAL, False),
    Compare.GREATER: (ir.Op.LESS_EQUAL, False),
    Compare.GREATER_EQUAL: (ir.Op.LESS, False),
}


@lru_cache(maxsize=256)
def with_alpha_test(program: ir.Program, compare: Compare) -> ir.Program:
    """A fragment program that also discards where its alpha fails the comparison."""
    return program if compare is Compare.ALWAYS else _AlphaTest(program, compare).run()


class _AlphaTest(Rewriter):
    def __init__(self, program: ir.Program, compare: Compare) -> None:
        super().__init__(program)
        self._compare = compare

    def outputs(self) -> Mapping[ir.Port, ir.Value]:
        builder = self.builder
        outputs = super().outputs()
        alpha = outputs.get(ir.Port(ir.COLOR, 3)) or builder.constant(1.0, ir.Type.FLOAT)
        builder.span = alpha.span
        builder.branch(self._fails(alpha), builder.discard)
        return outputs

    def _fails(self, alpha: ir.Value) -> ir.Value:
        builder = self.builder
        if self._compare is Compare.NEVER:
            return builder.constant(True, ir.Type.BOOL)
        operation, swapped = _FAILURES[self._compare]
        levels = [self._level(alpha), self._level(builder.uniform(ALPHA_REFERENCE))]
        return builder.apply(operation, *(reversed(levels) if swapped else levels))

    def _level(self, value: ir.Value) -> ir.Value:
        """Quantise to 8 bits as the hardware did, so that a test for equality can succeed."""
        builder = self.builder
        clamped = builder.apply(ir.Op.SATURATE, builder.convert(value, ir.Type.FLOAT))
        scaled = builder.apply(ir.Op.MULTIPLY, clamped, builder.constant(255.0, ir.Type.FLOAT))
        return builder.apply(ir.Op.ROUND, scaled)
