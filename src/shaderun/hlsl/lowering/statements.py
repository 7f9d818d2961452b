"""Lowers statements and inlines calls. ``return``, ``continue`` and ``switch`` become blocks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial, reduce

from shaderun import ir
from shaderun.diagnostics import limit_exceeded
from shaderun.hlsl import intrinsics, tree
from shaderun.hlsl.lowering import lvalues, unrolling
from shaderun.hlsl.lowering.expressions import ExpressionLowering
from shaderun.hlsl.lowering.lvalues import Components, Lvalue
from shaderun.hlsl.tree import Function, Variable
from shaderun.ir import Op, Value

NESTING_LIMIT = 300
"""Calls, branches and loops within each other, once every call is inlined."""
_LARGEST_CLEARED = 1024


class Lowering(ExpressionLowering):
    """``written`` are the variables that change after their declaration."""

    def __init__(self, stage: ir.Stage, written: Collection[Variable], tracing: bool) -> None:
        super().__init__(stage, tracing)
        self._written = written
        self._results: list[Lvalue] = []  # One for each call that is being inlined.
        self._jumps: dict[str, ir.Label] = {}
        self._initialized: dict[Variable, ir.Variable] = {}
        self._costs = unrolling.CostModel()

    def bind(self, variable: Variable, value: Lvalue | None) -> None:
        """Initializes a variable from a snapshot, or with zeros if ``value`` is None."""
        changes = variable in self._written or variable.direction != "in"
        if value and not changes and value.is_cheap_to_index:
            self.lvalues[variable] = value
            return
        lvalue = self.lvalues[variable] = lvalues.allocate(variable.name, variable.type, self.depth)
        # Storing zeros lets the builder fold later loads. A huge array starts as zero anyway.
        if value or variable.type.size <= _LARGEST_CLEARED:
            components = self.load(value) if value else self.zeros(variable.type)
            lvalue.store(self.builder, components, self.depth)

    def declare(self, variable: Variable) -> None:
        value = self.snapshot(variable.initializer) if variable.initializer else None
        self.bind(variable, value)
        self._trace_variable(variable, value)

    def call(self, node: tree.Call) -> Components:
        values: list[Lvalue | None] = []
        outputs = []
        for parameter, argument in zip(node.function.parameters, node.arguments, strict=True):
            if parameter.direction == "in":
                values.append(self.snapshot(argument))
                continue
            lvalue = self.lvalue(argument, is_target=True)
            outputs.append((parameter, argument, lvalue))
            if parameter.direction == "out":
                values.append(None)
            else:
                components = self.convert(self.load(lvalue), argument.type, parameter.type)
                values.append(self.fixed(parameter.type, components))
        self.locate(node.span)
        caller = self.builder.span
        result = self.invoke(node.function, values)
        self.builder.span = caller
        for parameter, argument, lvalue in outputs:
            components = self.convert(
                self.load(self.lvalues[parameter]), parameter.type, argument.type
            )
            self.write(argument, lvalue, components, node.span)
        return result

    def invoke(self, function: Function, arguments: Sequence[Lvalue | None]) -> Components:
        """Inlines a call. The parameters stay in ``lvalues``, for the caller to copy outputs."""
        assert function.body
        self.charge(len(function.nodes))
        for parameter, value in zip(function.parameters, arguments, strict=True):
            self.bind(parameter, value)
            self._trace_variable(parameter, value)
        result = lvalues.allocate(function.name, function.returns, self.depth)
        self._results.append(result)
        self._require_nesting()
        self._region("return", partial(self._statement, function.body))
        self._results.pop()
        return self.load(result)

    def _trace_variable(self, variable: Variable, value: Lvalue | None) -> None:
        if self.tracing and value:
            self.trace(variable.name, variable.type, value.load(self.builder), variable.span)

    def _statement(self, node: tree.Statement) -> None:
        if isinstance(node, tree.Block):
            for statement in node.statements:
                if self.builder.reachable:
                    self._statement(statement)
            return
        self.locate(node.span)
        self.charge(0)
        match node:
            case tree.Evaluate(expression):
                self.rvalue(expression)
            case tree.Declare(variable) if "static" in variable.modifiers:
                self._declare_static(variable)
            case tree.Declare(variable):
                self.declare(variable)
            case tree.Return(value, span):
                if value:
                    result, components = self._results[-1], self.rvalue(value)
                    result.store(self.builder, components, self.depth)
                    self.trace("return", result.type, components, span)
                self.builder.exit(self._jumps["return"])
            case tree.If(condition, then, otherwise):
                bodies = partial(self._statement, then), partial(self._statement, otherwise)
                self._branch(self.rvalue(condition)[0], *bodies)
            case tree.Loop():
                self._region("break", partial(self._loop, node))
            case tree.Switch():
                self._region("break", partial(self._switch, node))
            case tree.Jump("discard"):
                intrinsics.discard(self.builder)
            case tree.Jump(keyword):
                self.builder.exit(self._jumps[keyword])

    def _declare_static(self, variable: Variable) -> None:
        """A static local keeps its value between calls, and is initialized when first reached."""
        if variable not in self._written:
            self.declare(variable)
            return
        if variable not in self._initialized:
            self._initialized[variable] = ir.Variable(f"{variable.name} started", ir.Type.BOOL)
            self.lvalues[variable] = lvalues.allocate(variable.name, variable.type, self.depth)
        builder, initialized = self.builder, self._initialized[variable]
        if value := variable.initializer:
            lvalue = self.lvalues[variable]
            is_first = builder.apply(Op.NOT, builder.load(initialized))
            self._branch(is_first, lambda: lvalue.store(builder, self.rvalue(value), self.depth))
            builder.store(initialized, builder.constant(True, ir.Type.BOOL))

    def _branch(self, condition: Value, *bodies: Callable[[], object]) -> None:
        is_dynamic = not isinstance(condition, ir.Constant)
        self.depth += is_dynamic
        self._require_nesting()
        self.builder.branch(condition, *bodies)
        self.depth -= is_dynamic

    def _require_nesting(self) -> None:
        if self.depth + len(self._results) > NESTING_LIMIT:
            what = "the nesting of calls, branches and loops"
            raise limit_exceeded(what, NESTING_LIMIT, self.builder.span)

    def _region(self, keyword: str, build: Callable[[], None]) -> None:
        """A block that ``break``, ``continue`` or ``return`` leaves."""
        outer = self._jumps

        def body(label: ir.Label) -> None:
            self._jumps = {**outer, keyword: label}
            build()

        self.builder.block(body)
        self._jumps = outer

    def _switch(self, node: tree.Switch) -> None:
        selector, m = self.rvalue(node.selector)[0], self.arithmetic
        for case in sorted(node.cases, key=lambda case: None in case.labels):
            if not self.builder.reachable:
                break
            if None in case.labels:
                self._statement(case.body)
                break
            tests = [m.apply(Op.EQUAL, selector, label or 0) for label in case.labels]
            self._branch(
                reduce(partial(m.apply, Op.OR), tests), partial(self._statement, case.body)
            )

    def _loop(self, node: tree.Loop) -> None:
        """Unrolls the iterations that are worth it, and emits an IR loop for any that remain."""
        builder, done = self.builder, 0
        for done in range(1, self._steps_to_unroll(node) + 1):
            self._test(node)
            self._step(node)
            if not builder.reachable or done == node.max_iterations:
                return
        if done:
            holds = self.rvalue(node.condition)[0] if node.condition else None
            if isinstance(holds, ir.Constant) and not holds.value:
                return
        remaining = ir.Variable("steps left", ir.Type.INT)
        if node.max_iterations:
            builder.store(remaining, builder.constant(node.max_iterations - done, ir.Type.INT))

        def body(label: ir.Label) -> None:
            outer, self._jumps = self._jumps, {**self._jumps, "break": label}
            if node.tests_first:
                self._test(node)
            self._step(node)
            if not node.tests_first:
                self._test(node)
            if node.max_iterations:
                left = self.arithmetic.subtract(builder.load(remaining), 1)
                builder.store(remaining, left)
                builder.branch(self.arithmetic.less(left, 1), partial(builder.exit, label))
            self._jumps = outer

        self.locate(node.span)
        self.depth += 1
        builder.loop(body)
        self.depth -= 1

    def _test(self, node: tree.Loop) -> None:
        if node.condition and self.builder.reachable:
            fails = self.builder.apply(Op.NOT, self.rvalue(node.condition)[0])
            self.builder.branch(fails, partial(self.builder.exit, self._jumps["break"]))

    def _step(self, node: tree.Loop) -> None:
        self._region("continue", partial(self._statement, node.body))
        if node.step and self.builder.reachable:
            self.rvalue(node.step)

    def _steps_to_unroll(self, node: tree.Loop) -> int:
        """Finds the trip count by folding the condition and step on copies of the counters."""
        counters = unrolling.counters(node)
        if counters is None or node.condition is None or node.step is None:
            return 0
        originals = {counter: self.lvalues[counter] for counter in counters}
        for counter, lvalue in originals.items():
            self.bind(counter, self.fixed(counter.type, self.load(lvalue)))
        tracing, self.tracing = self.tracing, False
        found = 0
        for steps in range(self._costs.unroll_limit(node) + 1):
            holds = self.rvalue(node.condition)[0]
            if not isinstance(holds, ir.Constant):
                break
            if not holds.value:
                found = steps
                break
            self.rvalue(node.step)
        self.tracing = tracing
        self.lvalues.update(originals)
        return found
