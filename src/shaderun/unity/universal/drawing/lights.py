"""The uniforms of the main light and the additional lights, and each object's share of those."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.ir.arrays import ArrayLengths
from shaderun.pipeline import PerInstance, UniformValue
from shaderun.rendering import UniformGroup
from shaderun.unity.drawing.draws import Batch
from shaderun.unity.drawing.lights import NO_MAIN_LIGHT, LightData, rank_lights
from shaderun.unity.material.colors import in_project_space
from shaderun.unity.universal.settings import MOST_LIGHTS, LightRendering, UniversalSettings

DEFAULT_LAYER = float(np.uint32(1).view(np.float32))
"""The mask of the first rendering layer, in the float whose bits shaders read it from."""

_KEYWORDS = {
    LightRendering.PER_PIXEL: "_ADDITIONAL_LIGHTS",
    LightRendering.PER_VERTEX: "_ADDITIONAL_LIGHTS_VERTEX",
}
_ARRAYS = (
    *("_AdditionalLightsPosition", "_AdditionalLightsColor", "_AdditionalLightsAttenuation"),
    *("_AdditionalLightsSpotDir", "_AdditionalLightsOcclusionProbes"),
    *("_AdditionalLightsLayerMasks", "_AdditionalShadowParams", "_AdditionalLightsWorldToShadow"),
)
# There are few, since each length is another program.
_ARRAY_LENGTHS = (8, 32, MOST_LIGHTS)
_INNER_CONE = 46 / 64  # The tangent of a new spot light's inner half angle, over its outer one's.
_FADE_STARTS = 0.8  # As a share of the range, in the falloff that URP 12 has for phones.


class Lights(UniformGroup):
    """A scene's lights, as far as the settings let them shine. Its uniforms are the arrays."""

    def __init__(
        self, lights: tuple[LightData, ...], settings: UniversalSettings, linear: bool
    ) -> None:
        suns = [each for each in lights if each.is_directional and settings.has_main_light]
        self.main = max(suns, key=lambda light: light.intensity, default=NO_MAIN_LIGHT)
        others = [each for each in lights if each is not self.main and settings.additional_lights]
        self.additional = tuple(others[:MOST_LIGHTS])
        self.keywords = frozenset([_KEYWORDS[settings.additional_lights]] if others else [])
        self._per_object = min(len(self.additional), settings.lights_per_object)
        additional = self.additional
        super().__init__(
            {
                "_AdditionalLightsCount": (self._per_object, 0, 0, 0),
                "_AdditionalLightsPosition": [each.homogeneous_position for each in additional],
                "_AdditionalLightsColor": [(*_color(each, linear), 0) for each in additional],
                "_AdditionalLightsAttenuation": [_attenuation(each) for each in additional],
                "_AdditionalLightsSpotDir": [(*each.to_light, 0) for each in additional],
                "_AdditionalLightsLayerMasks": [DEFAULT_LAYER] * len(additional),
            }
        )

    def array_lengths(self, shadow_slices: int) -> ArrayLengths:
        """One dark light is left at the end, for a shader that reads more than there are."""
        needed = min(max(len(self.additional) + 1, shadow_slices), MOST_LIGHTS)
        length = next(each for each in _ARRAY_LENGTHS if each >= needed)
        # A longer list of indices lets a forward shader take all the lights of Forward+.
        return (*((name, length) for name in _ARRAYS), ("unity_LightIndices", length // 4))

    @cached_property
    def everywhere(self) -> UniformGroup:
        """For a draw that is no object's."""
        count = self._per_object
        return UniformGroup({"unity_LightData": (0, count), "unity_LightIndices": range(count)})

    def reaching(self, batch: Batch) -> UniformGroup:
        if not self._per_object:
            return self.everywhere
        return batch.latest(_reaching, self.additional, self._per_object)


def main_light_uniforms(light: LightData, linear: bool) -> UniformGroup:
    """Unity sets the built-in pipeline's two names under URP too, and its skyboxes read them."""
    color = _color(light, linear)
    return UniformGroup(
        {
            "_MainLightPosition": light.homogeneous_position,
            "_MainLightColor": (*color, 1),
            "_MainLightLayerMask": 1,
            "unity_LightData": (0, 0, 1, 0),  # z is its attenuation. Each draw adds a count in y.
            "_WorldSpaceLightPos0": light.homogeneous_position,
            "_LightColor0": (*color, light.intensity),
        }
    )


def _reaching(batch: Batch, lights: tuple[LightData, ...], per_object: int) -> UniformGroup:
    """Each object gets the brightest of the lights that reach it, in the scene's order."""
    order, reached = rank_lights(batch, lights)
    counts = np.minimum(reached, per_object)
    is_used = np.arange(per_object) < counts[:, None]
    chosen = np.sort(np.where(is_used, order[:, :per_object], MOST_LIGHTS))
    data = np.column_stack([np.zeros(len(counts)), counts])
    indices = np.minimum(chosen, len(lights)).astype(np.float64)
    return UniformGroup(
        {"unity_LightData": _by_object(data), "unity_LightIndices": _by_object(indices)}
    )


def _color(light: LightData, linear: bool) -> list[float]:
    """Unlike the built-in pipeline, URP applies the intensity to the linear colour."""
    return [each * light.intensity for each in in_project_space(light.tint, linear)]


def _by_object(rows: Array) -> UniformValue:
    """One row serves all where it can, so that a fragment program has one block of uniforms."""
    return rows[0] if (rows == rows[0]).all() else PerInstance(rows)


def _attenuation(light: LightData) -> tuple[float, float, float, float]:
    """Two terms for the distance, then the scale and offset that turn a cosine into the cone."""
    if light.is_directional:
        return 0, 1, 0, 1
    by_distance = 1 / max(light.range * light.range, 1e-4), 1 / (1 - _FADE_STARTS * _FADE_STARTS)
    if light.type == "point":
        return (*by_distance, 0, 1)
    tangent = _INNER_CONE * exact.tan_degrees(light.angle / 2)
    inner, outer = 1 / math.sqrt(1 + tangent * tangent), exact.sin_cos_degrees(light.angle / 2)[1]
    scale = 1 / max(inner - outer, 1e-3)
    return (*by_distance, scale, -outer * scale)
