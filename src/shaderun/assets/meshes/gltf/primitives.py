"""Reads one primitive of a glTF mesh: its attributes, morph targets, skin and indices."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from shaderun import exact
from shaderun.assets.mesh import Submesh
from shaderun.assets.meshes.assembly import OperationType, assembled
from shaderun.assets.meshes.gltf.document import Document, Json
from shaderun.exact import Array

Values = NDArray[np.float32]

_ATTRIBUTE = re.compile(r"(POSITION|NORMAL|TANGENT)|(TEXCOORD|COLOR)_([0-9]+)")
ATTRIBUTE_WIDTHS = {
    "POSITION": (3,),
    "NORMAL": (3,),
    "TANGENT": (3, 4),
    "TEXCOORD": (2,),
    "COLOR": (3, 4),
}
_LINE_LOOP, _TRIANGLES = 2, 4  # Modes of primitives.
_FLOAT = 5126  # A component type.
_MODES: dict[int, OperationType] = {
    0: "point_list",
    1: "line_list",
    _LINE_LOOP: "line_strip",
    3: "line_strip",
    _TRIANGLES: "triangle_list",
    5: "triangle_strip",
    6: "triangle_fan",
}


def read_primitive(
    name: str, document: Document, primitive: Json, weights: Sequence[float]
) -> Submesh:
    """In the mesh's own space, with its morph targets at ``weights``."""
    attributes = dict(_attributes(document, primitive, weights))
    count = len(attributes["POSITION0"])
    if any(len(values) != count for values in attributes.values()):
        raise ValueError("the attributes of a primitive differ in length")
    if "NORMAL0" not in attributes:
        attributes.pop("TANGENT0", None)  # The specification says to ignore them.
    mode, material = primitive.get("mode", _TRIANGLES), primitive.get("material")
    if mode not in _MODES:
        raise ValueError(f"{mode!r} is not the mode of a primitive")
    has_indices = "indices" in primitive
    indices = document.integers(primitive["indices"], 1)[:, 0] if has_indices else np.arange(count)
    if mode == _LINE_LOOP:
        indices = np.concatenate([indices, indices[:1]])
    label = None if material is None else document.item("materials", material).get("name")
    part = assembled(name, attributes, indices, _MODES[mode], label and str(label))
    return replace(part, material_index=-1 if material is None else material)


def skin_matrices(document: Document, primitive: Json, joints: Array) -> Array:
    """For each vertex, the weighted mean of the matrices of the ``joints`` that move it."""
    accessors = primitive["attributes"]
    sets = range(sum(name.startswith("JOINTS_") for name in accessors))
    indices = np.hstack([document.integers(accessors[f"JOINTS_{n}"], 4) for n in sets])
    weights = np.hstack([document.floats(accessors[f"WEIGHTS_{n}"], 4) for n in sets])
    weights[~weights.any(axis=1), 0] = 1
    indices = np.where(weights == 0, 0, indices)
    if indices.max(initial=0) >= len(joints):
        raise ValueError(f"a vertex uses joint {indices.max()}, and there are only {len(joints)}")
    total = np.zeros((len(indices), 4, 4))
    for joint, weight in zip(indices.T, weights.T, strict=True):
        total += joints[joint] * weight[:, None, None]
    return total / total[:, 3:, 3:]


def _attributes(
    document: Document, primitive: Json, weights: Sequence[float]
) -> Iterator[tuple[str, Values]]:
    targets = list(zip(primitive.get("targets", ()), weights, strict=False))
    for name, accessor in primitive["attributes"].items():
        if not (match := _ATTRIBUTE.fullmatch(name)):
            continue
        kind, number = match[1] or match[2], int(match[3] or 0)
        values = document.floats(accessor, *ATTRIBUTE_WIDTHS[kind])
        if values.shape[1] == 3 and kind in ("COLOR", "TANGENT"):
            values = np.pad(values, [(0, 0), (0, 1)], constant_values=1)
        changes = [
            (target[name], weight) for target, weight in targets if weight and name in target
        ]
        for change, weight in changes:
            offsets = document.floats(change, *ATTRIBUTE_WIDTHS[kind])
            values[:, : offsets.shape[1]] += offsets * np.float32(weight)
        is_quantized = document.item("accessors", accessor)["componentType"] != _FLOAT
        if kind in ("NORMAL", "TANGENT") and (changes or is_quantized):
            values[:, :3] = exact.normalize(values[:, :3].astype(float))
        if kind == "TEXCOORD":
            if is_quantized:
                values = _dequantized(document, primitive, number, values)
            values[:, 1] = 1 - values[:, 1]  # glTF counts v from the top of an image.
        yield f"{kind}{number}", values


def _dequantized(document: Document, primitive: Json, number: int, uvs: Values) -> Values:
    """KHR_mesh_quantization leaves the scale of integer UVs in the material, which is not drawn."""
    is_used = "KHR_mesh_quantization" in document.root.get("extensionsUsed", ())
    if not is_used or "material" not in primitive:
        return uvs
    for texture in _texture_references(document.item("materials", primitive["material"])):
        transform = texture.get("extensions", {}).get("KHR_texture_transform")
        if transform and transform.get("texCoord", texture.get("texCoord", 0)) == number:
            sine, cosine = exact.sin_cos(float(transform.get("rotation", 0)))
            u, v = (uvs * np.array(transform.get("scale", 1), float)).T
            turned = np.stack([cosine * u + sine * v, cosine * v - sine * u], axis=1)
            return np.asarray(turned + np.array(transform.get("offset", 0), float), np.float32)
    return uvs


def _texture_references(owner: Json) -> Iterator[Json]:
    """Those of a material, with that of the base colour first."""
    for key in sorted(owner, key=lambda key: not key.startswith(("pbr", "baseColor"))):
        if isinstance(value := owner[key], dict):
            yield from [value] if key.endswith("Texture") else _texture_references(value)
