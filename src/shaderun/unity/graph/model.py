"""A graph or sub-graph, whichever format it was saved in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from shaderun.diagnostics import Error, Source, Span, error, unsupported
from shaderun.unity.graph.fields import Fields, GraphError, UnsupportedError
from shaderun.unity.graph.values import Type

_OBJECT_ID = re.compile(r'"m_(?:ObjectId|GuidSerialized)\\?":\s*\\?"([^"\\]*)')


@dataclass(frozen=True, eq=False)
class GraphFile:
    source: Source

    @cached_property
    def id_spans(self) -> Mapping[str, Span]:
        """Where each object gives its ID. JSON's parser keeps no places, and few runs need them."""
        matches = _OBJECT_ID.finditer(self.source.text)
        return {each[1]: Span(self.source, *each.span(1)) for each in matches}


class Slot(NamedTuple):
    """``kind`` is Unity's class without its suffix, such as ``UV``. Unknown ones have no type."""

    id: int
    name: str
    kind: str
    type: Type | None
    is_output: bool
    fields: Fields


@dataclass(frozen=True, eq=False)
class Node:
    """``kind`` is Unity's class without ``Node``, and ``title`` is what the editor shows."""

    id: str
    kind: str
    title: str
    group: str
    slots: Mapping[int, Slot]
    inputs: list[Slot]
    outputs: list[Slot]
    fields: Fields
    file: GraphFile

    @property
    def source(self) -> Source:
        return self.file.source

    @property
    def description(self) -> str:
        if self.kind == "Block" and self.inputs:
            return f"the block '{self.inputs[0].name}'"
        is_property = self.kind == "Property" and self.outputs
        name = f"property '{self.outputs[0].name}'" if is_property else f"node '{self.title}'"
        return f"the {name} of the group '{self.group}'" if self.group else f"the {name}"

    @property
    def span(self) -> Span:
        return self.file.id_spans.get(self.id) or Span(self.source, 0, 0)


class Port(NamedTuple):
    """One end of an edge."""

    node: Node
    slot: int


class Property(NamedTuple):
    """``kind`` is Unity's class without ``ShaderProperty``. Code knows it by ``reference``."""

    guid: str
    kind: str
    type: Type | None
    title: str
    reference: str
    fields: Fields


class Entry(NamedTuple):
    """An option of a keyword or dropdown. A node has an input for it, whose ID is ``slot``.

    ``keyword`` is empty for the one that stands for no keyword.
    """

    slot: int
    title: str
    keyword: str


class Keyword(NamedTuple):
    """A Boolean one has no ``entries``. A sub-graph's dropdown is read as a keyword too."""

    title: str
    reference: str
    entries: tuple[Entry, ...]
    fields: Fields


class ShaderStage(StrEnum):
    VERTEX = auto()
    FRAGMENT = auto()


class Shading(Enum):
    LIT = auto()
    UNLIT = auto()
    SPRITE_LIT = auto()
    SPRITE_UNLIT = auto()
    FULL_SCREEN = auto()


class Blending(IntEnum):
    ALPHA = 0
    PREMULTIPLY = 1
    ADDITIVE = 2
    MULTIPLY = 3


class CustomBlend(NamedTuple):
    """The arguments of ShaderLab's ``Blend`` and ``BlendOp``."""

    factors: str
    operations: str


@dataclass(frozen=True)
class Target:
    """A pipeline, a kind of material and its surface options. Numbers are ShaderLab's."""

    shading: Shading
    is_built_in: bool = False
    is_transparent: bool = False
    blending: Blending = Blending.ALPHA
    custom_blend: CustomBlend | None = None
    preserves_specular: bool = False
    clips: bool = False
    has_alpha_to_mask: bool = False
    """Whether the pipeline smooths the edges of an opaque cut-out under MSAA."""
    cull: int = 2
    depth_test: int = 4
    writes_depth: bool = True
    casts_shadows: bool = True
    receives_shadows: bool = True
    is_specular: bool = False
    has_clear_coat: bool = False
    normal_block: str = "NormalTS"
    is_tinted: bool = False
    allows_override: bool = False
    is_decal: bool = False
    ignored_blocks: frozenset[str] = frozenset()
    """A graph keeps the blocks whose options are off."""


class StoredTarget(NamedTuple):
    """``parts`` has its sub-target and its data, by their classes."""

    kind: str
    fields: Fields
    parts: Mapping[str, Fields]


@dataclass(frozen=True)
class Graph:
    """``edges`` leads from an input to the output that feeds it.

    ``blocks`` has the inputs that the graph ends in, by names such as ``BaseColor``; those of
    ``interpolators`` are the user's own. A sub-graph ends in its ``output`` node instead.
    Properties and keywords are found by the ID that nodes give.
    """

    source: Source
    fields: Fields
    nodes: tuple[Node, ...]
    edges: Mapping[Port, Port]
    properties: Mapping[str, Property]
    keywords: Mapping[str, Keyword]
    dropdowns: Mapping[str, Keyword]
    blocks: Mapping[str, Port]
    interpolators: Mapping[str, Port]
    output: Node | None
    targets: tuple[StoredTarget, ...]


def reported(
    problem: GraphError, source: Source, node: Node | None = None, slot: str = ""
) -> Error:
    """As a diagnostic that names the node and the slot."""
    place = node.span if node else source.name
    where = node.description if node else "the graph"
    where = f"the slot '{slot}' of {where}" if slot else where
    if isinstance(problem, UnsupportedError):
        return unsupported(str(problem), place, f"it is in {where}")
    return error("invalid-graph", f"in {where}, {problem}", place)


@contextmanager
def reported_in(source: Source, node: Node | None = None, slot: str = "") -> Iterator[None]:
    try:
        yield
    except GraphError as problem:
        raise reported(problem, source, node, slot) from None
