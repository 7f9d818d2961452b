"""Writes programs of the IR as GLSL, for a shader that has no hand-written peer.

Mesa splits vectors into scalars and inlines calls itself, so it loses nothing by this form.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from shaderun import ir
from shaderun.ir import Access, Op, Type, nodes

_TYPES = {Type.FLOAT: "float", Type.INT: "int", Type.UINT: "uint", Type.BOOL: "bool"}
_FROM_WORD = {**_TYPES, Type.FLOAT: "uintBitsToFloat"}
_SAMPLERS = {
    "2d": "sampler2D",
    "2d_array": "sampler2DArray",
    "3d": "sampler3D",
    "cube": "samplerCube",
}
_READS = {Access.LEVEL: "textureLod", Access.GRADIENT: "textureGrad", Access.FETCH: "texelFetch"}
_INFIX = {
    Op.ADD: "+",
    Op.SUBTRACT: "-",
    Op.MULTIPLY: "*",
    Op.DIVIDE: "/",
    Op.REMAINDER: "%",
    Op.AND: "&",
    Op.OR: "|",
    Op.XOR: "^",
    Op.SHIFT_LEFT: "<<",
    Op.SHIFT_RIGHT: ">>",
    Op.LESS: "<",
    Op.LESS_EQUAL: "<=",
    Op.EQUAL: "==",
    Op.NOT_EQUAL: "!=",
}
_FORMS = {
    **{op: f"{{}} {sign} {{}}" for op, sign in _INFIX.items()},
    Op.NEGATE: "-{}",
    Op.NOT: "~{}",
    Op.FMA: "{} * {} + {}",
    Op.SELECT: "{} ? {} : {}",
    Op.SATURATE: "clamp({}, 0.0, 1.0)",
    Op.TRUNCATE: "trunc({})",
    Op.ROUND: "roundEven({})",
    Op.DDX: "dFdx({})",
    Op.DDY: "dFdy({})",
    Op.DDX_FINE: "dFdxFine({})",
    Op.DDY_FINE: "dFdyFine({})",
}
_ON_BOOLS = {Op.AND: "{} && {}", Op.OR: "{} || {}", Op.XOR: "{} != {}", Op.NOT: "!{}"}
_FRAGMENT_POSITION = "vec4(gl_FragCoord.xyz, 1.0 / gl_FragCoord.w)"


def write_glsl(vertex: ir.Program, fragment: ir.Program) -> tuple[str, str]:
    """Rows land where shaderun's do. Raises ``NotImplementedError`` for what it cannot write."""
    system = ir.POSITION, ir.FRONT_FACING
    passed = [x for x in fragment.inputs if x.port.semantic not in system]
    flat = {x.port.semantic for x in passed if x.interpolation is ir.Interpolation.FLAT}
    varyings = sorted({x.port.semantic for x in passed})
    first, second = _Writer(vertex, "vertex"), _Writer(fragment, "fragment")
    first.head += [f"in vec4 in_vertex_{x};" for x in attributes_of(vertex)]
    for name in varyings:
        for writer, direction in ((first, "out"), (second, "in")):
            writer.head.append(f"{'flat ' * (name in flat)}{direction} vec4 in_fragment_{name};")
    second.head.append("out vec4 color;")
    position = f"vec4 at = {first.output(ir.POSITION)};"
    position += "gl_Position = vec4(at.x, -at.y, 2.0 * at.z - at.w, at.w);"
    handed_on = (f"in_fragment_{name} = {first.output(name)};" for name in varyings)
    return first.text(position, *handed_on), second.text(f"color = {second.output(ir.COLOR)};")


def attributes_of(vertex: ir.Program) -> list[str]:
    return sorted({each.port.semantic for each in vertex.inputs})


class _Writer:
    def __init__(self, program: ir.Program, stage: str) -> None:
        self._program, self._stage = program, stage
        self._names: dict[object, str] = {}
        self.head = ["#version 450", f"uniform uvec4 {stage}[{program.uniform_words // 4 + 1}];"]
        for number, slot in enumerate(program.textures):
            self.head.append(f"uniform {_SAMPLERS[slot.dimension]} {stage}{number};")
        self._lines = list(self._body(program.body))

    def output(self, semantic: str) -> str:
        values = (self._program.outputs.get(ir.Port(semantic, n)) for n in range(4))
        words = (self._value(x) if x else str(n // 3) for n, x in enumerate(values))
        return f"vec4({', '.join(words)})"

    def text(self, *last: str) -> str:
        return "\n".join([*self.head, "void main() {", *self._lines, *last, "}"])

    def _name(self, thing: object) -> str:
        """Values are global, since one may be used after the region that computes it."""
        if thing not in self._names:
            name = self._names[thing] = f"v{len(self._names)}"
            match thing:
                case ir.Variable(type=kind, length=length):
                    zeros = ", ".join([f"{_TYPES[kind]}(0)"] * length)
                    self.head.append(f"{_TYPES[kind]} {name}[] = {{{zeros}}};")
                case nodes.Sample():
                    self.head.append(f"vec4 {name};")
                case nodes.Value(type=kind):
                    self.head.append(f"{_TYPES[kind]} {name};")
                case _:
                    self.head.append(f"bool {name} = false;")
        return self._names[thing]

    def _value(self, value: nodes.Value) -> str:
        if isinstance(value, ir.Constant):
            return _literal(value.value, value.type)
        if not isinstance(value, nodes.Input):
            return self._name(value)
        semantic, component = value.port
        given = f"in_{self._stage}_{semantic}[{component}]"
        if self._stage == "fragment" and semantic == ir.POSITION:
            given = f"{_FRAGMENT_POSITION}[{component}]"
        return f"{_TYPES[value.type]}({'gl_FrontFacing' if semantic == ir.FRONT_FACING else given})"

    def _body(self, body: nodes.Body) -> Iterator[str]:
        for statement in body:
            operands = list(map(self._value, statement.operands))
            match statement:
                case nodes.Value():
                    yield f"{self._name(statement)} = {self._expression(statement, operands)};"
                case nodes.Store(variable=variable):
                    yield f"{self._name(variable)}[{operands[0]}] = {operands[1]};"
                case nodes.If(then=then, otherwise=otherwise):
                    yield from (f"if ({operands[0]}) {{", *self._body(then), "} else {")
                    yield from (*self._body(otherwise), "}")
                case nodes.Region():
                    yield from self._region(statement)
                case nodes.Exit(label=label):
                    yield f"{self._name(label)} = true; break;"
                case nodes.Discard():
                    yield "discard;"
                case _:
                    raise NotImplementedError(type(statement).__name__)

    def _region(self, region: nodes.Region) -> Iterator[str]:
        """An exit sets its label's flag, and breaks out of one loop after another."""
        yield f"{self._name(region.label)} = false; do {{"
        yield from self._body(region.body)
        yield f"}} while ({'true' if isinstance(region, nodes.Loop) else 'false'});"
        yield from (f"if ({self._name(label)}) break;" for label in nodes.open_exits(region))

    def _expression(self, value: nodes.Value, operands: list[str]) -> str:
        match value:
            case nodes.Operation():
                return _operation(value, operands)
            case nodes.UniformRead(uniform=uniform):
                index = f"({self._program.uniforms[uniform]} + int({operands[0]}))"
                return f"{_FROM_WORD[value.type]}({self._stage}[{index} >> 2][{index} & 3])"
            case nodes.Lookup(table=table):
                items = ", ".join(_literal(each, value.type) for each in table)
                return f"{_TYPES[value.type]}[]({items})[{operands[0]}]"
            case nodes.Load(variable=variable):
                return f"{self._name(variable)}[{operands[0]}]"
            case nodes.Channel(index=index):
                return f"{operands[0]}[{index}]"
            case nodes.Sample(compare=False, offset=(0, 0, 0)) if value.access != Access.GATHER:
                return self._sample(value, operands)
        raise NotImplementedError(type(value).__name__)

    def _sample(self, sample: nodes.Sample, operands: list[str]) -> str:
        size = len(sample.coordinates)
        sampler = f"{self._stage}{self._program.textures.index(sample.slot)}"
        if sample.access is Access.SIZE:
            return f"vec4(textureSize({sampler}, int({operands[0]})).xy, 1, 1)"
        vector = f"{'i' * (sample.access is Access.FETCH)}vec{size}"
        groups = (operands[start : start + size] for start in range(0, len(operands), size))
        arguments = (f"{vector}({', '.join(x)})" if len(x) > 1 else x[0] for x in groups)
        return f"{_READS.get(sample.access, 'texture')}({sampler}, {', '.join(arguments)})"


def _operation(value: nodes.Operation, operands: list[str]) -> str:
    op, source = value.op, value.operands[-1].type
    if op is Op.CONVERT:
        return f"{_TYPES[value.type]}({operands[0]})"
    if op is Op.BITCAST:
        word = f"{'floatBitsToUint' if source is Type.FLOAT else 'uint'}({operands[0]})"
        return f"{_FROM_WORD[value.type]}({word})"
    form = _ON_BOOLS.get(op) if source is Type.BOOL else None
    form = form or _FORMS.get(op) or f"{op.name.lower()}({', '.join(['{}'] * op.arity)})"
    return form.format(*operands)


def _literal(value: ir.Scalar, kind: Type) -> str:
    word = np.float32(value).view(np.uint32) if kind is Type.FLOAT else int(value) & 0xFFFFFFFF
    return f"{_FROM_WORD[kind]}({word}u)"
