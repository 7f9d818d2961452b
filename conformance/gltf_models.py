"""Holds the glTF reader against three.js, and generated tangents against MikkTSpace.

    python -m conformance.gltf_models THREE FOLDER...

THREE is the folder of the three.js package, which includes MikkTSpace, and is run with Node.js.
The other folders are searched for .gltf and .glb files.
"""

from __future__ import annotations

import base64
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from shaderun import assets
from shaderun.diagnostics import UNSUPPORTED, Error

_WIDTHS = {"POSITION": 3, "NORMAL": 3, "TANGENT": 4, "TEXCOORD": 2, "COLOR": 4}
_TOLERANCES = {"POSITION": 1e-5, "NORMAL": 1e-3, "TANGENT": 1e-3, "TEXCOORD": 1e-5, "COLOR": 1e-6}
_TANGENT_INPUTS = ("POSITION0", "NORMAL0", "TEXCOORD0")
_TANGENT_DEGREES = 0.1


class Three:
    def __init__(self, folder: str) -> None:
        command = ["node", Path(__file__).with_name("three_reader.mjs"), Path(folder).resolve()]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, **request: object) -> dict[str, Any]:
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())


def differences(mesh: assets.Mesh, expected: list[dict[str, str]]) -> Iterator[str]:
    if len(mesh.submeshes) != len(expected):
        yield f"it has {len(mesh.submeshes)} parts, and not {len(expected)}"
        return
    size = np.abs(mesh.bounds).max()
    for number, part in enumerate(assets.with_uv_origin(mesh, "top").submeshes):
        theirs = {name: _decoded(name, text) for name, text in expected[number].items()}
        if len(theirs["POSITION0"]) != len(part.indices) or theirs.keys() - part.attributes.keys():
            yield f"part {number} has other corners or attributes"
            continue
        indices = _aligned(part, theirs["POSITION0"])
        for name, values in theirs.items():
            gap = np.abs(part.attributes[name][indices] - values)
            scale = size if name == "POSITION0" else np.maximum(np.abs(values), 1)
            is_close = gap <= _TOLERANCES[name[:-1]] * scale  # Never where either has a NaN.
            if not is_close.all():
                yield f"{name} of part {number} is off by {gap.max():.2g}"


def tangent_counts(three: Three, part: assets.Submesh) -> Counter[str]:
    """How many corners get MikkTSpace's tangent, once the stored ones are taken away."""
    if part.topology != "triangles" or not part.attributes.keys() >= set(_TANGENT_INPUTS):
        return Counter()
    bare = replace(part, attributes={name: part.attributes[name] for name in _TANGENT_INPUTS})
    positions, normals, uvs = (values[bare.indices] for values in bare.attributes.values())
    arrays = [base64.b64encode(each.tobytes()).decode() for each in (positions, normals, uvs)]
    theirs = _decoded("TANGENT0", three.ask(corners=arrays)["tangents"])
    (completed,) = assets.with_tangents(assets.Mesh("", (bare,))).submeshes
    gaps = np.linalg.norm(completed.attributes["TANGENT0"][completed.indices] - theirs, axis=1)
    # Where UVs give it no direction, MikkTSpace leaves zero or +X, whatever the normal is.
    is_defined = theirs[:, :3].any(axis=1) & (theirs != (1, 0, 0, -1)).any(axis=1)
    agrees = gaps < np.radians(_TANGENT_DEGREES)
    return Counter(corners=int((is_defined | agrees).sum()), agreeing=int(agrees.sum()))


def _decoded(semantic: str, text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), np.float32).reshape(-1, _WIDTHS[semantic[:-1]])


def _aligned(part: assets.Submesh, positions: np.ndarray) -> np.ndarray:
    """The indices, with each triangle starting at the corner that the other reader starts at."""
    if part.topology != "triangles":
        return part.indices
    turns = np.array([np.roll(part.indices.reshape(-1, 3), n, axis=1) for n in range(3)])
    gaps = np.abs(part.attributes["POSITION0"][turns] - positions.reshape(-1, 3, 3)).sum((2, 3))
    best = np.where(gaps[0] <= 2 * gaps.min(axis=0), 0, gaps.argmin(axis=0))
    return turns[best, np.arange(len(best))].ravel()


def outcome(three: Three, path: Path, tangents: Counter[str]) -> tuple[str, str]:
    answer = three.ask(path=str(path.resolve()))
    try:
        mesh = assets.load_mesh(path)
    except Error as failure:
        (diagnostic,) = failure.diagnostics
        if diagnostic.code == UNSUPPORTED:
            return "unsupported", diagnostic.message
        return "differs" if answer.get("parts") else "refused by both", diagnostic.message
    if "error" in answer:
        return "read by shaderun alone", answer["error"]
    for part in mesh.submeshes:
        tangents.update(tangent_counts(three, part))
    found = "; ".join(list(differences(mesh, answer["parts"]))[:3])
    return "differs" if found else "agrees", found


def main(three_folder: str, *folders: str) -> int:
    three, outcomes, tangents = Three(three_folder), Counter(), Counter()
    for folder in folders:
        for path in sorted(x for x in Path(folder).rglob("*") if x.suffix in (".gltf", ".glb")):
            kind, reason = outcome(three, path, tangents)
            outcomes[kind] += 1
            if reason:
                print(f"{path.relative_to(folder)}: {kind}: {reason}", flush=True)
    print(", ".join(f"{count} {kind}" for kind, count in outcomes.most_common()))
    agreeing = f"{tangents['agreeing']:,} of {tangents['corners']:,} corners"
    print(f"{agreeing} have MikkTSpace's tangent, within {_TANGENT_DEGREES} degrees")
    return 1 if outcomes["differs"] else 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
