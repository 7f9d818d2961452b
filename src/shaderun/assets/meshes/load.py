"""Reads a mesh file with the reader for its format."""

from __future__ import annotations

from pathlib import Path

from shaderun.assets.mesh import Mesh
from shaderun.assets.meshes.assimp import import_submeshes
from shaderun.assets.meshes.ogre_binary import read_binary
from shaderun.assets.meshes.ogre_xml import read_xml
from shaderun.diagnostics import unsupported
from shaderun.files import Files, Name

_OGRE_SUFFIXES = (".mesh", ".mesh.xml")
MESH_SUFFIXES = (".obj", ".ply", ".gltf", ".glb", ".fbx", ".dae", ".stl", *_OGRE_SUFFIXES)


def load_mesh(path: Name, files: Files | None = None) -> Mesh:
    """The mesh in a file whose name ends in one of ``MESH_SUFFIXES``, in its bind pose."""
    files = files or Files()
    return files.load(read_mesh, files.locate(path))


def read_mesh(files: Files, path: Path) -> Mesh:
    name, data = str(path), files.read_asset(path)
    if not name.lower().endswith(MESH_SUFFIXES):
        note = f"export the model as one of {', '.join(MESH_SUFFIXES)}"
        raise unsupported(f"'{path.suffix}' files as meshes", path, note)
    if name.lower().endswith(_OGRE_SUFFIXES):
        read = read_xml if path.suffix.lower() == ".xml" else read_binary
        return Mesh(name, read(name, data), "top")
    return Mesh(name, import_submeshes(files, path, data))
