"""The light that comes from all around a scene: from a flat colour, the sky or a panorama."""

from shaderun.unity.environment.harmonics import (
    HARMONIC_NAMES as HARMONIC_NAMES,
    light_harmonics as light_harmonics,
)
from shaderun.unity.environment.probe import (
    Environment as Environment,
    flat_environment as flat_environment,
    panorama_environment as panorama_environment,
    sky_environment as sky_environment,
)
