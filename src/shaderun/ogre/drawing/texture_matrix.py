"""A texture unit's scrolling, scaling and rotation at a moment in time."""

from __future__ import annotations

from collections.abc import Sequence

from shaderun import exact
from shaderun.ogre.declarations.texture_units import UnitSettings, Wave

Matrix = Sequence[Sequence[float]]


def texture_matrix(unit: UnitSettings, time: float) -> Matrix:
    """Scale, then scroll, then rotation; the first and last are about the middle of the image.

    An animation takes the place of the fixed value, and any takes that of a whole ``transform``.
    """
    waves = unit.scroll_x_wave, unit.scroll_y_wave, unit.scale_x_wave, unit.scale_y_wave
    animated = any((*waves, unit.rotate_wave, *unit.scroll_anim, unit.rotate_anim))
    if unit.transform and not animated:
        return [unit.transform[start : start + 4] for start in range(0, 16, 4)]
    scroll_u = _value(unit.scroll[0], unit.scroll_anim[0], unit.scroll_x_wave, time)
    scroll_v = _value(unit.scroll[1], unit.scroll_anim[1], unit.scroll_y_wave, time)
    across = _reciprocal(_value(unit.scale[0], 0.0, unit.scale_x_wave, time))
    down = _reciprocal(_value(unit.scale[1], 0.0, unit.scale_y_wave, time))
    turns = _value(unit.rotate / 360, unit.rotate_anim, unit.rotate_wave, time)
    sine, cosine = exact.sin_cos_degrees(turns * 360) if turns else (0.0, 1.0)
    u, v = scroll_u - across / 2, scroll_v - down / 2
    return (
        (cosine * across, -sine * down, 0.0, 0.5 + cosine * u - sine * v),
        (sine * across, cosine * down, 0.0, 0.5 + sine * u + cosine * v),
        (0.0, 0.0, 1.0, 0.0),
        (0.0, 0.0, 0.0, 1.0),
    )


def _value(fixed: float, speed: float, wave: Wave | None, time: float) -> float:
    if wave:
        level = _level(wave.form, (wave.phase + time * wave.frequency) % 1)
        return wave.base + (level + 1) / 2 * wave.amplitude
    return -speed * time % 1 if speed else fixed


def _level(form: str, phase: float) -> float:
    """From -1 to 1, for a phase from 0 to 1."""
    match form:
        case "sine":
            return exact.sin_cos_degrees(phase * 360)[0]
        case "triangle":
            return abs((phase - 0.25) % 1 * 4 - 2) - 1
        case "square":
            return 1.0 if phase <= 0.5 else -1.0
        case "sawtooth":
            return phase * 2 - 1
    return 1 - phase * 2


def _reciprocal(scale: float) -> float:
    return 1 / scale if abs(scale) > 1e-30 else 0.0
