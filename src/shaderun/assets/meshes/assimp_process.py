"""Runs Assimp on one file, as a process of its own: on damaged files it can crash or hang.

    python assimp_process.py FOLDER_OF_ASSIMP_PY MEMORY_LIMIT SECONDS FILE

It writes a marshalled pair to standard output: ``("scene", (meshes, nodes))``, or the kind of a
failure and its text. A mesh is (material, vertex count, arrays by name); a node is (the index of
its parent or -1, its matrix, its meshes), and comes after its parent.
It starts in a few milliseconds, because it imports neither NumPy nor the rest of shaderun.
"""

from __future__ import annotations

import faulthandler
import marshal
import os
import sys
from typing import Any


def main(library_folder: str, memory_limit: str, seconds: str, file: str) -> None:
    # The parent ends this process at the time limit, unless it has itself been killed by then.
    faulthandler.dump_traceback_later(2 * int(seconds), exit=True)
    output = os.dup(1)
    os.dup2(2, 1)  # What the library prints must not get into the answer.
    sys.path.append(library_folder)
    import assimp_py  # noqa: PLC0415 (Its folder is only known now.)

    if sys.platform == "linux":
        import resource  # noqa: PLC0415 (Windows has none.)

        inherited, _ = resource.getrlimit(resource.RLIMIT_AS)
        if not 0 <= inherited <= int(memory_limit):
            resource.setrlimit(resource.RLIMIT_AS, (int(memory_limit),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    steps = (
        assimp_py.Process_ValidateDataStructure
        | assimp_py.Process_Triangulate
        | assimp_py.Process_GlobalScale
    )
    if not file.lower().endswith((".ply", ".gltf", ".glb")):  # These share vertices already.
        steps |= assimp_py.Process_JoinIdenticalVertices
    answer: tuple[str, object]
    try:
        scene = assimp_py.import_file(file, steps)
        answer = "scene", ([_mesh(scene, mesh) for mesh in scene.meshes], _nodes(scene.root_node))
    except (RuntimeError, ValueError, MemoryError, OSError) as failure:
        answer = type(failure).__name__, str(failure)
    with os.fdopen(output, "wb") as stream:
        marshal.dump(answer, stream)


def _mesh(scene: Any, mesh: Any) -> tuple[object, ...]:
    arrays = {
        "indices": mesh.indices,
        "POSITION0": mesh.vertices,
        "NORMAL0": mesh.normals,
        **{f"COLOR{index}": values for index, values in enumerate(mesh.colors or ())},
        **{f"TEXCOORD{index}": values for index, values in enumerate(mesh.texcoords or ())},
    }
    material = mesh.material_index, scene.materials[mesh.material_index].get("NAME")
    return material, mesh.num_vertices, {name: array for name, array in arrays.items() if array}


def _nodes(root: Any) -> list[tuple[object, ...]]:
    nodes: list[tuple[object, ...]] = []
    waiting = [(-1, root)]
    while waiting:
        parent, node = waiting.pop()
        waiting += [(len(nodes), child) for child in reversed(node.children)]
        nodes.append((parent, node.transformation, list(node.mesh_indices)))
    return nodes


if __name__ == "__main__":
    main(*sys.argv[1:])
