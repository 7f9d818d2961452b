"""Times the translation and the first picture of ever longer Shader Graphs.

    python -m benchmarks.graphs [NODES...]

It reports processor time, with an empty cache. Each graph is one chain, which is the worst case
for the compilers: all its code is in one basic block.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import shaderun
from benchmarks.stopwatch import processor_seconds
from shaderun.files import Files
from shaderun.unity.graph import translate
from shaderun.unity.project import Project

_EXAMPLE = Path(__file__).parents[1] / "examples/embers/Embers.shadergraph"
# Each kind of node, and its number of inputs.
_ARITHMETIC = (("Multiply", 2), ("Add", 2), ("OneMinus", 1), ("Fraction", 1))
_WITH_SINES = (*_ARITHMETIC, ("Sine", 1))


def chain(steps: Sequence[tuple[str, int]], length: int) -> str:
    """A graph that takes the UV through that many nodes."""
    objects: list[object] = []

    def add(kind: str, **fields: object) -> dict[str, str]:
        key = f"{len(objects):032x}"
        objects.append({"m_Type": f"UnityEditor.ShaderGraph.{kind}", "m_ObjectId": key, **fields})
        return {"m_Id": key}

    def slot(kind: str, number: int, is_output: bool = False) -> dict[str, str]:
        value = dict.fromkeys("xyzw", 1 + len(objects) / 1e5)
        return add(f"{kind}MaterialSlot", m_Id=number, m_SlotType=int(is_output), m_Value=value)

    nodes, outputs = [add("UVNode", m_Slots=[slot("Vector4", 0, True)])], [0]
    for kind, inputs in islice(cycle(steps), length):
        slots = [slot("DynamicVector", number, number == inputs) for number in range(inputs + 1)]
        nodes.append(add(f"{kind}Node", m_Slots=slots))
        outputs.append(inputs)
    block = {"m_SerializedDescriptor": "SurfaceDescription.BaseColor"}
    nodes.append(add("BlockNode", m_Slots=[slot("Vector3", 0)], **block))
    edges = [
        {"m_OutputSlot": {"m_Node": a, "m_SlotId": output}, "m_InputSlot": {"m_Node": b}}
        for a, output, b in zip(nodes, outputs, nodes[1:], strict=False)
    ]
    target = add("UniversalTarget", m_ActiveSubTarget=add("UniversalLitSubTarget"))
    root = {"m_Nodes": nodes, "m_Edges": edges, "m_ActiveTargets": [target]}
    return "\n\n".join(json.dumps(each, indent=4) for each in (root, *objects))


def _translate(path: Path) -> None:
    files = Files()
    translate(path, Project(path, files), files, prefers_built_in=False)


def _print_row(label: str, path: Path) -> None:
    first = processor_seconds(partial(shaderun.render, path, size=(256, 256), threads=1))
    written = min(processor_seconds(partial(_translate, path)) for _ in range(3))
    print(f"| {label} | {written * 1e3:.0f} | {first * 1e3:,.0f} | {written / first:.1%} |")


def main() -> None:
    print("| nodes | read and write, ms | first picture, ms | share |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        os.environ["SHADERUN_CACHE"] = str(Path(folder, "cache"))
        _print_row("the example, with start-up", _EXAMPLE)
        lengths = [int(each) for each in sys.argv[1:] or (50, 500, 2500, 5000)]
        for name, steps in (("arithmetic", _ARITHMETIC), ("a fifth sines", _WITH_SINES)):
            for length in lengths:
                path = Path(folder, "Chain.shadergraph")
                path.write_text(chain(steps, length), "utf-8")
                _print_row(f"{length:,}, {name}", path)


if __name__ == "__main__":
    main()
