"""The part of a function's summary that concerns values which may be unset."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from shaderun.hlsl import tree
from shaderun.hlsl.lints.flow import Definition, Flow, Initial, Merge, Store, reaching
from shaderun.hlsl.lowering import evaluate
from shaderun.hlsl.tree import Function, Struct, Variable
from shaderun.hlsl.types import Numeric
from shaderun.hlsl.validation.counting import is_cheap_to_unroll


class Initialization(NamedTuple):
    """An unset argument for ``inout`` is common, and is right if the callee fills it."""

    is_suspect: bool = False
    unset_arguments: frozenset[tuple[str, int]] = frozenset()
    """Each as the function's name and the argument's position."""
    filled_parameters: frozenset[int] = frozenset()
    """The positions of the ``inout`` parameters that it writes in full before it reads them."""


def initialization(function: Function, flow: Flow | None) -> Initialization:
    """A library's own variables are taken to be right. ``flow`` is made if it is not given."""
    if function.span.source.origin == "library":
        return Initialization()
    if _reads_own_initializer(function):
        return Initialization(is_suspect=True)
    if not (
        any(type(each) is tree.Declare and not each.value for each in function.nodes)
        or any(each.direction == "out" or _may_be_filled(each) for each in function.parameters)
    ):
        return Initialization()
    flow = flow or Flow(function)
    unset = _unset_definitions(flow)
    reads = {
        key: each for key, each in flow.reads.items() if not unset.isdisjoint(each.definitions)
    }
    arguments = frozenset(
        (call.function.name, position)
        for call in function.nodes
        if type(call) is tree.Call
        for position, argument in enumerate(call.arguments)
        if id(argument) in reads
    )
    is_suspect = not all(each.is_inout for each in reads.values())
    is_suspect |= any(map(unset.issuperset, flow.results.values()))
    return Initialization(is_suspect, arguments, frozenset(_filled_parameters(flow)))


def _reads_own_initializer(function: Function) -> bool:
    """The checker gives such a read a variable that is declared nowhere."""
    read = {each.variable for each in function.nodes if type(each) is tree.Reference}
    read -= {each.variable for each in function.nodes if type(each) is tree.Declare}
    return any(each.storage == "local" for each in read)


def _unset_definitions(flow: Flow) -> set[Definition]:
    """A value that is set on some path passes, unless folding may take that path away.

    Where stores by a variable index may well miss a component, only the simulation can tell.
    """
    users: dict[Definition, list[Merge]] = {}
    for merge in (each for each in flow.definitions if isinstance(each, Merge)):
        for each in merge.inputs:
            users.setdefault(each, []).append(merge)
    unset = _reached(users, [Initial.UNSET])
    if any(map(_is_folded, flow.function.nodes)):
        return unset
    doubtful = set(_indexed_in_part(flow.function))
    stores = (each for each in flow.definitions if isinstance(each, Store))
    setting = (each for each in stores if each.is_certain or each.variable not in doubtful)
    unset -= _reached(users, [Initial.GIVEN, *setting])
    return unset.union(_unset_in_first_step(flow, unset))


def _unset_in_first_step(flow: Flow, unset: set[Definition]) -> Iterator[Merge]:
    """What a loop reads before it sets it, if FXC unrolls the loop."""
    for loop in flow.function.nodes:
        if type(loop) is tree.Loop and is_cheap_to_unroll(loop):
            read = (each for node in tree.walk(loop.body) for each in flow.read_by(node))
            yield from (x for x in read if isinstance(x, Merge) and x.inputs[0] in unset)


def _indexed_in_part(function: Function) -> Iterator[Variable | None]:
    """Indexed arrays of structs, and variables indexed in a loop whose bound is below their length.

    Other gaps, as from a later start or a longer step, go unnoticed. Doubting every indexed
    variable would double the time to check some large shaders.
    """
    for node in function.nodes:
        if type(node) is tree.Index and isinstance(node.type, Struct):
            yield tree.root(node)
        elif type(node) is tree.Loop and (bound := _bound_of(node)) is not None:
            indexed = (each for each in tree.walk(node.body) if type(each) is tree.Index)
            yield from (tree.root(x) for x in indexed if bound * x.type.size < x.base.type.size)


def _bound_of(loop: tree.Loop) -> float | None:
    """The n of a condition ``i < n`` or ``i <= n - 1``."""
    test = loop.condition
    if type(test) is not tree.Binary or test.operator not in ("<", "<="):
        return None
    bound = evaluate(test.right)
    return None if bound is None else bound[0] + (test.operator == "<=")


def _reached(users: dict[Definition, list[Merge]], pending: list[Definition]) -> set[Definition]:
    seen = set(pending)
    while pending:
        new = set(users.get(pending.pop(), ())) - seen
        seen |= new
        pending += new
    return seen


def _is_folded(node: tree.Node) -> bool:
    if type(node) is tree.Loop:
        return node.hint == "unroll"
    return type(node) is tree.If and evaluate(node.condition) is not None


def _may_be_filled(parameter: Variable) -> bool:
    """Structs are left out, since large shaders pass theirs to nearly every function."""
    return parameter.direction == "inout" and isinstance(parameter.type, Numeric)


def _filled_parameters(flow: Flow) -> Iterator[int]:
    for position, parameter in enumerate(flow.function.parameters):
        if _may_be_filled(parameter):
            reads = (each for each in flow.reads.values() if each.variable is parameter)
            seen = [definition for each in reads for definition in each.definitions]
            for component in range(parameter.type.size):
                seen += flow.results.get((parameter, component), ())
            if Initial.GIVEN not in reaching(seen):
                yield position
