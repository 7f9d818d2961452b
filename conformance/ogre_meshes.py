"""Checks the .mesh reader against what Ogre itself reports for the same files.

    python -m conformance.ogre_meshes FOLDER

The folder holds the meshes and ``meshes.json``, which lists under ``meshes``, for each file, the
bounds, submeshes and vertex elements that Ogre loaded, or the error with which it refused.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from shaderun import assets
from shaderun.diagnostics import UNSUPPORTED, Error

_SEMANTICS = {
    "VES_COLOUR": "COLOR",
    "VES_DIFFUSE": "COLOR",
    "VES_TEXTURE_COORDINATES": "TEXCOORD",
    "VES_COUNT": "TANGENT",  # Ogre gives the two one number, and its binding reports this name.
}
_TRIANGLE_LIST = 4
_BOUNDS_PADDING = 0.03  # Stored bounds are padded by 1 or 2% of the size, where they are padded.


def differences(path: Path, report: dict[str, Any]) -> Iterator[str]:
    try:
        mesh = assets.load_mesh(path)
    except Error as failure:
        if "error" not in report or failure.diagnostics[0].code != UNSUPPORTED:
            yield str(failure)
        return
    if "error" in report:
        yield "it was read, but Ogre refuses it"
        return
    found = [_summary(part) for part in mesh.submeshes]
    expected = [_reported_summary(part, report["shared"]) for part in report["submeshes"]]
    if found != expected:
        yield f"read {found}, but Ogre has {expected}"
    low, high = np.array(report["bounds"])
    margins = np.array([mesh.bounds[0] - low, high - mesh.bounds[1]]) / (high - low).max()
    if margins.min() < -1e-5 or margins.max() > _BOUNDS_PADDING:
        yield f"the vertices span {mesh.bounds.tolist()}, but the bounds are {report['bounds']}"


def _summary(part: assets.Submesh) -> tuple[object, ...]:
    shapes = {name: values.shape for name, values in part.attributes.items()}
    return part.material, part.topology == "triangles", len(part.indices), shapes


def _reported_summary(part: dict[str, Any], shared: dict[str, Any]) -> tuple[object, ...]:
    geometry = shared if part["uses_shared"] else part["geometry"]
    shapes = {}
    for element in geometry["elements"]:
        name = _SEMANTICS.get(element["semantic"], element["semantic"].removeprefix("VES_"))
        width = 4 if element["type"] == "VET_COLOUR" else int(element["type"][-1])
        shapes[f"{name}{element['index']}"] = geometry["vertex_count"], width
    return part["material"], part["operation"] == _TRIANGLE_LIST, part["index_count"], shapes


def main(folder: Path) -> int:
    reports = json.loads((folder / "meshes.json").read_bytes())["meshes"]
    failures = {name: list(differences(folder / name, each)) for name, each in reports.items()}
    for name, lines in failures.items():
        for line in lines:
            print(f"{name}: {line}")
    agreed = sum(not lines for lines in failures.values())
    print(f"{agreed} of {len(reports)} files agree with Ogre")
    return 0 if agreed == len(reports) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
