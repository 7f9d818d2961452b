"""Finds dead stores, reads of uninitialized variables, and outputs that are never written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from shaderun.diagnostics import Diagnostic, Expansion, Span, warning
from shaderun.hlsl import tree
from shaderun.hlsl.lints.flow import Definition, Flow, Initial, Store, reaching
from shaderun.hlsl.tree import Struct
from shaderun.hlsl.types import Numeric, Type

_WRAPPERS = (tree.Construct, tree.Convert, tree.Swizzle, tree.Member, tree.Index, tree.Unary)
_DIRECTIVE_OR_MACRO = re.compile(r"#\s*(?:if|el|end)|[A-Z_]{4}\s*(\([^;]*)")


def overwritten_values(flow: Flow) -> Iterator[Diagnostic]:
    for store in _dead_stores(flow):
        if later := _replacement(store):
            name = store.target.text
            message = f"this value of '{name}' is overwritten before it is read"
            note = f"to build on it, use '{name}' in the later assignment; or else remove this one"
            found = warning("overwritten-value", message, store.target, note)
            yield replace(found, related=("it is overwritten", later))


def _dead_stores(flow: Flow) -> list[Store]:
    """Unread stores whose variable is later written and then read. Others are merely unused."""
    read = (each for read in flow.reads.values() for each in read.definitions)
    used = reaching([*read, *(each for left in flow.results.values() for each in left)])
    dead: dict[Store, None] = {}
    unread = [each for each in flow.definitions if isinstance(each, Store) and each not in used]
    for store in reversed(unread):
        if store.replacement in used or store.replacement in dead:
            dead[store] = None
    return list(reversed(dead))


def _replacement(store: Store) -> Span | None:
    """Where an unread store is overwritten, if that is worth a warning."""
    if not store.value or not store.replacement or _is_placeholder(store, store.value):
        return None
    first, second = store.target, store.replacement.target
    if Expansion in (type(first), type(second)) or first.source is not second.source:
        return None
    if second.start <= first.start:  # The next step of a loop, or `a = a = b`.
        return None
    # In another variant, a directive or a macro between the two may bring in a read.
    between = first.source.text[first.end : second.end]
    is_hidden = any(
        not found[1] or store.variable.name in found[1]
        for found in _DIRECTIVE_OR_MACRO.finditer(between)
    )
    return None if is_hidden else second


def _is_placeholder(store: Store, value: tree.Expression) -> bool:
    """Whether a store only initializes: with literals, or in a declaration with a copy too."""
    plain = (tree.Constant, tree.Reference) if store.is_declaration else (tree.Constant,)
    return all(type(part) in (*plain, *_WRAPPERS) for part in tree.walk(value))


def unset_reads(flow: Flow) -> Iterator[Diagnostic]:
    reported = set()
    for read in flow.reads.values():
        is_value = isinstance(read.expression.type, Numeric) and not read.is_inout
        if is_value and _is_unset(read.definitions) and read.variable not in reported:
            reported.add(read.variable)
            span = read.expression.span
            name = read.variable.name if type(read.expression) is tree.Previous else span.text
            if not isinstance(span, Expansion):
                yield warning(
                    "unset-variable", f"'{name}' is read before it is given a value", span
                )


def unwritten_outputs(flow: Flow, is_entry: bool) -> Iterator[Diagnostic]:
    """An entry point's struct is checked member by member, since each is a separate output."""
    function = flow.function
    for parameter in function.parameters:
        name, span = parameter.name, parameter.span
        left = [flow.results.get((parameter, each), []) for each in range(parameter.type.size)]
        if is_entry and isinstance(parameter.type, Struct):
            yield from _unwritten_members(flow, parameter.type, left, name, span)
        elif _is_unset([*chain(*left)]) and not _may_be_conditional(flow, name):
            yield _unwritten(name, span)
    if is_entry:
        yield from _unwritten_result(flow, function.returns)


def _unwritten_result(flow: Flow, returns: Type) -> Iterator[Diagnostic]:
    values = [
        node.value for node in flow.function.nodes if type(node) is tree.Return and node.value
    ]
    if values and isinstance(returns, Struct) and all(map(flow.read_by, values)):
        components = list(zip(*map(flow.read_by, values), strict=False))
        last = values[-1].span
        yield from _unwritten_members(flow, returns, components, last.text, last)


def _unwritten_members(
    flow: Flow, struct: Struct, components: Sequence[Sequence[Definition]], owner: str, span: Span
) -> Iterator[Diagnostic]:
    for name, member in struct.fields.items():
        left = [*chain(*components[struct.components_of[name]])]
        is_users = member.span.source.origin == "user" and not isinstance(member.span, Expansion)
        if is_users and _is_unset(left):
            yield _unwritten(f"{owner}.{name}", span)


def _unwritten(name: str, span: Span) -> Diagnostic:
    note = "whatever reads it gets an undefined value on a GPU"
    return warning("unwritten-output", f"the output '{name}' is never written", span, note)


def _is_unset(definitions: Sequence[Definition]) -> bool:
    return bool(definitions) and all(each is Initial.UNSET for each in definitions)


def _may_be_conditional(flow: Flow, name: str) -> bool:
    """Whether the name may be written in a branch of an ``#if`` that this variant leaves out."""
    text = flow.function.body.span.text if flow.function.body else ""
    return name in text.partition("#")[2]
