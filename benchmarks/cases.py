"""The scenes, each with the peer that draws it in OpenGL, and how they move."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import moderngl
import numpy as np

import shaderun
from benchmarks import art
from benchmarks.opengl import Size
from benchmarks.peers import BlurPeer, LitPeer, Peer, ShadowedPeer

EXAMPLES = Path(__file__).parents[1] / "examples"
_CANDY = EXAMPLES / "lambert/candy.png"
_SHADERS = Path(__file__).with_name("shaders")


class Case(NamedTuple):
    description: str
    scene: Callable[[Size], shaderun.Scene]
    peer: Callable[[moderngl.Context, shaderun.Scene], Peer]


def pose(rest: shaderun.Camera, frame: int) -> tuple[shaderun.Camera, float]:
    """The camera and the time in a frame. The camera circles a little around where it rests."""
    time = frame / 30
    sway = 0.02 * math.dist(rest.position, rest.look_at)
    x, y, z = rest.position
    moved = x + sway * math.sin(3 * time), y + sway * math.cos(3 * time), z
    return replace(rest, position=moved), time


def _example(name: str, samples: Literal[1, 4], size: Size) -> shaderun.Scene:
    scene = shaderun.Scene.load(EXAMPLES / name / f"{name}.scene.toml")
    scene.size, scene.samples = size, samples
    return scene


def _standard(size: Size) -> shaderun.Scene:
    floor = _material("Bumped", _MainTex="stones", _BumpMap="bumps", _MainTex_ST=(2, 2, 0, 0))
    balls = _material("Bumped", _MainTex="sand", _BumpMap="bumps", _Metallic=0.5)
    scene = balls_and_floor(size, balls, floor)
    scene.ambient, scene.lights[0].shadows = (0.2, 0.22, 0.26), True
    for x, color in [(-2.5, (1, 0.4, 0.2)), (2.5, (0.2, 0.5, 1))]:
        point = shaderun.Light("point", position=(x, 2, -2), color=color, intensity=1.5, range=14)
        scene.lights.append(point)
    return scene


def _lit(size: Size) -> shaderun.Scene:
    lit = shaderun.load("builtin:Universal Render Pipeline/Lit").configured({"_BumpMap": "bumps"})
    floor = lit.configured({"_BaseMap": "stones", "_BaseMap_ST": (2, 2, 0, 0)})
    scene = balls_and_floor(size, lit.configured({"_BaseMap": "sand", "_Metallic": 0.5}), floor)
    scene.color_space, scene.ambient, scene.lights[0].shadows = "linear", (0.3, 0.33, 0.38), True
    spot = shaderun.Light("spot", (0.5, -0.7, 0.6), (-2.5, 4, -3.5), (1, 0.6, 0.4), 30, 14, 80)
    spot.shadows = True
    point = shaderun.Light(
        "point", position=(2.5, 2, -2), color=(0.4, 0.6, 1), intensity=6, range=14
    )
    scene.lights += [spot, point]
    return scene


def _toon(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -7), fov=30)
    scene.color_space = "linear"
    material = shaderun.load(EXAMPLES / "lambert/WrapLambertURP.shader")
    for index, (row, column) in enumerate(np.ndindex(3, 6)):
        own = material.configured({"_BaseMap": _CANDY, "_Wrap": row / 2})
        place, turn = ((column - 2.5) * 1.1, (row - 1) * 1.2, 0), (0, 20 * index, 50 * index)
        scene.add("capsule", own, position=place, rotation=turn, scale=(0.7, 0.7, 0.7))
    return scene


def _graph(size: Size) -> shaderun.Scene:
    embers = shaderun.load(EXAMPLES / "embers/Embers.shadergraph")
    scene = balls_and_floor(size, embers, embers.configured({"_Density": 12}))
    scene.color_space = "linear"
    return scene


def balls_and_floor(
    size: Size, balls: shaderun.Material, floor: shaderun.Material
) -> shaderun.Scene:
    scene = _stage(size, (0, 4, -6.5), fov=35)
    for x, z in [(-0.9, -1.5), (0.9, -1.5), (-2.6, 0.5), (0, 1), (2.6, 0.5)]:
        scene.add("sphere", balls, position=(x, 0.7, z), scale=(1.4, 1.4, 1.4))
    scene.add("plane", floor)
    return scene


def _triangles(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -3))
    scene.add(art.rippled_ball(), _material("Colored"))
    return scene


def _objects(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -14))
    material = _material("Textured", _MainTex="bricks")
    for index, (row, column) in enumerate(np.ndindex(25, 40)):
        position = (column - 19.5) / 2, (row - 12) / 2.2, index % 3 / 2
        rotation = 13 * index, 7 * index, 0
        scene.add("cube", material, position=position, rotation=rotation, scale=(0.3, 0.3, 0.3))
    return scene


def _layers(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -3))
    for index, pattern in enumerate(["stones", "water", "grass", "lava", "dots", "sand"]):
        material = _material("Layer", _MainTex=art.veil(pattern, index))
        place, turn = (0, 0, 0.5 - index / 10), (0, 0, 25 * index)
        scene.add("quad", material, position=place, rotation=turn, scale=(7, 7, 7))
    return scene


def _foliage(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -5))
    scene.add(art.thicket(), _material("Foliage", _MainTex=art.leaves()))
    return scene


def _grass(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 3.5, -8))
    scene.add(art.lawn(), _material("Grass"))
    return scene


def _dependent(size: Size) -> shaderun.Scene:
    return _screen(size, _material("Dependent", _MainTex="stones", _Flow=art.flow()))


def _raymarch(size: Size) -> shaderun.Scene:
    return _screen(size, _material("Raymarch"))


def _blur(size: Size) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -3))
    scene.input = art.photograph(*size)
    scene.effects = [_material("Blur", _Direction=way) for way in [(1, 0, 0, 0), (0, 1, 0, 0)]]
    return scene


def _stage(size: Size, eye: tuple[float, float, float], fov: float = 45) -> shaderun.Scene:
    sun = shaderun.Light(direction=(0.5, -0.7, 0.5), color=(0.8, 0.77, 0.7))
    camera = shaderun.Camera(eye, fov=fov, far=50)
    return shaderun.Scene(size=size, camera=camera, lights=[sun], background=(0.35, 0.5, 0.7))


def _screen(size: Size, material: shaderun.Material) -> shaderun.Scene:
    scene = _stage(size, (0, 0, -3))
    scene.add("quad", material, scale=(4.8, 4.8, 4.8))
    return scene


def _material(name: str, **values: object) -> shaderun.Material:
    material = shaderun.load(_SHADERS / f"{name}.shader")
    for key, value in values.items():
        material[key] = value
    return material


CASES = {
    "grayscale": Case(
        "the grey-scale example",
        partial(_example, "grayscale", 1),
        partial(Peer, program="grayscale", pictures={"cloth": EXAMPLES / "grayscale/cloth.png"}),
    ),
    "lambert": Case(
        "the Lambert example", partial(_example, "lambert", 1), partial(Peer, program="lambert")
    ),
    "terrain": Case(
        "the terrain example", partial(_example, "terrain", 1), partial(Peer, program="terrain")
    ),
    "standard": Case("Standard, normal map, three lights, shadows", _standard, ShadowedPeer),
    "lit": Case("URP's Lit, normal map, three lights, two with soft shadows", _lit, LitPeer),
    "toon": Case(
        "a hand-written URP shader in 18 materials",
        _toon,
        partial(Peer, program="lambert", pictures={"_MainTex": _CANDY}, srgb="_MainTex"),
    ),
    "graph": Case("the embers Shader Graph", _graph, partial(Peer, program="embers")),
    "triangles": Case("a million triangles", _triangles, partial(Peer, program="colored")),
    "objects": Case("1,000 small objects", _objects, partial(Peer, program="textured")),
    "layers": Case(
        "six blended layers", _layers, partial(Peer, program="layer", flags=moderngl.BLEND)
    ),
    "foliage": Case(
        "alpha-tested foliage", _foliage, partial(Peer, program="foliage", flags=moderngl.NOTHING)
    ),
    "grass": Case(
        "51,200 blades from a geometry program",
        _grass,
        partial(Peer, program="grass", flags=moderngl.NOTHING),
    ),
    "dependent": Case("dependent texture reads", _dependent, partial(Peer, program="dependent")),
    "raymarch": Case("a raymarcher", _raymarch, partial(Peer, program="raymarch")),
    "blur": Case("a full-screen blur in two passes", _blur, BlurPeer),
    "multisampling": Case(
        "the Lambert example with four samples",
        partial(_example, "lambert", 4),
        partial(Peer, program="lambert"),
    ),
}
