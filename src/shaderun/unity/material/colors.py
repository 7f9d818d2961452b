"""Brings the colours that users write, which are sRGB, into a project's colour space."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from shaderun import exact


def in_project_space(color: tuple[float, ...], linear: bool) -> tuple[float, ...]:
    """A fourth number, alpha, is left as it is."""
    return (*_to_linear(color[:3]), *color[3:]) if linear else color


@lru_cache(maxsize=1024)
def _to_linear(color: tuple[float, ...]) -> tuple[float, ...]:
    """Past white, Unity continues the curve with a plain power."""
    beyond = exact.power(color, 2.2) if max(color) > 1 else 0
    return tuple(np.where(np.greater(color, 1), beyond, exact.srgb_to_linear(color)).tolist())
