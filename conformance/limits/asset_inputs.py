"""Builds graphs, prefabs, packages and compositors of a chosen size or depth."""

from __future__ import annotations

from conformance.limits.inputs import Files
from tests.support import prefabs
from tests.support.archives import packed
from tests.support.graphs import Graph, Output, Slot
from tests.support.projects import guid_of

_DEFAULT_MATERIAL = "{fileID: 10303, guid: 0000000000000000f000000000000000, type: 0}"


def _with_meta(files: Files) -> Files:
    return files | {f"{name}.meta": f"guid: {guid_of(name)}\n" for name in files}


def graph_chain(nodes: int) -> Files:
    """``a.shadergraph``, which takes the UV through one node after another."""
    graph = Graph()
    value = graph.node("UV", (), "Vector4")
    for number in range(nodes - 2):
        value = graph.node("Fraction" if number % 2 else "OneMinus", [value])
    return {"a.shadergraph": graph.showing(value).text()}


def sub_graphs(depth: int, uses: int = 1) -> Files:
    """``a.shadergraph``. Each sub-graph gives its input to the next one ``uses`` times over."""

    def through(graph: Graph, value: Output, level: int, times: int) -> Output:
        for _ in range(times):
            value = graph.sub_graph(f"{level}.shadersubgraph", {"_In": Slot("Vector3", value)})
        return value

    top = Graph()
    files: Files = {"a.shadergraph": top.showing(through(top, top.node("UV"), 1, 1)).text()}
    for level in range(1, depth + 1):
        graph = Graph()
        given = graph.property("Vector3", "_In", (0, 0, 0))
        if level < depth:
            result = through(graph, given, level + 1, uses)
        else:
            result = graph.node("Multiply", [given, given])
        files[f"{level}.shadersubgraph"] = graph.returning(result).text()
    return _with_meta(files)


def nested_prefabs(depth: int, instances: int = 1) -> Files:
    """``0.prefab``. Each prefab has that many instances of the next, and the last is a cube."""
    files: Files = {f"{depth}.prefab": prefabs.prefab_text(_cube(0))}
    for level in range(depth):
        held = (prefabs.instance((n + 1) << level, f"{level + 1}.prefab") for n in range(instances))
        files[f"{level}.prefab"] = prefabs.prefab_text(*held)
    return _with_meta(files)


def unity_scene(cubes: int, are_nested: bool = False) -> Files:
    """``a.unity``. If they are nested, each cube is the child of the one before."""
    placed = (_cube(number, are_nested) for number in range(cubes))
    return {"a.unity": prefabs.prefab_text(*placed)}


def _cube(number: int, is_child: bool = False) -> str:
    file_id = 10 * (number + 1)
    father = file_id - 10 + prefabs.TRANSFORM if is_child and number else 0
    at = (2, 0, 0) if is_child else (2 * (number % 500), 2 * (number // 500), 0)
    return prefabs.solid(file_id, "Cube", _DEFAULT_MATERIAL, at=at, father=father)


def padded_scene(size: int) -> Files:
    """``a.unity``, most of which is the data of a mesh that nothing draws."""
    head = prefabs.prefab_text(_cube(0)) + "--- !u!43 &1\nMesh:\n  _typelessdata: "
    return {"a.unity": head.ljust(size, "0")}


def package(files: int, padding: int = 0) -> Files:
    """``a.unitypackage``, with a shader, and other assets of two files and ``padding`` bytes."""
    members = {"0/asset": b'Shader "A" { SubShader { Pass { } } }', "0/pathname": b"A.shader"}
    for number in range(1, (files + 1) // 2):
        members[f"{number}/asset"] = bytes(padding)
        members[f"{number}/pathname"] = f"Assets/{number // 100}/{number}.txt".encode()
    return {"a.unitypackage": packed(members)}


def compositor(passes: int, texture: str = "target_width target_height PF_BYTE_RGBA") -> Files:
    """``a.compositor``, which copies between two textures. A target counts as a pass too."""

    def copy(heading: str, source: int) -> str:
        return f"{heading} {{\npass render_quad {{\nmaterial Copy\ninput 0 t{source}\n}}\n}}\n"

    copies = "".join(copy(f"target t{1 - n % 2}", n % 2) for n in range((passes - 3) // 2))
    start = f"texture t0 {texture}\ntexture t1 {texture}\ntarget t0 {{\ninput previous\n}}\n"
    material = "material Copy { technique { pass {\nlighting off\ntexture_unit { }\n} } }"
    technique = start + copies + copy("target_output", 0)
    return {
        "a.compositor": f"compositor A {{ technique {{\n{technique}}} }}",
        "a.material": material,
    }
