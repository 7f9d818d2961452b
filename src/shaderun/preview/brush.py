"""Paints vertex colours with a ball around the point that a pixel shows."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from shaderun import assets, exact
from shaderun.api.scene import Scene
from shaderun.assets import Mesh, Submesh
from shaderun.exact import Array
from shaderun.scene import object_matrices, projection_matrix, view_matrix

_MIRROR_X = np.array([-1.0, 1.0, 1.0, 1.0])


@dataclass(frozen=True)
class Dab:
    """Moves a channel toward ``value``: by ``strength`` at the middle, and not at all at the rim.

    The position and the radius are in pixels.
    """

    x: float
    y: float
    radius: float
    channel: int
    value: float
    strength: float


def paint(scene: Scene, dab: Dab) -> tuple[int, Mesh] | None:
    """The number of the nearest object under the brush, and its newly painted mesh."""
    camera, (width, height) = scene.view(), scene.size
    left_handed = scene.engine.INFO.left_handed
    projection = projection_matrix(camera, width / height)
    to_views = exact.matmul(view_matrix(camera, left_handed), object_matrices(scene.objects))
    to_views *= _MIRROR_X if left_handed else 1  # Such an engine imports meshes mirrored.
    across = (2 * dab.x / width - 1) / projection[0, 0]
    up = (1 - 2 * dab.y / height) / projection[1, 1]
    is_orthographic = camera.ortho_size is not None
    origin = np.array([across, up, 0.0] if is_orthographic else [0.0, 0.0, 0.0])
    ray = np.array([0.0, 0.0, -1.0] if is_orthographic else [across, up, -1.0])
    hits = [
        (_distance_along(origin, ray, _view_positions(part, to_view), part), number)
        for number, (placed, to_view) in enumerate(zip(scene.objects, to_views, strict=True))
        for part in placed.mesh.submeshes
    ]
    depth, number = min(hits, default=(np.inf, 0))
    if depth == np.inf:
        return None
    center = origin + ray * depth
    radius = dab.radius * 2 / height / projection[1, 1] * (1 if is_orthographic else depth)
    mesh = _canvas(scene.objects[number].mesh)
    parts = (
        _dabbed(x, (_view_positions(x, to_views[number]) - center) / radius, dab)
        for x in mesh.submeshes
    )
    return number, replace(mesh, submeshes=tuple(parts))


def _canvas(mesh: Mesh) -> Mesh:
    """A primitive is subdivided, so that it has vertices to paint. A user's mesh is left as is."""
    if mesh.name in assets.PRIMITIVES and "COLOR0" not in mesh.submeshes[0].attributes:
        return assets.painted(mesh, assets.as_picture(np.zeros((1, 1, 4), np.uint8)))
    return mesh


def _view_positions(part: Submesh, matrix: Array) -> Array:
    positions: Array = part.attributes["POSITION0"][:, :3] @ matrix[:3, :3].T + matrix[:3, 3]
    return positions


def _distance_along(origin: Array, ray: Array, positions: Array, part: Submesh) -> float:
    """The depth of the nearest triangle that the ray hits, by barycentric weights in 2D."""
    if part.topology != "triangles":
        return np.inf
    depths = -positions[:, 2]
    x, y = (positions[:, axis] - origin[axis] - ray[axis] * depths for axis in (0, 1))
    a, b, c = part.indices.reshape(-1, 3).T
    weights = np.array([x[p] * y[q] - x[q] * y[p] for p, q in ((b, c), (c, a), (a, b))])
    totals = weights.sum(axis=0)
    inside = (totals != 0) & (weights * np.sign(totals) >= 0).all(axis=0)
    corner_depths = depths[[a[inside], b[inside], c[inside]]]
    found = (weights[:, inside] * corner_depths).sum(axis=0) / totals[inside]
    return float(found[found > 0].min(initial=np.inf))


def _dabbed(part: Submesh, offsets: Array, dab: Dab) -> Submesh:
    colors = np.zeros((len(offsets), 4), np.float32)
    if (present := part.attributes.get("COLOR0")) is not None:
        colors[:, 3] = 1
        colors[:, : present.shape[1]] = present
    falloff = np.square(np.maximum(1 - exact.dot(offsets, offsets), 0))
    channel = colors[:, dab.channel]
    moved = channel + (dab.value - channel) * np.nan_to_num(falloff) * dab.strength
    colors[:, dab.channel] = np.rint(moved * 255) / 255  # As the downloaded file will hold it.
    return replace(part, attributes={**part.attributes, "COLOR0": colors})
