"""Checks types, variables, structs and the signatures of functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from shaderun import ir
from shaderun.diagnostics import Error, Span, error, limit_exceeded, unsupported
from shaderun.hlsl import syntax, tree, types
from shaderun.hlsl.checker import conversions, memory, qualifiers
from shaderun.hlsl.checker.builtin_types import (
    COMMON_NAMES,
    SIZED_TYPES,
    STRING,
    builtin_type,
    is_reserved,
)
from shaderun.hlsl.checker.expressions import ExpressionChecker
from shaderun.hlsl.checker.overloads import require_few_overloads
from shaderun.hlsl.checker.qualifiers import invalid
from shaderun.hlsl.checker.scope import BlockScope, Symbol, redefinition
from shaderun.hlsl.lowering import evaluate
from shaderun.hlsl.tree import Expression, Function, Storage, Struct, Variable
from shaderun.hlsl.types import Array, Buffer, Numeric, Patch, Resource, Stream, Type, numeric
from shaderun.hlsl.unit import Dialect

ARRAY_LENGTH_LIMIT = 1 << 16
TYPE_DEPTH_LIMIT = 64
TYPE_SIZE_LIMIT = 1 << 18
"""The most scalars in one variable."""


class DeclarationChecker(ExpressionChecker):
    def type(self, node: syntax.Type, dimensions: syntax.Dimensions = ()) -> Type:
        element = self._struct(node) if isinstance(node, syntax.Struct) else self._named(node)
        return self.array(element, dimensions, node.span)

    def array(self, element: Type, dimensions: syntax.Dimensions, span: Span) -> Type:
        for dimension in reversed(dimensions):
            if dimension is None:
                raise invalid("this array needs a length", span)
            length = self.integer(dimension, "an array's length")
            element = _array(element, length, dimension.span)
        return element

    def alias(self, node: syntax.Typedef, base: Type, declarator: syntax.Declarator) -> Type:
        self._require_free(declarator.name, is_global=self.scope.function is None)
        aliased = self.array(base, declarator.dimensions, declarator.span)
        self._modifiers(node.modifiers, aliased, "local", node.span)
        is_row_major = "row_major" in node.modifiers or self._is_row_major(node.type)
        return types.RowMajorAlias(aliased) if is_row_major else aliased

    def _is_row_major(self, node: syntax.Type | syntax.Expression) -> bool:
        """Whether it names a typedef that is marked so."""
        match node:
            case syntax.TypeName(name=name) | syntax.Name(text=name):
                symbol = self.scope.type(name)
                return bool(symbol and isinstance(symbol.meaning, types.RowMajorAlias))
        return False

    def variable(
        self, words: Sequence[str], base: Type, declarator: syntax.Declarator, storage: Storage
    ) -> Variable:
        name, dimensions, span = declarator.name, declarator.dimensions, declarator.span
        given = declarator.initializer
        initializer: Expression | None = None
        if dimensions and dimensions[0] is None and given and storage != "parameter":
            initializer = self._unsized_array(self.array(base, dimensions[1:], span), given)
            declared = initializer.type
        else:
            declared = self.array(base, dimensions, span)
        self._require_declarable(name, declared, storage)
        modifiers = self._modifiers(words, declared, storage, name.span)
        if "groupshared" in modifiers and declared.has_resources:
            raise invalid(f"a '{declared}' cannot be groupshared", name.span)
        if given and not initializer and not _is_effect_state(declared, given):
            # A local stays usable after an error here, so that what follows is still checked.
            with self.scope.recovering() if storage == "local" else nullcontext():
                initializer = self.initializer(given, declared)
        if storage == "local" and "const" in modifiers and not given and "static" not in modifiers:
            raise invalid(f"the const '{name.text}' needs a value", name.span)
        if not self.scope.is_cg:
            with self.scope.recovering() if storage == "local" else nullcontext():
                _require_allowed(declarator, initializer, storage, "static" in modifiers)
        semantic = _semantic(declarator.semantic)
        register = qualifiers.register(declarator, declared, storage)
        is_const = "const" in modifiers and storage != "parameter"
        constant = evaluate(initializer) if initializer and is_const else None
        return Variable(
            name.text,
            declared,
            storage,
            name.span,
            modifiers,
            semantic,
            register,
            initializer,
            constant,
        )

    def function(self, node: syntax.Function, this: Variable | None = None) -> Function:
        """Checks a function's signature. The body is stored, to be checked when it is needed."""
        parameters, needs_default = [this] if this else [], False
        for each in node.parameters:
            declared = _sized_for(node.modifiers, self.type(each.type))
            parameter = self.variable(each.modifiers, declared, each.declarator, "parameter")
            if parameter.initializer and parameter.direction != "in" and not self.scope.is_cg:
                raise invalid("an out parameter cannot have a default", parameter.span)
            for inner in tree.walk(parameter.initializer):
                if isinstance(inner, tree.Call):
                    raise error("not-constant", "a default cannot call a function", inner.span)
            if needs_default and not each.declarator.initializer and not self.scope.is_cg:
                raise invalid("every parameter after a default needs one too", parameter.span)
            needs_default |= bool(parameter.initializer) and "uniform" not in parameter.modifiers
            parameters.append(parameter)
        attributes = self._function_attributes(node.attributes)
        semantic = _semantic(node.semantic)
        returns = self.type(node.return_type)
        if not self.scope.is_cg:
            self._require_free(node.name, is_global=True)
            qualifiers.check_modifiers(node.modifiers, returns, "function", node.name.span)
            if node.semantic and returns is types.VOID:
                raise invalid("a void function cannot have a semantic", node.semantic.span)
        function = Function(
            node.name.text,
            tuple(parameters),
            returns,
            semantic,
            node.name.span,
            frozenset(node.modifiers),
            attributes=attributes,
        )
        if node.body:
            blocks = [BlockScope(types=dict(block.types)) for block in self.scope.blocks]
            around = replace(self.scope, position=self.scope.position + 1, blocks=blocks)
            self.scope.globals.bodies[function] = node.body, around
        return function

    def _function_attributes(self, attributes: syntax.Attributes) -> dict[str, tree.Attribute]:
        qualifiers.check_attributes(attributes)
        return {
            each.name.text.lower(): tree.Attribute(
                tuple(map(self._attribute_argument, each.arguments)), each.span
            )
            for each in attributes
        }

    def _attribute_argument(self, node: syntax.Expression) -> ir.Scalar | str | None:
        if isinstance(node, syntax.Literal):
            return node.value
        components = evaluate(self.expression(node))
        return components[0] if components and len(components) == 1 else None

    def _require_free(self, name: syntax.Name, is_global: bool) -> None:
        if not self.scope.is_cg and is_reserved(name.text, is_global):
            raise invalid(f"'{name.text}' is a word of HLSL, so it cannot be a name", name.span)

    def _require_declarable(self, name: syntax.Name, declared: Type, storage: Storage) -> None:
        self._require_free(name, is_global=storage in ("uniform", "static"))
        if declared is types.VOID:
            raise invalid(f"'{name.text}' cannot be void", name.span)
        if declared == STRING and storage not in ("uniform", "static"):
            raise invalid("only a global can be a string", name.span)
        is_global = storage in ("uniform", "static") and declared.has_resources
        if is_global and any(isinstance(leaf.type, Stream) for leaf in declared.leaves):
            raise invalid("a stream must be a parameter of the geometry program", name.span)

    def _unsized_array(self, element: Type, given: syntax.Expression) -> Expression:
        items = list(self.items(given))
        is_list = isinstance(given, syntax.InitializerList) or isinstance(items[0].type, Array)
        if not is_list and not self.scope.is_cg:
            raise error("type-mismatch", "the elements of an array must be in braces", given.span)
        length = -(-sum(item.type.size for item in items) // max(element.size, 1))
        return conversions.construct(items, _array(element, length, given.span), given.span)

    def _modifiers(
        self, words: Sequence[str], declared: Type, storage: Storage, span: Span
    ) -> frozenset[str]:
        if self.scope.is_cg:
            if storage == "uniform" and {"in", "out", "inout", "varying"}.intersection(words):
                raise unsupported("inputs and outputs that are global variables", span)
        elif words:
            qualifiers.check_modifiers(words, declared, storage, span)
        return qualifiers.modifier_set([*words, "const"] if isinstance(declared, Patch) else words)

    def _named(self, node: syntax.TypeName) -> Type:
        name, arguments, span = node.name, node.arguments, node.span
        symbol = self.scope.type(name.rpartition("::")[2])
        found = symbol.meaning if symbol else builtin_type(name, self.scope.globals.dialect)
        if isinstance(found, types.RowMajorAlias):
            found = found.aliased
        if name == "ConstantBuffer" and len(arguments) == 1:
            return self._type_argument(arguments[0])
        if found is None and re.fullmatch(SIZED_TYPES, name):
            raise unsupported(f"shader model 6's type '{name}'", span)
        if found is None:
            known = [*COMMON_NAMES, *self.scope.globals.types.names(self.scope.position)]
            raise self.scope.undefined("type", name, span, known)
        if span.text.startswith("struct ") and not (
            isinstance(found, Struct) and found.name == name
        ):
            raise invalid(f"'{name}' is not the name of a struct", span)
        if symbol and arguments:
            raise invalid(f"'{name}' takes no arguments", span)
        if not (symbol or arguments) and isinstance(found, Buffer) and found.needs_argument:
            raise invalid(f"'{name}' needs the type of its elements, as in {found}", span)
        return self._specialized(found, node) if arguments else found

    def _specialized(self, generic: Type, node: syntax.TypeName) -> Type:
        first, *rest = node.arguments
        element = self._type_argument(first)
        match generic, element:
            case Resource(name="InputPatch" | "OutputPatch" as name), _:
                match self._sizes(rest, range(1, ARRAY_LENGTH_LIMIT)):
                    case [length]:
                        return Patch(_array(element, length, node.span).element, length, name)
                raise invalid("a patch needs its number of points", node.span)
            case Resource(name="AttribArray" as name), _:
                return Patch(element, tree.PRIMITIVE_POINTS["TRIANGLE"], name)
            case Resource(name="PointStream" | "LineStream" | "TriangleStream" as name), _:
                return Stream(name, "opaque", name, vertex=element)
            case Buffer(), _ if not rest:
                return memory.specialized(generic, element, node.span, self._is_row_major(first))
            case Resource(name=name), _ if name.startswith("RasterizerOrdered"):
                plain = builtin_type(name.replace("RasterizerOrdered", "RW"), Dialect.FXC)
                if isinstance(plain, Buffer):  # It cannot be used, but has the same rules.
                    memory.specialized(plain, element, node.span)
                return generic
            case Resource(family="opaque"), _ if (
                node.name != "texture" and not element.has_resources
            ):
                return generic
            case Resource(family="texture"), Numeric() if element.size <= 4 and not rest:
                return replace(generic, element=element)
            case Numeric(shape=shape), Numeric(shape=()) if node.name in ("vector", "matrix"):
                if len(sizes := self._sizes(rest, range(1, 5))) == len(shape):
                    return numeric(element.base, *sizes)
        raise invalid(f"'{node.name}' cannot take these arguments", node.span)

    def _sizes(self, given: Sequence[syntax.Type | syntax.Expression], allowed: range) -> list[int]:
        """The numbers among a type's arguments, or none if one of them is not allowed."""
        numbers = [each for each in given if not isinstance(each, syntax.TypeName | syntax.Struct)]
        sizes = [self.integer(each, "a size") for each in numbers]
        return sizes if all(size in allowed for size in sizes) else []

    def _type_argument(self, node: syntax.Type | syntax.Expression) -> Type:
        if isinstance(node, syntax.Name):
            node = syntax.TypeName(node.text, (), node.span)
        if not isinstance(node, syntax.TypeName | syntax.Struct):
            raise invalid("a type is needed here", node.span)
        return self.type(node)

    def _struct(self, node: syntax.Struct) -> Struct:
        if node.name:
            self._require_free(node.name, is_global=True)
        struct = Struct(node.name.text if node.name else "struct", {}, {})
        if node.base:
            struct = _derived(struct.name, self.type(node.base), node, node.base.span)
        for fields in node.fields:
            self._fields(struct, fields)
        require_size(struct, node.span)
        if node.name:
            self.scope.blocks[-1].types[struct.name] = Symbol(node.name, 0, lambda: struct)
        for method in node.methods:
            self.method(struct, method)
        return struct

    def method(self, owner: Struct, node: syntax.Function) -> None:
        """Declares a method, or gives a body to one that the struct has declared."""
        checker = DeclarationChecker(replace(self.scope, owner=owner))
        bodies = self.scope.globals.bodies
        name = node.name.text.rpartition("::")[2]
        if owner.inherits_method(name):
            raise invalid(f"'{owner}' does not declare '{name}' itself", node.name.span)
        forms = owner.methods.setdefault(name, [])
        require_few_overloads(len(forms) // 2, node.name)
        is_static = "static" in node.modifiers or any(each.this is None for each in forms)
        for words in [None] if is_static else [("in", "out"), ()]:
            this = Variable("this", owner, "parameter", node.name.span, frozenset(words or ()))
            function = checker.function(node, None if words is None else this)
            matches = (each for each in forms if _same_method(each, function))
            if declared := next(matches, None):
                if declared in bodies or function not in bodies:
                    raise redefinition(node.name, declared.span)
                declared.parameters, bodies[declared] = function.parameters, bodies.pop(function)
            else:
                forms.append(function)

    def _fields(self, struct: Struct, node: syntax.Variables) -> None:
        try:
            base, words = self.type(node.type), node.modifiers
            if self._is_row_major(node.type) and "row_major" not in words:
                words += ("row_major",)
            for declarator in node.declarators:
                name = declarator.name
                if name.text in struct.fields:
                    raise redefinition(name, struct.fields[name.text].span)
                if "static" in node.modifiers:
                    if not declarator.initializer and not self.scope.is_cg:
                        raise invalid(f"the static member '{name.text}' needs a value", name.span)
                    checker = DeclarationChecker(replace(self.scope, owner=struct))
                    static = checker.variable(node.modifiers, base, declarator, "static")
                    struct.statics[name.text] = static
                    continue
                if declarator.initializer:
                    raise invalid("a struct's member cannot have a first value", name.span)
                struct.fields[name.text] = self.variable(words, base, declarator, "field")
        except Error as failure:
            struct.broken.update({each.name.text: failure.diagnostics for each in node.declarators})
            self.scope.report(failure)


def _derived(name: str, base: Type, node: syntax.Struct, span: Span) -> Struct:
    """A struct with what it inherits. A method of its own hides every overload in the base."""
    if not isinstance(base, Struct):
        raise invalid("a struct can only extend another struct", span)
    own = {each.name.text for fields in node.fields for each in fields.declarators}
    own_methods = {each.name.text.rpartition("::")[2] for each in node.methods}
    # A hidden field keeps its storage.
    fields = {f"{base.name}::{key}" if key in own else key: x for key, x in base.fields.items()}
    methods = {key: x for key, x in base.methods.items() if key not in own_methods}
    statics = {key: x for key, x in base.statics.items() if key not in own}
    return Struct(name, fields, dict(base.broken), methods, statics, base)


def _sized_for(modifiers: Sequence[str], declared: Type) -> Type:
    """Cg's ``AttribArray`` has as many elements as its function's primitive has vertices."""
    if isinstance(declared, Patch) and declared.name == "AttribArray":
        lengths = (tree.PRIMITIVE_POINTS.get(word) for word in modifiers)
        return replace(declared, length=next(filter(None, lengths), declared.length))
    return declared


def _same_method(first: Function, second: Function) -> bool:
    return first.signature == second.signature and first.directions == second.directions


def _array(element: Type, length: int, span: Span) -> Array:
    if element is types.VOID:
        raise invalid("an array's elements cannot be void", span)
    if length < 1:
        raise invalid("an array needs at least one element", span)
    if length > ARRAY_LENGTH_LIMIT:
        raise limit_exceeded("the length of an array", ARRAY_LENGTH_LIMIT, span)
    array = Array(element, length)
    require_size(array, span)
    return array


def require_size(declared: Type, span: Span) -> None:
    if declared.depth > TYPE_DEPTH_LIMIT:
        raise limit_exceeded("the nesting of arrays and structs", TYPE_DEPTH_LIMIT, span)
    if declared.size > TYPE_SIZE_LIMIT:
        raise limit_exceeded("the number of scalars in a variable", TYPE_SIZE_LIMIT, span)


def _semantic(written: syntax.Name | None) -> str | None:
    """The suffix ``_centroid`` is an older way to write the modifier, and no part of the name."""
    return written.text.upper().removesuffix("_CENTROID") if written else None


def _require_allowed(
    declarator: syntax.Declarator, initializer: Expression | None, storage: Storage, is_static: bool
) -> None:
    """FXC's rules for what follows a name."""
    if not declarator.name.text:
        raise invalid("this parameter needs a name", declarator.span)
    if storage == "local" and (declarator.semantic or declarator.reservations):
        raise invalid("a local variable cannot have a semantic or a register", declarator.span)
    if storage == "uniform":
        _require_literal(initializer)
    elif storage == "local" and is_static:
        _require_static(declarator.name.text, initializer)


def _require_static(name: str, initializer: Expression | None) -> None:
    for node in tree.walk(initializer):
        match node:
            case tree.Reference(read) if not (read.is_global or "static" in read.modifiers):
                message = f"the static '{name}' cannot start from the local '{read.name}'"
                raise error("not-constant", message, node.span, "remove 'static'")


def _require_literal(default: Expression | None) -> None:
    for node in tree.walk(default):
        if isinstance(node, tree.Call):
            message = f"a uniform's default cannot call '{node.function.name}'"
            raise error("not-constant", message, node.span, "declare it 'static' to compute it")
        if isinstance(node, tree.Reference) and "const" not in node.variable.modifiers:
            message = f"a uniform's default cannot depend on '{node.variable.name}'"
            raise error("not-constant", message, node.span, "declare it 'static' to compute it")


def _is_effect_state(declared: Type, given: syntax.Expression) -> bool:
    """Whether an initializer is for Direct3D's effect framework, and not for the program."""
    is_null = isinstance(given, syntax.Name) and given.text == "NULL"
    return declared == STRING or (isinstance(declared, Resource) and is_null)
