"""Starts ``assimp_process`` on a copy of a mesh, and turns its failures into diagnostics."""

from __future__ import annotations

import marshal
import subprocess
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from shaderun.assets import limits
from shaderun.assets.meshes.assembly import bad_mesh
from shaderun.diagnostics import Error, limit_exceeded, unsupported


def run_assimp(path: Path, data: bytes, companions: Mapping[str, bytes]) -> bytes:
    """The marshalled scene in ``data``, which came from ``path`` and refers to ``companions``."""
    library = find_spec("assimp_py")
    if not (library and library.origin):
        raise ModuleNotFoundError("assimp-py is not installed")
    name = "mesh" + path.suffix.lower()
    copies = {name: data, **companions}
    extra_seconds = sum(map(len, copies.values())) // limits.IMPORT_BYTES_PER_EXTRA_SECOND
    seconds = limits.MAX_IMPORT_SECONDS + extra_seconds
    script = Path(__file__).with_name("assimp_process.py")
    arguments = [script, Path(library.origin).parents[1], limits.MAX_IMPORT_MEMORY, seconds, name]
    command = [sys.executable, "-I", "-S", *map(str, arguments)]
    try:
        with TemporaryDirectory() as folder:
            for each, content in copies.items():
                Path(folder, each).write_bytes(content)
            run = subprocess.run(command, cwd=folder, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise limit_exceeded("the time to read this mesh in seconds", seconds, path) from None
    except OSError as failure:
        raise bad_mesh(str(path), f"the system did not let Assimp run on it ({failure})") from None
    if run.returncode:
        raise bad_mesh(str(path), "it is damaged")
    kind, result = marshal.loads(run.stdout)
    if kind != "scene":
        raise _failure(str(path), kind, result.replace(name, path.name))
    return run.stdout


def _failure(name: str, kind: str, text: str) -> Error:
    if kind == "MemoryError" or "bad_alloc" in text:
        quantity, note = "the memory to read this mesh in bytes", "the file may be damaged"
        return limit_exceeded(quantity, limits.MAX_IMPORT_MEMORY, name, note)
    if "old format version" in text:
        return unsupported("FBX files older than 2011", name, "export the model again")
    if kind == "UnicodeDecodeError":
        return bad_mesh(name, "the name of a part, material or texture in it is not UTF-8")
    if "Draco" in text:
        return unsupported("meshes compressed with Draco", name, "export the model without it")
    if "triangulated" in text:
        return unsupported("loose lines or points in this mesh format", name)
    return bad_mesh(name, text.partition("': ")[2].strip() or "it has no faces")
