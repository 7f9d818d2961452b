"""What the stages and sub-graphs of one shader share: names, properties and functions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from shaderun.unity.graph import properties
from shaderun.unity.graph.dependencies import Dependencies
from shaderun.unity.graph.flow import fixed_type
from shaderun.unity.graph.lines import Line, indented
from shaderun.unity.graph.model import Graph, Node, Port, ShaderStage, Slot
from shaderun.unity.graph.names import Names, variable_name, words_joined
from shaderun.unity.graph.templating import library_names
from shaderun.unity.graph.values import Value
from shaderun.unity.project.documents import Asset


class Specialization(NamedTuple):
    """A sub-graph, and all that its code takes from the node that uses it."""

    path: Path
    choices: tuple[tuple[str, str], ...] = ()
    """Each dropdown's reference, and the title of its chosen entry."""
    connected: frozenset[str] = frozenset()
    """The properties that a Branch On Input Connection node finds connected."""
    is_half: bool = False


class SubGraphFunction(NamedTuple):
    name: str
    outputs: list[Slot]
    expanded_nodes: int
    needed_stages: Mapping[ShaderStage, Node]


class Module:
    """``names`` are those of an earlier translation, whose variables this one keeps."""

    def __init__(
        self, graph: Graph, dependencies: Dependencies, names: Names | None = None
    ) -> None:
        self.graph, self.dependencies = graph, dependencies
        own = (part for each in graph.properties.values() for part in properties.parts_of(each))
        self.properties = {each.reference: each for each in own}
        self.keywords = {each.reference: each for each in graph.keywords.values()}
        self.names = names or Names([*self.properties, *self.keywords, *library_names()])
        self.fixed_textures: dict[str, Asset] = {}
        """The images that were picked in nodes, by the hidden property of each."""
        self.functions: dict[Hashable, list[Line]] = {}
        """Each comes after those that it calls."""
        self.sub_graphs: dict[Specialization, SubGraphFunction] = {}

    def variable_of(self, node: Node, output: Slot) -> str:
        return self.names.of(Port(node, output.id), variable_name(node, output))

    def output_named(self, name: str) -> Port | None:
        """Outputs that have no variable yet are named in the order of the file."""
        outputs = ((node, each) for node in self.graph.nodes for each in node.outputs)
        named = (
            Port(node, each.id) for node, each in outputs if self.variable_of(node, each) == name
        )
        return next(named, None)

    def add_function(
        self, key: Hashable, name: str, parameters: Iterable[str], body: Iterable[Line]
    ) -> str:
        """Returns the name that it got. The first function that is added under a key stays."""
        name = self.names.of(key, name)
        signature = Line(f"void {name}({', '.join(parameters)})")
        self.functions.setdefault(key, [signature, Line("{"), *indented(body), Line("}")])
        return name

    def function_lines(self) -> list[Line]:
        includes = ([Line(f'#include "{name}"')] for name in self.dependencies.includes)
        paragraphs = (*includes, *self.functions.values())
        return [line for each in paragraphs for line in (Line(""), *each)][1:]

    def interpolator(self, block: Port) -> Value:
        """The member of ``Varyings`` and of ``Inputs`` that carries a custom interpolator."""
        slot = block.node.slots[block.slot]
        return Value(self.names.of(block, f"custom{words_joined(slot.name)}"), fixed_type(slot))
