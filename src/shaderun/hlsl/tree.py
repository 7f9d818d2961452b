"""The checked tree: names resolved, every expression typed, every conversion a node.

It keeps the source's functions, variables and vectors. Lowering and the lints read it.
Expressions and statements compare by structure; key them by ``id``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import Any, Literal, NamedTuple, get_args

from shaderun import ir
from shaderun.diagnostics import Diagnostic, Span
from shaderun.hlsl.declarations import Direction
from shaderun.hlsl.intrinsics.overload import Overload
from shaderun.hlsl.node import node
from shaderun.hlsl.types import Buffer, Leaf, Numeric, Type
from shaderun.hlsl.unit import Dialect

Storage = Literal["local", "parameter", "field", "static", "uniform"]
"""``static`` and ``uniform`` are the two kinds of global."""

PRIMITIVE_POINTS = {
    "point": 1, "line": 2, "triangle": 3, "lineadj": 4, "triangleadj": 6,
    "POINT": 1, "LINE": 2, "TRIANGLE": 3, "LINE_ADJ": 4, "TRIANGLE_ADJ": 6,
}  # fmt: skip
"""The modifiers that name a geometry program's input: a parameter's, or in Cg the function's."""


@dataclass(frozen=True, eq=False, repr=False)
class Variable:
    """``initializer`` is also a parameter's default. ``span`` is that of the name.

    ``constant`` holds the components of a ``const`` whose value is known when compiling.
    """

    name: str
    type: Type
    storage: Storage
    span: Span
    modifiers: frozenset[str] = frozenset()
    semantic: str | None = None
    register: int | None = None
    initializer: Expression | None = None
    constant: tuple[ir.Scalar, ...] | None = None

    @property
    def direction(self) -> Direction:
        if "out" not in self.modifiers:
            return "in"
        return "inout" if "in" in self.modifiers else "out"

    @property
    def is_global(self) -> bool:
        return self.storage in ("static", "uniform")

    @property
    def is_shared(self) -> bool:
        return "groupshared" in self.modifiers


@dataclass(frozen=True, eq=False)
class Struct(Type):
    """``broken`` has the errors of the members that cannot be used.

    The members include those of ``base``, whose fields come first.
    """

    name: str
    fields: dict[str, Variable]
    broken: dict[str, tuple[Diagnostic, ...]]
    methods: dict[str, list[Function]] = field(default_factory=dict)
    statics: dict[str, Variable] = field(default_factory=dict)
    base: Struct | None = None

    def is_a(self, other: Type) -> bool:
        """Whether it is that struct, or derives from it."""
        struct: Struct | None = self
        while struct is not None and struct is not other:
            struct = struct.base
        return struct is other

    def inherits_method(self, name: str) -> bool:
        forms = self.base.methods.get(name) if self.base else None
        return forms is not None and forms is self.methods.get(name)

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return tuple(
            leaf._replace(path=f".{name}{leaf.path}")
            for name, member in self.fields.items()
            for leaf in member.type.leaves
        )

    @cached_property
    def size(self) -> int:
        return sum(member.type.size for member in self.fields.values())

    @cached_property
    def depth(self) -> int:
        return max((member.type.depth for member in self.fields.values()), default=0) + 1

    @cached_property
    def leaves_of(self) -> dict[str, slice]:
        """Which of the leaves belong to each field."""
        return _slices({name: len(each.type.leaves) for name, each in self.fields.items()})

    @cached_property
    def components_of(self) -> dict[str, slice]:
        """Which of the components belong to each field."""
        return _slices({name: each.type.size for name, each in self.fields.items()})

    @cached_property
    def components(self) -> tuple[tuple[int, int], ...]:
        return tuple(
            (self.leaves_of[name].start + leaf, position)
            for name, member in self.fields.items()
            for leaf, position in member.type.components
        )

    def __str__(self) -> str:
        return self.name


def _slices(lengths: dict[str, int]) -> dict[str, slice]:
    bounds = pairwise(accumulate(lengths.values(), initial=0))
    return dict(zip(lengths, starmap(slice, bounds), strict=True))


class Attribute(NamedTuple):
    """An argument is None unless it is a string or one constant number."""

    arguments: tuple[ir.Scalar | str | None, ...]
    span: Span


@dataclass(eq=False, repr=False)
class Function:
    """A method's first parameter is ``this``. ``span`` is that of the name.

    The checker fills ``body`` in when the function is needed.
    """

    name: str
    parameters: tuple[Variable, ...]
    returns: Type
    semantic: str | None
    span: Span
    modifiers: frozenset[str] = frozenset()
    body: Block | None = None
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    """By their names in lower case."""

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """All of the body, as ``walk`` gives it."""
        return tuple(walk(self.body))

    @cached_property
    def signature(self) -> tuple[Type, ...]:
        return tuple(parameter.type for parameter in self.parameters)

    @property
    def directions(self) -> tuple[Direction, ...]:
        return tuple(parameter.direction for parameter in self.parameters)

    @property
    def this(self) -> Variable | None:
        return next((each for each in self.parameters[:1] if each.name == "this"), None)

    def __str__(self) -> str:
        written = (
            f"{each.direction} {each.type}".removeprefix("in ")
            for each in self.parameters
            if each is not self.this
        )
        return f"{self.name}({', '.join(written)})"


# Expressions


@node
class Constant:
    """A literal. Every component of the type has the value."""

    value: ir.Scalar
    type: Numeric
    span: Span


@node
class Reference:
    variable: Variable
    type: Type
    span: Span


@node
class Member:
    base: Expression
    name: str
    type: Type
    span: Span


@node
class Swizzle:
    """``components`` count through a matrix row by row."""

    base: Expression
    name: str
    components: tuple[int, ...]
    type: Numeric
    span: Span


@node
class Index:
    """An element of an array, vector or buffer, or a row of a matrix.

    ``position`` is an integer, or one for each axis of a read-write texture.
    """

    base: Expression
    position: Expression
    type: Type
    span: Span


@node
class Convert:
    """Takes the components that ``types.selection`` names, and converts each."""

    operand: Expression
    is_explicit: bool
    type: Type
    span: Span


@node
class Construct:
    """A constructor or initializer list. It concatenates and converts the items' components."""

    items: tuple[Expression, ...]
    type: Type
    span: Span


@node
class Unary:
    """``-``, ``!`` or ``~``."""

    operator: str
    operand: Expression
    type: Numeric
    span: Span


@node
class Binary:
    """Both operands have one type. Both are evaluated, except by GLSL's ``&&`` and ``||``."""

    operator: str
    left: Expression
    right: Expression
    type: Numeric
    span: Span


@node
class Conditional:
    """HLSL evaluates both branches. The condition is one bool, or one for each component."""

    condition: Expression
    if_true: Expression
    if_false: Expression
    type: Type
    span: Span


@node
class Comma:
    first: Expression
    second: Expression
    type: Type
    span: Span


@node
class Previous:
    """The old value of the enclosing ``Assign``'s target: ``a += b`` is ``a = Previous + b``."""

    type: Type
    span: Span


@node
class Assign:
    """If ``is_compound``, ``value`` contains a ``Previous``. ``gives_previous`` marks ``a++``."""

    target: Expression
    value: Expression
    is_compound: bool
    gives_previous: bool
    type: Type
    span: Span


@node
class Call:
    """One argument for each parameter, defaults included.

    The argument of an ``out`` or ``inout`` parameter is a target, and keeps its own type.
    """

    function: Function
    arguments: tuple[Expression, ...]
    type: Type
    span: Span


@node
class Intrinsic:
    """A built-in function, or a method of a texture, which is then the first argument."""

    name: str
    overload: Overload
    arguments: tuple[Expression, ...]
    type: Type
    span: Span


Expression = (
    Constant
    | Reference
    | Member
    | Swizzle
    | Index
    | Convert
    | Construct
    | Unary
    | Binary
    | Conditional
    | Comma
    | Previous
    | Assign
    | Call
    | Intrinsic
)

# Statements


@node
class Declare:
    variable: Variable
    value: Expression | None
    span: Span


@node
class Evaluate:
    expression: Expression
    span: Span


@node
class Block:
    statements: tuple[Statement, ...]
    span: Span


@node
class If:
    condition: Expression
    then: Block
    otherwise: Block
    span: Span


@node
class Loop:
    """A ``for``, whose first clause stands before it; a ``while``; or a ``do``.

    ``max_iterations`` is the n of ``[unroll(n)]``: the loop ends then, whatever its condition.
    ``hint`` is the name of the attribute ``[unroll]``, ``[loop]`` or ``[fastopt]``.
    """

    condition: Expression | None
    body: Block
    step: Expression | None
    tests_first: bool
    max_iterations: int | None
    hint: str | None
    span: Span


@node
class Case:
    """``None`` among the labels is ``default``. Only in GLSL does a body fall through."""

    labels: tuple[int | None, ...]
    body: Block
    span: Span


@node
class Switch:
    selector: Expression
    cases: tuple[Case, ...]
    span: Span


@node
class Return:
    value: Expression | None
    span: Span


@node
class Jump:
    """``keyword`` is ``break``, ``continue`` or ``discard``."""

    keyword: str
    span: Span


Statement = Declare | Evaluate | Block | If | Loop | Switch | Return | Jump
Node = Expression | Statement | Case
_BRANCHING = frozenset({tuple, *get_args(Node)})


class Program(NamedTuple):
    """An entry point with the functions and globals that it uses, each after its dependencies.

    ``patch_constants`` is the second entry point of a hull program.
    """

    entry: Function
    stage: ir.Stage
    functions: tuple[Function, ...]
    globals: tuple[Variable, ...]
    dialect: Dialect
    is_legacy: bool
    is_backward_compatible: bool
    last_stage: ir.Stage | None = ir.Stage.VERTEX
    patch_constants: Function | None = None


def walk(start: Node | None) -> Iterator[Node]:
    """Every node in the order of the source, each before those within it. Calls are not entered."""
    pending: list[Any] = [] if start is None else [start]
    while pending:
        each = pending.pop()
        if type(each) is not tuple:
            yield each
        pending += [child for child in each[::-1] if type(child) in _BRANCHING]


def children(parent: Node) -> Iterator[Node]:
    """The nodes just within one, in the order of its fields."""
    fields: Any = parent
    for each in fields:
        found = each if type(each) is tuple else (each,)
        yield from (child for child in found if isinstance(child, Node))


def targets(each: Node) -> tuple[Expression, ...]:
    """The expressions that this node assigns to. Its children are not searched."""
    if type(each) is Assign:
        return (each.target,)
    if type(each) is Call:
        pairs = zip(each.function.parameters, each.arguments, strict=True)
        return tuple(argument for parameter, argument in pairs if parameter.direction != "in")
    if type(each) is Intrinsic:
        return each.arguments[len(each.overload.parameters) :]
    return ()


def root(target: Expression) -> Variable | None:
    """The variable of which a target is a part. A buffer's element has none."""
    match whole(target):
        case Reference(variable):
            return variable
    return None


def whole(part: Expression) -> Expression:
    """The variable, buffer's element or temporary from which an expression selects."""
    while isinstance(part, Member | Swizzle | Index | Convert) and not is_element(part):
        part = part.operand if isinstance(part, Convert) else part.base
    return part


def is_upcast(each: Node) -> bool:
    """Whether it casts a struct to its base, which selects its first fields."""
    if type(each) is not Convert or not each.is_explicit:
        return False
    return isinstance(source := each.operand.type, Struct) and source.is_a(each.type)


def is_element(each: Node) -> bool:
    """Whether it is a whole element of a buffer."""
    return type(each) is Index and type(each.base.type) is Buffer


def is_in_memory(part: Expression) -> bool:
    """Whether other threads see it: it is in a buffer's element or in a groupshared variable."""
    start = whole(part)
    return is_element(start) or (type(start) is Reference and start.variable.is_shared)


def has_effect(each: Node) -> bool:
    """Whether the node itself calls a function or changes something."""
    is_command = type(each) is Intrinsic and each.overload.has_effect
    return is_command or type(each) is Call or bool(targets(each))


def written(nodes: Iterable[Node]) -> set[Variable]:
    return {found for each in nodes for target in targets(each) if (found := root(target))}
