"""The light that comes from all around a scene: from a flat colour, the sky or a panorama."""

from shaderun.unity.environment.harmonics import HARMONIC_NAMES, light_harmonics
from shaderun.unity.environment.probe import (
    Environment,
    flat_environment,
    panorama_environment,
    sky_environment,
)

__all__ = [
    "HARMONIC_NAMES",
    "Environment",
    "flat_environment",
    "light_harmonics",
    "panorama_environment",
    "sky_environment",
]
