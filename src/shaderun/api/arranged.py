"""The scene of an engine's own prefab, scene or model, with whatever it lacks filled in."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from shaderun import engines, exact
from shaderun.api.default_scene import FRONT, add_sun, set_usual_options
from shaderun.api.loader import Loader, Object
from shaderun.api.scene import Scene
from shaderun.diagnostics import error
from shaderun.engine.arrangement import Arrangement
from shaderun.lookup import has_suffix
from shaderun.scene import Vector, object_matrices
from shaderun.scene.description import NOT_DRAWN_NOTE

# From the front, and a little from above and from one side, so that no shape looks flat.
_THREE_QUARTERS = (0.5389855, 0.3420201, 0.7697511)
_FLAT_FROM_ABOVE = (0.0, 0.8, -0.6)


def set_up_arranged(scene: Scene, path: Path, material: str | None) -> bool:
    """Fill in an empty scene, and tell whether the engine had more to give than a bare mesh.

    ``material`` replaces that of every object.
    """
    engine = engines.engine_of_file(path, scene.files)
    loader = Loader(scene.search._replace(folder=path.parent))
    chosen = Loader(scene.search).material(material) if material else None
    if chosen and chosen.engine != engine.INFO.name:
        message = f"'{chosen.name}' is {chosen.engine}'s, and one scene uses one engine"
        raise error("mixed-engines", message, path)
    found = loader.catalog(engine, path).arrangement(path, chosen)
    if found is None:
        return False
    if not found.is_lit:
        set_usual_options(scene, scene.search.for_input(path))
    scene.objects = [Object(**each._asdict()) for each in found.objects]
    scene.lights = list(found.lights)
    scene.problems = list(found.warnings)
    scene.ignored += scene.search.for_input(path).configuration.ignored
    if "camera" not in found.settings:
        is_model = has_suffix(path, engine.INFO.model_suffixes)
        scene.seen_from = _facing(scene) or (FRONT if is_model else _THREE_QUARTERS)
    if not found.is_lit:
        add_sun(scene)
    for name, value in found.settings.items():
        setattr(scene, name, value)
    scene.notes += _not_drawn(found)
    return True


def rotate_together(scene: Scene, rotation: Vector) -> None:
    """About the origin, as if the objects were one."""
    if not scene.objects:
        return
    first = scene.objects[0]
    (turn,) = object_matrices([Object(first.mesh, first.material, rotation=rotation)])
    for each, matrix in zip(scene.objects, object_matrices(scene.objects), strict=True):
        each.matrix = exact.matmul(turn, matrix).tolist()


def _facing(scene: Scene) -> Vector | None:
    """The side to look from, if all the objects are flat and most face one way, as sprites do."""
    facings = [each.mesh.facing for each in scene.objects]
    if not facings or not all(facings):
        return None
    local = np.array(facings) * (-1 if scene.engine.INFO.left_handed else 1, 1, 1)
    normals = exact.normalize(exact.dot(object_matrices(scene.objects)[:, :3, :3], local[:, None]))
    mean = normals.sum(axis=0) / len(normals)
    if not exact.length(mean) > 0.5:
        return None
    x, y, z = exact.normalize(mean).round(6).tolist()
    return (x, y, z) if abs(y) < 0.9 else (0.0, _FLAT_FROM_ABOVE[1] * y, _FLAT_FROM_ABOVE[2])


def _not_drawn(found: Arrangement) -> list[str]:
    counts = [f"{count} {kind}" for kind, count in found.not_drawn.items()]
    return [NOT_DRAWN_NOTE + ", ".join(counts)] if counts else []
