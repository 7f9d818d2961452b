"""Moves derivatives out of branches, as Direct3D's compiler does.

A card does not run a branch for the fragments of a quad that do not take it, so a derivative there
is undefined, and a texture shows a seam along the branch's edge. A value can be computed
earlier unless it depends on a variable or a buffer that is read inside the branch.
"""

from __future__ import annotations

from dataclasses import replace

from shaderun.ir import Access, Program, nodes, room_for_nesting
from shaderun.ir.nodes import Body, Statement
from shaderun.ir.operations import DERIVATIVES
from shaderun.ir.uniformity import Uniformity

_READS_MEMORY = nodes.Load | nodes.BufferAccess


def hoist_derivatives(body: Body) -> Body:
    result: list[Statement] = []
    for statement in body:
        if isinstance(statement, nodes.If):
            then, otherwise = _split(statement.then, result), _split(statement.otherwise, result)
            statement = replace(statement, then=then, otherwise=otherwise)
        elif isinstance(statement, nodes.Region):
            statement = replace(statement, body=_split(statement.body, result))
        result.append(statement)
    return tuple(result)


@room_for_nesting
def derivatives_are_defined(program: Program) -> bool:
    """Whether no derivative is left in a branch or loop where a quad's fragments may part ways."""
    body = hoist_derivatives(program.body)
    around = [
        statement
        for statement in nodes.walk(body)
        if statement.bodies and any(map(_differentiates, nodes.walk((statement,))))
    ]
    return not (around and any(map(Uniformity(replace(program, body=body)).varies, around)))


def _split(nested: Body, outside: list[Statement]) -> Body:
    """Move a body's derivatives and their operands to ``outside``, and give what remains."""
    nested = hoist_derivatives(nested)
    pinned: set[Statement] = set()
    for statement in nested:
        if isinstance(statement, _READS_MEMORY) or not pinned.isdisjoint(statement.operands):
            pinned.add(statement)
    leaving: set[Statement] = set()
    for statement in reversed(nested):
        if statement in leaving or (_differentiates(statement) and statement not in pinned):
            leaving.update((statement, *statement.operands))
    outside += (statement for statement in nested if statement in leaving)
    return tuple(statement for statement in nested if statement not in leaving)


def _differentiates(statement: Statement) -> bool:
    if isinstance(statement, nodes.Sample):
        return statement.access in (Access.IMPLICIT, Access.BIAS)
    return isinstance(statement, nodes.Operation) and statement.op in DERIVATIVES
