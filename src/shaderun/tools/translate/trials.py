"""Draws a material before and after its translation, and says whether the two are the same."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shaderun.api import devices
from shaderun.api.default_scene import add_sun
from shaderun.api.scene import Scene
from shaderun.configuration import Device
from shaderun.engine.translation import Setup, Trial
from shaderun.scene import Light, Object
from shaderun.tools.comparison import Bytes, levels_between

LEVELS = 3
SHARE = 0.005
"""Two pictures are the same if no more than this share of what they cover is further apart."""

_SIZE = (192, 192)
_TIME = 1.3
_ROTATION = (20.0, -35.0, -13.0)
_POINT_LIGHT = Light("point", position=(1.0, 1.5, 2.0), color=(0.9, 0.6, 0.3), specular=(1, 1, 1))


class Comparison(NamedTuple):
    setup: Setup
    before: Bytes
    after: Bytes
    is_blank: bool
    share: float
    """Of the pixels that either picture covers, those that differ."""

    @property
    def differs(self) -> bool:
        return self.share > SHARE


def run_trial(trial: Trial, device: Device) -> Comparison:
    """The comparison that says the most: one that differs, or else one that shows something."""
    found = [_draw_both(each, device) for each in trial.usual]
    for each in trial.last_resorts:
        if all(x.is_blank for x in found):
            found.append(_draw_both(each, device))
    return max(found, key=lambda x: (x.differs, not x.is_blank, x.share))


def scene_for(setup: Setup) -> Scene:
    """It has the material as it was before."""
    placed = Object(setup.mesh, setup.before, rotation=_ROTATION)
    scene = Scene(size=_SIZE, objects=[placed], time=_TIME * setup.is_lively)
    scene.platform = setup.before.platform
    add_sun(scene)
    scene.lights += [_POINT_LIGHT] * setup.is_lively
    view = scene.view()
    x, y, z = (each / setup.zoom for each in view.position)
    scene.camera = replace(view, position=(x, y, z), far=view.far / setup.zoom)
    return scene


def compare(setup: Setup, scene: Scene, before: Bytes, after: Bytes) -> Comparison:
    """One colour all over, or only black on the backdrop, is blank: many broken shaders draw it."""
    backdrop = np.round(255 * np.array(scene.background[:3]))
    distances = [np.abs(each[..., :3] - backdrop).max(axis=2) for each in (before, after)]
    covered = int(np.count_nonzero(np.maximum(*distances) > 1))
    different = int((levels_between(before, after) > LEVELS).sum())
    colors = before[..., :3]
    shown = (distances[0] > LEVELS) & (colors > LEVELS).any(axis=2)
    is_blank = bool(shown.mean() < SHARE or (colors == colors[0, 0]).all())
    return Comparison(setup, before, after, is_blank, different / max(covered, different, 1))


def _draw_both(setup: Setup, device: Device) -> Comparison:
    scene = scene_for(setup)
    before = devices.draw(scene.frame(), device, 1).pixels
    scene.platform, scene.objects[0].material = setup.after.platform, setup.after
    return compare(setup, scene, before, devices.draw(scene.frame(), device, 1).pixels)
