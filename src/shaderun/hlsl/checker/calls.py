"""Finds what the name in a call means: a function, a method, or an intrinsic."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from shaderun.diagnostics import Error, Span, error, suggest, unsupported
from shaderun.hlsl import intrinsics, syntax, tree
from shaderun.hlsl.checker import access, memory, overloads, streams
from shaderun.hlsl.checker.scope import Scope
from shaderun.hlsl.checker.targets import why_not_assignable
from shaderun.hlsl.tree import Expression, Function, Struct
from shaderun.hlsl.types import Buffer, Resource, Stream, Type


def call(
    scope: Scope, name: syntax.Name, arguments: Sequence[Expression], span: Span
) -> Expression:
    """A function hides an intrinsic of the same name only if it suits the arguments."""
    intrinsic = intrinsics.FUNCTIONS[scope.globals.dialect].get(name.text)
    candidates = _visible_functions(scope, name.text)
    if not candidates:
        if intrinsic is None:
            raise _undefined(scope, name)
        return overloads.call_intrinsic(name, intrinsic, arguments, span)
    best, cost = overloads.best_functions(candidates, arguments, scope.is_cg)
    if intrinsic and (
        not best or cost.truncated or (scope.is_cg and cost.splatted) or scope.function in best
    ):
        with suppress(Error):
            return overloads.call_intrinsic(name, intrinsic, arguments, span)
    chosen = _unambiguous(scope, name, best, candidates, arguments)
    fitted = overloads.fit_arguments(chosen, arguments, scope.is_cg)
    return tree.Call(_definition(scope, chosen), fitted, chosen.returns, span)


def call_method(
    scope: Scope, base: Expression, name: syntax.Name, arguments: Sequence[Expression], span: Span
) -> Expression:
    match base.type:
        case Resource(family="texture") as texture:
            if name.text not in intrinsics.METHODS:
                raise access.no_member(texture, name, *suggest(name.text, intrinsics.METHODS))
            method = intrinsics.method(texture, name.text)
            return overloads.call_intrinsic(name, method, [base, *arguments], span)
        case Buffer() as buffer:
            return memory.call_method(base, buffer, name, arguments, span)
        case Stream() as stream:
            return streams.call_method(base, stream, name, arguments, span)
        case Struct() as owner:
            return call_member(scope, owner, base, name, arguments, span)
    access.require_supported(base.type, span)
    raise access.no_member(base.type, name)


def call_member(
    scope: Scope,
    owner: Struct,
    base: Expression | None,
    name: syntax.Name,
    arguments: Sequence[Expression],
    span: Span,
) -> Expression:
    """A non-static method has two forms: ``inout this`` for an lvalue, ``in this`` otherwise."""
    if name.text not in owner.methods:
        if name.text in owner.broken:
            raise Error(*owner.broken[name.text])
        raise access.no_member(owner, name, *suggest(name.text, owner.methods))
    forms = [each for each in owner.methods[name.text] if each.this is None]
    if base and not forms:
        direction = "in" if why_not_assignable(base) else "inout"
        forms = [m for m in owner.methods[name.text] if m.this and m.this.direction == direction]
        declaring = forms[0].signature[0]
        this = base if base.type is declaring else tree.Convert(base, True, declaring, base.span)
        arguments = [this, *arguments]
    best, _ = overloads.best_functions(forms, arguments, scope.is_cg)
    chosen = _unambiguous(scope, name, best, forms, arguments)
    fitted = overloads.fit_arguments(chosen, arguments, scope.is_cg)
    return tree.Call(chosen, fitted, chosen.returns, span)


def _visible_functions(scope: Scope, name: str) -> list[Function]:
    """One function for each signature. A later definition replaces an earlier definition."""
    found: dict[tuple[Type, ...], Function] = {}
    bodies = scope.globals.bodies
    for symbol in scope.globals.functions.visible(name, scope.position):
        function = symbol.meaning
        if found.setdefault(function.signature, function) in bodies and function in bodies:
            found[function.signature] = function
    return list(found.values())


def _definition(scope: Scope, function: Function) -> Function:
    if function not in scope.globals.bodies:
        for symbol in scope.globals.functions.symbols[function.name]:
            other = symbol.meaning
            if other in scope.globals.bodies and function.signature == other.signature:
                _require_agreement(function, other)
                return other
    return function


def _require_agreement(prototype: Function, definition: Function) -> None:
    if prototype.directions != definition.directions or prototype.returns != definition.returns:
        message = f"'{definition.name}' does not match its declaration"
        note = f"that is '{prototype.returns} {prototype}', at {prototype.span.location}"
        raise error("redefinition", message, definition.span, note)


def _unambiguous(
    scope: Scope,
    name: syntax.Name,
    best: Sequence[Function],
    candidates: Sequence[Function],
    arguments: Sequence[Expression],
) -> Function:
    if not best:
        raise overloads.no_match(name, candidates, arguments)
    if len(best) > 1 and not scope.is_cg:
        message = f"more than one '{name.text}' suits these arguments equally well"
        raise error("ambiguous-call", message, name.span, *overloads.listed(best))
    return best[0]


def _undefined(scope: Scope, name: syntax.Name) -> Error:
    if re.fullmatch(intrinsics.UNSUPPORTED_FUNCTIONS, name.text):
        return unsupported(f"the function '{name.text}'", name.span)
    known = [
        *intrinsics.FUNCTIONS[scope.globals.dialect],
        *scope.globals.functions.names(scope.position),
    ]
    return scope.undefined("function", name.text, name.span, known)
