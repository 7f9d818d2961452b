"""Warnings about code that compiles but is unlikely to do what was meant.

A lint reports only what is almost certainly wrong, and only in the user's own functions.
"""

from collections.abc import Iterator

from shaderun.diagnostics import Diagnostic
from shaderun.hlsl import tree
from shaderun.hlsl.lints.directions import translated_directions
from shaderun.hlsl.lints.flow import Flow
from shaderun.hlsl.lints.suspicious_code import suspicious_code
from shaderun.hlsl.lints.values import overwritten_values, unset_reads, unwritten_outputs


def lint(program: tree.Program) -> Iterator[Diagnostic]:
    for function in program.functions:
        if function.span.source.origin == "user":
            flow = Flow(function)
            yield from overwritten_values(flow)
            yield from unset_reads(flow)
            yield from unwritten_outputs(flow, is_entry=function is program.entry)
            yield from translated_directions(flow)
            yield from suspicious_code(function)
