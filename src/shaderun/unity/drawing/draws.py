"""Makes one draw from a pass, a batch, and the uniforms and textures that the frame supplies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, methodcaller
from typing import NamedTuple

import numpy as np

from shaderun import exact, rendering
from shaderun.assets import Texture
from shaderun.exact import Array
from shaderun.pipeline import Binding, Draw, Geometry, PerInstance, RenderState, Shading
from shaderun.rendering import Renderer, UniformGroup
from shaderun.rendering.batches import back_to_front
from shaderun.rendering.buffers import frame_buffer
from shaderun.scene import SceneDescription, inverse_matrices
from shaderun.unity.drawing.view import View
from shaderun.unity.material.binding import (
    BoundPass,
    BoundProgram,
    DrawVariant,
    FrameSettings,
    MaterialState,
)
from shaderun.unity.material.opengl import adapted_uniforms
from shaderun.unity.shader import Pass

FindTexture = Callable[[str], Binding | None]

_PROCEDURAL = "PROCEDURAL_INSTANCING_ON"
_QUEUE = attrgetter("material.queue")
_ORDER = attrgetter("sorting_order", "material.queue")


class Batch(rendering.Batch[MaterialState]):
    left_handed = True

    @cached_property
    def uniforms(self) -> UniformGroup:
        objects, matrices = self.objects, self.matrices
        return UniformGroup(
            {
                "unity_ObjectToWorld": PerInstance(matrices),
                "unity_WorldToObject": lambda _: PerInstance(inverse_matrices(objects, matrices)),
                "unity_WorldTransformParams": (0, 0, 0, -1 if self.is_mirrored else 1),
            }
        )

    def stacked_stages(self, pass_: Pass, variant: DrawVariant) -> list[BoundProgram]:
        """The programs of a pass, with a row of uniforms for each of the materials."""
        known = self._stacked_stages
        if (pass_, variant) not in known:
            each = (material.bind(pass_, variant).stages for material in self.materials)
            known[pass_, variant] = list(map(_stacked, zip(*each, strict=True)))
        return known[pass_, variant]

    @cached_property
    def _stacked_stages(self) -> dict[tuple[Pass, DrawVariant], list[BoundProgram]]:
        return {}


class DrawContext(NamedTuple):
    """What a frame supplies to a draw. ``label`` is added to the pass's own, for the debugger."""

    renderer: Renderer
    groups: tuple[UniformGroup, ...]
    find_texture: FindTexture
    label: str = ""

    def adding(self, *groups: UniformGroup) -> DrawContext:
        return self._replace(groups=(*self.groups, *groups))


def sorted_batches(
    renderer: Renderer, scene: SceneDescription, frame: FrameSettings, view: View
) -> list[Batch]:
    """By queue, and transparent objects by their sorting order before that.

    Within a queue, opaque objects keep the scene's order and others go back to front.
    """
    gathered = renderer.batches.gather(Batch, scene, methodcaller("state", frame), keep_order=True)
    batches = sorted(chain.from_iterable(gathered), key=_QUEUE)
    ordered = [batch for batch in batches if batch.material.is_opaque]
    for _, members in groupby(sorted(batches[len(ordered) :], key=_ORDER), _ORDER):
        queue = list(members)
        parts = back_to_front(_distances(view, batch) for batch in queue)
        ordered += (queue[index].part(rows) for index, rows in parts)
    return [part for batch in ordered for part in _instanced(batch)]


def draw_batch(
    batch: Batch, pass_: Pass, variant: DrawVariant, context: DrawContext, flipped: bool = True
) -> Draw:
    if batch.instances:
        variant = variant._replace(keywords=variant.keywords | _instancing_keywords(pass_))
    bound = batch.material.bind(pass_, variant)
    stages = batch.stacked_stages(pass_, variant) if len(batch.materials) > 1 else bound.stages
    groups = (*context.groups, batch.uniforms)
    vertex, *between, fragment = [_shading(x, groups, context.find_texture) for x in stages]
    return Draw(
        context.renderer.geometry.of(batch.mesh, batch.submesh, bound.attributes),
        vertex,
        fragment,
        bound.mirrored_state if batch.is_mirrored == flipped else bound.state,
        batch.names,
        bound.label + context.label,
        stages=tuple(between),
        instances=batch.instances or 1,
    )


def draw_shape(geometry: Geometry, name: str, bound: BoundPass, context: DrawContext) -> Draw:
    """For the engine's own shapes, whose matrices are among the context's uniforms."""
    vertex, *between, fragment = [
        _shading(stage, context.groups, context.find_texture) for stage in bound.stages
    ]
    return Draw(geometry, vertex, fragment, bound.state, (name,), bound.label, stages=(*between,))


def biased(state: RenderState, depth: float, slope: float) -> RenderState:
    """A shadow caster's state. Depth is reversed, so subtracting moves it away from the light."""
    return replace(state, depth_bias=state.depth_bias - depth, slope_bias=state.slope_bias - slope)


def _instancing_keywords(pass_: Pass) -> set[str]:
    """The procedural variant is used if there is one."""
    sets = pass_.code.pragmas.keyword_sets if pass_.code else ()
    is_procedural = any(_PROCEDURAL in each.keywords for each in sets)
    return {_PROCEDURAL if is_procedural else "INSTANCING_ON"}


def _distances(view: View, batch: Batch) -> Array:
    """Squared distances from a perspective camera, and depths for an orthographic one."""
    offsets = batch.boxes[0] - view.eye.position
    return exact.dot(offsets, offsets if view.eye.ortho_size is None else -view.view[2, :3])


def _instanced(batch: Batch) -> list[Batch]:
    """The batch itself if its objects can be one draw, and otherwise a batch for each."""
    if len(batch.objects) == 1 or batch.material.can_instance:
        return [batch]
    return batch.latest(_singly)


def _singly(batch: Batch) -> list[Batch]:
    return [batch.part([row]) for row in range(len(batch.objects))]


def _stacked(stages: Sequence[BoundProgram]) -> BoundProgram:
    rows = np.concatenate([stage.uniforms for stage in stages])
    return stages[0] if (rows == rows[0]).all() else stages[0]._replace(uniforms=rows)


def _shading(stage: BoundProgram, groups: tuple[UniformGroup, ...], find: FindTexture) -> Shading:
    uniforms = stage.uniforms
    if stage.builtins:
        for group in groups:
            uniforms = group.add_to(uniforms, stage.program, stage.builtins)
    if stage.is_opengl:
        uniforms = adapted_uniforms(stage.program, uniforms)
    buffers = tuple(map(frame_buffer, stage.program.buffers, stage.buffers))
    if not stage.requests:
        return Shading(stage.program, uniforms, stage.textures, buffers)
    textures = list(stage.textures)
    for index, name, sampler in stage.requests:
        found = find(name)
        if found and _kind(found) == stage.program.textures[index].dimension:
            textures[index] = Binding(found.texture, sampler) if sampler else found
    return Shading(stage.program, uniforms, tuple(textures), buffers)


def _kind(binding: Binding) -> str:
    if isinstance(binding.texture, Texture):
        return binding.texture.kind
    return "2d" if len(binding.texture.targets) == 1 else "cube"
