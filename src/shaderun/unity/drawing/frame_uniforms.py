"""The uniforms that are the same for every draw of a frame: time, fog and ambient light."""

from __future__ import annotations

import math

from shaderun import exact
from shaderun.rendering import UniformGroup
from shaderun.scene import Fog
from shaderun.unity.environment.probe import Environment
from shaderun.unity.material.colors import in_project_space

FRAME_RATE = 60


def environment_uniforms(
    environment: Environment, reflections: Environment, fog: Fog | None, linear: bool
) -> UniformGroup:
    fog = fog or Fog(density=0)
    span = fog.end - fog.start
    rate = 1 / span if abs(span) > 1e-4 else 0
    exponents = fog.density / math.sqrt(exact.LN2), fog.density / exact.LN2
    return UniformGroup(
        {
            "glstate_lightmodel_ambient": [channel / 2 for channel in (*environment.ambient, 1)],
            "unity_AmbientSky": (*environment.sky, 1),
            "unity_AmbientEquator": (*environment.equator, 1),
            "unity_AmbientGround": (*environment.ground, 1),
            "unity_IndirectSpecColor": (*reflections.ambient, 1),
            "unity_FogColor": (*in_project_space(fog.color, linear), 1),
            "unity_FogParams": (*exponents, -rate, fog.end * rate),
            "glstate_fog_terms": (fog.density, fog.start, fog.end, rate),
            "unity_SpecCube0_HDR": (1, 1, 0, 0),
            "unity_SpecCube1_HDR": (1, 1, 0, 0),
            "unity_SpecCube0_BoxMin": (0, 0, 0, 1),  # The first probe has all the weight.
            "unity_ProbesOcclusion": (1, 1, 1, 1),
            "unity_LODFade": (0, 0, 0, 0),  # At 1, a SpeedTree has the shape of its next level.
            "unity_DeltaTime": (1 / FRAME_RATE, FRAME_RATE) * 2,
        }
    )


def time_uniforms(time: float) -> UniformGroup:
    def waves(index: int) -> list[float]:
        return [exact.sin_cos(time / divisor)[index] for divisor in (8, 4, 2, 1)]

    return UniformGroup(
        {
            "_Time": (time / 20, time, time * 2, time * 3),
            "_SinTime": lambda _: waves(0),
            "_CosTime": lambda _: waves(1),
        }
    )
