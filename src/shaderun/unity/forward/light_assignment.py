"""Decides how each light reaches an object: in a pass of its own, per vertex, or as harmonics."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, cast

from shaderun.rendering import Renderer
from shaderun.rendering.batches import grouped
from shaderun.unity.drawing.draws import Batch
from shaderun.unity.drawing.lights import NO_MAIN_LIGHT, LightData, main_light, rank_lights
from shaderun.unity.forward.settings import BuiltInSettings

_BASE_VERTEX_LIGHTS = 4
_VERTEX_PASS_LIGHTS = 8


class LightAssignment(NamedTuple):
    """``strongest`` are for a vertex-lit pass. Each light is in one of the other fields."""

    main: LightData
    per_pixel: tuple[LightData, ...]
    per_vertex: tuple[LightData, ...]
    as_harmonics: tuple[LightData, ...]
    strongest: tuple[LightData, ...]


def assign_lights(
    renderer: Renderer, batch: Batch, lights: tuple[LightData, ...]
) -> list[tuple[Batch, LightAssignment]]:
    """Splits a batch into parts whose objects are lit alike."""
    groups = batch.latest(_lit_alike, renderer, lights)
    return [(batch.part(rows) if len(groups) > 1 else batch, each) for each, rows in groups]


def _lit_alike(
    batch: Batch, renderer: Renderer, lights: tuple[LightData, ...]
) -> list[tuple[LightAssignment, list[int]]]:
    settings = cast(BuiltInSettings, batch.material.pipeline_settings)
    pixel_lights = settings.pixel_lights if batch.material.adds_lights else 0

    def assign(ranking: tuple[int, ...]) -> LightAssignment:
        return renderer.recent(_assignment, lights, pixel_lights, ranking)

    if len(lights) <= 1 and all(light.is_directional for light in lights):
        return [(assign(tuple(range(len(lights)))), list(range(len(batch.objects))))]
    # The order of opaque objects does not matter, so fewer draws are possible.
    return grouped(map(assign, _rankings(batch, lights)), keep_order=not batch.material.is_opaque)


def _rankings(batch: Batch, lights: tuple[LightData, ...]) -> Iterator[tuple[int, ...]]:
    """For each object, the indices of the lights that reach its box, brightest there first."""
    order, counts = rank_lights(batch, lights)
    for row, count in zip(order.tolist(), counts.tolist(), strict=True):
        yield tuple(row[:count])


def _assignment(
    lights: tuple[LightData, ...], pixel_lights: int, ranking: tuple[int, ...]
) -> LightAssignment:
    def in_scene_order(chosen: list[LightData]) -> tuple[LightData, ...]:
        return tuple(sorted(chosen, key=lights.index))

    ranked = [lights[index] for index in ranking]
    main = main_light(lights)
    others = [light for light in ranked if light is not main]
    room = max(pixel_lights - (main is not NO_MAIN_LIGHT), 0)
    per_pixel, rest = others[:room], others[room:]
    per_vertex = [light for light in rest if not light.is_directional][:_BASE_VERTEX_LIGHTS]
    return LightAssignment(
        main,
        in_scene_order(per_pixel),
        tuple(per_vertex),
        in_scene_order([light for light in rest if light not in per_vertex]),
        in_scene_order(ranked[:_VERTEX_PASS_LIGHTS]),
    )
