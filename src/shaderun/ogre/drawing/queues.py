"""Puts the draws of a scene in Ogre's order.

The skybox comes first. Solid things follow, with the first pass of each before the second pass of
any. Transparent things come last, from far to near, each with all of its passes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import repeat

import numpy as np

from shaderun.assets import Mesh
from shaderun.diagnostics import error, unsupported
from shaderun.ogre.declarations.compositors import SKY_QUEUE, SOLID_QUEUE, TRANSPARENT_QUEUE
from shaderun.ogre.declarations.passes import PassSettings
from shaderun.ogre.drawing.auto_params import AutoParamSource
from shaderun.ogre.drawing.lights import light_groups
from shaderun.ogre.drawing.renderables import Renderables, split_by_lights
from shaderun.ogre.drawing.shading import shading
from shaderun.ogre.drawing.skybox import box_mesh, sky_object
from shaderun.ogre.drawing.view import View
from shaderun.ogre.material import Material
from shaderun.ogre.material.linking import LinkedPass
from shaderun.ogre.material.passes import Pass as MaterialPass
from shaderun.ogre.material.state import render_state
from shaderun.pipeline import Draw, Geometry
from shaderun.rendering.batches import Batch, back_to_front
from shaderun.rendering.geometry import edges_or_corners
from shaderun.scene import Object

_UNSUPPORTED_ATTRIBUTES = {
    "points": ("point_sprites", "point_size_attenuation"),
    "lines": ("line_width",),
}
_POINT_VARIABLES = {"PSIZE0": "gl_PointSize", "POINTCOORD0": "gl_PointCoord"}
_ALL_QUEUES = range(TRANSPARENT_QUEUE + 1)


def scene_draws(view: View, numbers: range = _ALL_QUEUES, scheme: str = "") -> Iterator[Draw]:
    """Those of the render queues with these ``numbers``, with the techniques of a ``scheme``."""
    prepare = partial(_prepared, view, scheme)
    if isinstance(view.scene.skybox, Material) and SKY_QUEUE in numbers:
        sky = sky_object(view.renderer.constant(box_mesh), view.scene.skybox, view.camera)
        queues = _render_queues(view, Batch.gather([sky], prepare, keep_order=False))
        yield from (*_by_pass(queues["solid"]), *_transparent(queues))
    gathered = view.renderer.batches.gather(Batch, view.scene, prepare, keep_order=False)
    queues = _render_queues(view, gathered)
    if SOLID_QUEUE in numbers:
        yield from _by_pass(queues["solid"])
    if TRANSPARENT_QUEUE in numbers:
        yield from _transparent(queues)


def quad_draws(view: View, quad: Mesh, material: Material) -> Iterator[Draw]:
    """A compositor's quad has no lights, and its matrices leave it where it is.

    It lies before Direct3D's near plane, so it is not clipped, whatever its program does.
    """
    batch = Batch([Object(quad, material, "screen")], 0, [material], np.eye(4)[None])
    item = Renderables(view.for_quad(), batch, np.empty((1, 0), np.intp))
    return (replace(x, state=replace(x.state, depth_clip=False)) for x in _by_pass([item]))


def _by_pass(items: list[Renderables]) -> Iterator[Draw]:
    for number in range(max((len(item.passes) for item in items), default=0)):
        for item in items:
            if number < len(item.passes):
                yield from _draws(item, number)


def _transparent(queues: Mapping[str, list[Renderables]]) -> Iterator[Draw]:
    yield from _by_pass(queues["unsorted"])
    for index, rows in back_to_front(item.distances for item in queues["sorted"]):
        item = queues["sorted"][index].part(rows)
        times, per_light, _ = item.passes[0].settings.iteration
        is_one_draw = len(item.passes) == 1 and times == 1 and per_light is None
        for part in [item] if is_one_draw else item.singly():
            for number in range(len(part.passes)):
                yield from _draws(part, number)


def _draws(item: Renderables, number: int) -> Iterator[Draw]:
    """One pass over some objects: as often as it asks, for each group of lights."""
    batch, renderer = item.batch, item.view.renderer
    clones = [each.technique.passes[number] for each in batch.materials]
    drawn, settings = clones[0], clones[0].settings
    if settings.polygon_mode != "solid" and len(batch.objects) > 1:
        for part in item.singly():
            yield from _draws(part, number)
        return
    has_colors = "COLOR0" in batch.mesh.submeshes[batch.submesh].attributes
    times, is_flat = settings.iteration.times, settings.shading == "flat"
    parameters = list(zip(*[each.stages for each in clones], strict=True))
    for group, columns in enumerate(light_groups(settings, item.light_types)):
        light_types = [item.light_types[column] for column in columns]
        for iteration in range(times):
            source = AutoParamSource(item, drawn, number, columns, iteration)
            description = drawn.fixed_function(light_types, source.fog.mode, has_colors)
            linked, count = drawn.link(description, item.view.trace), group * times + iteration
            wanted = linked.inputs - {"COLOR0"} if linked.is_core_profile else linked.inputs
            geometry = renderer.geometry.of(batch.mesh, batch.submesh, wanted, is_flat)
            if len(linked.stages) == 2:
                geometry = _in_polygon_mode(geometry, source)
            _require_plain_primitives(geometry, drawn, linked)
            vertex, *between, fragment = map(shading, linked.stages, parameters, repeat(source))
            yield Draw(
                geometry,
                vertex,
                fragment,
                renderer.recent(render_state, settings, batch.is_mirrored, count),
                batch.names,
                _label(batch, number, light_types),
                stages=tuple(between),
                polygon_mode=settings.polygon_mode,
                instances=batch.instances or 1,
            )


def _render_queues(
    view: View, gathered: Iterable[list[Batch[Material]]]
) -> dict[str, list[Renderables]]:
    queues: dict[str, list[Renderables]] = {"solid": [], "unsorted": [], "sorted": []}
    for submeshes in gathered:
        _require_one_material_each(submeshes[0])
        for item in split_by_lights(view, submeshes):
            if item.passes:
                queues[_queue(item.passes[0].settings)].append(item)
    return queues


def _prepared(view: View, scheme: str, material: object) -> Material:
    if not isinstance(material, Material):
        raise error("bad-value", f"{material!r} can only be one of a scene's effects")
    if scheme and any(each.scheme == scheme for each in material.techniques):
        material = material.clone()
        material.scheme, material.keywords = scheme, set()
    return material.for_platform(view.scene.platform)


def _require_one_material_each(batch: Batch[Material]) -> None:
    given, wanted = len(batch.objects[0].materials), len(batch.mesh.submeshes)
    if given not in (1, wanted):
        counts = f"{wanted} submeshes, but {given} materials were given"
        raise error("bad-value", f"the mesh '{batch.mesh.name}' has {counts}")


def _queue(settings: PassSettings) -> str:
    source, destination = settings.colour_blend
    blends = destination != "zero" or "dest" in source
    hides = settings.depth_write and settings.depth_check and any(settings.colour_write)
    if settings.transparent_sorting == "force" or (blends and not hides):
        return "sorted" if settings.transparent_sorting else "unsorted"
    return "solid"


def _label(batch: Batch[Material], number: int, light_types: list[str]) -> str:
    material, drawn = batch.material, batch.material.technique.passes[number]
    name = material.name if len(batch.materials) == 1 else material.declared_name
    lights = f", {' and '.join(light_types)} light" if drawn.settings.iteration.lights else ""
    return f"{name}, pass {drawn.name or number}{lights}"


def _require_plain_primitives(geometry: Geometry, drawn: MaterialPass, linked: LinkedPass) -> None:
    """These attributes and variables make no difference to triangles."""
    if geometry.topology == "points" and linked.is_core_profile and len(linked.stages) == 2:
        vertex, fragment = (each.program for each in linked.stages)
        ports = (*vertex.output_types, *(each.port for each in fragment.inputs))
        if used := [_POINT_VARIABLES[x.semantic] for x in ports if x.semantic in _POINT_VARIABLES]:
            raise unsupported(f"{used[0]} on points", drawn.span)
    for name in _UNSUPPORTED_ATTRIBUTES.get(geometry.topology, ()):
        if getattr(drawn.settings, name) != PassSettings._field_defaults[name]:
            raise unsupported(f"'{name}'", drawn.span)


def _in_polygon_mode(geometry: Geometry, source: AutoParamSource) -> Geometry:
    mode, cull = source.settings.polygon_mode, source.settings.cull_hardware
    if mode == "solid":
        return geometry
    # The eye in view space: a point, or for a parallel view a direction.
    column = 3 if source.view.camera.ortho_size is None else 2
    eye = source.renderables.matrix("worldview", inverse=True).values[0, :, column]
    sign = 1 if cull == "clockwise" else -1
    return edges_or_corners(geometry, mode, None if cull == "none" else eye, sign)
