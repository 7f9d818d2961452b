"""Turns ``attributes.toml`` into cases, and makes the meshes and images that they name."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conformance.ogre_pictures.case import STAGE, Case
from conformance.ogre_translation.scene_files import mesh_bytes
from conformance.ogre_translation.stand_ins import dds_bytes
from shaderun import assets

_SIDE = 64
_FACES = ("rt", "lf", "up", "dn", "fr", "bk")


def cases(resources: Path) -> Iterator[Case]:
    _write_resources(resources)
    tables = tomllib.loads(Path(__file__).with_name("attributes.toml").read_text("utf-8"))
    for name, table in tables.items():
        for value in table.get("each", [""]):
            filled = {k: v.replace("$", value) for k, v in table.items() if isinstance(v, str)}
            reason = table.get("differs", {}).get(value, "")
            script = {"case.material": _script(filled)}
            scene = _scene(filled, resources)
            yield Case(f"{name} {value}".strip(), scene, script, table.get("system", "gl"), reason)


def _script(table: dict[str, str]) -> str:
    technique = table.get("technique") or f"pass {{ {table['pass']} }}"
    text = f"{table.get('above', '')}; material Case {{ technique {{ {technique} }} }}"
    return re.sub(r"\s*([{}])\s*", r"\n\1\n", text).replace(";", "\n")


def _scene(table: dict[str, str], resources: Path) -> str:
    return Template((STAGE / "attributes.template").read_text("utf-8")).substitute(
        resources=json.dumps([".", str(resources), str(STAGE)]),
        scene=table.get("scene", ""),
        ball=table.get("ball", ""),
    )


def _write_resources(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, primitive, size in (("ball", "sphere", 1.5), ("card", "quad", 2)):
        (folder / f"{name}.mesh").write_bytes(mesh_bytes(_submesh(primitive, size)))
    for name, texels in _images().items():
        Image.fromarray(np.uint8(255 * texels + 0.5)).save(folder / f"{name}.png")
    volume = np.random.default_rng(0).random((4, 4, 4, 4), np.float32)
    (folder / "volume.dds").write_bytes(dds_bytes(assets.Texture((volume,), "3d")))


def _submesh(primitive: str, size: float) -> assets.Submesh:
    """With vertex colours, and a second set of texture coordinates."""
    part = assets.primitive(primitive, left_handed=False).submeshes[0]
    own = part.attributes
    position, uv = own["POSITION0"], own["TEXCOORD0"]
    arrays = {
        "POSITION0": size * position,
        "NORMAL0": own["NORMAL0"],
        "TANGENT0": own["TANGENT0"][:, :3],
        "COLOR0": 0.5 + np.column_stack([position, 0.8 * position[:, 1]]),
        "TEXCOORD0": uv,
        "TEXCOORD1": 2 * uv[:, ::-1],
    }
    return replace(part, attributes={k: v.astype(np.float32) for k, v in arrays.items()})


def _images() -> dict[str, NDArray]:
    """All but ``tiles`` are smooth and repeat, so that only its cases depend on the filter."""
    v, u = np.mgrid[:_SIDE, :_SIDE] / _SIDE

    def waves(phase: float) -> NDArray:
        angles = np.dstack([u, v, u + v, u - 2 * v]) + phase * np.arange(1, 5) + 0.1
        return 0.5 + 0.45 * np.sin(2 * np.pi * angles)

    squares = np.random.default_rng(0).random((8, 8, 3))
    normals = waves(0)[..., :3] * (1, 1, 0) + (0, 0, 0.9)
    return {
        **{f"waves_{frame}": waves(frame / 7) for frame in range(3)},
        **{f"sky_{face}": waves(at / 7)[..., :3] for at, face in enumerate(_FACES)},
        "wall": waves(0.5),
        "grey": waves(0)[..., 2],
        "normals": normals,
        "tiles": np.kron(squares, np.ones((8, 8, 1))),
    }
