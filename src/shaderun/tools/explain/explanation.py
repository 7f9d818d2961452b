"""All that happened at one pixel, as text or as JSON."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from shaderun.diagnostics.text import plain
from shaderun.pipeline import RenderTarget, history
from shaderun.tools.explain.fragments import Fragment, fragment_of
from shaderun.tools.explain.text import format_fragments, format_value


@dataclass(frozen=True)
class Explanation:
    """``covered`` is false if the last pass drew nothing there, and left the colour it began with.

    ``complete`` is false if there were too many steps to keep them all.
    """

    pixel: tuple[int, int]
    color: Sequence[int]
    fragments: Sequence[Fragment]
    covered: bool
    complete: bool

    def as_json(self) -> dict[str, Any]:
        """Plain data. JSON has no NaN or infinity, so those are "nan", "inf" and "-inf"."""
        data: dict[str, Any] = _plain(self)
        return data

    def as_text(self, every_step: bool = False) -> str:
        x, y = self.pixel
        lines = [f"pixel {x},{y} is {format_value(self.color)}"]
        if not self.covered:
            lines.append("That is the background, or what the last image effect left undrawn.")
        lines += format_fragments(self.fragments, every_step)
        if not self.complete:
            lines += ["", "There were too many steps to keep: the later ones are missing."]
        return "\n".join(map(plain, lines))

    def __str__(self) -> str:
        return self.as_text()


def explanation_of(
    pixel: history.PixelHistory, output: RenderTarget, x: int, y: int
) -> Explanation:
    fragments = [fragment_of(each) for each in pixel.fragments]
    last = (each for each in pixel.fragments if each.step.target is output)
    covered = any(sample.outcome == "drawn" for each in last for sample in each.samples)
    return Explanation((x, y), pixel.picture[y, x].tolist(), fragments, covered, pixel.complete)


def _plain(thing: Any) -> Any:
    if is_dataclass(thing):
        return {field.name: _plain(getattr(thing, field.name)) for field in fields(thing)}
    match thing:
        case Mapping():
            return {key: _plain(value) for key, value in thing.items()}
        case list() | tuple():
            return [_plain(each) for each in thing]
        case float() if not math.isfinite(thing):
            return str(thing)
    return thing
