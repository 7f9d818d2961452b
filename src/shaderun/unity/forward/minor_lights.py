"""The uniforms of the lights that have no pass of their own."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import PerInstance
from shaderun.unity.colors import in_project_space
from shaderun.unity.environment import HARMONIC_NAMES, Environment, light_harmonics
from shaderun.unity.forward.batches import Batch
from shaderun.unity.forward.lamps import Lamp
from shaderun.unity.forward.scope import Scope
from shaderun.unity.forward.view import View

_SLOTS = 8
_FULL_SPHERE = (-1.0, 1.0)


@lru_cache(maxsize=64)
def base_vertex_lights(lamps: tuple[Lamp, ...]) -> Scope:
    """The four point lights that a base pass may add at each vertex."""
    return Scope(
        {
            **{
                f"unity_4LightPos{axis}0": [lamp.position[index] for lamp in lamps]
                for index, axis in enumerate("XYZ")
            },
            "unity_4LightAtten0": [lamp.falloff for lamp in lamps],
            "unity_LightColor": [(*lamp.color, 1) for lamp in lamps],
        }
    )


def harmonics(environment: Environment, lamps: tuple[Lamp, ...], batch: Batch) -> Scope:
    """The ambient light, with each lamp added as it looks from the centre of each object."""
    if not lamps:
        return _ambient_harmonics(environment)
    totals = np.array([_with_lamps(environment, lamps, centre) for centre in batch.boxes[0]])
    return Scope({name: PerInstance(totals[:, row]) for row, name in enumerate(HARMONIC_NAMES)})


@lru_cache(maxsize=4)
def _ambient_harmonics(environment: Environment) -> Scope:
    return Scope(dict(zip(HARMONIC_NAMES, environment.harmonics, strict=True)))


def _with_lamps(environment: Environment, lamps: tuple[Lamp, ...], centre: Array) -> Array:
    total = environment.harmonics
    for lamp in lamps:
        toward = np.array(lamp.toward) if lamp.is_directional else lamp.position - centre
        share = 1 / (1 + lamp.falloff * float(exact.dot(toward, toward)))
        color = np.multiply(in_project_space(lamp.srgb, linear=True), share)
        total = total + light_harmonics(toward, color)
    return total


@lru_cache(maxsize=64)
def vertex_pass_lights(lamps: tuple[Lamp, ...], view: View) -> Scope:
    """Up to eight lights: in view space for programs, and in world space for fixed functions."""
    lamps = tuple(sorted(lamps, key=lambda lamp: not lamp.is_directional))
    padding = _SLOTS - len(lamps)

    def in_view(vectors: list[tuple[float, ...]]) -> Array:
        seen = [exact.dot(view.view, np.array(vector, float)) for vector in vectors]
        return np.array([*seen, *[(0, 0, 1, 0)] * padding])

    halved = [[channel / 2 for channel in lamp.color] for lamp in lamps]
    attenuation = [(*_cone(lamp), lamp.falloff, lamp.range * lamp.range) for lamp in lamps]
    return Scope(
        {
            "unity_LightColor": [(*lamp.color, 1) for lamp in lamps],
            "unity_LightPosition": lambda _: in_view([lamp.place for lamp in lamps]),
            "unity_SpotDirection": lambda _: in_view([(*lamp.toward, 0) for lamp in lamps]),
            "unity_LightAtten": attenuation + [(*_FULL_SPHERE, 0, 0)] * padding,
            "unity_VertexLightParams": (len(lamps), 0, 1, 0),
            "glstate_light_position": [lamp.place[:3] for lamp in lamps],
            "glstate_light_direction": [lamp.direction for lamp in lamps],
            "glstate_light_diffuse": halved,
            "glstate_light_specular": halved,
            "glstate_light_attenuation": [(lamp.range, 1, 0, lamp.falloff) for lamp in lamps],
            "glstate_light_cone": [_fixed_cone(lamp) for lamp in lamps],
        }
    )


def _cone(lamp: Lamp) -> tuple[float, float]:
    """The cosine at the rim, and the rate at which light rises to be full halfway in."""
    if lamp.type != "spot":
        return _FULL_SPHERE
    rim, full = (exact.sin_cos_degrees(lamp.angle / part)[1] for part in (2, 4))
    return rim, 1 / max(full - rim, 1e-9)


def _fixed_cone(lamp: Lamp) -> tuple[float, float, float]:
    rim, rate = _cone(lamp)
    return (rim, rate, -rim * rate) if lamp.type == "spot" else (-2, 0, 1)
