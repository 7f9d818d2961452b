"""Checks what stands outside functions: inputs, outputs, uniforms, blocks and functions' heads."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from shaderun import ir
from shaderun.diagnostics import Span, error, unsupported
from shaderun.glsl import syntax as glsl
from shaderun.glsl.checker.declarations import require_qualifiers, require_value
from shaderun.glsl.checker.statements import BodyChecker
from shaderun.glsl.ports import is_varying
from shaderun.glsl.types import spelling
from shaderun.glsl.versions import NEVER, OLD_STYLE, SINCE_120, SINCE_130, Feature
from shaderun.hlsl import syntax
from shaderun.hlsl.checker.declarations import require_size
from shaderun.hlsl.checker.overloads import require_few_overloads
from shaderun.hlsl.tree import Function, Storage, Struct, Variable
from shaderun.hlsl.types import BOOL, FLOAT, VOID, Array, Base, Type

_STORAGES = ("const", "uniform", "attribute", "varying", "in", "out")
_INTERPOLATIONS = ("flat", "smooth", "noperspective", "centroid", "sample", "invariant")
_PACKINGS = ("std140", "std430", "shared", "packed", "row_major", "column_major")
_BINDINGS = Feature(420, 310, ("GL_ARB_shading_language_420pack",))
_LOCATIONS = Feature(
    330, 300, ("GL_ARB_explicit_attrib_location", "GL_ARB_separate_shader_objects")
)
_VARYING_LOCATIONS = Feature(410, 310, ("GL_ARB_separate_shader_objects",))
_UNIFORM_BLOCKS = Feature(140, 300, ("GL_ARB_uniform_buffer_object",))
_VARYING_BLOCKS = Feature(150, 320)


class UnitChecker(BodyChecker):
    def run(self, declarations: Sequence[glsl.Declaration]) -> None:
        # The input primitive gives arrays their size, even those that are declared before it.
        for node in declarations:
            if isinstance(node, glsl.Defaults) and (way := self._primitive_way(node)):
                with self.module.recovering():
                    self.module.primitives.read_kinds(way, node.layout)
        for node in declarations:
            match node:
                case glsl.Defaults(layout) if way := self._primitive_way(node):
                    with self.module.recovering():
                        self.module.primitives.read_counts(way, layout, self.integer)
                case glsl.Globals(_, variables):
                    with self.declaring(*(each.name for each in variables.declarators)):
                        self._globals(node)
                case glsl.InterfaceBlock():
                    with self.module.recovering():
                        self._interface_block(node)
                case glsl.Function():
                    with self.declaring(node.name):
                        self._function_declaration(node)
                case glsl.Precision(of, span):
                    with self.module.recovering():
                        self.version.require(Feature(130, 100), "precision statements", span)
                        self.lacks_precision &= self.scope.type(of).component_types != (FLOAT,)

    def _primitive_way(self, node: glsl.Defaults) -> str | None:
        """Other defaults are those of uniform blocks, whose layout in memory does not matter."""
        ways = (each for each in node.modifiers if each in ("in", "out"))
        return next(ways, None) if self.module.stage is ir.Stage.GEOMETRY else None

    # Variables

    def _globals(self, node: glsl.Globals) -> None:
        variables, span = node.variables, node.variables.span
        words = self._qualifiers(variables.modifiers, span)
        storage: Storage = "uniform" if "uniform" in words else "static"
        base, register = self.specifier(variables.type, words), self._layout(node.layout, words)
        for each in variables.declarators:
            name = each.name
            if name.text.startswith("gl_"):
                self._redeclare(name, words)
                continue
            if each.initializer and words & {"in", "out"}:
                raise error(
                    "invalid-declaration", "an input or output cannot be initialized", name.span
                )
            if each.initializer and storage == "uniform":
                self.version.require(Feature(120, NEVER), "initializers of uniforms", name.span)
            if self._is_per_vertex(words):
                of = self._per_vertex(base, each)
                variable = Variable(name.text, of, storage, name.span, words)
            else:
                variable = self.variable(words, base, each, storage)
                if self.sizes_earlier_array(variable, each):
                    continue
            is_known = variable in self.scope.constants
            shared = self._add(replace(variable, semantic=name.text, register=register))
            if variable.initializer:
                self.module.initializers.setdefault(shared, variable.initializer)
            if is_known:
                self.scope.constants.add(shared)

    def _is_per_vertex(self, words: Collection[str]) -> bool:
        return self.module.stage is ir.Stage.GEOMETRY and "in" in words

    def _per_vertex(self, element: Type, node: syntax.Declarator) -> Type:
        points = self.module.primitives.input_points(node.span)
        of = self.array(element, node.dimensions, node.span, points)
        if not isinstance(of, Array) or of.length != points:
            message = f"an input of this geometry shader must be an array of {points}"
            raise error("invalid-declaration", message, node.name.span)
        return of

    def _add(self, variable: Variable) -> Variable:
        if variable.modifiers & {"in", "out"}:
            self._require_varying(variable)
        name = syntax.Name(variable.name, variable.span)
        earlier = self.scope.names.get(name.text)
        if isinstance(earlier, Variable) and earlier.span.source.origin == "library":
            return self.module.share(variable)  # Older engines left such declarations to the user.
        self.scope.declare(name, variable)
        if "const" in variable.modifiers:  # Each unit has its own.
            return variable
        shared = self.scope.names[name.text] = self.module.share(variable)
        return shared

    def _redeclare(self, name: syntax.Name, words: frozenset[str]) -> None:
        """A built-in variable may be given a size, which changes nothing, or an interpolation."""
        variable = self.scope.built_in(name)
        modifiers = variable.modifiers | words.intersection(_INTERPOLATIONS)
        if variable.span == name.span:  # Nothing refers to it yet.
            self.module.variables[name.text] = replace(variable, modifiers=modifiers)

    def _qualifiers(self, given: Sequence[str], span: Span) -> frozenset[str]:
        """``attribute`` and ``varying`` become ``in`` or ``out``."""
        storage, *others = [each for each in given if each in _STORAGES] or [""]
        is_vertex = self.module.stage is ir.Stage.VERTEX
        if others:
            raise error("invalid-declaration", f"'{storage}' cannot go with '{others[0]}'", span)
        if storage in ("attribute", "varying"):
            since = OLD_STYLE if self.version.is_es else Feature()
            self.version.require(since, f"'{storage}'", span)
        elif storage in ("in", "out"):
            self.version.require(SINCE_130, f"globals that are '{storage}'", span)
        if storage == "attribute" and not is_vertex:
            raise error("invalid-declaration", "only a vertex shader has attributes", span)
        way = {"attribute": "in", "varying": "out" if is_vertex else "in"}.get(storage, storage)
        extra = _INTERPOLATIONS if self._is_varying([way]) else ("invariant",) * (way == "out")
        allowed = (storage, *extra)
        require_qualifiers(given, allowed, f"this {storage or 'global'} variable", span)
        return frozenset({*given, way} - {"attribute", "varying", ""})

    def _is_varying(self, words: Collection[str]) -> bool:
        return any(is_varying(self.module.stage, way) for way in ("in", "out") if way in words)

    def _layout(self, layout: glsl.Layout, words: Collection[str]) -> int | None:
        """The location of an input or output, or the binding of a uniform."""
        register = None
        for name, value in layout:
            match name.text, value:
                case "binding", given if given and "uniform" in words:
                    self.version.require(_BINDINGS, "'binding'", name.span)
                    register = self.integer(given, "a binding")
                case "location", given if given:
                    since = _VARYING_LOCATIONS if self._is_varying(words) else _LOCATIONS
                    self.version.require(since, "a location for this variable", name.span)
                    number = self.integer(given, "a location")
                    register = register if "uniform" in words else number
                case word, None if word in _PACKINGS:
                    pass  # Uniforms are set by name, so their layout in memory does not matter.
                case _:
                    raise unsupported(f"the layout qualifier '{name.text}'", name.span)
            if register is not None and register < 0:
                raise error("invalid-declaration", f"a {name.text} cannot be negative", name.span)
        return register

    def _require_varying(self, variable: Variable) -> None:
        of, words, version = variable.type, variable.modifiers, self.version
        element = of.element if isinstance(of, Array) else of
        members = element.fields.values() if isinstance(element, Struct) else ()
        bases = {x.type.component_types[0] for x in of.leaves}
        if BOOL in bases or not all(isinstance(each, Base) for each in bases):
            message = f"an input or output cannot be a '{spelling(of)}'"
            raise error("invalid-declaration", message, variable.span)
        if members:
            version.require(Feature(150, 300), "structs as inputs and outputs", variable.span)
        if bases != {FLOAT}:
            version.require(SINCE_130, "integers as inputs and outputs", variable.span)
            is_interpolated = "in" in words and self.module.stage is ir.Stage.FRAGMENT
            is_flat = any("flat" in each.modifiers for each in (variable, *members))
            if is_interpolated and not is_flat:
                message = "an integer cannot be interpolated, so this input must be 'flat'"
                raise error("invalid-declaration", message, variable.span)

    def _interface_block(self, node: glsl.InterfaceBlock) -> None:
        name, instance = node.name, node.instance
        words = self._qualifiers(node.modifiers, name.span)
        if "uniform" not in words and not self._is_varying(words):
            raise error(
                "invalid-declaration", "a block must be uniform, or hold varyings", name.span
            )
        since = _UNIFORM_BLOCKS if "uniform" in words else _VARYING_BLOCKS
        self.version.require(since, "such blocks", name.span)
        register = self._layout(node.layout, words) if self._is_varying(words) else None
        if name.text == "gl_PerVertex":
            return
        fields = self.fields(node.members, (*words, *_INTERPOLATIONS))
        storage: Storage = "uniform" if "uniform" in words else "static"
        if instance:
            require_size(struct := Struct(name.text, fields, {}), name.span)
            struct = self.module.structs.setdefault(f"{sorted(words)} {name.text}", struct)
            if self._is_per_vertex(words):
                of = self._per_vertex(struct, instance)
            else:
                of = self.array(struct, instance.dimensions, instance.span)
            own, span = instance.name.text, instance.name.span
            self._add(Variable(own, of, storage, span, words, name.text, register))
        elif self._is_per_vertex(words):
            message = "an input block of a geometry shader needs an instance name and '[]'"
            raise error("invalid-declaration", message, name.span)
        elif register is not None:
            raise unsupported("a location on a block without an instance name", name.span)
        for each in () if instance else fields.values():
            linked_as, modifiers = f"{name.text}.{each.name}", each.modifiers | words
            self._add(replace(each, storage=storage, modifiers=modifiers, semantic=linked_as))

    # Functions

    def _function_declaration(self, node: glsl.Function) -> None:
        name = node.name
        if node.return_dimensions:
            self.version.require(SINCE_120, "functions that return arrays", name.span)
        base = self.specifier(node.return_type, ("highp",))
        returns = self.array(base, node.return_dimensions, name.span)
        parameters = tuple(map(self._parameter, node.parameters))
        declared = Function(name.text, parameters, returns, None, name.span)
        if name.text == "main" and (declared.parameters or returns is not VOID):
            raise error("invalid-declaration", "it must be 'void main()'", name.span)
        function = self.module.functions.setdefault((name.text, declared.signature), declared)
        if (function.returns, function.directions) != (returns, declared.directions):
            message = f"'{name.text}' was declared with another result or other qualifiers"
            raise error("redefinition", message, name.span)
        if not isinstance(overloads := self.scope.names.get(name.text), list):
            self.scope.declare(name, overloads := [])
        if function not in overloads:
            require_few_overloads(len(overloads), name)
            overloads.append(function)
        if node.body:
            if function.body:
                raise error("redefinition", f"'{name.text}' already has a body", name.span)
            function.parameters, function.span = declared.parameters, name.span
            function.body = self.body(function, node.body)

    def _parameter(self, node: syntax.Parameter) -> Variable:
        name, words = node.declarator.name, set(node.modifiers)
        allowed = ("in", "const") if "const" in words else ("in", "out", "inout")
        require_qualifiers(node.modifiers, allowed, "this parameter", node.span)
        base = require_value(self.specifier(node.type, words), name)
        of = self.array(base, node.declarator.dimensions, node.span)
        words |= {"in", "out"} if "inout" in words else set()
        if of.has_resources and "out" in words:
            raise error("invalid-declaration", "a sampler cannot be an output", node.span)
        return Variable(name.text, of, "parameter", name.span, frozenset(words))
